//! Sends what a channel has next, in order, until a send fails or it is time to store the progress.

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use waypost_channels::SendError;
use waypost_engine::{Catalog, Channel, Fate, Progress, User};
use waypost_model::{Address, Notification, Refusal, Stretch, Time, Trouble};
use waypost_store::InboxQuery;

use super::{
    backoff::Backoff,
    message::{self, Rendered},
};
use crate::{
    app::App,
    clock,
    host::SpaceHandle,
    metrics::SendLabels,
    session::{Comments, load_comments},
};

const PAGE: usize = 128;
/// A crash repeats what was sent since progress was last stored.
const LONGEST_ROUND: Duration = Duration::from_millis(100);
const FULL_BATCH_BYTES: usize = 1 << 20;

pub struct Round<'a> {
    app: &'a App,
    space: &'a SpaceHandle,
    channel: &'a Channel,
    stretch: Stretch,
    comments: Comments,
    /// How far the user had read at the start.
    read_seq: u64,
    began_at: Time,
    /// The end of a pause that outlasts the time to give up. Until then, sends are given up with no try.
    paused_until: Option<Time>,
    progress: Progress,
}

/// The next notifications of a page, up to what one send takes.
#[derive(Default)]
struct Step<'n> {
    count: usize,
    going: Vec<(&'n Notification, Rendered)>,
    skipped: Vec<&'n Notification>,
    /// When the one after them may go, if that is later.
    held_until: Option<Time>,
}

impl<'a> Round<'a> {
    /// The inner error is the time before which nothing may go.
    pub async fn play(
        app: &'a App,
        space: &'a SpaceHandle,
        channel: &'a Channel,
        batch_end: &mut Option<u64>,
    ) -> Result<Result<Progress, Time>, Refusal> {
        let (cursor, started) = (&channel.cursor, Instant::now());
        let (version, resend) = (Some(channel.row.clone()), cursor.resend.map(|resend| resend.since));
        let progress = Progress { version, resend, ..Progress::none(cursor.channel) };
        let Some(stretch) = cursor.resend.or(cursor.backlog) else { return Ok(Ok(progress)) };
        let (began_at, next_try_at) = (clock::now(), cursor.trouble.map(|trouble| trouble.next_try_at));
        let mut round = Self {
            app,
            space,
            channel,
            stretch,
            comments: Comments::default(),
            read_seq: 0,
            began_at,
            paused_until: next_try_at.filter(|time| *time > began_at && channel.row.require_active().is_ok()),
            progress,
        };
        let page = round.read().await?;
        let mut rest = &page[..];
        while !rest.is_empty() && space.senders.has_tenure() {
            let catalog = space.catalog();
            let Some(user) = round.user_if_unchanged(&catalog) else { break };
            let step = round.next_step(&catalog, user, rest, batch_end.take());
            let Some(last) = rest[..step.count].last() else {
                let wait = step.held_until.filter(|_| round.progress.through.is_none());
                return Ok(wait.map_or(Ok(round.progress), Err));
            };
            if !round.send(&catalog, user, &step).await {
                *batch_end = Some(last.seq);
                break;
            }
            round.progress.through = Some((last.seq, last.order));
            rest = &rest[step.count..];
            if round.progress.error.is_some() || started.elapsed() >= LONGEST_ROUND {
                break;
            }
        }
        Ok(Ok(round.progress))
    }

    /// If there is nothing, the stretch is done.
    async fn read(&mut self) -> Result<Vec<Notification>, Refusal> {
        let (space, row, Stretch { after, since, through }) = (self.space.key, &self.channel.row, self.stretch);
        let (mut page, end) = if let Some(through) = through {
            let channel = row.key;
            let failures = self.app.read_disk(move |store| store.failures(space, channel, after, PAGE)).await?;
            (Vec::from_iter(failures.iter().filter(|row| row.seq <= through).map(|row| row.notification())), through)
        } else {
            // What waits outlasts the inbox's retention.
            let query = InboxQuery { space, user: row.user, after, limit: PAGE, horizon: Time::MIN };
            let page = match self.app.host.store.inbox_from_memory(&query) {
                Some(page) => page,
                None => self.app.read_disk(move |store| store.inbox(&query)).await?,
            };
            self.read_seq = page.read;
            (page.notifications, page.next)
        };
        if page.is_empty() {
            self.progress.through = Some((end, since));
        }
        self.comments = load_comments(self.app, space, &mut page).await?;
        Ok(page)
    }

    fn user_if_unchanged<'c>(&self, catalog: &'c Catalog) -> Option<&'c User> {
        let (row, user) = (&self.channel.row, catalog.users.get(self.channel.row.user)?);
        (!catalog.space.deleted && Arc::ptr_eq(user.channels.get(&row.id)?, row)).then_some(user)
    }

    /// When it may first go. What is sent again has waited already.
    fn due_at(&self, notification: &Notification) -> Time {
        let unless_read_s = self.channel.row.record.unless_read_s;
        let order = self.progress.resend.unwrap_or(notification.order.plus_seconds(unless_read_s.unwrap_or(0.0)));
        self.space.catalog().space.timeline.time_of(order)
    }

    fn next_step<'n>(
        &self,
        catalog: &Arc<Catalog>,
        user: &User,
        page: &'n [Notification],
        end: Option<u64>,
    ) -> Step<'n> {
        let (row, now, mut step, mut bytes) = (&self.channel.row, clock::now(), Step::default(), 0);
        let size = if let Address::Webhook { batch: Some(size), .. } = row.record.address { size as usize } else { 1 };
        let waits_for_reading = row.record.unless_read_s.is_some() && self.progress.resend.is_none();
        for notification in page {
            if notification.route.as_ref().is_some_and(|route| route.channels.contains(&row.key)) {
                let is_read = waits_for_reading && notification.seq <= self.read_seq;
                // The mark was read at the start of the round, so the wait must have been over by then.
                if waits_for_reading && !is_read && self.due_at(notification) > self.began_at {
                    step.held_until = Some(self.due_at(notification));
                    break;
                }
                let gives_up_at = || Backoff::of(&self.app.settings, self.space).gives_up_at(self.due_at(notification));
                if let Some(until) = self.paused_until.filter(|_| gives_up_at() > now) {
                    step.held_until = Some(until.min(gives_up_at()));
                    break;
                }
                let render = || message::render(self.app, catalog, user, row, notification, &self.comments, now);
                match (!is_read).then(render).flatten() {
                    Some(rendered) => bytes += step.going.push_mut((notification, rendered)).1.note.json.len(),
                    None => step.skipped.push(notification),
                }
            }
            step.count += 1;
            if step.going.len() == size || bytes >= FULL_BATCH_BYTES || Some(notification.seq) == end {
                break;
            }
        }
        step
    }

    /// Returns false if it is to be tried again.
    async fn send(&mut self, catalog: &Catalog, user: &User, step: &Step<'_>) -> bool {
        let row = &self.channel.row;
        let fate = match (step.going.first(), row.require_active()) {
            (None, _) => Some(Fate::Skipped),
            (Some(_), Err(refusal)) => Some(Fate::Failed(refusal.detail)),
            (Some(_), Ok(())) if self.paused_until.is_some() => {
                Some(Fate::Failed(self.channel.cursor.last_error.clone().map(|(_, error)| error).unwrap_or_default()))
            }
            (Some((first, _)), Ok(())) => {
                let rendered = step.going.iter().map(|(_, rendered)| rendered);
                let message = message::of(self.app, &catalog.space.id, &user.id, row, rendered);
                let outcome = self.app.outlets.send(&row.record.address, &message).await;
                self.judge(outcome, self.due_at(first))
            }
        };
        let outcome = match fate {
            None => "retried",
            Some(Fate::Failed(_)) => "failed",
            Some(Fate::Sent | Fate::Skipped) => "sent",
        };
        self.count(outcome, step.going.len());
        let Some(fate) = fate else { return false };
        self.count("skipped", step.skipped.len());
        let skipped = step.skipped.iter().map(|&each| (each.clone(), Fate::Skipped));
        self.progress.fates.extend(step.going.iter().map(|&(each, _)| (each.clone(), fate.clone())).chain(skipped));
        true
    }

    fn judge(&mut self, outcome: Result<(), SendError>, due_at: Time) -> Option<Fate> {
        let Err(error) = outcome else { return Some(Fate::Sent) };
        let has_sent = self.progress.fates.iter().any(|(_, fate)| *fate == Fate::Sent);
        let (before, now) = (self.channel.cursor.trouble.filter(|_| !has_sent), clock::now());
        let (reason, is_final) = match error {
            SendError::Rejected(reason) => {
                let since = before.map_or(now, |trouble| trouble.since);
                self.progress.trouble = Some(Trouble { since, tries: 0, next_try_at: now });
                (reason, true)
            }
            SendError::Gone(reason) => {
                self.progress.has_ended = true;
                (reason, true)
            }
            SendError::Retry { reason, after } => {
                let backoff = Backoff::of(&self.app.settings, self.space);
                let (trouble, gives_up) = backoff.after_failure(before, (due_at, now), after, rand::random());
                self.progress.trouble = Some(trouble);
                (reason, gives_up)
            }
        };
        self.progress.error = Some(reason.clone());
        is_final.then_some(Fate::Failed(reason))
    }

    fn count(&self, outcome: &'static str, notifications: usize) {
        if notifications > 0 {
            let labels = SendLabels { channel: self.channel.row.record.address.kind().name(), outcome };
            self.app.host.metrics.sends.get_or_create(&labels).inc_by(notifications as u64);
        }
    }
}

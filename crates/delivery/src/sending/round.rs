//! One round of sending: a channel's next notifications go out in order, until a send fails or it is time to store the
//! progress.

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use waypost_channels::SendError;
use waypost_engine::{Catalog, Channel, Comments, Progress, SendStatus, User};
use waypost_model::{Address, Lane, Notification, Priority, Refusal, Stretch, Time, Trouble};
use waypost_runtime::{
    clock,
    host::{SenderLease, SpaceHandle, StoredSpace},
    metrics::SendLabels,
};
use waypost_store::InboxQuery;

use super::{
    Delivery,
    backoff::{self, Backoff},
    message::{self, Rendered},
    pacing::Pacer,
};

const PAGE: usize = 128;
/// How far a round reads ahead to fill one batch, if most of the inbox is not for its channel.
const LONGEST_PAGE: usize = 8192;
/// How often progress is stored. After a crash, whatever was sent since then is sent again.
const LONGEST_ROUND: Duration = Duration::from_millis(100);
const FULL_BATCH_BYTES: usize = 1 << 20;

/// Why a round sent nothing.
pub enum Wait {
    Until(Time),
    /// The channel must wait for its turn at its ntfy server.
    Turn,
}

pub struct Round<'a> {
    delivery: &'a Delivery,
    space: &'a Arc<SpaceHandle>,
    channel: &'a Channel,
    pacer: Option<&'a mut Pacer>,
    /// The most notifications that one send takes.
    batch: usize,
    stretch: Stretch,
    /// Whether `stretch` continues past the page that was read.
    has_more: bool,
    comments: Comments,
    /// The user's read mark at the start of the round.
    read_seq: u64,
    began_at: Time,
    /// The end of a pause that lasts past the time to give up. Until then, overdue sends are given up without a try.
    paused_until: Option<Time>,
    progress: Progress,
}

/// The next notifications of a page, up to the number that one send takes.
#[derive(Default)]
struct Step<'n> {
    count: usize,
    to_send: Vec<(&'n Notification, Rendered)>,
    skipped: Vec<&'n Notification>,
    /// When the following notification may be sent, if it must wait.
    held_until: Option<Time>,
    /// Whether the step ended because the send is full.
    is_full: bool,
}

impl<'a> Round<'a> {
    pub async fn run(
        delivery: &'a Delivery,
        lease: &'a SenderLease,
        channel: &'a Channel,
        pacer: Option<&'a mut Pacer>,
        batch_end: &mut Option<u64>,
    ) -> Result<Result<Progress, Wait>, Refusal> {
        let (cursor, space, started) = (&channel.cursor, &lease.space, Instant::now());
        let progress = Progress { version: Some(channel.row.clone()), ..Progress::none(cursor.channel) };
        let Some((lane, stretch)) = cursor.next_work() else { return Ok(Ok(progress)) };
        let (began_at, next_try_at) = (clock::now(), backoff::next_try_at(cursor, space));
        let mut round = Self {
            delivery,
            space,
            channel,
            pacer,
            batch: if let Address::Webhook { batch: Some(size), .. } = channel.row.record.address {
                size as usize
            } else {
                1
            },
            stretch,
            has_more: false,
            comments: Comments::default(),
            read_seq: 0,
            began_at,
            paused_until: next_try_at.filter(|time| *time > began_at && channel.row.require_active().is_ok()),
            progress: Progress { lane, ..progress },
        };
        let mut limit = PAGE.max(4 * round.batch);
        let (mut page, mut done) = (round.read(limit).await?, 0);
        while done < page.len() && space.senders.has_term() {
            if lane != Lane::Critical && lease.has_critical_work() {
                break;
            }
            let (catalog, rest) = (space.catalog(), &page[done..]);
            let Some(user) = round.user_if_unchanged(&catalog) else { break };
            let step = round.next_step(&catalog, user, rest, *batch_end);
            let Some(last) = rest[..step.count].last() else {
                return Ok(round.stop(step.held_until.map(Wait::Until)));
            };
            // The end of the page must not cut a batch short. Leave the batch to the next round, or read a longer page.
            if round.has_more && !step.to_send.is_empty() && !step.is_full && step.held_until.is_none() {
                if done > 0 {
                    break;
                } else if limit < LONGEST_PAGE {
                    limit = LONGEST_PAGE.min(4 * limit);
                    page = round.read(limit).await?;
                    continue;
                }
            }
            if round.must_wait_for_turn(&step) {
                return Ok(round.stop(Some(Wait::Turn)));
            }
            *batch_end = None;
            if !round.send(&catalog, user, &step).await {
                *batch_end = Some(last.seq);
                break;
            }
            round.progress.through = Some((last.seq, last.order));
            done += step.count;
            if round.progress.error.is_some() || started.elapsed() >= LONGEST_ROUND {
                break;
            }
        }
        Ok(Ok(round.progress))
    }

    /// Ends the round. If it made progress, that is returned in place of the wait, so that it is stored first.
    fn stop(self, wait: Option<Wait>) -> Result<Progress, Wait> {
        wait.filter(|_| self.progress.through.is_none()).map_or(Ok(self.progress), Err)
    }

    /// Only a step that makes a request to the provider counts against the rate limit.
    fn must_wait_for_turn(&mut self, step: &Step<'_>) -> bool {
        let is_tried =
            !step.to_send.is_empty() && self.paused_until.is_none() && self.channel.row.require_active().is_ok();
        is_tried && self.pacer.as_mut().is_some_and(|pacer| !pacer.take())
    }

    /// Reads the next `limit` notifications, and keeps those for this channel and the last one. An empty result means
    /// that `stretch` is finished.
    async fn read(&mut self, limit: usize) -> Result<Vec<Notification>, Refusal> {
        let (space, row, Stretch { after, since, through }) = (self.space.key, &self.channel.row, self.stretch);
        let (mut page, end) = if let Some(through) = through {
            let channel = row.key;
            let failures =
                self.delivery.host.read_disk(move |store| store.failures(space, channel, after, limit)).await?;
            self.has_more = failures.len() == limit && failures.last().is_some_and(|row| row.seq < through);
            (Vec::from_iter(failures.iter().filter(|row| row.seq <= through).map(|row| row.notification())), through)
        } else {
            // Ignore the inbox's retention: a notification that waits to be sent is kept longer.
            let query = InboxQuery { space, user: row.user, after, limit, horizon: Time::MIN };
            let page = self.delivery.host.read_inbox(query).await?;
            (self.read_seq, self.has_more) = (page.read, page.next < page.last);
            (page.notifications, page.next)
        };
        if page.is_empty() {
            self.progress.through = Some((end, since));
        }
        let last = page.last().map(|notification| notification.seq);
        page.retain(|notification| self.is_routed_here(notification) || Some(notification.seq) == last);
        self.comments = StoredSpace::new(&self.delivery.host, self.space).comments_in(&mut page).await?;
        // Long comments cut a page short.
        self.has_more |= page.last().map(|notification| notification.seq) != last;
        Ok(page)
    }

    fn is_routed_here(&self, notification: &Notification) -> bool {
        let is_in_lane = match self.progress.lane {
            Lane::Resend(_) => true,
            lane => (notification.priority() == Priority::Critical) == (lane == Lane::Critical),
        };
        is_in_lane && notification.route.as_ref().is_some_and(|route| route.channels.contains(&self.channel.row.key))
    }

    fn user_if_unchanged<'c>(&self, catalog: &'c Catalog) -> Option<&'c User> {
        let (row, user) = (&self.channel.row, catalog.users.get(self.channel.row.user)?);
        (!catalog.space.deleted && Arc::ptr_eq(user.channels.get(&row.id)?, row)).then_some(user)
    }

    /// When the notification may first be sent. Only the backlog waits for `unless_read_s`.
    fn due_at(&self, notification: &Notification) -> Time {
        let unless_read_s = self.channel.row.record.unless_read_s;
        let order = match self.progress.lane {
            Lane::Critical => notification.order,
            Lane::Resend(asked_at) => asked_at,
            Lane::Backlog => notification.order.plus_seconds(unless_read_s.unwrap_or(0.0)),
        };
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
        let waits_for_reading = row.record.unless_read_s.is_some() && self.progress.lane == Lane::Backlog;
        for notification in page {
            if self.is_routed_here(notification) {
                let is_read = waits_for_reading && notification.seq <= self.read_seq;
                // The read mark is from the start of the round, so the wait must have ended before then.
                if waits_for_reading && !is_read && self.due_at(notification) > self.began_at {
                    step.held_until = Some(self.due_at(notification));
                    break;
                }
                let gives_up_at =
                    || Backoff::of(&self.delivery.config, self.space).gives_up_at(self.due_at(notification));
                if let Some(until) = self.paused_until.filter(|_| gives_up_at() > now) {
                    step.held_until = Some(until.min(gives_up_at()));
                    break;
                }
                let render = || message::render(self.delivery, catalog, user, row, notification, &self.comments, now);
                match (!is_read).then(render).flatten() {
                    Some(rendered) => {
                        bytes += step.to_send.push_mut((notification, rendered)).1.notification.json.len()
                    }
                    None => step.skipped.push(notification),
                }
            }
            step.count += 1;
            step.is_full =
                step.to_send.len() == self.batch || bytes >= FULL_BATCH_BYTES || Some(notification.seq) == end;
            if step.is_full {
                break;
            }
        }
        step
    }

    /// Sends one step. Returns false if it must be retried.
    async fn send(&mut self, catalog: &Catalog, user: &User, step: &Step<'_>) -> bool {
        let row = &self.channel.row;
        let status = match (step.to_send.first(), row.require_active()) {
            (None, _) => Some(SendStatus::Skipped),
            (Some(_), Err(refusal)) => Some(SendStatus::Failed(refusal.detail)),
            (Some(_), Ok(())) if self.paused_until.is_some() => Some(SendStatus::Failed(
                self.channel.cursor.last_error.clone().map(|(_, error)| error).unwrap_or_default(),
            )),
            (Some((first, _)), Ok(())) => {
                let rendered = step.to_send.iter().map(|(_, rendered)| rendered);
                let message = message::of(self.delivery, &catalog.space.id, &user.id, row, rendered);
                let outcome = message::send(self.delivery, row, &message).await;
                self.pacer.iter().for_each(|pacer| pacer.record_response(&outcome));
                self.classify(outcome, self.due_at(first))
            }
        };
        let outcome = match status {
            None => "retried",
            Some(SendStatus::Failed(_)) => "failed",
            Some(SendStatus::Sent | SendStatus::Skipped) => "sent",
        };
        self.count(outcome, step.to_send.len());
        let Some(status) = status else { return false };
        self.count("skipped", step.skipped.len());
        let reworded = step.to_send.iter().filter_map(|(each, rendered)| Some((each.seq, rendered.later_revision?)));
        self.progress.reworded.extend(reworded);
        let skipped = step.skipped.iter().map(|&each| (each.clone(), SendStatus::Skipped));
        self.progress
            .statuses
            .extend(step.to_send.iter().map(|&(each, _)| (each.clone(), status.clone())).chain(skipped));
        true
    }

    fn classify(&mut self, outcome: Result<(), SendError>, due_at: Time) -> Option<SendStatus> {
        let Err(error) = outcome else { return Some(SendStatus::Sent) };
        let has_sent = self.progress.statuses.iter().any(|(_, status)| *status == SendStatus::Sent);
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
            SendError::Retry { reason, after } | SendError::Limited { reason, after } => {
                let backoff = Backoff::of(&self.delivery.config, self.space);
                let (trouble, gives_up) = backoff.after_failure(before, (due_at, now), after, rand::random());
                self.progress.trouble = Some(trouble);
                (reason, gives_up)
            }
        };
        self.progress.error = Some(reason.clone());
        is_final.then_some(SendStatus::Failed(reason))
    }

    fn count(&self, outcome: &'static str, notifications: usize) {
        if notifications > 0 {
            let labels = SendLabels { channel: self.channel.row.record.address.kind().name(), outcome };
            self.delivery.host.metrics.sends.get_or_create(&labels).inc_by(notifications as u64);
        }
    }
}

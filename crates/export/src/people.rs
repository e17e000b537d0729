//! The lines for each user: their own records, their channels' failures, their inbox and their history.

use std::{iter, sync::Arc};

use foldhash::HashMap;
use serde_json::json;
use waypost_api::{
    common::{
        text::{JsonText, Placeholder},
        values::{Attributes, Name, WireTime},
    },
    diagnostics::report_problems::ReportProblem,
    inbox::notification::NotificationRenderer,
    locations::history::{TimedFix, Visit},
    locations::location::Location,
    records::{
        address::UserAddress,
        channel::{Channel, Failure},
        moderation::Ban,
        subscription::Subscription,
        token::Token,
        user::{Share, User},
    },
    records::{device::Device, link::Link},
};
use waypost_engine::{self as engine, Comments, Recipient, Viewer};
use waypost_model::{
    Body, ChannelRow, Code, FailureRow, Notification, Refusal, Row, RowKey, Time, UserKey, VisitCountRow,
};
use waypost_runtime::host::{inbox_horizon, unreadable};
use waypost_store::{InboxQuery, StoreError};

use super::{ExportScope, Line, Lines, PushLine, Source, WithParent, one_line};

/// The rows that are not in the catalog are read for this many users at once.
const USERS_PER_READ: usize = 1024;
const ROWS_PER_READ: usize = 100;

type Person = Arc<engine::User>;

struct StoredRows {
    rows: HashMap<RowKey, Row>,
    /// Sorted by user.
    visits: Vec<VisitCountRow>,
}

/// The lines of all users in the scope, in the order in which the users were created.
pub fn all(source: Arc<Source>) -> Lines {
    let mut users = match source.scope {
        ExportScope::Space => Vec::from_iter(source.view.catalog.users.all().cloned()),
        ExportScope::User(user) => Vec::from_iter(source.view.catalog.users.get(user).cloned()),
    };
    users.sort_unstable_by_key(|user| user.key);
    let batches = Vec::from_iter(users.chunks(USERS_PER_READ).map(<[Person]>::to_vec));
    Box::new(batches.into_iter().flat_map(move |users| -> Lines {
        let (source, stored) = match source.stored(&users) {
            Ok(stored) => (source.clone(), stored),
            Err(error) => return Box::new(iter::once(Err(unreadable(error)))),
        };
        Box::new(users.into_iter().flat_map(move |user| {
            let channels = Vec::from_iter(user.channels.values().map(|channel| failures(&source, &user, channel)));
            iter::once(Ok(source.records_of(&user, &stored)))
                .chain(channels.into_iter().flatten())
                .chain(inbox(&source, user.key))
                .chain(history(&source, &user))
        }))
    }))
}

impl Source {
    /// Reads these users' rows from the disk. `users` is sorted by key, and not empty.
    fn stored(&self, users: &[Person]) -> Result<StoredRows, StoreError> {
        let (store, space) = (&self.session.host().store, self.session.space.key);
        let keys = users.iter().flat_map(|user| {
            user.channels.values().map(|channel| RowKey::Cursor(channel.key)).chain([
                RowKey::Context(user.key),
                RowKey::ReadMark(user.key),
                RowKey::Reporting(user.key),
                RowKey::VagueFix(user.key),
            ])
        });
        let visits = store.visit_counts(space, users[0].key..=users[users.len() - 1].key)?;
        Ok(StoredRows { rows: store.rows(space, keys.collect())?, visits })
    }

    fn records_of(&self, user: &engine::User, stored: &StoredRows) -> JsonText {
        let (catalog, viewer, id) = (&self.view.catalog, self.view.viewer(), Some(&user.id));
        let mut text = one_line("user", id, User::from(&*user.row));
        user.tokens.values().for_each(|row| text.push_line("token", id, Token::from(&**row)));
        user.addresses.values().for_each(|row| text.push_line("address", id, UserAddress::from(&**row)));
        user.devices.values().for_each(|row| text.push_line("device", id, Device::from(&**row)));
        user.plain_shares().for_each(|row| text.push_line("share", id, Share::from(&**row)));
        user.links(self.view.now()).for_each(|row| text.push_line("link", id, Link::new(row, self.view.viewer())));
        user.subscriptions.values().for_each(|row| text.push_line("subscription", id, Subscription::new(row, None)));
        for row in user.channels.values() {
            if let Some(Row::Cursor(cursor)) = stored.rows.get(&RowKey::Cursor(row.key)) {
                text.push_line(
                    "channel",
                    id,
                    Channel::from(&engine::Channel { row: row.clone(), cursor: cursor.clone() }),
                );
            }
        }
        user.blocked().iter().for_each(|other| text.push_line("block", id, json!({"user": Name::from(other)})));
        user.bans().iter().for_each(|ban| text.push_line("ban", id, Ban::new(ban, None)));
        for rating in user.ratings.values() {
            let publication = catalog.publications.get(rating.publication).map(|rated| Name::from(&rated.id));
            let at = WireTime(catalog.space.timeline.time_of(rating.at));
            text.push_line("rating", id, json!({"publication": publication, "liked": rating.liked, "at": at}));
        }
        if let Some(Row::Context(row)) = stored.rows.get(&RowKey::Context(user.key)) {
            text.push_line("context", id, Attributes(row.context.clone()));
        }
        if let Some(location) = self.positions.by_user.get(user.key).and_then(|at| catalog.location(viewer, user, at)) {
            text.push_line("location", id, Location::from(&location));
        }
        if let Some(Row::VagueFix(row)) = stored.rows.get(&RowKey::VagueFix(user.key)) {
            text.push_line(
                "vague_fix",
                id,
                json!({"lat": row.fix.lat, "lon": row.fix.lon, "accuracy_m": row.fix.accuracy_m}),
            );
        }
        if let Some(Row::Reporting(row)) = stored.rows.get(&RowKey::Reporting(user.key)) {
            row.problems.iter().for_each(|problem| text.push_line("report_problem", id, ReportProblem::from(problem)));
        }
        let visits = &stored.visits[stored.visits.partition_point(|row| row.user < user.key)..];
        for row in visits.iter().take_while(|row| row.user == user.key) {
            if let Some(place) = catalog.known_place(viewer, row.place) {
                text.push_line("visits", id, json!({"place": Name::from(&place.id), "count": row.count}));
            }
        }
        if let Some(Row::ReadMark(mark)) = stored.rows.get(&RowKey::ReadMark(user.key)) {
            text.push_line("read_mark", id, json!({"seq": mark.seq}));
        }
        text
    }

    /// A notification as its recipient would see it now, by the latest records.
    fn notification(&self, user: UserKey, notification: &Notification) -> Result<JsonText, Refusal> {
        let mut comments = Comments::default();
        if let Body::Comment { publication, comment, .. } = *notification.body {
            let rows = self.session.host().store.comments(self.session.space.key, publication, comment..=comment, 1);
            comments.extend(rows.map_err(unreadable)?.into_iter().map(|row| (comment, row)));
        }
        let (catalog, mut shown) = (&self.session.space.catalog(), JsonText::default());
        let Some(owner) = catalog.users.get(user) else { return Ok(shown) };
        let recipient = Recipient { catalog, viewer: Viewer::User(owner), now: self.view.now(), comments: &comments };
        NotificationRenderer { recipient, render_cache: &self.render_cache }.show(notification, &mut shown);
        let mut text = JsonText::around(
            &Line { kind: "notification", user: Some(Name::from(&owner.id)), record: Placeholder },
            shown,
        );
        text.push(b"\n");
        Ok(text)
    }
}

fn failures(source: &Source, user: &engine::User, channel: &ChannelRow) -> Lines {
    let (space, key, user, channel) = (source.session.space.key, channel.key, user.id.clone(), channel.id.clone());
    let rows = source.session.stored().paged(move |store, last: Option<&Arc<FailureRow>>| {
        store.failures(space, key, last.map_or(0, |last| last.seq), ROWS_PER_READ)
    });
    Box::new(rows.map(move |row| {
        let record =
            WithParent { publication: None, channel: Some(Name::from(&channel)), record: Failure::from(&*row?) };
        Ok(one_line("failure", Some(&user), record))
    }))
}

/// A user's inbox up to its present end, so that the export of a busy inbox ends too.
fn inbox(source: &Arc<Source>, user: UserKey) -> Lines {
    let (source, space) = (source.clone(), source.session.space.key);
    let (end, horizon) = (source.session.host().store.last_seq(space, user), inbox_horizon(&source.view.catalog));
    let rows = source.session.stored().paged(move |store, last: Option<&Notification>| {
        match last.map_or(0, |last| last.seq) {
            after if after < end => {
                Ok(store.inbox(&InboxQuery { space, user, after, limit: ROWS_PER_READ, horizon })?.notifications)
            }
            _ => Ok(Vec::new()),
        }
    });
    Box::new(rows.map(move |notification| source.notification(user, &notification?)))
}

fn history(source: &Source, user: &Person) -> Lines {
    let (all, id, now) = (Time::MIN..=Time::MAX, user.id.clone(), source.view.now());
    if source.view.catalog.space.history_horizon(&user.record, now).is_none() {
        return Box::new(iter::empty());
    }
    let (history, visits) =
        match source.session.history(&id).and_then(|history| Ok((history.visits(all.clone())?, history))) {
            Ok((visits, history)) if history.user.key == user.key => (history, visits),
            Err(refusal) if refusal.code == Code::Unavailable => return Box::new(iter::once(Err(refusal))),
            // The user has been erased since the export began, or their history has been turned off.
            _ => return Box::new(iter::empty()),
        };
    let visits = visits.into_iter().filter_map(|visit| Visit::new(&id, visit, &all, now));
    let visits = Vec::from_iter(visits.map(|visit| Ok(one_line("past_visit", Some(&id), visit))));
    let fixes = history
        .all_fixes(Time::MIN..=now)
        .map(move |point| Ok(one_line("past_fix", Some(&id), TimedFix::from(point?))));
    Box::new(visits.into_iter().chain(fixes))
}

//! The reads that need positions or inboxes, which a catalog does not hold.

use std::collections::BTreeMap;

use waypost_model::{Attrs, Code, Id, Refusal};

use crate::{
    catalog::{Catalog, LastPosition, Viewer},
    command::{Channel, Reply},
    inbox::Inbox,
    rules::Rules,
    tracking::Users,
};

/// A user's visits and context. With no `user`, the caller's.
pub fn reader_state(rules: &Rules, users: &Users, viewer: Viewer<'_>, user: Option<&Id>) -> Result<Reply, Refusal> {
    let named = user.map(|user| rules.acting_for(viewer, user)).transpose()?;
    Ok(match named.or(viewer.key()).map(|user| &users[user]) {
        Some(state) => Reply::Situation(state.position().visits.to_vec(), state.context().clone()),
        None => Reply::Situation(Vec::new(), Attrs::default()),
    })
}

/// A user who is hidden, one who is nowhere and one who does not exist all get the same answer.
pub fn locate(catalog: &Catalog, users: &Users, viewer: Viewer<'_>, id: &Id) -> Result<Reply, Refusal> {
    let user = catalog.users.named(id);
    let location = user.and_then(|user| catalog.location(viewer, user, &LastPosition::of(users[user.key].position())?));
    location.map(Reply::Location).ok_or_else(|| Refusal::new(Code::NotFound, "no location is known for that user"))
}

pub fn occupants(catalog: &Catalog, users: &Users, viewer: Viewer<'_>, id: &Id) -> Result<Reply, Refusal> {
    let place = catalog.find_place(viewer, id)?;
    let present = users.occupants(place.key).map(|key| &catalog.users[key]);
    let seen = present.filter(|user| catalog.sees_in(viewer, user, users[user.key].position(), place));
    let mut ids: Vec<Id> = seen.map(|user| user.id.clone()).collect();
    ids.sort_unstable();
    Ok(Reply::Occupants(ids))
}

/// How many notifications each of the user's subscriptions has lost to its `max_per`.
pub fn dropped(catalog: &Catalog, inbox: &Inbox, viewer: Viewer<'_>, user: &Id) -> Result<Reply, Refusal> {
    let subscriptions = catalog.acting_for(viewer, user)?.subscriptions.values();
    Ok(Reply::Dropped(subscriptions.filter_map(|row| Some((row.key, inbox.caps.dropped(row)?.count))).collect()))
}

/// The same for each shared subscription, over all users.
pub fn shared_dropped(catalog: &Catalog, inbox: &Inbox, viewer: Viewer<'_>) -> Result<Reply, Refusal> {
    viewer.require_service("count what was dropped for others, which betrays where they were")?;
    let mut counts: BTreeMap<_, u64> = catalog.shared.values().map(|shared| (shared.key, 0)).collect();
    for dropped in inbox.caps.all_dropped() {
        counts.entry(dropped.subscription).and_modify(|count| *count += dropped.count);
    }
    Ok(Reply::Dropped(counts.into_iter().collect()))
}

pub fn cursors(catalog: &Catalog, inbox: &Inbox, viewer: Viewer<'_>, user: &Id) -> Result<Reply, Refusal> {
    let rows = catalog.acting_for(viewer, user)?.channels.values();
    Ok(Reply::Channels(rows.map(|row| inbox.cursors.channel(row.key)).collect()))
}

pub fn troubled_channels(inbox: &Inbox, viewer: Viewer<'_>) -> Result<Reply, Refusal> {
    viewer.require_service("list everyone's failed sends")?;
    let is_troubled = |channel: &&Channel| channel.cursor.failed > 0 || channel.cursor.trouble.is_some();
    Ok(Reply::Channels(inbox.cursors.all().filter(is_troubled).cloned().collect()))
}

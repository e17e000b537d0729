//! The reads that need positions or inboxes, which a catalog does not hold.

use std::collections::BTreeMap;

use waypost_model::{Attrs, Id, Refusal, UserKey, Visit};

use crate::{
    catalog::{Catalog, Viewer},
    command::{Channel, DroppedCounts},
    inbox::Inbox,
    rules::Rules,
    tracking::Users,
};

/// A user's visits and context. With no `user`, the caller's.
pub fn reader_state(
    rules: &Rules,
    users: &Users,
    viewer: Viewer<'_>,
    user: Option<&Id>,
) -> Result<(Vec<Visit>, Attrs), Refusal> {
    let named = user.map(|user| rules.acting_for(viewer, user)).transpose()?;
    Ok(match named.or(viewer.key()).map(|user| &users[user]) {
        Some(state) => (state.position().visits.to_vec(), state.context().clone()),
        None => (Vec::new(), Attrs::default()),
    })
}

/// A user's context, for the user, a service, or someone to whom a share shows it now.
pub fn context(rules: &Rules, users: &Users, viewer: Viewer<'_>, id: &Id) -> Result<Attrs, Refusal> {
    let catalog = rules.catalog();
    let is_shared = |key: &UserKey| {
        catalog.sight(viewer, &catalog.users[*key], users[*key].position()).is_some_and(|sight| sight.has_context)
    };
    let user = rules.user_key(id).filter(is_shared).map_or_else(|| rules.acting_for(viewer, id), Ok)?;
    Ok(users[user].context().clone())
}

pub fn occupants(catalog: &Catalog, users: &Users, viewer: Viewer<'_>, id: &Id) -> Result<Vec<Id>, Refusal> {
    let place = catalog.find_place(viewer, id)?;
    let present = users.occupants(place.key).map(|key| &catalog.users[key]);
    let seen = present.filter(|user| catalog.sees_in(viewer, user, users[user.key].position(), place));
    let mut ids: Vec<Id> = seen.map(|user| user.id.clone()).collect();
    ids.sort_unstable();
    Ok(ids)
}

/// How many notifications each of the user's subscriptions has lost to its `max_per`.
pub fn dropped(catalog: &Catalog, inbox: &Inbox, viewer: Viewer<'_>, user: &Id) -> Result<DroppedCounts, Refusal> {
    let subscriptions = catalog.acting_for(viewer, user)?.subscriptions.values();
    Ok(subscriptions.filter_map(|row| Some((row.key, inbox.caps.dropped(row)?.count))).collect())
}

/// The same for each shared subscription, over all users.
pub fn shared_dropped(catalog: &Catalog, inbox: &Inbox, viewer: Viewer<'_>) -> Result<DroppedCounts, Refusal> {
    viewer.require_service("count what was dropped for others, which betrays where they were")?;
    let mut counts: BTreeMap<_, u64> = catalog.shared.values().map(|shared| (shared.key, 0)).collect();
    for dropped in inbox.caps.all_dropped() {
        counts.entry(dropped.subscription).and_modify(|count| *count += dropped.count);
    }
    Ok(counts.into_iter().collect())
}

pub fn cursors(catalog: &Catalog, inbox: &Inbox, viewer: Viewer<'_>, user: &Id) -> Result<Vec<Channel>, Refusal> {
    let rows = catalog.acting_for(viewer, user)?.channels.values();
    Ok(rows.map(|row| inbox.cursors.channel(row.key)).collect())
}

pub fn troubled_channels(inbox: &Inbox, viewer: Viewer<'_>) -> Result<Vec<Channel>, Refusal> {
    viewer.require_service("list everyone's failed sends")?;
    let is_troubled = |channel: &&Channel| channel.cursor.failed > 0 || channel.cursor.trouble.is_some();
    Ok(inbox.cursors.all().filter(is_troubled).cloned().collect())
}

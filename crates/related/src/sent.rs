//! What a reader was sent. It is read from their inbox when it is needed, so a delivery costs nothing more.

use foldhash::HashSet;
use waypost_engine::User;
use waypost_model::{Body, Notification, PublicationKey, Refusal, Time, UserKey};

/// How far back a profile looks.
const NOTIFICATIONS: u64 = 64;

/// Read access to the inboxes of one space.
pub trait Inboxes {
    fn last_seq(&self, user: UserKey) -> u64;

    /// Up to `limit` unexpired notifications whose `seq` is above `after`, oldest first.
    fn read(&self, user: UserKey, after: u64, limit: usize) -> Result<Vec<Notification>, Refusal>;
}

#[derive(Default)]
pub struct Sent {
    /// What content subscriptions listed since the profile was last reset: newest first, each once.
    pub items: Vec<PublicationKey>,
}

impl Sent {
    pub fn to(user: &User, inboxes: &dyn Inboxes) -> Result<Self, Refusal> {
        let last = inboxes.last_seq(user.key);
        let after = last.saturating_sub(NOTIFICATIONS).max(user.profile_start_seq);
        let notifications =
            if after < last { inboxes.read(user.key, after, NOTIFICATIONS as usize)? } else { Vec::new() };
        let mut known = HashSet::default();
        let listed = notifications.iter().rev().flat_map(|notification| match &*notification.body {
            Body::Items { items, .. } => &**items,
            _ => &[],
        });
        Ok(Self { items: listed.copied().filter(|key| known.insert(*key)).collect() })
    }
}

/// Visits the last notifications, and all since a time, newest first.
pub fn visit_back_to(
    since: Time,
    user: UserKey,
    inboxes: &dyn Inboxes,
    mut visit: impl FnMut(&Body),
) -> Result<(), Refusal> {
    let mut end = inboxes.last_seq(user);
    while end > 0 {
        let after = end.saturating_sub(NOTIFICATIONS);
        let page = inboxes.read(user, after, (end - after) as usize)?;
        page.iter().rev().for_each(|notification| visit(&notification.body));
        let goes_on = page.first().is_some_and(|first| first.seq == after + 1 && first.order >= since);
        end = if goes_on { after } else { 0 };
    }
    Ok(())
}

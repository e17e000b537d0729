//! Reads parts of some users ahead of their use, one step for all of them at a time, so that the cache misses overlap.

use std::hint::black_box;

use waypost_model::UserKey;

use super::Catalog;

/// How many users to prefetch at once, in a command that notifies a crowd.
pub(crate) const PREFETCHED_USERS: usize = 64;

impl Catalog {
    pub(crate) fn prefetch_users(&self, keys: impl Iterator<Item = UserKey>) {
        let users = Vec::from_iter(keys.filter_map(|key| self.users.get(key)));
        for user in &users {
            black_box((user.addresses.size(), user.channels.size(), user.shares.size()));
        }
        for user in &users {
            black_box((user.key, user.record.role, user.moderation.is_some()));
        }
        let addresses = Vec::from_iter(users.iter().filter_map(|user| user.addresses.first()).map(|(_, row)| row));
        addresses.into_iter().for_each(|row| _ = black_box((row.point(), row.id.len())));
    }
}

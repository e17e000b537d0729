//! Reads what matching will read of some users, one step for all of them at a time, so that the cache misses overlap.

use std::hint::black_box;

use waypost_model::UserKey;

use crate::subscriptions::{View, content::Content};

impl Content {
    pub(super) fn prefetch_for_standing(&self, view: View<'_>, users: &[UserKey]) {
        if users.len() == 1 {
            return;
        }
        view.catalog().prefetch_users(users.iter().copied());
        let subscribers = Vec::from_iter(users.iter().filter_map(|user| self.subscribers.get(user)));
        let subscriptions =
            Vec::from_iter(subscribers.iter().flat_map(|each| &each.subscriptions).map(|each| &*each.row));
        for row in &subscriptions {
            black_box((
                row.user,
                row.id.len(),
                row.record.max_per,
                row.record.expires_at,
                row.record.channels.is_some(),
            ));
            black_box((row.record.when.is_some(), row.record.schedule.is_some(), row.record.scope.is_distant()));
        }
        subscriptions.iter().for_each(|row| _ = black_box(row.id.as_bytes().first().copied()));
        for subscriber in &subscribers {
            black_box(view.inputs_for(subscriber.user));
        }
        for state in Vec::from_iter(subscribers.iter().map(|each| &view.users[each.user])) {
            black_box((
                state.position().fix(),
                state.position().named,
                state.position().visits.len(),
                state.vague_fix(),
            ));
        }
    }
}

//! Deleting a user, with all that is theirs.

use waypost_model::{Id, Refusal, RowKey, UserKey};

use crate::{Reply, Space, Viewer, state::Timer};

impl Space {
    /// The store drops their inbox with its head, and their comments once it finds their writer gone.
    pub(crate) fn delete_user(&mut self, viewer: Viewer<'_>, id: &Id) -> Result<Reply, Refusal> {
        let user = self.catalog.acting_for(viewer, id)?.clone();
        let key = user.key;
        for subscription in user.subscriptions.values() {
            self.remove_subscription(subscription);
        }
        for publication in self.authored.take(&key) {
            self.remove_publication(publication);
        }
        for publication in self.commented.take(&key) {
            self.remove_commenter(publication, key);
        }
        self.forget_answers_about(key);

        let places = self.owned_places.take(&key);
        let mut moved: Vec<UserKey> = places.iter().flat_map(|place| self.occupants(*place)).chain([key]).collect();
        moved.sort_unstable();
        moved.dedup();
        self.change_places_around(&moved, |space| {
            for token in user.tokens.values() {
                space.remove_token(token);
            }
            for share in user.shares.values() {
                space.remove_share(share);
            }
            space.remove_visitor(key);
            space.staff.remove(&key);
            space.catalog.users.remove(key, id);
            space.journal.delete(RowKey::User(key));
            for place in places {
                space.remove_place(place);
            }
        });
        Ok(Reply::Done)
    }

    fn remove_visitor(&mut self, user: UserKey) {
        let Some(visitor) = self.visitors.remove(&user) else { return };
        for place in visitor.places() {
            if let Some(site) = self.sites.get_mut(&place) {
                site.occupants.remove(&user);
            }
        }
        self.timers.cancel(visitor.timeout_armed, Timer::PresenceTimesOut(user));
        for row in [RowKey::Position(user), RowKey::ReadMark(user), RowKey::InboxHead(user)] {
            self.journal.delete(row);
        }
    }
}

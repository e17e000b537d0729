//! Erases a user, with all that is theirs.

use waypost_model::{Id, Refusal, Row};

use super::{Editor, channels::ChannelEditor};
use crate::catalog::{User, Viewer};

impl Editor<'_> {
    pub fn delete_user(&mut self, viewer: Viewer<'_>, id: &Id) -> Result<(), Refusal> {
        let user = self.catalog().acting_for(viewer, id)?.clone();
        self.erase_user(&user);
        Ok(())
    }

    /// The store drops the user's comments once it finds their writer gone.
    pub(super) fn erase_user(&mut self, user: &User) {
        let key = user.key;
        let mut channels = ChannelEditor { rules: self.rules, inbox: self.partition.inbox_mut(), tx: self.tx };
        user.channels.values().for_each(|channel| channels.remove(channel));
        user.joined_groups().for_each(|group| self.remove_from_group(group, key, false));
        user.subscriptions.values().for_each(|subscription| self.remove_subscription(subscription));
        for shared in self.rules.catalog().shared.values() {
            self.partition.stop_subscription(self.rules, self.tx, key, shared.key);
        }
        self.records.ratings.remove_user(self.rules, self.tx, user);
        for publication in Vec::from_iter(self.rules.publications().by_author(key)) {
            let row = &self.catalog().publications[publication];
            if row.by_staff == Some(true) && row.is_standing() && row.record.is_alert() {
                self.remove_author(publication);
            } else {
                self.remove_publication(publication);
            }
        }
        user.addresses.values().for_each(|address| self.rules.delete(self.tx, Row::Address(address.clone())));
        user.devices.values().for_each(|device| self.rules.delete(self.tx, Row::Device(device.clone())));
        self.records.comments.remove_user(self.tx, key);
        self.records.flags.remove_user(self.rules, self.tx, key);
        self.remove_blocks_of(&user.id);
        self.records.attachments.remove_user(self.rules, self.tx, key);
        self.records.replies.remove_user(self.tx, key);

        let places = Vec::from_iter(self.rules.places().owned_by(key));
        let around = places.iter().flat_map(|place| self.partition.users_touched_by(self.rules, *place));
        self.change_places_around(around.chain([key]).collect(), |editor| {
            user.tokens.values().for_each(|token| editor.rules.delete(editor.tx, Row::Token(token.clone())));
            user.shares.values().for_each(|share| editor.rules.delete(editor.tx, Row::Share(share.clone())));
            editor.partition.remove_user(editor.rules, editor.tx, key);
            editor.rules.delete(editor.tx, Row::User(user.row.clone()));
            places.into_iter().for_each(|place| editor.remove_place(place));
        });
    }
}

//! The commands that change records, with one file for each kind of record.
//!
//! A command checks everything before it changes anything, so a refusal leaves no trace. It saves rows with
//! [`Rules::store`], and then tells the [`Partition`] what that means for its users. A command that concerns no user's
//! position or subscriptions is given only the state that it needs. The others are methods of [`Editor`].

mod addresses;
pub mod app;
pub mod attachments;
pub mod audit;
mod cap;
pub mod channels;
mod clock;
pub mod comments;
pub mod devices;
pub mod entities;
mod erasure;
pub mod flags;
mod groups;
mod guests;
mod links;
mod moderation;
mod outdated;
mod place_edits;
mod places;
mod publications;
pub mod ratings;
pub mod retries;
mod settings;
mod shared;
mod shares;
mod sources;
mod standing;
mod subscriptions;
mod suggestions;
mod timers;
pub mod tokens;
mod topics;
pub mod tours;
mod updates;
mod users;

use self::{
    attachments::Attachments, cap::CapChains, comments::Comments, flags::Flags, ratings::Ratings, retries::SavedReplies,
};
use crate::{
    catalog::Catalog,
    partition::Partition,
    rules::Rules,
    subscriptions::{Event, VisibilityChange},
    transaction::Transaction,
};

pub use self::{publications::Save, shares::only_withdraws, timers::arm_cleanup};

/// The state that only commands on records use. No report reads it.
#[derive(Debug, Default)]
pub struct Records {
    pub attachments: Attachments,
    pub cap: CapChains,
    pub comments: Comments,
    pub flags: Flags,
    pub ratings: Ratings,
    pub replies: SavedReplies,
}

/// Changes records, and has the users' positions and subscriptions follow.
pub struct Editor<'a> {
    rules: &'a mut Rules,
    records: &'a mut Records,
    partition: &'a mut Partition,
    tx: &'a mut Transaction,
}

impl<'a> Editor<'a> {
    pub fn new(
        rules: &'a mut Rules,
        records: &'a mut Records,
        partition: &'a mut Partition,
        tx: &'a mut Transaction,
    ) -> Self {
        Self { rules, records, partition, tx }
    }

    /// Sends the command's notifications, records which subscriptions it has paused, and counts its rows towards the
    /// quotas.
    pub fn end_command(&mut self) {
        self.partition.end_command(self.rules, self.tx);
        for (user, key) in self.partition.take_paused() {
            self.mark_paused(user, key);
        }
        self.rules.count_changes(self.tx);
    }

    fn catalog(&self) -> &Catalog {
        self.rules.catalog()
    }

    fn handle(&mut self, event: Event<'_>) {
        self.partition.handle(self.rules, self.tx, event);
    }

    /// Makes an edit that can alter who sees whom, and has the subscriptions announce the difference.
    fn change_visibility<T>(&mut self, change: VisibilityChange<'_>, edit: impl FnOnce(&mut Self) -> T) -> T {
        let seen = self.partition.before_change(self.rules, self.tx, change);
        let result = edit(self);
        self.partition.after_change(self.rules, self.tx, change, seen);
        result
    }
}

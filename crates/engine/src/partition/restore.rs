//! Gives each stored row of a partition to the part that owns it. Nothing here notifies anyone or stores anything.

use std::sync::Arc;

use waypost_model::{Row, SubscriptionRow, UserKey};

use super::Partition;
use crate::{
    catalog::RestoreError, rules::Rules, subscriptions::Origin, tracking::UserState, transaction::Transaction,
};

impl Partition {
    /// Returns the row as the catalog should keep it.
    pub fn restore_subscription(
        &mut self,
        rules: &Rules,
        tx: &mut Transaction,
        row: SubscriptionRow,
    ) -> Arc<SubscriptionRow> {
        self.add_subscription(rules, tx, row, Origin::Restored)
    }

    /// The users, subscriptions and channels that the row names must have been restored before it.
    pub fn restore_row(&mut self, rules: &Rules, row: Row) -> Result<(), RestoreError> {
        match row {
            Row::Position(row) => {
                self.restored_user(row.user)?;
                self.users.restore_position(Arc::unwrap_or_clone(row));
            }
            Row::Context(row) => self.restored_user(row.user)?.restore_context(row.context),
            Row::Reporting(row) => self.restored_user(row.user)?.restore_devices(row),
            Row::Heard(row) => self.restored_user(row.user)?.restore_heard(row),
            Row::State(row) if self.users.get(row.user).is_none() => {}
            Row::State(row) => self.subscriptions.states.restore_row(*row),
            Row::VisitCount(row) => self.users.restore_visit_count(row),

            Row::Appearance(row) if self.users.get(row.user).is_none() => {}
            Row::Appearance(row) => self.subscriptions.presence.restore_appearance(row),
            Row::Near(_, user) if self.users.get(user).is_none() => {}
            Row::Near(subscription, user) => self.subscriptions.proximity.restore_near(subscription, user),
            Row::Delivered(row) => {
                self.restored_user(row.user)?;
                self.subscriptions.content.restore_delivered(row);
            }

            Row::InboxHead(mark) => {
                self.restored_user(mark.user)?;
                self.inbox.restore_head(mark);
            }
            Row::ReadMark(mark) => {
                self.restored_user(mark.user)?;
                self.inbox.restore_read_mark(mark);
            }
            Row::VagueFix(row) => {
                self.restored_user(row.user)?;
                self.users.restore_vague_fix(row);
            }
            Row::Told(row) => self.subscriptions.content.told.restore(row),
            Row::Repeat(row) => self.inbox.repeats.insert(rules.catalog(), row),
            Row::Sent(row) => self.inbox.caps.restore_sent(row),
            Row::Dropped(row) => self.inbox.caps.restore_dropped(row),
            Row::OpenTotals(row) => self.totals.restore(Arc::unwrap_or_clone(row)),
            Row::Cursor(row) => self.inbox.cursors.restore(row),
            row => unreachable!("a partition does not hold {:?}", row.key()),
        }
        Ok(())
    }

    fn restored_user(&mut self, user: UserKey) -> Result<&mut UserState, RestoreError> {
        self.users.get_mut(user).ok_or(RestoreError::NoUser(user))
    }
}

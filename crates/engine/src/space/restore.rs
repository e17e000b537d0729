//! Builds a space from its stored rows. It fills indexes and sets timers, and notifies no one.

use std::sync::Arc;

use waypost_model::{ClockRow, Row};

use super::Space;
use crate::{
    catalog::{RestoreError, sort_for_loading},
    rules::Quotas,
    subscriptions::Event,
    transaction::Transaction,
};

impl Space {
    /// `rows` may come in any order. Comments, failures, vectors and audit entries among them are ignored.
    pub fn restore(mut rows: Vec<Row>, quotas: Quotas) -> Result<Self, RestoreError> {
        let settings = sort_for_loading(&mut rows)?;
        let clock = if let Some(Row::Clock(clock)) = rows.get(1) { *clock } else { ClockRow::default() };
        let mut space = Self::empty(settings, quotas, Transaction::resume(clock));
        for row in rows {
            space.rules.count_row(&row);
            space.restore_row(row)?;
        }
        space.partition.handle(&space.rules, &mut space.tx, Event::Restored);
        if space.rules.catalog().publications.all().any(|publication| publication.is_standing()) {
            space.partition.inbox_mut().assume_unread_alerts();
        }
        space.editor().arm_all_users();
        if space.is_deleted() {
            space.tx.timers.clear();
        }
        Ok(space)
    }

    fn restore_row(&mut self, row: Row) -> Result<(), RestoreError> {
        let Self { rules, records, partition, tx, .. } = self;
        let is_missing = |user| rules.catalog().users.get(user).is_none();
        match row {
            Row::Space(_)
            | Row::Clock(_)
            | Row::Comment(_)
            | Row::Failure(_)
            | Row::Vector(_)
            | Row::Audit(_)
            | Row::ReadTime(_)
            | Row::Totals(_) => {}
            // The rules rely on these rows' users to exist, so a row that has lost its user is left out.
            Row::Share(row) if is_missing(row.user) => {}
            Row::Subscription(row) if is_missing(row.user) => {}
            Row::Channel(row) if is_missing(row.user) => {}
            Row::Rating(row) if is_missing(row.user) => {}
            Row::Address(row) if is_missing(row.user) => {}
            Row::Device(row) if is_missing(row.user) => {}

            Row::Token(_)
            | Row::Share(_)
            | Row::Place(_)
            | Row::Entity(_)
            | Row::Tombstone(_)
            | Row::Group(_)
            | Row::ProfileStart(_)
            | Row::App(_)
            | Row::Tour(_)
            | Row::Address(_)
            | Row::Revision(_)
            | Row::Source(_)
            | Row::Device(_)
            | Row::Analysed(_) => rules.load(tx, row),
            Row::User(user) => {
                partition.add_user(user.key);
                rules.load(tx, Row::User(user));
            }
            Row::Subscription(row) => {
                let row = partition.restore_subscription(rules, tx, Arc::unwrap_or_clone(row));
                rules.load(tx, Row::Subscription(row));
            }
            Row::Shared(shared) => {
                for user in rules.catalog().users.all().filter(|user| shared.who.includes(user)) {
                    partition.restore_subscription(rules, tx, shared.copy_for(user.key));
                }
                rules.load(tx, Row::Shared(shared));
            }
            Row::Publication(row) => {
                rules.load(tx, Row::Publication(row.clone()));
                // A crash may have come between two timers of one instant, so whatever may open now is opened again.
                if row.record.starts_at == Some(tx.now()) || row.record.schedule.is_some() {
                    let publication = rules.catalog().publications[row.key].clone();
                    rules.reconsider_publication(tx, &publication);
                }
            }
            Row::Channel(row) => {
                partition.inbox_mut().put_channel(row.clone());
                rules.load(tx, Row::Channel(row));
            }
            Row::Attachment(row) => {
                records.attachments.index(&row);
                rules.load(tx, Row::Attachment(row));
            }
            Row::Rating(row) => {
                records.ratings.index(row);
                rules.load(tx, Row::Rating(row));
            }
            Row::Flag(row) => {
                records.flags.index(&row);
                rules.load(tx, Row::Flag(row));
            }
            Row::Commenter(publication, user, _) => records.comments.index(publication, user),
            Row::CapChain(row) => records.cap.index(row),
            Row::Answer(row) => records.replies.index(row),

            Row::Position(_)
            | Row::Context(_)
            | Row::Reporting(_)
            | Row::VisitCount(_)
            | Row::Appearance(_)
            | Row::Near(..)
            | Row::Delivered(_)
            | Row::InboxHead(_)
            | Row::ReadMark(_)
            | Row::Repeat(_)
            | Row::Sent(_)
            | Row::Dropped(_)
            | Row::OpenTotals(_)
            | Row::Told(_)
            | Row::VagueFix(_)
            | Row::Heard(_)
            | Row::State(_)
            | Row::Cursor(_) => partition.restore_row(rules, row)?,
        }
        Ok(())
    }
}

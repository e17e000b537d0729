//! Builds a space from its stored rows. It fills indexes and sets timers, and notifies no one.

use std::sync::Arc;

use waypost_model::{ClockRow, Row, UserKey};

use crate::{
    Publication, Quotas, Space,
    state::{Journal, Timer, Timers, Visitor},
};

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum RestoreError {
    #[error("the space's settings are missing")]
    NoSettings,
    #[error("a record belongs to user {}, who is missing", .0.0)]
    NoUser(UserKey),
}

impl Space {
    /// `rows` may come in any order. Comments and receipts among them are ignored, since no rule reads them.
    pub fn restore(mut rows: Vec<Row>, quotas: Quotas) -> Result<Self, RestoreError> {
        // In the order of their keys, every row comes after those that it belongs to.
        rows.sort_unstable_by_key(Row::key);
        let Some(Row::Space(settings)) = rows.first() else { return Err(RestoreError::NoSettings) };
        let clock = if let Some(Row::Clock(clock)) = rows.get(1) { *clock } else { ClockRow::default() };
        let mut space = Self::empty(settings.clone(), quotas, Journal::resume(clock));
        for row in rows {
            space.restore_row(row)?;
        }
        space.count_all_occupancy();
        space.arm_all_timeouts();
        space.arm_tidy();
        if space.is_deleted() {
            space.timers = Timers::default();
        }
        Ok(space)
    }

    fn restore_row(&mut self, row: Row) -> Result<(), RestoreError> {
        match row {
            Row::Space(_) | Row::Clock(_) | Row::Comment(_) | Row::Receipt(_) => {}
            Row::User(row) => self.index_user(row),
            Row::Token(row) => self.catalog.put_token(row),
            Row::Share(row) => self.index_share(row),
            Row::Subscription(row) => drop(self.index_subscription(row)),
            Row::Place(row) => self.index_place(row),
            Row::Entity(row) => self.catalog.put_entity(row),
            Row::Publication(row) => self.restore_publication(Publication::new(row)),
            Row::Grave(row) => self.catalog.graves.insert_mut(row.key, row),
            Row::Commenter(publication, user) => self.index_commenter(publication, user),
            Row::Answer(row) => drop(self.answers.push(row, usize::MAX)),
            Row::Appearance(row) => {
                if let Some(watch) = self.watches.get_mut(row.subscription) {
                    watch.appearances.insert((row.user, row.place), row.at);
                }
            }
            Row::Position(row) => {
                for visit in &row.visits {
                    self.sites.entry(visit.place).or_default().occupants.insert(row.user);
                }
                let user = row.user;
                self.restored_visitor(user)?.position = row;
            }
            Row::Delivered(row) => self.restored_visitor(row.user)?.delivered.push(row),
            Row::InboxHead(mark) => self.restored_visitor(mark.user)?.last_seq = mark.seq,
            Row::ReadMark(mark) => self.restored_visitor(mark.user)?.read_seq = mark.seq,
        }
        Ok(())
    }

    /// The crash may have come between two timers of one instant. So one that starts at that instant is started again,
    /// and until then does not wait, lest an earlier timer deliver it too.
    fn restore_publication(&mut self, publication: Arc<Publication>) {
        self.index_publication(publication.clone());
        if publication.record.starts_at == Some(self.now) {
            self.stop_waiting(&publication);
            self.timers.set(Some(self.now), Timer::PublicationStarts(publication.key));
        }
    }

    fn restored_visitor(&mut self, user: UserKey) -> Result<&mut Visitor, RestoreError> {
        self.visitors.get_mut(&user).ok_or(RestoreError::NoUser(user))
    }
}

//! Builds a space from its stored rows. It fills indexes and sets timers, and notifies no one.

use std::sync::Arc;

use waypost_model::{ClockRow, Fix, Row, UserKey};

use crate::{
    Publication, Quotas, Space,
    state::{Journal, Timers, VisitCount, Visitor},
};

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum RestoreError {
    #[error("the space's settings are missing")]
    NoSettings,
    #[error("a record belongs to user {}, who is missing", .0.0)]
    NoUser(UserKey),
}

impl Space {
    /// `rows` may come in any order. Comments, failures and vectors among them are ignored, since no rule reads them.
    pub fn restore(mut rows: Vec<Row>, quotas: Quotas) -> Result<Self, RestoreError> {
        // In the order of their keys, every row comes after those that it belongs to.
        rows.sort_unstable_by_key(Row::key);
        let Some(Row::Space(settings)) = rows.first() else { return Err(RestoreError::NoSettings) };
        let clock = if let Some(Row::Clock(clock)) = rows.get(1) { *clock } else { ClockRow::default() };
        let mut space = Self::empty(settings.clone(), quotas, Journal::resume(clock));
        for row in rows {
            space.holdings.count(&space.catalog, &row);
            space.restore_row(row)?;
        }
        space.count_all_occupancy();
        for user in space.all_users() {
            space.look_around(user);
            space.place_radars(user);
        }
        for publication in space.catalog.publications.clone().all() {
            space.list_attachments(publication.key, &publication.record.attachments);
        }
        space.arm_users();
        if space.is_deleted() {
            space.timers = Timers::default();
        }
        Ok(space)
    }

    /// Sets the timers that follow from users' state, and those that tidy it.
    pub(crate) fn arm_users(&mut self) {
        for user in self.all_users() {
            self.arm_timeout(user);
            self.arm_waits(user);
            self.arm_guest(user);
            self.arm_resumption(user);
            self.arm_outdated(user);
            self.reconsider_windows(user);
        }
        self.arm_visit_counts();
        self.arm_tidy();
    }

    fn restore_row(&mut self, row: Row) -> Result<(), RestoreError> {
        match row {
            Row::Space(_) | Row::Clock(_) | Row::Comment(_) | Row::Failure(_) | Row::Vector(_) | Row::Audit(_) => {}
            Row::Rating(row) => self.index_rating(row),
            Row::ProfileStart(mark) => self.catalog.start_profile_at(mark),
            Row::Analysed(order) => self.catalog.analysed = order,
            Row::Channel(row) => self.index_channel(row),
            Row::Cursor(row) => self.restore_cursor(row),
            Row::Attachment(row) => self.index_attachment(row),
            Row::Group(row) => self.catalog.put_group(row),
            Row::User(row) => self.index_user(row),
            Row::Token(row) => self.catalog.put_token(row),
            Row::Share(row) => self.index_share(row),
            Row::Subscription(row) => {
                let row = self.index_subscription(row);
                self.catalog.put_subscription(row);
            }
            Row::Shared(row) => self.restore_shared(row),
            Row::Place(row) => self.index_place(row),
            Row::Entity(row) => self.catalog.put_entity(row),
            Row::Publication(row) => self.restore_publication(Publication::new(row)),
            Row::Tombstone(row) => self.catalog.tombstones.insert_mut(row.key, row),
            Row::Commenter(publication, user, _) => self.index_commenter(publication, user),
            Row::Answer(row) => drop(self.answers.push(row, usize::MAX)),
            Row::Appearance(row) => self.index_appearance(row),
            Row::Position(row) => {
                for visit in &row.visits {
                    self.sites.entry(visit.place).or_default().occupants.insert(row.user);
                }
                for &area in row.areas() {
                    self.maps.in_area.add(area, row.user);
                }
                self.maps.fixes.set(row.user, row.fix().map(Fix::point));
                let user = row.user;
                self.restored_visitor(user)?.position = Arc::unwrap_or_clone(row);
            }
            Row::Context(row) => self.restored_visitor(row.user)?.context = row.context,
            Row::Reporting(row) => {
                let visitor = self.restored_visitor(row.user)?;
                visitor.devices = Some(Box::new(Arc::unwrap_or_clone(row).into()));
            }
            Row::VisitCount(row) => {
                let visits = VisitCount { count: row.count, stamp: row.stamp.unwrap_or(VisitCount::UNDATED) };
                self.sites.entry(row.place).or_default().visit_counts.insert(row.user, visits);
            }
            Row::Repeat(row) => self.repeats.insert(row, self.is_note(row.publication)),
            Row::Sent(row) => self.allowances.entry((row.user, row.subscription)).or_default().sent.push_back(row),
            Row::Dropped(row) => {
                let allowance = self.allowances.entry((row.user, row.subscription)).or_default();
                allowance.dropped = Some(row);
            }
            Row::Near(subscription, user) => self.radars.set_near(subscription, user, true),
            Row::Delivered(row) => self.restored_visitor(row.user)?.delivered.push(row),
            Row::InboxHead(mark) => self.restored_visitor(mark.user)?.last_seq = mark.seq,
            Row::ReadMark(mark) => self.restored_visitor(mark.user)?.read_seq = mark.seq,
        }
        Ok(())
    }

    /// The crash may have come between two timers of one instant, so one that may open at that instant opens again.
    fn restore_publication(&mut self, publication: Arc<Publication>) {
        self.index_publication(publication.clone());
        if publication.record.starts_at == Some(self.now) || publication.record.schedule.is_some() {
            self.reconsider_publication(&publication);
        }
    }

    fn restored_visitor(&mut self, user: UserKey) -> Result<&mut Visitor, RestoreError> {
        self.visitors.get_mut(&user).ok_or(RestoreError::NoUser(user))
    }
}

//! Each user's own state, and the indexes that find users by where they are.

use std::{ops::Index, sync::Arc};

use foldhash::{HashMap, HashSet};
use waypost_geo::{PointIndex, Shape};
use waypost_model::{
    Attrs, Correction, Fix, HeardRow, PlaceKey, PlaceRow, PositionRow, PublicationKey, ReportingRow, Row, RowKey,
    UserKey, VagueFixRow,
};

use super::{Deliveries, Mover, devices::Devices, history, visit_counts::VisitCount};
use crate::{catalog::ReaderState, rules::Rules, support::Relation, transaction::Transaction};

/// The state of one user that their own reports change.
#[derive(Debug)]
pub struct UserState {
    pub(super) position: PositionRow,
    pub(super) context: Attrs,
    pub(super) visit_counts: HashMap<PlaceKey, VisitCount>,
    /// `None` until a device reports, or a report has a problem.
    pub(super) devices: Option<Box<Devices>>,
    pub(super) vague: Option<Arc<VagueFixRow>>,
    /// `None` until a report names its device.
    pub(super) heard: Option<Arc<HeardRow>>,
}

impl UserState {
    pub fn position(&self) -> &PositionRow {
        &self.position
    }

    pub fn vague_fix(&self) -> Option<Fix> {
        self.vague.as_ref().map(|row| row.fix)
    }

    pub fn context(&self) -> &Attrs {
        &self.context
    }

    /// What filters may read of this user.
    pub fn as_reader(&self) -> ReaderState<'_> {
        ReaderState { visits: &self.position.visits, context: Some(&self.context), account: None }
    }

    pub fn restore_context(&mut self, context: Attrs) {
        self.context = context;
    }

    pub fn restore_heard(&mut self, row: Arc<HeardRow>) {
        self.heard = Some(row);
    }

    pub fn restore_devices(&mut self, row: Arc<ReportingRow>) {
        self.devices = Some(Box::new(Arc::unwrap_or_clone(row).into()));
    }
}

/// Users by where they are. Each user's entries are independent of all others', so the order of writes does not matter.
#[derive(Debug, Default)]
pub(super) struct PositionIndex {
    pub places: HashMap<PlaceKey, PlaceUsers>,
    pub in_area: Relation<PublicationKey, UserKey>,
    pub fixes: PointIndex<UserKey>,
    pub vague_fixes: PointIndex<UserKey>,
}

#[derive(Debug, Default)]
pub(super) struct PlaceUsers {
    /// The users in the place or in one of its descendants.
    pub occupants: HashSet<UserKey>,
    /// The users who have a visit count for the place.
    pub counted: HashSet<UserKey>,
}

/// The state of every user. Each user in the catalog has an entry, so indexing by a current user's key never fails.
#[derive(Debug, Default)]
pub struct Users {
    pub(super) states: HashMap<UserKey, UserState>,
    pub(super) index: PositionIndex,
}

impl Index<UserKey> for Users {
    type Output = UserState;

    fn index(&self, user: UserKey) -> &UserState {
        self.states.get(&user).expect("every user in the catalog is tracked")
    }
}

impl Users {
    pub fn mover<'a>(
        &'a mut self,
        key: UserKey,
        rules: &'a Rules,
        deliveries: &'a dyn Deliveries,
        tx: &'a mut Transaction,
    ) -> Mover<'a> {
        let user = self.states.get_mut(&key).expect("every user in the catalog is tracked");
        Mover { key, user, index: &mut self.index, rules, deliveries, tx }
    }

    /// `None` for a user who has been erased.
    pub fn get(&self, user: UserKey) -> Option<&UserState> {
        self.states.get(&user)
    }

    /// For restoring a row, whose user may be missing.
    pub fn get_mut(&mut self, user: UserKey) -> Option<&mut UserState> {
        self.states.get_mut(&user)
    }

    pub fn keys(&self) -> Vec<UserKey> {
        let mut keys = Vec::from_iter(self.states.keys().copied());
        // The catalog holds its users in this order, so going through them all stays in the processor's cache.
        keys.sort_unstable();
        keys
    }

    pub fn positions(&self) -> impl Iterator<Item = &PositionRow> {
        self.states.values().map(|user| &user.position)
    }

    pub fn contexts(&self) -> impl Iterator<Item = (UserKey, &Attrs)> {
        self.states.iter().map(|(key, user)| (*key, &user.context)).filter(|(_, context)| context.as_map().is_some())
    }

    pub fn occupants(&self, place: PlaceKey) -> impl Iterator<Item = UserKey> {
        self.index.places.get(&place).into_iter().flat_map(|users| &users.occupants).copied()
    }

    pub fn in_area(&self, publication: PublicationKey) -> impl Iterator<Item = UserKey> {
        self.index.in_area.of(&publication)
    }

    /// The users whose fixes lie in the shape.
    pub fn with_fix_in(&self, shape: &Shape) -> Vec<UserKey> {
        self.index.fixes.within(shape, 0.0)
    }

    pub fn with_vague_fix_in(&self, shape: &Shape) -> Vec<UserKey> {
        self.index.vague_fixes.within(shape, 0.0)
    }

    /// The user must have been added.
    pub fn restore_vague_fix(&mut self, row: Arc<VagueFixRow>) {
        self.index.vague_fixes.set(row.user, Some(row.fix.point()));
        self.states.entry(row.user).and_modify(|state| state.vague = Some(row));
    }

    pub fn add(&mut self, user: UserKey) {
        let (position, context) = (PositionRow::nowhere(user), Attrs::default());
        self.states.insert(
            user,
            UserState { position, context, visit_counts: HashMap::default(), devices: None, vague: None, heard: None },
        );
    }

    /// The user must have been added.
    pub fn restore_position(&mut self, row: PositionRow) {
        let user = row.user;
        for place in row.places() {
            self.index.places.entry(place).or_default().occupants.insert(user);
        }
        self.index.move_between_areas(user, &[], row.areas());
        self.index.fixes.set(user, row.fix().map(Fix::point));
        self.states.get_mut(&user).expect("the caller has checked the user").position = row;
    }

    /// Erases the user's state and its rows.
    pub fn remove(&mut self, tx: &mut Transaction, user: UserKey) {
        let state = self.states.remove(&user).expect("every user in the catalog is tracked");
        for place in state.position.places() {
            self.index.places.entry(place).and_modify(|users| _ = users.occupants.remove(&user));
        }
        for place in state.visit_counts.into_keys() {
            self.index.places.entry(place).and_modify(|users| _ = users.counted.remove(&user));
            tx.delete(RowKey::VisitCount(user, place));
        }
        self.index.fixes.set(user, None);
        self.index.move_between_areas(user, state.position.areas(), &[]);
        if state.vague.is_some() {
            self.index.vague_fixes.set(user, None);
            tx.delete(RowKey::VagueFix(user));
        }
        if state.devices.is_some() {
            tx.delete(RowKey::Reporting(user));
        }
        if state.heard.is_some() {
            tx.delete(RowKey::Heard(user));
        }
        tx.delete(RowKey::Position(user));
        tx.delete(RowKey::Context(user));
    }

    /// Forgets a deleted place. Users who had named it now name its parent, and the caller must relocate them.
    pub fn remove_place(&mut self, rules: &Rules, tx: &mut Transaction, place: &PlaceRow) {
        let PlaceUsers { occupants, counted } = self.index.places.remove(&place.key).unwrap_or_default();
        for user in counted {
            self.states.get_mut(&user).expect("an erased user has no counts").visit_counts.remove(&place.key);
            tx.delete(RowKey::VisitCount(user, place.key));
        }
        for user in occupants {
            let position = &mut self.states.get_mut(&user).expect("an erased user is in no place").position;
            if let Some(visit) = position.visits.iter().find(|visit| visit.place == place.key) {
                history::record_visit(rules, tx, user, place, (visit.entered_at, tx.now(), false));
            }
            if position.named == Some(place.key) {
                position.named = place.parent;
                position.named_since = position.named_since.max(place.parent_since());
            }
        }
    }

    /// Corrects the times in every position, after the server's clock has stepped.
    pub fn correct_times(&mut self, tx: &mut Transaction, correction: Correction) {
        for UserState { position, heard, .. } in self.states.values_mut() {
            if let Some(row) = heard {
                Arc::make_mut(row).devices.times_mut().for_each(|time| *time = correction.apply(*time));
                tx.put(Row::Heard(row.clone()));
            }
            let before = position.clone();
            position.edit_times(|time| *time = correction.apply(*time));
            if *position != before {
                tx.put_position(position);
            }
        }
    }
}

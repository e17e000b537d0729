//! Which publications' areas a user is in. An area is entered and left like a place's shape, but has no name, level or
//! margin.

use waypost_model::{PublicationKey, UserKey};

use super::{Mover, users::PositionIndex};

impl Mover<'_> {
    /// Updates the areas of a user who has not moved: after an area has changed, or when the user `is_subscribing` to
    /// content.
    pub fn refresh_areas(&mut self, is_subscribing: bool) {
        let before = self.user.position.areas().to_vec();
        self.find_areas(is_subscribing);
        let position = &self.user.position;
        if before != position.areas() {
            self.index.move_between_areas(self.key, &before, position.areas());
            self.tx.put_position(position);
        }
    }

    /// Sets the position's areas from its fix. Members' areas take in only users who subscribe to content.
    pub(super) fn find_areas(&mut self, is_subscribing: bool) {
        let (rules, geofences) = (self.rules, self.rules.publications().areas());
        let current = self.user.position.current.as_mut();
        let Some(current) = current.filter(|current| !(geofences.is_empty() && current.areas.is_empty())) else {
            return;
        };
        let (point, delivered) = (current.fix.point(), self.deliveries.of_subscriber(self.key));
        let mut areas = geofences.of_staff().holding(point);
        if (is_subscribing || delivered.is_some()) && geofences.has_members() {
            areas.extend(geofences.members_holding(point, || rules.contacts_of(self.key)));
            areas.sort_unstable();
        }
        // An expired area is not indexed, but a stay in it goes on, since an edit may bring the publication back.
        let in_areas = delivered.into_iter().flatten().filter(|row| row.place.is_none());
        let expired = in_areas
            .flat_map(|row| row.publications.iter())
            .filter(|key| geofences.get(**key).is_none() && current.areas.binary_search(key).is_ok());
        let were_holding = current.areas.iter().filter(|key| geofences.get(**key).is_some()).chain(expired);
        let is_within_accuracy = |key: &&PublicationKey| {
            areas.binary_search(key).is_err() && rules.catalog().area_is_within(**key, point, current.fix.slack_m())
        };
        areas.extend(Vec::from_iter(were_holding.filter(is_within_accuracy)));
        areas.sort_unstable();
        areas.dedup();
        current.areas = areas;
    }
}

impl PositionIndex {
    /// Both lists are sorted. Returns the areas that were entered.
    pub fn move_between_areas(
        &mut self,
        user: UserKey,
        before: &[PublicationKey],
        after: &[PublicationKey],
    ) -> Vec<PublicationKey> {
        for area in before.iter().filter(|area| after.binary_search(area).is_err()) {
            self.in_area.remove(area, user);
        }
        let entered: Vec<_> = after.iter().copied().filter(|area| before.binary_search(area).is_err()).collect();
        for &area in &entered {
            self.in_area.add(area, user);
        }
        entered
    }
}

//! A publication's area is entered and left as a place's shape is, and has no name, level or margin.

use waypost_geo::Point;
use waypost_model::{DeliveredRow, HeldFix, PublicationKey, UserKey};

use crate::{
    Catalog, Publication, Space,
    state::{Maps, Visitor},
};

impl Catalog {
    pub(crate) fn area_is_within(&self, publication: PublicationKey, point: Point, slack_m: f64) -> bool {
        let area = self.publications.get(publication).and_then(|publication| publication.record.area.as_ref());
        area.is_some_and(|area| area.is_within(point, slack_m))
    }
}

/// Works out anew which areas hold a fix. Returns those that held it before. Members' areas take in only a subscriber to content.
pub(crate) fn refresh(
    catalog: &Catalog,
    maps: &Maps,
    (user, held): (UserKey, &mut HeldFix),
    stays: &[DeliveredRow],
    is_subscriber: bool,
) -> Vec<PublicationKey> {
    if maps.areas.is_empty() && held.areas.is_empty() {
        return Vec::new();
    }
    let point = held.fix.point();
    let mut areas = maps.areas.of_staff.holding(point);
    if is_subscriber && maps.areas.has_members() {
        areas.extend(maps.areas.members_holding(point, || maps.companions(catalog, user)));
        areas.sort_unstable();
    }
    // An expired area is off the map, but a stay in it goes on, since an edit may bring it back.
    let had = stays.iter().filter(|row| row.place.is_none()).flat_map(|row| row.publications.iter());
    let were_holding = held.areas.iter().filter(|key| maps.areas.get(**key).is_some());
    let may_hold =
        were_holding.chain(had.filter(|key| maps.areas.get(**key).is_none() && held.areas.binary_search(key).is_ok()));
    let in_margin = |key: &&PublicationKey| {
        areas.binary_search(key).is_err() && catalog.area_is_within(**key, point, held.fix.slack_m())
    };
    areas.extend(Vec::from_iter(may_hold.filter(in_margin)));
    areas.sort_unstable();
    areas.dedup();
    std::mem::replace(&mut held.areas, areas)
}

impl Maps {
    /// Both lists are sorted. Returns the areas that were entered.
    pub(crate) fn move_between_areas(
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

impl Space {
    /// Follows a publication that the catalog now has in another version, or no longer has.
    pub(crate) fn follow_publication(&mut self, key: PublicationKey, old: Option<&Publication>) {
        let new = self.catalog.publications.get(key);
        let new_area = new.and_then(|new| new.record.area.as_ref());
        let has_area = new_area.is_some() || old.is_some_and(|old| old.record.area.is_some());
        if !has_area && old.is_none_or(|old| new.is_some_and(|new| new.places == old.places)) {
            return;
        }
        let mut users = old.map(|old| self.users_around(old)).unwrap_or_default();
        let is_for_all = !self.maps.areas.is_members(key);
        let may_hear =
            |user: &UserKey| is_for_all || self.visitors.get(user).is_some_and(|visitor| !visitor.listeners.is_empty());
        users.extend(new_area.into_iter().flat_map(|area| self.maps.users_near(area)).filter(may_hear));
        users.sort_unstable();
        users.dedup();
        for user in users {
            if has_area {
                self.follow_areas(user);
                self.look_around(user);
            }
            self.move_stay(user, key);
        }
    }

    pub(crate) fn follow_areas(&mut self, user: UserKey) {
        let Some(Visitor { position, delivered, listeners, .. }) = self.visitors.get_mut(&user) else { return };
        let Some(held) = &mut position.held else { return };
        let before = refresh(&self.catalog, &self.maps, (user, held), delivered, !listeners.is_empty());
        if before != held.areas {
            self.maps.move_between_areas(user, &before, &held.areas);
            self.journal.put_position(position);
        }
    }
}

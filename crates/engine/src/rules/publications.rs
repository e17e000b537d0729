//! Publications by place, area and author. A live publication *waits* in its places for users to arrive.

use std::{cmp::Reverse, collections::BTreeMap, sync::Arc};

use foldhash::{HashMap, HashSet};
use waypost_model::{Id, PlaceKey, PublicationKey, Reads, Time, UserKey};

use super::{
    StandingIndex,
    geofences::{self, Geofences},
};
use crate::{
    catalog::{Catalog, Publication},
    support::Relation,
};

/// How many of members' publications an arrival in one place is matched against.
const MAX_MATCHED_OF_MEMBERS: usize = 1000;

#[derive(Debug)]
pub struct PublicationIndex {
    by_place: HashMap<PlaceKey, PlaceContent>,
    /// The areas of the publications that are not standing and have not expired.
    areas: Geofences<PublicationKey>,
    standing: StandingIndex,
    /// Members' standing publications that have not ended, other than alerts.
    standing_of_members: HashSet<PublicationKey>,
    by_author: Relation<UserKey, PublicationKey>,
    in_several_places: HashSet<PublicationKey>,
    scheduled: HashSet<PublicationKey>,
    /// Those whose conditions read `pub.places` or `source.places`, so that a share or a place can change the outcome.
    reading_visibility: HashSet<PublicationKey>,
}

impl Default for PublicationIndex {
    fn default() -> Self {
        Self {
            by_place: HashMap::default(),
            areas: Geofences::new(geofences::AREAS),
            standing: StandingIndex::default(),
            standing_of_members: HashSet::default(),
            by_author: Relation::default(),
            in_several_places: HashSet::default(),
            scheduled: HashSet::default(),
            reading_visibility: HashSet::default(),
        }
    }
}

impl PublicationIndex {
    /// `None` if nothing waits there.
    pub fn waiting_in(&self, place: PlaceKey) -> Option<&PlaceContent> {
        self.by_place.get(&place).filter(|content| !content.of_staff.is_empty() || content.of_members.is_some())
    }

    pub fn areas(&self) -> &Geofences<PublicationKey> {
        &self.areas
    }

    pub fn standing(&self) -> &StandingIndex {
        &self.standing
    }

    pub fn standing_of_members(&self) -> &HashSet<PublicationKey> {
        &self.standing_of_members
    }

    pub fn by_author(&self, author: UserKey) -> impl Iterator<Item = PublicationKey> {
        self.by_author.of(&author)
    }

    pub fn count_by_author(&self, author: UserKey) -> usize {
        self.by_author.count(&author)
    }

    pub fn in_several_places(&self) -> &HashSet<PublicationKey> {
        &self.in_several_places
    }

    pub fn scheduled(&self) -> impl Iterator<Item = PublicationKey> {
        self.scheduled.iter().copied()
    }

    /// The publications whose conditions read `pub.places` or `source.places`.
    pub fn reading_visibility(&self) -> impl Iterator<Item = PublicationKey> {
        self.reading_visibility.iter().copied()
    }

    pub(super) fn add(&mut self, catalog: &Catalog, publication: &Publication, now: Time) {
        let (key, record) = (publication.key, &publication.record);
        let (member, has_ended) = (catalog.member_author(publication), publication.has_ended(now));
        if publication.is_standing() {
            self.standing_of_members.extend((member.is_some() && !has_ended && !record.is_alert()).then_some(key));
        } else if let Some(area) = record.area.as_ref().filter(|_| !has_ended) {
            self.areas.insert(key, area.0.clone(), member, record.audience.listing.users.as_ref());
        }
        if let Some(author) = publication.author() {
            self.by_author.add(author, key);
        }
        self.in_several_places.extend((publication.places.len() > 1).then_some(key));
        self.scheduled.extend(record.schedule.is_some().then_some(key));
        self.reading_visibility.extend(Reads::of(record.conditions()).contains(Reads::SIGHT).then_some(key));
    }

    pub(super) fn remove(&mut self, publication: &Publication) {
        self.areas.remove(publication.key);
        if let Some(author) = publication.author() {
            self.by_author.remove(&author, publication.key);
        }
        for set in [
            &mut self.in_several_places,
            &mut self.scheduled,
            &mut self.reading_visibility,
            &mut self.standing_of_members,
        ] {
            set.remove(&publication.key);
        }
    }

    /// A publication may name a place twice, or name one that has been deleted.
    pub(super) fn start_waiting(&mut self, catalog: &Catalog, publication: &Arc<Publication>) {
        if publication.is_standing() {
            self.standing.add(catalog, publication);
        }
        let member = catalog.member_author(publication);
        for &place in publication.places.iter().filter(|place| catalog.places.get(**place).is_some()) {
            self.by_place.entry(place).or_default().add(publication, member);
        }
    }

    pub(super) fn stop_waiting(&mut self, publication: &Publication) {
        self.standing.remove(publication);
        for place in &publication.places {
            if let Some(content) = self.by_place.get_mut(place) {
                content.remove(publication);
            }
        }
    }

    pub(super) fn remove_place(&mut self, place: PlaceKey) {
        self.by_place.remove(&place);
    }
}

/// The live publications that wait in one place.
#[derive(Debug, Default)]
pub struct PlaceContent {
    of_staff: BTreeMap<Id, Arc<Publication>>,
    of_members: Option<Box<OfMembers>>,
    staff_version: u64,
    members_version: u64,
    /// How many of the publications have a `when`.
    conditional: usize,
}

#[derive(Debug, Default)]
struct OfMembers {
    /// Each author's first, then each one's second and so on, so that an author with many displaces none with few.
    in_turn: BTreeMap<(usize, Reverse<PublicationKey>), Arc<Publication>>,
    turns: HashMap<PublicationKey, (UserKey, usize)>,
    counts: HashMap<UserKey, usize>,
}

impl PlaceContent {
    /// Staff's publications, in order of id.
    pub fn of_staff(&self) -> impl Iterator<Item = &Arc<Publication>> {
        self.of_staff.values()
    }

    /// The members' publications that an arrival is matched against.
    pub fn of_members(&self) -> impl Iterator<Item = &Arc<Publication>> {
        self.of_members.iter().flat_map(|each| each.in_turn.values()).take(MAX_MATCHED_OF_MEMBERS)
    }

    /// Rises whenever staff's publications here change, so that a cache can tell that it is out of date.
    pub fn staff_version(&self) -> u64 {
        self.staff_version
    }

    /// Rises whenever members' publications here change.
    pub fn members_version(&self) -> u64 {
        self.members_version
    }

    pub fn any_has_when(&self) -> bool {
        self.conditional > 0
    }

    fn add(&mut self, publication: &Arc<Publication>, member: Option<UserKey>) {
        if self.of_staff.contains_key(&publication.id)
            || self.of_members.as_ref().is_some_and(|each| each.turns.contains_key(&publication.key))
        {
            return;
        }
        self.conditional += usize::from(publication.record.when.is_some());
        if let Some(author) = member {
            self.of_members.get_or_insert_default().add(author, publication.clone());
            self.members_version += 1;
        } else {
            self.of_staff.insert(publication.id.clone(), publication.clone());
            self.staff_version += 1;
        }
    }

    fn remove(&mut self, publication: &Publication) {
        if self.of_staff.remove(&publication.id).is_some() {
            self.staff_version += 1;
        } else if self.of_members.as_mut().is_some_and(|each| each.remove(publication.key)) {
            self.of_members.take_if(|each| each.turns.is_empty());
            self.members_version += 1;
        } else {
            return;
        }
        self.conditional -= usize::from(publication.record.when.is_some());
    }
}

impl OfMembers {
    fn add(&mut self, author: UserKey, publication: Arc<Publication>) {
        let count = self.counts.entry(author).or_default();
        self.turns.insert(publication.key, (author, *count));
        self.in_turn.insert((*count, Reverse(publication.key)), publication);
        *count += 1;
    }

    /// Returns whether the publication was there.
    fn remove(&mut self, key: PublicationKey) -> bool {
        let Some((author, turn)) = self.turns.remove(&key) else { return false };
        self.in_turn.remove(&(turn, Reverse(key)));
        match self.counts.get_mut(&author) {
            Some(count) if *count > 1 => *count -= 1,
            _ => _ = self.counts.remove(&author),
        }
        true
    }
}

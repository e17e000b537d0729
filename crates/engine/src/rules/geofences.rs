//! A spatial index of shapes. Any number of members may draw over one point, so a fix tests only a limited number of
//! their shapes.
//!
//! Where more overlap than that, only the shapes of the user's contacts count. So no stranger can slow a fix down, or
//! crowd out the places of the user's own people.

use std::{collections::BTreeSet, hash::Hash};

use foldhash::HashMap;
use waypost_geo::{Point, Shape, ShapeIndex};
use waypost_model::{Id, IdSet, UserKey};

/// A shape whose test takes more steps than this, or that has more vertices, is intricate.
const PLAIN_STEPS: u64 = 1500;
const PLAIN_VERTICES: usize = 64;
/// A plain shape whose box takes less than this many square degrees, or about 200 m by 200 m, is small.
const SMALL_EXTENT: f64 = 5e-6;
/// How many of their contacts' shapes a user's fix is tested against.
const MAX_OF_CONTACTS: usize = 256;
/// How many members' shapes a `within_m` takes in.
const MAX_NEARBY: usize = 1000;

/// How many members' shapes may overlap in each class: plain, intricate and small. The classes count apart, so that a
/// few shapes that cover a whole town can't crowd out the small ones all over it.
#[derive(Clone, Copy, Debug)]
pub struct Overlap {
    pub of_one: [usize; 3],
    pub of_all: [usize; 3],
}

/// Fewer places may overlap than areas, since a place takes in everyone and an area only those who subscribe to
/// content.
pub const PLACES: Overlap = Overlap { of_one: [12, 2, 12], of_all: [24, 4, 48] };
pub const AREAS: Overlap = Overlap { of_one: [40, 4, 40], of_all: [128, 8, 256] };

#[derive(Debug)]
pub struct Geofences<K> {
    of_staff: ShapeIndex<K>,
    /// One index for each class of shape.
    of_members: [ShapeIndex<K>; 3],
    overlap: Overlap,
    /// The owner of each member's shape, with the users whom its audience names.
    owners: HashMap<K, (UserKey, Option<IdSet>)>,
    by_owner: HashMap<UserKey, BTreeSet<K>>,
    by_named: HashMap<Id, BTreeSet<K>>,
}

fn class(shape: &Shape) -> usize {
    match shape.cost() > PLAIN_STEPS || shape.vertex_count() > PLAIN_VERTICES {
        true => 1,
        false if extent(shape) < SMALL_EXTENT => 2,
        false => 0,
    }
}

/// Whose shapes count for a user where too many members' shapes overlap.
pub struct Contacts {
    pub owners: Vec<UserKey>,
    /// Shapes whose audience names this user count too.
    pub user: Id,
}

fn unfile<F: Hash + Eq, K: Ord>(files: &mut HashMap<F, BTreeSet<K>>, file: &F, key: K) {
    if files.get_mut(file).is_some_and(|keys| keys.remove(&key) && keys.is_empty()) {
        files.remove(file);
    }
}

fn extent(shape: &Shape) -> f64 {
    shape.boxes().map(|[west, south, east, north]| (east - west) * (north - south)).sum()
}

impl<K: Copy + Hash + Ord> Geofences<K> {
    pub fn new(overlap: Overlap) -> Self {
        let (owners, by_owner) = (HashMap::default(), HashMap::default());
        Self {
            of_staff: ShapeIndex::default(),
            of_members: Default::default(),
            overlap,
            owners,
            by_owner,
            by_named: HashMap::default(),
        }
    }

    pub(super) fn insert(&mut self, key: K, shape: Shape, member: Option<UserKey>, named: Option<&IdSet>) {
        self.remove(key);
        let Some(member) = member else { return self.of_staff.insert(key, shape) };
        self.of_members[class(&shape)].insert(key, shape);
        self.owners.insert(key, (member, named.cloned()));
        for user in named.into_iter().flat_map(|named| named.iter()) {
            self.by_named.entry(user.clone()).or_default().insert(key);
        }
        self.by_owner.entry(member).or_default().insert(key);
    }

    pub(super) fn remove(&mut self, key: K) {
        let Some((member, named)) = self.owners.remove(&key) else { return self.of_staff.remove(key) };
        self.of_members.iter_mut().for_each(|index| index.remove(key));
        unfile(&mut self.by_owner, &member, key);
        named.iter().flat_map(|named| named.iter()).for_each(|user| unfile(&mut self.by_named, user, key));
    }

    /// The shapes that no member owns. Any number of them may overlap.
    pub fn of_staff(&self) -> &ShapeIndex<K> {
        &self.of_staff
    }

    pub fn get(&self, key: K) -> Option<&Shape> {
        self.of_staff.get(key).or_else(|| self.of_members.iter().find_map(|index| index.get(key)))
    }

    pub fn is_empty(&self) -> bool {
        self.of_staff.is_empty() && !self.has_members()
    }

    pub fn has_members(&self) -> bool {
        !self.owners.is_empty()
    }

    pub fn is_members(&self, key: K) -> bool {
        self.owners.contains_key(&key)
    }

    pub fn has_any_of(&self, member: UserKey) -> bool {
        self.by_owner.contains_key(&member)
    }

    /// The limit, if the member already has as many shapes overlapping this one as they may. Far smaller shapes, such
    /// as houses in a town, don't count.
    pub fn overlap_reached(&self, member: UserKey, replaced: Option<K>, shape: &Shape) -> Option<usize> {
        let (class, least) = (class(shape), extent(shape) / 100.0);
        let own = self.by_owner.get(&member).into_iter().flatten().filter(|key| Some(**key) != replaced);
        let alike = own.filter_map(|key| self.of_members[class].get(*key));
        let count = alike.filter(|other| shape.boxes_overlap(other) && extent(other) >= least).count();
        Some(self.overlap.of_one[class]).filter(|limit| count >= *limit)
    }

    /// The shapes that hold the point: first staff's, and then members'.
    pub fn holding(&self, point: Point, contacts: impl FnOnce() -> Contacts) -> Vec<K> {
        let mut found = self.of_staff.holding(point);
        found.extend(self.members_holding(point, contacts));
        found
    }

    /// The members' shapes that hold the point, sorted.
    pub fn members_holding(&self, point: Point, contacts: impl FnOnce() -> Contacts) -> Vec<K> {
        self.search_members(|index, most| index.holding_at_most(point, most), |shape| shape.holds(point), contacts)
    }

    pub fn meeting_line(&self, from: Point, to: Point, contacts: impl FnOnce() -> Contacts) -> Vec<K> {
        let search = |index: &ShapeIndex<K>, most| index.meeting_line_at_most(from, to, most);
        let of_members = self.search_members(search, |shape| shape.meets_line(from, to), contacts);
        [self.of_staff.meeting_line(from, to), of_members].concat()
    }

    fn search_members(
        &self,
        search: impl Fn(&ShapeIndex<K>, usize) -> Option<Vec<K>>,
        matches: impl Fn(&Shape) -> bool,
        contacts: impl FnOnce() -> Contacts,
    ) -> Vec<K> {
        let (mut found, mut is_crowded) = (Vec::new(), false);
        for (index, most) in self.of_members.iter().zip(self.overlap.of_all).filter(|(index, _)| !index.is_empty()) {
            match search(index, most) {
                Some(keys) if found.is_empty() => found = keys,
                Some(keys) => found.extend(keys),
                None => is_crowded = true,
            }
        }
        if is_crowded {
            let contacts = contacts();
            let named = self.by_named.get(&contacts.user).into_iter().flatten();
            let theirs = contacts
                .owners
                .iter()
                .filter_map(|user| self.by_owner.get(user))
                .flatten()
                .chain(named)
                .take(MAX_OF_CONTACTS);
            found.extend(theirs.filter(|key| self.get(**key).is_some_and(&matches)));
        }
        found.sort_unstable();
        found.dedup();
        found
    }

    /// The shapes within range, and whether those are all. Where more than `most` are in range, it searches a smaller
    /// range.
    pub fn within(&self, point: Point, within_m: f64, most: usize) -> (Vec<K>, bool) {
        let (mut found, mut is_all) = (Vec::new(), true);
        let of_members = self.of_members.iter().map(|index| (index, most.min(MAX_NEARBY)));
        for (index, most) in of_members.chain([(&self.of_staff, most)]).filter(|(index, _)| !index.is_empty()) {
            let mut ranges_m = std::iter::successors(Some(within_m), |range_m| (*range_m > 1.0).then(|| range_m / 3.0));
            let keys = ranges_m.find_map(|range_m| {
                let keys = index.within_at_most(point, range_m, most);
                is_all &= keys.is_some();
                keys
            });
            found.extend(keys.unwrap_or_default());
        }
        (found, is_all)
    }
}

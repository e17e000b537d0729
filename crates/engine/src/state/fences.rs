//! Shapes by where they are. Any number of members may draw over one spot, so a fix looks at only so many of theirs.
//!
//! Where more overlap than that, just the shapes of the user's own companions count: no stranger can slow a fix, or
//! take away the places of the user's own people.

use std::{collections::BTreeSet, hash::Hash};

use foldhash::HashMap;
use waypost_geo::{Point, Shape, ShapeIndex};
use waypost_model::{Id, IdSet, UserKey};

/// A shape whose test takes more steps than this, or that has more vertices, is intricate.
const PLAIN_STEPS: u64 = 1500;
const PLAIN_VERTICES: usize = 64;
/// A plain shape whose box takes less than this many square degrees, or about 200 m by 200 m, is small.
const SMALL_EXTENT: f64 = 5e-6;
/// How many of their companions' shapes a fix looks at.
const MAX_OF_COMPANIONS: usize = 256;
/// How many members' shapes a `within_m` takes in.
const MAX_NEARBY: usize = 1000;

/// How many plain shapes may overlap, how many intricate ones, and how many small ones. Each kind counts apart, so that
/// a few that cover a whole town can't crowd out the small ones all over it.
#[derive(Clone, Copy, Debug)]
pub struct Overlap {
    pub of_one: [usize; 3],
    pub of_all: [usize; 3],
}

/// A place takes in everyone, and an area only those who subscribe to content.
pub const PLACES: Overlap = Overlap { of_one: [12, 2, 12], of_all: [24, 4, 48] };
pub const AREAS: Overlap = Overlap { of_one: [40, 4, 40], of_all: [128, 8, 256] };

#[derive(Debug)]
pub struct Fences<K> {
    pub of_staff: ShapeIndex<K>,
    /// By kind.
    of_members: [ShapeIndex<K>; 3],
    overlap: Overlap,
    /// With the users whom its audience names.
    owners: HashMap<K, (UserKey, Option<IdSet>)>,
    by_owner: HashMap<UserKey, BTreeSet<K>>,
    by_named: HashMap<Id, BTreeSet<K>>,
}

fn tier(shape: &Shape) -> usize {
    match shape.cost() > PLAIN_STEPS || shape.vertex_count() > PLAIN_VERTICES {
        true => 1,
        false if extent(shape) < SMALL_EXTENT => 2,
        false => 0,
    }
}

/// Whose shapes count for a user where members' shapes crowd.
#[derive(Default)]
pub struct Companions {
    pub owners: Vec<UserKey>,
    /// Shapes whose audience names this user count too.
    pub user: Option<Id>,
}

fn unfile<F: Hash + Eq, K: Ord>(files: &mut HashMap<F, BTreeSet<K>>, file: &F, key: K) {
    if files.get_mut(file).is_some_and(|keys| keys.remove(&key) && keys.is_empty()) {
        files.remove(file);
    }
}

fn extent(shape: &Shape) -> f64 {
    shape.boxes().map(|[west, south, east, north]| (east - west) * (north - south)).sum()
}

impl<K: Copy + Hash + Ord> Fences<K> {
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

    pub fn insert(&mut self, key: K, shape: Shape, member: Option<UserKey>, named: Option<&IdSet>) {
        self.remove(key);
        let Some(member) = member else { return self.of_staff.insert(key, shape) };
        self.of_members[tier(&shape)].insert(key, shape);
        self.owners.insert(key, (member, named.cloned()));
        for user in named.into_iter().flat_map(|named| named.iter()) {
            self.by_named.entry(user.clone()).or_default().insert(key);
        }
        self.by_owner.entry(member).or_default().insert(key);
    }

    pub fn remove(&mut self, key: K) {
        let Some((member, named)) = self.owners.remove(&key) else { return self.of_staff.remove(key) };
        self.of_members.iter_mut().for_each(|index| index.remove(key));
        unfile(&mut self.by_owner, &member, key);
        named.iter().flat_map(|named| named.iter()).for_each(|user| unfile(&mut self.by_named, user, key));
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

    /// The limit, if the member has as many shapes there as they may. Far smaller ones, such as houses in a town, don't count.
    pub fn overlap_reached(&self, member: UserKey, replaced: Option<K>, shape: &Shape) -> Option<usize> {
        let (tier, least) = (tier(shape), extent(shape) / 100.0);
        let own = self.by_owner.get(&member).into_iter().flatten().filter(|key| Some(**key) != replaced);
        let alike = own.filter_map(|key| self.of_members[tier].get(*key));
        let count = alike.filter(|other| shape.boxes_overlap(other) && extent(other) >= least).count();
        Some(self.overlap.of_one[tier]).filter(|limit| count >= *limit)
    }

    /// Sorted.
    pub fn members_holding(&self, point: Point, companions: impl FnOnce() -> Companions) -> Vec<K> {
        self.search_members(|index, most| index.holding_at_most(point, most), |shape| shape.holds(point), companions)
    }

    pub fn meeting_line(&self, from: Point, to: Point, companions: impl FnOnce() -> Companions) -> Vec<K> {
        let search = |index: &ShapeIndex<K>, most| index.meeting_line_at_most(from, to, most);
        let of_members = self.search_members(search, |shape| shape.meets_line(from, to), companions);
        [self.of_staff.meeting_line(from, to), of_members].concat()
    }

    fn search_members(
        &self,
        search: impl Fn(&ShapeIndex<K>, usize) -> Option<Vec<K>>,
        matches: impl Fn(&Shape) -> bool,
        companions: impl FnOnce() -> Companions,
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
            let companions = companions();
            let named = companions.user.and_then(|user| self.by_named.get(&user)).into_iter().flatten();
            let theirs = companions
                .owners
                .iter()
                .filter_map(|user| self.by_owner.get(user))
                .flatten()
                .chain(named)
                .take(MAX_OF_COMPANIONS);
            found.extend(theirs.filter(|key| self.get(**key).is_some_and(&matches)));
        }
        found.sort_unstable();
        found.dedup();
        found
    }

    /// With whether that is all. Where too many are in range, it gives those in a smaller one.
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

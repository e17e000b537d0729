//! Axes by number, so that an entry is small and a search works out each offer once.

use std::hash::Hash;

use foldhash::HashMap;
use slab::Slab;

use super::Offer;

pub(super) type AxisId = u32;

/// Offers on the first this many axes are kept in an array. Few spaces have more axes.
const QUICK_OFFERS: usize = 32;

pub(super) struct Axes<A> {
    ids: HashMap<A, AxisId>,
    /// Each axis, with the number of steps that use it.
    by_id: Slab<(A, usize)>,
}

impl<A: Clone + Eq + Hash> Axes<A> {
    pub fn hold(&mut self, axis: A) -> AxisId {
        let id = *self.ids.entry(axis).or_insert_with_key(|axis| self.by_id.insert((axis.clone(), 0)) as AxisId);
        self.by_id[id as usize].1 += 1;
        id
    }

    pub fn release(&mut self, id: AxisId) {
        let (_, uses) = &mut self.by_id[id as usize];
        *uses -= 1;
        if *uses == 0 {
            self.ids.remove(&self.by_id.remove(id as usize).0);
        }
    }

    pub fn named(&self, id: AxisId) -> &A {
        &self.by_id[id as usize].0
    }

    pub fn is_empty(&self) -> bool {
        self.ids.is_empty()
    }
}

impl<A> Default for Axes<A> {
    fn default() -> Self {
        Self { ids: HashMap::default(), by_id: Slab::new() }
    }
}

/// The offers of one search. Each is worked out when the search first reaches its axis.
pub(super) struct Offers<'a> {
    make: &'a mut dyn FnMut(AxisId) -> Offer,
    quick: [Option<Offer>; QUICK_OFFERS],
    others: HashMap<AxisId, Offer>,
}

impl<'a> Offers<'a> {
    pub fn new(make: &'a mut dyn FnMut(AxisId) -> Offer) -> Self {
        Self { make, quick: [const { None }; QUICK_OFFERS], others: HashMap::default() }
    }

    #[inline]
    pub fn on(&mut self, axis: AxisId) -> &Offer {
        if matches!(self.quick.get(axis as usize), Some(Some(_))) {
            return self.quick[axis as usize].get_or_insert_default();
        }
        self.find_or_make(axis)
    }

    #[cold]
    fn find_or_make(&mut self, axis: AxisId) -> &Offer {
        match self.quick.get_mut(axis as usize) {
            Some(vacant) => vacant.insert((self.make)(axis)),
            None => self.others.entry(axis).or_insert_with(|| (self.make)(axis)),
        }
    }
}

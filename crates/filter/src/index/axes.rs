//! Axes by number, so that an entry is small and a search works out each offer once.

use std::{hash::Hash, rc::Rc};

use foldhash::HashMap;

use super::Offer;

pub(super) type AxisId = u64;

pub(super) struct Axes<A> {
    /// With how many steps use each.
    ids: HashMap<A, (AxisId, usize)>,
    by_id: HashMap<AxisId, A>,
    last_id: AxisId,
}

impl<A: Clone + Eq + Hash> Axes<A> {
    pub fn hold(&mut self, axis: A) -> AxisId {
        let (id, uses) = self.ids.entry(axis).or_insert_with_key(|axis| {
            self.last_id += 1;
            self.by_id.insert(self.last_id, axis.clone());
            (self.last_id, 0)
        });
        *uses += 1;
        *id
    }

    pub fn release(&mut self, axis: &A) -> Option<AxisId> {
        let (id, uses) = self.ids.get_mut(axis)?;
        let id = *id;
        *uses -= 1;
        if *uses == 0 {
            self.ids.remove(axis);
            self.by_id.remove(&id);
        }
        Some(id)
    }

    pub fn is_empty(&self) -> bool {
        self.ids.is_empty()
    }
}

impl<A> Default for Axes<A> {
    fn default() -> Self {
        Self { ids: HashMap::default(), by_id: HashMap::default(), last_id: 0 }
    }
}

/// One search's offers, as far as it has needed them.
pub(super) struct Offers<'a, A, F> {
    axes: &'a Axes<A>,
    make: F,
    made: HashMap<AxisId, Rc<Offer>>,
}

impl<'a, A, F: FnMut(&A) -> Offer> Offers<'a, A, F> {
    pub fn new(axes: &'a Axes<A>, make: F) -> Self {
        Self { axes, make, made: HashMap::default() }
    }

    pub fn on(&mut self, axis: AxisId) -> &Rc<Offer> {
        let make = || Rc::new(self.axes.by_id.get(&axis).map(&mut self.make).unwrap_or_default());
        self.made.entry(axis).or_insert_with(make)
    }
}

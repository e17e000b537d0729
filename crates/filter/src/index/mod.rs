//! Finds, among many filters, the few that hold. `docs/internals/subscription-index.md` has the cost model.
//!
//! - An *axis* is something that filters test, such as the value of `year` or the words of the title.
//! - A *need* is what a filter requires on one axis, such as "`year` is in this range".
//! - An *offer* is what a publication has on one axis.
//!
//! Insert each filter's [`Needs`] into an [`Index`], and search it with a publication's [`Offer`]s. The index is a tree
//! that splits on one need at each level, but only where it is crowded. It never misses a filter that holds. Where the
//! needs are not the whole of a filter, the result says so, and the caller evaluates that filter.

mod axes;
mod branch;
mod cells;
mod need;
mod needs;
mod needs_of_filter;
mod node;
mod offer;
mod table;

use std::hash::Hash;

use foldhash::HashSet;
use slab::Slab;

use self::{
    axes::{Axes, AxisId, Offers},
    node::{Entry, EntryId, Node},
};
pub use self::{
    need::{Aspect, Need, Token},
    needs::Needs,
    offer::Offer,
};

/// Stores values under the [`Needs`] of their filters, and finds those whose needs a publication meets. `A` names an
/// axis, and `V` is the stored value.
pub struct Index<A, V> {
    axes: Axes<A>,
    records: Slab<Record<V>>,
    root: Node,
    /// The records with no needs, which every search returns.
    unfiled: HashSet<u32>,
}

/// Identifies a stored value until it is removed. After that it may identify another.
#[derive(Clone, Copy, Debug)]
pub struct Handle(u32);

pub struct Found<'a, V> {
    pub value: &'a V,
    /// True if the needs express the whole filter, so that the caller need not evaluate it.
    pub is_certain: bool,
}

struct Record<V> {
    /// The path of each alternative, one after another.
    steps: Box<[Step]>,
    is_exact: bool,
    value: V,
}

struct Step {
    alternative: u32,
    axis: AxisId,
    need: Need,
}

impl<V> Record<V> {
    fn paths(&self) -> impl Iterator<Item = &[Step]> {
        self.steps.chunk_by(|one, next| one.alternative == next.alternative)
    }

    fn path(&self, alternative: u32) -> &[Step] {
        let rest = &self.steps[self.steps.partition_point(|step| step.alternative < alternative)..];
        &rest[..rest.partition_point(|step| step.alternative == alternative)]
    }
}

impl<A: Clone + Eq + Hash, V> Index<A, V> {
    pub fn insert(&mut self, needs: Needs<A>, value: V) -> Handle {
        let Needs { alternatives, is_exact } = needs.filed_in_at_most(needs::MAX_PLACES);
        let (needs_nothing, mut steps) = (alternatives.iter().any(Vec::is_empty), Vec::new());
        for (alternative, path) in (0..).zip(alternatives).filter(|_| !needs_nothing) {
            steps.extend(path.into_iter().map(|(axis, need)| Step { alternative, axis: self.axes.hold(axis), need }));
        }
        // Memory runs out long before 32 bits do.
        let record = self.records.insert(Record { steps: steps.into(), is_exact, value }) as u32;
        self.unfiled.extend(needs_nothing.then_some(record));
        let path_of = |id: EntryId| self.records[id.record as usize].path(id.alternative);
        for path in self.records[record as usize].paths() {
            self.root.insert(Entry::new(EntryId { record, alternative: path[0].alternative }, path), 0, &path_of);
        }
        Handle(record)
    }

    pub fn get_mut(&mut self, handle: Handle) -> Option<&mut V> {
        Some(&mut self.records.get_mut(handle.0 as usize)?.value)
    }

    pub fn remove(&mut self, handle: Handle) -> Option<V> {
        let record = self.records.try_remove(handle.0 as usize)?;
        self.unfiled.remove(&handle.0);
        for path in record.paths() {
            self.root.remove(EntryId { record: handle.0, alternative: path[0].alternative }, path);
        }
        record.steps.iter().for_each(|step| self.axes.release(step.axis));
        Some(record.value)
    }

    /// Finds the values whose needs are met, each once. `offer` is called at most once for each axis that the search
    /// meets.
    pub fn search(&self, mut offer: impl FnMut(&A) -> Offer) -> Vec<Found<'_, V>> {
        let mut make = |axis| offer(self.axes.named(axis));
        let mut offers = Offers::new(&mut make);
        let mut likely = self.root.search(&mut offers);
        likely.sort_unstable();
        likely.dedup();
        let records = likely.iter().map(|record| &self.records[*record as usize]);
        warm(records.clone().map(|record| record.steps.len() ^ usize::from(record.is_exact)));
        records.clone().for_each(|record| warm(record.steps.iter().map(|step| step.axis as usize)));

        let mut is_met = |path: &[Step]| path.iter().all(|step| offers.on(step.axis).meets(&step.need));
        let met = records.filter(|record| record.paths().any(&mut is_met));
        let all = met.chain(self.unfiled.iter().map(|record| &self.records[*record as usize]));
        let mut found = Vec::with_capacity(likely.len());
        found.extend(all.map(|record| Found { value: &record.value, is_certain: record.is_exact }));
        found
    }

    pub fn is_empty(&self) -> bool {
        self.records.is_empty() && self.root.is_empty() && self.axes.is_empty()
    }
}

/// Makes these reads and decides nothing by them, so that the processor waits for all their cache misses at once.
/// The code that follows branches on what it reads, and would wait for each in turn.
pub fn warm(reads: impl Iterator<Item = usize>) {
    std::hint::black_box(reads.fold(0, |all, read| all ^ read));
}

impl<A, V> Default for Index<A, V> {
    fn default() -> Self {
        Self { axes: Axes::default(), records: Slab::new(), root: Node::default(), unfiled: HashSet::default() }
    }
}

impl<A, V> std::fmt::Debug for Index<A, V> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_struct("Index").finish_non_exhaustive()
    }
}

//! The index's tree. An entry's steps give its path, and it is pushed down that path only when a node is too full.

use foldhash::HashMap;

use super::{
    Step,
    axes::{AxisId, Offers},
    branch::Branch,
    offer::Hint,
    warm,
};

/// The most entries in a node. They are contiguous in memory, so scanning this many costs about as much as one more
/// level.
const MAX_ENTRIES: usize = 128;
const HINTS: usize = 4;
/// Room for a usual search, so that its lists need not grow.
const USUAL_WIDTH: usize = 64;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct EntryId {
    pub record: u32,
    pub alternative: u32,
}

/// A record's place in a node, with hints that reject most searches without reading the record.
#[derive(Clone, Copy)]
pub(super) struct Entry {
    id: EntryId,
    hints: [(AxisId, Hint); HINTS],
}

impl Entry {
    /// `path` must not be empty. Its last steps are the ones that the way to a node has least tested.
    pub fn new(id: EntryId, path: &[Step]) -> Self {
        let hint = |step: &Step| (step.axis, Hint::of(&step.need));
        Self { id, hints: std::array::from_fn(|back| hint(&path[path.len().saturating_sub(back + 1)])) }
    }
}

/// A node of the tree. With its key, it fills one cache line.
#[derive(Default)]
pub(super) struct Node {
    /// The entries kept in this node. None has its next step on the axis of a branch.
    entries: Vec<Entry>,
    /// Sorted by axis.
    branches: Vec<Branch>,
    /// The entries that have no step left, and no room in `entries`.
    overflow: Option<Box<Overflow>>,
}

#[derive(Default)]
struct Overflow(HashMap<EntryId, Entry>);

impl Node {
    /// Inserts an entry whose first `depth` steps have led to this node.
    pub fn insert<'a>(&mut self, entry: Entry, depth: usize, path_of: &dyn Fn(EntryId) -> &'a [Step]) {
        let next = path_of(entry.id).get(depth);
        if let Some(step) = next
            && let Ok(branch) = self.find_branch(step.axis)
        {
            self.branches[branch].file(&step.need, |child| child.insert(entry, depth + 1, path_of));
        } else if self.entries.len() < MAX_ENTRIES {
            self.entries.push(entry);
        } else {
            let next_axis = |entry: &Entry| Some(path_of(entry.id).get(depth)?.axis);
            let Some(axis) = commonest(self.entries.iter().chain([&entry]).filter_map(next_axis).collect()) else {
                self.overflow.get_or_insert_default().0.insert(entry.id, entry);
                return;
            };
            self.branches.insert(self.branches.partition_point(|branch| branch.axis < axis), Branch::new(axis));
            let moved: Vec<_> = self.entries.extract_if(.., |entry| next_axis(entry) == Some(axis)).collect();
            moved.into_iter().chain([entry]).for_each(|entry| self.insert(entry, depth, path_of));
            self.entries.shrink_to_fit();
        }
    }

    /// Removes an entry, given its remaining `steps`. Returns whether that left the node empty.
    pub fn remove(&mut self, id: EntryId, steps: &[Step]) -> bool {
        if let [step, rest @ ..] = steps
            && let Ok(branch) = self.find_branch(step.axis)
        {
            if self.branches[branch].remove(id, &step.need, rest) {
                self.branches.remove(branch);
            }
        } else {
            self.entries.retain(|entry| entry.id != id);
            self.overflow.take_if(|overflow| overflow.0.remove(&id).is_some() && overflow.0.is_empty());
        }
        self.is_empty()
    }

    pub fn is_empty(&self) -> bool {
        self.entries.is_empty() && self.branches.is_empty() && self.overflow.is_none()
    }

    /// The records whose hints are met, some more than once. It goes level by level, so that a level's cache misses
    /// are waited for together.
    pub fn search(&self, offers: &mut Offers<'_>) -> Vec<u32> {
        let (mut likely, mut lookups) = (Vec::with_capacity(USUAL_WIDTH), Vec::with_capacity(USUAL_WIDTH));
        let mut level = Vec::with_capacity(USUAL_WIDTH);
        level.push(self);
        while !level.is_empty() {
            for node in &level {
                warm(node.branches.iter().map(|branch| branch.axis as usize ^ branch.children.count()));
                warm(node.entries.iter().map(|entry| entry.id.record as usize));
            }
            for node in level.drain(..) {
                for branch in &node.branches {
                    branch.keys_for(offers.on(branch.axis), |key| lookups.push((&branch.children, key)));
                }
                sift(node.entries.iter(), offers, &mut likely);
                if let Some(overflow) = &node.overflow {
                    sift(overflow.0.values(), offers, &mut likely);
                }
            }
            warm(lookups.iter().map(|(children, key)| children.peek(*key)));
            level.extend(lookups.drain(..).filter_map(|(children, key)| children.get(key)));
        }
        likely
    }

    fn find_branch(&self, axis: AxisId) -> Result<usize, usize> {
        self.branches.binary_search_by_key(&axis, |branch| branch.axis)
    }
}

fn sift<'a>(entries: impl Iterator<Item = &'a Entry>, offers: &mut Offers<'_>, likely: &mut Vec<u32>) {
    for entry in entries {
        // Testing all the hints costs less than guessing wrongly which will fail.
        if entry.hints.iter().fold(true, |so_far, (axis, hint)| so_far & offers.on(*axis).may_meet(*hint)) {
            likely.push(entry.id.record);
        }
    }
}

fn commonest(mut axes: Vec<AxisId>) -> Option<AxisId> {
    axes.sort_unstable();
    Some(axes.chunk_by(|one, next| one == next).max_by_key(|same| same.len())?[0])
}

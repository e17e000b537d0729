//! Equal selections are kept once, however many subscriptions have them.

use std::sync::Arc;

use foldhash::HashMap;
use waypost_model::{Select, Selection, ValueBounds};

/// An id is never used twice, so a cached match can't be mistaken for another selection's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SelectionId(u64);

/// The selections that content subscriptions have, each with how many do. A thousand equal ones are evaluated once.
#[derive(Debug, Default)]
pub struct Selections {
    uses: HashMap<Arc<Selection>, (SelectionId, usize)>,
    last_id: u64,
}

impl Selections {
    /// The copy of the selection that its subscribers share, if it has any.
    pub fn shared(&self, selection: &Arc<Selection>) -> Arc<Selection> {
        self.uses.get_key_value(selection).map_or(selection, |(shared, _)| shared).clone()
    }

    pub fn join(&mut self, selection: &Arc<Selection>) -> SelectionId {
        let (id, uses) = self.uses.entry(selection.clone()).or_insert_with(|| {
            self.last_id += 1;
            (SelectionId(self.last_id), 0)
        });
        *uses += 1;
        *id
    }

    /// Joins the selection with its bounds on values removed. Each subscriber may ask for their own few values, and all
    /// are picked from one tally.
    pub fn join_unbounded(&mut self, selection: &Arc<Selection>) -> (SelectionId, Arc<Selection>) {
        let unbounded = selection.bounds().map(|(of, _)| {
            Arc::new(Selection {
                select: Select::Values(of.clone(), ValueBounds::default()),
                ..Selection::clone(selection)
            })
        });
        let shared = self.shared(unbounded.as_ref().unwrap_or(selection));
        (self.join(&shared), shared)
    }

    pub fn leave(&mut self, selection: &Selection) {
        match self.uses.get_mut(selection) {
            Some((_, uses)) if *uses > 1 => *uses -= 1,
            _ => _ = self.uses.remove(selection),
        }
    }
}

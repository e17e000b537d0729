//! Subscriptions to items, indexed so that a new publication costs its matches and not their number.

mod axes;

use std::{collections::hash_map::Entry, sync::Arc};

use foldhash::{HashMap, HashSet};
use waypost_filter::index::Index;
use waypost_model::{Selection, SubscriptionKey, UserKey};

use self::axes::{Axis, Earshot};
use super::{Listener, SelectionId};
use crate::{Catalog, Publication};

/// Those who ask for the same in the same places.
#[derive(Debug)]
pub struct Interest {
    pub selection: Arc<Selection>,
    pub subscribers: HashSet<(UserKey, SubscriptionKey)>,
}

#[derive(Debug, Default)]
pub struct Interests {
    ids: HashMap<(SelectionId, Earshot), u64>,
    by_id: HashMap<u64, Interest>,
    last_id: u64,
    index: Index<Axis, u64>,
}

impl Interests {
    pub fn add(&mut self, listener: &Listener) {
        if !listener.wants_items() {
            return;
        }
        let selection = &listener.selection;
        let id =
            *self.ids.entry((listener.selection_id, Earshot::of(&listener.row))).or_insert_with_key(|(_, earshot)| {
                self.last_id += 1;
                self.index.insert(self.last_id, axes::needs(selection, earshot));
                self.last_id
            });
        let no_one = || Interest { selection: selection.clone(), subscribers: HashSet::default() };
        self.by_id.entry(id).or_insert_with(no_one).subscribers.insert((listener.row.user, listener.row.key));
    }

    pub fn remove(&mut self, listener: &Listener) {
        if let Entry::Occupied(id) = self.ids.entry((listener.selection_id, Earshot::of(&listener.row)))
            && let Entry::Occupied(mut interest) = self.by_id.entry(*id.get())
            && interest.get_mut().subscribers.remove(&(listener.row.user, listener.row.key))
            && interest.get().subscribers.is_empty()
        {
            let ((_, earshot), id) = id.remove_entry();
            self.index.remove(id, axes::needs(&interest.remove().selection, &earshot));
        }
    }

    /// All that may be told of it when it first becomes live: for a broadcast those without `from`, else those with.
    pub fn candidates(&self, catalog: &Catalog, publication: &Publication) -> Vec<&Interest> {
        let ids = self.index.candidates(|axis| axes::offer(catalog, publication, axis));
        ids.iter().filter_map(|id| self.by_id.get(id)).collect()
    }
}

//! Subscriptions to items, indexed so that a new publication costs its matches and not their number.

mod axes;

use std::{collections::hash_map::Entry, sync::Arc};

use foldhash::HashMap;
use waypost_filter::index::{Found, Handle, Index};
use waypost_model::{Area, Reads, Scope, Selection, SubscriptionKey, UserKey};

use self::axes::{Axis, Earshot};
use super::{Listener, SelectionId};
use crate::{Catalog, Publication};

/// How many places in the index one subscription of a member's takes. What does not fit is left to its filter.
const MEMBER_ENTRIES: usize = 32;

/// Those who ask for the same in the same places.
#[derive(Debug)]
pub struct Interest {
    pub selection: Arc<Selection>,
    /// Most have one, who is then found without another cache miss.
    first: Option<Subscriber>,
    others: Option<Box<Others>>,
}

#[derive(Debug, Default)]
struct Others(HashMap<(UserKey, SubscriptionKey), Subscriber>);

#[derive(Debug)]
pub struct Subscriber {
    pub user: UserKey,
    pub subscription: SubscriptionKey,
    /// Its `from`, if that is an area.
    pub area: Option<Area>,
    /// It is always active, and its filter reads nothing of the reader.
    pub is_unconditional: bool,
    pub is_shared: bool,
}

#[derive(Debug, Default)]
pub struct Interests {
    handles: HashMap<(SelectionId, Earshot), Handle>,
    index: Index<Axis, Interest>,
}

impl Subscriber {
    fn of(listener: &Listener) -> Self {
        let (row, record) = (&listener.row, &listener.row.record);
        let is_always_active = record.expires_at.is_none() && record.schedule.is_none() && record.when.is_none();
        Self {
            user: row.user,
            subscription: row.key,
            is_shared: listener.is_shared(),
            area: if let Scope::FromArea(area) = &record.scope { Some(area.clone()) } else { None },
            is_unconditional: is_always_active && !listener.reads.intersects(Reads::READER),
        }
    }

    fn key(&self) -> (UserKey, SubscriptionKey) {
        (self.user, self.subscription)
    }
}

impl Interest {
    pub fn subscribers(&self) -> impl Iterator<Item = &Subscriber> {
        self.first.iter().chain(self.others.iter().flat_map(|others| others.0.values()))
    }

    fn add(&mut self, subscriber: Subscriber) {
        // A key is in one place only.
        self.remove(subscriber.key());
        match self.first {
            None => self.first = Some(subscriber),
            Some(_) => _ = self.others.get_or_insert_default().0.insert(subscriber.key(), subscriber),
        }
    }

    /// Returns whether that left no one.
    fn remove(&mut self, key: (UserKey, SubscriptionKey)) -> bool {
        self.first.take_if(|first| first.key() == key);
        self.others.take_if(|others| others.0.remove(&key).is_some() && others.0.is_empty());
        self.first.is_none() && self.others.is_none()
    }
}

impl Interests {
    pub fn add(&mut self, listener: &Listener, is_members: bool) {
        if !listener.wants_items() {
            return;
        }
        let selection = &listener.selection;
        let entry = self.handles.entry((listener.selection_id, Earshot::of(&listener.row)));
        let handle = *entry.or_insert_with_key(|(_, earshot)| {
            let no_one = Interest { selection: selection.clone(), first: None, others: None };
            let needs = axes::needs(selection, earshot);
            self.index.insert(if is_members { needs.filed_in_at_most(MEMBER_ENTRIES) } else { needs }, no_one)
        });
        if let Some(interest) = self.index.get_mut(handle) {
            interest.add(Subscriber::of(listener));
        }
    }

    pub fn remove(&mut self, listener: &Listener) {
        if let Entry::Occupied(handle) = self.handles.entry((listener.selection_id, Earshot::of(&listener.row)))
            && let Some(interest) = self.index.get_mut(*handle.get())
            && interest.remove((listener.row.user, listener.row.key))
        {
            self.index.remove(handle.remove());
        }
    }

    /// All that may be told of it when it first becomes live: for a broadcast those without `from`, else those with.
    /// Where the index is certain, the publication fits the topics and the filter, provided that it has a topic.
    pub fn search(&self, catalog: &Catalog, publication: &Publication) -> Vec<Found<'_, Interest>> {
        self.index.search(|axis| axes::offer(catalog, publication, axis))
    }
}

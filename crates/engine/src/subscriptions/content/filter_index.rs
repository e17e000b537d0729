//! Content subscriptions that want items, indexed so that a new publication costs in proportion to its matches and not
//! to all subscriptions.

use std::{collections::hash_map::Entry, sync::Arc};

use foldhash::HashMap;
use waypost_filter::index::{Found, Handle, Index};
use waypost_model::{Area, Reads, Scope, Selection, SubscriptionKey, UserKey};

use super::{
    Subscription,
    index_axes::{self, Axis, IndexedScope},
    selections::SelectionId,
};
use crate::catalog::{Catalog, Publication};

/// The most entries in the index that one member's subscription takes. What does not fit is left to its filter.
const MEMBER_ENTRIES: usize = 32;

/// The subscriptions that have the same selection and the same scope.
#[derive(Debug)]
pub struct Group {
    pub selection: Arc<Selection>,
    /// Most groups have one subscription, which is then found without another cache miss.
    first: Option<Listed>,
    others: Option<Box<Others>>,
}

#[derive(Debug, Default)]
struct Others(HashMap<(UserKey, SubscriptionKey), Listed>);

/// What the index knows of one subscription, so that most matches need no look at the subscription itself.
#[derive(Debug)]
pub struct Listed {
    pub user: UserKey,
    pub subscription: SubscriptionKey,
    /// The subscription's `from`, if that is an area.
    pub area: Option<Area>,
    /// The subscription is always active, and its filter reads nothing of the reader.
    pub is_unconditional: bool,
    pub is_shared: bool,
}

#[derive(Debug, Default)]
pub struct FilterIndex {
    handles: HashMap<(SelectionId, IndexedScope), Handle>,
    index: Index<Axis, Group>,
}

impl Listed {
    fn of(subscription: &Subscription) -> Self {
        let (row, record) = (&subscription.row, &subscription.row.record);
        let is_always_active = record.expires_at.is_none() && record.schedule.is_none() && record.when.is_none();
        Self {
            user: row.user,
            subscription: row.key,
            is_shared: subscription.is_shared(),
            area: if let Scope::FromArea(area) = &record.scope { Some(area.clone()) } else { None },
            is_unconditional: is_always_active && !subscription.reads.intersects(Reads::READER),
        }
    }

    fn key(&self) -> (UserKey, SubscriptionKey) {
        (self.user, self.subscription)
    }
}

impl Group {
    pub fn listed(&self) -> impl Iterator<Item = &Listed> {
        self.first.iter().chain(self.others.iter().flat_map(|others| others.0.values()))
    }

    fn add(&mut self, listed: Listed) {
        // A key must not be in both `first` and `others`.
        self.remove(listed.key());
        match self.first {
            None => self.first = Some(listed),
            Some(_) => _ = self.others.get_or_insert_default().0.insert(listed.key(), listed),
        }
    }

    /// Returns whether the group is now empty.
    fn remove(&mut self, key: (UserKey, SubscriptionKey)) -> bool {
        self.first.take_if(|first| first.key() == key);
        self.others.take_if(|others| others.0.remove(&key).is_some() && others.0.is_empty());
        self.first.is_none() && self.others.is_none()
    }
}

impl FilterIndex {
    pub fn add(&mut self, subscription: &Subscription, is_members: bool) {
        if !subscription.wants_items() {
            return;
        }
        let selection = &subscription.selection;
        let entry = self.handles.entry((subscription.selection_id, IndexedScope::of(&subscription.row)));
        let handle = *entry.or_insert_with_key(|(_, scope)| {
            let no_one = Group { selection: selection.clone(), first: None, others: None };
            let needs = index_axes::needs(selection, scope);
            self.index.insert(if is_members { needs.filed_in_at_most(MEMBER_ENTRIES) } else { needs }, no_one)
        });
        self.index.get_mut(handle).expect("every handle is in the index").add(Listed::of(subscription));
    }

    pub fn remove(&mut self, subscription: &Subscription) {
        if let Entry::Occupied(handle) =
            self.handles.entry((subscription.selection_id, IndexedScope::of(&subscription.row)))
            && let Some(group) = self.index.get_mut(*handle.get())
            && group.remove((subscription.row.user, subscription.row.key))
        {
            self.index.remove(handle.remove());
        }
    }

    /// The groups that may get a publication when it first becomes live: for a broadcast those without `from`, and
    /// otherwise those with it. For a result that `is_certain`, the publication fits the topics and the filter,
    /// provided that it has a topic.
    pub fn search(&self, catalog: &Catalog, publication: &Publication) -> Vec<Found<'_, Group>> {
        self.index.search(|axis| index_axes::offer(catalog, publication, axis))
    }
}

use std::sync::Arc;

use foldhash::{HashMap, HashSet};
use waypost_model::{Selection, SubscriptionKey, UserKey};

/// Never used twice, so a cached match can't be taken for another selection's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SelectionId(u64);

type Subscribers = HashSet<(UserKey, SubscriptionKey)>;

/// Content subscriptions, grouped by what they ask for, so that a thousand equal ones are evaluated once.
#[derive(Debug, Default)]
pub struct Selections {
    groups: HashMap<Arc<Selection>, (SelectionId, Subscribers)>,
    last_id: u64,
}

impl Selections {
    /// The copy of the selection that its subscribers share, if it has any.
    pub fn shared(&self, selection: &Arc<Selection>) -> Arc<Selection> {
        self.groups.get_key_value(selection).map_or(selection, |(shared, _)| shared).clone()
    }

    pub fn join(&mut self, selection: &Arc<Selection>, user: UserKey, subscription: SubscriptionKey) -> SelectionId {
        let (id, subscribers) = self.groups.entry(selection.clone()).or_insert_with(|| {
            self.last_id += 1;
            (SelectionId(self.last_id), Subscribers::default())
        });
        subscribers.insert((user, subscription));
        *id
    }

    pub fn leave(&mut self, selection: &Selection, user: UserKey, subscription: SubscriptionKey) {
        if let Some((_, subscribers)) = self.groups.get_mut(selection)
            && subscribers.remove(&(user, subscription))
            && subscribers.is_empty()
        {
            self.groups.remove(selection);
        }
    }

    pub fn is_empty(&self) -> bool {
        self.groups.is_empty()
    }

    pub fn all(&self) -> impl Iterator<Item = (&Selection, &Subscribers)> {
        self.groups.iter().map(|(selection, (_, subscribers))| (&**selection, subscribers))
    }
}

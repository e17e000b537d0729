//! A space's index of texts. It stays empty, and has no task, until something needs it.

use std::sync::{
    Arc,
    atomic::{AtomicBool, Ordering},
};

use parking_lot::RwLock;
use tokio::sync::{Mutex, Notify, mpsc};
use waypost_related::{Backlog, Index};
use waypost_runtime::host::{CatalogObserver, SpaceHandle};

#[derive(Default)]
pub struct SpaceIndex {
    pub index: RwLock<Index>,
    /// Locked from taking a change until the index has it.
    pub backlog: Arc<Mutex<Backlog>>,
    pub catalog_changed: Notify,
    /// Whether the space's task was started. It runs for as long as the space exists.
    has_task: AtomicBool,
}

impl SpaceIndex {
    pub fn of(space: &SpaceHandle) -> Arc<Self> {
        space.extensions.get_or_default()
    }
}

/// Tells [`Recommender::run`](crate::Recommender::run) of each space that comes to need an index, once.
#[derive(Clone)]
pub struct IndexedSpaces(mpsc::UnboundedSender<Arc<SpaceHandle>>);

impl IndexedSpaces {
    pub fn new() -> (Self, mpsc::UnboundedReceiver<Arc<SpaceHandle>>) {
        let (sender, receiver) = mpsc::unbounded_channel();
        (Self(sender), receiver)
    }

    /// The observer for [`Host::open`](waypost_runtime::host::Host::open). With embeddings every space is indexed,
    /// since embedding its texts takes too long to leave until the first call.
    pub fn observer(&self, has_embeddings: bool) -> CatalogObserver {
        let spaces = self.clone();
        Box::new(move |space| {
            let catalog = space.catalog();
            if has_embeddings || catalog.rating_count > 0 || catalog.has_related_subscriptions() {
                spaces.add(space);
            }
            SpaceIndex::of(space).catalog_changed.notify_one();
        })
    }

    pub(crate) fn add(&self, space: &Arc<SpaceHandle>) {
        if !SpaceIndex::of(space).has_task.swap(true, Ordering::SeqCst) {
            _ = self.0.send(space.clone());
        }
    }
}

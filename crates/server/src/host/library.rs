//! A space's index of texts. It stays empty, and costs nothing, until something needs it.

use std::sync::{
    Arc,
    atomic::{AtomicBool, Ordering},
};

use parking_lot::RwLock;
use tokio::sync::{Mutex, Notify};
use waypost_related::{Backlog, Index};

use super::{Host, SpaceHandle};

#[derive(Default)]
pub struct Library {
    pub index: RwLock<Index>,
    /// Held from taking a change until the index has it.
    pub backlog: Arc<Mutex<Backlog>>,
    /// The catalog has changed.
    pub bell: Notify,
    /// It has a task, which lasts as long as the space.
    is_open: AtomicBool,
}

impl Host {
    pub fn open_library(&self, space: &Arc<SpaceHandle>) {
        if !space.library.is_open.swap(true, Ordering::SeqCst) {
            _ = self.libraries.send(space.clone());
        }
    }

    pub(super) fn note_new_catalog(&self, space: &Arc<SpaceHandle>) {
        let catalog = space.catalog();
        if self.has_embeddings || catalog.rating_count > 0 || catalog.has_related_subscriptions() {
            self.open_library(space);
        }
        space.library.bell.notify_one();
    }
}

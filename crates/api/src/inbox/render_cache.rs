//! A cache of the JSON of notifications that many readers share, such as the list of publications in a room.

use std::sync::{Arc, Weak};

use bytes::Bytes;
use foldhash::HashMap;
use parking_lot::RwLock;
use waypost_engine::Catalog;
use waypost_model::{Body, Language};

/// The cache is emptied when it would grow past this size.
const MAX_BYTES: usize = 16 << 20;
const ENTRY_BYTES: usize = 256;

#[derive(Default)]
pub struct RenderCache(RwLock<Entries>);

#[derive(Default)]
struct Entries {
    by_address: HashMap<(usize, Option<Language>), Entry>,
    bytes: usize,
}

/// The cache compares addresses. The weak references stop the allocator from reusing them.
struct Entry {
    _body: Weak<Body>,
    /// Any change to a record makes a new catalog, so an entry for the current catalog is never stale.
    catalog: Weak<Catalog>,
    text: Option<Bytes>,
}

impl Entry {
    fn bytes(&self) -> usize {
        ENTRY_BYTES + self.text.as_ref().map_or(0, Bytes::len)
    }
}

impl RenderCache {
    /// Returns the cached JSON of `body` for readers of one language, or renders it. `render` returns `None` if they may
    /// see the body differently.
    pub fn get(
        &self,
        catalog: &Arc<Catalog>,
        body: &Arc<Body>,
        language: Option<&Language>,
        render: impl FnOnce() -> Option<Bytes>,
    ) -> Option<Bytes> {
        let address = (Arc::as_ptr(body).addr(), language.cloned());
        if let Some(entry) = self.0.read().by_address.get(&address)
            && entry.catalog.as_ptr() == Arc::as_ptr(catalog)
        {
            return entry.text.clone();
        }
        let text = render();
        let entry = Entry { _body: Arc::downgrade(body), catalog: Arc::downgrade(catalog), text: text.clone() };
        if entry.bytes() <= MAX_BYTES {
            let mut entries = self.0.write();
            if entries.bytes + entry.bytes() > MAX_BYTES {
                *entries = Entries::default();
            }
            entries.bytes += entry.bytes();
            entries.bytes -= entries.by_address.insert(address, entry).map_or(0, |old| old.bytes());
        }
        text
    }
}

//! The origins whose connections are kept alive. The client bounds its pool per origin, and this bounds the origins.

use std::{
    collections::HashMap,
    hash::{BuildHasher, RandomState},
    time::{Duration, Instant},
};

use parking_lot::Mutex;
use url::Url;

const MAX_ORIGINS: usize = 256;

pub struct KeptOrigins {
    last_used: Mutex<HashMap<u64, Instant>>,
    hasher: RandomState,
    idle_timeout: Duration,
}

impl KeptOrigins {
    pub fn new(idle_timeout: Duration) -> Self {
        Self { last_used: Mutex::default(), hasher: RandomState::new(), idle_timeout }
    }

    pub fn key(&self, url: &Url) -> u64 {
        self.hasher.hash_one(&url[..url::Position::BeforePath])
    }

    /// Whether the origin has a place.
    pub fn renew(&self, origin: u64, now: Instant) -> bool {
        self.last_used.lock().get_mut(&origin).map(|used| *used = now).is_some()
    }

    /// For an origin that has answered, so that those which only hang take no place.
    pub fn admit(&self, origin: u64, now: Instant) {
        let mut last_used = self.last_used.lock();
        if last_used.len() >= MAX_ORIGINS {
            last_used.retain(|_, used| now.duration_since(*used) < self.idle_timeout);
        }
        if last_used.len() < MAX_ORIGINS {
            last_used.insert(origin, now);
        }
    }
}

//! Tracks the origins whose connections are kept alive. The HTTP client limits its pool for each origin, and this
//! limits the number of origins.

use std::{
    collections::HashMap,
    hash::{BuildHasher, RandomState},
    time::{Duration, Instant},
};

use parking_lot::Mutex;
use url::Url;

const MAX_ORIGINS: usize = 256;

pub struct KeepAliveOrigins {
    last_used: Mutex<HashMap<u64, Instant>>,
    hasher: RandomState,
    idle_timeout: Duration,
}

impl KeepAliveOrigins {
    pub fn new(idle_timeout: Duration) -> Self {
        Self { last_used: Mutex::default(), hasher: RandomState::new(), idle_timeout }
    }

    pub fn key(&self, url: &Url) -> u64 {
        self.hasher.hash_one(&url[..url::Position::BeforePath])
    }

    /// Marks the origin as used. Returns whether it is one of those that are kept alive.
    pub fn renew(&self, origin: u64, now: Instant) -> bool {
        self.last_used.lock().get_mut(&origin).map(|used| *used = now).is_some()
    }

    /// Adds an origin if there is room. Call it only after the origin has responded, so that origins that hang take no
    /// room.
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

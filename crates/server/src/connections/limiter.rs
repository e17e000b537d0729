//! The limits on open connections, in total and for each address.

use std::{collections::hash_map::Entry, net::IpAddr, sync::Arc};

use foldhash::HashMap;
use parking_lot::Mutex;
use prometheus_client::metrics::gauge::Gauge;
use rustix::process::{Resource, getrlimit};
use waypost_model::{Code, Refusal};

use crate::{
    app::App,
    settings::{Networks, address_limit_key},
};

/// How many file descriptors are reserved for other uses. If the store can't open a file, the server stops.
const RESERVED_FILES: u64 = 512;

pub struct ConnectionLimiter {
    max: usize,
    max_per_address: u32,
    proxies: Option<Networks>,
    taken: Gauge,
    by_address: Mutex<HashMap<IpAddr, u32>>,
}

/// Counts one connection against the limits, until it is dropped.
pub struct ConnectionPermit {
    limiter: Arc<ConnectionLimiter>,
    address: Option<IpAddr>,
}

impl ConnectionLimiter {
    pub fn new(app: &App) -> Arc<Self> {
        let (limits, files) = (&app.settings.limits, getrlimit(Resource::Nofile).current.unwrap_or(u32::MAX.into()));
        Arc::new(Self {
            max: limits.max_connections.unwrap_or((files - RESERVED_FILES.min(files / 2)) as usize),
            max_per_address: limits.connections_per_address,
            proxies: app.settings.web.trusted_proxies.clone(),
            taken: app.host.metrics.connections.clone(),
            by_address: Mutex::default(),
        })
    }

    /// Takes a permit for a new connection. Only the accepting task calls this, so the check of the total has no race.
    pub fn take(self: &Arc<Self>, peer: IpAddr) -> Result<ConnectionPermit, Refusal> {
        let full = |detail| Err(Refusal::new(Code::Unavailable, detail));
        if self.taken.get() >= self.max as i64 {
            return full(format!("the server is at its limit of {} connections", self.max));
        }
        let peer = peer.to_canonical();
        let is_capped = self.max_per_address > 0 && !self.proxies.as_ref().is_some_and(|proxies| proxies.contain(peer));
        let address = is_capped.then(|| address_limit_key(peer));
        if let Some(address) = address {
            match self.by_address.lock().entry(address).or_default() {
                count if *count < self.max_per_address => *count += 1,
                count => return full(format!("this address is at its limit of {count} connections")),
            }
        }
        self.taken.inc();
        Ok(ConnectionPermit { limiter: self.clone(), address })
    }
}

impl Drop for ConnectionPermit {
    fn drop(&mut self) {
        if let Some(address) = self.address
            && let Entry::Occupied(mut count) = self.limiter.by_address.lock().entry(address)
        {
            *count.get_mut() -= 1;
            if *count.get() == 0 {
                count.remove();
            }
        }
        self.limiter.taken.dec();
    }
}

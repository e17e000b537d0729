//! DNS lookups, each on its own thread.
//!
//! The system's resolver blocks and can't be cancelled. On Tokio's blocking pool, lookups that hang would starve other
//! lookups and file work, and would delay shutdown.

use std::{
    collections::HashMap,
    net::{IpAddr, ToSocketAddrs},
    sync::Arc,
    thread,
};

use parking_lot::Mutex;
use tokio::sync::watch;

const MAX_THREADS: usize = 4096;

type Pending = watch::Receiver<Vec<IpAddr>>;

pub struct Lookups {
    ask: fn(&str) -> Vec<IpAddr>,
    /// Sends to one name share its lookup, so a name that hangs takes one thread.
    under_way: Mutex<HashMap<String, Pending>>,
}

pub fn ask_system(name: &str) -> Vec<IpAddr> {
    (name, 0).to_socket_addrs().into_iter().flatten().map(|address| address.ip()).collect()
}

impl Lookups {
    pub fn new(ask: fn(&str) -> Vec<IpAddr>) -> Self {
        Self { ask, under_way: Mutex::default() }
    }

    /// The addresses of a host name. Empty if the lookup fails.
    pub async fn addresses_of(self: Arc<Self>, name: &str) -> Vec<IpAddr> {
        let Some(mut pending) = self.join_or_start(name) else { return Vec::new() };
        _ = pending.changed().await;
        pending.borrow().clone()
    }

    fn join_or_start(self: &Arc<Self>, name: &str) -> Option<Pending> {
        let mut under_way = self.under_way.lock();
        if let Some(pending) = under_way.get(name) {
            return Some(pending.clone());
        }
        if under_way.len() >= MAX_THREADS {
            return None;
        }
        let (answer, pending) = watch::channel(Vec::new());
        let (lookups, asked) = (self.clone(), name.to_owned());
        let look_up = move || {
            let addresses = (lookups.ask)(&asked);
            lookups.under_way.lock().remove(&asked);
            answer.send_replace(addresses);
        };
        thread::Builder::new().name("lookup".to_owned()).spawn(look_up).ok()?;
        under_way.insert(name.to_owned(), pending.clone());
        Some(pending)
    }
}

//! The servers that a client may call, and which of them it calls now.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use reqwest::redirect;

use crate::Error;
use crate::address::Address;
use crate::error::root_cause;

const CONNECT_TIMEOUT: Duration = Duration::from_secs(10);

pub(crate) struct Node {
    pub address: Address,
    pub http: reqwest::Client,
}

/// There is at least one. Calls stay with a node until it fails.
pub(crate) struct Nodes {
    all: Vec<Node>,
    current: AtomicUsize,
}

impl Node {
    fn new(url: &str) -> Result<Self, Error> {
        let address = Address::parse(url)?;
        // This fails only if a provider is installed already, and any will do.
        #[allow(deprecated, reason = "ring has no post-quantum key exchange, but builds far faster than aws-lc")]
        let _ = rustls::crypto::ring::default_provider().install_default();
        let mut http = reqwest::Client::builder()
            .user_agent(concat!("waypost/", env!("CARGO_PKG_VERSION")))
            .connect_timeout(CONNECT_TIMEOUT)
            // Following one can turn a POST into a GET that seems to succeed.
            .redirect(redirect::Policy::none());
        if !address.uses_tls() {
            // Loading the system's certificates is slow, and fails on a machine that has none.
            http = http.tls_certs_only([]);
        }
        if address.is_loopback() {
            http = http.no_proxy();
        }
        Ok(Self { address, http: http.build().map_err(|error| Error::Setup(root_cause(&error)))? })
    }
}

impl Nodes {
    pub fn new(urls: impl IntoIterator<Item = impl AsRef<str>>) -> Result<Self, Error> {
        let all: Vec<Node> = urls.into_iter().map(|url| Node::new(url.as_ref())).collect::<Result<_, _>>()?;
        if all.is_empty() {
            return Err(Error::Setup("it was given no URL".to_owned()));
        }
        Ok(Self { all, current: AtomicUsize::new(0) })
    }

    pub fn all(&self) -> &[Node] {
        &self.all
    }

    pub fn current_number(&self) -> usize {
        self.current.load(Ordering::Relaxed)
    }

    pub fn current(&self) -> &Node {
        &self.all[self.current_number()]
    }

    /// Gives the number of the node after one that failed. Many calls that fail together skip only that one.
    pub fn leave(&self, failed: usize) -> usize {
        let next = (failed + 1) % self.all.len();
        let _ = self.current.compare_exchange(failed, next, Ordering::Relaxed, Ordering::Relaxed);
        next
    }
}

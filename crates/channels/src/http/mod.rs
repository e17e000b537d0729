//! The HTTP clients: guarded ones for users' URLs, and plain ones for the operator's providers.

pub(crate) mod guard;
mod keep_alive;
mod lookups;
mod response;
pub(crate) mod tls;
pub(crate) mod urls;

use std::{
    net::SocketAddr,
    sync::Arc,
    time::{Duration, Instant},
};

use keep_alive::KeepAliveOrigins;
use lookups::Lookups;
use reqwest::{Client, Method, RequestBuilder, dns, redirect};
pub(crate) use response::{HttpResponse, cause_of};
use rustls::ClientConfig;
use url::Url;

use self::guard::Guard;
use crate::error::{SendError, SetupError};

const MAX_IDLE_PER_ORIGIN: usize = 256;
const RECEIVER_IDLE_TIMEOUT: Duration = Duration::from_secs(30);
/// Connections to APNs stay open for long, because Apple treats frequent reconnecting as an attack.
const PROVIDER_IDLE_TIMEOUT: Duration = Duration::from_secs(3600);
const PING_INTERVAL: Duration = Duration::from_secs(10);

pub(crate) struct Http {
    pub guard: Guard,
    pub provider: Client,
    pub provider_http2: Client,
    kept_alive: Client,
    single_use: Client,
    kept: KeepAliveOrigins,
}

impl Http {
    pub fn new(guard: Guard, tls: &ClientConfig) -> Result<Self, SetupError> {
        let failed = |error: &dyn std::error::Error| SetupError::new("--outbound-ca-file", error);
        let lookups = Arc::new(Lookups::new(lookups::ask_system));
        let builder = |guard: Option<&Guard>, protocols: &[&str]| {
            let mut tls = tls.clone();
            tls.alpn_protocols = protocols.iter().map(|name| name.as_bytes().to_vec()).collect();
            Client::builder()
                .user_agent(concat!("waypost/", env!("CARGO_PKG_VERSION")))
                .tls_backend_preconfigured(tls)
                .dns_resolver(Resolver { lookups: lookups.clone(), guard: guard.cloned() })
                .pool_max_idle_per_host(MAX_IDLE_PER_ORIGIN)
                // No redirects and no proxy: either would connect to an address that the guard has not checked.
                .redirect(redirect::Policy::none())
                .no_proxy()
        };
        // With HTTP/1.1 each send has a connection to itself, so one that hangs holds up no other.
        let receiver = || builder(Some(&guard), &["http/1.1"]).http1_only().pool_idle_timeout(RECEIVER_IDLE_TIMEOUT);
        // Without pings, a dead HTTP/2 connection would swallow every send until TCP gave up.
        let provider = |protocols| builder(None, protocols).http2_keep_alive_interval(PING_INTERVAL);
        let http2 = provider(&["h2"][..]).http2_prior_knowledge().pool_idle_timeout(PROVIDER_IDLE_TIMEOUT);
        Ok(Self {
            provider: provider(&["h2", "http/1.1"]).build().map_err(|error| failed(&error))?,
            provider_http2: http2.build().map_err(|error| failed(&error))?,
            kept_alive: receiver().build().map_err(|error| failed(&error))?,
            single_use: receiver().pool_max_idle_per_host(0).build().map_err(|error| failed(&error))?,
            kept: KeepAliveOrigins::new(RECEIVER_IDLE_TIMEOUT),
            guard,
        })
    }

    /// Calls a URL that a user gave. The URL is checked again, because `--outbound-allow` may have changed.
    pub async fn call_guarded(
        &self,
        method: Method,
        url: &str,
        fill: impl FnOnce(RequestBuilder) -> RequestBuilder,
    ) -> Result<HttpResponse, SendError> {
        let url: Url = self.guard.url(url).map_err(|fault| SendError::retry(format!("the URL {fault}")))?;
        let origin = self.kept.key(&url);
        let is_kept = self.kept.renew(origin, Instant::now());
        let client = if is_kept { &self.kept_alive } else { &self.single_use };
        let peer = if method == Method::GET { "the server" } else { "the receiver" };
        let response = HttpResponse::to(fill(client.request(method, url)), peer).await?;
        if !is_kept {
            self.kept.admit(origin, Instant::now());
        }
        Ok(response)
    }
}

#[derive(Debug, thiserror::Error)]
enum ResolveError {
    #[error("its name could not be looked up")]
    NotFound,
    #[error("its name {}", Guard::REFUSAL)]
    Forbidden,
}

/// Applies the guard to DNS results. The client connects only to the addresses that this returns, so a name can't
/// change its address after the check.
struct Resolver {
    lookups: Arc<Lookups>,
    guard: Option<Guard>,
}

impl dns::Resolve for Resolver {
    fn resolve(&self, name: dns::Name) -> dns::Resolving {
        let (lookups, guard) = (self.lookups.clone(), self.guard.clone());
        Box::pin(async move {
            let mut addresses = lookups.addresses_of(name.as_str()).await;
            if addresses.is_empty() {
                return Err(ResolveError::NotFound.into());
            }
            addresses.retain(|address| guard.as_ref().is_none_or(|guard| guard.permits(*address)));
            if addresses.is_empty() {
                return Err(ResolveError::Forbidden.into());
            }
            Ok(Box::new(addresses.into_iter().map(|address| SocketAddr::new(address, 0))) as dns::Addrs)
        })
    }
}

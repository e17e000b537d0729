//! The connection to NATS: the names of streams and subjects, retries, and the sealing of all that is sent.

use std::{error::Error, sync::Arc, time::Duration};

use async_nats::{
    Client, ConnectErrorKind, ConnectOptions, ServerAddr,
    jetstream::{
        self, Context, ErrorCode,
        context::{CreateStreamErrorKind, PublishError},
        stream,
    },
};
use bytes::Bytes;
use futures_util::future::try_join_all;
use minicbor::{Decode, Encode};
use parking_lot::Mutex;
use tokio::time::{Instant, sleep, timeout};
use waypost_channels::NatsLogin;
use waypost_vault::Vault;

use super::{ClusterError, ClusterSettings};

pub use waypost_runtime::host::CALL_TIMEOUT;

/// A request with no answer after this long is sent again.
const REQUEST_TIMEOUT: Duration = Duration::from_secs(2);
pub(crate) const PAUSE_BETWEEN_TRIES: Duration = Duration::from_millis(100);
/// The oldest supported nats-server. Older ones do not sync their Raft log, whatever `sync_interval` says.
const OLDEST_VERSION: [u32; 3] = [2, 10, 23];
/// After NATS refuses a write for lack of room, it counts as full for at least this long, even if it accepts others.
const FULL_FOR: Duration = Duration::from_secs(3);
/// Short enough that the client leaves a hung NATS server before the other nodes take this node for dead.
const PING_INTERVAL: Duration = Duration::from_millis(700);
const MAX_WAITING_MESSAGES: usize = 1024;
const MAX_PART_BYTES: usize = 256 << 10;

#[derive(Clone)]
pub struct Nats {
    pub(crate) client: Client,
    pub(crate) jetstream: Context,
    pub(crate) name: Arc<str>,
    pub replicas: usize,
    /// The keys for all that NATS and the bucket hold. The [directory](super::Directory) says which key to write with.
    pub vault: Arc<Vault>,
    /// When JetStream last showed that it has a quorum.
    last_contact: Arc<Mutex<Instant>>,
    /// When NATS last refused a write for lack of room.
    full_at: Arc<Mutex<Option<Instant>>>,
}

impl Nats {
    /// Checks the URLs and the credentials, without connecting.
    pub fn check(settings: &ClusterSettings) -> Result<(), ClusterError> {
        options(settings).map(drop)
    }

    pub async fn connect(settings: &ClusterSettings) -> Result<Self, ClusterError> {
        let (addresses, deadline) = (login(settings)?.addresses, Instant::now() + CALL_TIMEOUT);
        let client = loop {
            match options(settings)?.connect(&addresses[..]).await {
                Ok(client) => break client,
                // NATS may be starting at the same time as this node.
                Err(error)
                    if matches!(error.kind(), ConnectErrorKind::Io | ConnectErrorKind::TimedOut)
                        && Instant::now() < deadline =>
                {
                    sleep(PAUSE_BETWEEN_TRIES).await;
                }
                Err(error) => return Err(ClusterError::Setup(format!("cannot connect to NATS: {error}"))),
            }
        };
        let server = client.server_info();
        check_version(&server.version)?;
        if addresses.len() > 1 {
            // Check every server's version, since any of them may hold a stream. One that is down now is skipped.
            let check = async |address: &ServerAddr| match options(settings)?.connect(address).await {
                Ok(other) => check_version(&other.server_info().version),
                Err(_) => Ok(()),
            };
            try_join_all(Vec::from_iter(addresses.iter().map(check))).await?;
        }
        if !server.jetstream {
            return Err(ClusterError::Setup("the NATS server has JetStream off".to_owned()));
        }
        let replicas = settings.nats_replicas.map_or(if server.cluster.is_some() { 3 } else { 1 }, usize::from);
        let mut jetstream = jetstream::new(client.clone());
        jetstream.set_timeout(REQUEST_TIMEOUT);
        let (name, last_contact) = (settings.cluster_name.as_str().into(), Arc::new(Mutex::new(Instant::now())));
        Ok(Self { client, jetstream, name, replicas, vault: Arc::default(), last_contact, full_at: Arc::default() })
    }

    pub(crate) fn subject(&self, rest: impl std::fmt::Display) -> String {
        format!("{}.{rest}", self.name)
    }

    pub(crate) fn stream_name(&self, rest: impl std::fmt::Display) -> String {
        format!("{}-{rest}", self.name)
    }

    /// The largest payload to put in one message. Half of NATS' limit is left for framing, and for base64 when it is
    /// read back.
    pub(crate) fn part_bytes(&self) -> usize {
        (self.client.server_info().max_payload / 2).clamp(1024, MAX_PART_BYTES)
    }

    /// Creates a stream unless it exists. Returns its number of replicas.
    pub(crate) async fn ensure_stream(&self, config: stream::Config) -> Result<usize, ClusterError> {
        let config = stream::Config { num_replicas: self.replicas, ..config };
        let make = || async {
            let stream = self.jetstream.get_or_create_stream(config.clone()).await;
            let stream = stream.map_err(|error| match error.kind() {
                CreateStreamErrorKind::JetStream(refusal) if is_for_lack_of_room(&refusal) => ClusterError::Full,
                _ => ClusterError::unreachable(error),
            });
            Ok(stream?.cached_info().config.num_replicas)
        };
        retry(make).await
    }

    pub(crate) fn write_failed(&self, error: &PublishError) -> ClusterError {
        if !error.source().and_then(|source| source.downcast_ref()).is_some_and(is_for_lack_of_room) {
            return ClusterError::unreachable(error);
        }
        self.note_full();
        ClusterError::Full
    }

    pub(crate) fn note_full(&self) {
        *self.full_at.lock() = Some(Instant::now());
    }

    /// Whether NATS is out of room. A full server in a NATS cluster tells only one writer, and then stops leading its
    /// streams. So this stays true until a later write succeeds, and the nodes tell each other.
    pub fn is_full(&self) -> bool {
        let full_at = *self.full_at.lock();
        full_at.is_some_and(|at| *self.last_contact.lock() < at + FULL_FOR)
    }

    /// The message for a failed write: that NATS is full, if it has said so, or else the caller's guess.
    pub fn write_failure_or(&self, guess: &str) -> String {
        if self.is_full() { ClusterError::Full.to_string() } else { guess.to_owned() }
    }

    pub(crate) fn note_contact(&self) {
        *self.last_contact.lock() = Instant::now();
    }

    pub(crate) fn since_last_contact(&self) -> Duration {
        self.last_contact.lock().elapsed()
    }

    pub fn is_reachable(&self) -> bool {
        self.since_last_contact() < CALL_TIMEOUT
    }

    /// Encodes and encrypts a value. The result opens only under the same `name`, so it cannot be moved elsewhere.
    pub(crate) fn seal(&self, name: &str, value: &impl Encode<()>) -> Bytes {
        let plain = encode(value);
        self.vault.seal(name.as_bytes(), &plain).unwrap_or(plain).into()
    }

    pub(crate) fn open<T: for<'b> Decode<'b, ()>>(&self, name: &str, stored: &[u8]) -> Result<T, ClusterError> {
        let opened = self.vault.open(name.as_bytes(), stored)?;
        minicbor::decode(opened.as_deref().unwrap_or(stored)).map_err(|error| ClusterError::Broken(error.to_string()))
    }
}

fn is_for_lack_of_room(refusal: &jetstream::Error) -> bool {
    let codes = [
        ErrorCode::INSUFFICIENT_RESOURCES,
        ErrorCode::STORAGE_RESOURCES_EXCEEDED,
        ErrorCode::ACCOUNT_RESOURCES_EXCEEDED,
    ];
    // These two errors are matched by their text, since their codes have other causes too.
    let words = ["insufficient storage", "no space left"];
    codes.contains(&refusal.error_code()) || words.iter().any(|words| refusal.to_string().contains(words))
}

pub(crate) fn encode(value: &impl Encode<()>) -> Vec<u8> {
    minicbor::to_vec(value).expect("plain data can be written to memory")
}

/// Repeats `attempt` while NATS does not answer, for up to [`CALL_TIMEOUT`].
pub(crate) async fn retry<T, F: Future<Output = Result<T, ClusterError>>>(
    attempt: impl Fn() -> F,
) -> Result<T, ClusterError> {
    let mut last_cause = "it timed out".to_owned();
    let attempts = async {
        loop {
            match attempt().await {
                Err(ClusterError::Unreachable(cause)) => last_cause = cause,
                outcome => return outcome,
            }
            sleep(PAUSE_BETWEEN_TRIES).await;
        }
    };
    let outcome = timeout(CALL_TIMEOUT, attempts).await;
    outcome.unwrap_or(Err(ClusterError::Unreachable(last_cause)))
}

fn login(settings: &ClusterSettings) -> Result<NatsLogin, ClusterError> {
    let login = NatsLogin::from_urls("--nats", settings.nats.as_deref().unwrap_or_default());
    let login = login.map_err(ClusterError::Setup)?.with_credentials(settings.nats_credentials.as_deref());
    login.map_err(|fault| ClusterError::Setup(format!("--nats-credentials {fault}")))
}

fn options(settings: &ClusterSettings) -> Result<ConnectOptions, ClusterError> {
    let mut options = login(settings)?
        .options
        .name("waypost")
        .ping_interval(PING_INTERVAL)
        .connection_timeout(REQUEST_TIMEOUT)
        .subscription_capacity(MAX_WAITING_MESSAGES)
        .reconnect_delay_callback(|tries| PAUSE_BETWEEN_TRIES * (tries.clamp(1, 6) as u32 - 1));
    if let Some(path) = &settings.nats_ca {
        options = options.add_root_certificates(path.clone()).require_tls(true);
    }
    match (&settings.nats_cert, &settings.nats_key) {
        (Some(cert), Some(key)) => Ok(options.add_client_certificate(cert.clone(), key.clone()).require_tls(true)),
        (None, None) => Ok(options),
        _ => Err(ClusterError::Setup("--nats-cert and --nats-key go together".to_owned())),
    }
}

fn check_version(version: &str) -> Result<(), ClusterError> {
    let numbers = version.split(['.', '-']).map_while(|number| number.parse::<u32>().ok());
    if numbers.ge(OLDEST_VERSION) {
        return Ok(());
    }
    let [major, minor, patch] = OLDEST_VERSION;
    Err(ClusterError::Setup(format!(
        "nats-server {version} does not sync each write, so a power cut could lose answered ones; use \
         {major}.{minor}.{patch} or later"
    )))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn versions_are_compared_as_numbers() {
        let is_accepted = |version: &&str| check_version(version).is_ok();
        assert!(!["2.9.25", "1.14.0", "", "2.10", "2.10.0", "2.10.3", "2.10.22"].iter().any(is_accepted));
        assert!(["2.10.23", "2.10.100", "2.11.0-RC.1", "3.0.0"].iter().all(is_accepted));
    }
}

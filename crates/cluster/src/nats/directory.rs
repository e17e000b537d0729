//! The cluster's directory: the list of spaces, and the keys in use. Each change rewrites the whole listing, with a
//! fenced append.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
    time::Duration,
};

use async_nats::jetstream::stream::Config;
use bytes::Bytes;
use minicbor::{Decode, Encode};
use parking_lot::Mutex;
use tokio::time::{Instant, sleep, sleep_until};
use waypost_runtime::clock::system_us;
use waypost_vault::{InUse, KeyId, KeyRing};

use super::{ClusterError, Nats, SpaceNumber, connection::retry, fenced_stream::FencedStream};

/// The format of all that NATS holds. A node reads older formats too, but writes to no journal until the directory has
/// this one.
pub const FORMAT: u32 = 2;
/// The least time between two refreshes. Any client can cause one by naming a space that does not exist, and this
/// leaves room for other nodes' changes.
const POLL_INTERVAL: Duration = Duration::from_millis(20);

#[derive(Clone, Debug, PartialEq, Encode, Decode)]
pub struct DirectoryListing {
    #[n(0)]
    pub format: u32,
    /// A random number that identifies the cluster's files in a bucket.
    #[n(1)]
    pub identity: u64,
    #[n(2)]
    pub spaces: BTreeMap<String, SpaceNumber>,
    /// Deleted spaces whose streams or files may not have been removed yet.
    #[n(3)]
    pub gone: BTreeSet<SpaceNumber>,
    #[n(4)]
    pub keys: ClusterKeys,
    /// The key for Web Push. Browsers bind their subscriptions to it, so every node must use the same one.
    #[n(5)]
    pub vapid_key: Option<String>,
    /// How far the nodes' clocks are ahead of NATS', in microseconds. A node that starts alone checks its own by this.
    #[n(6)]
    pub clock_lead_us: Option<i64>,
}

#[derive(Clone, Debug, PartialEq, Encode, Decode)]
pub struct ClusterKeys {
    /// The key that new data is encrypted with.
    #[n(0)]
    pub current: Option<KeyId>,
    #[n(1)]
    pub in_use: InUse,
    /// How often `current` has changed. A key may be the current one twice.
    #[n(2)]
    pub switches: u64,
}

impl ClusterKeys {
    pub fn switch_to(&mut self, key: Option<KeyId>) {
        self.switches += u64::from(self.current != key);
        self.current = key;
        self.in_use.keys.extend(key);
    }

    /// Retires the old keys. Call it once all data is under the current key.
    pub fn settle(&mut self) {
        self.in_use = Self::only(self.current);
    }

    pub fn is_settled(&self) -> bool {
        self.in_use == Self::only(self.current)
    }

    fn only(key: Option<KeyId>) -> InUse {
        InUse { has_plain: key.is_none(), keys: key.into_iter().collect() }
    }
}

pub struct Directory {
    log: FencedStream,
    known: Mutex<Known>,
    /// Locked during a refresh or an edit. Holds the time at which the last successful refresh began.
    turn: tokio::sync::Mutex<Option<Instant>>,
}

#[derive(Clone)]
struct Known {
    /// The listing's sequence number in the stream. It is 0 for a new cluster, until the listing is stored.
    version: u64,
    listing: Arc<DirectoryListing>,
    ring: KeyRing,
}

impl Directory {
    /// Reads the directory, or creates it for a new cluster. Also returns how many NATS servers hold it.
    pub async fn open(nats: &Nats, ring: KeyRing) -> Result<(Self, usize), ClusterError> {
        let (name, subjects) = (nats.stream_name("directory"), vec![nats.subject("directory.*")]);
        let config = Config { name: name.clone(), subjects, max_messages_per_subject: 1, ..Config::default() };
        let replicas = nats.ensure_stream(config).await?;
        let log = FencedStream { nats: nats.clone(), name };
        let nats_us = retry(|| log.time_us()).await?;
        let listing = DirectoryListing {
            format: FORMAT,
            identity: rand::random_range(1..=u64::MAX),
            spaces: BTreeMap::new(),
            gone: BTreeSet::new(),
            keys: ClusterKeys { current: ring.ids().next(), in_use: InUse::settled(&ring), switches: 0 },
            vapid_key: None,
            clock_lead_us: Some(system_us().saturating_sub(nats_us)),
        };
        nats.vault.set(ring.clone(), &InUse::any_of(&ring));
        let known = Mutex::new(Known { version: 0, listing: Arc::new(listing), ring });
        let directory = Self { log, known, turn: Default::default() };
        directory.edit(|_| ()).await?;
        Ok((directory, replicas))
    }

    /// The listing as this node last read it, which may be out of date.
    pub fn listing(&self) -> Arc<DirectoryListing> {
        self.known.lock().listing.clone()
    }

    /// What the clock of the NATS server that leads the directory reads, in microseconds since 1970.
    pub async fn nats_time_us(&self) -> Result<i64, ClusterError> {
        retry(|| self.log.time_us()).await
    }

    pub fn version(&self) -> u64 {
        self.known.lock().version
    }

    /// Replaces this node's keys. Fails unless `ring` holds every key in use.
    pub fn take_ring(&self, ring: KeyRing) -> Result<(), ClusterError> {
        let mut known = self.known.lock();
        self.use_keys(&ring, &known.listing.keys)?;
        known.ring = ring;
        Ok(())
    }

    fn use_keys(&self, ring: &KeyRing, keys: &ClusterKeys) -> Result<(), ClusterError> {
        Ok(self.log.nats.vault.set_writing_with(ring.clone(), &keys.in_use, keys.current)?)
    }

    /// Reads the listing, with every change that was answered before the call. Concurrent callers share one read.
    pub async fn refresh(&self) -> Result<Arc<DirectoryListing>, ClusterError> {
        let asked_at = Instant::now();
        let look = || async {
            let mut turn = self.turn.lock().await;
            if turn.is_none_or(|began| began < asked_at) {
                sleep_until(turn.map_or(asked_at, |began| began + POLL_INTERVAL)).await;
                let began = Instant::now();
                self.change(&|_| ()).await?;
                *turn = Some(began);
            }
            Ok(self.listing())
        };
        retry(look).await
    }

    /// Changes the listing. `edit` may run several times, even on a listing that already has its change.
    pub async fn edit<T>(&self, edit: impl Fn(&mut DirectoryListing) -> T) -> Result<T, ClusterError> {
        let attempt = || async {
            let _turn = self.turn.lock().await;
            self.change(&edit).await
        };
        retry(attempt).await
    }

    /// Reads, edits and stores the listing. An edit that changes nothing appends a mark instead, since only an append
    /// proves that the read was of the latest version.
    async fn change<T>(&self, edit: &impl Fn(&mut DirectoryListing) -> T) -> Result<T, ClusterError> {
        let nats = &self.log.nats;
        loop {
            let last = self.read().await?;
            let Known { version, listing: old, .. } = self.known.lock().clone();
            let mut listing = DirectoryListing::clone(&old);
            let outcome = edit(&mut listing);
            if version > 0 && listing == *old {
                let mark = [version.to_be_bytes(), rand::random()].concat();
                if self.log.append(&nats.subject("directory.mark"), last, mark.into()).await? {
                    return Ok(outcome);
                }
            } else if self.log.append(&nats.subject("directory.listing"), last, self.seal(&listing, last + 1)?).await? {
                return self.adopt(last + 1, listing).map(|()| outcome);
            }
            sleep(POLL_INTERVAL.mul_f64(rand::random())).await;
        }
    }

    fn seal(&self, listing: &DirectoryListing, version: u64) -> Result<Bytes, ClusterError> {
        let sealed = self.log.nats.seal(&format!("directory {version}"), listing);
        let limit = self.log.nats.client.server_info().max_payload / 2;
        if sealed.len() > limit {
            return Err(ClusterError::Setup(format!(
                "the list of spaces is over {limit} bytes; raise NATS' max_payload"
            )));
        }
        Ok(sealed)
    }

    /// Reads and adopts the stored listing. Returns the stream's last sequence number.
    async fn read(&self) -> Result<u64, ClusterError> {
        let (nats, known) = (&self.log.nats, self.version());
        let subject = nats.subject("directory.listing");
        let last = self.log.last(&nats.subject("directory.*")).await?;
        let seq = last.as_ref().map_or(0, |last| last.sequence);
        let stored = match last {
            Some(last) if *last.subject == subject => Some(last),
            Some(mark) if mark.payload.starts_with(&known.to_be_bytes()) => return Ok(seq),
            Some(_) => self.log.last(&subject).await?,
            None if known == 0 => return Ok(0),
            None => None,
        };
        let lost = || ClusterError::unreachable("the directory is older than this node has seen it");
        let stored = stored.filter(|stored| stored.sequence >= known).ok_or_else(lost)?;
        let listing = nats.open(&format!("directory {}", stored.sequence), &stored.payload);
        let damage = |cause| ClusterError::Broken(format!("the cluster's directory is damaged: {cause}"));
        self.adopt(stored.sequence, listing.map_err(|error| error.or_damage(damage))?).map(|()| seq)
    }

    fn adopt(&self, version: u64, listing: DirectoryListing) -> Result<(), ClusterError> {
        if listing.format > FORMAT {
            let cause =
                format!("the cluster has format {}, and this release reads {FORMAT}; use a newer one", listing.format);
            return Err(ClusterError::Setup(cause));
        }
        let mut known = self.known.lock();
        self.use_keys(&known.ring, &listing.keys)?;
        (known.version, known.listing) = (version, Arc::new(listing));
        Ok(())
    }
}

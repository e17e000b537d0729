//! What the whole cluster has one of: the list of spaces, and the keys in use. Each change rewrites it, under the fence.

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

use super::{ClusterError, Nats, SpaceNumber, connection::persist, log::Log};

/// Of all that NATS holds. A node reads older formats too, but writes to no journal until the directory has its own.
pub const FORMAT: u32 = 2;
/// Anyone can cause a look, by naming a space that does not exist. This leaves room for other nodes' changes.
const BETWEEN_LOOKS: Duration = Duration::from_millis(20);

#[derive(Clone, Debug, PartialEq, Encode, Decode)]
pub struct Listing {
    #[n(0)]
    pub format: u32,
    /// It names the cluster in a bucket.
    #[n(1)]
    pub identity: u64,
    #[n(2)]
    pub spaces: BTreeMap<String, SpaceNumber>,
    /// Deleted spaces of which something may be left.
    #[n(3)]
    pub gone: BTreeSet<SpaceNumber>,
    #[n(4)]
    pub keys: KeyState,
    /// Browsers bind their subscriptions to it, so every node must have the same.
    #[n(5)]
    pub vapid_key: Option<String>,
    /// How far the nodes' clocks are ahead of NATS', in microseconds. A node that starts alone checks its own by this.
    #[n(6)]
    pub clock_lead_us: Option<i64>,
}

#[derive(Clone, Debug, PartialEq, Encode, Decode)]
pub struct KeyState {
    /// What is written now is under it.
    #[n(0)]
    pub current: Option<KeyId>,
    #[n(1)]
    pub in_use: InUse,
    /// How often `current` has changed. A key may be the current one twice.
    #[n(2)]
    pub switches: u64,
}

impl KeyState {
    pub fn switch_to(&mut self, key: Option<KeyId>) {
        self.switches += u64::from(self.current != key);
        self.current = key;
        self.in_use.keys.extend(key);
    }

    /// Once nothing is under another key.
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
    log: Log,
    known: Mutex<Known>,
    /// Held for a look or a change. It has when the last one that succeeded began.
    turn: tokio::sync::Mutex<Option<Instant>>,
}

#[derive(Clone)]
struct Known {
    /// The listing's place in the stream. It is 0 for a new cluster's, until that is stored.
    version: u64,
    listing: Arc<Listing>,
    ring: KeyRing,
}

impl Directory {
    /// Founds the cluster if there is none. Also returns how many NATS servers hold the directory.
    pub async fn open(nats: &Nats, ring: KeyRing) -> Result<(Self, usize), ClusterError> {
        let (name, subjects) = (nats.stream_name("directory"), vec![nats.subject("directory.*")]);
        let config = Config { name: name.clone(), subjects, max_messages_per_subject: 1, ..Config::default() };
        let replicas = nats.ensure_stream(config).await?;
        let log = Log { nats: nats.clone(), name };
        let nats_us = persist(|| log.time_us()).await?;
        let listing = Listing {
            format: FORMAT,
            identity: rand::random_range(1..=u64::MAX),
            spaces: BTreeMap::new(),
            gone: BTreeSet::new(),
            keys: KeyState { current: ring.ids().next(), in_use: InUse::settled(&ring), switches: 0 },
            vapid_key: None,
            clock_lead_us: Some(system_us().saturating_sub(nats_us)),
        };
        nats.vault.set(ring.clone(), &InUse::any_of(&ring));
        let known = Mutex::new(Known { version: 0, listing: Arc::new(listing), ring });
        let directory = Self { log, known, turn: Default::default() };
        directory.edit(|_| ()).await?;
        Ok((directory, replicas))
    }

    /// As this node last saw it.
    pub fn listing(&self) -> Arc<Listing> {
        self.known.lock().listing.clone()
    }

    /// What the clock of the NATS server that leads the directory reads, in microseconds since 1970.
    pub async fn nats_time_us(&self) -> Result<i64, ClusterError> {
        persist(|| self.log.time_us()).await
    }

    pub fn version(&self) -> u64 {
        self.known.lock().version
    }

    /// The ring must hold every key in use.
    pub fn take_ring(&self, ring: KeyRing) -> Result<(), ClusterError> {
        let mut known = self.known.lock();
        self.use_keys(&ring, &known.listing.keys)?;
        known.ring = ring;
        Ok(())
    }

    fn use_keys(&self, ring: &KeyRing, keys: &KeyState) -> Result<(), ClusterError> {
        Ok(self.log.nats.vault.set_writing_with(ring.clone(), &keys.in_use, keys.current)?)
    }

    /// With every change that was answered before the call. Those who wait together share one look.
    pub async fn refresh(&self) -> Result<Arc<Listing>, ClusterError> {
        let asked_at = Instant::now();
        let look = || async {
            let mut turn = self.turn.lock().await;
            if turn.is_none_or(|began| began < asked_at) {
                sleep_until(turn.map_or(asked_at, |began| began + BETWEEN_LOOKS)).await;
                let began = Instant::now();
                self.change(&|_| ()).await?;
                *turn = Some(began);
            }
            Ok(self.listing())
        };
        persist(look).await
    }

    /// `edit` may be run several times, and on a listing that already has its change.
    pub async fn edit<T>(&self, edit: impl Fn(&mut Listing) -> T) -> Result<T, ClusterError> {
        let attempt = || async {
            let _turn = self.turn.lock().await;
            self.change(&edit).await
        };
        persist(attempt).await
    }

    /// One that changes nothing appends a mark instead, since only an append proves that a read was of the latest.
    async fn change<T>(&self, edit: &impl Fn(&mut Listing) -> T) -> Result<T, ClusterError> {
        let nats = &self.log.nats;
        loop {
            let last = self.read().await?;
            let Known { version, listing: old, .. } = self.known.lock().clone();
            let mut listing = Listing::clone(&old);
            let outcome = edit(&mut listing);
            if version > 0 && listing == *old {
                let mark = [version.to_be_bytes(), rand::random()].concat();
                if self.log.append(&nats.subject("directory.mark"), last, mark.into()).await? {
                    return Ok(outcome);
                }
            } else if self.log.append(&nats.subject("directory.listing"), last, self.seal(&listing, last + 1)?).await? {
                return self.adopt(last + 1, listing).map(|()| outcome);
            }
            sleep(BETWEEN_LOOKS.mul_f64(rand::random())).await;
        }
    }

    fn seal(&self, listing: &Listing, version: u64) -> Result<Bytes, ClusterError> {
        let sealed = self.log.nats.seal(&format!("directory {version}"), listing);
        let limit = self.log.nats.client.server_info().max_payload / 2;
        if sealed.len() > limit {
            return Err(ClusterError::Setup(format!(
                "the list of spaces is over {limit} bytes; raise NATS' max_payload"
            )));
        }
        Ok(sealed)
    }

    /// Takes up the stored listing. Returns the stream's last sequence.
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

    fn adopt(&self, version: u64, listing: Listing) -> Result<(), ClusterError> {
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

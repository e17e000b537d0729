//! How a request comes by a space, and how spaces are made and leave the directory.

use std::{sync::Arc, time::Instant};

use futures_util::{StreamExt, TryStreamExt, stream};
use tokio::time::timeout;
use waypost_engine::Space;
use waypost_model::{Code, Id, Refusal, SpaceKey, SpaceRecord, SpaceRow};
use waypost_runtime::{clock, host::SpaceHandle};
use waypost_store::Batch;

use super::{
    Cluster, Node,
    asks::{Ask, Said},
    keep::stopped,
    replica::local,
    unavailable,
};
use crate::nats::{ClusterError, Entry, Journal, Listing, NodeId, PATIENCE, Position, SpaceNumber, balance::Layout};

/// A space may be deleted and made again while a request looks for it.
const TRIES_TO_FIND: usize = 3;
const SETTINGS_ASKED_AT_ONCE: usize = 32;

impl Node {
    /// It may be a moment behind.
    pub fn copy_as_is(&self, id: &Id) -> Option<Arc<SpaceHandle>> {
        let space = self.host.space(id).filter(|space| self.require_usable(space.number).is_ok())?;
        self.keeps.lock().get(&space.number)?.facts.lock().used_at = Instant::now();
        Some(space)
    }

    fn require_usable(&self, number: SpaceNumber) -> Result<(), Refusal> {
        self.require_touch()?;
        self.census().broken(number).map_or(Ok(()), |cause| Err(stopped(cause)))
    }

    /// A look at the directory ends in a write, so a full NATS fails it too.
    async fn fresh_listing(&self) -> Result<Arc<Listing>, Refusal> {
        let refusal = |error: ClusterError| Refusal::new(Code::Unavailable, self.nats.hindrance_or(&error.to_string()));
        self.directory.refresh().await.map_err(refusal)
    }

    pub(super) async fn unlist(&self, id: &Id, number: SpaceNumber) -> Result<(), Refusal> {
        let unlisted = self.directory.edit(|listing| {
            if listing.spaces.get(&**id) == Some(&number) {
                listing.spaces.remove(&**id);
                listing.gone.insert(number);
            }
        });
        unlisted.await.map_err(unavailable)
    }
}

impl Cluster {
    /// This node follows it from now on. It has every write that was answered before the call.
    pub async fn space(&self, id: &Id) -> Result<Option<Arc<SpaceHandle>>, Refusal> {
        let (host, mut found) = (&self.host, self.copy_as_is(id));
        for _ in 0..TRIES_TO_FIND {
            if found.is_none() {
                self.require_touch()?;
                let listing = self.fresh_listing().await?;
                let Some(&number) = listing.spaces.get(&**id) else { return Ok(None) };
                self.require_usable(number)?;
                let loading = |_| Refusal::new(Code::Unavailable, "this node is still loading the space");
                found = timeout(PATIENCE, self.keep(id, number).ready()).await.map_err(loading)??;
                if found.is_none() {
                    self.unlist(id, number).await?;
                }
            }
            if let Some(space) = found.take() {
                match space.sync(host).await {
                    Ok(()) if !space.is_deleted() => return Ok(Some(space)),
                    Err(refusal) if !space.is_over() => return Err(refusal),
                    _ => {}
                }
            }
        }
        Err(host.unavailable())
    }

    /// `None` if there is one with that id.
    pub async fn create_space(&self, id: Id, record: SpaceRecord) -> Result<Option<Arc<SpaceRow>>, Refusal> {
        if self.space(&id).await?.is_some() {
            return Ok(None);
        }
        self.require_own_format()?;
        // A task of its own, since a client that hangs up must not leave a stream that nothing names.
        let cluster = self.clone();
        let creation = async move {
            let Some((number, row)) = cluster.found_space(&id, record).await.map_err(unavailable)? else {
                return Ok(None);
            };
            // If that fails, it is taken as any space with no owner is.
            if let Some(node) = Layout::of(&cluster.roster.census(), false).place(number, 0.0) {
                _ = cluster.ask(node, &Ask::Take(id, number, None)).await;
            }
            Ok(Some(row))
        };
        self.host.tasks.spawn(creation).await.unwrap_or_else(|_| Err(self.host.note_panic("making a space")))
    }

    /// Its journal comes first, so the directory never names a space that has none. It has no owner yet.
    pub(super) async fn found_space(
        &self,
        id: &Id,
        record: SpaceRecord,
    ) -> Result<Option<(SpaceNumber, Arc<SpaceRow>)>, ClusterError> {
        let mut space = Space::create(id.clone(), record, self.host.config.quotas, clock::now());
        let batch = Batch::pack(SpaceKey(0), space.take_outcome().changes).map_err(local)?;
        let entry = Entry { batches: vec![batch.bytes().to_vec().into()], answers: Vec::new() };
        let journal = Journal::create(&self.nats).await?;
        let written = async {
            let at = journal.begin_epoch(Position::default(), &[], NodeId::default()).await?;
            journal.append(at.unwrap_or_default(), &[], &entry).await
        };
        let number = journal.number;
        if !matches!(timeout(PATIENCE, written).await, Ok(Ok(Some(_)))) {
            _ = journal.delete().await;
            return Err(ClusterError::Unreachable(self.nats.hindrance_or("the new space's journal took no record")));
        }
        if self.directory.edit(|listing| *listing.spaces.entry(id.to_string()).or_insert(number) != number).await? {
            _ = journal.delete().await;
            return Ok(None);
        }
        self.roster.report_wanted.notify_one();
        Ok(Some((number, space.snapshot().space)))
    }

    /// A space that is stopped takes no command, so it is deleted from the directory alone.
    pub async fn delete_if_broken(&self, id: &Id) -> Result<bool, Refusal> {
        let number = self.directory.listing().spaces.get(&**id).copied();
        let Some(number) = number.filter(|number| self.roster.census().broken(*number).is_some()) else {
            return Ok(false);
        };
        self.unlist(id, number).await.map(|()| true)
    }

    /// Those that are stopped are left out, since their settings can't be read.
    pub async fn list_spaces(&self, after: Option<Id>, limit: usize) -> Result<Vec<Arc<SpaceRow>>, Refusal> {
        self.require_touch()?;
        let (listing, census) = (self.fresh_listing().await?, self.roster.census());
        let spaces = listing.spaces.iter().filter_map(|(id, number)| Some((Id::new(id).ok()?, *number)));
        let wanted =
            Vec::from_iter(spaces.filter(|(id, number)| Some(id) > after.as_ref() && census.broken(*number).is_none()));
        let rows = stream::iter(wanted).map(|(id, number)| self.clone().settings_of(id, number));
        let found = rows.buffered(SETTINGS_ASKED_AT_ONCE.min(limit)).try_filter_map(|row| std::future::ready(Ok(row)));
        found.take(limit).try_collect().await
    }

    /// From the owner if it can be, so that a list does not make this node follow every space.
    async fn settings_of(self, id: Id, number: SpaceNumber) -> Result<Option<Arc<SpaceRow>>, Refusal> {
        let owner = self.census().owner(number).map(|(report, ..)| report.node);
        if let Some(owner) = owner.filter(|_| self.host.space(&id).is_none())
            && let Ok(Said::Settings(row)) = self.ask(owner, &Ask::Settings(id.clone())).await
        {
            return Ok(row.map(Arc::from));
        }
        Ok(self.space(&id).await?.map(|space| space.catalog().space.clone()))
    }
}

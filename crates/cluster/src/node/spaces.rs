//! Finds, creates and lists a cluster's spaces, and removes them from the directory.

use std::{sync::Arc, time::Instant};

use futures_util::{StreamExt, TryStreamExt, stream};
use tokio::time::timeout;
use waypost_engine::Space;
use waypost_model::{Code, Id, Refusal, SpaceKey, SpaceRecord, SpaceRow};
use waypost_runtime::{clock, host::SpaceHandle};
use waypost_store::Batch;

use super::{
    Cluster,
    replica::local_error,
    replica_task::stopped,
    requests::{NodeReply, NodeRequest},
    unavailable,
};
use crate::nats::{
    CALL_TIMEOUT, ClusterError, DirectoryListing, Journal, JournalEntry, JournalPosition, NodeId, SpaceNumber,
    balance::Placement,
};

/// A space may be deleted and made again while a request looks for it.
const TRIES_TO_FIND: usize = 3;
const SETTINGS_ASKED_AT_ONCE: usize = 32;

impl Cluster {
    /// This node's copy of a space, if it has a usable one. The copy may lack the latest writes.
    pub fn copy_as_is(&self, id: &Id) -> Option<Arc<SpaceHandle>> {
        let space = self.host.space(id).filter(|space| self.require_usable(space.number).is_ok())?;
        self.replica_tasks.lock().get(&space.number)?.state.lock().used_at = Instant::now();
        Some(space)
    }

    fn require_usable(&self, number: SpaceNumber) -> Result<(), Refusal> {
        self.require_nats()?;
        self.view().broken(number).map_or(Ok(()), |cause| Err(stopped(cause)))
    }

    /// Refreshes the directory. A refresh ends in a write, so it fails too when NATS is full.
    async fn fresh_listing(&self) -> Result<Arc<DirectoryListing>, Refusal> {
        let refusal =
            |error: ClusterError| Refusal::new(Code::Unavailable, self.nats.write_failure_or(&error.to_string()));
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

    /// This node's copy of a space, with every write that was answered before the call. The node loads and follows the
    /// space if it has no copy.
    pub async fn space(&self, id: &Id) -> Result<Option<Arc<SpaceHandle>>, Refusal> {
        let (host, mut found) = (&self.host, self.copy_as_is(id));
        for _ in 0..TRIES_TO_FIND {
            if found.is_none() {
                self.require_nats()?;
                let listing = self.fresh_listing().await?;
                let Some(&number) = listing.spaces.get(&**id) else { return Ok(None) };
                self.require_usable(number)?;
                let loading = |_| Refusal::new(Code::Unavailable, "this node is still loading the space");
                found = timeout(CALL_TIMEOUT, self.replica_task(id, number).ready()).await.map_err(loading)??;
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

    /// Creates a space, and asks the least loaded node to own it. Returns `None` if a space with that id exists.
    pub(super) async fn create_and_place(&self, id: Id, record: SpaceRecord) -> Result<Option<Arc<SpaceRow>>, Refusal> {
        if self.space(&id).await?.is_some() {
            return Ok(None);
        }
        self.require_own_format()?;
        // Run in a separate task, since a client that hangs up must not leave a stream that the directory does not
        // list.
        let cluster = self.clone();
        let creation = async move {
            let Some((number, row)) = cluster.create_journal(&id, record).await.map_err(unavailable)? else {
                return Ok(None);
            };
            // If the request fails, the space is claimed like any other that has no owner.
            if let Some(node) = Placement::of(&cluster.membership.view(), false).place(number, 0.0) {
                _ = cluster.ask(node, &NodeRequest::Take(id, number, None)).await;
            }
            Ok(Some(row))
        };
        self.host.tasks.spawn(creation).await.unwrap_or_else(|_| Err(self.host.note_panic("making a space")))
    }

    /// Creates a space that has no owner yet. The journal is written first, so the directory never lists a space
    /// without one.
    pub(super) async fn create_journal(
        &self,
        id: &Id,
        record: SpaceRecord,
    ) -> Result<Option<(SpaceNumber, Arc<SpaceRow>)>, ClusterError> {
        let mut space = Space::create(id.clone(), record, self.host.config.quotas, clock::now());
        let batch = Batch::pack(SpaceKey(0), space.take_outcome().changes).map_err(local_error)?;
        let entry = JournalEntry { batches: vec![batch.bytes().to_vec().into()], answers: Vec::new() };
        let journal = Journal::create(&self.nats).await?;
        let written = async {
            let at = journal.begin_epoch(JournalPosition::default(), &[], NodeId::default()).await?;
            journal.append(at.unwrap_or_default(), &[], &entry).await
        };
        let number = journal.number;
        if !matches!(timeout(CALL_TIMEOUT, written).await, Ok(Ok(Some(_)))) {
            _ = journal.delete().await;
            return Err(ClusterError::Unreachable(
                self.nats.write_failure_or("the new space's journal took no record"),
            ));
        }
        if self.directory.edit(|listing| *listing.spaces.entry(id.to_string()).or_insert(number) != number).await? {
            _ = journal.delete().await;
            return Ok(None);
        }
        self.membership.report_wanted.notify_one();
        Ok(Some((number, space.snapshot().space)))
    }

    /// The settings of the spaces after that id. Stopped spaces are left out, since their settings cannot be read.
    pub(super) async fn read_settings_page(
        &self,
        after: Option<Id>,
        limit: usize,
    ) -> Result<Vec<Arc<SpaceRow>>, Refusal> {
        self.require_nats()?;
        let (listing, view) = (self.fresh_listing().await?, self.membership.view());
        let spaces = listing.spaces.iter().filter_map(|(id, number)| Some((Id::new(id).ok()?, *number)));
        let wanted =
            Vec::from_iter(spaces.filter(|(id, number)| Some(id) > after.as_ref() && view.broken(*number).is_none()));
        let rows = stream::iter(wanted).map(|(id, number)| self.clone().settings_of(id, number));
        let found = rows.buffered(SETTINGS_ASKED_AT_ONCE.min(limit)).try_filter_map(|row| std::future::ready(Ok(row)));
        found.take(limit).try_collect().await
    }

    /// One space's settings. They come from its owner if possible, so that a list does not make this node follow every
    /// space.
    async fn settings_of(self, id: Id, number: SpaceNumber) -> Result<Option<Arc<SpaceRow>>, Refusal> {
        let owner = self.view().owner(number).map(|(report, ..)| report.node);
        if let Some(owner) = owner.filter(|_| self.host.space(&id).is_none())
            && let Ok(NodeReply::Settings(row)) = self.ask(owner, &NodeRequest::Settings(id.clone())).await
        {
            return Ok(row.map(Arc::from));
        }
        Ok(self.space(&id).await?.map(|space| space.catalog().space.clone()))
    }
}

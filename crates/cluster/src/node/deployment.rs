//! The cluster, as the rest of the server calls it.

use std::sync::Arc;

use async_trait::async_trait;
use futures_util::FutureExt;
use waypost_model::{Code, Id, Refusal, SpaceRecord, SpaceRow};
use waypost_runtime::{
    Deployment, OpenError,
    attachments::Attachments,
    deployment::{AnyError, RemoteSpace, TemporaryCopy},
    host::SpaceHandle,
    rotation,
};
use waypost_vault::Vault;

use super::{Cluster, unavailable};
use crate::nats::{ClusterKeys, NodeState};

#[async_trait]
impl Deployment for Cluster {
    async fn start(&self, first_space: Id) -> Result<(), OpenError> {
        self.start_tasks(first_space).await
    }

    async fn hand_over_spaces(&self) {
        self.give_spaces_away().await;
    }

    async fn leave(&self) {
        self.announce_departure().await;
    }

    fn require_ready(&self) -> Result<(), Refusal> {
        self.require_nats()?;
        if let Some(cause) = &*self.directory_error.lock() {
            return Err(Refusal::new(Code::Unavailable, cause.clone()));
        }
        let refusal = || Refusal::new(Code::Unavailable, "this node is draining");
        (self.state() == NodeState::Serving).then_some(()).ok_or_else(refusal)
    }

    async fn find_space(&self, id: &Id) -> Result<Option<Arc<SpaceHandle>>, Refusal> {
        self.space(id).await
    }

    fn local_copy(&self, id: &Id) -> Option<Arc<SpaceHandle>> {
        self.copy_as_is(id)
    }

    async fn create_space(&self, id: Id, record: SpaceRecord) -> Result<Option<Arc<SpaceRow>>, Refusal> {
        self.create_and_place(id, record).await
    }

    async fn list_spaces(&self, after: Option<Id>, limit: usize) -> Result<Vec<Arc<SpaceRow>>, Refusal> {
        self.read_settings_page(after, limit).await
    }

    /// A stopped space takes no command, so it is only removed from the directory.
    async fn delete_if_broken(&self, id: &Id) -> Result<bool, Refusal> {
        let number = self.directory.listing().spaces.get(&**id).copied();
        let Some(number) = number.filter(|number| self.membership.view().broken(*number).is_some()) else {
            return Ok(false);
        };
        self.unlist(id, number).await.map(|()| true)
    }

    async fn remote_spaces(&self) -> Result<Option<Vec<RemoteSpace>>, AnyError> {
        let remote = |(id, &number): (&String, _)| {
            let (cluster, name) = (self.clone(), id.clone());
            let load = move || {
                let (cluster, id) = (cluster.clone(), name.clone());
                async move {
                    let slot = cluster.load_temporary_copy(&id, number).await?;
                    Ok(slot.map(|slot| TemporaryCopy { key: slot.key, guard: slot }))
                }
                .boxed()
            };
            RemoteSpace { id: id.clone(), number, load: Box::new(load) }
        };
        Ok(Some(self.directory.refresh().await?.spaces.iter().map(remote).collect()))
    }

    /// Only the owner of a space sends its notifications.
    fn sending_servers(&self) -> u32 {
        let able = self.view().nodes().filter(|report| report.may_own).count();
        able.min(self.directory.listing().spaces.len()).max(1) as u32
    }

    fn attachments(&self) -> &Arc<Attachments> {
        &self.attachments
    }

    fn vault(&self) -> &Vault {
        &self.nats.vault
    }

    async fn key_state(&self) -> Result<rotation::RotationStatus, Refusal> {
        let keys = self.directory.refresh().await.map_err(unavailable)?.keys.clone();
        let view = self.membership.view();
        let error =
            view.nodes().find_map(|report| Some(format!("on {}: {}", report.name, report.rotation_error.as_ref()?)));
        let (is_settled, ClusterKeys { current, in_use, .. }) = (keys.is_settled(), keys);
        Ok(rotation::RotationStatus { current, in_use, ring: self.nats.vault.ring(), is_settled, error })
    }

    async fn rotate_keys(&self) -> Result<(), Refusal> {
        self.rotate().await
    }

    fn key_switches(&self) -> u64 {
        self.directory.listing().keys.switches
    }

    /// If this node was silent during the upload, a rotation may have finished without waiting for it.
    async fn require_same_key(&self, switches: u64) -> Result<(), Refusal> {
        if self.nats.vault.has_keys() && self.directory.refresh().await.map_err(unavailable)?.keys.switches != switches
        {
            return Err(Refusal::new(Code::Unavailable, "the cluster's key changed meanwhile; send the file again"));
        }
        Ok(())
    }
}

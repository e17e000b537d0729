//! The cluster, as the rest of the server calls it.

use std::sync::Arc;

use async_trait::async_trait;
use futures_util::FutureExt;
use waypost_model::{Id, Refusal, SpaceRecord, SpaceRow};
use waypost_runtime::{
    Deployment, OpenError,
    attachments::Attachments,
    deployment::{AnyError, RemoteSpace, TemporaryCopy},
    host::SpaceHandle,
    rotation,
};
use waypost_vault::Vault;

use super::{Cluster, Node};

#[async_trait]
impl Deployment for Cluster {
    async fn start(&self, first_space: Id) -> Result<(), OpenError> {
        self.start_tasks(first_space).await
    }

    async fn hand_over_spaces(&self) {
        self.give_spaces_away().await;
    }

    async fn leave(&self) {
        self.say_farewell().await;
    }

    fn require_ready(&self) -> Result<(), Refusal> {
        Node::require_ready(self)
    }

    async fn find_space(&self, id: &Id) -> Result<Option<Arc<SpaceHandle>>, Refusal> {
        self.space(id).await
    }

    fn local_copy(&self, id: &Id) -> Option<Arc<SpaceHandle>> {
        self.copy_as_is(id)
    }

    async fn create_space(&self, id: Id, record: SpaceRecord) -> Result<Option<Arc<SpaceRow>>, Refusal> {
        Self::create_space(self, id, record).await
    }

    async fn list_spaces(&self, after: Option<Id>, limit: usize) -> Result<Vec<Arc<SpaceRow>>, Refusal> {
        Self::list_spaces(self, after, limit).await
    }

    async fn delete_if_broken(&self, id: &Id) -> Result<bool, Refusal> {
        Self::delete_if_broken(self, id).await
    }

    async fn remote_spaces(&self) -> Result<Option<Vec<RemoteSpace>>, AnyError> {
        let remote = |(id, &number): (&String, _)| {
            let (cluster, name) = (self.clone(), id.clone());
            let load = move || {
                let (cluster, id) = (cluster.clone(), name.clone());
                async move {
                    let slot = cluster.load_aside(&id, number).await?;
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
        let able = self.census().nodes().filter(|report| report.may_own).count();
        able.min(self.directory.listing().spaces.len()).max(1) as u32
    }

    fn attachments(&self) -> &Arc<Attachments> {
        &self.attachments
    }

    fn vault(&self) -> &Vault {
        &self.nats.vault
    }

    async fn key_state(&self) -> Result<rotation::State, Refusal> {
        Self::key_state(self).await
    }

    async fn rotate_keys(&self) -> Result<(), Refusal> {
        self.rotate().await
    }

    fn key_switches(&self) -> u64 {
        self.directory.listing().keys.switches
    }

    async fn require_same_key(&self, switches: u64) -> Result<(), Refusal> {
        Self::require_same_key(self, switches).await
    }
}

//! Finding, making and listing spaces, for a single server and for a cluster alike.

use std::sync::Arc;

use waypost_model::{Id, Refusal, SpaceRecord, SpaceRow};

use crate::{app::App, host::SpaceHandle};

impl App {
    /// It has every write that was answered before the call.
    pub async fn space(self: &Arc<Self>, id: &Id) -> Result<Option<Arc<SpaceHandle>>, Refusal> {
        match self.cluster() {
            // Boxed, since every request's future would otherwise have room for it.
            Some(cluster) => Box::pin(async move { cluster.space(id).await }).await,
            None => Ok(self.host.space(id)),
        }
    }

    /// `None` if there is one with that id.
    pub async fn create_space(self: &Arc<Self>, id: Id, record: SpaceRecord) -> Result<Option<Arc<SpaceRow>>, Refusal> {
        match self.cluster() {
            Some(cluster) => cluster.create_space(id, record).await,
            None => Ok(self.host.create_space(id, record).await?.map(|space| space.catalog().space.clone())),
        }
    }

    /// In order of id.
    pub async fn list_spaces(self: &Arc<Self>, after: Option<Id>, limit: usize) -> Result<Vec<Arc<SpaceRow>>, Refusal> {
        if let Some(cluster) = self.cluster() {
            return cluster.list_spaces(after, limit).await;
        }
        let spaces = self.host.spaces().into_iter().filter(|space| Some(&space.id) > after.as_ref());
        Ok(spaces.take(limit).map(|space| space.catalog().space.clone()).collect())
    }
}

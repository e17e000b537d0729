//! The state that all spaces' recommendations share.

use std::sync::Arc;

use waypost_model::Refusal;
use waypost_related::Model;
use waypost_runtime::host::{BlockingPool, Host, cores};

use crate::space_index::IndexedSpaces;

/// Answers the calls for recommendations. Spawn [`run`](Self::run) once, to keep the spaces' indexes up to date.
pub struct Recommender {
    pub(crate) host: Arc<Host>,
    /// `None` if texts are ranked by their words alone.
    pub(crate) model: Option<Model>,
    pub(crate) spaces: IndexedSpaces,
    /// Indexing and matching may take long, so they do not share the pool for queries.
    pool: BlockingPool,
}

impl Recommender {
    pub fn new(host: &Arc<Host>, model: Option<Model>, spaces: IndexedSpaces) -> Self {
        Self { host: host.clone(), model, spaces, pool: BlockingPool::new(cores()) }
    }

    pub(crate) async fn analyse<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> Result<T, Refusal> + Send + 'static,
    ) -> Result<T, Refusal> {
        self.pool.run(&self.host, work).await
    }
}

//! Where the spaces are kept. [`SingleServer`] keeps them in its own store, and the cluster crate shares them among
//! nodes. All other code calls the [`Deployment`] trait, and does not know which it has.

use std::{any::Any, error::Error, sync::Arc};

use async_trait::async_trait;
use futures_util::future::BoxFuture;
use waypost_model::{Id, Refusal, SpaceKey, SpaceRecord, SpaceRow};
use waypost_store::KeyState;
use waypost_vault::Vault;

use crate::{
    attachments::{self, Attachments},
    error::{FatalError, OpenError},
    host::{Host, SpaceHandle},
    rotation::{self, Rotation},
};

pub type AnyError = Box<dyn Error + Send + Sync>;

/// Finds, creates and stores spaces, on a single server or in a cluster.
///
/// The server calls [`start`](Self::start) once, before it serves requests. To stop, it calls
/// [`hand_over_spaces`](Self::hand_over_spaces), ends its requests, and calls [`leave`](Self::leave). A protocol finds
/// a space through the [`Runtime`](crate::Runtime), and not through this trait.
#[async_trait]
pub trait Deployment: Send + Sync {
    /// Creates `first_space` unless it exists, and starts the background tasks.
    async fn start(&self, first_space: Id) -> Result<(), OpenError>;

    /// The first step of a stop, while requests are still served: lets other servers take over the spaces.
    async fn hand_over_spaces(&self);

    /// The last step of a stop, after all requests have ended.
    async fn leave(&self);

    /// Refuses if a load balancer should send requests elsewhere.
    fn require_ready(&self) -> Result<(), Refusal>;

    /// This server's copy of a space, with every write that was answered before the call.
    async fn find_space(&self, id: &Id) -> Result<Option<Arc<SpaceHandle>>, Refusal>;

    /// This server's copy of a space, if it has one. It may lack the latest writes.
    fn local_copy(&self, id: &Id) -> Option<Arc<SpaceHandle>>;

    /// Returns `None` if a space with that id exists.
    async fn create_space(&self, id: Id, record: SpaceRecord) -> Result<Option<Arc<SpaceRow>>, Refusal>;

    /// The settings of up to `limit` spaces whose ids come after `after`, in order of id.
    async fn list_spaces(&self, after: Option<Id>, limit: usize) -> Result<Vec<Arc<SpaceRow>>, Refusal>;

    /// Deletes a space that is too damaged to take a command. Returns whether it was such a space.
    async fn delete_if_broken(&self, id: &Id) -> Result<bool, Refusal>;

    /// Every space, for a backup. `None` if the local store already holds them all.
    async fn remote_spaces(&self) -> Result<Option<Vec<RemoteSpace>>, AnyError>;

    /// The most servers that may be sending to channels at one time.
    fn sending_servers(&self) -> u32;

    fn attachments(&self) -> &Arc<Attachments>;

    /// The keys that the lasting copy of the data is encrypted with.
    fn vault(&self) -> &Vault;

    async fn key_state(&self) -> Result<rotation::RotationStatus, Refusal>;

    /// Reads the key file again, and starts to move all data to its first key.
    async fn rotate_keys(&self) -> Result<(), Refusal>;

    /// A number to read before an upload, and to pass to [`require_same_key`](Self::require_same_key) after it.
    fn key_switches(&self) -> u64;

    /// Refuses if a rotation may have missed an upload that began at that count.
    async fn require_same_key(&self, switches: u64) -> Result<(), Refusal>;
}

/// A space whose lasting copy is not in the local store.
pub struct RemoteSpace {
    pub id: String,
    /// The number in the names of the space's attachment files.
    pub number: u64,
    /// Copies the space into the local store, with every answered write. Gives `None` if the space was deleted.
    pub load: Box<dyn Fn() -> BoxFuture<'static, Result<Option<TemporaryCopy>, AnyError>> + Send>,
}

/// A space in the local store. It is removed some time after this is dropped.
pub struct TemporaryCopy {
    pub key: SpaceKey,
    pub guard: Arc<dyn Any + Send + Sync>,
}

/// A server that is not part of a cluster.
pub struct SingleServer {
    host: Arc<Host>,
    attachments: Arc<Attachments>,
    rotation: Arc<Rotation>,
}

impl SingleServer {
    pub fn new(host: &Arc<Host>) -> Result<Self, OpenError> {
        let attachments = Arc::new(Attachments::new(host, attachments::own_blobs(&host.config, &host.store)?));
        Ok(Self { host: host.clone(), rotation: Arc::new(Rotation::new(host, &attachments)), attachments })
    }
}

#[async_trait]
impl Deployment for SingleServer {
    async fn start(&self, first_space: Id) -> Result<(), OpenError> {
        let created = self.host.create_space(first_space, SpaceRecord::default()).await;
        created.map_err(|refusal| self.host.failure().unwrap_or(FatalError(refusal.detail)))?;
        self.host.tasks.spawn(self.attachments.clone().collect_orphans());
        self.host.tasks.spawn(self.rotation.clone().run());
        Ok(())
    }

    async fn hand_over_spaces(&self) {}

    async fn leave(&self) {}

    fn require_ready(&self) -> Result<(), Refusal> {
        Ok(())
    }

    async fn find_space(&self, id: &Id) -> Result<Option<Arc<SpaceHandle>>, Refusal> {
        Ok(self.host.space(id))
    }

    fn local_copy(&self, id: &Id) -> Option<Arc<SpaceHandle>> {
        self.host.space(id)
    }

    async fn create_space(&self, id: Id, record: SpaceRecord) -> Result<Option<Arc<SpaceRow>>, Refusal> {
        Ok(self.host.create_space(id, record).await?.map(|space| space.catalog().space.clone()))
    }

    async fn list_spaces(&self, after: Option<Id>, limit: usize) -> Result<Vec<Arc<SpaceRow>>, Refusal> {
        let spaces = self.host.spaces().into_iter().filter(|space| Some(&space.id) > after.as_ref());
        Ok(spaces.take(limit).map(|space| space.catalog().space.clone()).collect())
    }

    /// A single server refuses to start with a damaged space, so it never has one.
    async fn delete_if_broken(&self, _: &Id) -> Result<bool, Refusal> {
        Ok(false)
    }

    async fn remote_spaces(&self) -> Result<Option<Vec<RemoteSpace>>, AnyError> {
        Ok(None)
    }

    fn sending_servers(&self) -> u32 {
        1
    }

    fn attachments(&self) -> &Arc<Attachments> {
        &self.attachments
    }

    fn vault(&self) -> &Vault {
        self.host.store.vault()
    }

    async fn key_state(&self) -> Result<rotation::RotationStatus, Refusal> {
        let (KeyState { in_use, is_settled, .. }, vault) = (self.host.store.key_state(), self.vault());
        let error = self.rotation.error();
        Ok(rotation::RotationStatus { current: vault.current(), in_use, ring: vault.ring(), is_settled, error })
    }

    async fn rotate_keys(&self) -> Result<(), Refusal> {
        self.rotation.reload_key_file(|_| Ok(())).await.map(drop)
    }

    fn key_switches(&self) -> u64 {
        0
    }

    /// A single server's rotation waits for the uploads that are under way, so it misses none.
    async fn require_same_key(&self, _: u64) -> Result<(), Refusal> {
        Ok(())
    }
}

//! The entry point for protocols: from a token and a space's id to a caller and a space.

use std::sync::Arc;

use waypost_engine::Caller;
use waypost_model::{Id, Refusal, TokenHash};

use crate::{
    attachments::Attachments,
    deployment::Deployment,
    host::{Host, SpaceHandle},
    secrets,
};

/// The running spaces, as a protocol sees them.
///
/// To serve a call, turn its token into a [`caller`](Self::caller), find [its space](Self::space_for), and open a
/// [`Session`](crate::session::Session) with the two.
pub struct Runtime {
    pub host: Arc<Host>,
    pub attachments: Arc<Attachments>,
    pub deployment: Arc<dyn Deployment>,
    admin_token: TokenHash,
}

impl Runtime {
    pub fn new(host: Arc<Host>, deployment: Arc<dyn Deployment>, admin_token: &str) -> Self {
        Self {
            host,
            attachments: deployment.attachments().clone(),
            deployment,
            admin_token: secrets::hash(admin_token),
        }
    }

    /// A secret for one purpose. It is the same after a restart, and on every node of a cluster.
    pub fn derived_secret(&self, purpose: &str) -> [u8; 32] {
        secrets::digest(&[purpose.as_bytes(), &self.admin_token.0])
    }

    /// Identifies the caller by a token. Only hashes are compared, so the timing reveals nothing of the administrator's
    /// token.
    pub fn caller(&self, token: &str) -> Caller {
        let hash = secrets::hash(token);
        if hash == self.admin_token { Caller::Administrator } else { Caller::Token(hash) }
    }

    /// The space, with every write that was answered before this call.
    pub async fn space(&self, id: &Id) -> Result<Option<Arc<SpaceHandle>>, Refusal> {
        match self.host.space(id) {
            // A space that is not a replica is always up to date. This path saves an allocation for each request.
            Some(space) if !space.is_replica() => Ok(Some(space)),
            _ => self.deployment.find_space(id).await,
        }
    }

    /// As [`space`](Self::space), but a missing one is refused. Only the administrator learns which spaces exist.
    pub async fn space_for(&self, caller: Caller, id: &Id) -> Result<Arc<SpaceHandle>, Refusal> {
        self.space(id).await?.ok_or_else(|| match caller {
            Caller::Administrator => Refusal::not_found("space", id),
            Caller::Token(_) | Caller::Signed(..) => Refusal::unauthorized(),
        })
    }
}

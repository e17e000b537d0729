//! Opens a session, by finding the user that a token or a JWT belongs to.

use std::sync::Arc;

use parking_lot::Mutex;
use waypost_engine::{Caller, commands};
use waypost_model::{Code, Grant, Id, Refusal, Time};

use super::{Purpose, Session, SessionState, scope};
use crate::{host::SpaceHandle, runtime::Runtime};

/// What a verified JWT says of its bearer.
pub struct SignedIn {
    pub id: Id,
    pub name: Option<String>,
    pub expires_at: Time,
}

impl Session {
    /// `caller` is what [`Runtime::caller`] gives for the token.
    pub fn open(
        runtime: &Arc<Runtime>,
        space: Arc<SpaceHandle>,
        token: &str,
        caller: Caller,
        purpose: Purpose,
    ) -> Result<Self, Refusal> {
        Self::new(runtime, space, token, caller, None, purpose)
    }

    /// Opens a session without waiting for this server's copy of the space to catch up. That is enough for a command,
    /// which the engine checks itself. On `None`, use [`open`](Self::open) with an up-to-date space.
    pub fn open_as_is(runtime: &Arc<Runtime>, space: &Id, token: &str, purpose: Purpose) -> Option<Self> {
        Self::open(runtime, runtime.deployment.local_copy(space)?, token, runtime.caller(token), purpose).ok()
    }

    /// Opens a session for the bearer of a JWT, and creates their user if it is new. `settings_saved_at` is the time of
    /// the JWT settings that the token was verified against.
    pub async fn sign_in(
        runtime: &Arc<Runtime>,
        space: Arc<SpaceHandle>,
        token: &str,
        SignedIn { id, name, expires_at }: SignedIn,
        settings_saved_at: Time,
    ) -> Result<Self, Refusal> {
        if space.catalog().users.named(&id).is_none() {
            space.submit(&runtime.host, commands::AdmitSigned { id: id.clone(), name })?.reply(&runtime.host).await?;
        }
        let user = space.catalog().users.named(&id).filter(|user| user.may_sign_in()).map(|user| user.key);
        let refusal =
            || Refusal::new(Code::Unauthorized, "a JWT can't stand for a guest, or for staff whom it did not make");
        let caller = Caller::Signed(user.ok_or_else(refusal)?, settings_saved_at);
        Self::new(runtime, space, token, caller, Some(expires_at), Purpose::Anything)
    }

    fn new(
        runtime: &Arc<Runtime>,
        space: Arc<SpaceHandle>,
        token: &str,
        caller: Caller,
        jwt_expires_at: Option<Time>,
        purpose: Purpose,
    ) -> Result<Self, Refusal> {
        let catalog = space.catalog();
        let (user, grant) = catalog.identify(caller)?;
        let grant = Grant { expires_at: jwt_expires_at.or(grant.expires_at), ..grant };
        scope::require_unexpired(caller, grant)?;
        scope::require_scope(grant, purpose)?;
        let (me, is_guest) = (user.map(|user| (user.key, user.id.clone())), user.is_some_and(|user| user.is_guest()));
        let checked_in = Mutex::new(Arc::downgrade(&catalog));
        let (runtime, token, generation) = (runtime.clone(), token.into(), space.generation());
        Ok(Self(Arc::new(SessionState { runtime, space, token, caller, me, grant, is_guest, generation, checked_in })))
    }
}

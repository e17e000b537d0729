//! What one token may do in one space. A session takes and gives typed values, so each protocol only translates.

mod calls;
mod cursor;
mod history;
mod inbox;
mod location_search;
mod opening;
mod positions;
mod reports;
mod scope;
mod stream_guard;
mod upload;

use std::{
    ops::Deref,
    sync::{Arc, Weak},
    time::Instant,
};

use parking_lot::Mutex;
use tokio::sync::OwnedMutexGuard;
use waypost_engine::{Basis, Caller, Catalog, RecordId, Request, TypedCommand, User, Viewer, commands};
use waypost_model::{Code, Grant, Id, JwtRecord, Refusal, Retry, Time, UserKey};

use crate::{
    clock,
    host::{Host, Pending, SpaceHandle, StoredSpace},
    limits::{QuotaSlot, SlotKind},
    runtime::Runtime,
    secrets,
};

pub use calls::UserState;
pub use cursor::ClientCursor;
pub use history::{History, Stop, StopRule, Trip};
pub use inbox::{InboxReader, InboxView};
pub use location_search::{FoundUser, LocationSearch, SearchCursor};
pub use opening::SignedIn;
pub use positions::{LiveMap, PositionReader};
pub use reports::ReportAnswer;
pub use scope::Purpose;
pub use stream_guard::StreamGuard;
pub use upload::{LONGEST_UPLOAD, Upload};

/// One token's access to one space.
///
/// Call [`admit`](Self::admit) once for each call of the client's. Then read the committed records through a
/// [`view`](Self::view), or [`ask`](Self::ask) the engine a command. Both check the token again, so a revocation holds
/// at once. A session keeps no catalog, so one that stays open for days keeps no old records in memory.
#[derive(Clone)]
pub struct Session(Arc<SessionState>);

/// The state behind a [`Session`]. It has its own reference count, so that a clone writes to no memory that other
/// sessions use.
pub struct SessionState {
    pub runtime: Arc<Runtime>,
    pub space: Arc<SpaceHandle>,
    token: Box<str>,
    caller: Caller,
    /// The caller's key and id. `None` for the administrator.
    me: Option<(UserKey, Id)>,
    /// The scope and expiry of the token or JWT.
    grant: Grant,
    is_guest: bool,
    /// The space's generation when the session was opened. The session ends when that changes.
    generation: u64,
    /// The last catalog in which the token was found valid. The check is repeated only when a change makes a new
    /// catalog.
    checked_in: Mutex<Weak<Catalog>>,
}

impl Deref for Session {
    type Target = SessionState;

    fn deref(&self) -> &SessionState {
        &self.0
    }
}

/// The committed records, and the caller among them.
pub struct View {
    pub catalog: Arc<Catalog>,
    /// The caller, who exists in `catalog`. `None` for the administrator.
    user: Option<UserKey>,
}

impl View {
    pub fn viewer(&self) -> Viewer<'_> {
        let find = |key| Viewer::User(self.catalog.users.get(key).expect("a view is made for a user of its catalog"));
        self.user.map_or(Viewer::Administrator, find)
    }

    pub fn now(&self) -> Time {
        self.catalog.time(clock::now())
    }

    /// The user with this id, if the caller may act for them.
    pub fn acting_for(&self, id: &Id) -> Result<&Arc<User>, Refusal> {
        self.catalog.acting_for(self.viewer(), id)
    }

    /// The caller's key if they are a member. Rates and quotas apply only to members.
    pub fn member(&self) -> Option<UserKey> {
        self.viewer().key().filter(|_| !self.viewer().is_staff())
    }

    /// The space's JWT settings, which only a service may read.
    pub fn jwt(&self) -> Result<&JwtRecord, Refusal> {
        self.viewer().require_service("read whose JWTs a space takes")?;
        let saved = self.catalog.space.jwt.as_ref();
        saved.map(|(record, _)| record).ok_or_else(|| Refusal::new(Code::NotFound, "the space takes no JWTs"))
    }
}

impl Session {
    /// The latest committed records. Refuses if the token is no longer valid.
    pub fn view(&self) -> Result<View, Refusal> {
        self.view_of(self.space.catalog())
    }

    fn view_of(&self, catalog: Arc<Catalog>) -> Result<View, Refusal> {
        self.space.require_generation(self.generation)?;
        scope::require_unexpired(self.caller, self.grant)?;
        let (user, mut checked_in) = (self.me.as_ref().map(|(key, _)| *key), self.checked_in.lock());
        if checked_in.as_ptr() != Arc::as_ptr(&catalog) {
            if catalog.authenticate(self.caller)?.map(|user| user.key) != user {
                return Err(Refusal::unauthorized());
            }
            *checked_in = Arc::downgrade(&catalog);
        }
        Ok(View { user, catalog })
    }

    /// The view in which to show the reply to a command. Unlike [`view`](Self::view), it does not check the token: a
    /// command that was applied is answered so, even if its token was revoked just after it.
    pub fn view_for_reply(&self) -> Result<View, Refusal> {
        let catalog = self.space.catalog();
        let user = self.own_key().map(|key| catalog.users.get(key).map(|_| key).ok_or_else(Refusal::unauthorized));
        Ok(View { user: user.transpose()?, catalog })
    }

    /// Waits until this server's copy of the space has every write that any server has answered.
    pub async fn sync(&self) -> Result<(), Refusal> {
        // Boxed, since otherwise every socket's future would reserve room for this one.
        if self.space.is_replica() { Box::pin(self.space.sync(self.host())).await } else { Ok(()) }
    }

    /// Counts one call against a member's rate.
    pub fn admit(&self) -> Result<(), Refusal> {
        let view = self.view()?;
        self.note_activity(&view);
        let rate_per_s = view.catalog.space.record.member_rate_per_s;
        let member = (rate_per_s > 0.0).then(|| view.member()).flatten();
        member.map_or(Ok(()), |member| self.space.members.admit(member, rate_per_s))
    }

    /// Keeps a guest from being deleted as idle.
    fn note_activity(&self, view: &View) {
        let is_due = |guest: &User| guest.is_due_a_touch(&view.catalog.space, view.now());
        if self.is_guest && view.viewer().user().is_some_and(is_due) {
            // If the queue is full, the guest's next call tries again.
            _ = self.submit(commands::Touch, None);
        }
    }

    pub fn host(&self) -> &Arc<Host> {
        &self.runtime.host
    }

    /// The space's rows that stay on the disk. The caller must check who may see them.
    pub fn stored(&self) -> StoredSpace {
        StoredSpace::new(self.host(), &self.space)
    }

    fn own_key(&self) -> Option<UserKey> {
        self.me.as_ref().map(|(key, _)| *key)
    }

    pub fn own_id(&self) -> Option<&Id> {
        self.me.as_ref().map(|(_, id)| id)
    }

    /// Turns `me` into the caller's id.
    pub fn user_id(&self, id: Id) -> Result<Id, Refusal> {
        if id.as_str() != "me" {
            return Ok(id);
        }
        let no_user = || Refusal::new(Code::InvalidField, "the administrator is not a user, so `me` names no one");
        self.own_id().cloned().ok_or_else(no_user)
    }

    /// Identifies a call that has an `Idempotency-Key`. The caller's token is part of it, since a new token is derived
    /// from that.
    pub fn retry(&self, key: &[u8], target: &str, body: &[u8]) -> Retry {
        secrets::retry(key, &[self.token.as_bytes(), target.as_bytes(), body])
    }

    /// Queues a command as the caller. Commands are applied in the order of these calls.
    pub fn submit<C: TypedCommand>(&self, command: C, retry: Option<Retry>) -> Result<Pending<C::Reply>, Refusal> {
        let request = Request { caller: self.caller, command: command.into(), retry, basis: None };
        self.space.submit_request(self.host(), request, self.metered())
    }

    /// Queues a command that the engine applies only if the record in `basis` is still that version.
    pub fn submit_if<C: TypedCommand>(
        &self,
        command: C,
        basis: Option<Box<Basis>>,
    ) -> Result<Pending<C::Reply>, Refusal> {
        let request = Request { caller: self.caller, command: command.into(), retry: None, basis };
        self.space.submit_request(self.host(), request, self.metered())
    }

    /// Makes the caller's other conditional edits of this record wait, so that they do not force each other to retry.
    pub async fn lock_record(&self, record: RecordId) -> OwnedMutexGuard<()> {
        self.space.record_locks.take(self.own_key(), record).await
    }

    /// The member to charge for processor time. `None` for staff, and in a space that sets no rate for its members.
    pub fn metered(&self) -> Option<UserKey> {
        let catalog = self.space.catalog();
        let user = catalog.users.get(self.me.as_ref().filter(|_| catalog.space.record.member_rate_per_s > 0.0)?.0)?;
        (!Viewer::User(user).is_staff()).then_some(user.key)
    }

    /// Submits a command, and waits for its reply.
    pub async fn ask<C: TypedCommand>(&self, command: C) -> Result<C::Reply, Refusal> {
        self.submit(command, None)?.reply(self.host()).await
    }

    /// Counts one query against the number that a member may have under way.
    pub fn take_query_slot(&self) -> Result<Option<QuotaSlot>, Refusal> {
        self.take_slot(&self.view()?, SlotKind::Query, self.host().config.limits.member_queries)
    }

    fn take_slot(&self, view: &View, kind: SlotKind, limit: usize) -> Result<Option<QuotaSlot>, Refusal> {
        view.member().map(|member| QuotaSlot::take(&self.space.members, member, kind, limit)).transpose()
    }

    /// Runs a read whose cost grows with the space. It counts as one of a member's queries.
    pub async fn scan<T: Send + 'static>(
        &self,
        read: impl FnOnce(&View) -> Result<T, Refusal> + Send + 'static,
    ) -> Result<T, Refusal> {
        let slot = self.take_query_slot()?;
        self.run_blocking(move |view| (read(view), slot).0).await
    }

    /// Runs slow work off the threads that serve requests. A member is metered for it.
    pub async fn run_blocking<T: Send + 'static>(
        &self,
        work: impl FnOnce(&View) -> Result<T, Refusal> + Send + 'static,
    ) -> Result<T, Refusal> {
        let (session, asked_at) = (self.clone(), Instant::now());
        self.host().scan(move || session.space.meter.read(session.metered(), asked_at, || work(&session.view()?))).await
    }
}

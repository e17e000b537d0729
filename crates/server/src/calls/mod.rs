//! The JSON side of a session, which HTTP and the socket share. It parses bodies into typed commands, and renders their
//! replies.

mod answer;
mod batch;
mod commands;
mod edits;
mod inbox;
mod jwt;
mod jwt_signatures;
mod query;
mod records;

use std::{ops::Deref, sync::Arc};

use serde::Deserialize;
use waypost_api::{Limits, common::json, diagnostics::noise::Noise};
use waypost_engine::Caller;
use waypost_model::{Code, Id, Refusal};
use waypost_runtime::session::{Purpose, Session};

use crate::app::App;

pub use answer::Render;
pub use edits::{Attempt, Edit, Verb};
pub use inbox::PageSize;

/// A [`Session`] that takes and gives JSON. It dereferences to the `Session`, and is cheap to clone.
///
/// Open a session with [`App::open_session`], and wrap it with [`new`](Self::new). Then:
/// - To change something, build a command (see `commands.rs`), queue it with `submit`, and pass the result to
///   [`answer`](Self::answer).
/// - To PUT, PATCH or DELETE a record, call [`edit`](Self::edit), which handles patches and preconditions.
/// - To read records, use `view`, or `scan` for a read that may be slow. To read an inbox, call
///   [`next_page`](Self::next_page).
///
/// Parse bodies with [`parse`](Self::parse), which applies the caller's limits.
#[derive(Clone)]
pub struct ApiSession(Arc<(Session, Arc<App>)>);

impl Deref for ApiSession {
    type Target = Session;

    fn deref(&self) -> &Session {
        &self.0.0
    }
}

impl App {
    /// Opens a session for a token or a JWT.
    pub async fn open_session(&self, space: &Id, token: &str, purpose: Purpose) -> Result<Session, Refusal> {
        let caller = self.runtime.caller(token);
        let space = self.runtime.space_for(caller, space).await?;
        let may_be_jwt = caller != Caller::Administrator && token.contains('.');
        match may_be_jwt.then(|| space.catalog().space.jwt.clone()).flatten() {
            // Boxed, to keep the future of every other request small.
            Some((settings, saved_at)) => {
                Box::pin(async move {
                    let keys = space.extensions.get_or_default();
                    let bearer = jwt::verify(&self.delivery.providers, &keys, &settings, token).await?;
                    Session::sign_in(&self.runtime, space, token, bearer, saved_at).await
                })
                .await
            }
            None => Session::open(&self.runtime, space, token, caller, purpose),
        }
    }
}

impl ApiSession {
    pub fn new(app: &Arc<App>, session: Session) -> Self {
        Self(Arc::new((session, app.clone())))
    }

    pub fn app(&self) -> &Arc<App> {
        &self.0.1
    }

    /// The noise for this space's blurred counts.
    pub fn noise(&self) -> Noise {
        Noise::new(self.app().runtime.derived_secret("noise"), self.space.number)
    }

    pub fn limits(&self) -> &Limits {
        &self.app().limits
    }

    /// Returns `limit`, or the limit on a member's body if the caller is a member and that is lower.
    pub fn own_body_limit(&self, limit: usize) -> Result<usize, Refusal> {
        let members = self.limits().member_body_bytes;
        Ok(if limit > members && self.view()?.member().is_some() { members } else { limit })
    }

    pub fn parse<'a, T: Deserialize<'a>>(&self, body: &'a [u8]) -> Result<T, Refusal> {
        self.check_size(body)?;
        json::parse(body, self.limits().max_nesting)
    }

    fn check_size(&self, body: &[u8]) -> Result<(), Refusal> {
        let (limits, most) = (self.limits(), self.limits().member_values());
        if body.len() > self.own_body_limit(body.len())? {
            let detail = format!("over the limit of {} bytes in a member's body", limits.member_body_bytes);
            return Err(Refusal::new(Code::TooLarge, detail));
        }
        if body.len() > most && !self.view()?.viewer().is_staff() && json::has_more_values_than(body, most) {
            let vertices = limits.member_vertices;
            let detail =
                format!("over the limit of {most} values in a member's body, or {vertices} vertices in a shape");
            return Err(Refusal::new(Code::OverLimit, detail));
        }
        Ok(())
    }
}

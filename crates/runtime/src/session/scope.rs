//! What a token's scope and expiry allow.
//!
//! A session is opened for a [`Purpose`], and only the routes that take reports ask for less than `Anything`. So every
//! other route, stream and socket refuses a limited token by default.

use waypost_engine::{Caller, commands};
use waypost_model::{Code, Grant, Id, Link, Refusal, ShareRecord, TokenHash, TokenRecord, TokenScope, TokenSeed};

use super::Session;
use crate::{clock, secrets};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    Anything,
    Reporting,
}

fn only_reports() -> Refusal {
    Refusal::forbidden("this token's scope only lets it report where its own user is")
}

pub(super) fn require_unexpired(caller: Caller, grant: Grant) -> Result<(), Refusal> {
    if grant.expires_at.is_none_or(|expires_at| clock::now() < expires_at) {
        return Ok(());
    }
    let what = if matches!(caller, Caller::Signed(..)) { "JWT" } else { "token" };
    Err(Refusal::new(Code::Unauthorized, format!("the {what} has expired")))
}

pub(super) fn require_scope(grant: Grant, purpose: Purpose) -> Result<(), Refusal> {
    if grant.scope == TokenScope::Full || purpose == Purpose::Reporting { Ok(()) } else { Err(only_reports()) }
}

impl Session {
    pub(super) fn is_limited(&self) -> bool {
        self.grant.scope != TokenScope::Full
    }

    pub fn may_see_friends(&self) -> bool {
        matches!(self.grant.scope, TokenScope::Full | TokenScope::ReportAndFriends)
    }

    /// A limited token reports for no one else, even if its user is a service, and can't ask for the inbox with
    /// `after`.
    pub(super) fn check_report(&self, user: &Id, after: Option<u64>) -> Result<(), Refusal> {
        if self.is_limited() && (self.own_id() != Some(user) || after.is_some()) { Err(only_reports()) } else { Ok(()) }
    }

    /// Refuses a token that expires. Call it before an action that grants access with no end.
    pub fn require_lasting(&self, action: &str) -> Result<(), Refusal> {
        match (self.caller, self.grant.expires_at) {
            (Caller::Token(_), Some(_)) => Err(Refusal::forbidden(format!("a token that expires can't {action}"))),
            _ => Ok(()),
        }
    }

    /// A link's token is made as any other, but it is no user's.
    pub fn make_link(&self, user: Id, record: ShareRecord, link: impl FnOnce(TokenHash) -> Link) -> commands::MakeLink {
        let (id, seed) = (secrets::random_id(), TokenSeed(rand::random()));
        let link = Box::new(link(secrets::hash(&self.new_token(seed))));
        commands::MakeLink { user, id, record: Box::new(record), link, seed }
    }

    pub fn make_token(&self, user: Id, record: TokenRecord) -> Result<commands::IssueToken, Refusal> {
        if matches!(self.caller, Caller::Signed(..)) && !self.view()?.viewer().is_service() {
            return Err(Refusal::forbidden("a JWT can't make a token, which would outlast it; a service can"));
        }
        if let Some(end) = self.grant.expires_at.filter(|end| !end.has_reached(record.expires_at)) {
            self.require_lasting(&format!("make one that outlasts it: give an `expires_at` no later than {end}"))?;
        }
        let (id, seed) = (secrets::random_id(), TokenSeed(rand::random()));
        let hash = secrets::hash(&self.new_token(seed));
        Ok(commands::IssueToken { user, id, hash, seed, record })
    }
}

//! A user's tokens. The engine only ever has their hashes.
//!
//! No timer erases an expired token, so a clock that is ahead for a while loses none.

use std::sync::Arc;

use waypost_model::{Id, ROW_BYTES, Refusal, Row, Time, TokenHash, TokenRecord, TokenRow, TokenSeed, UserKey};

use crate::{
    catalog::{User, Viewer},
    command::NewToken,
    rules::Rules,
    transaction::Transaction,
};

pub fn make(
    rules: &mut Rules,
    tx: &mut Transaction,
    viewer: Viewer<'_>,
    user: &Id,
    (id, hash, seed): (Id, TokenHash, TokenSeed),
    record: Option<Box<TokenRecord>>,
) -> Result<NewToken, Refusal> {
    let (user, now) = (rules.catalog().acting_for(viewer, user)?, tx.now());
    if now.has_reached(record.as_ref().and_then(|record| record.expires_at)) {
        return Err(Refusal::invalid("/expires_at", format!("`expires_at` has passed: it is now {now}")));
    }
    let (key, replaced) = (user.key, token_to_replace(rules, user, now));
    let kept = user.tokens.size() - usize::from(replaced.is_some());
    Viewer::User(user).check_quota("tokens", kept, rules.quotas().tokens)?;
    let name_bytes = record.as_ref().and_then(|record| record.name.as_ref()).map_or(0, String::len);
    rules.check_room(viewer, None, ROW_BYTES + name_bytes)?;
    if let Some(replaced) = replaced {
        rules.delete(tx, Row::Token(replaced));
    }
    add(rules, tx, key, (id.clone(), hash), record);
    Ok(NewToken { id, seed })
}

/// For a user who has a full quota of tokens: the token that expired first, unless erasing it is held.
fn token_to_replace(rules: &Rules, user: &User, now: Time) -> Option<Arc<TokenRow>> {
    if user.tokens.size() < rules.quotas().tokens {
        return None;
    }
    let erasure_time = rules.timeline().erasure_time(now);
    let expired = user.tokens.values().filter(|token| erasure_time.has_reached(token.grant().expires_at));
    expired.min_by_key(|token| token.grant().expires_at).cloned()
}

pub(super) fn add(
    rules: &mut Rules,
    tx: &mut Transaction,
    user: UserKey,
    (id, hash): (Id, TokenHash),
    record: Option<Box<TokenRecord>>,
) {
    let row = TokenRow { key: tx.new_key(), user, id, hash, created_at: tx.now(), record, ended: None };
    rules.store(tx, Row::Token(Arc::new(row)));
}

/// The clock has gone back from `from`. This marks the user's tokens that had expired by then, so that they stay
/// expired.
pub(super) fn keep_expired(rules: &mut Rules, tx: &mut Transaction, user: UserKey, from: Time) {
    for token in rules.catalog().users[user].clone().tokens.values() {
        let expires_at = token.grant().expires_at;
        if from.has_reached(expires_at) && !tx.now().has_reached(expires_at) {
            rules.store(tx, Row::Token(Arc::new(TokenRow { ended: Some(true), ..TokenRow::clone(token) })));
        }
    }
}

pub fn revoke(rules: &mut Rules, tx: &mut Transaction, viewer: Viewer<'_>, user: &Id, id: &Id) -> Result<(), Refusal> {
    let user = rules.catalog().acting_for(viewer, user)?;
    let token = user.tokens.get(id).cloned().ok_or_else(|| Refusal::not_found("token", id))?;
    rules.delete(tx, Row::Token(token));
    Ok(())
}

#[cfg(test)]
mod tests {
    use minicbor::Decode;
    use waypost_model::TokenScope;

    use super::*;
    use crate::command::Command;

    /// As far as a release of format 1 knows the commands for tokens.
    #[derive(Decode)]
    enum OldCommand {
        #[n(4)]
        MakeToken {},
    }

    #[test]
    fn an_owner_of_an_older_release_makes_a_plain_token_and_refuses_a_limited_one() {
        let is_understood =
            |command| minicbor::decode::<OldCommand>(&minicbor::to_vec::<Command>(command).unwrap()).is_ok();
        let (user, id) = (Id::from_static("ann"), Id::from_static("t"));
        let (hash, seed) = (TokenHash([0; 32]), TokenSeed([0; 32]));
        let record = Box::new(TokenRecord { scope: TokenScope::Report, ..TokenRecord::default() });
        assert!(is_understood(Command::MakeToken { user: user.clone(), id: id.clone(), hash, seed }));
        assert!(!is_understood(Command::MakeTokenWith { user, id, hash, seed, record }));
    }
}

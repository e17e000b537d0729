//! A user's tokens. Only their hashes are ever here.

use std::sync::Arc;

use waypost_model::{Id, ROW_BYTES, Refusal, Row, RowKey, TokenHash, TokenRow, TokenSeed, UserKey};

use crate::{Reply, Space, Viewer};

impl Space {
    pub(crate) fn make_token(
        &mut self,
        viewer: Viewer<'_>,
        user: &Id,
        id: Id,
        hash: TokenHash,
        seed: TokenSeed,
    ) -> Result<Reply, Refusal> {
        let user = self.catalog.acting_for(viewer, user)?;
        Viewer::User(user).check_quota("tokens", user.tokens.size(), self.quotas.tokens)?;
        self.check_room(viewer, None, ROW_BYTES)?;
        self.store_token(user.key, id.clone(), hash);
        Ok(Reply::Token { id, seed })
    }

    pub(crate) fn store_token(&mut self, user: UserKey, id: Id, hash: TokenHash) {
        let row = Arc::new(TokenRow { key: self.journal.new_key(), user, id, hash, created_at: self.now });
        self.journal.put(Row::Token(row.clone()));
        self.catalog.put_token(row);
    }

    pub(crate) fn revoke_token(&mut self, viewer: Viewer<'_>, user: &Id, id: &Id) -> Result<Reply, Refusal> {
        let user = self.catalog.acting_for(viewer, user)?;
        let token = user.tokens.get(id).cloned().ok_or_else(|| Refusal::not_found("token", id))?;
        self.remove_token(&token);
        Ok(Reply::Done)
    }

    pub(crate) fn remove_token(&mut self, token: &TokenRow) {
        self.catalog.remove_token(token);
        self.journal.delete(RowKey::Token(token.key));
    }
}

//! The calls that need more than one command to the engine: the caller's token, or a read from the disk.

use std::sync::Arc;

use waypost_engine::{Caller, Explanation, GroupAction, ReaderState, commands};
use waypost_model::{
    Attrs, CommentKey, CommentRow, Condition, Id, Reads, Refusal, Time, TokenSeed, UserDelivery, Visit,
};

use super::Session;
use crate::secrets;

/// A user's visits and context, as a filter reads them.
#[derive(Default)]
pub struct UserState {
    visits: Vec<Visit>,
    context: Attrs,
}

impl UserState {
    pub fn get(&self) -> ReaderState<'_> {
        ReaderState { visits: &self.visits, context: Some(&self.context), account: None }
    }
}

impl Session {
    /// The id of the caller's token. `None` for a JWT and for the administrator.
    pub fn token_id(&self) -> Option<Id> {
        let (view, Caller::Token(hash)) = (self.view().ok()?, self.caller) else { return None };
        view.viewer().user()?.tokens.values().find(|token| token.hash == hash).map(|token| token.id.clone())
    }

    /// The token that the caller made with this seed. Only its hash is stored, so a retry derives it again.
    pub fn new_token(&self, seed: TokenSeed) -> String {
        secrets::derive_token(&self.token, seed)
    }

    /// The code of the invitation that the caller made with this seed.
    pub fn invitation_code(&self, seed: TokenSeed) -> String {
        secrets::invitation_code(&self.token, seed)
    }

    pub fn invite(&self, group: Id, expires_at: Option<Time>) -> commands::Group {
        let seed = TokenSeed(rand::random());
        let hash = secrets::hash_of_code(&self.invitation_code(seed));
        commands::Group { id: group, action: GroupAction::Invite { id: secrets::random_id(), hash, seed, expires_at } }
    }

    /// Finds the comment on the disk, and checks the deletion. The engine checks it again, but has to wait for the disk
    /// to do so.
    pub async fn delete_comment(&self, publication: Id, id: Id) -> Result<commands::DeleteComment, Refusal> {
        let row = self.find_comment(publication.clone(), id.clone()).await?;
        let view = self.view()?;
        view.catalog.check_comment_deletion(view.viewer(), &publication, row.writer, view.now())?;
        Ok(commands::DeleteComment { publication, id, key: row.key })
    }

    /// Flags a publication, or one of its comments.
    pub async fn flag(
        &self,
        publication: Id,
        comment: Option<Id>,
        reason: Option<String>,
    ) -> Result<commands::Flag, Refusal> {
        let comment = match comment {
            Some(id) => Some((self.find_comment(publication.clone(), id.clone()).await?.key, id)),
            None => None,
        };
        Ok(commands::Flag { id: secrets::random_id(), publication, comment, reason })
    }

    /// The caller must check who may see the comment.
    async fn find_comment(&self, publication: Id, id: Id) -> Result<Arc<CommentRow>, Refusal> {
        let stored = self.stored();
        self.scan(move |view| {
            let thread = view.catalog.publications.named(&publication).map(|on| stored.comments(on.key, CommentKey(0)));
            let found = thread.into_iter().flatten().find(|row| !row.as_ref().is_ok_and(|row| row.id != id));
            found.unwrap_or_else(|| {
                view.catalog.find_publication(view.viewer(), &publication, view.now())?;
                Err(Refusal::not_found("comment", &id))
            })
        })
        .await
    }

    /// Why a user would or would not get a publication, and what they did get, if it is tracked.
    pub async fn explain(
        &self,
        user: Id,
        publication: Id,
    ) -> Result<(Explanation, Option<Vec<UserDelivery>>), Refusal> {
        let explanation = self.ask(commands::Explain { user, publication }).await?;
        let (space, user, tracked) = (self.space.key, explanation.user, explanation.tracked);
        let read = self
            .host()
            .read_disk(move |store| tracked.map(|key| store.deliveries(space, key, user..=user, |_| true)).transpose());
        Ok((explanation, read.await?))
    }

    /// The visits and context of a user, or else of the caller. If no filter reads them, they are left empty and no
    /// command is sent.
    pub fn user_state_for<'a, F: IntoIterator<Item = &'a Condition>>(
        &self,
        user: Option<&Id>,
        filters: F,
    ) -> impl Future<Output = Result<UserState, Refusal>> + use<'_, F> {
        let (is_read, user) = (Reads::of(filters).intersects(Reads::WHEREABOUTS | Reads::CONTEXT), user.cloned());
        async move {
            let (visits, context) =
                if is_read { self.ask(commands::Situation(user)).await? } else { Default::default() };
            Ok(UserState { visits, context })
        }
    }
}

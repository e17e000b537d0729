use std::{collections::VecDeque, sync::Arc};

use utoipa_axum::routes;
use waypost_model::{CommentKey, CommentRow, PublicationKey};
use waypost_store::StoreError;

use super::{Routes, call::Call, respond::Outcome};
use crate::{
    app::unreadable,
    session::{Answer, Session},
    wire::{
        comment::{Comment, CommentFields},
        page::{Page, Paging},
    },
};

/// A comment may be as large as a body, so they are read a few at a time.
const COMMENTS_PER_READ: usize = 32;

pub fn routes() -> Routes {
    Routes::new().routes(routes!(list_comments, post_comment))
}

/// List a publication's comments, oldest first
#[utoipa::path(get, path = "/v1/spaces/{space}/publications/{id}/comments", params(Paging),
    responses((status = 200, body = Page<Comment>)))]
async fn list_comments(call: Call<Paging>) -> Outcome {
    let (id, paging, session) = (call.id("id")?, call.params, call.session.clone());
    let answer = call.session.scan(move |view| {
        let publication = view.catalog.find_publication(view.viewer(), &id, view.now())?.key;
        let first = paging.after::<u64>()?.map_or(0, |last| last.saturating_add(1));
        let mut thread = Thread { session: &session, publication, next: first, read: VecDeque::new(), error: None };
        // A writer may be newer than the view.
        let show = |row: Arc<CommentRow>| Some((row.key.0, Comment::new(&session.space.catalog(), &row)?));
        let page = paging.page(thread.by_ref().filter_map(show))?;
        thread.error.map_or(Ok(()), |error| Err(unreadable(error)))?;
        // So may a comment, and the reader may have left the audience before it.
        let view = session.view()?;
        view.catalog.find_publication(view.viewer(), &id, view.now())?;
        Ok(Answer::ok(page))
    });
    Ok(answer.await?)
}

struct Thread<'a> {
    session: &'a Session,
    publication: PublicationKey,
    next: u64,
    read: VecDeque<Arc<CommentRow>>,
    error: Option<StoreError>,
}

impl Iterator for Thread<'_> {
    type Item = Arc<CommentRow>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.read.is_empty() {
            let (store, keys) = (&self.session.app.host.store, CommentKey(self.next)..=CommentKey(u64::MAX));
            match store.comments(self.session.space.key, self.publication, keys, COMMENTS_PER_READ) {
                Ok(rows) => self.read = rows.into(),
                Err(error) => self.error = Some(error),
            }
        }
        self.read.pop_front().inspect(|row| self.next = row.key.0 + 1)
    }
}

/// Comment on a publication
///
/// Its author and earlier commenters are notified, bar the writer.
#[utoipa::path(post, path = "/v1/spaces/{space}/publications/{id}/comments", request_body = CommentFields,
    responses((status = 201, body = Comment)))]
async fn post_comment(mut call: Call) -> Outcome {
    let body = call.bytes().await?;
    let command = call.session.comment(call.id("id")?, &body)?;
    call.run(command).await
}

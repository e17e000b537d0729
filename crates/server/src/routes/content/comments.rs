//! The routes for comments on publications.

use std::sync::Arc;

use itertools::Itertools;
use utoipa_axum::routes;
use waypost_api::{
    common::{
        answer::Answer,
        page::{Page, Paging},
    },
    records::comment::{Comment, CommentFields},
};
use waypost_model::{CommentKey, CommentRow};

use crate::http::{Routes, request::Call, response::HandlerResult};

pub fn routes() -> Routes {
    Routes::new().routes(routes!(list_comments, post_comment)).routes(routes!(delete_comment))
}

/// List a publication's comments, oldest first
#[utoipa::path(get, path = "/v1/spaces/{space}/publications/{id}/comments", params(Paging),
    responses((status = 200, body = Page<Comment>)))]
async fn list_comments(call: Call<Paging>) -> HandlerResult {
    let (id, paging, session) = (call.id("id")?, call.params, call.session.clone());
    let answer = call.session.scan(move |view| {
        let publication = view.catalog.find_publication(view.viewer(), &id, view.now())?.key;
        let first = paging.after::<u64>()?.map_or(0, |last| last.saturating_add(1));
        let rows = session.stored().comments(publication, CommentKey(first));
        // Use the latest catalog, because a comment's writer may be newer than the view.
        let show = |row: Arc<CommentRow>| Some((row.key.0, Comment::new(&session.space.catalog(), &row)?));
        let is_shown = |row: &Arc<CommentRow>| session.space.catalog().shows_comment(view.viewer(), row);
        let page = rows.process_results(|rows| paging.page(rows.filter(is_shown).filter_map(show)))??;
        // Check access again. A comment may be newer than the view, and the reader may have left the audience before it
        // was written.
        let view = session.view()?;
        view.catalog.find_publication(view.viewer(), &id, view.now())?;
        Ok(Answer::ok(page))
    });
    Ok(answer.await?)
}

/// Comment on a publication
///
/// The publication's author and earlier commenters are notified, except the comment's writer. The call is refused if
/// the publication has `comments` off.
#[utoipa::path(post, path = "/v1/spaces/{space}/publications/{id}/comments", request_body = CommentFields,
    responses((status = 201, body = Comment)))]
async fn post_comment(mut call: Call) -> HandlerResult {
    let body = call.bytes().await?;
    let command = call.session.comment(call.id("id")?, &body)?;
    call.run(command).await
}

/// Delete a comment
///
/// For the comment's writer, the publication's author, and staff. Inboxes then show the comment as withdrawn.
#[utoipa::path(delete, path = "/v1/spaces/{space}/publications/{id}/comments/{comment}", responses((status = 204)))]
async fn delete_comment(call: Call) -> HandlerResult {
    let (publication, id) = (call.id("id")?, call.id("comment")?);
    let command = call.session.delete_comment(publication, id).await?;
    call.run(command).await
}

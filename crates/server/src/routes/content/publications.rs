//! The routes for publications and queries.

use serde::Deserialize;
use utoipa::IntoParams;
use utoipa_axum::routes;
use waypost_api::{
    common::{
        answer::Answer,
        edit::MergePatch,
        page::{Page, Paging},
        values::Name,
    },
    records::{
        publication::{Publication, PublicationFields},
        standing::AllClearFields,
    },
    search::query::{Found, QueryFields},
};
use waypost_engine::{RecordId, commands};
use waypost_model::{Id, PublicationRow, Time};

use crate::http::{Routes, request::Call, response::HandlerResult};

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(list_publications, post_publication))
        .routes(routes!(get_publication, put_publication, patch_publication, delete_publication))
        .routes(routes!(cancel_publication))
        .routes(routes!(query))
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
struct NotifyParams {
    /// Notify the users who received the publication as an item and are still in its audience. The publication must
    /// have `track` on.
    #[serde(default)]
    notify: bool,
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
struct ListParams {
    /// Only publications that are held, or only those that are not.
    held: Option<bool>,
    /// Only standing publications, or only the others.
    standing: Option<bool>,
    /// Only publications that have expired or were cancelled, or only the others.
    ended: Option<bool>,
    /// Sort by urgency, not by id: those that have not ended by priority and then by their last change, and then the
    /// others by their end. The latest come first.
    #[serde(default)]
    urgent_first: bool,
    /// Only publications by this user, or by the caller with `me`. Another user's anonymous ones are left out.
    #[param(value_type = Option<String>, min_length = 1, max_length = 256)]
    author: Option<Name>,
    /// The most items to return: 1 to 1000. By default, 100.
    limit: Option<usize>,
    /// The `cursor` of the previous page.
    cursor: Option<String>,
}

/// List the publications that the caller may read, by id
///
/// The list includes expired publications. To search the live ones, use a query.
#[utoipa::path(get, path = "/v1/spaces/{space}/publications", params(ListParams),
    responses((status = 200, body = Page<Publication>)))]
async fn list_publications(Call { session, params, .. }: Call<ListParams>) -> HandlerResult {
    let ListParams { held, standing, ended, urgent_first, author, limit, cursor } = params;
    let (paging, author) = (Paging { limit, cursor }, author.map(|author| session.user_id(author.0)).transpose()?);
    let answer = session.scan(move |view| {
        let (catalog, viewer, now) = (&view.catalog, view.viewer(), view.now());
        let readable =
            catalog.publications.after(if urgent_first { None } else { paging.after_id()? }).filter(|each| {
                held.is_none_or(|held| catalog.is_held(each) == held)
                    && standing.is_none_or(|standing| each.is_standing() == standing)
                    && ended.is_none_or(|ended| each.has_ended(now) == ended)
                    && author.as_ref().is_none_or(|author| each.is_shown_as_by(viewer, author))
                    && catalog.may_read(viewer, each, now)
            });
        if urgent_first {
            let after = paging.after::<(i64, i64, Name)>()?.map(|(rank, time, id)| (rank, time, id.0));
            let mut sorted = Vec::from_iter(readable.map(|each| (urgency(each, now), each)));
            sorted.retain(|(key, _)| Some(key) > after.as_ref());
            sorted.sort_unstable_by(|one, other| one.0.cmp(&other.0));
            let entries = sorted
                .into_iter()
                .map(|((rank, time, id), each)| ((rank, time, Name(id)), Publication::new(catalog, viewer, each)));
            return paging.page(entries).map(Answer::ok);
        }
        paging
            .page(readable.map(|each| (Name::from(&each.id), Publication::new(catalog, viewer, each))))
            .map(Answer::ok)
    });
    Ok(answer.await?)
}

/// A sort key that puts the most urgent first.
fn urgency(row: &PublicationRow, now: Time) -> (i64, i64, Id) {
    match row.ends_at().filter(|_| row.has_ended(now)) {
        Some(end) => (1, -end.0, row.id.clone()),
        None => (-(row.record.priority() as i64), -row.revised_at().0, row.id.clone()),
    }
}

/// Publish, under an id that the server picks
#[utoipa::path(post, path = "/v1/spaces/{space}/publications", request_body = PublicationFields,
    responses((status = 201, body = Publication)))]
async fn post_publication(mut call: Call) -> HandlerResult {
    let body = call.bytes().await?;
    let command = call.session.publish(None, &body, false)?;
    call.run(command).await
}

/// Read a publication
#[utoipa::path(get, path = "/v1/spaces/{space}/publications/{id}", responses((status = 200, body = Publication)))]
async fn get_publication(call: Call) -> HandlerResult {
    let view = call.session.view()?;
    let publication = view.catalog.find_publication(view.viewer(), &call.id("id")?, view.now())?;
    Ok(Answer::record(false, Publication::new(&view.catalog, view.viewer(), publication)))
}

/// Create or replace a publication
///
/// For staff. A member may replace their own publication.
#[utoipa::path(put, path = "/v1/spaces/{space}/publications/{id}", request_body = PublicationFields,
    params(NotifyParams),
    responses((status = 200, body = Publication), (status = 201, body = Publication)))]
async fn put_publication(call: Call<NotifyParams>) -> HandlerResult {
    let (id, notify) = (call.id("id")?, call.params.notify);
    call.save(RecordId::Publication(id.clone()), move |session, body| session.publish(Some(id.clone()), body, notify))
        .await
}

/// Change some of a publication's fields
///
/// For the publication's author, and for staff.
#[utoipa::path(patch, path = "/v1/spaces/{space}/publications/{id}", request_body = MergePatch, params(NotifyParams),
    responses((status = 200, body = Publication)))]
async fn patch_publication(call: Call<NotifyParams>) -> HandlerResult {
    put_publication(call).await
}

/// Delete a publication, with its comments
#[utoipa::path(delete, path = "/v1/spaces/{space}/publications/{id}", params(NotifyParams), responses((status = 204)))]
async fn delete_publication(call: Call<NotifyParams>) -> HandlerResult {
    let (id, notify) = (call.id("id")?, call.params.notify);
    call.delete(RecordId::Publication(id.clone()), commands::DeletePublication { id, notify }).await
}

/// Cancel a publication, and send the all-clear to those who got it
///
/// For its author, and for staff. The publication and its record of deliveries stay. Cancelling it again changes
/// nothing.
#[utoipa::path(post, path = "/v1/spaces/{space}/publications/{id}/cancel", request_body = AllClearFields, responses((status = 200, body = Publication)))]
async fn cancel_publication(mut call: Call) -> HandlerResult {
    let (id, body) = (call.id("id")?, call.bytes().await?);
    let words = if body.is_empty() { AllClearFields::default() } else { call.session.parse(&body)? };
    call.run(commands::CancelPublication { id, words: Box::new(words.checked()?) }).await
}

/// Search or summarize the live publications that the caller may receive
///
/// A service searches all live publications.
#[utoipa::path(post, path = "/v1/spaces/{space}/query", request_body = QueryFields,
    responses((status = 200, body = Found)))]
async fn query(mut call: Call) -> HandlerResult {
    let body = call.bytes().await?;
    Ok(call.session.query(&body).await?)
}

//! The routes for spaces and their settings.

use axum::http::Method;
use utoipa_axum::routes;
use waypost_api::{
    common::{
        answer::Answer,
        edit::MergePatch,
        json,
        page::{Page, Paging, checked_limit},
        values::{Name, Nothing},
    },
    records::space::{Space, SpaceFields},
};
use waypost_delivery::check_templates;
use waypost_engine::{RecordId, commands};

use crate::http::{
    Routes,
    request::{Call, RawRequest},
    response::HandlerResult,
};

pub fn routes() -> Routes {
    Routes::new().routes(routes!(list_spaces)).routes(routes!(get_space, put_space, patch_space, delete_space))
}

/// List the spaces
///
/// For the administrator.
#[utoipa::path(get, path = "/v1/spaces", params(Paging), responses((status = 200, body = Page<Space>)))]
async fn list_spaces(request: RawRequest) -> HandlerResult {
    request.require_administrator("listing the spaces")?;
    let paging: Paging = request.params()?;
    // Ask for one more than the page holds, to learn whether there is another page.
    let rows = request.app.runtime.deployment.list_spaces(paging.after_id()?, checked_limit(paging.limit)? + 1).await?;
    Ok(Answer::ok(paging.page(rows.iter().map(|row| (Name::from(&row.id), Space::from(&**row))))?))
}

/// Read a space's settings
#[utoipa::path(get, path = "/v1/spaces/{space}", responses((status = 200, body = Space)))]
async fn get_space(call: Call) -> HandlerResult {
    Ok(Answer::record(false, Space::from(&*call.session.view()?.catalog.space)))
}

/// Create a space, or replace its settings
///
/// Only the administrator can create a space. The space's services may also change its settings.
#[utoipa::path(put, path = "/v1/spaces/{space}", request_body = SpaceFields,
    responses((status = 200, body = Space), (status = 201, body = Space)))]
async fn put_space(mut request: RawRequest) -> HandlerResult {
    let may_create = request.is_administrator() && request.head.method == Method::PUT;
    if !may_create {
        request.session().await?.view()?.viewer().require_service("change a space's settings")?;
    }
    let (Nothing {}, app) = (request.params()?, request.app.clone());
    let limits = &app.settings.limits;
    let body = request.read_body(limits.max_body_bytes).await?;
    let edit = request.edit(RecordId::Space, body)?;
    let read = |body: &[u8]| json::parse::<SpaceFields>(body, limits.max_nesting)?.checked(check_templates);
    if may_create
        && edit.precondition.check(None).is_ok()
        && let Some(row) = app.runtime.deployment.create_space(request.id("space")?, read(&edit.body)?).await?
    {
        return Ok(Answer::record(true, Space::from(&*row)));
    }
    let session = request.session().await?;
    // A PUT without `track_retention_s` keeps it, since losing it would erase the history.
    let kept = session.view()?.catalog.space.record.track_retention_s.filter(|_| request.head.method == Method::PUT);
    let command = |_: &_, body: &[u8]| {
        let mut record = Box::new(read(body)?);
        record.track_retention_s = record.track_retention_s.or(kept);
        Ok(commands::PutSpace(record))
    };
    Ok(session.edit(edit, command).await?)
}

/// Change some of a space's settings
///
/// For the administrator, and for the space's services.
#[utoipa::path(patch, path = "/v1/spaces/{space}", request_body = MergePatch,
    responses((status = 200, body = Space)))]
async fn patch_space(request: RawRequest) -> HandlerResult {
    put_space(request).await
}

/// Delete a space, with all that is in it
///
/// For the administrator.
#[utoipa::path(delete, path = "/v1/spaces/{space}", responses((status = 204)))]
async fn delete_space(request: RawRequest) -> HandlerResult {
    if request.is_administrator() && request.app.runtime.deployment.delete_if_broken(&request.id("space")?).await? {
        return Ok(Answer::NO_CONTENT);
    }
    Call::<Nothing>::new(request).await?.delete(RecordId::Space, commands::DeleteSpace).await
}

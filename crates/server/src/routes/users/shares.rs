//! The routes for a user's shares.

use utoipa_axum::routes;
use waypost_api::{
    common::{
        answer::Answer,
        edit::MergePatch,
        page::{Page, Paging, rows_after},
    },
    records::user::{Share, ShareFields},
};
use waypost_engine::{RecordId, commands};

use crate::http::{Routes, request::Call, response::HandlerResult};

pub fn routes() -> Routes {
    Routes::new().routes(routes!(list_shares)).routes(routes!(get_share, put_share, patch_share, delete_share))
}

/// List a user's shares, by id
#[utoipa::path(get, path = "/v1/spaces/{space}/users/{user}/shares", params(Paging),
    responses((status = 200, body = Page<Share>)))]
async fn list_shares(call: Call<Paging>) -> HandlerResult {
    let view = call.session.view()?;
    let shares = rows_after(&view.acting_for(&call.user()?)?.shares, call.params.after_id()?)
        .filter(|(_, row)| row.link.is_none());
    Ok(Answer::ok(call.params.page(shares.map(|(id, row)| (id, Share::from(row))))?))
}

/// Read a share
#[utoipa::path(get, path = "/v1/spaces/{space}/users/{user}/shares/{id}", responses((status = 200, body = Share)))]
async fn get_share(call: Call) -> HandlerResult {
    let (view, id) = (call.session.view()?, call.id("id")?);
    let share = view.acting_for(&call.user()?)?.find_share(&id)?;
    Ok(Answer::record(false, Share::from(&**share)))
}

/// Let some people see where a user is
#[utoipa::path(put, path = "/v1/spaces/{space}/users/{user}/shares/{id}", request_body = ShareFields,
    responses((status = 200, body = Share), (status = 201, body = Share)))]
async fn put_share(call: Call) -> HandlerResult {
    let (user, id) = (call.user()?, call.id("id")?);
    call.save(RecordId::Share(user.clone(), id.clone()), move |session, body| {
        let record = Box::new(session.parse::<ShareFields>(body)?.checked()?);
        Ok(commands::PutShare { user: user.clone(), id: id.clone(), record })
    })
    .await
}

/// Replace a share that exists
///
/// A share is always replaced whole, so send every field that it should keep.
#[utoipa::path(patch, path = "/v1/spaces/{space}/users/{user}/shares/{id}", request_body = MergePatch,
    responses((status = 200, body = Share)))]
async fn patch_share(call: Call) -> HandlerResult {
    put_share(call).await
}

/// End a share
#[utoipa::path(delete, path = "/v1/spaces/{space}/users/{user}/shares/{id}", responses((status = 204)))]
async fn delete_share(call: Call) -> HandlerResult {
    let (user, id) = (call.user()?, call.id("id")?);
    call.delete(RecordId::Share(user.clone(), id.clone()), commands::DeleteShare { user, id }).await
}

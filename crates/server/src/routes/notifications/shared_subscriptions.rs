//! Shared subscriptions, which staff create once for many users.

use utoipa_axum::routes;
use waypost_api::{
    common::{
        answer::Answer,
        edit::MergePatch,
        page::{Page, Paging},
    },
    records::subscription::{Subscription, SubscriptionFields},
};
use waypost_engine::{RecordId, commands};
use waypost_model::Refusal;

use crate::http::{Routes, request::Call, response::HandlerResult};

pub fn routes() -> Routes {
    Routes::new().routes(routes!(list_shared)).routes(routes!(get_shared, put_shared, patch_shared, delete_shared))
}

/// List the shared subscriptions, by id
///
/// For staff.
#[utoipa::path(get, path = "/v1/spaces/{space}/subscriptions", params(Paging),
    responses((status = 200, body = Page<Subscription>)))]
async fn list_shared(call: Call<Paging>) -> HandlerResult {
    let view = call.session.view()?;
    view.viewer().require_staff("list the shared subscriptions")?;
    Ok(Answer::ok(call.params.page_of::<Subscription, _>(&view.catalog.shared)?))
}

/// Read a shared subscription
///
/// For staff.
#[utoipa::path(get, path = "/v1/spaces/{space}/subscriptions/{id}", responses((status = 200, body = Subscription)))]
async fn get_shared(call: Call) -> HandlerResult {
    let (view, id) = (call.session.view()?, call.id("id")?);
    view.viewer().require_staff("read a shared subscription")?;
    let row = view.catalog.shared.get(&id).ok_or_else(|| Refusal::not_found("shared subscription", &id))?;
    let mut shown = Subscription::from(&**row);
    if row.record.max_per.is_some() && view.viewer().is_shown_shared_drops() {
        let counts = call.session.ask(commands::CountSharedDropped).await?;
        shown.dropped = counts.into_iter().find(|(key, _)| *key == row.key).map(|(_, count)| count);
    }
    Ok(Answer::record(false, shown))
}

/// Create or replace a shared subscription
///
/// For staff. It works as if each user in `for` had created it. Notifications name it as `@id`.
#[utoipa::path(put, path = "/v1/spaces/{space}/subscriptions/{id}", request_body = SubscriptionFields,
    responses((status = 200, body = Subscription), (status = 201, body = Subscription)))]
async fn put_shared(call: Call) -> HandlerResult {
    let id = call.id("id")?;
    call.save(RecordId::Shared(id.clone()), move |session, body| {
        let (record, who) = session.parse::<SubscriptionFields>(body)?.checked_as_shared(session.limits())?;
        Ok(commands::PutShared { id: id.clone(), record: Box::new(record), who })
    })
    .await
}

/// Change some of a shared subscription's fields
///
/// For staff.
#[utoipa::path(patch, path = "/v1/spaces/{space}/subscriptions/{id}", request_body = MergePatch,
    responses((status = 200, body = Subscription)))]
async fn patch_shared(call: Call) -> HandlerResult {
    put_shared(call).await
}

/// Delete a shared subscription
///
/// For staff.
#[utoipa::path(delete, path = "/v1/spaces/{space}/subscriptions/{id}", responses((status = 204)))]
async fn delete_shared(call: Call) -> HandlerResult {
    let id = call.id("id")?;
    call.delete(RecordId::Shared(id.clone()), commands::DeleteShared { id }).await
}

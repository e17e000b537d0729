//! The routes for a user's context.

use utoipa_axum::routes;
use waypost_api::common::{answer::Answer, edit::MergePatch, values::Attributes};
use waypost_engine::{RecordId, commands};
use waypost_model::Attrs;

use crate::http::{Routes, request::Call, response::HandlerResult};

pub fn routes() -> Routes {
    Routes::new().routes(routes!(get_context, put_context, patch_context, delete_context))
}

/// Read a user's context
#[utoipa::path(get, path = "/v1/spaces/{space}/users/{user}/context", responses((status = 200, body = Attributes)))]
async fn get_context(call: Call) -> HandlerResult {
    let user = call.user()?;
    call.run(commands::GetContext { user }).await
}

/// Replace a user's context
///
/// Filters read the context as `context.KEY`. Publications that now match are delivered at once.
#[utoipa::path(put, path = "/v1/spaces/{space}/users/{user}/context", request_body = Attributes,
    responses((status = 200, body = Attributes)))]
async fn put_context(call: Call) -> HandlerResult {
    let user = call.user()?;
    call.save(RecordId::Context(user.clone()), move |session, body| {
        Ok(commands::PutContext { user: user.clone(), context: session.parse::<Attributes>(body)?.0 })
    })
    .await
}

/// Change some keys of a user's context
#[utoipa::path(patch, path = "/v1/spaces/{space}/users/{user}/context", request_body = MergePatch,
    responses((status = 200, body = Attributes)))]
async fn patch_context(call: Call) -> HandlerResult {
    put_context(call).await
}

/// Empty a user's context
#[utoipa::path(delete, path = "/v1/spaces/{space}/users/{user}/context", responses((status = 204)))]
async fn delete_context(call: Call) -> HandlerResult {
    let user = call.user()?;
    let record = RecordId::Context(user.clone());
    call.delete(record, commands::PutContext { user, context: Attrs::default() }).await.map(|_| Answer::NO_CONTENT)
}

use utoipa_axum::routes;
use waypost_engine::Command;
use waypost_model::Attrs;

use super::{Routes, call::Call, respond::Outcome};
use crate::{session::Answer, wire::values::Attributes};

pub fn routes() -> Routes {
    Routes::new().routes(routes!(get_context, put_context, delete_context))
}

/// Read a user's context
#[utoipa::path(get, path = "/v1/spaces/{space}/users/{user}/context", responses((status = 200, body = Attributes)))]
async fn get_context(call: Call) -> Outcome {
    let user = call.user()?;
    call.run(Command::GetContext { user }).await
}

/// Replace a user's context
///
/// Filters read it as `context.KEY`. What now matches is delivered at once.
#[utoipa::path(put, path = "/v1/spaces/{space}/users/{user}/context", request_body = Attributes,
    responses((status = 200, body = Attributes)))]
async fn put_context(mut call: Call) -> Outcome {
    let (user, Attributes(context)) = (call.user()?, call.body().await?);
    call.run(Command::PutContext { user, context }).await
}

/// Empty a user's context
#[utoipa::path(delete, path = "/v1/spaces/{space}/users/{user}/context", responses((status = 204)))]
async fn delete_context(call: Call) -> Outcome {
    let user = call.user()?;
    call.run(Command::PutContext { user, context: Attrs::default() }).await.map(|_| Answer::NO_CONTENT)
}

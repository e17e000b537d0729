//! The routes for a space's JWT settings.

use utoipa_axum::routes;
use waypost_api::{
    common::{answer::Answer, edit::MergePatch},
    records::jwt::JwtFields,
};
use waypost_engine::{RecordId, commands};
use waypost_model::Refusal;

use crate::{
    calls::Attempt,
    http::{Routes, request::Call, response::HandlerResult},
};

pub fn routes() -> Routes {
    Routes::new().routes(routes!(get_jwt, put_jwt, patch_jwt, delete_jwt))
}

/// Read the space's settings for JWTs
///
/// For services.
#[utoipa::path(get, path = "/v1/spaces/{space}/jwt", responses((status = 200, body = JwtFields)))]
async fn get_jwt(call: Call) -> HandlerResult {
    Ok(Answer::record(false, JwtFields::from(call.session.view()?.jwt()?)))
}

/// Accept an app's JWTs as tokens
///
/// For services. A JWT's `sub` is the user's id, and the user is created at first use. Changing these settings closes
/// the streams that were opened with JWTs.
#[utoipa::path(put, path = "/v1/spaces/{space}/jwt", request_body = JwtFields,
    responses((status = 200, body = JwtFields), (status = 201, body = JwtFields)))]
async fn put_jwt(mut call: Call) -> HandlerResult {
    call.session.view()?.viewer().require_service("say whose JWTs a space takes")?;
    call.session.require_lasting("say whose JWTs a space takes")?;
    let edit = call.edit(RecordId::Jwt).await?;
    Ok(call.session.edit_by(edit, save).await?)
}

/// Change some of the settings for JWTs
///
/// For services. The secret is kept unless the patch gives a new one.
#[utoipa::path(patch, path = "/v1/spaces/{space}/jwt", request_body = MergePatch,
    responses((status = 200, body = JwtFields)))]
async fn patch_jwt(call: Call) -> HandlerResult {
    put_jwt(call).await
}

async fn save(attempt: Attempt) -> Result<Answer, Refusal> {
    let session = &attempt.session;
    let record = session
        .parse::<JwtFields>(&attempt.body)?
        .checked(|url, at| session.app().delivery.providers.check_url(url, at))?;
    let answer = Answer::record(session.space.catalog().space.jwt.is_none(), JwtFields::from(&record));
    attempt.run(commands::PutJwt(Some(Box::new(record)))).await.map(|_| answer)
}

/// Stop accepting JWTs
///
/// For services. The users that JWTs created are kept.
#[utoipa::path(delete, path = "/v1/spaces/{space}/jwt", responses((status = 204)))]
async fn delete_jwt(call: Call) -> HandlerResult {
    call.delete(RecordId::Jwt, commands::PutJwt(None)).await
}

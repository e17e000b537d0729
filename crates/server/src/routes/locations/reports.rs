//! The routes for reporting and reading a user's location.

use serde::Deserialize;
use utoipa::IntoParams;
use utoipa_axum::routes;
use waypost_api::{
    common::answer::Answer,
    common::values::{Nothing, WireTime},
    diagnostics::report_problems::ReportProblems,
    locations::location::{BatchResults, Location, ReportBatch, ReportFields, Reported},
};
use waypost_engine::commands;
use waypost_model::{Code, Refusal};
use waypost_runtime::session::Purpose;

use super::links::{self, Followed};
use crate::http::{
    Routes,
    request::{Call, RawRequest},
    response::HandlerResult,
};

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(get_location, report_location))
        .routes(routes!(report_locations))
        .routes(routes!(get_report_problems))
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
struct LocationParams {
    /// Give the last fix at or before this time, from the user's history.
    #[param(value_type = Option<String>, format = DateTime)]
    at: Option<WireTime>,
}

/// Read a user's location
///
/// The answer is the same 404 if the user is hidden from the caller, is nowhere, or does not exist. A link's token may read
/// its own user's present location.
#[utoipa::path(get, path = "/v1/spaces/{space}/users/{user}/location", params(LocationParams), responses((status = 200, body = Location)))]
async fn get_location(request: RawRequest) -> HandlerResult {
    let session = match request.session().await {
        Err(refusal) if refusal.code == Code::Forbidden => return locate_by_link(request, refusal).await,
        session => session?,
    };
    let (user, LocationParams { at }) = (session.user_id(request.id("user")?)?, request.params()?);
    let location = match at {
        None => session.locate(user).await?,
        Some(at) => {
            let history = session.history(&user)?;
            session.scan(move |_| history.location_at(at.0)).await?.ok_or_else(Refusal::no_location)?
        }
    };
    Ok(Answer::ok(Location::from(&location)))
}

/// Gives `refusal` unless the token is that of a link to this user.
async fn locate_by_link(request: RawRequest, refusal: Refusal) -> HandlerResult {
    let (followed, user) = (Box::pin(links::follow(&request)).await.ok(), request.id("user")?);
    let is_allowed =
        |link: &Followed| (link.user == user || user.as_str() == "me") && request.params::<Nothing>().is_ok();
    let location = followed.filter(is_allowed).ok_or(refusal)?.location.ok_or_else(Refusal::no_location)?;
    Ok(Answer::ok(Location::from(&location)))
}

/// Report where a user is
///
/// If the token's scope is not `full`, the answer reveals nothing: `status` is `applied`, `places` and `notifications`
/// are empty, and `last_seq` is 0.
#[utoipa::path(post, path = "/v1/spaces/{space}/users/{user}/location", request_body = ReportFields,
    responses((status = 200, body = Reported)))]
async fn report_location(request: RawRequest) -> HandlerResult {
    let mut call: Call = Call::for_command(request, Purpose::Reporting, |_| true).await?;
    let body = call.bytes().await?;
    let answer = call.session.report_json(call.user()?, &body, false, call.retry()?)?;
    drop(call);
    Ok(answer.await?)
}

/// List a user's dropped and corrected points
///
/// Points from the same device with the same cause are counted together. The list contains no coordinates.
#[utoipa::path(get, path = "/v1/spaces/{space}/users/{user}/location/problems",
    responses((status = 200, body = ReportProblems)))]
async fn get_report_problems(call: Call) -> HandlerResult {
    let user = call.user()?;
    call.run(commands::ListProblems { user }).await
}

/// Report for many users at once
///
/// For services. A bad report does not fail the others.
#[utoipa::path(post, path = "/v1/spaces/{space}/locations", request_body = ReportBatch,
    responses((status = 200, body = BatchResults)))]
async fn report_locations(request: RawRequest) -> HandlerResult {
    let mut call: Call = Call::for_command(request, Purpose::Anything, |viewer| viewer.is_service()).await?;
    let body = call.bytes().await?;
    let command = call.session.report_all(&body)?;
    call.run(command).await
}

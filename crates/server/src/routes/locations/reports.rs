//! The routes for reporting and reading a user's location.

use utoipa_axum::routes;
use waypost_api::{
    common::answer::Answer,
    diagnostics::report_problems::ReportProblems,
    locations::location::{BatchResults, Location, ReportBatch, ReportFields, Reported},
};
use waypost_engine::commands;
use waypost_runtime::session::Purpose;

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

/// Read a user's location
///
/// The answer is the same 404 if the user is hidden from the caller, is nowhere, or does not exist.
#[utoipa::path(get, path = "/v1/spaces/{space}/users/{user}/location", responses((status = 200, body = Location)))]
async fn get_location(call: Call) -> HandlerResult {
    let (user, session) = (call.user()?, call.session);
    Ok(Answer::ok(Location::from(&session.locate(user).await?)))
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

//! The routes for the alerts that are in force for a user, and for the reach of one that is yet to be sent.

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use parking_lot::Mutex;
use utoipa_axum::routes;
use waypost_api::{
    common::answer::Answer,
    diagnostics::reach::{self, Cell, Reach, ReachQuestion},
    records::standing::AlertsInForce,
};
use waypost_engine::{Viewer, commands};

use crate::http::{Routes, request::Call, response::HandlerResult};

/// Each new count gives staff another sample of the noise, so one is used for this long.
const COUNT_LIFE: Duration = Duration::from_secs(60);

pub fn routes() -> Routes {
    Routes::new().routes(routes!(list_alerts)).routes(routes!(estimate_reach))
}

/// List the live standing publications that a user has been sent
///
/// One leaves the list when it expires, is cancelled or is deleted, and not when it is read.
#[utoipa::path(get, path = "/v1/spaces/{space}/users/{user}/alerts", responses((status = 200, body = AlertsInForce)))]
async fn list_alerts(call: Call) -> HandlerResult {
    let user = call.user()?;
    let alerts = call.session.ask(commands::ListAlerts { user: user.clone() }).await?;
    let answer = call.session.run_blocking(move |view| {
        Ok(Answer::ok(AlertsInForce::new(&view.catalog, Viewer::User(view.acting_for(&user)?), alerts)))
    });
    Ok(answer.await?)
}

/// A space's last blurred count of its people.
#[derive(Default)]
struct LastCount(Mutex<Option<(Instant, Arc<Cell>)>>);

/// Estimate how many people an alert in an area or in some places would concern
///
/// For staff, who get a blurred figure that may be a minute old. Services get an exact one.
#[utoipa::path(post, path = "/v1/spaces/{space}/estimate", request_body = ReachQuestion, responses((status = 200, body = Reach)))]
async fn estimate_reach(mut call: Call) -> HandlerResult {
    call.session.view()?.viewer().require_staff("estimate an alert's reach")?;
    let (question, session) = (call.body::<ReachQuestion>().await?, call.session.clone());
    let answer = call.session.scan(move |view| {
        let (shapes, positions) = (question.checked(&view.catalog, view.viewer())?, session.space.positions());
        let sites = || reach::sites(&positions.catalog, &positions.by_user);
        Ok(Answer::ok(if shapes.is_empty() {
            Reach::exactly(view.catalog.users.count())
        } else if view.viewer().is_service() {
            Reach::counted(sites(), &shapes)
        } else {
            let last = session.space.extensions.get_or_default::<LastCount>();
            let mut last = last.0.lock();
            last.take_if(|(made_at, _)| made_at.elapsed() >= COUNT_LIFE);
            let count =
                || (Instant::now(), Arc::new(Cell::world(sites(), &session.noise(), view.now().0.cast_unsigned())));
            let world = last.get_or_insert_with(count).1.clone();
            drop(last);
            Reach::estimated(&world, &shapes)
        }))
    });
    Ok(answer.await?)
}

//! The HTTP API. Each handler's comment and attribute are its entry in the OpenAPI document.

mod admin;
mod alerts;
mod content;
mod locations;
mod map_file;
mod notifications;
mod pages;
mod socket;
mod spaces;
mod users;

use std::sync::Arc;

use axum::{Router, http::Method, middleware};
use waypost_model::{Code, Refusal};

use crate::{
    app::App,
    http::{Routes, cors, observe, response::Refused},
    openapi,
};

pub fn router(app: Arc<App>) -> Router {
    // This order is the order of the OpenAPI document.
    let groups = [
        admin::health::routes(),
        spaces::settings::routes(),
        locations::places::routes(),
        content::entities::routes(),
        users::accounts::routes(),
        users::shares::routes(),
        users::context::routes(),
        users::devices::routes(),
        notifications::subscriptions::routes(),
        notifications::shared_subscriptions::routes(),
        content::publications::routes(),
        content::deliveries::routes(),
        alerts::standing::routes(),
        alerts::addresses::routes(),
        alerts::cap::routes(),
        alerts::sources::routes(),
        content::comments::routes(),
        content::attachments::routes(),
        content::browse::routes(),
        content::recommendations::routes(),
        content::tours::routes(),
        content::moderation::routes(),
        notifications::channels::routes(),
        notifications::unsubscribe::routes(),
        users::guests::routes(),
        users::groups::routes(),
        spaces::jwt::routes(),
        spaces::audit::routes(),
        spaces::app::routes(),
        spaces::stats::routes(),
        admin::backup::routes(),
        admin::keys::routes(),
        admin::cluster::routes(),
        locations::reports::routes(),
        locations::map::routes(),
        locations::history::routes(),
        locations::links::routes(),
        locations::phones::routes(),
        locations::traccar::routes(),
        notifications::inbox::routes(),
        notifications::stream::routes(),
        socket::routes(),
        spaces::batch::routes(),
        spaces::imports::routes(),
        spaces::overview::routes(),
    ];
    let (router, paths) = groups.into_iter().fold(Routes::new(), Routes::merge).split_for_parts();
    let mut router = router
        .merge(pages::routes(&app.settings.web))
        .merge(map_file::routes(&app.settings.web))
        .route("/openapi.json", openapi::route(paths, app.settings.public_url.clone()))
        .fallback(async || Refused(Refusal::new(Code::NotFound, "there is no such route; /openapi.json lists them")))
        .method_not_allowed_fallback(async |method: Method| {
            Refused(Refusal::new(Code::MethodNotAllowed, format!("this route does not take {method}")))
        });
    if let Some(origins) = &app.settings.web.cors_origins {
        router = router.layer(cors::layer(origins));
    }
    router.layer(middleware::from_fn_with_state(app.clone(), observe::observe)).with_state(app)
}

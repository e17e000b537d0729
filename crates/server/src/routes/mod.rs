//! The HTTP API. Each handler's comment and attribute are its entry in the OpenAPI document.

mod attachments;
mod audit;
mod backup;
mod browse;
mod call;
mod channels;
mod cluster;
mod comments;
mod context;
mod cors;
mod document;
mod entities;
mod groups;
mod guests;
mod health;
mod imports;
mod inbox;
mod jwt;
mod keys;
mod locations;
mod map;
mod observe;
mod overview;
mod pages;
mod peer;
mod phones;
mod places;
mod publications;
mod related;
mod respond;
mod shared;
mod shares;
mod socket;
mod spaces;
mod stream;
mod subscriptions;
mod unsubscribe;
mod users;

use std::sync::Arc;

use axum::{Router, http::Method, middleware};
use utoipa_axum::router::OpenApiRouter;
use waypost_model::{Code, Refusal};

use self::respond::Refused;
use crate::app::App;

type Routes = OpenApiRouter<Arc<App>>;

pub fn router(app: Arc<App>) -> Router {
    let groups = [
        health::routes(),
        spaces::routes(),
        places::routes(),
        entities::routes(),
        users::routes(),
        shares::routes(),
        context::routes(),
        subscriptions::routes(),
        shared::routes(),
        publications::routes(),
        comments::routes(),
        attachments::routes(),
        browse::routes(),
        related::routes(),
        channels::routes(),
        unsubscribe::routes(),
        guests::routes(),
        groups::routes(),
        jwt::routes(),
        audit::routes(),
        backup::routes(),
        keys::routes(),
        cluster::routes(),
        locations::routes(),
        map::routes(),
        phones::routes(),
        inbox::routes(),
        stream::routes(),
        socket::routes(),
        imports::routes(),
        overview::routes(),
    ];
    let (router, paths) = groups.into_iter().fold(Routes::new(), Routes::merge).split_for_parts();
    let mut router = router
        .merge(pages::routes(&app.settings.web))
        .route("/openapi.json", document::route(paths, app.settings.public_url.clone()))
        .fallback(async || Refused(Refusal::new(Code::NotFound, "there is no such route; /openapi.json lists them")))
        .method_not_allowed_fallback(async |method: Method| {
            Refused(Refusal::new(Code::MethodNotAllowed, format!("this route does not take {method}")))
        });
    if let Some(origins) = &app.settings.web.cors_origins {
        router = router.layer(cors::layer(origins));
    }
    router.layer(middleware::from_fn_with_state(app.clone(), observe::observe)).with_state(app)
}

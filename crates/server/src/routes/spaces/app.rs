//! The routes for the settings of the visitor's app. Reading them takes no token, so a space that does not exist
//! answers like one that has none.

use std::sync::Arc;

use axum::{
    body::Body,
    http::header::{CACHE_CONTROL, CONTENT_TYPE},
    response::{IntoResponse, Response},
};
use serde_json::json;
use utoipa_axum::routes;
use waypost_api::{
    common::{answer::Answer, edit::MergePatch, values::Nothing},
    records::app::AppSettings,
};
use waypost_engine::{RecordId, commands};
use waypost_model::{Code, Refusal};
use waypost_runtime::{attachments, host::SpaceHandle};

use crate::http::{
    Routes,
    request::{Call, RawRequest},
    response::{HandlerResult, Refused},
};

/// Browsers install an app only if it has a square icon of this size.
const LEAST_ICON_PIXELS: u32 = 192;
/// From the manifest's URL to the pages. It is relative, so that it works behind a proxy that adds a path.
const PAGES: &str = "../../../../";

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(get_app, put_app, patch_app))
        .routes(routes!(get_app_logo))
        .routes(routes!(get_app_manifest))
}

fn space_of(request: &RawRequest) -> impl Future<Output = Result<Option<Arc<SpaceHandle>>, Refusal>> + Send {
    // The body can't be shared between threads, so the future must not borrow it.
    let (runtime, id) = (&request.app.runtime, request.id("space"));
    async move { runtime.space(&id?).await }
}

/// Read how the visitor's app looks
///
/// It needs no token.
#[utoipa::path(get, path = "/v1/spaces/{space}/app", responses((status = 200, body = AppSettings)))]
async fn get_app(request: RawRequest) -> HandlerResult {
    let (Nothing {}, space) = (request.params()?, space_of(&request).await?);
    Ok(Answer::record(false, space.map(|space| AppSettings::from(&*space.catalog().app)).unwrap_or_default()))
}

/// Set how the visitor's app looks
///
/// For staff.
#[utoipa::path(put, path = "/v1/spaces/{space}/app", request_body = AppSettings,
    responses((status = 200, body = AppSettings)))]
async fn put_app(call: Call) -> HandlerResult {
    call.save(RecordId::App, |session, body| {
        Ok(commands::PutApp(Box::new(session.parse::<AppSettings>(body)?.checked()?)))
    })
    .await
}

/// Change some of the app's settings
///
/// For staff.
#[utoipa::path(patch, path = "/v1/spaces/{space}/app", request_body = MergePatch,
    responses((status = 200, body = AppSettings)))]
async fn patch_app(call: Call) -> HandlerResult {
    put_app(call).await
}

/// Read the app's logo
///
/// It needs no token. A large logo is scaled down, as a thumbnail is.
#[utoipa::path(get, path = "/v1/spaces/{space}/app/logo", responses((status = 200, body = Vec<u8>, content_type = "*/*")))]
async fn get_app_logo(request: RawRequest) -> Result<Response, Refused> {
    let (Nothing {}, space) = (request.params()?, space_of(&request).await?);
    let file = space.and_then(|space| attachments::parts_of(space.number, space.catalog().logo()?).pop());
    let (name, facts) = file.ok_or_else(|| Refusal::new(Code::NotFound, "the app has no logo"))?;
    let bytes = request.app.runtime.attachments.blobs.read(&name, facts.bytes, 0..facts.bytes).await;
    let headers = [(CONTENT_TYPE, facts.media_type), (CACHE_CONTROL, "no-cache".to_owned())];
    Ok((headers, Body::from_stream(bytes.map_err(attachments::unreachable)?)).into_response())
}

/// Read the web manifest, by which a phone installs the app under its own name
///
/// It needs no token.
#[utoipa::path(get, path = "/v1/spaces/{space}/app/manifest", responses((status = 200, body = HashMap<String, Value>)))]
async fn get_app_manifest(request: RawRequest) -> HandlerResult {
    let (Nothing {}, id, catalog) =
        (request.params()?, request.id("space")?, space_of(&request).await?.map(|space| space.catalog()));
    let app = catalog.as_ref().map(|catalog| catalog.app.clone()).unwrap_or_default();
    let logo = catalog.as_ref().and_then(|catalog| catalog.logo()?.record.image.as_ref());
    let icons = match logo.filter(|logo| logo.width == logo.height && logo.width >= LEAST_ICON_PIXELS) {
        Some(logo) => json!([{"src": "logo", "sizes": "any", "type": logo.thumbnail.media_type}]),
        None => [192, 512]
            .map(|side| json!({"src": format!("{PAGES}icon-{side}.png"), "sizes": format!("{side}x{side}")}))
            .into(),
    };
    let start =
        format!("{PAGES}#here?{}", form_urlencoded::Serializer::new(String::new()).append_pair("space", &id).finish());
    Ok(Answer::ok(json!({
        "name": app.name.as_deref().unwrap_or("Waypost"),
        "start_url": start,
        "scope": PAGES,
        "display": "standalone",
        "theme_color": app.color.as_deref().unwrap_or("#f7f5f0"),
        "background_color": "#f7f5f0",
        "icons": icons,
    })))
}

//! The visitor's app, the console and the tracking page, from the files that are built into the binary.

use std::sync::Arc;

use axum::{
    Router,
    http::{
        HeaderMap, HeaderValue,
        header::{
            ACCEPT_ENCODING, CACHE_CONTROL, CONTENT_ENCODING, CONTENT_SECURITY_POLICY, CONTENT_TYPE, REFERRER_POLICY,
            VARY,
        },
    },
    response::{IntoResponse, Redirect, Response},
    routing::get,
};
use waypost_pages::{FILES, File};

use crate::{app::App, settings::WebSettings};

pub fn routes(settings: &WebSettings) -> Router<Arc<App>> {
    let tiles = settings.map_tiles.as_ref().map_or("", |tiles| &tiles.origin);
    let public_tiles = if settings.public_map_tiles { tiles } else { "" };
    // The redirect is relative, so that it works behind a proxy that adds a path.
    let router = Router::new().route("/console/", get(async || Redirect::permanent("../console")));
    FILES.iter().fold(router, |router, file| {
        let (path, policy) = match file.name {
            "index.html" => (String::from("/"), policy(public_tiles)),
            "track.html" => (String::from("/track"), policy(public_tiles)),
            "console.html" => (String::from("/console"), policy(tiles)),
            name => (format!("/{name}"), policy("")),
        };
        router.route(&path, get(async move |headers: HeaderMap| respond(file, policy, &headers)))
    })
}

/// The content security policy. It allows `blob:` because pictures and audio are fetched with a token, and then
/// shown from a blob.
fn policy(other_origin: &str) -> HeaderValue {
    let policy = format!(
        "default-src 'none'; script-src 'self'; style-src 'self'; worker-src 'self'; manifest-src 'self'; \
         base-uri 'none'; form-action 'none'; frame-ancestors 'none'; \
         media-src blob:; img-src 'self' blob: data: {other_origin}; connect-src 'self' {other_origin}"
    );
    HeaderValue::try_from(policy.trim_end()).expect("an origin is plain ASCII")
}

fn respond(file: &File, policy: HeaderValue, request: &HeaderMap) -> Response {
    // An asset's name changes with its contents.
    let lasts = if file.name.starts_with("assets/") { "public, max-age=31536000, immutable" } else { "no-cache" };
    let headers = [
        (CONTENT_TYPE, file.media_type),
        (CACHE_CONTROL, lasts),
        (VARY, "accept-encoding"),
        // Tile servers require a referrer that names the site.
        (REFERRER_POLICY, "strict-origin"),
    ];
    let policy = [(CONTENT_SECURITY_POLICY, policy)];
    match file.gzipped.filter(|_| takes_gzip(request)) {
        Some(bytes) => (headers, policy, [(CONTENT_ENCODING, "gzip")], bytes).into_response(),
        None => (headers, policy, file.bytes).into_response(),
    }
}

fn takes_gzip(request: &HeaderMap) -> bool {
    let lines = request.get_all(ACCEPT_ENCODING).into_iter().filter_map(|line| line.to_str().ok());
    lines.flat_map(|line| line.split(',')).any(|entry| {
        let (coding, weight) = entry.split_once(';').unwrap_or((entry, ""));
        let is_refused = weight.trim().strip_prefix("q=").is_some_and(|weight| weight.parse() == Ok(0.0));
        coding.trim().eq_ignore_ascii_case("gzip") && !is_refused
    })
}

//! The unsubscribe link in an email. The key in the link authenticates the request, in place of a token.

use axum::{
    http::header::{CONTENT_SECURITY_POLICY, REFERRER_POLICY},
    response::{Html, IntoResponse, Response},
};
use serde::Deserialize;
use utoipa::IntoParams;
use utoipa_axum::routes;
use waypost_api::common::values::Name;
use waypost_engine::{ChannelAction, commands};
use waypost_model::{Code, Refusal, Secret};
use waypost_runtime::secrets;

use crate::http::{Routes, request::RawRequest, response::Refused};

pub fn routes() -> Routes {
    Routes::new().routes(routes!(offer_to_unsubscribe, unsubscribe))
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
struct UnsubscribeLink {
    #[param(value_type = String, min_length = 1, max_length = 256)]
    user: Name,
    #[param(value_type = String, min_length = 1, max_length = 256)]
    channel: Name,
    key: String,
}

fn page(body: &str) -> Response {
    let head = "<!doctype html><html lang=en><meta name=viewport content='width=device-width'><title>Waypost</title>";
    let headers =
        [(CONTENT_SECURITY_POLICY, "default-src 'none'; form-action 'self'"), (REFERRER_POLICY, "no-referrer")];
    (headers, Html(format!("{head}{body}"))).into_response()
}

/// Show a button that ends a channel
///
/// Email scanners follow links, so this call changes nothing.
#[utoipa::path(get, path = "/v1/spaces/{space}/unsubscribe", params(UnsubscribeLink),
    responses((status = 200, body = String, content_type = "text/html")))]
async fn offer_to_unsubscribe(request: RawRequest) -> Result<Response, Refused> {
    // Check the parameters, so that a truncated link does not show a button that can't work.
    request.id("space").and_then(|_| request.params::<UnsubscribeLink>())?;
    Ok(page("<form method=post><p>Stop these messages?</p><button>Unsubscribe</button></form>"))
}

/// End a channel, as in RFC 8058
#[utoipa::path(post, path = "/v1/spaces/{space}/unsubscribe", params(UnsubscribeLink),
    responses((status = 200, body = String, content_type = "text/html")))]
async fn unsubscribe(request: RawRequest) -> Result<Response, Refused> {
    let (UnsubscribeLink { user, channel, key }, app) = (request.params()?, request.app.clone());
    let unknown = || Refusal::new(Code::NotFound, "this link's channel does not exist, so it sends nothing");
    let space = app.runtime.space(&request.id("space")?).await?.ok_or_else(unknown)?;
    let row = space.catalog().users.named(&user.0).and_then(|user| user.channels.get(&channel.0).cloned());
    // Compare hashes, so that the timing reveals nothing about the key.
    row.filter(|row| secrets::hash(&row.unsubscribe_key.0) == secrets::hash(&key)).ok_or_else(unknown)?;
    let command = commands::Channel { user: user.0, id: channel.0, action: ChannelAction::Unsubscribe(Secret(key)) };
    space.submit(&app.host, command)?.reply(&app.host).await?;
    Ok(page("<p>You are unsubscribed.</p>"))
}

//! `/openapi.json`: the handlers' own entries, completed with the parts that they have in common.

mod schemas;

use std::sync::{Arc, LazyLock};

use axum::routing::{MethodRouter, get};
use serde_json::{Value, json};
use utoipa::{OpenApi, openapi};
use waypost_api::{
    common::{answer::Answer, page::MAX_LIMIT, problem::Problem},
    frames::{ClientFrame, ServerFrame},
    inbox::notification::Notification,
};
use waypost_model::Code;

use crate::app::App;

#[derive(OpenApi)]
#[openapi(
    info(title = "Waypost", description = "A publish/subscribe server that knows where its users are."),
    components(schemas(Problem, Notification, ClientFrame, ServerFrame))
)]
struct Common;

/// The document is built at the first request, because most servers are never asked for it.
pub fn route(paths: openapi::OpenApi, public_url: Option<String>) -> MethodRouter<Arc<App>> {
    let document = Arc::new(LazyLock::new(move || complete(paths, public_url)));
    get(async move || Answer::ok(&**document))
}

fn complete(paths: openapi::OpenApi, public_url: Option<String>) -> Value {
    let mut document = json!(Common::openapi().merge_from(paths));
    document["servers"] = json!([{"url": public_url.as_deref().unwrap_or("/")}]);
    let components = &mut document["components"];
    components["securitySchemes"] = json!({
        "token": {"type": "http", "scheme": "bearer"},
        "password": {"type": "http", "scheme": "basic", "description": "Any name, and the token as the password."},
        "device": {"type": "apiKey", "in": "query", "name": "id", "description": "The token. Or `deviceid`."},
    });
    components["schemas"]["Problem"]["properties"]["code"]["enum"] = Code::ALL.iter().map(|code| code.name()).collect();
    for (path, operations) in document["paths"].as_object_mut().into_iter().flatten() {
        let is_record = operations.get("patch").is_some();
        for (method, operation) in operations.as_object_mut().into_iter().flatten() {
            if is_record {
                describe_etags(method, operation);
            }
            complete_operation(path, method, operation);
        }
    }
    schemas::correct(&mut document);
    document
}

/// Adds the ETag headers to an operation on one record.
fn describe_etags(method: &str, operation: &mut Value) {
    let text = json!({"type": "string"});
    if method != "get" {
        let header = |name, meaning| json!({"name": name, "in": "header", "description": meaning, "schema": text});
        let mut parameters = operation["parameters"].as_array().cloned().unwrap_or_default();
        parameters.push(header("If-Match", "The call is refused with 412 unless the record still has this ETag."));
        if method == "put" {
            parameters.push(header("If-None-Match", "With `*`, the call is refused with 412 if the record exists."));
        }
        operation["parameters"] = parameters.into();
    }
    if method == "patch" {
        let content = &mut operation["requestBody"]["content"];
        content["application/merge-patch+json"] = content["application/json"].clone();
    }
    let answers = operation["responses"].as_object_mut().into_iter().flatten();
    for (_, answer) in answers.filter(|(_, answer)| answer.get("content").is_some()) {
        answer["headers"]["ETag"] = json!({"description": "Send this as `If-Match` in a later call.", "schema": text});
    }
}

fn complete_operation(path: &str, method: &str, operation: &mut Value) {
    let text = json!({"type": "string", "minLength": 1, "maxLength": 256});
    let mut parameters: Vec<Value> = path
        .split('/')
        .filter_map(|segment| segment.strip_prefix('{')?.strip_suffix('}'))
        .map(|name| {
            let meaning = if name == "user" { "An id, or `me` for the caller." } else { "Percent-encoded." };
            json!({"name": name, "in": "path", "required": true, "description": meaning, "schema": text})
        })
        .collect();
    let keeps_no_answer = [
        "/query",
        "/explain",
        "/estimate",
        "/cap",
        "/guests",
        "/test",
        "/verify",
        "/unsubscribe",
        "/rotate",
        "/drain",
        "/rebalance",
        "/trackers/traccar",
        "/imports/collection",
        "/imports/media",
        "/imports/attachments",
        "/imports/places",
        "/imports/users",
        "/batch",
    ];
    if method == "post" && !keeps_no_answer.iter().any(|end| path.ends_with(end)) && !path.contains("/phones/") {
        let meaning =
            "A call that is repeated with the same key within a day is answered again, but applied only once.";
        parameters.push(json!({"name": "Idempotency-Key", "in": "header", "description": meaning, "schema": text}));
    }
    parameters.extend(operation["parameters"].as_array().into_iter().flatten().cloned());
    for limit in parameters.iter_mut().filter(|parameter| parameter["name"] == "limit") {
        (limit["schema"]["minimum"], limit["schema"]["maximum"]) = (1.into(), MAX_LIMIT.into());
    }
    operation["parameters"] = parameters.into();

    let is_public = method == "get"
        && ["/v1/spaces/{space}/app", "/v1/spaces/{space}/cap/"].iter().any(|start| path.starts_with(start));
    if !["/healthz", "/readyz", "/guests", "/unsubscribe"].iter().any(|end| path.ends_with(end))
        && !is_public
        && operation["security"].is_null()
    {
        operation["security"] = json!([{"token": []}]);
    }
    let problem = json!({"application/problem+json": {"schema": {"$ref": "#/components/schemas/Problem"}}});
    let wait = json!({"description": "Seconds, with `rate_limited` and `unavailable`.", "schema": {"type": "integer"}});
    operation["responses"]["default"] =
        json!({"description": "Refused", "headers": {"Retry-After": wait}, "content": problem});
    for (status, response) in operation["responses"].as_object_mut().into_iter().flatten() {
        if let Some(reason) = status.parse().ok().and_then(|status: axum::http::StatusCode| status.canonical_reason())
            && response["description"].as_str().is_none_or(str::is_empty)
        {
            response["description"] = reason.into();
        }
    }
}

//! The keys that the data is encrypted with.

use std::sync::Arc;

use serde::Serialize;
use serde_with::skip_serializing_none;
use utoipa::ToSchema;
use utoipa_axum::routes;
use waypost_api::common::{answer::Answer, values::Nothing};
use waypost_runtime::rotation;
use waypost_vault::KeyId;

use crate::{
    app::App,
    http::{Routes, request::RawRequest, response::HandlerResult},
};

pub fn routes() -> Routes {
    Routes::new().routes(routes!(get_keys)).routes(routes!(rotate_keys))
}

/// The state of the encryption keys. Each key is named by its id.
#[skip_serializing_none]
#[derive(Serialize, ToSchema)]
struct Keys {
    /// The key that encrypts new data. Absent if the server has no key file.
    current: Option<String>,
    /// The keys that some data is encrypted with. The key file must contain all of them.
    in_use: Vec<String>,
    /// The keys in the key file that no data is encrypted with. You can remove them.
    unused: Vec<String>,
    /// Some data may not be encrypted.
    has_plain: bool,
    rotating: bool,
    /// Why the rotation is stalled. The server keeps trying.
    error: Option<String>,
}

async fn state(app: &Arc<App>) -> HandlerResult {
    let rotation::RotationStatus { current, in_use, ring, is_settled, error } =
        app.runtime.deployment.key_state().await?;
    Ok(Answer::ok(Keys {
        current: current.map(|id| id.to_string()),
        in_use: in_use.keys.iter().map(KeyId::to_string).collect(),
        unused: ring.ids().filter(|id| !in_use.keys.contains(id)).map(|id| id.to_string()).collect(),
        has_plain: in_use.has_plain,
        rotating: !is_settled,
        error,
    }))
}

/// List the keys that the data is encrypted with
///
/// For the administrator.
#[utoipa::path(get, path = "/v1/keys", responses((status = 200, body = Keys)))]
async fn get_keys(request: RawRequest) -> HandlerResult {
    request.require_administrator("reading the keys' state")?;
    let Nothing {} = request.params()?;
    let app = request.app;
    state(&app).await
}

/// Reload the key file, and start to encrypt all data with its first key
///
/// For the administrator.
#[utoipa::path(post, path = "/v1/keys/rotate", request_body = Nothing, responses((status = 200, body = Keys)))]
async fn rotate_keys(mut request: RawRequest) -> HandlerResult {
    request.require_administrator("rotating the keys")?;
    let (Nothing {}, Nothing {}) = (request.params()?, request.json().await?);
    let app = request.app;
    app.runtime.deployment.rotate_keys().await?;
    state(&app).await
}

//! The keys that the data is encrypted with.

use std::sync::Arc;

use serde::Serialize;
use serde_with::skip_serializing_none;
use utoipa::ToSchema;
use utoipa_axum::routes;
use waypost_api::{answer::Answer, values::Nothing};
use waypost_runtime::rotation;
use waypost_vault::KeyId;

use super::{Routes, call::Incoming, respond::Outcome};
use crate::app::App;

pub fn routes() -> Routes {
    Routes::new().routes(routes!(get_keys)).routes(routes!(rotate_keys))
}

/// Keys go by their ids.
#[skip_serializing_none]
#[derive(Serialize, ToSchema)]
struct Keys {
    /// What is written now is under it. Absent with no key file.
    current: Option<String>,
    /// The key file must hold these.
    in_use: Vec<String>,
    /// Those in the key file that nothing is under. They can go.
    unused: Vec<String>,
    /// Some data may not be encrypted.
    has_plain: bool,
    rotating: bool,
    /// Why the rotation is held up. It keeps trying.
    error: Option<String>,
}

async fn state(app: &Arc<App>) -> Outcome {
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

/// Ask which keys the data is under
///
/// For the administrator.
#[utoipa::path(get, path = "/v1/keys", responses((status = 200, body = Keys)))]
async fn get_keys(request: Incoming) -> Outcome {
    request.require_administrator("reading the keys' state")?;
    let Nothing {} = request.params()?;
    let app = request.app;
    state(&app).await
}

/// Read the key file again, and start to move everything to its first key
///
/// For the administrator.
#[utoipa::path(post, path = "/v1/keys/rotate", request_body = Nothing, responses((status = 200, body = Keys)))]
async fn rotate_keys(mut request: Incoming) -> Outcome {
    request.require_administrator("rotating the keys")?;
    let (Nothing {}, Nothing {}) = (request.params()?, request.json().await?);
    let app = request.app;
    app.runtime.deployment.rotate_keys().await?;
    state(&app).await
}

//! The keys that the data is encrypted with.

use serde::Serialize;
use serde_with::skip_serializing_none;
use utoipa::ToSchema;
use utoipa_axum::routes;
use waypost_vault::KeyId;

use super::{Routes, call::Incoming, respond::Outcome};
use crate::{app::App, rotation, session::Answer, wire::values::Nothing};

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

fn state(app: &App) -> Answer {
    let (state, ring) = (app.host.store.key_state(), app.host.store.vault().ring());
    Answer::ok(Keys {
        current: ring.ids().next().map(|id| id.to_string()),
        in_use: state.in_use.keys.iter().map(KeyId::to_string).collect(),
        unused: ring.ids().filter(|id| !state.in_use.keys.contains(id)).map(|id| id.to_string()).collect(),
        has_plain: state.in_use.has_plain,
        rotating: !state.is_settled,
        error: app.rotation.error(),
    })
}

/// Ask which keys the data is under
///
/// For the administrator.
#[utoipa::path(get, path = "/v1/keys", responses((status = 200, body = Keys)))]
async fn get_keys(request: Incoming) -> Outcome {
    request.require_administrator("reading the keys' state")?;
    let Nothing {} = request.params()?;
    Ok(state(&request.app))
}

/// Read the key file again, and start to move everything to its first key
///
/// For the administrator.
#[utoipa::path(post, path = "/v1/keys/rotate", request_body = Nothing, responses((status = 200, body = Keys)))]
async fn rotate_keys(mut request: Incoming) -> Outcome {
    request.require_administrator("rotating the keys")?;
    let (Nothing {}, Nothing {}) = (request.params()?, request.json().await?);
    let app = request.app;
    rotation::start(&app).await?;
    Ok(state(&app))
}

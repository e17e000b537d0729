//! What all HTTP handlers share: extractors for requests, responses, and middleware.

pub mod client_address;
pub mod cors;
pub mod event_stream;
pub mod observe;
pub mod request;
pub mod response;

use std::sync::Arc;

use utoipa_axum::router::OpenApiRouter;

use crate::app::App;

/// Some handlers, with their entries in the OpenAPI document.
pub type Routes = OpenApiRouter<Arc<App>>;

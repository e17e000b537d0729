//! The body of an error response.

use http::StatusCode;
use serde::Serialize;
use utoipa::ToSchema;
use waypost_model::Refusal;

/// Why a call was refused, as in RFC 9457.
#[derive(Serialize, ToSchema)]
pub struct Problem {
    /// The name of the HTTP status.
    title: &'static str,
    status: u16,
    /// A stable code for the kind of error. Programs can rely on it.
    code: &'static str,
    /// The cause, as a sentence for people to read.
    detail: String,
    /// The field or parameter at fault, as a JSON pointer.
    #[serde(skip_serializing_if = "Option::is_none")]
    pointer: Option<String>,
}

impl From<Refusal> for Problem {
    fn from(Refusal { code, detail, pointer, .. }: Refusal) -> Self {
        let title = StatusCode::from_u16(code.status()).ok().and_then(|status| status.canonical_reason());
        Self { title: title.unwrap_or_default(), status: code.status(), code: code.name(), detail, pointer }
    }
}

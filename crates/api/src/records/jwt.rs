//! A space's settings for accepting JWTs.

use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;
use utoipa::ToSchema;
use waypost_model::{JwtKeys, JwtRecord, Refusal, Secret};

use crate::common::edit::Shown;

/// RFC 7518 requires this length for HS256.
const MIN_SECRET_BYTES: usize = 32;
const MAX_FIELD_BYTES: usize = 2048;

/// Which JWTs a space accepts. Give either a `secret` or a `jwks_url`.
#[skip_serializing_none]
#[derive(Deserialize, Serialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct JwtFields {
    /// The value that the `iss` claim must have.
    #[schema(min_length = 1, max_length = 2048)]
    issuer: String,
    /// The value that the `aud` claim must have or contain.
    #[schema(min_length = 1, max_length = 2048)]
    audience: String,
    /// The shared secret: 32 bytes or more, used without decoding. It is never shown.
    #[schema(max_length = 2048)]
    secret: Option<String>,
    jwks_url: Option<String>,
}

impl JwtFields {
    /// The fields that a PATCH starts from. They include the secret, so they must never be shown to a client.
    pub fn with_secret(record: &JwtRecord) -> Self {
        let secret = if let JwtKeys::Secret(secret) = &record.keys { Some(secret.0.clone()) } else { None };
        Self { secret, ..record.into() }
    }

    /// `check_url` gets `jwks_url` and its JSON pointer, and refuses a URL that the server may not fetch.
    pub fn checked(self, check_url: impl Fn(&str, &str) -> Result<(), Refusal>) -> Result<JwtRecord, Refusal> {
        let texts = [
            ("issuer", Some(&self.issuer), 1),
            ("audience", Some(&self.audience), 1),
            ("secret", self.secret.as_ref(), MIN_SECRET_BYTES),
        ];
        for (field, text, least) in texts {
            if text.is_some_and(|text| !(least..=MAX_FIELD_BYTES).contains(&text.len())) {
                return Err(Refusal::invalid(
                    format!("/{field}"),
                    format!("`{field}` must be {least} to {MAX_FIELD_BYTES} bytes"),
                ));
            }
        }
        let keys = match (self.secret, self.jwks_url) {
            (Some(secret), None) => JwtKeys::Secret(Secret(secret)),
            (None, Some(url)) => check_url(&url, "/jwks_url").map(|()| JwtKeys::JwksUrl(url))?,
            _ => return Err(Refusal::invalid("/secret", "give either a `secret` or a `jwks_url`")),
        };
        Ok(JwtRecord { issuer: self.issuer, audience: self.audience, keys })
    }
}

impl From<&JwtRecord> for JwtFields {
    fn from(record: &JwtRecord) -> Self {
        let jwks_url = if let JwtKeys::JwksUrl(url) = &record.keys { Some(url.clone()) } else { None };
        Self { issuer: record.issuer.clone(), audience: record.audience.clone(), secret: None, jwks_url }
    }
}

impl Shown for JwtFields {}

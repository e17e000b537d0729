//! Whose JWTs a space takes.

use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;
use utoipa::ToSchema;
use waypost_model::{JwtKeys, JwtRecord, Refusal, Secret};

use super::edit::Shown;

/// As RFC 7518 asks for HS256.
const MIN_SECRET_BYTES: usize = 32;
const MAX_FIELD_BYTES: usize = 2048;

/// Give a `secret` or a `jwks_url`.
#[skip_serializing_none]
#[derive(Deserialize, Serialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct JwtFields {
    /// What `iss` must be.
    #[schema(min_length = 1, max_length = 2048)]
    issuer: String,
    /// What `aud` must be, or hold.
    #[schema(min_length = 1, max_length = 2048)]
    audience: String,
    /// 32 bytes or more, used as they are. It is never shown.
    #[schema(max_length = 2048)]
    secret: Option<String>,
    jwks_url: Option<String>,
}

impl JwtFields {
    /// For a PATCH to start from. No client is shown it.
    pub fn with_secret(record: &JwtRecord) -> Self {
        let secret = if let JwtKeys::Secret(secret) = &record.keys { Some(secret.0.clone()) } else { None };
        Self { secret, ..record.into() }
    }

    /// `check_url` is given the URL of the keys and its pointer. It refuses one that the server may not fetch.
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

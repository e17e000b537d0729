//! Whose JWTs a space takes.

use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;
use utoipa::ToSchema;
use utoipa_axum::routes;
use waypost_channels::Outlets;
use waypost_engine::Command;
use waypost_model::{Code, JwtKeys, JwtRecord, Refusal, Secret};

use super::{Routes, call::Call, respond::Outcome};
use crate::session::Answer;

/// As RFC 7518 asks for HS256.
const MIN_SECRET_BYTES: usize = 32;
const MAX_FIELD_BYTES: usize = 2048;

pub fn routes() -> Routes {
    Routes::new().routes(routes!(get_jwt, put_jwt, delete_jwt))
}

/// Give a `secret` or a `jwks_url`.
#[skip_serializing_none]
#[derive(Deserialize, Serialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct JwtFields {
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
    fn checked(self, outlets: &Outlets) -> Result<JwtRecord, Refusal> {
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
            (None, Some(url)) => outlets.check_url(&url, "/jwks_url").map(|()| JwtKeys::JwksUrl(url))?,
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

/// Read whose JWTs the space takes
///
/// For services.
#[utoipa::path(get, path = "/v1/spaces/{space}/jwt", responses((status = 200, body = JwtFields)))]
async fn get_jwt(call: Call) -> Outcome {
    let view = call.session.view()?;
    view.viewer().require_service("read whose JWTs a space takes")?;
    let (record, _) =
        view.catalog.space.jwt.as_ref().ok_or_else(|| Refusal::new(Code::NotFound, "the space takes no JWTs"))?;
    Ok(Answer::ok(JwtFields::from(record)))
}

/// Take an app's JWTs as tokens
///
/// For services. A JWT's `sub` is the user, who is made at its first use. A change ends the streams that JWTs opened.
#[utoipa::path(put, path = "/v1/spaces/{space}/jwt", request_body = JwtFields,
    responses((status = 200, body = JwtFields), (status = 201, body = JwtFields)))]
async fn put_jwt(mut call: Call) -> Outcome {
    call.session.view()?.viewer().require_service("say whose JWTs a space takes")?;
    let record = call.body::<JwtFields>().await?.checked(&call.session.app.outlets)?;
    let answer = Answer::saved(call.session.space.catalog().space.jwt.is_none(), JwtFields::from(&record));
    call.run(Command::PutJwt(Some(Box::new(record)))).await.map(|_| answer)
}

/// Take no more JWTs
///
/// For services. The users whom they made stay.
#[utoipa::path(delete, path = "/v1/spaces/{space}/jwt", responses((status = 204)))]
async fn delete_jwt(call: Call) -> Outcome {
    call.run(Command::PutJwt(None)).await
}

//! Checks the JWTs of an app that has its own accounts.

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD};
use jsonwebtoken::{
    AlgorithmFamily, DecodingKey, Validation,
    errors::ErrorKind,
    jwk::{Jwk, PublicKeyUse},
};
use parking_lot::Mutex;
use serde::Deserialize;
use serde_json::Value;
use waypost_api::common::values::label;
use waypost_channels::Providers;
use waypost_model::{Code, Id, JwtKeys, JwtRecord, Refusal, Time};
use waypost_runtime::{clock, session::SignedIn};

const MAX_TOKEN_BYTES: usize = 16 << 10;
const MAX_JWKS_BYTES: usize = 256 << 10;
const MAX_KEYS: usize = 32;
/// The issuer's clock may be this far ahead. Expiry gets no such leeway.
const LEEWAY_S: u64 = 60;
const FRESH_FOR: Duration = Duration::from_secs(600);
/// How long cached keys stay in use while the issuer can't be reached.
const USABLE_FOR: Duration = Duration::from_secs(86_400);
/// The minimum time between fetches. Anyone can cause a fetch, by naming an unknown key.
const BETWEEN_FETCHES: Duration = Duration::from_secs(5);

#[derive(Deserialize)]
struct Claims {
    sub: Option<String>,
    exp: Option<f64>,
    #[serde(default)]
    name: Value,
}

fn refused(cause: impl std::fmt::Display) -> Refusal {
    Refusal::new(Code::Unauthorized, format!("the JWT {cause}"))
}

/// Checks the header and the claims for reserved JSON keys, because `jsonwebtoken` parses them with `serde_json`
/// itself.
fn is_safe_to_parse(token: &str) -> bool {
    let is_safe = |json: Vec<u8>| waypost_json::check_keys(&String::from_utf8_lossy(&json)).is_ok();
    token.len() <= MAX_TOKEN_BYTES
        && token.rsplit('.').skip(1).all(|part| BASE64_URL_SAFE_NO_PAD.decode(part).is_ok_and(is_safe))
}

/// Verifies a JWT. The refusal gives a specific reason only if the signature is valid.
pub async fn verify(
    providers: &Providers,
    jwks: &Jwks,
    settings: &JwtRecord,
    token: &str,
) -> Result<SignedIn, Refusal> {
    let header = is_safe_to_parse(token).then(|| jsonwebtoken::decode_header(token).ok());
    let header = header.flatten().ok_or_else(Refusal::unauthorized)?;
    let keys = match &settings.keys {
        JwtKeys::Secret(secret) => Vec::from_iter(DecodingKey::from_secret(secret.0.as_bytes()).ok()),
        JwtKeys::JwksUrl(url) => jwks.keys(providers, url, header.kid.as_deref()).await?,
    };
    super::jwt_signatures::install();
    let mut validation = Validation::new(header.alg);
    validation.set_issuer(&[&settings.issuer]);
    validation.set_audience(&[&settings.audience]);
    validation.set_required_spec_claims(&["exp", "iss", "aud", "sub"]);
    (validation.validate_nbf, validation.leeway) = (true, LEEWAY_S);
    for key in keys.iter().filter(|key| key.family() == header.alg.family()) {
        return match jsonwebtoken::decode::<Claims>(token, key, &validation).map_err(|error| error.into_kind()) {
            Ok(decoded) => decoded.claims.bearer(),
            Err(ErrorKind::ExpiredSignature) => Err(refused("has expired")),
            Err(ErrorKind::ImmatureSignature) => Err(refused("is not valid yet")),
            Err(ErrorKind::InvalidIssuer) => Err(refused("is from another issuer")),
            Err(ErrorKind::InvalidAudience) => Err(refused("is for another audience")),
            Err(ErrorKind::MissingRequiredClaim(claim)) => Err(refused(format_args!("has no `{claim}`"))),
            Err(_) => continue,
        };
    }
    Err(Refusal::unauthorized())
}

impl Claims {
    fn bearer(self) -> Result<SignedIn, Refusal> {
        let expires_at = Time(0).plus_seconds(self.exp.unwrap_or(0.0));
        if expires_at <= clock::now() {
            return Err(refused("has expired"));
        }
        let id = self.sub.and_then(|sub| Id::new(&sub).ok()).filter(|id| id.as_str() != "me");
        let name = label(self.name.as_str().map(str::to_owned)).unwrap_or_default();
        Ok(SignedIn { id: id.ok_or_else(|| refused("has a `sub` that can't be a user's id"))?, name, expires_at })
    }
}

/// A space's cache of its issuer's public keys.
#[derive(Default)]
pub struct Jwks {
    set: Mutex<Option<Arc<KeySet>>>,
    /// Locked during a fetch. It holds the URL of the last fetch, and when that ended.
    fetching: tokio::sync::Mutex<Option<(String, Instant)>>,
}

struct KeySet {
    url: String,
    fetched_at: Instant,
    keys: Vec<(Option<String>, DecodingKey)>,
}

impl Jwks {
    /// The keys with this id, or all keys if the JWT names none.
    async fn keys(&self, providers: &Providers, url: &str, id: Option<&str>) -> Result<Vec<DecodingKey>, Refusal> {
        let held = |max_age: Duration| {
            let set = self.set.lock().clone().filter(|set| set.url == url && set.fetched_at.elapsed() < max_age)?;
            let named = set.keys.iter().filter(|(own, _)| id.is_none() || own.as_deref() == id);
            Some(Vec::from_iter(named.map(|(_, key)| key.clone())))
        };
        // While another caller is fetching, use the older keys instead of waiting.
        let max_age = if self.fetching.try_lock().is_ok() { FRESH_FOR } else { USABLE_FOR };
        if let Some(keys) = held(max_age).filter(|keys| !keys.is_empty()) {
            return Ok(keys);
        }
        let mut last = self.fetching.lock().await;
        if last.as_ref().is_none_or(|(last_url, ended)| last_url != url || ended.elapsed() >= BETWEEN_FETCHES) {
            // Record the fetch before it starts too, because a caller who disconnects cancels it.
            *last = Some((url.to_owned(), Instant::now()));
            match KeySet::fetch(providers, url).await {
                Ok(set) => *self.set.lock() = Some(Arc::new(set)),
                Err(cause) => tracing::warn!(cause, "a space's JWKS could not be fetched"),
            }
            *last = Some((url.to_owned(), Instant::now()));
        }
        held(USABLE_FOR).ok_or_else(|| Refusal::new(Code::Unavailable, "the issuer's keys could not be fetched"))
    }
}

impl KeySet {
    /// Fetches a JWK set. Keys of unknown types are skipped. So are HMAC keys, because a published secret proves
    /// nothing.
    async fn fetch(providers: &Providers, url: &str) -> Result<Self, String> {
        let document: Value =
            waypost_json::from_slice(&providers.fetch(url, MAX_JWKS_BYTES).await?).unwrap_or_default();
        let listed = document["keys"].as_array().ok_or("it is not a JWK set")?.iter();
        let signing = listed
            .filter_map(|key| Jwk::deserialize(key).ok())
            .filter(|key| key.common.public_key_use.as_ref().is_none_or(|usage| *usage == PublicKeyUse::Signature));
        let keys = signing.filter_map(|key| Some((key.common.key_id.clone(), DecodingKey::from_jwk(&key).ok()?)));
        let keys = keys.filter(|(_, key)| key.family() != AlgorithmFamily::Hmac).take(MAX_KEYS).collect();
        Ok(Self { url: url.to_owned(), fetched_at: Instant::now(), keys })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_reserved_key_reaches_no_parser() {
        let [plain, reserved] = [r#"{"a": 1}"#, r#"{"a": {"$serde_json::private::RawValue": "1"}}"#]
            .map(|json| BASE64_URL_SAFE_NO_PAD.encode(json));
        let tokens = [[&plain, &plain], [&reserved, &plain], [&plain, &reserved]];
        assert_eq!(
            tokens.map(|[header, claims]| is_safe_to_parse(&format!("{header}.{claims}.x"))),
            [true, false, false]
        );
    }
}

//! Checking that a webhook came from Waypost, by the rules of Standard Webhooks.

use std::time::{Duration, SystemTime};

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use percent_encoding::percent_decode_str;
use ring::hmac;
use serde_json::Value;

use crate::types::Notification;

pub use reqwest::header::HeaderMap;

const TOLERANCE: Duration = Duration::from_secs(300);
/// The most signatures that are checked, since each costs a pass over the body.
const MAX_SIGNATURES: usize = 16;

/// Why a webhook is not to be trusted.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum WebhookError {
    #[error("the secret must be `whsec_` and the base64 of 24 to 64 bytes")]
    BadSecret,
    #[error("the header {0} is missing, or cannot be read")]
    BadHeader(&'static str),
    #[error("the webhook's timestamp is too far from this machine's clock")]
    Untimely,
    #[error("no signature of the webhook fits its body and the secret")]
    BadSignature,
    #[error("the webhook is signed, but holds no notifications: {0}")]
    BadBody(String),
}

/// A webhook that was verified.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Delivery {
    /// The same in each try of a message, so a receiver can skip a repeat.
    pub id: String,
    /// The signature does not cover this.
    pub space: Option<String>,
    /// Whose notifications they are. The signature does not cover this.
    pub user: Option<String>,
    /// One, or several in a batch, or none in a channel's test. CloudEvents are unwrapped.
    pub notifications: Vec<Notification>,
}

/// Verifies the webhooks of channels that have one secret.
#[derive(Debug, Clone)]
pub struct Verifier {
    key: hmac::Key,
    tolerance: Duration,
}

impl Verifier {
    /// Makes a verifier from the channel's `secret`, including its `whsec_`.
    pub fn new(secret: &str) -> Result<Self, WebhookError> {
        let key = secret.trim().strip_prefix("whsec_").and_then(|key| BASE64_STANDARD.decode(key).ok());
        let key = key.filter(|key| (24..=64).contains(&key.len())).ok_or(WebhookError::BadSecret)?;
        Ok(Self { key: hmac::Key::new(hmac::HMAC_SHA256, &key), tolerance: TOLERANCE })
    }

    /// Sets how far a webhook's timestamp may be from now, either way. The default is 5 minutes.
    pub fn with_tolerance(self, tolerance: Duration) -> Self {
        Self { tolerance, ..self }
    }

    /// `body` must be the request's bytes as they came.
    pub fn verify(&self, headers: &HeaderMap, body: &[u8]) -> Result<Delivery, WebhookError> {
        self.verify_at(headers, body, SystemTime::now())
    }

    /// As [`verify`](Self::verify), for a request that came at another time.
    pub fn verify_at(&self, headers: &HeaderMap, body: &[u8], now: SystemTime) -> Result<Delivery, WebhookError> {
        let header =
            |name| headers.get(name).and_then(|value| value.to_str().ok()).ok_or(WebhookError::BadHeader(name));
        let (id, timestamp) = (header("webhook-id")?, header("webhook-timestamp")?);
        let sent_s: u64 = timestamp.parse().map_err(|_| WebhookError::BadHeader("webhook-timestamp"))?;
        let now = now.duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default();
        if now.abs_diff(Duration::from_secs(sent_s)) > self.tolerance {
            return Err(WebhookError::Untimely);
        }
        let signed = [id.as_bytes(), b".", timestamp.as_bytes(), b".", body].concat();
        let signatures = header("webhook-signature")?.split(' ').filter_map(|each| each.strip_prefix("v1,"));
        let mut signatures = signatures.filter_map(|each| BASE64_STANDARD.decode(each).ok()).take(MAX_SIGNATURES);
        // ring compares in constant time.
        if !signatures.any(|signature| hmac::verify(&self.key, &signed, &signature).is_ok()) {
            return Err(WebhookError::BadSignature);
        }
        let name = |name| header(name).ok().map(|value| percent_decode_str(value).decode_utf8_lossy().into_owned());
        Ok(Delivery {
            id: id.to_owned(),
            space: name("waypost-space"),
            user: name("waypost-user"),
            notifications: notifications(body).map_err(|error| WebhookError::BadBody(error.to_string()))?,
        })
    }
}

fn notifications(body: &[u8]) -> serde_json::Result<Vec<Notification>> {
    let items = match serde_json::from_slice(body)? {
        Value::Array(batch) => batch,
        single => vec![single],
    };
    let unwrapped = |mut item: Value| if item.get("specversion").is_some() { item["data"].take() } else { item };
    items.into_iter().map(unwrapped).filter(|item| item["type"] != "test").map(serde_json::from_value).collect()
}

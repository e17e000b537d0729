//! Reads an HTTP response within limits, and builds the reasons that a failed send reports.

use std::{
    error::Error,
    io,
    time::{Duration, SystemTime},
};

use bytes::Bytes;
use reqwest::{
    RequestBuilder, Response,
    header::{HeaderMap, RETRY_AFTER},
};
use serde_json::Value;

use super::ResolveError;
use crate::error::SendError;

const MAX_BODY_BYTES: usize = 64 << 10;
const MAX_RETRY_AFTER: Duration = Duration::from_secs(86_400);
const MAX_CODE_BYTES: usize = 48;
/// How long to read a body that is not needed. The status decides the result, so a slow body costs only its connection.
const DISCARD_TIMEOUT: Duration = Duration::from_millis(250);

pub(crate) struct HttpResponse {
    pub status: u16,
    pub retry_after: Option<Duration>,
    peer: &'static str,
    response: Response,
}

impl HttpResponse {
    /// Sends the request. `peer` names the other side in the reasons for failures.
    pub async fn to(request: RequestBuilder, peer: &'static str) -> Result<Self, SendError> {
        let response = request.send().await.map_err(|error| {
            let failure = if error.is_connect() { "could not be reached" } else { "gave no answer" };
            SendError::retry(format!("{peer} {failure}: {}", cause_of(&error)))
        })?;
        let retry_after = response.headers().get(RETRY_AFTER).and_then(|value| wait_of(value.to_str().ok()?));
        Ok(Self { status: response.status().as_u16(), retry_after, peer, response })
    }

    pub fn headers(&self) -> &HeaderMap {
        self.response.headers()
    }

    pub fn is_success(&self) -> bool {
        self.response.status().is_success()
    }

    pub async fn body(&mut self, max_bytes: usize) -> Result<Bytes, String> {
        let broken = |error| format!("the answer broke off: {}", cause_of(&error));
        let mut body = Vec::new();
        while let Some(chunk) = self.response.chunk().await.map_err(broken)? {
            if body.len() + chunk.len() > max_bytes {
                return Err(format!("the answer is over {max_bytes} bytes"));
            }
            body.extend_from_slice(&chunk);
        }
        Ok(body.into())
    }

    /// The body as JSON, or `Null` if it is not JSON.
    pub async fn json(&mut self) -> Value {
        let body = self.body(MAX_BODY_BYTES).await.unwrap_or_default();
        waypost_json::from_slice(&body).unwrap_or_default()
    }

    /// Reads and drops the body, because a connection is reused only if its body was read.
    pub async fn discard_body(&mut self) {
        if self.response.content_length() != Some(0) {
            _ = tokio::time::timeout(DISCARD_TIMEOUT, self.body(MAX_BODY_BYTES)).await;
        }
    }

    /// The reason for a failure. `code` is the provider's error code. The provider's message is never shown, because it
    /// can quote an account or a key.
    pub fn reason(&self, code: &str) -> String {
        let is_word = code.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
        if is_word && (1..=MAX_CODE_BYTES).contains(&code.len()) {
            format!("{} answered {} ({code})", self.peer, self.status)
        } else {
            format!("{} answered {}", self.peer, self.status)
        }
    }

    pub fn retry(&self, code: &str) -> SendError {
        SendError::Retry { reason: self.reason(code), after: self.retry_after }
    }
}

fn wait_of(retry_after: &str) -> Option<Duration> {
    let wait = match retry_after.parse() {
        Ok(seconds) => Duration::from_secs(seconds),
        Err(_) => httpdate::parse_http_date(retry_after).ok()?.duration_since(SystemTime::now()).ok()?,
    };
    Some(wait.min(MAX_RETRY_AFTER))
}

/// Describes an error in fixed words, because the errors' own texts quote URLs and the names in certificates.
pub(crate) fn cause_of(error: &(dyn Error + 'static)) -> String {
    if let Some(error) = error.downcast_ref::<ResolveError>() {
        return error.to_string();
    }
    match error.downcast_ref::<rustls::Error>() {
        Some(rustls::Error::InvalidCertificate(_)) => return "its TLS certificate is not trusted".to_owned(),
        Some(rustls::Error::General(_)) => return "this server has no certificates to check TLS with".to_owned(),
        Some(_) => return "TLS failed".to_owned(),
        None => {}
    }
    match (error.downcast_ref::<io::Error>(), error.source()) {
        // `io::Error::source` skips the error that it wraps.
        (Some(error), _) => match error.get_ref() {
            Some(inner) => cause_of(inner),
            None => error.kind().to_string(),
        },
        (None, Some(source)) => cause_of(source),
        (None, None) => "the connection closed, or the protocol was not followed".to_owned(),
    }
}

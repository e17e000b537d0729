//! Web Push (RFC 8030).

mod encryption;
mod vapid;

use std::iter::once_with;

use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD};
use reqwest::{
    Method,
    header::{AUTHORIZATION, CONTENT_ENCODING, CONTENT_TYPE},
};
use ring::rand::{self, SystemRandom};
use serde_json::json;
pub(crate) use vapid::Vapid;
pub use vapid::{VAPID_KEY_FILE, new_vapid_key};

use crate::{
    error::SendError,
    http::{Http, HttpResponse, urls},
    message::Message,
};

/// What encryption adds: the header, the delimiter and the tag.
const OVERHEAD_BYTES: usize = 103;
/// RFC 8030 promises 4,096 bytes. But Mozilla reaches Firefox on Android through FCM, in base64, which leaves about
/// 2,900.
const MAX_BODY_BYTES: usize = 2800;
/// The size to try after a push service has responded with 413.
const SMALL_BODY_BYTES: usize = 1024;

pub(crate) struct PushSubscription<'a> {
    pub endpoint: &'a str,
    pub p256dh: &'a str,
    pub auth: &'a str,
}

/// Decodes base64url. It also accepts plain and padded base64, which is what a page gets from `btoa`.
fn decode(text: &str) -> Option<Vec<u8>> {
    BASE64_URL_SAFE_NO_PAD.decode(text.trim_end_matches('=').replace('+', "-").replace('/', "_")).ok()
}

pub(crate) fn normal_p256dh(text: &str) -> Option<String> {
    let key = decode(text)?;
    // ring has no other way to tell whether a point is on the curve.
    encryption::encrypt(b"", &key, &[0; 16], &[0; 16], &SystemRandom::new()).ok()?;
    Some(BASE64_URL_SAFE_NO_PAD.encode(key))
}

pub(crate) fn normal_auth(text: &str) -> Option<String> {
    decode(text).filter(|auth| auth.len() == 16).map(|auth| BASE64_URL_SAFE_NO_PAD.encode(auth))
}

impl PushSubscription<'_> {
    pub async fn send(&self, http: &Http, vapid: &Vapid, message: &Message) -> Result<(), SendError> {
        let payload = |title: &str, line: &str| json!({"title": title, "body": line, "data": message.data()});
        let mut plaintext = message.fitted(MAX_BODY_BYTES - OVERHEAD_BYTES, payload)?;
        // The fallbacks after a 413, built only when needed: the push with a short line, and then with no line.
        let short = once_with(|| message.fitted(SMALL_BODY_BYTES - OVERHEAD_BYTES, payload).ok()).flatten();
        let mut smaller = short.chain(once_with(|| payload(&message.short_title(), "").to_string().into()));
        loop {
            let response = self.post(http, vapid, message, &plaintext).await?;
            match response.status {
                200..=299 => return Ok(()),
                404 | 410 => return Err(SendError::Gone(response.reason(""))),
                413 => {
                    plaintext = smaller.find(|next| next.len() < plaintext.len()).ok_or_else(|| response.retry(""))?
                }
                // The service can't read a push, so even a 400 is not about its content. Apple gives 400 for a wrong
                // VAPID key.
                _ => return Err(response.retry("")),
            }
        }
    }

    async fn post(
        &self,
        http: &Http,
        vapid: &Vapid,
        message: &Message,
        plaintext: &[u8],
    ) -> Result<HttpResponse, SendError> {
        let body = self.encrypt(plaintext);
        let body = body.ok_or_else(|| SendError::Rejected("the push could not be encrypted".to_owned()))?;
        let url = urls::parse(self.endpoint).map_err(|fault| SendError::Gone(format!("the endpoint {fault}")))?;
        let authorization = vapid.authorization(url.origin().ascii_serialization())?;
        let call = http.call_guarded(Method::POST, self.endpoint, |request| {
            request
                .header(AUTHORIZATION, authorization)
                .header(CONTENT_ENCODING, "aes128gcm")
                .header(CONTENT_TYPE, "application/octet-stream")
                .header("ttl", message.ttl_s())
                .header("urgency", "high")
                .header("topic", message.collapse_key())
                .body(body)
        });
        let mut response = call.await?;
        response.discard_body().await;
        Ok(response)
    }

    fn encrypt(&self, plaintext: &[u8]) -> Option<Vec<u8>> {
        let random = SystemRandom::new();
        let salt = rand::generate(&random).ok()?.expose();
        encryption::encrypt(plaintext, &decode(self.p256dh)?, &decode(self.auth)?, &salt, &random).ok()
    }
}

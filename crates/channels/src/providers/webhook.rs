//! Standard Webhooks, with CloudEvents and batches as options.

use base64::{Engine, prelude::BASE64_STANDARD};
use bytes::Bytes;
use reqwest::{
    Method,
    header::{CONTENT_TYPE, HeaderName, HeaderValue},
};
use ring::hmac;
use serde_json::json;
use waypost_model::Secret;

use super::keys::unix_time_s;
use crate::{
    error::SendError,
    http::{Http, urls::escaped},
    message::{Message, OutgoingNotification},
};

pub(crate) const SECRET_FORM: &str = "must be `whsec_` and the base64 of 24 to 64 bytes";

pub(crate) struct Webhook<'a> {
    pub url: &'a str,
    pub secret: &'a Secret,
    pub cloud_events: bool,
    pub is_batched: bool,
}

pub(crate) fn key_of(secret: &Secret) -> Option<Vec<u8>> {
    let key = BASE64_STANDARD.decode(secret.0.strip_prefix("whsec_")?).ok()?;
    (24..=64).contains(&key.len()).then_some(key)
}

impl Webhook<'_> {
    pub async fn send(&self, http: &Http, message: &Message) -> Result<(), SendError> {
        let key = key_of(self.secret).ok_or_else(|| SendError::Gone(format!("the secret {SECRET_FORM}")))?;
        let (body, timestamp) = (self.body(message)?, unix_time_s().to_string());
        let signature = signature(&key, &message.id, &timestamp, &body);
        let call = http.call_guarded(Method::POST, self.url, |request| {
            request
                .header(CONTENT_TYPE, HeaderValue::from_static(self.content_type()))
                .header(HeaderName::from_static("webhook-id"), &message.id)
                .header(HeaderName::from_static("webhook-timestamp"), timestamp)
                .header(HeaderName::from_static("webhook-signature"), signature)
                .header(HeaderName::from_static("waypost-space"), escaped(&message.space).to_string())
                .header(HeaderName::from_static("waypost-user"), escaped(&message.user).to_string())
                .body(body)
        });
        let mut response = call.await?;
        response.discard_body().await;
        match response.status {
            200..=299 => Ok(()),
            410 => Err(SendError::Gone(response.reason(""))),
            _ => Err(response.retry("")),
        }
    }

    fn content_type(&self) -> &'static str {
        match (self.cloud_events, self.is_batched) {
            (false, _) => "application/json",
            (true, false) => "application/cloudevents+json",
            (true, true) => "application/cloudevents-batch+json",
        }
    }

    fn body(&self, message: &Message) -> Result<Bytes, SendError> {
        let item = |notification: &OutgoingNotification| {
            if self.cloud_events { cloud_event(message, notification) } else { notification.json.clone() }
        };
        match (self.is_batched, message.notifications.as_slice()) {
            (false, [notification]) => Ok(item(notification)),
            (false, _) => Err(SendError::Rejected("a webhook without `batch` takes one notification".to_owned())),
            (true, notifications) => {
                let items: Vec<_> = notifications.iter().map(item).collect();
                Ok([b"[", items.join(&b',').as_slice(), b"]"].concat().into())
            }
        }
    }
}

fn cloud_event(message: &Message, notification: &OutgoingNotification) -> Bytes {
    let envelope = json!({
        "specversion": "1.0",
        "id": notification.id,
        "source": format!("/v1/spaces/{}/users/{}", escaped(&message.space), escaped(&message.user)),
        "type": format!("waypost.{}", notification.kind),
        "time": notification.at.to_string(),
        "datacontenttype": "application/json",
    });
    // The notification is JSON already, and is spliced in before the last brace.
    let envelope = envelope.to_string();
    [&envelope.as_bytes()[..envelope.len() - 1], br#","data":"#, &notification.json, b"}"].concat().into()
}

fn signature(key: &[u8], id: &str, timestamp: &str, body: &[u8]) -> String {
    let mut context = hmac::Context::with_key(&hmac::Key::new(hmac::HMAC_SHA256, key));
    for part in [id.as_bytes(), b".", timestamp.as_bytes(), b".", body] {
        context.update(part);
    }
    format!("v1,{}", BASE64_STANDARD.encode(context.sign()))
}

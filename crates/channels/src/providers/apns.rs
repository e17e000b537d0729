//! The Apple Push Notification service, with a signing key.

use std::time::Duration;

use reqwest::header::HeaderValue;
use ring::signature::EcdsaKeyPair;
use serde_json::{Value, json};
use waypost_model::Priority;

use super::{credential::Credential, keys};
use crate::{
    error::{SendError, SetupError, required},
    http::{Http, HttpResponse, urls::escaped},
    message::Message,
    settings::ChannelSettings,
};

const MAX_BODY_BYTES: usize = 4096;
/// Apple refuses a token that is an hour old. It also refuses new tokens more often than every 20 minutes.
const TOKEN_LIFE: Duration = Duration::from_secs(40 * 60);
const RENEWAL_GAP: Duration = Duration::from_secs(20 * 60);

pub(crate) struct Apns {
    url: String,
    key: EcdsaKeyPair,
    key_id: String,
    team_id: String,
    topic: HeaderValue,
    credential: Credential,
}

impl Apns {
    pub fn new(settings: &ChannelSettings) -> Result<Option<Self>, SetupError> {
        let ChannelSettings { apns_key_file, apns_key_id, apns_team_id, apns_topic, apns_url, .. } = settings.clone();
        if apns_key_file.is_none() && apns_key_id.is_none() && apns_team_id.is_none() && apns_topic.is_none() {
            return Ok(None);
        }
        let key_file = required(apns_key_file, "--apns-key-file", "APNs")?;
        let topic = required(apns_topic, "--apns-topic", "APNs")?;
        Ok(Some(Self {
            url: apns_url,
            key_id: required(apns_key_id, "--apns-key-id", "APNs")?,
            team_id: required(apns_team_id, "--apns-team-id", "APNs")?,
            topic: topic.parse().map_err(|_| SetupError::new("--apns-topic", "must be a bundle id"))?,
            key: keys::read_p256("--apns-key-file", &key_file)?,
            credential: Credential::new(RENEWAL_GAP),
        }))
    }

    pub async fn send(&self, http: &Http, device: &str, message: &Message) -> Result<(), SendError> {
        let body = message.fitted(MAX_BODY_BYTES, |title, line| {
            let mut aps = urgency(message);
            aps["alert"] = json!({"title": title, "body": line});
            json!({"aps": aps, "data": message.data()})
        })?;
        let mut may_renew = true;
        loop {
            let token = self.credential.get(async { self.provider_token() }).await?;
            let request = http
                .provider_http2
                .post(format!("{}/3/device/{}", self.url, escaped(device)))
                .bearer_auth(&token)
                .header("apns-topic", &self.topic)
                .header("apns-push-type", "alert")
                .header("apns-priority", "10")
                .header("apns-expiration", expiration(message))
                .header("apns-collapse-id", message.collapse_key());
            let mut response = HttpResponse::to(request.body(body.clone()), "APNs").await?;
            if response.is_success() {
                return Ok(());
            }
            let body = response.json().await;
            let code = body["reason"].as_str().unwrap_or_default();
            if !(code == "ExpiredProviderToken" && may_renew && self.credential.replace(&token).await) {
                return Err(failure(&response, code));
            }
            may_renew = false;
        }
    }

    fn provider_token(&self) -> Result<(String, Duration), SendError> {
        let header = json!({"alg": "ES256", "kid": self.key_id});
        let claims = json!({"iss": self.team_id, "iat": keys::unix_time_s()});
        Ok((keys::es256_jwt(&self.key, &header, &claims)?, TOKEN_LIFE))
    }
}

/// The keys of `aps` that say how the push interrupts. An app without Apple's entitlement for a level shows the push as
/// an ordinary one.
pub(crate) fn urgency(message: &Message) -> Value {
    match message.priority {
        Priority::Normal => json!({"sound": "default"}),
        Priority::High => json!({"sound": "default", "interruption-level": "time-sensitive"}),
        Priority::Critical => {
            json!({"sound": {"critical": 1, "name": "default", "volume": 1.0}, "interruption-level": "critical"})
        }
    }
}

/// The value of `apns-expiration`, in seconds since 1970.
pub(crate) fn expiration(message: &Message) -> u64 {
    keys::unix_time_s() + message.ttl_s()
}

/// Whether Apple's `reason` is about this one push. Other reasons can come from the operator's settings: a wrong
/// `--apns-url` makes every token a `BadDeviceToken`, and a wrong `--apns-topic` a `DeviceTokenNotForTopic`.
pub(crate) fn is_about_the_push(reason: &str) -> bool {
    matches!(reason, "PayloadTooLarge" | "PayloadEmpty" | "BadCollapseId" | "BadExpirationDate")
}

fn failure(response: &HttpResponse, code: &str) -> SendError {
    match response.status {
        410 => SendError::Gone(response.reason(code)),
        400 | 413 if is_about_the_push(code) => SendError::Rejected(response.reason(code)),
        _ => response.retry(code),
    }
}

//! Firebase Cloud Messaging, HTTP v1.

use std::time::Duration;

use bytes::Bytes;
use reqwest::header::CONTENT_TYPE;
use ring::signature::RsaKeyPair;
use serde::Deserialize;
use serde_json::{Value, json};
use waypost_model::Priority;

use super::{apns, credential::Credential, keys};
use crate::{
    error::{SendError, SetupError},
    http::{
        Http, HttpResponse,
        urls::{self, escaped},
    },
    message::Message,
    settings::ChannelSettings,
};

const FLAG: &str = "--fcm-service-account-file";
const SCOPE: &str = "https://www.googleapis.com/auth/firebase.messaging";
/// FCM's limit is on the payload alone. Applying it to the whole request leaves room for what FCM adds.
const MAX_BODY_BYTES: usize = 4096;
const TOKEN_LIFE_S: u64 = 3600;
const MINUTE: Duration = Duration::from_secs(60);

#[derive(Deserialize)]
struct ServiceAccount {
    project_id: String,
    client_email: String,
    private_key: String,
    token_uri: String,
}

pub(crate) struct Fcm {
    url: String,
    client_email: String,
    token_uri: String,
    key: RsaKeyPair,
    credential: Credential,
}

impl Fcm {
    pub fn new(settings: &ChannelSettings) -> Result<Option<Self>, SetupError> {
        let Some(path) = &settings.fcm_service_account_file else { return Ok(None) };
        // The parser's own error could quote the key.
        let account = serde_json::from_slice(&keys::read_file(FLAG, path)?).map_err(|_| {
            SetupError::new(FLAG, "must be JSON with `project_id`, `client_email`, `private_key` and `token_uri`")
        });
        let ServiceAccount { project_id, client_email, private_key, token_uri } = account?;
        let key = keys::parse_rsa(&private_key);
        let key = key.ok_or_else(|| SetupError::new(FLAG, "`private_key` must be an RSA key in PKCS #8 PEM"))?;
        urls::parse(&token_uri).map_err(|fault| SetupError::new(FLAG, format_args!("`token_uri` {fault}")))?;
        let url = format!("{}/v1/projects/{}/messages:send", settings.fcm_url, escaped(&project_id));
        Ok(Some(Self { url, client_email, token_uri, key, credential: Credential::new(MINUTE) }))
    }

    pub async fn send(&self, http: &Http, device: &str, message: &Message) -> Result<(), SendError> {
        let mut may_renew = true;
        loop {
            let token = self.credential.get(self.access_token(http)).await?;
            let body = payload(device, message)?;
            let request = http.provider.post(&self.url).bearer_auth(&token).header(CONTENT_TYPE, "application/json");
            let mut response = HttpResponse::to(request.body(body), "FCM").await?;
            if response.is_success() {
                response.discard_body().await;
                return Ok(());
            }
            let body = response.json().await;
            let code = error_code(&body["error"]);
            // `THIRD_PARTY_AUTH_ERROR` is about the project's APNs key, so a new token would not help.
            let is_expired = response.status == 401 && code != "THIRD_PARTY_AUTH_ERROR";
            if !(is_expired && may_renew && self.credential.replace(&token).await) {
                return Err(failure(&response, &body["error"]));
            }
            may_renew = false;
        }
    }

    async fn access_token(&self, http: &Http) -> Result<(String, Duration), SendError> {
        let now = keys::unix_time_s();
        let claims = json!({
            "iss": self.client_email, "scope": SCOPE, "aud": self.token_uri, "iat": now, "exp": now + TOKEN_LIFE_S,
        });
        let form = form_urlencoded::Serializer::new(String::new())
            .append_pair("grant_type", "urn:ietf:params:oauth:grant-type:jwt-bearer")
            .append_pair("assertion", &keys::rs256_jwt(&self.key, &claims)?)
            .finish();
        let request = http.provider.post(&self.token_uri).header(CONTENT_TYPE, "application/x-www-form-urlencoded");
        let mut response = HttpResponse::to(request.body(form), "Google's token service").await?;
        let body = response.json().await;
        let Some(token) = body["access_token"].as_str().filter(|_| response.is_success()) else {
            return Err(response.retry(body["error"].as_str().unwrap_or_default()));
        };
        let life_s = body["expires_in"].as_u64().unwrap_or(TOKEN_LIFE_S).min(TOKEN_LIFE_S);
        Ok((token.to_owned(), Duration::from_secs(life_s * 9 / 10)))
    }
}

fn payload(device: &str, message: &Message) -> Result<Bytes, SendError> {
    let mut data = message.data();
    // FCM takes only strings as data.
    if let Some(seq) = data.get_mut("seq") {
        *seq = seq.to_string().into();
    }
    let (key, ttl_s, expiration) = (message.collapse_key(), message.ttl_s(), apns::expiration(message));
    let mut android = json!({"tag": key});
    match message.priority {
        Priority::Normal => {}
        Priority::High => android["notification_priority"] = "PRIORITY_HIGH".into(),
        Priority::Critical => android["notification_priority"] = "PRIORITY_MAX".into(),
    }
    // Set the lifetime for each platform. Their defaults are four weeks or more.
    message.fitted(MAX_BODY_BYTES, |title, line| {
        json!({"message": {
            "token": device,
            "notification": {"title": title, "body": line},
            "data": data,
            "android": {"priority": "HIGH", "ttl": format!("{ttl_s}s"), "notification": android},
            "apns": {
                "headers": {"apns-collapse-id": key, "apns-expiration": expiration.to_string(), "apns-priority": "10"},
                "payload": {"aps": apns::urgency(message)},
            },
            "webpush": {"headers": {"TTL": ttl_s.to_string(), "Urgency": "high"}},
        }})
    })
}

fn detail<'a>(error: &'a Value, field: &str) -> Option<&'a str> {
    error["details"].as_array()?.iter().find_map(|detail| detail[field].as_str())
}

fn error_code(error: &Value) -> &str {
    detail(error, "errorCode").or(error["status"].as_str()).unwrap_or_default()
}

fn failure(response: &HttpResponse, error: &Value) -> SendError {
    let code = error_code(error);
    match (response.status, code) {
        // Only this code ends the channel. A plain 404 means a wrong project or URL, and must not end every channel.
        (_, "UNREGISTERED") => SendError::Gone(response.reason(code)),
        // A `reason` is either Apple's response passed on, or Google's reason about the project.
        (400, "INVALID_ARGUMENT") => match detail(error, "reason") {
            Some(reason) if !apns::is_about_the_push(reason) => response.retry(reason),
            _ => SendError::Rejected(response.reason(code)),
        },
        (429, _) => SendError::Retry { reason: response.reason(code), after: response.retry_after.max(Some(MINUTE)) },
        _ => response.retry(code),
    }
}

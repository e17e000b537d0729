use std::time::{Duration, Instant, SystemTime};

use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD};
use ring::signature::{UnparsedPublicKey, VerificationAlgorithm};
use serde_json::{Value, json};
use waypost_channels::{ChannelSettings, Message, OutgoingNotification, Providers, SendError, SetupError};
use waypost_model::{Address, Secret, Time};

pub const WEBHOOK_SECRET: &str = "whsec_MDEyMzQ1Njc4OTAxMjM0NTY3ODkwMTIz";

/// With a time-out that no test reaches.
pub fn strict_settings() -> ChannelSettings {
    ChannelSettings { send_timeout: Duration::from_secs(3600), ..ChannelSettings::default() }
}

pub fn loopback_settings() -> ChannelSettings {
    ChannelSettings { outbound_allow: Some("127.0.0.1".parse().unwrap()), ..strict_settings() }
}

pub fn try_providers(settings: &ChannelSettings) -> Result<Providers, SetupError> {
    Providers::new(settings, tempfile::tempdir().unwrap().path(), Some("https://waypost.example"))
}

pub fn providers(settings: &ChannelSettings) -> Providers {
    try_providers(settings).unwrap()
}

pub fn secret(text: &str) -> Secret {
    Secret(text.to_owned())
}

pub fn webhook(url: &str) -> Address {
    Address::Webhook { url: url.to_owned(), secret: secret(WEBHOOK_SECRET), cloud_events: false, batch: None }
}

pub fn note(seq: u64) -> OutgoingNotification {
    let json = json!({"seq": seq}).to_string().into();
    OutgoingNotification { id: format!("note_{seq}"), seq, kind: "content", at: Time(1_700_000_000_000_000), json }
}

pub fn message() -> Message {
    Message {
        id: "msg_7".to_owned(),
        space: "museum".to_owned(),
        user: "zoë/1".to_owned(),
        title: "Nymphéas".to_owned(),
        line: "3 works by Claude Monet in G355".to_owned(),
        notifications: vec![note(7)],
        unsubscribe_url: None,
        deadline: None,
        priority: waypost_model::Priority::Normal,
        publication: None,
    }
}

pub fn expiring_in(seconds: u64) -> Message {
    Message { deadline: Some(Instant::now() + Duration::from_secs(seconds)), ..message() }
}

pub fn unix_time_s() -> u64 {
    SystemTime::UNIX_EPOCH.elapsed().unwrap().as_secs()
}

/// A lifetime is never longer than was asked, and may be shorter by however long the test has taken.
#[track_caller]
pub fn assert_lasts(lifetime_s: u64, asked_s: u64) {
    assert!((asked_s / 2..=asked_s).contains(&lifetime_s), "{lifetime_s} s, for {asked_s} s");
}

/// Too long for any service, in characters that are wide or need escapes.
pub fn long_message() -> Message {
    Message { title: "é".repeat(3000), line: "🌊\"\u{1}".repeat(3000), ..message() }
}

pub fn retry(reason: &str) -> Result<(), SendError> {
    Err(SendError::Retry { reason: reason.to_owned(), after: None })
}

pub fn retry_after(reason: &str, seconds: u64) -> Result<(), SendError> {
    Err(SendError::Retry { reason: reason.to_owned(), after: Some(Duration::from_secs(seconds)) })
}

pub fn rejected(reason: &str) -> Result<(), SendError> {
    Err(SendError::Rejected(reason.to_owned()))
}

pub fn gone(reason: &str) -> Result<(), SendError> {
    Err(SendError::Gone(reason.to_owned()))
}

pub fn decoded(text: &str) -> Vec<u8> {
    BASE64_URL_SAFE_NO_PAD.decode(text).unwrap()
}

/// The header and claims of a JWT whose signature is right.
pub fn verified(jwt: &str, algorithm: &'static dyn VerificationAlgorithm, public_key: &[u8]) -> [Value; 2] {
    let (input, signature) = jwt.rsplit_once('.').unwrap();
    UnparsedPublicKey::new(algorithm, public_key).verify(input.as_bytes(), &decoded(signature)).unwrap();
    <[&str; 2]>::from(input.split_once('.').unwrap()).map(|part| serde_json::from_slice(&decoded(part)).unwrap())
}

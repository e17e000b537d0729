//! Validates and normalizes a channel's address before the channel is saved.

use std::ops::RangeInclusive;

use waypost_model::{Address, ChannelKind, Code, Refusal, Secret};

use super::{Providers, brokers::check_path, mail, webhook, webpush};
use crate::http::urls;

const MAX_BATCH: u32 = 100;

impl Providers {
    /// Validates an address, and returns the form to store. An empty ntfy `url` becomes `--ntfy-url`.
    pub fn check(&self, address: &Address) -> Result<Address, Refusal> {
        if !self.offers(address.kind()) {
            return Err(Refusal::new(Code::NotConfigured, not_configured(address.kind())).at("/type"));
        }
        let mut address = address.clone();
        match &mut address {
            Address::Webhook { url, secret, batch, .. } => {
                *url = self.normal_url(url, "/url")?;
                field(webhook::key_of(secret), "/secret", webhook::SECRET_FORM)?;
                let is_in_range = batch.is_none_or(|batch| (1..=MAX_BATCH).contains(&batch));
                field(is_in_range.then_some(()), "/batch", "must be from 1 to 100")?;
            }
            Address::WebPush { endpoint, p256dh, auth } => {
                endpoint.0 = self.normal_url(&endpoint.0, "/endpoint")?;
                let form = "must be an uncompressed P-256 point in base64url";
                *p256dh = field(webpush::normal_p256dh(p256dh), "/keys/p256dh", form)?;
                auth.0 = field(webpush::normal_auth(&auth.0), "/keys/auth", "must be 16 bytes in base64url")?;
            }
            Address::Email { address } => {
                let form = "must be a mail address such as ada@example.org, with plain ASCII before the @";
                *address = field(mail::normal_address(address), "/address", form)?;
            }
            Address::Sms { number } => {
                *number = field(normal_number(number), "/number", "must be in E.164 form, such as +12025550123")?;
            }
            Address::Fcm { token } => {
                let form = "must be 1 to 1024 printable ASCII characters";
                field(spelled(token, 1..=1024, u8::is_ascii_graphic), "/token", form)?;
            }
            Address::Apns { token } => {
                let hex = spelled(token, 32..=400, u8::is_ascii_hexdigit).filter(|()| token.0.len().is_multiple_of(2));
                field(hex, "/token", "must be 16 to 200 bytes in hexadecimal")?;
                token.0.make_ascii_lowercase();
            }
            Address::Ntfy { url, topic, token } => {
                *url = self.normal_ntfy_url(url)?;
                let name = spelled(topic, 1..=64, |byte| byte.is_ascii_alphanumeric() || b"-_".contains(byte));
                field(name, "/topic", "must be 1 to 64 letters, digits, `-` or `_`")?;
                if let Some(token) = token {
                    let form = "must be 1 to 256 printable ASCII characters";
                    field(spelled(token, 1..=256, u8::is_ascii_graphic), "/token", form)?;
                }
            }
            Address::Mqtt { topic } => check_path(topic, '/').map_err(|fault| invalid("/topic", &fault))?,
            Address::Nats { subject, .. } => check_path(subject, '.').map_err(|fault| invalid("/subject", &fault))?,
        }
        Ok(address)
    }

    /// Validates a URL that a user gave. It makes no DNS lookup: a host name is checked at each connection.
    pub fn check_url(&self, url: &str, pointer: &str) -> Result<(), Refusal> {
        self.normal_url(url, pointer).map(drop)
    }

    fn normal_url(&self, url: &str, pointer: &str) -> Result<String, Refusal> {
        self.http.guard.url(url).map(String::from).map_err(|fault| invalid(pointer, fault))
    }

    fn normal_ntfy_url(&self, url: &str) -> Result<String, Refusal> {
        if url.is_empty() {
            return Ok(self.ntfy_url.clone());
        }
        let url = urls::base(url).map_err(|fault| invalid("/url", fault))?;
        if url != self.ntfy_url {
            self.check_url(&url, "/url")?;
        }
        Ok(url)
    }
}

pub(crate) fn not_configured(kind: ChannelKind) -> String {
    let flags = match kind {
        ChannelKind::Email => "--smtp-url, --smtp-from and --public-url",
        ChannelKind::Sms => "--twilio-account, --twilio-token and --twilio-from",
        ChannelKind::Fcm => "--fcm-service-account-file",
        ChannelKind::Apns => "--apns-key-file, --apns-key-id, --apns-team-id and --apns-topic",
        ChannelKind::Mqtt => "--mqtt-url",
        ChannelKind::Nats => "--channel-nats-url",
        ChannelKind::Webhook | ChannelKind::WebPush | ChannelKind::Ntfy => "nothing",
    };
    format!("this server has no provider for `{}`: its operator must set {flags}", kind.name())
}

fn field<T>(value: Option<T>, pointer: &str, form: &str) -> Result<T, Refusal> {
    value.ok_or_else(|| invalid(pointer, form))
}

fn invalid(pointer: &str, fault: &str) -> Refusal {
    let name = pointer.rsplit('/').next().unwrap_or(pointer);
    Refusal::invalid(pointer, format!("`{name}` {fault}"))
}

fn spelled(text: &Secret, lengths: RangeInclusive<usize>, is_allowed: fn(&u8) -> bool) -> Option<()> {
    (lengths.contains(&text.0.len()) && text.0.as_bytes().iter().all(is_allowed)).then_some(())
}

/// Drops the spaces and marks that people put between digits.
fn normal_number(text: &str) -> Option<String> {
    let digits = text.trim().strip_prefix('+')?.replace([' ', '-', '.', '(', ')'], "");
    let is_number = (7..=15).contains(&digits.len()) && digits.bytes().all(|byte| byte.is_ascii_digit());
    (is_number && !digits.starts_with('0')).then(|| format!("+{digits}"))
}

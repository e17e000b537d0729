//! The operator's own message brokers. A channel names no broker, and publishes only below its space's prefix.

pub(crate) mod mqtt;
pub(crate) mod nats;

use percent_encoding::percent_decode_str;

use crate::{
    error::SendError,
    http::urls::escaped,
    message::{Message, OutgoingNotification},
};

const MAX_PATH_BYTES: usize = 200;

/// Checks an MQTT topic or a NATS subject. It allows no wildcard, and no character that a broker would disconnect for.
pub(crate) fn check_path(path: &str, separator: char) -> Result<(), String> {
    let is_plain = |character: char| character.is_alphanumeric() || "-_.:@".contains(character);
    let is_level = |level: &str| !level.is_empty() && level.chars().all(is_plain);
    if path.len() <= MAX_PATH_BYTES && path.split(separator).all(is_level) {
        return Ok(());
    }
    Err(format!(
        "must be at most {MAX_PATH_BYTES} bytes of names separated by `{separator}`, with only letters, digits and \
         `-_.:@`, and no wildcard"
    ))
}

fn only_notification(message: &Message) -> Result<&OutgoingNotification, SendError> {
    match message.notifications.as_slice() {
        [notification] => Ok(notification),
        _ => Err(SendError::Rejected("a broker takes one notification at a time".to_owned())),
    }
}

/// What a subscriber needs besides the notification. The values are percent-encoded.
fn headers(message: &Message) -> [(&'static str, String); 3] {
    [("waypost-id", &message.id), ("waypost-space", &message.space), ("waypost-user", &message.user)]
        .map(|(name, value)| (name, escaped(value).to_string()))
}

fn too_large() -> SendError {
    SendError::Rejected("the notification is larger than the broker accepts".to_owned())
}

/// Decodes the user name or the password of a URL.
fn decoded(text: &str) -> String {
    percent_decode_str(text).decode_utf8_lossy().into_owned()
}

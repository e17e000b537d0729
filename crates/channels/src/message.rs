//! A message to send, and how it is shortened to fit a provider's limit.

use std::time::{Duration, Instant};

use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD};
use bytes::Bytes;
use ring::digest::{SHA256, digest};
use serde_json::{Value, json};
use waypost_model::{Priority, Time};

use crate::{error::SendError, text};

/// The longest that a push service is asked to keep a push for a device that is off.
const LONGEST_PUSH_TTL_S: u64 = 86_400;
const MAX_TITLE_BYTES: usize = 256;
pub(crate) const ELLIPSIS: &str = "…";

#[derive(Clone, Debug)]
pub struct Message {
    /// The message's id, which is the same on every try. It has only `a-z`, `0-9` and `_`.
    pub id: String,
    pub space: String,
    pub user: String,
    pub title: String,
    pub line: String,
    /// Usually one notification. A webhook with `batch` gets several, and a verification code has none.
    pub notifications: Vec<OutgoingNotification>,
    pub unsubscribe_url: Option<String>,
    /// When the message's publications expire. The provider is told not to deliver it after that.
    pub deadline: Option<Instant>,
    pub priority: Priority,
    /// The standing publication that the message is about. It replaces any earlier message about the same one.
    pub publication: Option<String>,
}

/// One notification in a message.
#[derive(Clone, Debug)]
pub struct OutgoingNotification {
    pub id: String,
    pub seq: u64,
    pub kind: &'static str,
    pub at: Time,
    pub json: Bytes,
}

impl Message {
    pub(crate) fn time_left(&self) -> Option<Duration> {
        self.deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()))
    }

    /// How long a push service may keep the message. With 0, it is delivered at once or never.
    pub(crate) fn ttl_s(&self) -> u64 {
        self.time_left().map_or(LONGEST_PUSH_TTL_S, |left| left.as_secs().min(LONGEST_PUSH_TTL_S))
    }

    /// What an app needs to find the notification in the inbox.
    pub(crate) fn data(&self) -> Value {
        let mut data = json!({"id": self.id, "space": self.space, "user": self.user});
        if let Some(notification) = self.notifications.first() {
            data["seq"] = notification.seq.into();
            data["type"] = notification.kind.into();
        }
        if let Some(publication) = &self.publication {
            data["publication"] = publication.as_str().into();
        }
        if let Some(priority) = self.priority.if_raised() {
            data["priority"] = priority.name().into();
        }
        data
    }

    /// The key by which a push service replaces an earlier message. Every one accepts 32 characters of base64url.
    pub(crate) fn collapse_key(&self) -> String {
        let about =
            self.publication.as_ref().map(|publication| json!([self.space, self.user, publication]).to_string());
        BASE64_URL_SAFE_NO_PAD.encode(&digest(&SHA256, about.as_ref().unwrap_or(&self.id).as_bytes()).as_ref()[..24])
    }

    pub(crate) fn short_title(&self) -> String {
        cut(&self.title, MAX_TITLE_BYTES)
    }

    /// The JSON that `payload` makes of the title and as much of the line as fits.
    pub(crate) fn fitted(&self, max_bytes: usize, payload: impl Fn(&str, &str) -> Value) -> Result<Bytes, SendError> {
        let title = self.short_title();
        let encode = |line_bytes| payload(&title, &cut(&self.line, line_bytes)).to_string();
        let whole = encode(max_bytes);
        if whole.len() <= max_bytes {
            return Ok(whole.into());
        }
        // Escaping can make a character take up to six bytes, so find the length by binary search.
        let lengths: Vec<usize> = (ELLIPSIS.len()..max_bytes).collect();
        let fitting = lengths.partition_point(|length| encode(*length).len() <= max_bytes);
        let longest = lengths[..fitting].last().map(|length| encode(*length).into());
        longest.ok_or_else(|| SendError::Rejected("the push is too large even without its text".to_owned()))
    }
}

fn cut(text: &str, max_bytes: usize) -> String {
    text::cut(text, max_bytes, ELLIPSIS, char::len_utf8)
}

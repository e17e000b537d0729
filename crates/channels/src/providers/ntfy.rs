//! ntfy, for push to phones without an app of your own.

use reqwest::{Method, RequestBuilder, header::CONTENT_TYPE};
use serde_json::json;
use url::Url;
use waypost_model::{Priority, Secret};

use crate::{
    error::SendError,
    http::{Http, HttpResponse},
    message::Message,
};

/// An ntfy server's default limit on a message. Older servers apply it to the whole JSON.
const MAX_BODY_BYTES: usize = 4096;

/// A key that is the same for all spellings of one ntfy server's URL, because they share its rate limit.
pub fn ntfy_server_of(url: &str) -> String {
    let Ok(url) = Url::parse(url) else { return url.to_owned() };
    format!("{}:{}", url.host_str().unwrap_or_default().trim_end_matches('.'), url.port().unwrap_or(0))
}

pub(crate) struct NtfyTopic<'a> {
    pub url: &'a str,
    /// Whether `url` is the operator's own `--ntfy-url`.
    pub is_trusted: bool,
    pub name: &'a str,
    pub token: Option<&'a Secret>,
}

impl NtfyTopic<'_> {
    pub async fn send(&self, http: &Http, message: &Message) -> Result<(), SendError> {
        let sequence_id = message.collapse_key();
        let body = message.fitted(MAX_BODY_BYTES, |title, line| {
            // ntfy would show an empty message as "triggered".
            let (title, line) = if line.is_empty() { ("", title) } else { (title, line) };
            let mut body = json!({"topic": self.name, "title": title, "message": line, "sequence_id": sequence_id});
            match message.priority {
                Priority::Normal => {}
                Priority::High => body["priority"] = 4.into(),
                Priority::Critical => body["priority"] = 5.into(),
            }
            body
        })?;
        let fill = |request: RequestBuilder| {
            let request = request.header(CONTENT_TYPE, "application/json").body(body);
            match self.token {
                Some(token) => request.bearer_auth(&token.0),
                None => request,
            }
        };
        // JSON goes to the server's root. Posted to the topic's URL, it would be shown as text.
        let root = format!("{}/", self.url);
        let mut response = if self.is_trusted {
            HttpResponse::to(fill(http.provider.post(root)), "ntfy").await?
        } else {
            http.call_guarded(Method::POST, &root, fill).await?
        };
        response.discard_body().await;
        match response.status {
            200..=299 => Ok(()),
            400 | 413 => Err(SendError::Rejected(response.reason(""))),
            429 => Err(SendError::Limited { reason: response.reason(""), after: response.retry_after }),
            _ => Err(response.retry("")),
        }
    }
}

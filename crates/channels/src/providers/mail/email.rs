//! Formats a message as an email.

use std::time::SystemTime;

use lettre::{
    Address,
    message::{
        Mailbox, MultiPart,
        header::{HeaderName, HeaderValue},
    },
};
use url::Url;
use waypost_model::Priority;

use crate::message::Message;

/// The `Expires` header is left out past this time, so that its date is always one that the header can hold.
const FURTHEST_EXPIRY_S: u64 = 100 * 365 * 86_400;
/// A line of an email may have at most 998 bytes.
const MAX_HEADER_LINE_BYTES: usize = 900;

pub fn write(from: &Mailbox, to: &Address, message: &Message) -> Option<Vec<u8>> {
    let mut email = lettre::Message::builder()
        .from(from.clone())
        .to(to.clone().into())
        .subject(subject_of(message))
        .message_id(Some(format!("<{}@{}>", message.id, from.email.domain())))
        // This header prevents out-of-office replies.
        .raw_header(header("Auto-Submitted", "auto-generated"));
    if message.priority > Priority::Normal {
        let level = if message.priority == Priority::Critical { "1" } else { "2" };
        email = email.raw_header(header("Importance", "high")).raw_header(header("X-Priority", level));
    }
    if let Some(left) = message.time_left().filter(|left| left.as_secs() < FURTHEST_EXPIRY_S) {
        let date = httpdate::fmt_http_date(SystemTime::now() + left).replace("GMT", "+0000");
        email = email.raw_header(header("Expires", &date));
    }
    let line = message.line.replace("\r\n", "\n").replace('\r', "\n");
    let mut text = format!("{}\n\n{line}\n", message.title.replace('\r', ""));
    let (title_html, line_html) = (as_html(&message.title), as_html(&line));
    let mut html = format!("<!DOCTYPE html>\n<h3 dir=\"auto\">{title_html}</h3>\n<p dir=\"auto\">{line_html}</p>\n");
    // Parsing leaves only ASCII, with no spaces or angle brackets.
    if let Some(url) = message.unsubscribe_url.as_deref().and_then(|url| Url::parse(url).ok()) {
        email = email
            .raw_header(header("List-Unsubscribe", &format!("<{url}>")))
            .raw_header(header("List-Unsubscribe-Post", "List-Unsubscribe=One-Click"));
        text += &format!("\nUnsubscribe: {url}\n");
        html += &format!("<p><small><a href=\"{}\">Unsubscribe</a></small></p>\n", as_html(url.as_str()));
    }
    Some(email.multipart(MultiPart::alternative_plain_html(text, html)).ok()?.formatted())
}

/// A header that is not encoded, because mail programs would then ignore it. The value must be ASCII that the server
/// wrote.
fn header(name: &'static str, value: &str) -> HeaderValue {
    let lines: Vec<_> = value.as_bytes().chunks(MAX_HEADER_LINE_BYTES).map(String::from_utf8_lossy).collect();
    HeaderValue::dangerous_new_pre_encoded(HeaderName::new_from_ascii_str(name), value.to_owned(), lines.join("\r\n "))
}

/// The subject line. `=?` is broken up, because it would start an encoded word, which can hide a line break.
fn subject_of(message: &Message) -> String {
    message.short_title().replace(char::is_control, " ").replace("=?", "= ?")
}

fn as_html(text: &str) -> String {
    let escapes = [('&', "&amp;"), ('<', "&lt;"), ('>', "&gt;"), ('"', "&quot;"), ('\r', ""), ('\n', "<br>\n")];
    escapes.into_iter().fold(text.to_owned(), |html, (character, escape)| html.replace(character, escape))
}

//! The commands to try once the story is over. Each is complete on one line, ready to paste.

use serde_json::Value;

use super::stage::Visitor;
use crate::terminal::{escaped_json, say};

/// A caption, and a command.
pub type Suggestion = (String, String);

pub fn get(visitor: &Visitor, path: &[&str], query: &str) -> anyhow::Result<String> {
    let url = format!("{}{query}", visitor.client.url(path)?);
    Ok(format!("curl -sN -H {} {}", quoted(&format!("Authorization: Bearer {}", visitor.token)), quoted(&url)))
}

pub fn post(visitor: &Visitor, path: &[&str], body: Value) -> anyhow::Result<String> {
    let body = quoted(&escaped_json(&body));
    Ok(format!("{} -H 'Content-Type: application/json' -d {body}", get(visitor, path, "")?))
}

pub fn print(url: &str, admin_token: &str, mut suggestions: Vec<Suggestion>) -> anyhow::Result<()> {
    suggestions.push((
        "Or use the waypost command, as the administrator".into(),
        format!("export WAYPOST_URL={} WAYPOST_TOKEN={}", quoted(url), quoted(admin_token)),
    ));
    say("")?;
    say(format!("The server stays up at {url}. Try these in another terminal."))?;
    for (caption, command) in suggestions {
        say("")?;
        say(format!("{caption}:"))?;
        say(format!("  {command}"))?;
    }
    say("")?;
    say("Ctrl-C stops the server and removes its data.")
}

/// Single quotes keep JSON readable, where a general quoting routine would escape each of its own quotes.
fn quoted(word: &str) -> String {
    format!("'{}'", word.replace('\'', r"'\''"))
}

//! The links and commands to try once the story is over. Each is complete on one line, ready to paste.

use serde_json::Value;

use super::narrator::DemoUser;
use crate::terminal::{escaped_json, say};

/// A caption, and a command.
pub type Suggestion = (String, String);

pub fn get(user: &DemoUser, path: &[&str], query: &str) -> anyhow::Result<String> {
    let url = format!("{}{query}", user.client.url(path)?);
    Ok(format!("curl -sN -H {} {}", quoted(&format!("Authorization: Bearer {}", user.token)), quoted(&url)))
}

pub fn post(user: &DemoUser, path: &[&str], body: Value) -> anyhow::Result<String> {
    let body = quoted(&escaped_json(&body));
    Ok(format!("{} -H 'Content-Type: application/json' -d {body}", get(user, path, "")?))
}

pub struct Invitation {
    /// Whom the link to the app signs in.
    name: &'static str,
    token: String,
    suggestions: Vec<Suggestion>,
}

impl Invitation {
    pub fn new(user: &DemoUser, suggestions: Vec<Suggestion>) -> Self {
        Self { name: user.name, token: user.token.clone(), suggestions }
    }

    /// The links come last, where they stay in view.
    pub fn print(mut self, url: &str, admin_token: &str) -> anyhow::Result<()> {
        let signed_in = |token: &str| {
            form_urlencoded::Serializer::new(String::new())
                .extend_pairs([("space", "default"), ("token", token)])
                .finish()
        };
        self.suggestions.extend([
            (
                "Or use the waypost command, as the administrator".into(),
                format!("export WAYPOST_URL={} WAYPOST_TOKEN={}", quoted(url), quoted(admin_token)),
            ),
            (format!("Open the visitor's app, as {}", self.name), format!("{url}/#signin?{}", signed_in(&self.token))),
            ("Open the console, and watch people move".into(), format!("{url}/console#map?{}", signed_in(admin_token))),
        ]);
        say("")?;
        say(format!("The server stays up at {url}. Try these in another terminal, or in a browser."))?;
        for (caption, command) in self.suggestions {
            say("")?;
            say(format!("{caption}:"))?;
            say(format!("  {command}"))?;
        }
        say("")?;
        say("Ctrl-C stops the server and removes its data.")
    }
}

/// Single quotes keep JSON readable, where a general quoting routine would escape each of its own quotes.
fn quoted(word: &str) -> String {
    format!("'{}'", word.replace('\'', r"'\''"))
}

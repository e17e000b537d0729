//! The commands to try once the visit is over. Each is complete on one line, ready to paste.

use serde_json::{Value, json};
use waypost_client::Client;

use super::plan::{ART, Plan};
use super::stage::{Stage, Visitor};
use super::visit::{ANN, BEN, CLASS, NOTES};
use crate::terminal::{escaped_json, say};

pub fn print(url: &str, admin: &Client, admin_token: &str, stage: &Stage, plan: &Plan) -> anyhow::Result<()> {
    let (ann, ben) = (stage.visitor(ANN)?, stage.visitor(BEN)?);
    let curl = |visitor: &Visitor, path: &[&str], query: &str| -> anyhow::Result<String> {
        let url = format!("{}{query}", admin.url(path)?);
        Ok(format!("curl -sN -H {} {}", quoted(&format!("Authorization: Bearer {}", visitor.token)), quoted(&url)))
    };
    let post = |visitor: &Visitor, path: &[&str], body: Value| -> anyhow::Result<String> {
        let body = quoted(&escaped_json(&body));
        Ok(format!("{} -H 'Content-Type: application/json' -d {body}", curl(visitor, path, "")?))
    };
    let room = plan.first_room();
    let note = json!({"topics": [NOTES], "text": "Hello from curl", "places": [room], "audience": {"groups": [CLASS]}});
    let leading_artists = json!({"topic": ART, "select": {"as": "values", "of": "artists", "top": 3}});
    let since_the_visit = format!("?after={}", ann.seq);
    let suggestions = [
        (format!("Ben leaves a note in {room}"), post(ben, &["publications"], note)?),
        ("Ann walks in and finds it".into(), post(ann, &["users", "me", "location"], json!({"place": room}))?),
        ("Ann asks who has the most works on view".into(), post(ann, &["query"], leading_artists)?),
        ("Ann reads her inbox".into(), curl(ann, &["users", "me", "inbox"], &since_the_visit)?),
        ("Ann follows it live".into(), curl(ann, &["users", "me", "stream"], &since_the_visit)?),
        (
            "Or use the waypost command, as the administrator".into(),
            format!("export WAYPOST_URL={} WAYPOST_TOKEN={}", quoted(url), quoted(admin_token)),
        ),
    ];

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

//! Flags that several commands share, and how flags become a body.

use std::path::Path;

use anyhow::Context;
use jiff::{Span, Timestamp, tz::TimeZone};
use serde_json::{Map, Value};
use waypost_client::Client;

use crate::connection::Connection;
use crate::show::plain;

/// The fields that the user gave. A flag that was left out must not be sent: to the server, an empty list of
/// readers means no one, and no list means everyone.
pub fn given(mut fields: Value) -> Value {
    if let Some(fields) = fields.as_object_mut() {
        fields.retain(|_, value| match value {
            Value::Null | Value::Bool(false) => false,
            Value::Array(items) => !items.is_empty(),
            Value::Object(members) => !members.is_empty(),
            _ => true,
        });
    }
    fields
}

/// The fields of two objects, in one.
pub fn merged(mut fields: Value, more: Value) -> Value {
    if let (Some(fields), Value::Object(more)) = (fields.as_object_mut(), more) {
        fields.extend(more);
    }
    fields
}

/// Adds the fields that the user gave to the query of the client's calls.
pub fn with_parameters(client: Client, fields: Value) -> Client {
    let fields = given(fields);
    client.with_query(fields.as_object().into_iter().flatten().map(|(name, value)| (name.as_str(), plain(value))))
}

#[derive(clap::Args)]
pub struct Subject {
    /// The user to act for, with a service's or the administrator's token. `me` is the token's own
    #[arg(long, default_value = "me", global = true)]
    pub user: String,
}

#[derive(clap::Args)]
pub struct Attributes {
    /// An attribute. The value is JSON if it reads as JSON, else text: year=1890, medium=oil. Repeatable
    #[arg(long = "attr", value_name = "NAME=VALUE", value_parser = assignment)]
    attributes: Vec<(String, Value)>,
}

impl Attributes {
    pub fn json(self) -> Map<String, Value> {
        self.attributes.into_iter().collect()
    }
}

#[derive(clap::Args)]
pub struct Languages {
    /// The language of its own texts, such as en or pt-BR
    #[arg(long, value_name = "TAG")]
    language: Option<String>,
    /// One of its texts in another language: 'fr.title=Marée basse', or for a place 'fr.name=Entrée'. Repeatable
    #[arg(long = "translation", value_name = "TAG.FIELD=TEXT", value_parser = text_in_language)]
    translations: Vec<(String, String, String)>,
}

impl Languages {
    pub fn json(self) -> Value {
        serde_json::json!({"language": self.language, "translations": by_language(self.translations)})
    }
}

pub fn text_in_language(text: &str) -> Result<(String, String, String), &'static str> {
    let parts = text.split_once('=').and_then(|(name, text)| Some((name.split_once('.')?, text)));
    parts.map(|((tag, key), text)| (tag.into(), key.into(), text.into())).ok_or("write it as TAG.NAME=TEXT")
}

pub fn by_language(texts: Vec<(String, String, String)>) -> Value {
    let mut all = Value::Null;
    texts.into_iter().for_each(|(tag, key, text)| all[tag][key] = text.into());
    all
}

/// Uploads a file, and returns the attachment's id.
pub async fn upload(connection: &Connection, path: &Path) -> anyhow::Result<String> {
    let bytes = std::fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
    let uploaded = connection.client()?.post_attachment(bytes).await;
    Ok(uploaded.with_context(|| format!("cannot upload {}", path.display()))?.id)
}

#[derive(clap::Args)]
pub struct Audience {
    /// Only for this user, and any others named. Repeatable
    #[arg(long, value_name = "USER")]
    to_user: Vec<String>,
    /// Only for this group, and any others named. Repeatable
    #[arg(long, value_name = "GROUP")]
    to_group: Vec<String>,
}

impl Audience {
    pub fn json(self) -> Value {
        given(serde_json::json!({"users": self.to_user, "groups": self.to_group}))
    }
}

#[derive(clap::Args)]
pub struct Expiry {
    /// When it ends: a time (2031-05-01T18:00:00Z), or how long from now (90m, 2h, 7d)
    #[arg(long, value_name = "TIME", value_parser = moment, global = true)]
    pub expires: Option<String>,
}

#[derive(clap::Args)]
#[group(multiple = false)]
pub struct Places {
    /// Only this place. Repeatable
    #[arg(long = "place", value_name = "ID")]
    places: Vec<String>,

    /// Only places of this kind, such as gallery
    #[arg(long)]
    kind: Option<String>,
}

impl Places {
    pub fn json(self) -> Value {
        given(serde_json::json!({"places": self.places, "kind": self.kind}))
    }
}

pub fn assignment(text: &str) -> Result<(String, Value), &'static str> {
    let (name, value) = text.split_once('=').filter(|(name, _)| !name.is_empty()).ok_or("write it as NAME=VALUE")?;
    let value = match serde_json::from_str(value) {
        Ok(json) => json,
        // Stored as text, a list whose quotes the shell ate would silently match no filter.
        Err(_) if value.starts_with(['[', '{']) => {
            return Err(
                "the value starts like JSON but is not. Quote a list as 'NAME=[\"a\"]', and text as 'NAME=\"[a]\"'",
            );
        }
        Err(_) => value.into(),
    };
    Ok((name.to_owned(), value))
}

/// An RFC 3339 time, from one or from a span that starts now.
pub fn moment(text: &str) -> Result<String, &'static str> {
    moment_from(Timestamp::now(), text)
        .map(|time| time.to_string())
        .ok_or("give a time with its offset (2031-05-01T18:00:00Z), or a span from now (90m, 7d, -5m)")
}

fn moment_from(now: Timestamp, text: &str) -> Option<Timestamp> {
    let after_span =
        || Some(now.to_zoned_datetime(TimeZone::UTC).checked_add(text.parse::<Span>().ok()?).ok()?.timestamp());
    text.parse().ok().or_else(after_span)
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn flags_that_were_left_out_are_not_sent() {
        let fields = json!({"a": null, "b": [], "c": {}, "d": false, "e": 0, "f": "", "attrs": {"open": false}});
        assert_eq!(given(fields), json!({"e": 0, "f": "", "attrs": {"open": false}}));
    }

    #[test]
    fn a_value_is_json_or_else_text() {
        for (text, value) in
            [("a=1890", json!(1890)), ("a=007", json!("007")), ("a=x=y", json!("x=y")), (r#"a=["x"]"#, json!(["x"]))]
        {
            assert_eq!(assignment(text), Ok(("a".to_owned(), value)));
        }
        for text in ["a", "=1", "a=[x,y]"] {
            assert!(assignment(text).is_err(), "{text}");
        }
    }

    #[test]
    fn a_moment_is_a_time_or_a_span_from_now() {
        let now = "2030-01-01T00:00:00Z".parse().unwrap();
        for (text, expected) in [
            ("90m", Some("2030-01-01T01:30:00Z")),
            ("-5m", Some("2029-12-31T23:55:00Z")),
            ("7d", Some("2030-01-08T00:00:00Z")),
            ("2031-05-01T18:00:00+02:00", Some("2031-05-01T16:00:00Z")),
            ("2031-05-01T18:00:00", None),
            ("19000y", None),
            ("90", None),
        ] {
            assert_eq!(moment_from(now, text).map(|time| time.to_string()).as_deref(), expected, "{text}");
        }
    }
}

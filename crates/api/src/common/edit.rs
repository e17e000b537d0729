//! ETags, the `If-Match` and `If-None-Match` preconditions, and merge patches (RFC 7396).

use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use sha2::{Digest, Sha256};
use utoipa::ToSchema;
use waypost_model::{Code, Refusal};

use super::{text::JsonText, values::Attributes};

const TAG_BYTES: usize = 15;

/// A quoted hash of a record as its reader sees it. It therefore reveals nothing that is hidden from that reader.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Etag(pub String);

impl Etag {
    pub fn of(shown: &JsonText) -> Self {
        let digest = shown.parts().fold(Sha256::new(), Digest::chain_update).finalize();
        Self(format!("\"{}\"", BASE64_URL_SAFE_NO_PAD.encode(&digest[..TAG_BYTES])))
    }
}

/// A record in the form that an answer shows, from which its ETag is computed.
pub trait Shown: Serialize {
    /// The fields that change without an edit, such as counters. The [`Etag`] leaves them out.
    const VOLATILE: &[&str] = &[];

    fn etag(&self) -> Etag
    where
        Self: Sized,
    {
        if Self::VOLATILE.is_empty() {
            return Etag::of(&JsonText::of(self));
        }
        let mut fields = object(self);
        fields.retain(|name, _| !Self::VOLATILE.contains(&name.as_str()));
        Etag::of(&JsonText::of(&fields))
    }
}

/// A user's context is shown as plain attributes.
impl Shown for Attributes {}

/// The fields of a wire type, without those that are null.
pub fn object(fields: &impl Serialize) -> Map<String, Value> {
    let Ok(Value::Object(mut fields)) = serde_json::to_value(fields) else { unreachable!("a record is an object") };
    fields.retain(|_, value| !value.is_null());
    fields
}

/// The value of `If-Match` or `If-None-Match`.
#[derive(Clone, Debug)]
pub enum Tags {
    Any,
    /// Each tag keeps its quotes, and its `W/` prefix if it is weak.
    Listed(Vec<String>),
}

impl Tags {
    pub fn parse(text: &str, name: &str) -> Result<Self, Refusal> {
        if text.trim() == "*" {
            return Ok(Self::Any);
        }
        let is_quoted = |tag: &String| {
            let tag = tag.strip_prefix("W/").unwrap_or(tag);
            tag.len() >= 2 && tag.starts_with('"') && tag.ends_with('"')
        };
        let tags = Vec::from_iter(text.split(',').map(|tag| tag.trim().to_owned()));
        if !tags.iter().all(is_quoted) {
            let detail = format!("`{name}` must be `*`, or ETags as they were given, in their double quotes");
            return Err(Refusal::new(Code::InvalidField, detail));
        }
        Ok(Self::Listed(tags))
    }

    fn include(&self, etag: Option<&Etag>, takes_weak: bool) -> bool {
        let Some(Etag(etag)) = etag else { return false };
        let is_it = |tag: &String| tag == etag || (takes_weak && tag.strip_prefix("W/") == Some(etag));
        match self {
            Self::Any => true,
            Self::Listed(tags) => tags.iter().any(is_it),
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Precondition {
    pub if_match: Option<Tags>,
    pub if_none_match: Option<Tags>,
}

impl Precondition {
    pub fn is_given(&self) -> bool {
        self.if_match.is_some() || self.if_none_match.is_some()
    }

    /// `etag` is `None` if the record does not exist or is hidden from the caller.
    pub fn check(&self, etag: Option<&Etag>) -> Result<(), Refusal> {
        let detail = match (&self.if_match, &self.if_none_match) {
            (Some(_), _) if etag.is_none() => "`If-Match` needs a record, and there is none",
            (Some(tags), _) if !tags.include(etag, false) => "the record has changed since its ETag was read",
            (_, Some(tags)) if tags.include(etag, true) => "the record exists, which `If-None-Match` rules out",
            _ => return Ok(()),
        };
        Err(Refusal::new(Code::PreconditionFailed, detail))
    }
}

/// A JSON merge patch (RFC 7396), with any of the fields that a PUT takes. Null removes a field or resets it to its
/// default. An object is merged with the old object, and any other value replaces the old value. An `audience` is
/// always replaced whole.
#[derive(Clone, Deserialize, ToSchema)]
#[schema(value_type = std::collections::HashMap<String, Value>)]
pub struct MergePatch(pub Map<String, Value>);

impl MergePatch {
    /// Whether the patch sets the list of places of a publication or a subscription.
    pub fn names_places(&self) -> bool {
        let lists = |field| self.0.get(field).is_some_and(|selector| selector.get("places").is_some());
        self.0.contains_key("places") || lists("at") || lists("from")
    }

    /// Applies the patch to an object with free-form keys, such as a context.
    pub fn onto_values(self, values: Map<String, Value>) -> Value {
        let mut merged = Value::Object(values);
        json_patch::merge(&mut merged, &Value::Object(self.0));
        merged
    }

    /// Applies the patch to a record's fields. The result is the body of the equivalent PUT.
    pub fn onto_fields(self, mut fields: Map<String, Value>) -> Value {
        // The audience is replaced. If it were merged, a patch with `users` would keep the old `groups`, and so could
        // not narrow it.
        if self.0.contains_key("audience") {
            fields.remove("audience");
        }
        let removed = Vec::from_iter(self.0.iter().filter(|(_, value)| value.is_null()).map(|(name, _)| name.clone()));
        let mut merged = self.onto_values(fields);
        // Keep the nulls. A PUT treats null as absent but refuses unknown fields, so a misspelt removal is refused.
        removed.into_iter().for_each(|name| merged[name] = Value::Null);
        merged
    }
}

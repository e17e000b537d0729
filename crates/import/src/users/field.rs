//! A user's fields: the columns that usually give them, and a cell's value as each.

use std::collections::BTreeSet;

use serde::Serialize;
use serde_json::{Value, json};

use crate::collection::language_tag;
use crate::files::text::{name_and_column, tidy};
use crate::geofiles::{number, places::unquoted};

const MAX_ID_BYTES: usize = 256;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Field {
    Id,
    Name,
    Role,
    Groups,
    Timezone,
    Language,
    PresenceTtlS,
    /// Of the user's tracker.
    ExternalId,
    Attrs,
}

impl Field {
    pub(super) const ALL: &[Self] = &[
        Self::Id,
        Self::Name,
        Self::Role,
        Self::Groups,
        Self::Timezone,
        Self::Language,
        Self::PresenceTtlS,
        Self::ExternalId,
        Self::Attrs,
    ];

    /// The field's name in the API.
    pub fn name(self) -> &'static str {
        match self {
            Self::Id => "id",
            Self::Name => "name",
            Self::Role => "role",
            Self::Groups => "groups",
            Self::Timezone => "timezone",
            Self::Language => "language",
            Self::PresenceTtlS => "presence_ttl_s",
            Self::ExternalId => "external_id",
            Self::Attrs => "attrs",
        }
    }

    /// The [`column_key`](crate::files::column_key)s of the columns that give it, the preferred first.
    pub(super) fn usual_keys(self) -> &'static [&'static str] {
        match self {
            Self::Id => &["id", "userid", "user", "username"],
            Self::Name => &["name", "fullname", "displayname"],
            Self::Role => &["role"],
            Self::Groups => &["groups", "group"],
            Self::Timezone => &["timezone", "tz"],
            Self::Language => &["language", "lang"],
            Self::PresenceTtlS => &["presencettls"],
            Self::ExternalId => &["externalid", "imei", "uniqueid", "device"],
            Self::Attrs => &["attrs"],
        }
    }

    /// Whether a blank cell removes the value. A role must be lowered in words, and a user chooses their own language.
    pub(super) fn is_cleared_by_blank(self) -> bool {
        matches!(self, Self::Name | Self::Groups | Self::Timezone | Self::PresenceTtlS)
    }

    /// `value` is not blank. An error follows the value in a sentence.
    pub(super) fn convert(self, value: &Value) -> Result<Value, &'static str> {
        let text = || value.as_str().ok_or("is not text");
        Ok(match self {
            Self::Id => match identifier(text()?)? {
                "me" | "." | ".." => return Err("can't name a user in a URL"),
                id => id.into(),
            },
            Self::ExternalId => identifier(text()?)?.into(),
            Self::Name | Self::Timezone => text()?.into(),
            Self::Role => match text()?.to_lowercase() {
                role if ["member", "staff", "service"].contains(&role.as_str()) => role.into(),
                _ => return Err("is not member, staff or service"),
            },
            Self::Groups => json!(groups(value)?),
            Self::Language => language_tag(text()?).or(Err("is not a language, such as en, fr or pt-BR"))?.into(),
            Self::PresenceTtlS => to_number(value)?,
            Self::Attrs => Some(unquoted(value)).filter(Value::is_object).ok_or("is not a JSON object")?,
        })
    }
}

pub fn field_and_column(text: &str) -> Result<(Field, String), String> {
    let (name, column) = name_and_column(text)?;
    let names = || Vec::from_iter(Field::ALL.iter().map(|field| field.name())).join(", ");
    let field = Field::ALL.iter().find(|field| field.name() == name);
    Ok((*field.ok_or_else(|| format!("the fields are {}", names()))?, column))
}

pub(super) fn to_number(value: &Value) -> Result<Value, &'static str> {
    let text = value.as_str().unwrap_or_default();
    let decimal = || number::decimal(text).filter(|number| number.is_finite()).map(Value::from);
    text.parse::<i64>().ok().map(Value::from).or_else(decimal).ok_or("is not a number")
}

fn identifier(text: &str) -> Result<&str, &'static str> {
    let is_digits = |text: &str| !text.is_empty() && text.chars().all(|it| it.is_ascii_digit() || ".,".contains(it));
    if text.split_once("E+").is_some_and(|(digits, exponent)| is_digits(digits) && is_digits(exponent)) {
        return Err("was rounded by a spreadsheet; format its column as text, and enter it again");
    }
    Some(text).filter(|text| text.len() <= MAX_ID_BYTES).ok_or("is longer than 256 bytes")
}

/// A list, or text that is split at `;`, `|` and `,`.
fn groups(value: &Value) -> Result<BTreeSet<String>, &'static str> {
    let names = match unquoted(value) {
        Value::Array(items) => items.iter().map(|item| item.as_str().map(tidy)).collect(),
        Value::String(text) => Some(text.split([';', '|', ',']).map(tidy).collect()),
        _ => None,
    };
    let mut names: BTreeSet<_> = names.ok_or("is not a list of names")?;
    names.remove("");
    Ok(names)
}

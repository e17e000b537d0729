//! A place's fields, and the properties that usually give them.

use serde::Serialize;

use crate::files::column_key;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Field {
    Id,
    Name,
    Kind,
    Parent,
    Aliases,
    RadiusM,
    Level,
    Exclusive,
    ExitMarginM,
    SettleS,
    ExpiresAt,
    Audience,
    Attrs,
}

impl Field {
    pub(super) const ALL: [Self; 13] = [
        Self::Id,
        Self::Name,
        Self::Kind,
        Self::Parent,
        Self::Aliases,
        Self::RadiusM,
        Self::Level,
        Self::Exclusive,
        Self::ExitMarginM,
        Self::SettleS,
        Self::ExpiresAt,
        Self::Audience,
        Self::Attrs,
    ];

    /// The field's name in the API.
    pub fn name(self) -> &'static str {
        match self {
            Self::Id => "id",
            Self::Name => "name",
            Self::Kind => "kind",
            Self::Parent => "parent",
            Self::Aliases => "aliases",
            Self::RadiusM => "radius_m",
            Self::Level => "level",
            Self::Exclusive => "exclusive",
            Self::ExitMarginM => "exit_margin_m",
            Self::SettleS => "settle_s",
            Self::ExpiresAt => "expires_at",
            Self::Audience => "audience",
            Self::Attrs => "attrs",
        }
    }

    /// Whether a fixed value applies only to the places that have none of their own.
    pub(super) fn fills_gaps(self) -> bool {
        matches!(self, Self::Parent | Self::RadiusM | Self::ExitMarginM | Self::SettleS | Self::ExpiresAt)
    }

    /// The [`column_key`]s of the properties that give it, the preferred first.
    pub(super) fn usual_keys(self) -> &'static [&'static str] {
        match self {
            Self::Id => &["id"],
            Self::Name => &["name", "title"],
            Self::Kind => &["kind"],
            Self::Parent => &["parent", "parentid"],
            Self::Aliases => &["aliases"],
            Self::RadiusM => &["radiusm", "radius", "radiusmeters", "radiusmetres", "radiuskm"],
            Self::Level => &["level"],
            Self::Exclusive => &["exclusive"],
            Self::ExitMarginM => &["exitmarginm"],
            Self::SettleS => &["settles"],
            Self::ExpiresAt => &["expiresat"],
            Self::Audience => &["audience"],
            Self::Attrs => &["attrs"],
        }
    }
}

/// Whether a PUT of a place takes this member.
pub fn is_place_field(name: &str) -> bool {
    name == "geometry" || name != "id" && Field::ALL.iter().any(|field| field.name() == name)
}

/// Whether the property with this [`column_key`] is one in which map programs keep HTML. A .dbf cuts names short.
pub(super) fn is_description(key: &str) -> bool {
    matches!(key, "description" | "descriptio" | "desc" | "snippet" | "popupinfo" | "popupcontent")
}

/// Whether a property of this name might be read as a field.
pub(super) fn is_reserved(property: &str) -> bool {
    let key = column_key(property);
    Field::ALL.iter().any(|field| field.usual_keys().contains(&key.as_str()))
}

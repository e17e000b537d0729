//! Places and entities.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;
use utoipa::ToSchema;
use waypost_engine::{Catalog, Viewer};
use waypost_model::{EntityRow, PlaceRecord, PlaceRow, PlaceTexts, Refusal};

use super::user::Listed;
use crate::{
    common::{
        edit::Shown,
        json::nested_object,
        values::{Amount, Attributes, Language, Name, Number, WireTime, id_set, names, require_visible},
    },
    fields::{
        shape::{self, Geometry},
        translations,
    },
};

#[skip_serializing_none]
#[derive(Deserialize, Serialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct PlaceFields {
    name: Option<String>,
    /// The language of `name`.
    language: Option<Language>,
    /// The name in other languages, by language tag.
    #[schema(value_type = Option<BTreeMap<String, PlaceTranslation>>)]
    translations: Option<BTreeMap<Language, PlaceTranslation>>,
    kind: Option<Name>,
    /// The id of the parent place. A user who is in this place is also in its parent.
    parent: Option<Name>,
    /// Other names for the place that a report may use, such as a beacon's id or a QR code.
    aliases: Option<Vec<Name>>,
    attrs: Option<Attributes>,
    /// The members who may see the place. This field is shown only to those who may change the place.
    audience: Option<Listed>,
    /// The place's shape. With a shape, a fix can put a user in the place.
    geometry: Option<Geometry>,
    radius_m: Option<Amount>,
    /// The floor level. Only a fix on this level enters the place.
    level: Option<Number>,
    /// Of the exclusive places that have the same parent, a user can be in only one at a time.
    exclusive: Option<bool>,
    /// A fix must be this far outside the shape for the user to exit.
    exit_margin_m: Option<Amount>,
    /// An enter or an exit that is caused by a fix counts only after it has lasted this long.
    settle_s: Option<Amount>,
    expires_at: Option<WireTime>,
}

#[derive(Deserialize, Serialize, ToSchema)]
#[serde(deny_unknown_fields, remote = "Self")]
struct PlaceTranslation {
    name: String,
}

nested_object!(PlaceTranslation);

#[skip_serializing_none]
#[derive(Serialize, ToSchema)]
pub struct Place {
    id: Name,
    #[serde(flatten)]
    pub fields: PlaceFields,
    /// The key in `translations` that suits the caller's language. Absent if the original does.
    reader_language: Option<Language>,
    /// The member who created the place, if a member did. Other members then see the place only if they are in its
    /// audience. This field is shown to the owner and to staff.
    owner: Option<Name>,
    /// In a search by `lat` and `lon`: the distance to the place's shape, or 0 inside it.
    distance_m: Option<Amount>,
}

impl Shown for Place {
    const VOLATILE: &[&str] = &["reader_language"];
}

impl PlaceFields {
    pub fn checked(self) -> Result<PlaceRecord, Refusal> {
        Ok(PlaceRecord {
            name: self.name,
            translations: translations::checked(self.language, self.translations, |PlaceTranslation { name }| {
                require_visible(&name, "name").map(|()| PlaceTexts { name })
            })?,
            kind: self.kind.map(|kind| kind.0),
            parent: self.parent.map(|parent| parent.0),
            aliases: id_set(self.aliases.unwrap_or_default()),
            attrs: self.attrs.unwrap_or_default().0,
            audience: self.audience.map(Into::into).unwrap_or_default(),
            shape: shape::checked(self.geometry, self.radius_m, "")?,
            level: self.level.map(|level| level.0),
            exclusive: self.exclusive.unwrap_or(false),
            exit_margin_m: self.exit_margin_m.map(|margin| margin.0),
            settle_s: self.settle_s.map(|settle| settle.0),
            expires_at: self.expires_at.map(|time| time.0),
        })
    }
}

impl Place {
    pub fn new(catalog: &Catalog, viewer: Viewer<'_>, place: &PlaceRow) -> Self {
        let (record, translated) = (&place.record, place.record.translations.as_deref());
        let parent = place.parent.and_then(|parent| catalog.known_place(viewer, parent));
        let (geometry, radius_m) = shape::shown(record.shape.as_ref());
        let fields = PlaceFields {
            name: record.name.clone(),
            language: translations::original(translated),
            translations: translations::others(translated, |texts| PlaceTranslation { name: texts.name.clone() }),
            kind: record.kind.as_ref().map(Name::from),
            parent: parent.map(|parent| Name::from(&parent.id)),
            aliases: (!record.aliases.is_empty()).then(|| names(&record.aliases)),
            attrs: Attributes::unless_empty(&record.attrs),
            audience: viewer.shown_audience(place).map(Listed::from),
            geometry,
            radius_m,
            level: record.level.map(Number),
            exclusive: record.exclusive.then_some(true),
            exit_margin_m: record.exit_margin_m.map(Amount),
            settle_s: record.settle_s.map(Amount),
            expires_at: record.expires_at.map(WireTime),
        };
        let owner = catalog.shown_owner(viewer, place);
        Self {
            id: Name::from(&place.id),
            fields,
            reader_language: translations::best(translated, viewer),
            owner: owner.map(|owner| Name::from(&owner.id)),
            distance_m: None,
        }
    }

    pub fn at_distance(self, distance_m: f64) -> Self {
        Self { distance_m: Some(Amount::metres(distance_m)), ..self }
    }
}

/// The users in a place whom the caller may see.
#[derive(Serialize, ToSchema)]
pub struct Occupants {
    pub count: usize,
    /// User ids, sorted: as many as fit in 16 MiB.
    pub items: Vec<Name>,
}

impl From<Vec<waypost_model::Id>> for Occupants {
    fn from(ids: Vec<waypost_model::Id>) -> Self {
        let (count, mut bytes) = (ids.len(), 0);
        let fits = |id: &waypost_model::Id| {
            bytes += id.len() + r#""","#.len();
            bytes <= crate::common::page::FULL_PAGE_BYTES
        };
        Self { count, items: ids.into_iter().take_while(fits).map(Name).collect() }
    }
}

#[derive(Deserialize, Serialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct EntityFields {
    pub attrs: Option<Attributes>,
}

/// Facts about one value of an attribute, such as one artist.
#[derive(Serialize, ToSchema)]
pub struct Entity {
    attribute: Name,
    value: Name,
    attrs: Attributes,
}

impl Shown for Entity {}

impl From<&EntityRow> for Entity {
    fn from(row: &EntityRow) -> Self {
        Self {
            attribute: Name::from(&row.attribute),
            value: Name::from(&row.value),
            attrs: Attributes(row.attrs.clone()),
        }
    }
}

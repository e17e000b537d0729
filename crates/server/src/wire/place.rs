//! Places and entities.

use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;
use utoipa::ToSchema;
use waypost_engine::{Catalog, Viewer};
use waypost_model::{EntityRow, PlaceRecord, PlaceRow};

use super::{
    people::Listed,
    values::{Attributes, Name, id_set, names},
};

#[skip_serializing_none]
#[derive(Deserialize, Serialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct PlaceFields {
    name: Option<String>,
    kind: Option<Name>,
    /// Whoever is in this place is in its parent too.
    parent: Option<Name>,
    /// Other names that a report may give, such as a beacon's or a QR code's.
    aliases: Option<Vec<Name>>,
    attrs: Option<Attributes>,
    /// The members who know the place. Only those who may change it are shown this.
    audience: Option<Listed>,
}

#[derive(Serialize, ToSchema)]
pub struct Place {
    id: Name,
    #[serde(flatten)]
    fields: PlaceFields,
}

impl From<PlaceFields> for PlaceRecord {
    fn from(fields: PlaceFields) -> Self {
        Self {
            name: fields.name,
            kind: fields.kind.map(|kind| kind.0),
            parent: fields.parent.map(|parent| parent.0),
            aliases: id_set(fields.aliases.unwrap_or_default()),
            attrs: fields.attrs.unwrap_or_default().0,
            audience: fields.audience.map(Into::into).unwrap_or_default(),
        }
    }
}

impl Place {
    pub fn new(catalog: &Catalog, viewer: Viewer<'_>, place: &PlaceRow) -> Self {
        let record = &place.record;
        let parent = place.parent.and_then(|parent| catalog.known_place(viewer, parent));
        let fields = PlaceFields {
            name: record.name.clone(),
            kind: record.kind.as_ref().map(Name::from),
            parent: parent.map(|parent| Name::from(&parent.id)),
            aliases: (!record.aliases.is_empty()).then(|| names(&record.aliases)),
            attrs: Attributes::unless_empty(&record.attrs),
            audience: (viewer.manages_place(place) && !record.audience.is_open()).then(|| (&record.audience).into()),
        };
        Self { id: Name::from(&place.id), fields }
    }
}

/// Those in a place whom the caller may see.
#[derive(Serialize, ToSchema)]
pub struct Occupants {
    pub count: usize,
    /// User ids, sorted.
    pub items: Vec<Name>,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct EntityFields {
    pub attrs: Option<Attributes>,
}

/// What is known of one value of an attribute, such as an artist.
#[derive(Serialize, ToSchema)]
pub struct Entity {
    attribute: Name,
    value: Name,
    attrs: Attributes,
}

impl From<&EntityRow> for Entity {
    fn from(row: &EntityRow) -> Self {
        Self {
            attribute: Name::from(&row.attribute),
            value: Name::from(&row.value),
            attrs: Attributes(row.attrs.clone()),
        }
    }
}

// Generated from sdk/openapi.json by tools/sdk-generator. Do not edit.

use crate::wire::*;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct BadRow {
    /// Such as `line 7`.
    pub row: String,
    pub cause: String,
}

/// What is known of one value of an attribute, such as an artist.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Entity {
    pub attribute: String,
    pub value: String,
    pub attrs: Map<String, Value>,
}

impl From<Entity> for EntityFields {
    fn from(whole: Entity) -> Self {
        Self { attrs: Some(whole.attrs) }
    }
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct EntityFields {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub attrs: Option<Map<String, Value>>,
}

impl EntityFields {
    pub fn new() -> Self {
        Self::default()
    }

    pub fn with_attrs(mut self, attrs: impl IntoIterator<Item = (impl Into<String>, impl Into<Value>)>) -> Self {
        self.attrs = Some(attrs.into_iter().map(|(key, value)| (key.into(), value.into())).collect());
        self
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct HeldRoom {
    pub room: String,
    pub works: u64,
    /// It reads as a store, loan, loss, workshop or office. If not, it is only not plainly public.
    pub private: bool,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ImportPlan {
    /// The file's format and encoding, in words.
    pub read_as: String,
    /// For each field, the columns or properties that it was read from.
    pub columns: BTreeMap<String, Vec<String>>,
    pub unused_columns: Vec<String>,
    /// The first ten works or places, as they were read.
    pub sample: Vec<Value>,
    /// For each kind of record, how many would be `created`, `updated` and `unchanged`.
    pub changes: BTreeMap<String, BTreeMap<String, u64>>,
    /// Works that are skipped, with those of the rooms that are held back.
    pub not_on_view: u64,
    /// Rooms whose works are skipped until `on_view` names them.
    pub held_back: Vec<HeldRoom>,
    /// For each room that was found by a place's name or alias, the place's id.
    pub joined: BTreeMap<String, String>,
    /// Works whose date gave no years.
    pub unreadable_dates: u64,
    /// Works of earlier imports that the file no longer shows, and that would stay.
    pub left_over: u64,
    pub warnings: Vec<String>,
    pub failed: Vec<BadRow>,
    /// The calls of one stage may be made at once, after all of the stage before.
    pub stages: Vec<Vec<PlannedCall>>,
}

/// The query parameters of `list_places`.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ListPlacesParams {
    /// Only places of this kind.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub kind: Option<String>,
    /// With `lon`: only places that have a shape, nearest first.
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "finite")]
    pub lat: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "finite")]
    pub lon: Option<f64>,
}

impl ListPlacesParams {
    pub fn new() -> Self {
        Self::default()
    }

    /// Only places of this kind.
    pub fn with_kind(mut self, kind: impl Into<String>) -> Self {
        self.kind = Some(kind.into());
        self
    }

    /// With `lon`: only places that have a shape, nearest first.
    pub fn with_lat(mut self, lat: f64) -> Self {
        self.lat = Some(lat);
        self
    }

    pub fn with_lon(mut self, lon: f64) -> Self {
        self.lon = Some(lon);
        self
    }
}

/// Users and groups, which need not exist yet. With neither list it means everyone, and with empty lists no one.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Listed {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub groups: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub users: Option<Vec<String>>,
}

impl Listed {
    pub fn new() -> Self {
        Self::default()
    }

    pub fn with_groups(mut self, groups: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.groups = Some(groups.into_iter().map(Into::into).collect());
        self
    }

    pub fn with_users(mut self, users: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.users = Some(users.into_iter().map(Into::into).collect());
        self
    }
}

/// Those in a place whom the caller may see.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Occupants {
    pub count: u64,
    /// User ids, sorted: as many as fit in 16 MiB.
    pub items: Vec<String>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Place {
    pub id: String,
    /// Other names that a report may give, such as a beacon's or a QR code's.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub aliases: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub attrs: Option<Map<String, Value>>,
    /// The members who know the place. Only those who may change it are shown this.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub audience: Option<Listed>,
    /// In a search by `lat` and `lon`: how far its shape is, or 0 inside it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub distance_m: Option<f64>,
    /// A user is in one at most of the exclusive places that have the same parent.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub exclusive: bool,
    /// A fix must be this far outside to leave it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub exit_margin_m: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub expires_at: Option<Moment>,
    /// With a shape, a fix can put a user in it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub geometry: Option<Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub kind: Option<String>,
    /// Only a fix on this level enters it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub level: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// The member who made it, if one did. It is then known only to them and its audience. Shown to them and to
    /// staff.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub owner: Option<String>,
    /// Whoever is in this place is in its parent too.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub parent: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub radius_m: Option<f64>,
    /// An enter or an exit by fix counts only once it has stood this long.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub settle_s: Option<f64>,
}

impl From<Place> for PlaceFields {
    fn from(whole: Place) -> Self {
        Self {
            aliases: whole.aliases,
            attrs: whole.attrs,
            audience: whole.audience,
            exclusive: whole.exclusive.then_some(true),
            exit_margin_m: whole.exit_margin_m,
            expires_at: whole.expires_at,
            geometry: whole.geometry,
            kind: whole.kind,
            level: whole.level,
            name: whole.name,
            parent: whole.parent,
            radius_m: whole.radius_m,
            settle_s: whole.settle_s,
        }
    }
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct PlaceFields {
    /// Other names that a report may give, such as a beacon's or a QR code's.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub aliases: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub attrs: Option<Map<String, Value>>,
    /// The members who know the place. Only those who may change it are shown this.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub audience: Option<Listed>,
    /// A user is in one at most of the exclusive places that have the same parent.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub exclusive: Option<bool>,
    /// A fix must be this far outside to leave it.
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "finite")]
    pub exit_margin_m: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub expires_at: Option<Moment>,
    /// With a shape, a fix can put a user in it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub geometry: Option<Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub kind: Option<String>,
    /// Only a fix on this level enters it.
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "finite")]
    pub level: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// Whoever is in this place is in its parent too.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub parent: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "finite")]
    pub radius_m: Option<f64>,
    /// An enter or an exit by fix counts only once it has stood this long.
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "finite")]
    pub settle_s: Option<f64>,
}

impl PlaceFields {
    pub fn new() -> Self {
        Self::default()
    }

    /// Other names that a report may give, such as a beacon's or a QR code's.
    pub fn with_aliases(mut self, aliases: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.aliases = Some(aliases.into_iter().map(Into::into).collect());
        self
    }

    pub fn with_attrs(mut self, attrs: impl IntoIterator<Item = (impl Into<String>, impl Into<Value>)>) -> Self {
        self.attrs = Some(attrs.into_iter().map(|(key, value)| (key.into(), value.into())).collect());
        self
    }

    /// The members who know the place. Only those who may change it are shown this.
    pub fn with_audience(mut self, audience: impl Into<Listed>) -> Self {
        self.audience = Some(audience.into());
        self
    }

    /// A user is in one at most of the exclusive places that have the same parent.
    pub fn with_exclusive(mut self, exclusive: bool) -> Self {
        self.exclusive = Some(exclusive);
        self
    }

    /// A fix must be this far outside to leave it.
    pub fn with_exit_margin_m(mut self, exit_margin_m: f64) -> Self {
        self.exit_margin_m = Some(exit_margin_m);
        self
    }

    pub fn with_expires_at(mut self, expires_at: impl Into<Moment>) -> Self {
        self.expires_at = Some(expires_at.into());
        self
    }

    /// With a shape, a fix can put a user in it.
    pub fn with_geometry(mut self, geometry: impl Into<Value>) -> Self {
        self.geometry = Some(geometry.into());
        self
    }

    pub fn with_kind(mut self, kind: impl Into<String>) -> Self {
        self.kind = Some(kind.into());
        self
    }

    /// Only a fix on this level enters it.
    pub fn with_level(mut self, level: f64) -> Self {
        self.level = Some(level);
        self
    }

    pub fn with_name(mut self, name: impl Into<String>) -> Self {
        self.name = Some(name.into());
        self
    }

    /// Whoever is in this place is in its parent too.
    pub fn with_parent(mut self, parent: impl Into<String>) -> Self {
        self.parent = Some(parent.into());
        self
    }

    pub fn with_radius_m(mut self, radius_m: f64) -> Self {
        self.radius_m = Some(radius_m);
        self
    }

    /// An enter or an exit by fix counts only once it has stood this long.
    pub fn with_settle_s(mut self, settle_s: f64) -> Self {
        self.settle_s = Some(settle_s);
        self
    }
}

/// The query parameters of `plan_places`.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct PlanPlacesParams {
    /// Properties that stay attributes, although they are named like fields, one on each line.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub attr: Option<String>,
    /// Make the parents that are in neither the file nor the space.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub create_parents: Option<bool>,
    /// If the plan's `read_as` names a wrong one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub encoding: Option<String>,
    /// For messages.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub file_name: Option<String>,
    /// For a file that holds one place.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<String>,
    /// The property or column of ids. The same goes for the next seven.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id_from: Option<String>,
    /// Goes before every id.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id_prefix: Option<String>,
    /// Of every place.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub kind: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub kind_from: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lat_from: Option<String>,
    /// Of every place.
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "finite")]
    pub level: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub level_from: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lon_from: Option<String>,
    /// Join polygons that share an id.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub merge: Option<bool>,
    /// Of every place.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name_from: Option<String>,
    /// Of every place that has none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub parent: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub parent_from: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub radius_from: Option<String>,
    /// Of every point and line that has none.
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "finite")]
    pub radius_m: Option<f64>,
    /// Of a workbook that holds several tables.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sheet: Option<String>,
}

impl PlanPlacesParams {
    pub fn new() -> Self {
        Self::default()
    }

    /// Properties that stay attributes, although they are named like fields, one on each line.
    pub fn with_attr(mut self, attr: impl Into<String>) -> Self {
        self.attr = Some(attr.into());
        self
    }

    /// Make the parents that are in neither the file nor the space.
    pub fn with_create_parents(mut self, create_parents: bool) -> Self {
        self.create_parents = Some(create_parents);
        self
    }

    /// If the plan's `read_as` names a wrong one.
    pub fn with_encoding(mut self, encoding: impl Into<String>) -> Self {
        self.encoding = Some(encoding.into());
        self
    }

    /// For messages.
    pub fn with_file_name(mut self, file_name: impl Into<String>) -> Self {
        self.file_name = Some(file_name.into());
        self
    }

    /// For a file that holds one place.
    pub fn with_id(mut self, id: impl Into<String>) -> Self {
        self.id = Some(id.into());
        self
    }

    /// The property or column of ids. The same goes for the next seven.
    pub fn with_id_from(mut self, id_from: impl Into<String>) -> Self {
        self.id_from = Some(id_from.into());
        self
    }

    /// Goes before every id.
    pub fn with_id_prefix(mut self, id_prefix: impl Into<String>) -> Self {
        self.id_prefix = Some(id_prefix.into());
        self
    }

    /// Of every place.
    pub fn with_kind(mut self, kind: impl Into<String>) -> Self {
        self.kind = Some(kind.into());
        self
    }

    pub fn with_kind_from(mut self, kind_from: impl Into<String>) -> Self {
        self.kind_from = Some(kind_from.into());
        self
    }

    pub fn with_lat_from(mut self, lat_from: impl Into<String>) -> Self {
        self.lat_from = Some(lat_from.into());
        self
    }

    /// Of every place.
    pub fn with_level(mut self, level: f64) -> Self {
        self.level = Some(level);
        self
    }

    pub fn with_level_from(mut self, level_from: impl Into<String>) -> Self {
        self.level_from = Some(level_from.into());
        self
    }

    pub fn with_lon_from(mut self, lon_from: impl Into<String>) -> Self {
        self.lon_from = Some(lon_from.into());
        self
    }

    /// Join polygons that share an id.
    pub fn with_merge(mut self, merge: bool) -> Self {
        self.merge = Some(merge);
        self
    }

    /// Of every place.
    pub fn with_name(mut self, name: impl Into<String>) -> Self {
        self.name = Some(name.into());
        self
    }

    pub fn with_name_from(mut self, name_from: impl Into<String>) -> Self {
        self.name_from = Some(name_from.into());
        self
    }

    /// Of every place that has none.
    pub fn with_parent(mut self, parent: impl Into<String>) -> Self {
        self.parent = Some(parent.into());
        self
    }

    pub fn with_parent_from(mut self, parent_from: impl Into<String>) -> Self {
        self.parent_from = Some(parent_from.into());
        self
    }

    pub fn with_radius_from(mut self, radius_from: impl Into<String>) -> Self {
        self.radius_from = Some(radius_from.into());
        self
    }

    /// Of every point and line that has none.
    pub fn with_radius_m(mut self, radius_m: f64) -> Self {
        self.radius_m = Some(radius_m);
        self
    }

    /// Of a workbook that holds several tables.
    pub fn with_sheet(mut self, sheet: impl Into<String>) -> Self {
        self.sheet = Some(sheet.into());
        self
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct PlannedCall {
    pub method: PlannedMethod,
    /// Its segments below the space, not yet percent-encoded.
    pub path: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub body: Option<Value>,
    /// The present values that a PATCH overwrites or removes, if there are any.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub replaces: Option<Value>,
    /// The first row that needs it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub row: Option<String>,
}

words! {
    PlannedMethod {
        Put = "PUT",
        Patch = "PATCH",
        Delete = "DELETE",
    }
}

// Generated from sdk/openapi.json by tools/sdk-generator. Do not edit.

use crate::wire::*;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct BadRow {
    /// Where the row is in the file, such as `line 7`.
    pub row: String,
    pub cause: String,
}

/// Facts about one value of an attribute, such as one artist.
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
    /// True if the room's name suggests a store, loan, loss, workshop or office. False if it is just not clearly
    /// public.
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
    /// The first ten works, places or users, as they were read.
    pub sample: Vec<Value>,
    /// For each kind of record, how many would be `created`, `updated` and `unchanged`.
    pub changes: BTreeMap<String, BTreeMap<String, u64>>,
    /// How many works are skipped because they are not on view. This includes the works in rooms that are held back.
    pub not_on_view: u64,
    /// Rooms whose works are skipped until `on_view` names them.
    pub held_back: Vec<HeldRoom>,
    /// For each room that matched the name or alias of an existing place, that place's id.
    pub joined: BTreeMap<String, String>,
    /// How many works have a date from which no year could be read.
    pub unreadable_dates: u64,
    /// How many works or places of earlier imports have left this file, and would not be removed.
    pub left_over: u64,
    /// For an import of places: who would see them, in words, with the number of places for each audience.
    pub visible_to: BTreeMap<String, u64>,
    pub warnings: Vec<String>,
    pub failed: Vec<BadRow>,
    /// The calls to make, in stages. Finish one stage before the next. The calls within a stage may run in parallel.
    pub stages: Vec<Vec<PlannedCall>>,
}

/// The query parameters of `list_place_stats`.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ListPlaceStatsParams {
    /// One row for each place in each `hour`, each `day` (the default), or the whole `range`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub by: Option<ListPlaceStatsParamsBy>,
    /// Only periods that start at this time or later. A date means its first moment in the space's time zone.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub from: Option<String>,
    /// Only this place.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub place: Option<String>,
    /// Only periods that start before this time. A date is included whole.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub to: Option<String>,
}

impl ListPlaceStatsParams {
    pub fn new() -> Self {
        Self::default()
    }

    /// One row for each place in each `hour`, each `day` (the default), or the whole `range`.
    pub fn with_by(mut self, by: impl Into<ListPlaceStatsParamsBy>) -> Self {
        self.by = Some(by.into());
        self
    }

    /// Only periods that start at this time or later. A date means its first moment in the space's time zone.
    pub fn with_from(mut self, from: impl Into<String>) -> Self {
        self.from = Some(from.into());
        self
    }

    /// Only this place.
    pub fn with_place(mut self, place: impl Into<String>) -> Self {
        self.place = Some(place.into());
        self
    }

    /// Only periods that start before this time. A date is included whole.
    pub fn with_to(mut self, to: impl Into<String>) -> Self {
        self.to = Some(to.into());
        self
    }
}

words! {
    ListPlaceStatsParamsBy {
        Hour = "hour",
        Day = "day",
        Range = "range",
    }
}

/// The query parameters of `list_places`.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ListPlacesParams {
    /// Only places of this kind.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub kind: Option<String>,
    /// With `lon`: list only places that have a shape, nearest to this point first.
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

    /// With `lon`: list only places that have a shape, nearest to this point first.
    pub fn with_lat(mut self, lat: f64) -> Self {
        self.lat = Some(lat);
        self
    }

    pub fn with_lon(mut self, lon: f64) -> Self {
        self.lon = Some(lon);
        self
    }
}

/// A list of users and groups, which need not exist yet. If both lists are absent, it means everyone. If they are
/// empty, it means no one.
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

/// The users in a place whom the caller may see.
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
    /// Other names for the place that a report may use, such as a beacon's id or a QR code.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub aliases: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub attrs: Option<Map<String, Value>>,
    /// The members who may see the place. This field is shown only to those who may change the place.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub audience: Option<Listed>,
    /// In a search by `lat` and `lon`: the distance to the place's shape, or 0 inside it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub distance_m: Option<f64>,
    /// Of the exclusive places that have the same parent, a user can be in only one at a time.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub exclusive: bool,
    /// A fix must be this far outside the shape for the user to exit.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub exit_margin_m: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub expires_at: Option<Moment>,
    /// The place's shape. With a shape, a fix can put a user in the place.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub geometry: Option<Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub kind: Option<String>,
    /// The language of `name`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub language: Option<String>,
    /// The floor level. Only a fix on this level enters the place.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub level: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// The member who created the place, if a member did. Other members then see the place only if they are in its
    /// audience. This field is shown to the owner and to staff.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub owner: Option<String>,
    /// The id of the parent place. A user who is in this place is also in its parent.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub parent: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub radius_m: Option<f64>,
    /// The key in `translations` that suits the caller's language. Absent if the original does.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reader_language: Option<String>,
    /// An enter or an exit that is caused by a fix counts only after it has lasted this long.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub settle_s: Option<f64>,
    /// The name in other languages, by language tag.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub translations: Option<BTreeMap<String, PlaceTranslation>>,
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
            language: whole.language,
            level: whole.level,
            name: whole.name,
            parent: whole.parent,
            radius_m: whole.radius_m,
            settle_s: whole.settle_s,
            translations: whole.translations,
        }
    }
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct PlaceFields {
    /// Other names for the place that a report may use, such as a beacon's id or a QR code.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub aliases: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub attrs: Option<Map<String, Value>>,
    /// The members who may see the place. This field is shown only to those who may change the place.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub audience: Option<Listed>,
    /// Of the exclusive places that have the same parent, a user can be in only one at a time.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub exclusive: Option<bool>,
    /// A fix must be this far outside the shape for the user to exit.
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "finite")]
    pub exit_margin_m: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub expires_at: Option<Moment>,
    /// The place's shape. With a shape, a fix can put a user in the place.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub geometry: Option<Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub kind: Option<String>,
    /// The language of `name`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub language: Option<String>,
    /// The floor level. Only a fix on this level enters the place.
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "finite")]
    pub level: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// The id of the parent place. A user who is in this place is also in its parent.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub parent: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "finite")]
    pub radius_m: Option<f64>,
    /// An enter or an exit that is caused by a fix counts only after it has lasted this long.
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "finite")]
    pub settle_s: Option<f64>,
    /// The name in other languages, by language tag.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub translations: Option<BTreeMap<String, PlaceTranslation>>,
}

impl PlaceFields {
    pub fn new() -> Self {
        Self::default()
    }

    /// Other names for the place that a report may use, such as a beacon's id or a QR code.
    pub fn with_aliases(mut self, aliases: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.aliases = Some(aliases.into_iter().map(Into::into).collect());
        self
    }

    pub fn with_attrs(mut self, attrs: impl IntoIterator<Item = (impl Into<String>, impl Into<Value>)>) -> Self {
        self.attrs = Some(attrs.into_iter().map(|(key, value)| (key.into(), value.into())).collect());
        self
    }

    /// The members who may see the place. This field is shown only to those who may change the place.
    pub fn with_audience(mut self, audience: impl Into<Listed>) -> Self {
        self.audience = Some(audience.into());
        self
    }

    /// Of the exclusive places that have the same parent, a user can be in only one at a time.
    pub fn with_exclusive(mut self, exclusive: bool) -> Self {
        self.exclusive = Some(exclusive);
        self
    }

    /// A fix must be this far outside the shape for the user to exit.
    pub fn with_exit_margin_m(mut self, exit_margin_m: f64) -> Self {
        self.exit_margin_m = Some(exit_margin_m);
        self
    }

    pub fn with_expires_at(mut self, expires_at: impl Into<Moment>) -> Self {
        self.expires_at = Some(expires_at.into());
        self
    }

    /// The place's shape. With a shape, a fix can put a user in the place.
    pub fn with_geometry(mut self, geometry: impl Into<Value>) -> Self {
        self.geometry = Some(geometry.into());
        self
    }

    pub fn with_kind(mut self, kind: impl Into<String>) -> Self {
        self.kind = Some(kind.into());
        self
    }

    /// The language of `name`.
    pub fn with_language(mut self, language: impl Into<String>) -> Self {
        self.language = Some(language.into());
        self
    }

    /// The floor level. Only a fix on this level enters the place.
    pub fn with_level(mut self, level: f64) -> Self {
        self.level = Some(level);
        self
    }

    pub fn with_name(mut self, name: impl Into<String>) -> Self {
        self.name = Some(name.into());
        self
    }

    /// The id of the parent place. A user who is in this place is also in its parent.
    pub fn with_parent(mut self, parent: impl Into<String>) -> Self {
        self.parent = Some(parent.into());
        self
    }

    pub fn with_radius_m(mut self, radius_m: f64) -> Self {
        self.radius_m = Some(radius_m);
        self
    }

    /// An enter or an exit that is caused by a fix counts only after it has lasted this long.
    pub fn with_settle_s(mut self, settle_s: f64) -> Self {
        self.settle_s = Some(settle_s);
        self
    }

    /// The name in other languages, by language tag.
    pub fn with_translations(
        mut self,
        translations: impl IntoIterator<Item = (impl Into<String>, impl Into<PlaceTranslation>)>,
    ) -> Self {
        self.translations = Some(translations.into_iter().map(|(key, value)| (key.into(), value.into())).collect());
        self
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct PlaceTranslation {
    pub name: String,
}

impl PlaceTranslation {
    pub fn new(name: impl Into<String>) -> Self {
        Self { name: name.into() }
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct PlaceVisits {
    pub place: String,
    /// How many visits began.
    pub visits: u64,
    /// The median length of the visits that ended, within 2%. Null if fewer than five people left.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub median_dwell_s: Option<f64>,
    /// When the hour or the day starts. Absent for a range.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub start: Option<Moment>,
}

/// The query parameters of `plan_places`.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct PlanPlacesParams {
    /// Properties to keep as attributes even though they have the name of a field, one on each line.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub attr: Option<String>,
    /// Create the parents that are in neither the file nor the space.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub create_parents: Option<bool>,
    /// The file's text encoding. Set it if the plan's `read_as` shows the wrong one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub encoding: Option<String>,
    /// The `exit_margin_m` to give every place that has none.
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "finite")]
    pub exit_margin_m: Option<f64>,
    /// The `expires_at` to give every place that has none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub expires_at: Option<Moment>,
    /// The file's name, which is used only in messages.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub file_name: Option<String>,
    /// The place's id, if the file holds only one place.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<String>,
    /// The property or column that holds the ids. The other `_from` parameters work the same way.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id_from: Option<String>,
    /// A prefix to add to every id.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id_prefix: Option<String>,
    /// The kind to give every place.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub kind: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub kind_from: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lat_from: Option<String>,
    /// The floor level to give every place.
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "finite")]
    pub level: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub level_from: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lon_from: Option<String>,
    /// Merge polygons that have the same id into one place.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub merge: Option<bool>,
    /// The name to give every place.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name_from: Option<String>,
    /// The parent to give every place that has none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub parent: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub parent_from: Option<String>,
    /// Delete the places of the `set` that are no longer in the file.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub prune: Option<bool>,
    /// Show the places to every member. With no choice of audience, only staff and services see the new places.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub public: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub radius_from: Option<String>,
    /// The radius to give every point and line that has none.
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "finite")]
    pub radius_m: Option<f64>,
    /// The name of the set that the places belong to. It is stored in their attribute `imported_as`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub set: Option<String>,
    /// The `settle_s` to give every place that has none.
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "finite")]
    pub settle_s: Option<f64>,
    /// The sheet to read, if the workbook has several.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sheet: Option<String>,
    /// Show the places to these groups, one on each line.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub to_group: Option<String>,
    /// Show the places to these users, one on each line.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub to_user: Option<String>,
    /// Show each place to the user whose id is in this property.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub to_user_from: Option<String>,
}

impl PlanPlacesParams {
    pub fn new() -> Self {
        Self::default()
    }

    /// Properties to keep as attributes even though they have the name of a field, one on each line.
    pub fn with_attr(mut self, attr: impl Into<String>) -> Self {
        self.attr = Some(attr.into());
        self
    }

    /// Create the parents that are in neither the file nor the space.
    pub fn with_create_parents(mut self, create_parents: bool) -> Self {
        self.create_parents = Some(create_parents);
        self
    }

    /// The file's text encoding. Set it if the plan's `read_as` shows the wrong one.
    pub fn with_encoding(mut self, encoding: impl Into<String>) -> Self {
        self.encoding = Some(encoding.into());
        self
    }

    /// The `exit_margin_m` to give every place that has none.
    pub fn with_exit_margin_m(mut self, exit_margin_m: f64) -> Self {
        self.exit_margin_m = Some(exit_margin_m);
        self
    }

    /// The `expires_at` to give every place that has none.
    pub fn with_expires_at(mut self, expires_at: impl Into<Moment>) -> Self {
        self.expires_at = Some(expires_at.into());
        self
    }

    /// The file's name, which is used only in messages.
    pub fn with_file_name(mut self, file_name: impl Into<String>) -> Self {
        self.file_name = Some(file_name.into());
        self
    }

    /// The place's id, if the file holds only one place.
    pub fn with_id(mut self, id: impl Into<String>) -> Self {
        self.id = Some(id.into());
        self
    }

    /// The property or column that holds the ids. The other `_from` parameters work the same way.
    pub fn with_id_from(mut self, id_from: impl Into<String>) -> Self {
        self.id_from = Some(id_from.into());
        self
    }

    /// A prefix to add to every id.
    pub fn with_id_prefix(mut self, id_prefix: impl Into<String>) -> Self {
        self.id_prefix = Some(id_prefix.into());
        self
    }

    /// The kind to give every place.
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

    /// The floor level to give every place.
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

    /// Merge polygons that have the same id into one place.
    pub fn with_merge(mut self, merge: bool) -> Self {
        self.merge = Some(merge);
        self
    }

    /// The name to give every place.
    pub fn with_name(mut self, name: impl Into<String>) -> Self {
        self.name = Some(name.into());
        self
    }

    pub fn with_name_from(mut self, name_from: impl Into<String>) -> Self {
        self.name_from = Some(name_from.into());
        self
    }

    /// The parent to give every place that has none.
    pub fn with_parent(mut self, parent: impl Into<String>) -> Self {
        self.parent = Some(parent.into());
        self
    }

    pub fn with_parent_from(mut self, parent_from: impl Into<String>) -> Self {
        self.parent_from = Some(parent_from.into());
        self
    }

    /// Delete the places of the `set` that are no longer in the file.
    pub fn with_prune(mut self, prune: bool) -> Self {
        self.prune = Some(prune);
        self
    }

    /// Show the places to every member. With no choice of audience, only staff and services see the new places.
    pub fn with_public(mut self, public: bool) -> Self {
        self.public = Some(public);
        self
    }

    pub fn with_radius_from(mut self, radius_from: impl Into<String>) -> Self {
        self.radius_from = Some(radius_from.into());
        self
    }

    /// The radius to give every point and line that has none.
    pub fn with_radius_m(mut self, radius_m: f64) -> Self {
        self.radius_m = Some(radius_m);
        self
    }

    /// The name of the set that the places belong to. It is stored in their attribute `imported_as`.
    pub fn with_set(mut self, set: impl Into<String>) -> Self {
        self.set = Some(set.into());
        self
    }

    /// The `settle_s` to give every place that has none.
    pub fn with_settle_s(mut self, settle_s: f64) -> Self {
        self.settle_s = Some(settle_s);
        self
    }

    /// The sheet to read, if the workbook has several.
    pub fn with_sheet(mut self, sheet: impl Into<String>) -> Self {
        self.sheet = Some(sheet.into());
        self
    }

    /// Show the places to these groups, one on each line.
    pub fn with_to_group(mut self, to_group: impl Into<String>) -> Self {
        self.to_group = Some(to_group.into());
        self
    }

    /// Show the places to these users, one on each line.
    pub fn with_to_user(mut self, to_user: impl Into<String>) -> Self {
        self.to_user = Some(to_user.into());
        self
    }

    /// Show each place to the user whose id is in this property.
    pub fn with_to_user_from(mut self, to_user_from: impl Into<String>) -> Self {
        self.to_user_from = Some(to_user_from.into());
        self
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct PlannedCall {
    pub method: PlannedMethod,
    /// The segments of the path after the space. They are not yet percent-encoded.
    pub path: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub body: Option<Value>,
    /// The current values that a PATCH overwrites or removes, if there are any.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub replaces: Option<Value>,
    /// The first row of the file that needs this call.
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

//! The options for importing a file, and the plan of what the import would do.

pub mod media;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::Value;
use serde_with::skip_serializing_none;
use utoipa::{IntoParams, ToSchema};
use waypost_import::{
    collection::{Reason, language_tag},
    files::{Encoding, Fault},
    geofiles::places,
    plan::{
        Put, Tally,
        collection::{attr_and_column, field_and_column},
        patch,
        places::{Audience, Choices},
    },
    users,
};
use waypost_model::{Refusal, Time};

use crate::{common::values::WireTime, records::batch::PlannedMethod};

const MAX_CHOSEN_COLUMNS: usize = 100;

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct CollectionChoices {
    /// The column that holds the ids, if it has an unusual name. The other `_from` parameters work the same way.
    id_from: Option<String>,
    room_from: Option<String>,
    title_from: Option<String>,
    artists_from: Option<String>,
    date_from: Option<String>,
    text_from: Option<String>,
    /// Maps any field to a column, as `FIELD=COLUMN`, one on each line. Use a dot to name a nested value.
    column: Option<String>,
    /// Columns to copy to attributes, as `NAME=COLUMN`, one on each line.
    attr: Option<String>,
    /// Rooms that are open to the public but would otherwise be held back, one on each line.
    on_view: Option<String>,
    /// Rooms that mean "not on view", one on each line.
    off_view: Option<String>,
    /// The collection's name. Use it to keep several collections apart in one space.
    pub name: Option<String>,
    /// The sheet to read, if the workbook has several.
    sheet: Option<String>,
    /// The file's text encoding. Set it if the plan's `read_as` shows the wrong one.
    encoding: Option<String>,
    /// The language of the titles and texts, such as `en`. Columns such as `title_fr` are translations.
    language: Option<String>,
    /// Remove the works of earlier imports that are no longer on view in this file.
    pub prune: Option<bool>,
}

impl CollectionChoices {
    pub fn options(&self) -> Result<waypost_import::collection::Options, Refusal> {
        use waypost_import::collection::Field::{Artists, Date, Id, Room, Text, Title};
        let language = self.language.as_deref().map(language_tag).transpose();
        let mut options = waypost_import::collection::Options {
            language: language.map_err(|cause| Refusal::invalid("/language", format!("`language` is {cause}")))?,
            encoding: encoding(&self.encoding)?,
            sheet: self.sheet.clone(),
            on_view_rooms: lines(&self.on_view).map(str::to_owned).collect(),
            off_view_rooms: lines(&self.off_view).map(str::to_owned).collect(),
            ..Default::default()
        };
        for (field, column) in [
            (Id, &self.id_from),
            (Room, &self.room_from),
            (Title, &self.title_from),
            (Artists, &self.artists_from),
            (Date, &self.date_from),
            (Text, &self.text_from),
        ] {
            column.iter().for_each(|column| options.columns.map_field(field, column));
        }
        for (field, column) in pairs("column", &self.column, field_and_column)? {
            options.columns.map_field(field, &column);
        }
        for (name, column) in pairs("attr", &self.attr, attr_and_column)? {
            options.columns.map_attr(&name, &column);
        }
        Ok(options)
    }
}

fn lines(parameter: &Option<String>) -> impl Iterator<Item = &str> {
    parameter.iter().flat_map(|text| text.lines()).map(str::trim).filter(|line| !line.is_empty())
}

fn pairs<T>(name: &str, parameter: &Option<String>, parse: fn(&str) -> Result<T, String>) -> Result<Vec<T>, Refusal> {
    let refusal = |line, cause| Refusal::invalid(format!("/{name}"), format!("`{name}` holds \"{line}\": {cause}"));
    if lines(parameter).count() > MAX_CHOSEN_COLUMNS {
        return Err(Refusal::invalid(format!("/{name}"), format!("`{name}` has more than {MAX_CHOSEN_COLUMNS} lines")));
    }
    lines(parameter).map(|line| parse(line).map_err(|cause| refusal(line, cause))).collect()
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct PlacesChoices {
    /// The file's name, which is used only in messages.
    pub file_name: Option<String>,
    /// The property or column that holds the ids. The other `_from` parameters work the same way.
    id_from: Option<String>,
    name_from: Option<String>,
    kind_from: Option<String>,
    parent_from: Option<String>,
    level_from: Option<String>,
    radius_from: Option<String>,
    lat_from: Option<String>,

    lon_from: Option<String>,
    /// A prefix to add to every id.
    id_prefix: Option<String>,
    /// The place's id, if the file holds only one place.
    id: Option<String>,
    /// The name to give every place.
    name: Option<String>,
    /// The kind to give every place.
    kind: Option<String>,
    /// The parent to give every place that has none.
    parent: Option<String>,
    /// The floor level to give every place.
    level: Option<f64>,
    /// The radius to give every point and line that has none.
    #[param(exclusive_minimum = 0)]
    radius_m: Option<f64>,
    /// Properties to keep as attributes even though they have the name of a field, one on each line.
    attr: Option<String>,
    /// The sheet to read, if the workbook has several.
    sheet: Option<String>,
    /// The file's text encoding. Set it if the plan's `read_as` shows the wrong one.
    encoding: Option<String>,
    /// Create the parents that are in neither the file nor the space.
    create_parents: Option<bool>,
    /// Merge polygons that have the same id into one place.
    merge: Option<bool>,
    /// The `settle_s` to give every place that has none.
    #[param(minimum = 0)]
    settle_s: Option<f64>,
    /// The `exit_margin_m` to give every place that has none.
    #[param(minimum = 0)]
    exit_margin_m: Option<f64>,
    /// The `expires_at` to give every place that has none.
    #[param(value_type = Option<String>, format = DateTime)]
    expires_at: Option<WireTime>,
    /// Show the places to every member. With no choice of audience, only staff and services see the new places.
    public: Option<bool>,
    /// Show the places to these users, one on each line.
    to_user: Option<String>,
    /// Show the places to these groups, one on each line.
    to_group: Option<String>,
    /// Show each place to the user whose id is in this property.
    to_user_from: Option<String>,
    /// The name of the set that the places belong to. It is stored in their attribute `imported_as`.
    set: Option<String>,
    /// Delete the places of the `set` that are no longer in the file.
    prune: Option<bool>,
}

impl PlacesChoices {
    pub fn for_plan(&self, now: Time) -> Result<Choices, Refusal> {
        let listed = |parameter| Vec::from_iter(lines(parameter).map(str::to_owned));
        let audience = Audience {
            is_public: self.public.unwrap_or(false),
            users: listed(&self.to_user),
            groups: listed(&self.to_group),
            user_from: self.to_user_from.clone(),
        };
        let (set, prune) = (lines(&self.set).next().map(str::to_owned), self.prune.unwrap_or(false));
        if audience.is_public && audience.lists_anyone() {
            return Err(Refusal::invalid("/public", "show the places to everyone or to some, and not both"));
        }
        if prune && set.is_none() {
            return Err(Refusal::invalid("/prune", "--prune needs --set to say which places it may delete"));
        }
        if self.expires_at.is_some_and(|end| end.0 <= now) {
            return Err(Refusal::invalid("/expires_at", "`expires_at` is in the past, so the places would be deleted"));
        }
        Ok(Choices { create_parents: self.create_parents.unwrap_or(false), audience, set, prune })
    }

    pub fn options(&self) -> Result<places::Options, Refusal> {
        use places::Field::{ExitMarginM, ExpiresAt, Id, Kind, Level, Name, Parent, RadiusM, SettleS};
        for (name, amount) in [("settle_s", self.settle_s), ("exit_margin_m", self.exit_margin_m)] {
            if amount.is_some_and(|amount| !(amount.is_finite() && amount >= 0.0)) {
                return Err(Refusal::invalid(format!("/{name}"), format!("`{name}` must be 0 or more")));
            }
        }
        if self.radius_m.is_some_and(|radius| !(radius.is_finite() && radius > 0.0)) {
            return Err(Refusal::invalid("/radius_m", "`radius_m` must be more than 0"));
        }
        if self.level.is_some_and(|level| !level.is_finite()) {
            return Err(Refusal::invalid("/level", "`level` must be a finite number"));
        }
        if self.id.is_some() && self.id_from.is_some() {
            return Err(Refusal::invalid("/id", "give `id` or `id_from`, and not both"));
        }
        let text = |text: &Option<String>| text.clone().map(Value::from);
        let choices = [
            (Id, text(&self.id), &self.id_from),
            (Name, text(&self.name), &self.name_from),
            (Kind, text(&self.kind), &self.kind_from),
            (Parent, text(&self.parent), &self.parent_from),
            (Level, self.level.map(Value::from), &self.level_from),
            (RadiusM, self.radius_m.map(Value::from), &self.radius_from),
            (SettleS, self.settle_s.map(Value::from), &None),
            (ExitMarginM, self.exit_margin_m.map(Value::from), &None),
            (ExpiresAt, self.expires_at.map(|end| end.to_string().into()), &None),
        ];
        Ok(places::Options {
            properties: choices.iter().filter_map(|(field, _, from)| Some((*field, (*from).clone()?))).collect(),
            fixed: choices.into_iter().filter_map(|(field, fixed, _)| Some((field, fixed?))).collect(),
            attrs: pairs("attr", &self.attr, |property| Ok(property.to_owned()))?,
            sheet: self.sheet.clone(),
            lat_column: self.lat_from.clone(),
            lon_column: self.lon_from.clone(),
            id_prefix: self.id_prefix.clone().unwrap_or_default(),
            merge_repeats: self.merge.unwrap_or(false),
            encoding: encoding(&self.encoding)?,
        })
    }
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct UsersChoices {
    /// The column that holds the ids, if it has an unusual name.
    id_from: Option<String>,
    /// Maps any field to a column, as `FIELD=COLUMN`, one on each line.
    column: Option<String>,
    /// Columns to keep as attributes even though they have the name of a field, one on each line.
    attr: Option<String>,
    /// Columns whose attributes are numbers, and not text, one on each line.
    number: Option<String>,
    /// Groups to put every user in, besides their others, one on each line.
    group: Option<String>,
    /// Let the file make services, and change the role of a service.
    allow_services: Option<bool>,
    /// The sheet to read, if the workbook has several.
    sheet: Option<String>,
    /// The file's text encoding. Set it if the plan's `read_as` shows the wrong one.
    encoding: Option<String>,
}

impl UsersChoices {
    pub fn options(&self) -> Result<users::Options, Refusal> {
        let listed = |name, parameter| pairs(name, parameter, |line| Ok(line.to_owned()));
        let columns = pairs("column", &self.column, users::field_and_column)?;
        Ok(users::Options {
            columns: columns.into_iter().chain(self.id_from.clone().map(|column| (users::Field::Id, column))).collect(),
            attrs: listed("attr", &self.attr)?,
            numbers: listed("number", &self.number)?,
            groups: listed("group", &self.group)?,
            allows_services: self.allow_services.unwrap_or(false),
            sheet: self.sheet.clone(),
            encoding: encoding(&self.encoding)?,
        })
    }
}

fn encoding(label: &Option<String>) -> Result<Option<Encoding>, Refusal> {
    let parsed = label.as_deref().map(str::parse).transpose();
    parsed.map_err(|cause| Refusal::invalid("/encoding", format!("`encoding` is {cause}")))
}

#[derive(Default, Serialize, ToSchema)]
pub struct ImportPlan {
    /// The file's format and encoding, in words.
    pub read_as: String,
    /// For each field, the columns or properties that it was read from.
    pub columns: BTreeMap<String, Vec<String>>,
    pub unused_columns: Vec<String>,
    /// The first ten works, places or users, as they were read.
    #[schema(value_type = Vec<Object>)]
    pub sample: Vec<Value>,
    /// For each kind of record, how many would be `created`, `updated` and `unchanged`.
    #[schema(value_type = BTreeMap<String, BTreeMap<String, usize>>)]
    pub changes: BTreeMap<&'static str, Tally>,
    /// How many works are skipped because they are not on view. This includes the works in rooms that are held back.
    pub not_on_view: usize,
    /// Rooms whose works are skipped until `on_view` names them.
    pub held_back: Vec<HeldRoom>,
    /// For each room that matched the name or alias of an existing place, that place's id.
    pub joined: BTreeMap<String, String>,
    /// How many works have a date from which no year could be read.
    pub unreadable_dates: usize,
    /// How many works or places of earlier imports have left this file, and would not be removed.
    pub left_over: usize,
    /// For an import of places: who would see them, in words, with the number of places for each audience.
    pub visible_to: BTreeMap<String, usize>,
    pub warnings: Vec<String>,
    pub failed: Vec<BadRow>,
    /// The calls to make, in stages. Finish one stage before the next. The calls within a stage may run in parallel.
    pub stages: Vec<Vec<PlannedCall>>,
}

#[derive(Serialize, ToSchema)]
pub struct HeldRoom {
    room: String,
    works: usize,
    /// True if the room's name suggests a store, loan, loss, workshop or office. False if it is just not clearly
    /// public.
    private: bool,
}

impl From<&waypost_import::collection::HeldRoom> for HeldRoom {
    fn from(held: &waypost_import::collection::HeldRoom) -> Self {
        Self { room: held.room.clone(), works: held.works, private: held.reason == Reason::Private }
    }
}

#[derive(Serialize, ToSchema)]
pub struct BadRow {
    /// Where the row is in the file, such as `line 7`.
    row: String,
    cause: String,
}

impl BadRow {
    pub fn in_order(mut faults: Vec<Fault>) -> Vec<Self> {
        faults.sort_by(|one, other| one.origin.cmp(&other.origin));
        faults.into_iter().map(|Fault { origin, cause }| Self { row: origin.to_string(), cause }).collect()
    }
}

#[skip_serializing_none]
#[derive(Serialize, ToSchema)]
pub struct PlannedCall {
    method: PlannedMethod,
    /// The segments of the path after the space. They are not yet percent-encoded.
    path: Vec<String>,
    #[schema(value_type = Option<Object>)]
    body: Option<Value>,
    /// The current values that a PATCH overwrites or removes, if there are any.
    #[schema(value_type = Option<Object>)]
    replaces: Option<Value>,
    /// The first row of the file that needs this call.
    row: Option<String>,
}

impl PlannedCall {
    pub fn delete(list: &[&str], id: String) -> Self {
        let path = list.iter().map(ToString::to_string).chain([id]).collect();
        Self { method: PlannedMethod::Delete, path, body: None, replaces: None, row: None }
    }

    pub fn puts(list: &[&str], puts: Vec<Put>) -> Vec<Self> {
        let call = |put: Put| Self {
            method: if put.old.is_some() { PlannedMethod::Patch } else { PlannedMethod::Put },
            path: put.path(list),
            replaces: (put.body.as_object().zip(put.old.as_ref().and_then(Value::as_object)))
                .map(|(body, old)| patch::replaced_by(body, old))
                .filter(|replaced| !replaced.is_empty())
                .map(Value::from),
            body: Some(put.body),
            row: Some(put.origin.to_string()),
        };
        puts.into_iter().map(call).collect()
    }
}

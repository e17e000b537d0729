// Generated from sdk/openapi.json by tools/sdk-generator. Do not edit.

use crate::wire::*;

/// Where a user wants to hear of alerts while they are somewhere else. It takes `lat` and `lon`, or a `place`.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct AddressFields {
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "finite")]
    pub lat: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "finite")]
    pub lon: Option<f64>,
    /// What a message calls the address, such as `Home`. By default, its id.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub place: Option<String>,
}

impl AddressFields {
    pub fn new() -> Self {
        Self::default()
    }

    pub fn with_lat(mut self, lat: f64) -> Self {
        self.lat = Some(lat);
        self
    }

    pub fn with_lon(mut self, lon: f64) -> Self {
        self.lon = Some(lon);
        self
    }

    /// What a message calls the address, such as `Home`. By default, its id.
    pub fn with_name(mut self, name: impl Into<String>) -> Self {
        self.name = Some(name.into());
        self
    }

    pub fn with_place(mut self, place: impl Into<String>) -> Self {
        self.place = Some(place.into());
        self
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct AlertInForce {
    pub item: Item,
    /// Whether it concerns the user now. It is false once they have left its area, and have no address there.
    pub applies: bool,
    /// The user's address that it covers.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub address: Option<String>,
    /// Absent if it has over 2000 vertices. The publication itself has the area.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub area: Option<Area>,
    /// The place in which it concerns the user.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub place: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct AlertsInForce {
    /// The most urgent come first.
    pub items: Vec<AlertInForce>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Blocks {
    /// The ids of the blocked users, sorted.
    pub items: Vec<String>,
}

/// The point from which a link gives the user's distance. It takes `lat` and `lon`, or a `place`, whose centre is
/// used.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Destination {
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "finite")]
    pub lat: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "finite")]
    pub lon: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub place: Option<String>,
}

impl Destination {
    pub fn new() -> Self {
        Self::default()
    }

    pub fn with_lat(mut self, lat: f64) -> Self {
        self.lat = Some(lat);
        self
    }

    pub fn with_lon(mut self, lon: f64) -> Self {
        self.lon = Some(lon);
        self
    }

    pub fn with_place(mut self, place: impl Into<String>) -> Self {
        self.place = Some(place.into());
        self
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Device {
    pub id: String,
    /// What another system calls the device, such as a tracker's IMEI. It is unique in the space, and only a service
    /// may change it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub external_id: Option<String>,
    /// Of the devices that have been heard lately, only the highest moves the user. By default, `0`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub priority: Option<i64>,
    /// For how long after each of its reports the device outranks lower ones. By default, `300`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stale_after_s: Option<f64>,
}

impl From<Device> for DeviceFields {
    fn from(whole: Device) -> Self {
        Self { external_id: whole.external_id, priority: whole.priority, stale_after_s: whole.stale_after_s }
    }
}

/// One of the things that report where a user is. A device that has no record has these defaults.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct DeviceFields {
    /// What another system calls the device, such as a tracker's IMEI. It is unique in the space, and only a service
    /// may change it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub external_id: Option<String>,
    /// Of the devices that have been heard lately, only the highest moves the user. By default, `0`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub priority: Option<i64>,
    /// For how long after each of its reports the device outranks lower ones. By default, `300`.
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "finite")]
    pub stale_after_s: Option<f64>,
}

impl DeviceFields {
    pub fn new() -> Self {
        Self::default()
    }

    /// What another system calls the device, such as a tracker's IMEI. It is unique in the space, and only a service
    /// may change it.
    pub fn with_external_id(mut self, external_id: impl Into<String>) -> Self {
        self.external_id = Some(external_id.into());
        self
    }

    /// Of the devices that have been heard lately, only the highest moves the user. By default, `0`.
    pub fn with_priority(mut self, priority: i64) -> Self {
        self.priority = Some(priority);
        self
    }

    /// For how long after each of its reports the device outranks lower ones. By default, `300`.
    pub fn with_stale_after_s(mut self, stale_after_s: f64) -> Self {
        self.stale_after_s = Some(stale_after_s);
        self
    }
}

/// The query parameters of `download_stops`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct DownloadStopsParams {
    /// `csv` for the whole range as a file.
    pub format: String,
    /// A time, or a date in the space's time zone. By default, the start of the history.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub from: Option<String>,
    /// A stop lasts at least this long, from its first fix to its last. By default, 300.
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "finite")]
    pub min_duration_s: Option<f64>,
    /// A stop's fixes lie within this distance of its first. By default, 100.
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "finite")]
    pub radius_m: Option<f64>,
    /// A time, or a date that is included whole. By default, now.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub to: Option<String>,
}

impl DownloadStopsParams {
    pub fn new(format: impl Into<String>) -> Self {
        Self { format: format.into(), from: None, min_duration_s: None, radius_m: None, to: None }
    }

    /// A time, or a date in the space's time zone. By default, the start of the history.
    pub fn with_from(mut self, from: impl Into<String>) -> Self {
        self.from = Some(from.into());
        self
    }

    /// A stop lasts at least this long, from its first fix to its last. By default, 300.
    pub fn with_min_duration_s(mut self, min_duration_s: f64) -> Self {
        self.min_duration_s = Some(min_duration_s);
        self
    }

    /// A stop's fixes lie within this distance of its first. By default, 100.
    pub fn with_radius_m(mut self, radius_m: f64) -> Self {
        self.radius_m = Some(radius_m);
        self
    }

    /// A time, or a date that is included whole. By default, now.
    pub fn with_to(mut self, to: impl Into<String>) -> Self {
        self.to = Some(to.into());
        self
    }
}

/// The query parameters of `download_track`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct DownloadTrackParams {
    /// `gpx`, `geojson` or `csv` for the whole range as a file.
    pub format: String,
    /// Only this device's fixes. By default, those of whichever device was highest at each moment.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub device: Option<String>,
    /// A time, or a date in the space's time zone. By default, the start of the history.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub from: Option<String>,
    /// A time, or a date that is included whole. By default, now.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub to: Option<String>,
}

impl DownloadTrackParams {
    pub fn new(format: impl Into<String>) -> Self {
        Self { format: format.into(), device: None, from: None, to: None }
    }

    /// Only this device's fixes. By default, those of whichever device was highest at each moment.
    pub fn with_device(mut self, device: impl Into<String>) -> Self {
        self.device = Some(device.into());
        self
    }

    /// A time, or a date in the space's time zone. By default, the start of the history.
    pub fn with_from(mut self, from: impl Into<String>) -> Self {
        self.from = Some(from.into());
        self
    }

    /// A time, or a date that is included whole. By default, now.
    pub fn with_to(mut self, to: impl Into<String>) -> Self {
        self.to = Some(to.into());
        self
    }
}

/// The query parameters of `download_trips`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct DownloadTripsParams {
    /// `csv` for the whole range as a file.
    pub format: String,
    /// A time, or a date in the space's time zone. By default, the start of the history.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub from: Option<String>,
    /// A stop lasts at least this long, from its first fix to its last. By default, 300.
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "finite")]
    pub min_duration_s: Option<f64>,
    /// A stop's fixes lie within this distance of its first. By default, 100.
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "finite")]
    pub radius_m: Option<f64>,
    /// A time, or a date that is included whole. By default, now.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub to: Option<String>,
}

impl DownloadTripsParams {
    pub fn new(format: impl Into<String>) -> Self {
        Self { format: format.into(), from: None, min_duration_s: None, radius_m: None, to: None }
    }

    /// A time, or a date in the space's time zone. By default, the start of the history.
    pub fn with_from(mut self, from: impl Into<String>) -> Self {
        self.from = Some(from.into());
        self
    }

    /// A stop lasts at least this long, from its first fix to its last. By default, 300.
    pub fn with_min_duration_s(mut self, min_duration_s: f64) -> Self {
        self.min_duration_s = Some(min_duration_s);
        self
    }

    /// A stop's fixes lie within this distance of its first. By default, 100.
    pub fn with_radius_m(mut self, radius_m: f64) -> Self {
        self.radius_m = Some(radius_m);
        self
    }

    /// A time, or a date that is included whole. By default, now.
    pub fn with_to(mut self, to: impl Into<String>) -> Self {
        self.to = Some(to.into());
        self
    }
}

/// The query parameters of `get_track`.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct GetTrackParams {
    /// Only this device's fixes. By default, those of whichever device was highest at each moment.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub device: Option<String>,
    /// A time, or a date in the space's time zone. By default, the start of the history.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub from: Option<String>,
    /// A time, or a date that is included whole. By default, now.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub to: Option<String>,
}

impl GetTrackParams {
    pub fn new() -> Self {
        Self::default()
    }

    /// Only this device's fixes. By default, those of whichever device was highest at each moment.
    pub fn with_device(mut self, device: impl Into<String>) -> Self {
        self.device = Some(device.into());
        self
    }

    /// A time, or a date in the space's time zone. By default, the start of the history.
    pub fn with_from(mut self, from: impl Into<String>) -> Self {
        self.from = Some(from.into());
        self
    }

    /// A time, or a date that is included whole. By default, now.
    pub fn with_to(mut self, to: impl Into<String>) -> Self {
        self.to = Some(to.into());
        self
    }
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct GuestFields {
    /// The language of a new guest. A change of name takes none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub language: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
}

impl GuestFields {
    pub fn new() -> Self {
        Self::default()
    }

    /// The language of a new guest. A change of name takes none.
    pub fn with_language(mut self, language: impl Into<String>) -> Self {
        self.language = Some(language.into());
        self
    }

    pub fn with_name(mut self, name: impl Into<String>) -> Self {
        self.name = Some(name.into());
        self
    }
}

/// A user of whom a state holds now: its subscription has sent `began`, and not yet `ended`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct HeldState {
    pub subscription: String,
    pub user: String,
    /// When `holds` became true.
    pub since: Moment,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct LanguageFields {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub language: Option<String>,
}

impl LanguageFields {
    pub fn new() -> Self {
        Self::default()
    }

    pub fn with_language(mut self, language: impl Into<String>) -> Self {
        self.language = Some(language.into());
        self
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Link {
    pub id: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub destination: Option<Destination>,
    /// By default, a day from now.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub expires_at: Option<Moment>,
    /// The page's heading, such as `Order 1042`. The page shows no name of the user's.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// The link shows the user only while they are in these places.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub only_in: Option<Vec<String>>,
}

impl From<Link> for LinkFields {
    fn from(whole: Link) -> Self {
        Self { destination: whole.destination, expires_at: whole.expires_at, name: whole.name, only_in: whole.only_in }
    }
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct LinkFields {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub destination: Option<Destination>,
    /// By default, a day from now.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub expires_at: Option<Moment>,
    /// The page's heading, such as `Order 1042`. The page shows no name of the user's.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// The link shows the user only while they are in these places.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub only_in: Option<Vec<String>>,
}

impl LinkFields {
    pub fn new() -> Self {
        Self::default()
    }

    pub fn with_destination(mut self, destination: impl Into<Destination>) -> Self {
        self.destination = Some(destination.into());
        self
    }

    /// By default, a day from now.
    pub fn with_expires_at(mut self, expires_at: impl Into<Moment>) -> Self {
        self.expires_at = Some(expires_at.into());
        self
    }

    /// The page's heading, such as `Order 1042`. The page shows no name of the user's.
    pub fn with_name(mut self, name: impl Into<String>) -> Self {
        self.name = Some(name.into());
        self
    }

    /// The link shows the user only while they are in these places.
    pub fn with_only_in(mut self, only_in: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.only_in = Some(only_in.into_iter().map(Into::into).collect());
        self
    }
}

/// The query parameters of `list_stops`.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ListStopsParams {
    /// A time, or a date in the space's time zone. By default, the start of the history.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub from: Option<String>,
    /// A stop lasts at least this long, from its first fix to its last. By default, 300.
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "finite")]
    pub min_duration_s: Option<f64>,
    /// A stop's fixes lie within this distance of its first. By default, 100.
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "finite")]
    pub radius_m: Option<f64>,
    /// A time, or a date that is included whole. By default, now.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub to: Option<String>,
}

impl ListStopsParams {
    pub fn new() -> Self {
        Self::default()
    }

    /// A time, or a date in the space's time zone. By default, the start of the history.
    pub fn with_from(mut self, from: impl Into<String>) -> Self {
        self.from = Some(from.into());
        self
    }

    /// A stop lasts at least this long, from its first fix to its last. By default, 300.
    pub fn with_min_duration_s(mut self, min_duration_s: f64) -> Self {
        self.min_duration_s = Some(min_duration_s);
        self
    }

    /// A stop's fixes lie within this distance of its first. By default, 100.
    pub fn with_radius_m(mut self, radius_m: f64) -> Self {
        self.radius_m = Some(radius_m);
        self
    }

    /// A time, or a date that is included whole. By default, now.
    pub fn with_to(mut self, to: impl Into<String>) -> Self {
        self.to = Some(to.into());
        self
    }
}

/// The query parameters of `list_trips`.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ListTripsParams {
    /// A time, or a date in the space's time zone. By default, the start of the history.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub from: Option<String>,
    /// A stop lasts at least this long, from its first fix to its last. By default, 300.
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "finite")]
    pub min_duration_s: Option<f64>,
    /// A stop's fixes lie within this distance of its first. By default, 100.
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "finite")]
    pub radius_m: Option<f64>,
    /// A time, or a date that is included whole. By default, now.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub to: Option<String>,
}

impl ListTripsParams {
    pub fn new() -> Self {
        Self::default()
    }

    /// A time, or a date in the space's time zone. By default, the start of the history.
    pub fn with_from(mut self, from: impl Into<String>) -> Self {
        self.from = Some(from.into());
        self
    }

    /// A stop lasts at least this long, from its first fix to its last. By default, 300.
    pub fn with_min_duration_s(mut self, min_duration_s: f64) -> Self {
        self.min_duration_s = Some(min_duration_s);
        self
    }

    /// A stop's fixes lie within this distance of its first. By default, 100.
    pub fn with_radius_m(mut self, radius_m: f64) -> Self {
        self.radius_m = Some(radius_m);
        self
    }

    /// A time, or a date that is included whole. By default, now.
    pub fn with_to(mut self, to: impl Into<String>) -> Self {
        self.to = Some(to.into());
        self
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct NewGuest {
    /// The id of the new user.
    pub id: String,
    /// The guest's token. It is shown only this once, and there is no other way to sign in as this guest.
    pub token: String,
}

/// The URL and the token are shown only this once, because the server stores only the token's hash.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct NewLink {
    pub id: String,
    /// A page that shows the user on a map.
    pub url: String,
    /// It can read the user's location, and nothing else.
    pub token: String,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct NewToken {
    pub id: String,
    /// The token. It is shown only this once, because the server stores only its hash.
    pub token: String,
}

/// The query parameters of `plan_users`.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct PlanUsersParams {
    /// Let the file make services, and change the role of a service.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub allow_services: Option<bool>,
    /// Columns to keep as attributes even though they have the name of a field, one on each line.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub attr: Option<String>,
    /// Maps any field to a column, as `FIELD=COLUMN`, one on each line.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub column: Option<String>,
    /// The file's text encoding. Set it if the plan's `read_as` shows the wrong one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub encoding: Option<String>,
    /// Groups to put every user in, besides their others, one on each line.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub group: Option<String>,
    /// The column that holds the ids, if it has an unusual name.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id_from: Option<String>,
    /// Columns whose attributes are numbers, and not text, one on each line.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub number: Option<String>,
    /// The sheet to read, if the workbook has several.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sheet: Option<String>,
}

impl PlanUsersParams {
    pub fn new() -> Self {
        Self::default()
    }

    /// Let the file make services, and change the role of a service.
    pub fn with_allow_services(mut self, allow_services: bool) -> Self {
        self.allow_services = Some(allow_services);
        self
    }

    /// Columns to keep as attributes even though they have the name of a field, one on each line.
    pub fn with_attr(mut self, attr: impl Into<String>) -> Self {
        self.attr = Some(attr.into());
        self
    }

    /// Maps any field to a column, as `FIELD=COLUMN`, one on each line.
    pub fn with_column(mut self, column: impl Into<String>) -> Self {
        self.column = Some(column.into());
        self
    }

    /// The file's text encoding. Set it if the plan's `read_as` shows the wrong one.
    pub fn with_encoding(mut self, encoding: impl Into<String>) -> Self {
        self.encoding = Some(encoding.into());
        self
    }

    /// Groups to put every user in, besides their others, one on each line.
    pub fn with_group(mut self, group: impl Into<String>) -> Self {
        self.group = Some(group.into());
        self
    }

    /// The column that holds the ids, if it has an unusual name.
    pub fn with_id_from(mut self, id_from: impl Into<String>) -> Self {
        self.id_from = Some(id_from.into());
        self
    }

    /// Columns whose attributes are numbers, and not text, one on each line.
    pub fn with_number(mut self, number: impl Into<String>) -> Self {
        self.number = Some(number.into());
        self
    }

    /// The sheet to read, if the workbook has several.
    pub fn with_sheet(mut self, sheet: impl Into<String>) -> Self {
        self.sheet = Some(sheet.into());
        self
    }
}

words! {
    Role {
        Member = "member",
        Staff = "staff",
        Service = "service",
    }
}

/// Where a user stood still, or where a trip starts or ends.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Spot {
    pub lat: f64,
    pub lon: f64,
    /// The places that the user was in, sorted by id.
    pub places: Vec<String>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Token {
    pub id: String,
    pub scope: TokenScope,
    pub created_at: Moment,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub device: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub expires_at: Option<Moment>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
}

impl From<Token> for TokenFields {
    fn from(whole: Token) -> Self {
        Self { device: whole.device, expires_at: whole.expires_at, name: whole.name, scope: Some(whole.scope) }
    }
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct TokenFields {
    /// The user's device that every report with this token comes from.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub device: Option<String>,
    /// When the token expires. By default, it lasts until it is revoked.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub expires_at: Option<Moment>,
    /// A name that says what the token is for, such as the device that holds it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// By default, `"full"`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub scope: Option<TokenScope>,
}

impl TokenFields {
    pub fn new() -> Self {
        Self::default()
    }

    /// The user's device that every report with this token comes from.
    pub fn with_device(mut self, device: impl Into<String>) -> Self {
        self.device = Some(device.into());
        self
    }

    /// When the token expires. By default, it lasts until it is revoked.
    pub fn with_expires_at(mut self, expires_at: impl Into<Moment>) -> Self {
        self.expires_at = Some(expires_at.into());
        self
    }

    /// A name that says what the token is for, such as the device that holds it.
    pub fn with_name(mut self, name: impl Into<String>) -> Self {
        self.name = Some(name.into());
        self
    }

    /// By default, `"full"`.
    pub fn with_scope(mut self, scope: impl Into<TokenScope>) -> Self {
        self.scope = Some(scope.into());
        self
    }
}

words! {
    /// What a token may do. `full`: everything that its user may do. `report`: only report its user's location.
    /// `report_and_friends`: report, and also get the friends' locations in the answer to OwnTracks.
    TokenScope {
        Full = "full",
        Report = "report",
        ReportAndFriends = "report_and_friends",
    }
}

/// A run of fixes that stay close to the first. It is at the mean of those fixes.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct TrackStop {
    pub lat: f64,
    pub lon: f64,
    /// The places that the user was in, sorted by id.
    pub places: Vec<String>,
    pub from: Moment,
    pub to: Moment,
    pub duration_s: f64,
}

impl From<TrackStop> for Spot {
    fn from(whole: TrackStop) -> Self {
        Self { lat: whole.lat, lon: whole.lon, places: whole.places }
    }
}

/// What lies between two stops, before the first or after the last.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Trip {
    pub from: Moment,
    pub to: Moment,
    pub duration_s: f64,
    /// Along the fixes.
    pub distance_m: f64,
    pub start: Spot,
    pub end: Spot,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct User {
    pub id: String,
    /// By default, `"member"`.
    pub role: Role,
    pub groups: Vec<String>,
    /// The user's attributes. Filters read them as `me.KEY`, or as `user.attrs.KEY`.
    pub attrs: Map<String, Value>,
    /// The user signed up without an account, and is deleted after a time without calls.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub guest: bool,
    /// The language in which the user gets items and messages, where there is a translation.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub language: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// Overrides the space's `presence_ttl_s` for this user.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub presence_ttl_s: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub timezone: Option<String>,
    /// Overrides the space's `track_retention_s` for this user. Zero keeps no history. A PUT without it keeps it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub track_retention_s: Option<f64>,
}

impl From<User> for UserFields {
    fn from(whole: User) -> Self {
        Self {
            attrs: Some(whole.attrs),
            groups: Some(whole.groups),
            language: whole.language,
            name: whole.name,
            presence_ttl_s: whole.presence_ttl_s,
            role: Some(whole.role),
            timezone: whole.timezone,
            track_retention_s: whole.track_retention_s,
        }
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct UserAddress {
    pub id: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lat: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lon: Option<f64>,
    /// What a message calls the address, such as `Home`. By default, its id.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub place: Option<String>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct UserFields {
    /// The user's attributes. Filters read them as `me.KEY`, or as `user.attrs.KEY`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub attrs: Option<Map<String, Value>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub groups: Option<Vec<String>>,
    /// The language in which the user gets items and messages, where there is a translation.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub language: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// Overrides the space's `presence_ttl_s` for this user.
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "finite")]
    pub presence_ttl_s: Option<f64>,
    /// By default, `"member"`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub role: Option<Role>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub timezone: Option<String>,
    /// Overrides the space's `track_retention_s` for this user. Zero keeps no history. A PUT without it keeps it.
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "finite")]
    pub track_retention_s: Option<f64>,
}

impl UserFields {
    pub fn new() -> Self {
        Self::default()
    }

    /// The user's attributes. Filters read them as `me.KEY`, or as `user.attrs.KEY`.
    pub fn with_attrs(mut self, attrs: impl IntoIterator<Item = (impl Into<String>, impl Into<Value>)>) -> Self {
        self.attrs = Some(attrs.into_iter().map(|(key, value)| (key.into(), value.into())).collect());
        self
    }

    pub fn with_groups(mut self, groups: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.groups = Some(groups.into_iter().map(Into::into).collect());
        self
    }

    /// The language in which the user gets items and messages, where there is a translation.
    pub fn with_language(mut self, language: impl Into<String>) -> Self {
        self.language = Some(language.into());
        self
    }

    pub fn with_name(mut self, name: impl Into<String>) -> Self {
        self.name = Some(name.into());
        self
    }

    /// Overrides the space's `presence_ttl_s` for this user.
    pub fn with_presence_ttl_s(mut self, presence_ttl_s: f64) -> Self {
        self.presence_ttl_s = Some(presence_ttl_s);
        self
    }

    /// By default, `"member"`.
    pub fn with_role(mut self, role: impl Into<Role>) -> Self {
        self.role = Some(role.into());
        self
    }

    pub fn with_timezone(mut self, timezone: impl Into<String>) -> Self {
        self.timezone = Some(timezone.into());
        self
    }

    /// Overrides the space's `track_retention_s` for this user. Zero keeps no history. A PUT without it keeps it.
    pub fn with_track_retention_s(mut self, track_retention_s: f64) -> Self {
        self.track_retention_s = Some(track_retention_s);
        self
    }
}

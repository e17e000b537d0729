//! Links, which show where one user is to someone who has no account.

use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;
use utoipa::ToSchema;
use waypost_engine::{self as engine, Catalog, Viewer};
use waypost_geo::Point;
use waypost_model::{self as model, Refusal, ShareRecord, ShareRow, Time, TokenHash};

use crate::{
    common::{
        json::nested_object,
        values::{Amount, Name, WireTime, distinct_ids, label, names},
    },
    locations::location::{Location, checked_point},
};

const DEFAULT_LIFE_S: f64 = 86_400.0;

#[skip_serializing_none]
#[derive(Deserialize, Serialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct LinkFields {
    /// The page's heading, such as `Order 1042`. The page shows no name of the user's.
    #[schema(max_length = 256)]
    name: Option<String>,
    /// By default, a day from now.
    expires_at: Option<WireTime>,
    /// The link shows the user only while they are in these places.
    #[schema(min_items = 1)]
    only_in: Option<Vec<Name>>,
    destination: Option<Destination>,
}

/// The point from which a link gives the user's distance. It takes `lat` and `lon`, or a `place`, whose centre is used.
#[skip_serializing_none]
#[derive(Deserialize, Serialize, ToSchema)]
#[serde(deny_unknown_fields, remote = "Self")]
struct Destination {
    #[schema(minimum = -90, maximum = 90)]
    lat: Option<f64>,
    #[schema(minimum = -180, maximum = 180)]
    lon: Option<f64>,
    place: Option<Name>,
}

nested_object!(Destination);

impl Destination {
    fn checked(self, catalog: &Catalog, viewer: Viewer<'_>) -> Result<Point, Refusal> {
        match (checked_point(self.lat, self.lon)?, self.place) {
            (Some(point), None) => Ok(point),
            (None, Some(id)) => {
                let shape = catalog.resolve_place(viewer, &id.0)?.record.shape.as_ref();
                Ok(shape.ok_or_else(|| Refusal::invalid("", format!("the place `{id}` has no shape")))?.centre())
            }
            _ => Err(Refusal::invalid("", "`destination` takes either `lat` and `lon`, or a `place`")),
        }
    }
}

impl LinkFields {
    /// Returns the share that the link is, and what makes the rest of it from its token's hash.
    pub fn checked(
        self,
        catalog: &Catalog,
        viewer: Viewer<'_>,
        now: Time,
    ) -> Result<(ShareRecord, impl FnOnce(TokenHash) -> model::Link + use<>), Refusal> {
        let destination = self.destination.map(|given| given.checked(catalog, viewer)).transpose();
        let destination =
            destination.map_err(|refusal| refusal.at("/destination"))?.map(|point| (point.lon, point.lat));
        let only_in = self.only_in.map(|places| distinct_ids(places, "/only_in")).transpose()?;
        let (name, expires_at) =
            (label(self.name)?, self.expires_at.map_or(now.plus_seconds(DEFAULT_LIFE_S), |time| time.0));
        let record = ShareRecord { only_in, expires_at: Some(expires_at), ..ShareRecord::default() };
        Ok((record, move |hash| model::Link { hash, name, destination }))
    }
}

#[derive(Serialize, ToSchema)]
pub struct Link {
    id: Name,
    #[serde(flatten)]
    fields: LinkFields,
}

impl Link {
    /// A service may name places that are hidden from the user, so only services see where their links lead.
    pub fn new(row: &ShareRow, viewer: Viewer<'_>) -> Self {
        let mut link = Self::from(row);
        if !viewer.is_service() && row.by_service == Some(true) {
            (link.fields.destination, link.fields.only_in) = (None, None);
        }
        link
    }
}

impl From<&ShareRow> for Link {
    fn from(row: &ShareRow) -> Self {
        let (name, record) = (row.link.as_ref().and_then(|link| link.name.clone()), &row.record);
        let destination =
            destination_of(row).map(|Point { lon, lat }| Destination { lat: Some(lat), lon: Some(lon), place: None });
        let (expires_at, only_in) = (record.expires_at.map(WireTime), record.only_in.as_deref().map(names));
        Self { id: Name::from(&row.id), fields: LinkFields { name, expires_at, only_in, destination } }
    }
}

fn destination_of(row: &ShareRow) -> Option<Point> {
    row.link.as_ref()?.destination.map(|(lon, lat)| Point { lon, lat })
}

/// The URL and the token are shown only this once, because the server stores only the token's hash.
#[derive(Serialize, ToSchema)]
pub struct NewLink {
    pub id: Name,
    /// A page that shows the user on a map.
    pub url: String,
    /// It can read the user's location, and nothing else.
    pub token: String,
}

/// All that a link's token can read.
#[skip_serializing_none]
#[derive(Serialize, ToSchema)]
pub struct LinkView {
    name: Option<String>,
    expires_at: Option<WireTime>,
    destination: Option<Destination>,
    /// Absent while the user is nowhere, or outside `only_in`.
    location: Option<Location>,
    /// From the user's fix to the destination, in a straight line.
    distance_m: Option<Amount>,
}

impl LinkView {
    pub fn new(row: &ShareRow, location: Option<&engine::Location>) -> Self {
        let LinkFields { name, expires_at, destination, .. } = Link::from(row).fields;
        let ends = location.and_then(|location| location.fix).zip(destination_of(row));
        let distance_m = ends.map(|(fix, destination)| Amount::metres(fix.point().metres_to(destination)));
        Self { name, expires_at, destination, location: location.map(Location::from), distance_m }
    }
}

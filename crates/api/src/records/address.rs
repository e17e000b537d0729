//! A user's addresses.

use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;
use utoipa::ToSchema;
use waypost_geo::Point;
use waypost_model::{AddressRecord, AddressRow, Code, Refusal, Site};

use crate::{
    common::{edit::Shown, values::Name},
    locations::location::checked_point,
};

const MAX_NAME_CHARS: usize = 100;

/// Where a user wants to hear of alerts while they are somewhere else. It takes `lat` and `lon`, or a `place`.
#[skip_serializing_none]
#[derive(Deserialize, Serialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct AddressFields {
    /// What a message calls the address, such as `Home`. By default, its id.
    #[schema(max_length = 100)]
    name: Option<String>,
    #[schema(minimum = -90, maximum = 90)]
    lat: Option<f64>,
    #[schema(minimum = -180, maximum = 180)]
    lon: Option<f64>,
    place: Option<Name>,
}

impl AddressFields {
    pub fn checked(self) -> Result<AddressRecord, Refusal> {
        if self.name.as_ref().is_some_and(|name| name.chars().count() > MAX_NAME_CHARS) {
            let detail = format!("over the limit of {MAX_NAME_CHARS} characters in an address's name");
            return Err(Refusal::new(Code::OverLimit, detail).at("/name"));
        }
        let site = match (checked_point(self.lat, self.lon)?, self.place) {
            (Some(Point { lon, lat }), None) => Site::Point { lon, lat },
            (None, Some(place)) => Site::Place(place.0),
            _ => return Err(Refusal::invalid("/place", "an address takes either `lat` and `lon`, or a `place`")),
        };
        Ok(AddressRecord { name: self.name, site })
    }
}

#[derive(Serialize, ToSchema)]
pub struct UserAddress {
    id: Name,
    #[serde(flatten)]
    pub fields: AddressFields,
}

impl Shown for UserAddress {}

impl From<&AddressRow> for UserAddress {
    fn from(row: &AddressRow) -> Self {
        let (lat, lon) = row.point().map(|point| (point.lat, point.lon)).unzip();
        let place = if let Site::Place(id) = &row.record.site { Some(Name::from(id)) } else { None };
        Self { id: Name::from(&row.id), fields: AddressFields { name: row.record.name.clone(), lat, lon, place } }
    }
}

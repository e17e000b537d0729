//! Addresses: where a user wants to hear of standing publications while they are somewhere else.

use minicbor::{Decode, Encode};
use waypost_geo::Point;

use crate::{Id, Key, PlaceKey, UserKey};

#[derive(Clone, Debug, PartialEq, Encode, Decode)]
pub struct AddressRecord {
    #[n(0)]
    pub name: Option<String>,
    #[n(1)]
    pub site: Site,
}

#[derive(Clone, Debug, PartialEq, Encode, Decode)]
pub enum Site {
    #[n(0)]
    Point {
        #[n(0)]
        lon: f64,
        #[n(1)]
        lat: f64,
    },
    #[n(1)]
    Place(#[n(0)] Id),
}

#[derive(Clone, Debug, PartialEq, Encode, Decode)]
pub struct AddressRow {
    #[n(0)]
    pub key: Key,
    #[n(1)]
    pub user: UserKey,
    #[n(2)]
    pub id: Id,
    #[n(3)]
    pub record: AddressRecord,
    /// The site's place, resolved.
    #[n(4)]
    pub place: Option<PlaceKey>,
}

impl AddressRow {
    pub fn point(&self) -> Option<Point> {
        if let Site::Point { lon, lat } = self.record.site { Some(Point { lon, lat }) } else { None }
    }
}

//! Shapes, as places, publications and subscriptions give them.

use serde::{Deserialize, Serialize};
use serde_json::Value;
use serde_with::skip_serializing_none;
use utoipa::ToSchema;
use waypost_geo::Shape;
use waypost_model::{self as model, Code, Refusal};

use crate::common::{json::nested_object, values::Amount};

/// GeoJSON: a Polygon or a MultiPolygon, or with `radius_m`, a Point or a LineString.
#[derive(Deserialize, Serialize, ToSchema)]
#[schema(value_type = Object)]
pub struct Geometry(Value);

/// `pointer` is the JSON pointer of the object that holds `geometry` and `radius_m`.
pub fn checked(
    geometry: Option<Geometry>,
    radius_m: Option<Amount>,
    pointer: &str,
) -> Result<Option<model::Area>, Refusal> {
    let Some(Geometry(geometry)) = geometry else {
        let stray = Refusal::invalid(format!("{pointer}/radius_m"), "`radius_m` needs a `geometry`");
        return if radius_m.is_some() { Err(stray) } else { Ok(None) };
    };
    match Shape::from_geojson(&geometry, radius_m.map(|radius_m| radius_m.0)) {
        Ok(shape) => Ok(Some(model::Area(shape))),
        Err(error) => Err(Refusal::new(Code::InvalidShape, error.message).at(format!("{pointer}{}", error.pointer))),
    }
}

pub fn shown(area: Option<&model::Area>) -> (Option<Geometry>, Option<Amount>) {
    (area.map(|area| Geometry(area.to_geojson())), area.and_then(|area| area.radius_m()).map(Amount))
}

#[skip_serializing_none]
#[derive(Deserialize, Serialize, ToSchema)]
#[serde(deny_unknown_fields, remote = "Self")]
pub struct Area {
    geometry: Geometry,
    radius_m: Option<Amount>,
}

nested_object!(Area);

impl Area {
    pub fn checked(area: Option<Self>, pointer: &str) -> Result<Option<model::Area>, Refusal> {
        area.map_or(Ok(None), |area| checked(Some(area.geometry), area.radius_m, pointer))
    }

    pub fn shown(area: Option<&model::Area>) -> Option<Self> {
        let (geometry, radius_m) = shown(area);
        Some(Self { geometry: geometry?, radius_m })
    }
}

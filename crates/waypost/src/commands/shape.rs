//! Positions and shapes, as flags give them.

use std::path::Path;

use anyhow::bail;
use serde_json::{Value, json};
use waypost_import::files::Source;
use waypost_import::geofiles::places::{self, Field, Input, Options};

use super::fields::given;
use crate::numbers;
use crate::terminal::warn;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Position {
    pub lat: f64,
    pub lon: f64,
}

/// Latitude first, as maps copy it. GeoJSON has it the other way round.
pub fn position(text: &str) -> Result<Position, &'static str> {
    let degrees = |text: &str| numbers::finite(text.trim()).ok();
    let (lat, lon) = text
        .split_once(',')
        .and_then(|(lat, lon)| degrees(lat).zip(degrees(lon)))
        .ok_or("write it as LAT,LON in degrees, such as -33.857,151.215")?;
    if lat.abs() > 90.0 {
        return Err("the latitude comes first, and must be from -90 to 90");
    }
    if lon.abs() > 180.0 {
        return Err("the longitude must be from -180 to 180");
    }
    Ok(Position { lat, lon })
}

// To rule a shape out, a flag conflicts with the group `shape` and with `radius`.
#[derive(clap::Args)]
#[group(skip)]
pub struct Shape {
    /// The centre of a circle. It needs --radius
    #[arg(long, value_name = "LAT,LON", value_parser = position, allow_hyphen_values = true)]
    #[arg(group = "shape", requires = "radius")]
    circle: Option<Position>,
    /// A GeoJSON geometry, or a file that holds one shape
    #[arg(long, value_name = "GEOJSON|FILE", group = "shape")]
    geometry: Option<String>,
    /// How far a circle, a Point or a LineString reaches
    #[arg(long, value_name = "METRES", value_parser = numbers::not_negative, requires = "shape")]
    radius: Option<f64>,
}

impl Shape {
    /// An object with `geometry` and `radius_m`, or an empty one.
    pub fn json(&self) -> anyhow::Result<Value> {
        let mut shape = match (self.circle, &self.geometry) {
            (Some(Position { lat, lon }), _) => json!({"geometry": {"type": "Point", "coordinates": [lon, lat]}}),
            (None, Some(text_or_path)) => read(text_or_path, self.radius)?,
            (None, None) => json!({}),
        };
        if let Some(radius_m) = self.radius {
            shape["radius_m"] = radius_m.into();
        }
        Ok(given(shape))
    }
}

/// The importer reads it, so that a file which imports as one place is a shape here too.
fn read(text_or_path: &str, radius_m: Option<f64>) -> anyhow::Result<Value> {
    let input = if text_or_path.trim_start().starts_with('{') {
        Input { name: "--geometry", source: Source::Bytes(text_or_path.as_bytes()) }
    } else {
        Input { name: text_or_path, source: Source::Path(Path::new(text_or_path)) }
    };
    let mut options = Options::default();
    // Only the shape is wanted, so neither a missing id nor a level such as "0;1" may refuse the feature.
    options.fixed.extend([(Field::Id, "shape".into()), (Field::Level, 0.into())]);
    options.fixed.extend(radius_m.map(|radius_m| (Field::RadiusM, radius_m.into())));
    let found = match places::read(&[input], &options, || ()) {
        Err(places::Error::OneIdForMany(count)) => {
            bail!("{} holds {count} features, and one shape is needed; `import places` loads many", input.name)
        }
        Err(places::Error::File { file, cause }) => bail!("cannot read {file}: {cause}"),
        other => other?,
    };
    if let Some(fault) = found.bad_rows.first() {
        bail!("cannot read {}: {}", input.name, fault.cause);
    }
    let Some(place) = found.places.first().filter(|place| place.has_shape()) else {
        bail!("{} holds no shape", input.name)
    };
    found.warnings.iter().for_each(|warning| warn(format!("warning: {warning}")));
    Ok(json!({"geometry": place.fields.get("geometry"), "radius_m": place.fields.get("radius_m")}))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_position_is_a_latitude_and_then_a_longitude() {
        assert_eq!(position("-33.9, -70.6"), Ok(Position { lat: -33.9, lon: -70.6 }));
        assert_eq!(position("90,-180"), Ok(Position { lat: 90.0, lon: -180.0 }));
        for (text, named) in [
            ("151.2,-33.9", "latitude comes first"),
            ("1,181", "longitude"),
            ("1", "LAT,LON"),
            ("52,5,13,4", "LAT,LON"),
            ("NaN,1", "LAT,LON"),
        ] {
            assert!(position(text).unwrap_err().contains(named), "{text}");
        }
    }
}

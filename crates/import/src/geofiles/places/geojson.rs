//! Features from GeoJSON: a collection, a feature or a geometry, alone, in an array or one after another.

use std::sync::LazyLock;

use regex::Regex;
use serde_json::value::RawValue;
use serde_json::{Deserializer, Map, Value};

use super::feature::{Dialect, Feature, Features};
use super::{crs, imdf, osm, traccar};
use crate::files::json::{self, Members, Object, Until};
use crate::files::text::{excerpt, pattern};
use crate::files::{Fault, LineCounter, Origin};
use crate::geofiles::Error;

const GEOMETRY_TYPES: [&str; 7] =
    ["Point", "MultiPoint", "LineString", "MultiLineString", "Polygon", "MultiPolygon", "GeometryCollection"];
const CONVERT: &str = "convert it to GeoJSON, as `ogr2ogr out.geojson FILE` does";

pub fn read(text: &str, features: &mut Features) -> Result<(), Error> {
    let damaged_list = features_of_damaged_collection(text);
    let (start, until) = damaged_list.map_or((0, Until::TextEnds), |start| (start, Until::ArrayEnds));
    let end = json::scan(text, start, until, &mut |object| match object {
        Ok(object) => take(object, features),
        Err(fault) => features.push(Err(fault)),
    })?
    .end;
    if damaged_list.is_some() {
        check_loose_crs(text)?;
        if text[end..].contains("\"coordinates\"") {
            let origin = Origin::line(LineCounter::new(text).line_at(end));
            features.push(Err(Fault::new(origin, "what follows a damaged collection is not read")))?;
        }
    }
    Ok(())
}

/// If the file starts with a collection that is not valid JSON, where its list starts: most of that may be sound.
fn features_of_damaged_collection(text: &str) -> Option<usize> {
    static LIST: LazyLock<Regex> = LazyLock::new(|| pattern(r#""features"\s*:\s*\["#));
    let first = &text[json::skip_filler(text, 0)..];
    Deserializer::from_str(first).into_iter::<&RawValue>().next()?.err()?;
    let list = LIST.find(text).filter(|list| !text[..list.start()].contains("\"coordinates\""))?;
    Some(list.end() - 1)
}

/// In a damaged file, the member can only be told by its name.
fn check_loose_crs(text: &str) -> Result<(), Error> {
    static MEMBER: LazyLock<Regex> = LazyLock::new(|| pattern(r#""crs"\s*:\s*\{"#));
    let Some(member) = MEMBER.find(text) else { return Ok(()) };
    let value = Deserializer::from_str(&text[member.end() - 1..]).into_iter().next().and_then(Result::ok);
    crs::check_named(&value.unwrap_or_else(|| Map::new().into()))
}

fn take(object: Object, features: &mut Features) -> Result<(), Error> {
    let Object { origin, written, members } = object;
    let kind = member(&members, "type").unwrap_or_default();
    if kind == "Topology" {
        return Err(Error::OtherFormat { kind: "TopoJSON", advice: CONVERT });
    }
    if kind.is_null() && members.contains_key("spatialReference") {
        return Err(Error::OtherFormat { kind: "Esri JSON", advice: CONVERT });
    }
    if kind.is_null() && members.contains_key("osm3s") {
        return Err(Error::OtherFormat { kind: "Overpass's JSON", advice: "export it as GeoJSON" });
    }
    let Some(list) = members.get("features").filter(|_| kind != "Feature") else {
        return take_one(written, &members, origin.line, features);
    };
    crs::check_named(&member(&members, "crs").unwrap_or_default())?;
    let Ok(items) = serde_json::from_str::<Vec<&RawValue>>(list.get()) else {
        return features.push(Err(Fault::new(origin, "`features` is not a list")));
    };
    let mut lines = LineCounter::new(written);
    for item in items.into_iter().map(RawValue::get) {
        let line = origin.line - 1 + lines.line_at(item.as_ptr().addr() - written.as_ptr().addr());
        match serde_json::from_str(item) {
            Ok(members) => take_one(item, &members, line, features)?,
            Err(_) => features.push(Err(Fault::new(features.next_origin(line), "it is not a JSON object")))?,
        }
    }
    Ok(())
}

fn take_one(written: &str, members: &Members, line: usize, features: &mut Features) -> Result<(), Error> {
    crs::check_named(&member(members, "crs").unwrap_or_default())?;
    let origin = features.next_origin(line);
    let feature = feature(written, members, origin.clone()).map_err(|cause| Fault::new(origin, cause));
    if let Ok(feature) = &feature {
        crs::check_named(&feature.geometry["crs"])?;
    }
    features.push(feature)
}

fn feature(written: &str, members: &Members, origin: Origin) -> Result<Feature, String> {
    let (properties, geometry) = match member(members, "type")?.as_str() {
        Some(kind) if GEOMETRY_TYPES.contains(&kind) => (Value::Null, parse("geometry", written)?),
        Some(kind) if !kind.eq_ignore_ascii_case("Feature") => {
            return Err(format!("its type is \"{}\", which is not a feature or a geometry", excerpt(kind)));
        }
        _ if !members.contains_key("geometry") && traccar::is_geofence(members.keys().map(String::as_str)) => {
            let properties = members.keys().map(|name| Ok((name.clone(), member(members, name)?)));
            return traccar::feature(origin, properties.collect::<Result<_, String>>()?);
        }
        _ if !members.contains_key("geometry") => return Err("it has no `geometry`, so it is not GeoJSON".to_owned()),
        _ => (member(members, "properties")?, member(members, "geometry")?),
    };
    let mut properties = match properties {
        Value::Object(properties) => properties,
        // PHP writes an empty object as `[]`.
        other if other.is_null() || other.as_array().is_some_and(Vec::is_empty) => Map::new(),
        _ => return Err("its `properties` are not an object".to_owned()),
    };
    let id = super::value::id_text(&member(members, "id")?).map_err(|cause| format!("its id {cause}"))?;
    osm::tidy_tags(&mut properties);
    let dialect = match member(members, "feature_type")? {
        Value::String(kind) if id.is_some() && imdf::is_type(&kind) => Dialect::Imdf(kind),
        _ => Dialect::Plain,
    };
    Ok(Feature { id, dialect, ..Feature::new(origin, properties, geometry) })
}

/// Null if it is absent.
fn member(members: &Members, name: &str) -> Result<Value, String> {
    members.get(name).map_or(Ok(Value::Null), |written| parse(name, written.get()))
}

fn parse(name: &str, written: &str) -> Result<Value, String> {
    waypost_json::from_str(written).map_err(|error| format!("`{name}` is not valid JSON: {}", json::reason(&error)))
}

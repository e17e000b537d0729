//! Features from KML.

use std::collections::HashSet;
use std::sync::LazyLock;

use regex::Regex;
use serde_json::{Map, Value, json};

use super::feature::{Feature, Features};
use crate::files::text::{excerpt, pattern};
use crate::files::{Fault, column_key};
use crate::geofiles::xml::{self, Document, Element};
use crate::geofiles::{Error, number};

/// Every placemark gets a copy of its folder's path.
const MAX_FOLDER_BYTES: usize = 256;

/// `packed` has the [`link_key`] of each document that is read with this one, from the same archive.
pub fn read(text: &str, packed: &HashSet<String>, features: &mut Features) -> Result<(), Error> {
    let Document { root, damage } = xml::parse(text)?;
    if root.is("gpx") {
        return Err(Error::OtherFormat { kind: "GPX", advice: "`waypost replay` plays a track" });
    }
    if root.is("osm") {
        return Err(Error::OtherFormat { kind: "OpenStreetMap's XML", advice: "export it as GeoJSON" });
    }
    if !["kml", "Document", "Folder", "Placemark"].iter().any(|name| root.is(name)) {
        return Err(Error::OtherFormat { kind: "XML, but not KML", advice: "export it as GeoJSON, KML or CSV" });
    }
    Walk { packed, features }.visit(&root, "")?;
    damage.map_or(Ok(()), |damage| features.push(Err(damage)))
}

/// What a document's path and a link to it have in common.
pub fn link_key(path: &str) -> String {
    let name = path.rsplit(['/', '\\']).next().unwrap_or(path);
    column_key(&percent_encoding::percent_decode_str(name).decode_utf8_lossy())
}

struct Walk<'a, 'b> {
    packed: &'a HashSet<String>,
    features: &'a mut Features<'b>,
}

impl Walk<'_, '_> {
    /// `folder` holds the names of the folders around the element, joined by `/`.
    fn visit(&mut self, element: &Element, folder: &str) -> Result<(), Error> {
        let origin = self.features.next_origin(element.line);
        if element.is("NetworkLink") {
            let href = element.descendant("href").and_then(Element::text);
            if href.is_some_and(|href| !href.contains("://") && self.packed.contains(&link_key(&href))) {
                return Ok(());
            }
            let cause = "it links to another file; download that one and import it";
            return self.features.push(Err(Fault::new(origin, cause)));
        }
        if element.is("Placemark") && element.is_whole {
            let id = element.attribute("id").filter(|id| !id.is_empty() && !is_row_number(id));
            let feature = geometry_in(element).map(|geometry| Feature {
                markup_id: id.map(str::to_owned),
                ..Feature::new(origin.clone(), properties(element, folder), geometry)
            });
            return self.features.push(feature.map_err(|cause| Fault::new(origin, cause)));
        }
        let name = element.child("name").and_then(Element::text);
        let inner = name.filter(|_| element.is("Folder")).map(|name| {
            let path = if folder.is_empty() { name } else { format!("{folder}/{name}") };
            path[..path.floor_char_boundary(MAX_FOLDER_BYTES)].to_owned()
        });
        element.children.iter().try_for_each(|child| self.visit(child, inner.as_deref().unwrap_or(folder)))
    }
}

/// Converters number the placemarks afresh at each export, so such an id may be another place's next time. GDAL writes
/// `depots.1`, ArcGIS `ID_00000`, and FME `kml_1`. Only the id counts, so that it is judged alike in every export.
fn is_row_number(id: &str) -> bool {
    static NUMBERED: LazyLock<Regex> = LazyLock::new(|| {
        pattern(r"(?i)^(.*\.|(kml|f?id|oid|objectid|row|feat|feature|pm|placemark|point|polygon)?[-_ #]?)[0-9]+$")
    });
    NUMBERED.is_match(id.trim())
}

fn properties(placemark: &Element, folder: &str) -> Map<String, Value> {
    let mut properties = Map::new();
    if !folder.is_empty() {
        properties.insert("folder".to_owned(), folder.into());
    }
    for name in ["name", "description", "address"] {
        properties.extend(placemark.child(name).map(|child| (name.to_owned(), child.text().into())));
    }
    for extended in placemark.all("ExtendedData") {
        let untyped = extended.all("Data").map(|data| (data, data.child("value")));
        let typed = extended.all("SchemaData").flat_map(|data| data.all("SimpleData")).map(|data| (data, Some(data)));
        for (data, value) in untyped.chain(typed) {
            let Some(name) = data.attribute("name") else { continue };
            let property = properties.entry(name).or_insert(Value::Null);
            if let Some(text) = value.and_then(Element::text) {
                *property = text.into();
            }
        }
    }
    properties
}

/// Null if the element holds no geometry.
fn geometry_in(element: &Element) -> Result<Value, String> {
    let mut parts = Vec::new();
    for child in &element.children {
        parts.push(match child.name().to_lowercase().as_str() {
            "point" => match positions(child)?.as_slice() {
                [position] => json!({"type": "Point", "coordinates": position}),
                several => return Err(format!("its point has {} positions", several.len())),
            },
            "linestring" => json!({"type": "LineString", "coordinates": positions(child)?}),
            "linearring" => json!({"type": "Polygon", "coordinates": [ring(child)?]}),
            "polygon" => polygon(child)?,
            "multigeometry" => geometry_in(child)?,
            "track" | "multitrack" | "model" => return Err(format!("a {} has no area", child.name())),
            _ => continue,
        });
    }
    parts.retain(Value::is_object);
    Ok(if parts.len() > 1 { json!({"type": "GeometryCollection", "geometries": parts}) } else { parts.pop().into() })
}

fn polygon(element: &Element) -> Result<Value, String> {
    let outer = element.child("outerBoundaryIs").and_then(|boundary| boundary.child("LinearRing"));
    let holes = element.all("innerBoundaryIs").flat_map(|boundary| boundary.all("LinearRing"));
    let rings = [outer.ok_or("its polygon has no outer boundary")?].into_iter().chain(holes);
    Ok(json!({"type": "Polygon", "coordinates": rings.map(ring).collect::<Result<Vec<_>, _>>()?}))
}

/// Google Earth closes a ring that was left open, so many files leave them so.
fn ring(element: &Element) -> Result<Vec<[f64; 2]>, String> {
    let mut ring = positions(element)?;
    if ring.first() != ring.last() {
        ring.push(ring[0]);
    }
    Ok(ring)
}

fn positions(element: &Element) -> Result<Vec<[f64; 2]>, String> {
    static LOOSE_COMMA: LazyLock<Regex> = LazyLock::new(|| pattern(r"\s+,\s*|,\s+"));
    let text = element.child("coordinates").and_then(Element::text);
    let text = text.ok_or_else(|| format!("its {} has no coordinates", element.name()))?;
    let position = |tuple: &str| match tuple.split(',').map(number::decimal).take(4).collect::<Vec<_>>()[..] {
        [Some(lon), Some(lat)] | [Some(lon), Some(lat), _] => Ok([lon, lat]),
        _ => Err(format!("\"{}\" is not a longitude and a latitude, with perhaps an altitude", excerpt(tuple))),
    };
    LOOSE_COMMA.replace_all(&text, ",").split_whitespace().map(position).collect()
}

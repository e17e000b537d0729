//! The text of a `<polygon>` or a `<circle>`. An error completes a sentence that starts with the element.

use waypost_geo::{Point, Shape};
use waypost_import::files::text::excerpt;

use super::outline::MAX_RADIUS_M;
use super::plane::{Position, Ring};
use crate::warnings::Warnings;

const BRACKETS: [char; 6] = ['[', ']', '(', ')', '{', '}'];

/// Germany's warning system leaves this among the vertices of some polygons.
const FILLER: Position = [-1.0, -1.0];

/// Closed rings in which no vertex repeats the one before it. Longitudes may be beyond ±180.
pub fn rings(text: &str, warnings: &mut Warnings) -> Result<Vec<Ring>, String> {
    let mut tuples = tuples(text, warnings)?;
    if tuples.iter().all(|tuple| tuple.len() == 1) {
        tuples = vec![tuples.concat()];
    }
    if let [numbers] = &tuples[..]
        && numbers.len() >= 6
    {
        warnings.add("a polygon's numbers are not set apart as pairs, and were read two at a time");
        tuples = numbers.chunks(2).map(<[f64]>::to_vec).collect();
    }
    if tuples.iter().any(|tuple| tuple.len() == 3) {
        warnings.add("a polygon has a third coordinate, which was dropped");
    }
    let mut ring = tuples.iter().map(|tuple| position(tuple)).collect::<Result<Ring, _>>()?;
    if ring.contains(&FILLER) && ring.iter().all(|vertex| *vertex == FILLER || vertex[1] > 40.0) {
        warnings.add("a polygon has the stray vertex -1,-1, which was dropped");
        ring.retain(|vertex| *vertex != FILLER);
    }
    ring.dedup();
    let is_open = ring.first() != ring.last();
    if is_open && let Some(rings) = strung_together(&ring) {
        warnings.add("a polygon holds several rings, and covers all of them");
        return Ok(rings);
    }
    if is_open {
        ring.push(ring[0]);
    }
    if ring.len() < 4 {
        return Err("has fewer than three corners".to_owned());
    }
    if is_open {
        warnings.add("a polygon does not end where it starts, and was closed");
    }
    Ok(vec![ring])
}

/// The closed rings, if the vertices are nothing but such rings, one after another.
fn strung_together(mut vertices: &[Position]) -> Option<Vec<Ring>> {
    let mut rings = Vec::new();
    while let Some(first) = vertices.first() {
        let length = 4 + vertices.get(3..)?.iter().position(|vertex| vertex == first)?;
        rings.push(vertices[..length].to_vec());
        vertices = &vertices[length..];
    }
    Some(rings)
}

pub fn circle(text: &str, warnings: &mut Warnings) -> Result<Shape, String> {
    let numbers = tuples(text.to_ascii_lowercase().trim_end_matches("km"), warnings)?.concat();
    let [lat, lon, radius_km] = numbers[..] else { return Err("is not of the form lat,lon radius".to_owned()) };
    let [mut lon, lat] = position(&[lat, lon])?;
    if lon.abs() > 180.0 {
        warnings.add("a circle has a longitude past 180, which was brought into range");
        lon -= 360_f64.copysign(lon);
    }
    if !(0.0..=MAX_RADIUS_M / 1000.0).contains(&radius_km) {
        return Err(format!("has a radius that is not between 0 and {} km", MAX_RADIUS_M / 1000.0));
    }
    if radius_km == 0.0 {
        warnings.add("a circle has a radius of 0, so it covers only its centre");
    }
    Ok(Shape::circle(Point { lon, lat }, radius_km * 1000.0))
}

/// The groups of numbers that commas join.
fn tuples(text: &str, warnings: &mut Warnings) -> Result<Vec<Vec<f64>>, String> {
    let mut text = text.replace(';', " ");
    if text.contains(", ") || text.contains(" ,") {
        warnings.add("coordinates have spaces beside their commas, which were ignored");
        text = text.replace(", ", ",").replace(" ,", ",");
    }
    if text.contains(BRACKETS) {
        warnings.add("coordinates have brackets, which were ignored");
        // Brackets that face each other set points apart. Others can be anywhere, even inside a point.
        text = text.replace(['[', '{'], "(").replace([']', '}'], ")");
        text = text.replace("),(", " ").replace(")(", " ").replace(BRACKETS, "");
    }
    let number = |word: &str| {
        let number = word.parse().ok().filter(|number: &f64| number.is_finite());
        number.ok_or_else(|| format!("has \"{}\", which is not a number", excerpt(word)))
    };
    let groups = text.split_whitespace().map(|group| group.trim_matches(',')).filter(|group| !group.is_empty());
    groups.map(|group| group.split(',').map(number).collect()).collect()
}

fn position(tuple: &[f64]) -> Result<Position, String> {
    let (&[lat, lon] | &[lat, lon, _]) = tuple else { return Err("has a point that is not lat,lon".to_owned()) };
    let is_past_180 = (180.0..=360.0).contains(&lon.abs()) && lat.abs() <= 90.0;
    match Point::new(lon, lat) {
        Ok(point) => Ok([point.lon, point.lat]),
        Err(_) if is_past_180 => Ok([lon, lat]),
        Err(error) => Err(format!("is not on the globe: {error}")),
    }
}

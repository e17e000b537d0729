//! A shapefile's shape as a GeoJSON geometry.

use serde_json::{Value, json};
use shapefile::record::traits::HasXY;
use shapefile::{PolygonRing, Shape};
use waypost_geo::{Point, ShapeIndex};

use super::damaged;
use crate::geofiles::Error;
use crate::geofiles::places::geometry::shape;

type Path = Vec<[f64; 2]>;

/// The inner error spoils only this feature. `spare_vertices` stops an index that names one shape many times.
pub fn geometry(found: &Shape, spare_vertices: &mut usize) -> Result<Result<Value, String>, Error> {
    let (kind, paths, are_holes) = match found {
        Shape::NullShape => return Ok(Ok(Value::Null)),
        Shape::Multipatch(_) => return Ok(Err("it is a 3D multipatch, which has no outline".to_owned())),
        Shape::Point(point) => points(&[*point]),
        Shape::PointM(point) => points(&[*point]),
        Shape::PointZ(point) => points(&[*point]),
        Shape::Multipoint(all) => points(all.points()),
        Shape::MultipointM(all) => points(all.points()),
        Shape::MultipointZ(all) => points(all.points()),
        Shape::Polyline(line) => lines(line.parts()),
        Shape::PolylineM(line) => lines(line.parts()),
        Shape::PolylineZ(line) => lines(line.parts()),
        Shape::Polygon(polygon) => rings(polygon.rings()),
        Shape::PolygonM(polygon) => rings(polygon.rings()),
        Shape::PolygonZ(polygon) => rings(polygon.rings()),
    };
    let spare = spare_vertices.checked_sub(paths.iter().map(Vec::len).sum());
    *spare_vertices = spare.ok_or_else(|| damaged("shx", "its shapes overlap"))?;
    Ok(Ok(match kind {
        Kind::Points => shape("MultiPoint", json!(paths.concat())),
        Kind::Lines => shape("MultiLineString", json!(paths)),
        Kind::Rings => match polygons(paths, &are_holes).as_slice() {
            [one] => shape("Polygon", json!(one)),
            several => shape("MultiPolygon", json!(several)),
        },
    }))
}

enum Kind {
    Points,
    Lines,
    Rings,
}

/// The paths, and for rings whether each is a hole.
type Parts = (Kind, Vec<Path>, Vec<bool>);

fn path(points: &[impl HasXY]) -> Path {
    points.iter().map(|point| [point.x(), point.y()]).collect()
}

fn points(points: &[impl HasXY]) -> Parts {
    (Kind::Points, vec![path(points)], Vec::new())
}

fn lines(parts: &[Vec<impl HasXY>]) -> Parts {
    (Kind::Lines, parts.iter().map(|part| path(part)).collect(), Vec::new())
}

fn rings(rings: &[PolygonRing<impl HasXY>]) -> Parts {
    let (paths, are_holes) = rings.iter().map(|it| (path(it.points()), matches!(it, PolygonRing::Inner(_)))).unzip();
    (Kind::Rings, paths, are_holes)
}

/// Rings come in any order, so each hole goes to the smallest outer ring around it. One with none was wound the wrong
/// way, and is an outer ring.
fn polygons(rings: Vec<Path>, are_holes: &[bool]) -> Vec<Vec<Path>> {
    let (holes, outers): (Vec<_>, Vec<_>) = rings.into_iter().zip(are_holes).partition(|(_, is_hole)| **is_hole);
    let mut polygons: Vec<_> = outers.into_iter().map(|(ring, _)| vec![ring]).collect();
    if holes.is_empty() {
        return polygons;
    }
    let areas: Vec<_> = polygons.iter().map(|rings| area(&rings[0])).collect();
    let mut index = ShapeIndex::default();
    for (number, rings) in polygons.iter().enumerate() {
        if let Ok(outer) = waypost_geo::Shape::from_geojson(&shape("Polygon", json!(rings)), None) {
            index.insert(number, outer);
        }
    }
    for (hole, _) in holes {
        let corner = hole.first().and_then(|&[lon, lat]| Point::new(lon, lat).ok());
        let size = area(&hole);
        let around = corner.into_iter().flat_map(|corner| index.holding(corner)).filter(|&outer| areas[outer] > size);
        match around.min_by(|&one, &other| areas[one].total_cmp(&areas[other])) {
            Some(outer) => polygons[outer].push(hole),
            None => polygons.push(vec![hole]),
        }
    }
    polygons
}

/// A ring's area in square degrees, which is enough to compare rings that lie in each other.
fn area(ring: &[[f64; 2]]) -> f64 {
    ring.windows(2).map(|edge| (edge[1][0] - edge[0][0]) * (edge[1][1] + edge[0][1]) / 2.0).sum::<f64>().abs()
}

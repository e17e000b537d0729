//! The stored form of a shape. Numbers are little-endian. A count is a `u32`; a point is two `f64`, longitude first.
//!
//! | Bytes | Content |
//! |---|---|
//! | 1 | The version, 1 |
//! | 1 | The type: 1 Point, 2 LineString, 3 Polygon, 4 MultiPolygon |
//! | The rest, of a Point | The radius in metres as an `f64`, and the point |
//! | of a LineString | The radius, and a path: a count, and that many points |
//! | of a Polygon | A count, and that many rings. Each is a path without the last point, which repeats the first |
//! | of a MultiPolygon | A count, and that many polygons |

use crate::shape::Kind;
use crate::{Point, Shape, ShapeError};

const VERSION: u8 = 1;

impl Shape {
    /// The geometry and the radius, exactly. The first byte is the version of the form.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut writer = Writer(Vec::with_capacity(16 + 16 * self.vertex_count()));
        let code = match self.kind() {
            Kind::Point => 1,
            Kind::LineString => 2,
            Kind::Polygon => 3,
            Kind::MultiPolygon => 4,
        };
        writer.0.extend([VERSION, code]);
        writer.0.extend(self.radius_m().into_iter().flat_map(f64::to_le_bytes));
        let polygons = self.polygons();
        match self.kind() {
            Kind::Point => writer.point(&polygons[0][0][0]),
            Kind::LineString => writer.list(polygons[0][0], Writer::point),
            Kind::Polygon => writer.polygon(&polygons[0]),
            Kind::MultiPolygon => writer.list(&polygons, |writer, rings| writer.polygon(rings)),
        }
        writer.0
    }

    /// Checks only what the searches rely on, so that a stricter rule for new shapes can't lose a stored one.
    pub fn from_bytes(bytes: &[u8]) -> Result<Shape, ShapeError> {
        let mut reader = Reader(bytes);
        let [version] = reader.take()?;
        if version != VERSION {
            let message = format!("a stored shape has version {version}, and this program reads version {VERSION}");
            return Err(ShapeError::new("", message));
        }
        let (kind, radius_m, polygons) = match reader.take()? {
            [1] => (Kind::Point, reader.radius_m()?, vec![vec![vec![reader.point()?]]]),
            [2] => (Kind::LineString, reader.radius_m()?, vec![vec![reader.list(Reader::point)?]]),
            [3] => (Kind::Polygon, 0.0, vec![reader.polygon()?]),
            [4] => (Kind::MultiPolygon, 0.0, reader.list(Reader::polygon)?),
            _ => return Err(damaged("its type is unknown")),
        };
        if !reader.0.is_empty() {
            return Err(damaged("bytes follow its end"));
        }
        Ok(Shape::assemble(kind, radius_m, &polygons))
    }
}

fn damaged(cause: &str) -> ShapeError {
    ShapeError::new("", format!("a stored shape is damaged: {cause}"))
}

struct Writer(Vec<u8>);

impl Writer {
    fn list<T>(&mut self, items: &[T], write: impl Fn(&mut Self, &T)) {
        self.0.extend((items.len() as u32).to_le_bytes());
        items.iter().for_each(|item| write(self, item));
    }

    fn point(&mut self, point: &Point) {
        self.0.extend(point.lon.to_le_bytes());
        self.0.extend(point.lat.to_le_bytes());
    }

    fn polygon(&mut self, rings: &[&[Point]]) {
        self.list(rings, |writer, ring| writer.list(&ring[..ring.len() - 1], Self::point));
    }
}

struct Reader<'a>(&'a [u8]);

impl Reader<'_> {
    fn take<const N: usize>(&mut self) -> Result<[u8; N], ShapeError> {
        let (taken, rest) = self.0.split_first_chunk().ok_or_else(|| damaged("it is cut short"))?;
        self.0 = rest;
        Ok(*taken)
    }

    /// Reads a list. It reserves no memory for the stated count, so a wrong count runs out of bytes, not of memory.
    fn list<T>(&mut self, read: fn(&mut Self) -> Result<T, ShapeError>) -> Result<Vec<T>, ShapeError> {
        match u32::from_le_bytes(self.take()?) {
            0 => Err(damaged("a part is empty")),
            count => (0..count).map(|_| read(self)).collect(),
        }
    }

    fn radius_m(&mut self) -> Result<f64, ShapeError> {
        let metres = f64::from_le_bytes(self.take()?);
        if metres.is_finite() && metres >= 0.0 { Ok(metres) } else { Err(damaged("its radius is not a distance")) }
    }

    fn point(&mut self) -> Result<Point, ShapeError> {
        let (lon, lat) = (f64::from_le_bytes(self.take()?), f64::from_le_bytes(self.take()?));
        if lon.abs() <= 180.0 && lat.abs() <= 90.0 {
            Ok(Point { lon, lat })
        } else {
            Err(damaged("a position is off the globe"))
        }
    }

    fn polygon(&mut self) -> Result<Vec<Vec<Point>>, ShapeError> {
        self.list(|reader| {
            let mut ring = reader.list(Self::point)?;
            ring.push(ring[0]);
            Ok(ring)
        })
    }
}

//! Geometry literals: well-known text, and `BBOX`.

use std::sync::Arc;

use geo::Coord;

use super::cursor::Cursor;
use super::lexer::{Kind, Token};
use crate::budget::Meter;
use crate::spatial::{self, GeometryError, Path, Shape};
use crate::{SyntaxError, Value};

type Parsed<T = ()> = Result<T, SyntaxError>;

#[derive(Clone, Copy)]
enum Type {
    Point,
    Line,
    Polygon,
    Several(&'static Type),
    Collection,
    Box,
}

impl Type {
    fn named(word: &str) -> Option<Self> {
        let word = word.to_ascii_uppercase();
        Some(match word.strip_suffix('Z').unwrap_or(&word) {
            "POINT" => Self::Point,
            "LINESTRING" => Self::Line,
            "POLYGON" => Self::Polygon,
            "MULTIPOINT" => Self::Several(&Self::Point),
            "MULTILINESTRING" => Self::Several(&Self::Line),
            "MULTIPOLYGON" => Self::Several(&Self::Polygon),
            "GEOMETRYCOLLECTION" => Self::Collection,
            "BBOX" => Self::Box,
            _ => return None,
        })
    }
}

/// Whether a word starts a geometry literal. Before any other token, `point` and `bbox` are ordinary names.
pub(super) fn starts(word: &str, next: &Token) -> bool {
    matches!(next.kind, Kind::Symbol("(") | Kind::Word(_)) && Type::named(word).is_some()
}

/// The rest of the literal whose type, `first`, has been taken.
pub(super) fn literal(cursor: &mut Cursor, first: &Token, meter: &Meter) -> Parsed<Value<'static>> {
    let mut reader = Reader { cursor, shape: Shape::default() };
    reader.tagged(first)?;
    reader.shape.prepare(meter).map_err(at(first))?;
    Ok(Value::Geometry(Arc::new(reader.shape)))
}

fn at(token: &Token) -> impl Fn(GeometryError) -> SyntaxError + use<> {
    let position = token.position;
    move |error| SyntaxError::new(position, error.to_string())
}

struct Reader<'c, 't> {
    cursor: &'c mut Cursor<'t>,
    shape: Shape,
}

impl Reader<'_, '_> {
    /// Each collection opens a parenthesis, so the lexer has bounded this recursion.
    fn tagged(&mut self, tag: &Token) -> Parsed {
        let found = if let Kind::Word(word) = tag.kind { Type::named(word) } else { None };
        let found = found.ok_or_else(|| self.cursor.unexpected(tag, "a geometry"))?;
        self.take_word("Z");
        self.body(found)
    }

    fn body(&mut self, of: Type) -> Parsed {
        let first = self.cursor.peek();
        if self.take_word("EMPTY") {
            return Ok(());
        }
        match of {
            Type::Point => {
                self.cursor.require("(")?;
                self.bare_point()?;
                self.cursor.require(")")
            }
            Type::Line => {
                Path::line(self.list(Self::position)?).map(|line| self.shape.add_line(line)).map_err(at(first))
            }
            Type::Polygon => {
                self.list(Self::ring).map(|rings| self.shape.add_polygon(rings.into_iter().flatten().collect()))
            }
            Type::Several(member) => self.list(|reader| reader.member(*member)).map(drop),
            Type::Collection => self.list(Self::collected).map(drop),
            Type::Box => self.bounding_box(),
        }
    }

    /// Many writers leave out the parentheses around each point of a `MULTIPOINT`.
    fn member(&mut self, of: Type) -> Parsed {
        match (of, &self.cursor.peek().kind) {
            (Type::Point, Kind::Number(_) | Kind::Symbol("+" | "-")) => self.bare_point(),
            _ => self.body(of),
        }
    }

    fn collected(&mut self) -> Parsed {
        let tag = self.cursor.advance();
        self.tagged(tag)
    }

    fn bare_point(&mut self) -> Parsed {
        self.position().map(|point| self.shape.add_point(point))
    }

    fn ring(&mut self) -> Parsed<Option<Path>> {
        let first = self.cursor.peek();
        if self.take_word("EMPTY") {
            return Ok(None);
        }
        Path::ring(self.list(Self::position)?).map(Some).map_err(at(first))
    }

    fn bounding_box(&mut self) -> Parsed {
        let first = self.cursor.peek();
        let numbers = self.list(Self::number)?;
        let ([west, south, east, north] | [west, south, _, east, north, _]) = numbers[..] else {
            return Err(SyntaxError::new(
                first.position,
                format!("BBOX takes 4 or 6 numbers, found {}", numbers.len()),
            ));
        };
        let corner = |longitude, latitude| spatial::position(longitude, latitude).map_err(at(first));
        self.shape.add_box(corner(west, south)?, corner(east, north)?).map_err(at(first))
    }

    fn position(&mut self) -> Parsed<Coord> {
        let first = self.cursor.peek();
        let (longitude, latitude) = (self.number()?, self.number()?);
        if matches!(self.cursor.peek().kind, Kind::Number(_) | Kind::Symbol("+" | "-")) {
            let _height = self.number()?;
        }
        spatial::position(longitude, latitude).map_err(at(first))
    }

    fn number(&mut self) -> Parsed<f64> {
        let sign = self.cursor.take_one_of(&[("+", 1.0), ("-", -1.0)]).unwrap_or(1.0);
        let token = self.cursor.advance();
        match token.kind {
            Kind::Number(number) => Ok(sign * number),
            _ => Err(self.cursor.unexpected(token, "a number")),
        }
    }

    fn list<T>(&mut self, item: impl Fn(&mut Self) -> Parsed<T>) -> Parsed<Vec<T>> {
        self.cursor.require("(")?;
        let mut items = vec![item(self)?];
        while self.cursor.take(",") {
            items.push(item(self)?);
        }
        self.cursor.require(")").map(|()| items)
    }

    fn take_word(&mut self, wanted: &str) -> bool {
        let found = matches!(self.cursor.peek().kind, Kind::Word(word) if word.eq_ignore_ascii_case(wanted));
        if found {
            self.cursor.advance();
        }
        found
    }
}

//! Turns an info's areas into one shape, or a list of places.

mod coordinates;
pub mod outline;
mod plane;
mod repair;

use std::{collections::BTreeSet, rc::Rc};

use waypost_geo::Shape;
use waypost_import::files::text::excerpt;
use waypost_model::Id;

use self::{plane::Polygon, repair::Budget};
use crate::warnings::{Warnings, listed};

/// One `<area>`, as it was written.
pub struct AreaText {
    pub polygons: Vec<String>,
    pub circles: Vec<String>,
    pub geocodes: Vec<(String, String)>,
    pub holes: Vec<String>,
    /// The holes in all areas of its info.
    pub shared_holes: Rc<[String]>,
}

impl AreaText {
    pub fn is_drawn(&self) -> bool {
        !self.polygons.is_empty() || !self.circles.is_empty()
    }
}

pub enum Target {
    /// At least one.
    Places(Vec<Id>),
    Shape(Shape),
}

enum Piece {
    Polygon(Polygon),
    Circle(Shape),
    Place(Id, Option<Shape>),
}

type FindPlace<'a> = &'a dyn Fn(&str) -> Option<(Id, Option<Shape>)>;

/// Finds the areas of one message.
pub struct Locator<'a> {
    find_place: FindPlace<'a>,
    budget: Budget,
    /// Why parts of the present info's area were left out.
    faults: BTreeSet<String>,
    unknown_aliases: BTreeSet<String>,
}

impl<'a> Locator<'a> {
    pub fn new(find_place: FindPlace<'a>) -> Self {
        Self { find_place, budget: Budget::default(), faults: BTreeSet::new(), unknown_aliases: BTreeSet::new() }
    }

    /// The union of the areas, or why none of them can be found.
    pub fn locate(&mut self, areas: &[AreaText], warnings: &mut Warnings) -> Result<Target, String> {
        let mut pieces = Vec::new();
        for area in areas {
            let mut found = self.drawn(area, warnings);
            if found.is_empty() {
                found = self.named(area);
            }
            pieces.extend(self.without_holes(found, area, warnings));
        }
        let target = self.unite(pieces);
        let mut faults = Vec::from_iter(std::mem::take(&mut self.faults));
        let unknown = Vec::from_iter(std::mem::take(&mut self.unknown_aliases));
        if !unknown.is_empty() {
            faults.insert(0, format!("no place has the alias {}", listed(&unknown, ", ")));
        }
        match target {
            Some(target) => {
                faults.iter().for_each(|fault| warnings.add(format!("part of the area was left out: {fault}")));
                Ok(target)
            }
            None if areas.is_empty() => Err("it has no polygon, circle or geocode".to_owned()),
            None if faults.is_empty() => Err("its holes cover all of it".to_owned()),
            None => Err(listed(&faults, "; ")),
        }
    }

    /// Notes the fault, if there is one.
    fn usable<T>(&mut self, kind: &str, text: &str, result: Result<T, String>) -> Option<T> {
        result.map_err(|cause| self.faults.insert(format!("the {kind} \"{}\" {cause}", excerpt(text)))).ok()
    }

    fn polygon(&mut self, text: &str, warnings: &mut Warnings) -> Result<Vec<Polygon>, String> {
        let rings = coordinates::rings(text, warnings)?.into_iter();
        let (sound, faulty): (Vec<_>, Vec<_>) =
            rings.map(|ring| repair::ring(ring, &mut self.budget, warnings)).partition(Result::is_ok);
        match faulty.into_iter().find_map(Result::err) {
            Some(cause) if sound.is_empty() => return Err(cause),
            Some(cause) => warnings.add(format!("one ring of a polygon was left out: it {cause}")),
            None => {}
        }
        Ok(sound.into_iter().flatten().flatten().collect())
    }

    fn drawn(&mut self, area: &AreaText, warnings: &mut Warnings) -> Vec<Piece> {
        let mut pieces = Vec::new();
        for text in &area.polygons {
            let polygons = self.polygon(text, warnings);
            pieces.extend(self.usable("polygon", text, polygons).into_iter().flatten().map(Piece::Polygon));
        }
        for text in BTreeSet::from_iter(&area.circles) {
            pieces.extend(self.usable("circle", text, coordinates::circle(text, warnings)).map(Piece::Circle));
        }
        pieces
    }

    fn named(&mut self, area: &AreaText) -> Vec<Piece> {
        let mut places = Vec::new();
        for (name, value) in &area.geocodes {
            if let Some(place) = (self.find_place)(&format!("{name}:{value}")) {
                places.push(place);
                continue;
            }
            // Older messages put several codes in one value.
            for code in value.split_whitespace() {
                let alias = format!("{}:{code}", excerpt(name));
                match (code != value).then(|| (self.find_place)(&alias)).flatten() {
                    Some(place) => places.push(place),
                    None => _ = self.unknown_aliases.insert(excerpt(&alias)),
                }
            }
        }
        places.into_iter().map(|(id, shape)| Piece::Place(id, shape)).collect()
    }

    /// A hole that can't be cut is ignored, so that too many people are warned and not too few.
    fn without_holes(&mut self, pieces: Vec<Piece>, area: &AreaText, warnings: &mut Warnings) -> Vec<Piece> {
        let mut holes = Vec::new();
        for text in area.holes.iter().chain(area.shared_holes.iter()).take_while(|_| !pieces.is_empty()) {
            if let Err(cause) = self.budget.spend(text.len()) {
                warnings.add(format!("a hole was ignored: it {cause}"));
                break;
            }
            match self.polygon(text, warnings) {
                Ok(polygons) => holes.extend(polygons),
                Err(cause) => warnings.add(format!("a hole was ignored: \"{}\" {cause}", excerpt(text))),
            }
        }
        if holes.is_empty() {
            return pieces;
        }
        let holes = Vec::from_iter(holes.into_iter().filter_map(repair::Hole::new));
        let mut rest = Vec::new();
        for polygon in self.flatten(pieces) {
            rest.extend(repair::subtract(&polygon, &holes, &mut self.budget).unwrap_or_else(|cause| {
                warnings.add(format!("a hole was ignored: it {cause}"));
                vec![polygon]
            }));
        }
        rest.into_iter().map(Piece::Polygon).collect()
    }

    fn unite(&mut self, pieces: Vec<Piece>) -> Option<Target> {
        let id = |piece: &Piece| if let Piece::Place(id, _) = piece { Some(id.clone()) } else { None };
        match (&pieces[..], pieces.iter().map(id).collect::<Option<BTreeSet<Id>>>()) {
            ([], _) => None,
            ([Piece::Circle(circle)], _) => Some(Target::Shape(circle.clone())),
            (_, Some(places)) => Some(Target::Places(places.into_iter().collect())),
            (_, None) => {
                let shape = plane::to_shape(&self.flatten(pieces));
                shape.map_err(|error| self.faults.insert(error.to_string())).ok().map(Target::Shape)
            }
        }
    }

    fn flatten(&mut self, pieces: Vec<Piece>) -> Vec<Polygon> {
        let (mut polygons, mut seen) = (Vec::new(), BTreeSet::new());
        for piece in pieces {
            match piece {
                Piece::Polygon(polygon) => polygons.push(polygon),
                Piece::Place(id, _) if !seen.insert(id.clone()) => {}
                Piece::Place(id, None) => {
                    self.faults.insert(format!("the place {id} has no shape to join to the rest"));
                }
                Piece::Circle(shape) | Piece::Place(_, Some(shape)) => match self.budget.spend_on(&shape) {
                    Ok(()) => polygons.extend(outline::polygons(&shape)),
                    Err(cause) => _ = self.faults.insert(format!("a circle or a place {cause}")),
                },
            }
        }
        polygons
    }
}

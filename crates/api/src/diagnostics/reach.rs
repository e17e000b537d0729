//! `POST /estimate`: how many people an alert would concern.
//!
//! Staff get no count of the area itself. People are counted in the cells of a quadtree, each count is noised, and an
//! area takes its share of each cell. So moving an area's border tells nothing about who is inside a cell.

use foldhash::HashSet;
use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;
use utoipa::ToSchema;
use waypost_engine::{Catalog, KeyMap, LastPosition, Viewer};
use waypost_geo::{Point, Shape};
use waypost_model::{Code, Refusal, UserKey};

use super::noise::{self, Noise};
use crate::{common::values::Name, fields::shape::Area};

/// The smallest cell is 360 / 2^17 degrees wide, which is about 300 m.
const DEPTH: u32 = 17;
/// A cell is split if it has more people than this.
const FULL_CELL: f64 = 50.0;
const SAMPLES_PER_SIDE: u32 = 4;
const MAX_PLACES: usize = 1000;

/// With no `area` and no `places`, it is a broadcast.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct ReachQuestion {
    area: Option<Area>,
    #[schema(min_items = 1, max_items = 1000)]
    places: Option<Vec<Name>>,
}

impl ReachQuestion {
    /// The shapes to count in. Empty for a broadcast.
    pub fn checked(self, catalog: &Catalog, viewer: Viewer<'_>) -> Result<Vec<Shape>, Refusal> {
        let places = self.places.unwrap_or_default();
        if places.len() > MAX_PLACES {
            return Err(Refusal::new(Code::OverLimit, format!("over the limit of {MAX_PLACES} places")).at("/places"));
        }
        let shape_of = |Name(id)| {
            let shape =
                catalog.resolve_place(viewer, &id).map_err(|refusal| refusal.at("/places"))?.record.shape.clone();
            shape.ok_or_else(|| Refusal::invalid("/places", format!("the place `{id}` has no shape to count in")))
        };
        let areas = Area::checked(self.area, "/area")?.map(Ok).into_iter().chain(places.into_iter().map(shape_of));
        areas.map(|area| Ok(area?.0)).collect()
    }
}

#[skip_serializing_none]
#[derive(Serialize, ToSchema)]
pub struct Reach {
    /// The users who are there, or have an address there, whatever they subscribe to. Absent if there are too few to
    /// estimate.
    people: Option<usize>,
    /// False if the figure is blurred, as it is for staff.
    exact: bool,
}

impl Reach {
    pub fn exactly(people: usize) -> Self {
        Self { people: Some(people), exact: true }
    }

    pub fn counted(sites: impl Iterator<Item = (UserKey, Point)>, shapes: &[Shape]) -> Self {
        let inside = sites.filter(|(_, point)| shapes.iter().any(|shape| shape.holds(*point)));
        Self::exactly(HashSet::from_iter(inside.map(|(user, _)| user)).len())
    }

    pub fn estimated(world: &Cell, shapes: &[Shape]) -> Self {
        let boxes = Vec::from_iter(shapes.iter().flat_map(|shape| shape.boxes().map(move |bounds| (bounds, shape))));
        Self { people: noise::rounded(world.people_in(&boxes, [-180.0, -90.0], 360.0)), exact: false }
    }
}

/// Every position and address. Those of one user come together.
pub fn sites<'a>(
    catalog: &'a Catalog,
    positions: &'a KeyMap<UserKey, LastPosition>,
) -> impl Iterator<Item = (UserKey, Point)> + 'a {
    catalog.users.all().flat_map(move |user| {
        let position = positions.get(user.key).and_then(|at| {
            at.fix.map(|fix| fix.point()).or_else(|| at.places.iter().rev().find_map(|key| catalog.middle_of(*key)))
        });
        let addresses = user.addresses.values().filter_map(|row| row.point().or_else(|| catalog.middle_of(row.place?)));
        position.into_iter().chain(addresses).map(|point| (user.key, point))
    })
}

/// A square of the map, with a noised count of the people in it.
pub struct Cell {
    people: f64,
    /// South-west, south-east, north-west and north-east.
    quarters: Option<Box<[Self; 4]>>,
}

/// A user, and the column and row of a smallest cell.
type Located = (UserKey, [u32; 2]);

impl Cell {
    /// Each count gets lasting noise, which repeated questions can't average away, and the noise of this `edition`,
    /// which hides a change between two editions.
    pub fn world(sites: impl Iterator<Item = (UserKey, Point)>, noise: &Noise, edition: u64) -> Self {
        let index = |degrees: f64| ((degrees / 360.0 * f64::from(1 << DEPTH)) as u32).min((1 << DEPTH) - 1);
        let sites = sites.map(|(user, point)| (user, [index(point.lon + 180.0), index(point.lat + 90.0)]));
        Self::new(sites.collect(), 1, &|path| noise.for_question(&[path]) + noise.for_question(&[path, edition]))
    }

    /// `path` is a 1, and then two bits for each quarter on the way down.
    fn new(sites: Vec<Located>, path: u64, noise: &dyn Fn(u64) -> f64) -> Self {
        let people = sites.chunk_by(|one, next| one.0 == next.0).count() as f64 + noise(path);
        let Some(bit) = (DEPTH - 1).checked_sub(path.ilog2() / 2).filter(|_| people > FULL_CELL) else {
            return Self { people, quarters: None };
        };
        let mut parts: [Vec<Located>; 4] = Default::default();
        for site @ (_, [column, row]) in sites {
            parts[(((row >> bit) & 1) * 2 + ((column >> bit) & 1)) as usize].push(site);
        }
        let quarter = |index: usize| Self::new(std::mem::take(&mut parts[index]), path * 4 + index as u64, noise);
        Self { people, quarters: Some(Box::new(std::array::from_fn(quarter))) }
    }

    fn people_in(&self, shapes: &[([f64; 4], &Shape)], [west, south]: [f64; 2], side: f64) -> f64 {
        let is_near = |[w, s, e, n]: [f64; 4]| w <= west + side && e >= west && s <= south + side && n >= south;
        let near = Vec::from_iter(shapes.iter().copied().filter(|(bounds, _)| is_near(*bounds)));
        if near.is_empty() {
            return 0.0;
        }
        if let Some(quarters) = &self.quarters {
            let half = side / 2.0;
            let corners = [[west, south], [west + half, south], [west, south + half], [west + half, south + half]];
            let parts = quarters.iter().zip(corners).map(|(quarter, corner)| quarter.people_in(&near, corner, half));
            // Someone may be in one quarter, and have an address in another.
            return parts.sum::<f64>().min(self.people);
        }
        let along = |index: u32, from: f64| from + side * (f64::from(index) + 0.5) / f64::from(SAMPLES_PER_SIDE);
        let samples = (0..SAMPLES_PER_SIDE.pow(2)).filter_map(|index| {
            Point::new(along(index % SAMPLES_PER_SIDE, west), along(index / SAMPLES_PER_SIDE, south)).ok()
        });
        let covered = samples.filter(|point| near.iter().any(|(_, shape)| shape.holds(*point))).count();
        self.people * covered as f64 / f64::from(SAMPLES_PER_SIDE.pow(2))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A person every 50 m or so, over a town 5 km wide.
    fn town() -> impl Iterator<Item = (UserKey, Point)> {
        let at = |step: u64| step as f64 * 0.00045;
        (0..10_000).map(move |n| (UserKey(n), Point { lon: 20.0 + at(n % 100), lat: 10.0 + at(n / 100) }))
    }

    fn around(lon: f64, lat: f64, radius_m: f64) -> [Shape; 1] {
        [Shape::circle(Point { lon, lat }, radius_m)]
    }

    #[test]
    fn an_estimate_is_close_for_a_crowd() {
        let world = Cell::world(town(), &Noise::new([1; 32], 1), 0);
        for shapes in [700.0, 2000.0, 50_000.0].map(|radius_m| around(20.02, 10.02, radius_m)) {
            let [estimated, counted] = [Reach::estimated(&world, &shapes), Reach::counted(town(), &shapes)]
                .map(|reach| reach.people.unwrap() as f64);
            assert!((estimated / counted - 1.0).abs() < 0.15, "{estimated} for {counted}");
        }
    }

    #[test]
    fn no_area_shows_where_in_a_cell_someone_is() {
        let world = |lon| {
            let hidden = (UserKey(10_000), Point { lon, lat: 10.0201 });
            Cell::world(town().chain([hidden]), &Noise::new([1; 32], 1), 0)
        };
        let (here, there) = (world(20.0201), world(20.0211));
        for radius_m in (0..200).map(|step| 5.0 + 5.0 * f64::from(step)) {
            let shapes = around(20.0201, 10.0201, radius_m);
            assert_eq!(Reach::estimated(&here, &shapes).people, Reach::estimated(&there, &shapes).people);
        }
    }
}

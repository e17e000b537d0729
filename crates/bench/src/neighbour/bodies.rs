//! The filters, texts and shapes that take a server longest for their size.

use serde_json::{Value, json};

use crate::fences::work::{Point, SOUTH_WEST};

/// Tiles are laid in this many rows and columns.
const TILES_ACROSS: u32 = 32;
pub const TILES: u32 = TILES_ACROSS * TILES_ACROSS;
pub const FEWEST_VERTICES: u32 = 5;

/// What the terms of a filter do with a text.
#[derive(Clone, Copy)]
pub enum Terms {
    /// Strip its accents, and look for words in it.
    Words,
    /// Search it for a run with `_` that is over 64 characters long, and that starts as the text does.
    Like,
}

impl Terms {
    /// It holds, but only once every term is tried. It reads the reader, so its result can't be shared.
    pub fn filter(self, name: &str, number: u32, bytes: u32) -> String {
        let mut filter = format!("me.id <> '{number:06}'");
        let terms = (0..).map(|term: u32| match self {
            Self::Words if term.is_multiple_of(2) => format!(" AND ACCENTI({name}) <> 'x{term}'"),
            Self::Words => format!(" AND NOT HAS_WORDS({name},'x{term}')"),
            Self::Like => format!(" AND {name} NOT LIKE '%{}x%'", "é_".repeat(33)),
        });
        for term in terms {
            if filter.len() + term.len() > bytes as usize {
                break;
            }
            filter += &term;
        }
        filter
    }
}

/// Words that are mostly accents and capitals to fold. Each `first` gives another text.
pub fn text(first: u32, bytes: u32) -> String {
    let word = |number: u32| format!("éΐÉᾷé{:05} ", (first + number) % 100_000);
    let mut text: String = (0..bytes.div_ceil(word(0).len() as u32)).map(word).collect();
    text.truncate(text.floor_char_boundary(bytes as usize));
    text
}

/// Where a shape lies.
#[derive(Clone, Copy)]
pub struct Region {
    south_west: Point,
    north_east: Point,
}

impl Region {
    /// Over all the movers. Each version is a little larger.
    pub fn around(north_east: Point, version: u32) -> Self {
        Self { south_west: SOUTH_WEST, north_east }.grown(0.01 + f64::from(version) * 1e-5)
    }

    /// One of the parts of this region, none of which touches another.
    pub fn tile(self, number: u32) -> Self {
        let (from, to, across) = (self.south_west, self.north_east, f64::from(TILES_ACROSS));
        let (width, height) = ((to.lon - from.lon) / across, (to.lat - from.lat) / across);
        let (column, row) = (f64::from(number % TILES_ACROSS), f64::from(number / TILES_ACROSS));
        let corner =
            |step: f64| Point { lon: from.lon + (column + step) * width, lat: from.lat + (row + step) * height };
        Self { south_west: corner(0.0), north_east: corner(1.0) }.grown(-width.min(height) / 20.0)
    }

    fn grown(self, degrees: f64) -> Self {
        let moved = |point: Point, by: f64| Point { lon: point.lon + by, lat: point.lat + by };
        Self { south_west: moved(self.south_west, -degrees), north_east: moved(self.north_east, degrees) }
    }

    /// A box with thin teeth along its diagonal, so that nearly every fix in it is in the box of every tooth.
    pub fn hatching(self, vertices: u32) -> Value {
        let (Point { lon: west, lat: south }, Point { lon: east, lat: north }) = (self.south_west, self.north_east);
        let (teeth, inset_deg) = ((vertices - FEWEST_VERTICES) / 2, (east - west) / 500.0);
        let tooth = |number: u32| {
            let shift_deg = inset_deg * f64::from(number + 1) / f64::from(teeth + 1);
            [[east - inset_deg + shift_deg, north - inset_deg], [west + shift_deg, south]]
        };
        let corners = [[east, south], [east, north], [west, north], [west, south]];
        let ring = [[west, south]].into_iter().chain((0..teeth).flat_map(tooth)).chain(corners);
        json!({"type": "Polygon", "coordinates": [ring.collect::<Vec<_>>()]})
    }
}

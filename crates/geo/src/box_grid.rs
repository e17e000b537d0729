//! Finds the boxes that hold a point, with a few hash lookups and no descent.
//!
//! There is a grid for each power of two. A box is filed in the finest whose cells are as large as it is, and so in
//! four cells at most. A search looks at one cell of each grid that is in use.

use foldhash::HashMap;
use rstar::AABB;

/// A box in single precision, rounded outwards. That is good to a few metres, and halves its size.
pub(crate) type Rectangle = AABB<[f32; 2]>;

/// The finest grid's cells are 2⁻¹⁴ degrees across, or 7 m, and the coarsest's 512 degrees.
const FINEST_CELLS_PER_DEG: f64 = (1 << 14) as f64;
const GRIDS: usize = 24;
/// The most boxes in a cell, since a search and a removal each scan a whole cell.
const MAX_CELL_BOXES: usize = 256;

type Cell = [u32; 2];

pub(crate) struct BoxGrid<T> {
    grids: [HashMap<Cell, Vec<(Rectangle, T)>>; GRIDS],
    in_use: Vec<usize>,
}

fn finest_cell([lon, lat]: [f32; 2]) -> Cell {
    [lon, lat].map(|degrees| ((f64::from(degrees) + 256.0) * FINEST_CELLS_PER_DEG) as u32)
}

/// A box's grid, and its cells there.
fn cells_of(rectangle: &Rectangle) -> (usize, impl Iterator<Item = Cell> + use<>) {
    let ([west, south], [east, north]) = (finest_cell(rectangle.lower()), finest_cell(rectangle.upper()));
    let grid = ((east - west).max(north - south).next_power_of_two().ilog2() as usize).min(GRIDS - 1);
    let rows = move |column| (south >> grid..=north >> grid).map(move |row| [column, row]);
    (grid, (west >> grid..=east >> grid).flat_map(rows))
}

impl<T: Clone> BoxGrid<T> {
    /// Whether none of the box's cells is full.
    pub fn has_room_for(&self, rectangle: &Rectangle) -> bool {
        let (grid, mut cells) = cells_of(rectangle);
        cells.all(|cell| self.grids[grid].get(&cell).is_none_or(|boxes| boxes.len() < MAX_CELL_BOXES))
    }

    pub fn insert(&mut self, rectangle: Rectangle, value: &T) {
        let (grid, cells) = cells_of(&rectangle);
        if self.grids[grid].is_empty() {
            self.in_use.push(grid);
        }
        for cell in cells {
            self.grids[grid].entry(cell).or_default().push((rectangle, value.clone()));
        }
    }

    /// Removes the chosen values from the cells that a box is in.
    pub fn remove(&mut self, rectangle: Rectangle, is_chosen: impl Fn(&T) -> bool) {
        let (grid, cells) = cells_of(&rectangle);
        for cell in cells {
            let Some(boxes) = self.grids[grid].get_mut(&cell) else { continue };
            boxes.retain(|(_, value)| !is_chosen(value));
            if boxes.is_empty() {
                self.grids[grid].remove(&cell);
            }
        }
        self.in_use.retain(|grid| !self.grids[*grid].is_empty());
    }

    /// The boxes in the cells that hold a spot. Those that hold it are among them.
    pub fn near(&self, spot: [f32; 2]) -> impl Iterator<Item = &[(Rectangle, T)]> {
        let finest = finest_cell(spot);
        self.in_use.iter().filter_map(move |&grid| Some(&self.grids[grid].get(&finest.map(|step| step >> grid))?[..]))
    }
}

impl<T> Default for BoxGrid<T> {
    fn default() -> Self {
        Self { grids: Default::default(), in_use: Vec::new() }
    }
}

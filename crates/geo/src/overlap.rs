//! The most that the weights of the boxes over any one point add up to, by a sweep from west to east.

use crate::bounds::Bounds;

/// Boxes that only touch count as overlapping.
pub(crate) fn heaviest(boxes: &[(Bounds, u64)]) -> u64 {
    // Some box's southern side passes through a heaviest point.
    let mut rows: Vec<f64> = boxes.iter().map(|(bounds, _)| bounds.south).collect();
    rows.sort_unstable_by(f64::total_cmp);
    rows.dedup();
    // Adding zero turns -0 into 0. At one longitude, boxes open before any closes.
    let sides = |(index, (bounds, _)): (usize, &(Bounds, u64))| {
        [(bounds.west + 0.0, false, index), (bounds.east + 0.0, true, index)]
    };
    let mut sides: Vec<_> = boxes.iter().enumerate().flat_map(sides).collect();
    sides.sort_unstable_by(|one, other| one.0.total_cmp(&other.0).then(one.1.cmp(&other.1)));

    let (mut column, mut most) = (Column::new(rows.len() + 1), 0);
    for (_, is_closing, index) in sides {
        let (bounds, weight) = boxes[index];
        let change = if is_closing { -weight.cast_signed() } else { weight.cast_signed() };
        column.add_from(rows.partition_point(|row| *row < bounds.south), change);
        column.add_from(rows.partition_point(|row| *row <= bounds.north), -change);
        most = most.max(column.heaviest());
    }
    most.cast_unsigned()
}

/// The weight on each row of the sweep line, as a segment tree of the differences between rows.
struct Column(Vec<Span>);

#[derive(Clone, Copy, Default)]
struct Span {
    sum: i64,
    greatest_prefix: i64,
}

impl Column {
    fn new(rows: usize) -> Self {
        Self(vec![Span::default(); 2 * rows.next_power_of_two()])
    }

    /// Adds to this row and all those after it.
    fn add_from(&mut self, row: usize, change: i64) {
        let mut node = self.0.len() / 2 + row;
        let sum = self.0[node].sum + change;
        self.0[node] = Span { sum, greatest_prefix: sum };
        while node > 1 {
            node /= 2;
            let (first, second) = (self.0[2 * node], self.0[2 * node + 1]);
            let greatest_prefix = first.greatest_prefix.max(first.sum + second.greatest_prefix);
            self.0[node] = Span { sum: first.sum + second.sum, greatest_prefix };
        }
    }

    fn heaviest(&self) -> i64 {
        self.0[1].greatest_prefix
    }
}

#[cfg(test)]
mod tests {
    use rand::prelude::*;

    use super::*;
    use crate::Point;

    #[test]
    fn the_sweep_finds_what_trying_every_point_does() {
        let random = &mut StdRng::seed_from_u64(1);
        let grid: Vec<_> =
            (0..36).map(|index| Point { lon: f64::from(index % 6), lat: f64::from(index / 6) }).collect();
        for count in (0..300).map(|round| round % 12) {
            let mut draw = || {
                let corners = [(); 2].map(|()| grid[random.random_range(0..grid.len())]);
                (Bounds::around(&corners), random.random_range(1..9))
            };
            let boxes: Vec<(Bounds, u64)> = (0..count).map(|_| draw()).collect();
            let over =
                |point: &Point| boxes.iter().filter(|(bounds, _)| bounds.contains(*point)).map(|each| each.1).sum();
            assert_eq!(Some(heaviest(&boxes)), grid.iter().map(over).max(), "{boxes:?}");
        }
    }
}

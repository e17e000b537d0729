//! Finds the shapes at or near a point, by their boxes: in a grid for a point, and in an R-tree for the rest.

use std::fmt;
use std::hash::Hash;
use std::hint::black_box;

use foldhash::HashMap;
use rstar::{AABB, Envelope, ParentNode, RTree, RTreeNode, RTreeObject};

use crate::bounds::Bounds;
use crate::box_grid::{BoxGrid, Rectangle};
use crate::edge::Edge;
use crate::{Point, Shape, work};

/// Each search gives exact matches, each key once and in order, and allocates only if something matches.
pub struct ShapeIndex<K> {
    tree: RTree<Entry<K>>,
    grid: BoxGrid<(K, Shape)>,
    shapes: HashMap<K, Shape>,
}

/// One of the boxes that cover a shape.
struct Entry<K> {
    rectangle: Rectangle,
    key: K,
    shape: Shape,
}

impl<K> RTreeObject for Entry<K> {
    type Envelope = Rectangle;

    fn envelope(&self) -> Rectangle {
        self.rectangle
    }
}

impl<K: PartialEq> PartialEq for Entry<K> {
    fn eq(&self, other: &Self) -> bool {
        self.key == other.key && self.rectangle == other.rectangle
    }
}

impl<K: Copy + Eq + Hash + Ord> ShapeIndex<K> {
    /// Replaces any shape that the key had.
    pub fn insert(&mut self, key: K, shape: Shape) {
        self.remove(key);
        for entry in entries(key, &shape) {
            self.grid.insert(entry.rectangle, &(key, shape.clone()));
            self.tree.insert(entry);
        }
        self.shapes.insert(key, shape);
    }

    pub fn remove(&mut self, key: K) {
        let Some(shape) = self.shapes.remove(&key) else { return };
        for entry in entries(key, &shape) {
            self.grid.remove(entry.rectangle, |(filed, _)| *filed == key);
            self.tree.remove(&entry);
        }
    }

    pub fn get(&self, key: K) -> Option<&Shape> {
        self.shapes.get(&key)
    }

    pub fn len(&self) -> usize {
        self.shapes.len()
    }

    pub fn is_empty(&self) -> bool {
        self.shapes.is_empty()
    }

    pub fn holding(&self, point: Point) -> Vec<K> {
        let (spot, mut found) = (spot(point), Vec::new());
        for (rectangle, (key, shape)) in self.grid.near(spot).flatten() {
            work::step();
            if rectangle.contains_point(&spot) && found.last() != Some(key) && shape.holds(point) {
                found.push(*key);
            }
        }
        found.sort_unstable();
        found.dedup();
        found
    }

    /// [`holding`](Self::holding) for many points, as pairs of a point's number and a key, in order.
    ///
    /// A search waits for memory at each step. Taking each step for all the points at once overlaps the waits.
    pub fn holding_each(&self, points: &[Point]) -> Vec<(usize, K)> {
        let mut cells = Vec::with_capacity(4 * points.len());
        for (number, point) in points.iter().enumerate() {
            self.grid.near(spot(*point)).for_each(|boxes| cells.push((number, boxes)));
        }
        for (_, boxes) in &cells {
            boxes.iter().step_by(2).for_each(|(rectangle, _)| _ = black_box(rectangle.lower()));
        }
        let mut candidates = Vec::with_capacity(4 * points.len());
        for (number, boxes) in cells {
            let [lon, lat] = spot(points[number]);
            for (rectangle, filed) in boxes {
                // With no branch, since none could be predicted.
                let ([west, south], [east, north]) = (rectangle.lower(), rectangle.upper());
                let kept =
                    candidates.len() + usize::from((west <= lon) & (lon <= east) & (south <= lat) & (lat <= north));
                candidates.push((number, filed));
                candidates.truncate(kept);
            }
        }
        candidates.iter().for_each(|(_, (_, shape))| _ = black_box((shape.kind(), shape.vertex_count())));
        candidates.iter().for_each(|(_, (_, shape))| shape.prefetch_vertices());
        let holding = candidates.into_iter().filter(|(number, (_, shape))| shape.holds(points[*number]));
        let mut found: Vec<_> = holding.map(|(number, (key, _))| (number, *key)).collect();
        found.chunk_by_mut(|one, next| one.0 == next.0).for_each(<[_]>::sort_unstable);
        found.dedup();
        found
    }

    /// The shapes that the point is inside, or outside by no more than `slack_m`.
    pub fn within(&self, point: Point, slack_m: f64) -> Vec<K> {
        let mut pieces = Bounds::at(point).grown(slack_m).pieces().map(rectangle_around);
        let pieces = [pieces.next(), pieces.next()];
        self.search(
            |rectangle| pieces.iter().flatten().any(|piece| piece.intersects(rectangle)),
            |shape| shape.is_within(point, slack_m),
        )
    }

    pub fn meeting_line(&self, from: Point, to: Point) -> Vec<K> {
        let line = Edge { start: from, end: to.beside(from.lon) };
        self.search(|rectangle| line.enters(bounds_of(rectangle)), |shape| shape.meets_line(from, to))
    }

    fn search(&self, may_match: impl Fn(&Rectangle) -> bool, matches: impl Fn(&Shape) -> bool) -> Vec<K> {
        let mut found = Vec::new();
        visit(self.tree.root(), &may_match, &mut |entry| {
            if found.last() != Some(&entry.key) && matches(&entry.shape) {
                found.push(entry.key);
            }
        });
        found.sort_unstable();
        found.dedup();
        found
    }
}

/// The iterators of `rstar` keep a stack, which spills to the heap. This recursion is as deep as the balanced tree.
fn visit<K>(parent: &ParentNode<Entry<K>>, may_match: &impl Fn(&Rectangle) -> bool, each: &mut impl FnMut(&Entry<K>)) {
    for child in parent.children() {
        work::step();
        match child {
            RTreeNode::Leaf(entry) if may_match(&entry.rectangle) => each(entry),
            RTreeNode::Parent(parent) if may_match(&parent.envelope()) => visit(parent, may_match, each),
            _ => {}
        }
    }
}

fn spot(point: Point) -> [f32; 2] {
    [point.lon as f32, point.lat as f32]
}

fn entries<K: Copy>(key: K, shape: &Shape) -> Vec<Entry<K>> {
    let entry = |bounds| Entry { rectangle: rectangle_around(bounds), key, shape: shape.clone() };
    shape.figure().cover().map(entry).collect()
}

fn rectangle_around(bounds: Bounds) -> Rectangle {
    let lower = [bounds.west, bounds.south].map(|degrees| (degrees as f32).next_down());
    let upper = [bounds.east, bounds.north].map(|degrees| (degrees as f32).next_up());
    AABB::from_corners(lower, upper)
}

fn bounds_of(rectangle: &Rectangle) -> Bounds {
    let ([west, south], [east, north]) = (rectangle.lower(), rectangle.upper());
    Bounds { west: west.into(), south: south.into(), east: east.into(), north: north.into() }
}

impl<K> Default for ShapeIndex<K> {
    fn default() -> Self {
        Self { tree: RTree::new(), grid: BoxGrid::default(), shapes: HashMap::default() }
    }
}

impl<K> fmt::Debug for ShapeIndex<K> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_struct("ShapeIndex").field("shapes", &self.shapes.len()).finish()
    }
}

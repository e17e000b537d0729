//! Finds the shapes at or near a point, by their boxes: in a grid for a point, and in an R-tree for the rest.
//!
//! Boxes that the grid has no room for are in neither, but in a tree that stays fast however many coincide.

use std::fmt;
use std::hash::Hash;
use std::hint::black_box;
use std::ops::ControlFlow;

use foldhash::HashMap;
use rstar::{AABB, Envelope, ParentNode, RTree, RTreeNode, RTreeObject};
use smallvec::SmallVec;

use crate::bounds::Bounds;
use crate::box_grid::{BoxGrid, Rectangle};
use crate::box_tree::BoxTree;
use crate::edge::Edge;
use crate::{Point, Shape, work};

/// Each search gives exact matches, each key once and in order, and allocates only if something matches or many
/// boxes do. It tests a shape once, however many of its boxes it reaches.
pub struct ShapeIndex<K> {
    tree: RTree<Entry<K>>,
    grid: BoxGrid<(K, Shape)>,
    overflow: BoxTree<K, Shape>,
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
            if self.grid.has_room_for(&entry.rectangle) {
                self.grid.insert(entry.rectangle, &(key, shape.clone()));
                self.tree.insert(entry);
            } else {
                self.overflow.insert(entry.rectangle, key, entry.shape);
            }
        }
        self.shapes.insert(key, shape);
    }

    pub fn remove(&mut self, key: K) {
        let Some(shape) = self.shapes.remove(&key) else { return };
        for entry in entries(key, &shape) {
            if !self.overflow.remove(entry.rectangle, key) {
                self.grid.remove(entry.rectangle, |(filed, _)| *filed == key);
                self.tree.remove(&entry);
            }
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
        self.holding_at_most(point, usize::MAX).unwrap_or_default()
    }

    /// The shapes that hold the point. `None` if more than `max` shapes have a box that holds it, and then the search
    /// stops early.
    pub fn holding_at_most(&self, point: Point, max: usize) -> Option<Vec<K>> {
        let (spot, mut candidates) = (spot(point), Candidates::new(max));
        let holds_spot = |rectangle: &Rectangle| rectangle.contains_point(&spot);
        for (rectangle, (key, shape)) in self.grid.near(spot).flatten() {
            work::step();
            if holds_spot(rectangle) {
                candidates.add(*key, shape).continue_value()?;
            }
        }
        self.overflow.visit(&holds_spot, &mut |key, shape| candidates.add(key, shape)).continue_value()?;
        candidates.matching(|shape| shape.holds(point))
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
            for (rectangle, (key, shape)) in boxes {
                // This test has no branch, since none could be predicted.
                let ([west, south], [east, north]) = (rectangle.lower(), rectangle.upper());
                let kept =
                    candidates.len() + usize::from((west <= lon) & (lon <= east) & (south <= lat) & (lat <= north));
                candidates.push((number, *key, shape));
                candidates.truncate(kept);
            }
        }
        if !self.overflow.is_empty() {
            for (number, point) in points.iter().enumerate() {
                _ = self.overflow.visit(&|rectangle| rectangle.contains_point(&spot(*point)), &mut |key, shape| {
                    candidates.push((number, key, shape));
                    ControlFlow::Continue(())
                });
            }
            candidates.sort_by_key(|(number, ..)| *number);
        }
        let at_one_point = candidates.chunk_by_mut(|one, next| one.0 == next.0);
        at_one_point.for_each(|chunk| chunk.sort_unstable_by_key(|(_, key, _)| *key));
        candidates.dedup_by_key(|(number, key, _)| (*number, *key));
        candidates.iter().for_each(|(.., shape)| _ = black_box((shape.kind(), shape.vertex_count())));
        candidates.iter().for_each(|(.., shape)| shape.prefetch_vertices());
        let holding = candidates.into_iter().filter(|(number, _, shape)| shape.holds(points[*number]));
        holding.map(|(number, key, _)| (number, key)).collect()
    }

    /// The shapes that the point is inside, or outside by no more than `slack_m`.
    pub fn within(&self, point: Point, slack_m: f64) -> Vec<K> {
        self.within_at_most(point, slack_m, usize::MAX).unwrap_or_default()
    }

    /// As [`within`](Self::within). `None` if more than `max` shapes have a box that overlaps the box of the slack
    /// around the point.
    pub fn within_at_most(&self, point: Point, slack_m: f64, max: usize) -> Option<Vec<K>> {
        let mut pieces = Bounds::at(point).grown(slack_m).pieces().map(rectangle_around);
        let pieces = [pieces.next(), pieces.next()];
        self.search(
            max,
            |rectangle| pieces.iter().flatten().any(|piece| piece.intersects(rectangle)),
            |shape| shape.is_within(point, slack_m),
        )
    }

    pub fn meeting_line(&self, from: Point, to: Point) -> Vec<K> {
        self.meeting_line_at_most(from, to, usize::MAX).unwrap_or_default()
    }

    /// The shapes that the line meets. `None` if more than `max` shapes have a box that the line enters.
    pub fn meeting_line_at_most(&self, from: Point, to: Point, max: usize) -> Option<Vec<K>> {
        let line = Edge { start: from, end: to.beside(from.lon) };
        self.search(max, |rectangle| line.enters(bounds_of(rectangle)), |shape| shape.meets_line(from, to))
    }

    fn search(
        &self,
        max: usize,
        may_match: impl Fn(&Rectangle) -> bool,
        matches: impl Fn(&Shape) -> bool,
    ) -> Option<Vec<K>> {
        let mut candidates = Candidates::new(max);
        let mut add = |key, shape| candidates.add(key, shape);
        visit(self.tree.root(), &may_match, &mut add).continue_value()?;
        self.overflow.visit(&may_match, &mut add).continue_value()?;
        candidates.matching(matches)
    }
}

impl Shape {
    /// Whether the boxes around the two overlap. If not, no point is in the boxes of both in a [`ShapeIndex`].
    pub fn boxes_overlap(&self, other: &Shape) -> bool {
        let rectangle = |[west, south, east, north]: [f64; 4]| rectangle_around(Bounds { west, south, east, north });
        self.boxes().map(rectangle).any(|own| other.boxes().map(rectangle).any(|theirs| own.intersects(&theirs)))
    }
}

/// The shapes whose boxes a search has reached. One with several boxes may be added several times.
struct Candidates<'a, K> {
    shapes: SmallVec<[(K, &'a Shape); 32]>,
    max: usize,
}

impl<'a, K: Copy + Ord> Candidates<'a, K> {
    fn new(max: usize) -> Self {
        Self { shapes: SmallVec::new(), max }
    }

    /// Adds a candidate, and breaks once there are surely too many. Repeats are dropped only when the list doubles.
    #[inline]
    fn add(&mut self, key: K, shape: &'a Shape) -> ControlFlow<()> {
        self.shapes.push((key, shape));
        let is_over = self.shapes.len() / 2 > self.max && self.count_distinct() > self.max;
        if is_over { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    fn count_distinct(&mut self) -> usize {
        self.shapes.sort_unstable_by_key(|(key, _)| *key);
        self.shapes.dedup_by_key(|(key, _)| *key);
        self.shapes.len()
    }

    fn matching(&mut self, matches: impl Fn(&Shape) -> bool) -> Option<Vec<K>> {
        (self.count_distinct() <= self.max)
            .then(|| self.shapes.iter().filter(|(_, shape)| matches(shape)).map(|(key, _)| *key).collect())
    }
}

/// The iterators of `rstar` keep a stack, which spills to the heap. This recursion is as deep as the balanced tree.
fn visit<'a, K: Copy>(
    parent: &'a ParentNode<Entry<K>>,
    may_match: &impl Fn(&Rectangle) -> bool,
    each: &mut impl FnMut(K, &'a Shape) -> ControlFlow<()>,
) -> ControlFlow<()> {
    for child in parent.children() {
        work::step();
        match child {
            RTreeNode::Leaf(entry) if may_match(&entry.rectangle) => each(entry.key, &entry.shape)?,
            RTreeNode::Parent(parent) if may_match(&parent.envelope()) => visit(parent, may_match, each)?,
            _ => {}
        }
    }
    ControlFlow::Continue(())
}

fn spot(point: Point) -> [f32; 2] {
    [point.lon as f32, point.lat as f32]
}

/// The index's entries for a shape: one for each distinct box.
fn entries<K: Copy>(key: K, shape: &Shape) -> Vec<Entry<K>> {
    let mut entries: Vec<Entry<K>> = Vec::new();
    for rectangle in shape.figure().cover().map(rectangle_around) {
        if entries.iter().all(|entry| entry.rectangle != rectangle) {
            entries.push(Entry { rectangle, key, shape: shape.clone() });
        }
    }
    entries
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
        Self { tree: RTree::new(), grid: BoxGrid::default(), overflow: BoxTree::default(), shapes: HashMap::default() }
    }
}

impl<K> fmt::Debug for ShapeIndex<K> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_struct("ShapeIndex").field("shapes", &self.shapes.len()).finish()
    }
}

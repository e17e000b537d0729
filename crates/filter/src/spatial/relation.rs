//! The spatial functions, from the cheapest evidence to the dearest: boxes, then edges, then the DE-9IM matrix.

use geo::coordinate_position::CoordPos::{Inside, OnBoundary, Outside};
use geo::dimensions::Dimensions;
use geo::relate::IntersectionMatrix;
use rstar::Envelope;

use super::effort::{EDGE_UNITS, Effort, MAX_UNITS, MEETING_UNITS, PAIR_UNITS, STEPS_PER_UNIT};
use super::layer::{GRAPH_UNITS, Layer};
use super::{GeometryError, Shape};
use crate::budget::Meter;
use crate::compare::{Truth, all};

#[derive(Clone, Copy, Debug)]
pub(crate) enum Relation {
    Contains,
    Crosses,
    Disjoint,
    Equals,
    Intersects,
    Overlaps,
    Touches,
    Within,
}

impl Relation {
    pub fn truth(self, left: &Shape, right: &Shape, meter: &Meter) -> Truth {
        self.decide(left, right, &mut Effort::new(meter)).ok().flatten()
    }

    /// The most steps of [`truth`](Self::truth) for two literals: as if each edge met each of the other's.
    pub fn most_steps(self, left: &Shape, right: &Shape) -> u64 {
        let (sum, pairs) = (left.size() + right.size(), left.size().saturating_mul(right.size()).min(MAX_UNITS));
        let meeting = sum * EDGE_UNITS + pairs * (PAIR_UNITS + 2);
        // Each shape has up to three layers, and `Equals` relates each pair of them twice.
        let relating = 2 * (3 * sum * (EDGE_UNITS + sum) + pairs * (PAIR_UNITS + MEETING_UNITS + sum));
        let (limited, beside) = match self {
            Self::Intersects | Self::Disjoint => (meeting, sum),
            _ => (meeting + relating, 2 * (sum + 9 * GRAPH_UNITS)),
        };
        (limited.min(MAX_UNITS) + beside) as u64 * STEPS_PER_UNIT
    }

    fn decide(self, left: &Shape, right: &Shape, effort: &mut Effort) -> Result<Truth, GeometryError> {
        let meter = effort.meter();
        Ok(match self {
            Self::Intersects => Some(left.meets(right, effort)?),
            Self::Disjoint => Some(!left.meets(right, effort)?),
            Self::Contains => Self::Within.decide(right, left, effort)?,
            Self::Within if !right.bounds.contains_envelope(&left.bounds) => Some(false),
            Self::Equals if left.bounds != right.bounds => Some(false),
            _ if !left.meets(right, effort)? => Some(false),
            Self::Within => is_within(left.layers(meter)?, right.layers(meter)?, effort)?,
            Self::Equals => {
                let (left, right) = (left.layers(meter)?, right.layers(meter)?);
                all([is_within(left, right, effort)?, is_within(right, left, effort)?])
            }
            Self::Touches => {
                Some(!matrices(left.layers(meter)?, right.layers(meter)?, effort)?.iter().flatten().any(interiors_meet))
            }
            // These two are defined by the dimension of each side, and a mixed collection has several.
            Self::Crosses | Self::Overlaps => match (left.layers(meter)?, right.layers(meter)?) {
                ([left], [right]) if matches!(self, Self::Crosses) => Some(left.relate(right, effort)?.is_crosses()),
                ([left], [right]) => Some(left.relate(right, effort)?.is_overlaps()),
                _ => None,
            },
        })
    }
}

/// A row for each layer on the left.
fn matrices(
    left: &[Layer],
    right: &[Layer],
    effort: &mut Effort,
) -> Result<Vec<Vec<IntersectionMatrix>>, GeometryError> {
    left.iter().map(|left| right.iter().map(|right| left.relate(right, effort)).collect()).collect()
}

fn interiors_meet(matrix: &IntersectionMatrix) -> bool {
    matrix.get(Inside, Inside) != Dimensions::Empty
}

fn is_within(inner: &[Layer], outer: &[Layer], effort: &mut Effort) -> Result<Truth, GeometryError> {
    if let ([inner], [outer]) = (inner, outer)
        && let Some(answer) = inner.is_point_within(outer, effort)?
    {
        return Ok(Some(answer));
    }
    let rows = matrices(inner, outer, effort)?;
    let covered = all(inner.iter().zip(&rows).map(|(layer, row)| is_covered(layer, row)));
    Ok(all([covered, Some(rows.iter().flatten().any(interiors_meet))]))
}

/// NULL if only several layers together could cover it, which their separate matrices can't show.
fn is_covered(layer: &Layer, row: &[IntersectionMatrix]) -> Truth {
    let is_empty = |matrix: &IntersectionMatrix, part| matrix.get(part, Outside) == Dimensions::Empty;
    if row.iter().any(|matrix| is_empty(matrix, Inside) && is_empty(matrix, OnBoundary)) {
        return Some(true);
    }
    (layer.is_area() || row.iter().filter(|matrix| matrix.is_intersects()).count() < 2).then_some(false)
}

//! The spatial functions, from the cheapest evidence to the dearest: boxes, then edges, then the DE-9IM matrix.

use geo::coordinate_position::CoordPos::{Inside, OnBoundary, Outside};
use geo::dimensions::Dimensions;
use geo::relate::IntersectionMatrix;
use rstar::Envelope;

use super::budget::Budget;
use super::layer::Layer;
use super::{Flaw, Shape};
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
    pub fn truth(self, left: &Shape, right: &Shape) -> Truth {
        self.decide(left, right, &mut Budget::default()).ok().flatten()
    }

    fn decide(self, left: &Shape, right: &Shape, budget: &mut Budget) -> Result<Truth, Flaw> {
        Ok(match self {
            Self::Intersects => Some(left.meets(right, budget)?),
            Self::Disjoint => Some(!left.meets(right, budget)?),
            Self::Contains => Self::Within.decide(right, left, budget)?,
            Self::Within if !right.bounds.contains_envelope(&left.bounds) => Some(false),
            Self::Equals if left.bounds != right.bounds => Some(false),
            _ if !left.meets(right, budget)? => Some(false),
            Self::Within => is_within(left.layers()?, right.layers()?, budget)?,
            Self::Equals => {
                let (left, right) = (left.layers()?, right.layers()?);
                all([is_within(left, right, budget)?, is_within(right, left, budget)?])
            }
            Self::Touches => {
                Some(!matrices(left.layers()?, right.layers()?, budget)?.iter().flatten().any(interiors_meet))
            }
            // These two are defined by the dimension of each side, and a mixed collection has several.
            Self::Crosses | Self::Overlaps => match (left.layers()?, right.layers()?) {
                ([left], [right]) if matches!(self, Self::Crosses) => Some(left.relate(right, budget)?.is_crosses()),
                ([left], [right]) => Some(left.relate(right, budget)?.is_overlaps()),
                _ => None,
            },
        })
    }
}

/// A row for each layer on the left.
fn matrices(left: &[Layer], right: &[Layer], budget: &mut Budget) -> Result<Vec<Vec<IntersectionMatrix>>, Flaw> {
    left.iter().map(|left| right.iter().map(|right| left.relate(right, budget)).collect()).collect()
}

fn interiors_meet(matrix: &IntersectionMatrix) -> bool {
    matrix.get(Inside, Inside) != Dimensions::Empty
}

fn is_within(inner: &[Layer], outer: &[Layer], budget: &mut Budget) -> Result<Truth, Flaw> {
    if let ([inner], [outer]) = (inner, outer)
        && let Some(answer) = inner.is_point_within(outer)
    {
        return Ok(Some(answer));
    }
    let rows = matrices(inner, outer, budget)?;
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

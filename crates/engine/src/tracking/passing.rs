//! A fix whose own speed would carry it out of a shape within `settle_s` does not settle by the clock alone.

use waypost_geo::{Point, Shape};
use waypost_model::Time;

use super::Mover;
use crate::command::Report;

const METRES_PER_DEGREE: f64 = 111_195.0;

/// How a report says that its fix is moving.
#[derive(Clone, Copy)]
struct Motion {
    speed_mps: f64,
    heading_deg: Option<f64>,
}

impl Motion {
    /// `None` if the report says that the device has stopped, since it may still give its last speed.
    fn of(report: &Report) -> Option<Self> {
        let [speed_mps, heading_deg] = report.motion();
        Some(Self { speed_mps: speed_mps.filter(|_| report.stopped != Some(true))?, heading_deg })
    }

    /// Whether this motion ends outside the shape after `within_s`. With no heading, it must do so in every direction.
    fn leaves(self, shape: &Shape, from: Point, within_s: f64) -> bool {
        let metres = self.speed_mps * within_s;
        let ends_outside = |heading_deg: f64| {
            let ((east, north), degrees) = (heading_deg.to_radians().sin_cos(), metres / METRES_PER_DEGREE);
            let lon = from.lon + degrees * east / from.lat.to_radians().cos();
            let end = Point::new((lon + 180.0).rem_euclid(360.0) - 180.0, from.lat + degrees * north);
            !end.is_ok_and(|end| shape.holds(end))
        };
        metres > 0.0
            && self.heading_deg.map_or_else(|| (0..360).step_by(15).map(f64::from).all(ends_outside), ends_outside)
    }
}

impl Mover<'_> {
    /// Marks the settling enters that the report's speed would undo, and unmarks the others. A marked enter waits for
    /// another fix. Returns whether any mark has changed.
    pub(super) fn mark_passing(&mut self, report: &Report, at: Time) -> bool {
        let has_waits = self.has_waits();
        let Some(current) = self.user.position.current.as_mut().filter(|_| has_waits) else { return false };
        let (from, motion, mut has_changed) = (current.fix.point(), Motion::of(report), false);
        let enters = current.settling.iter_mut().filter(|wait| !current.shapes.contains(&wait.place));
        for wait in enters.chain(current.unseen.iter_mut().map(|(_, wait)| wait)) {
            let Some(record) = self.rules.catalog().places.get(wait.place).map(|place| &place.record) else { continue };
            let left_s = wait.occurred_at.plus_seconds(record.settle_s.unwrap_or(0.0)).micros_since(at) as f64 / 1e6;
            let leaves =
                motion.zip(record.shape.as_ref()).is_some_and(|(motion, shape)| motion.leaves(shape, from, left_s));
            has_changed |= std::mem::replace(&mut wait.is_passing, leaves) != leaves;
        }
        if has_changed {
            self.tx.put_position(&self.user.position);
            self.arm_settling();
        }
        has_changed
    }
}

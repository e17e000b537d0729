//! A fix that no one could have reached from the last is held until the next one agrees with it.

use waypost_model::{Fix, Jump, PositionRow, Time};

const LEAST_JUMP_M: f64 = 5000.0;
/// Faster than an airliner in the jet stream.
const MAX_SPEED_MPS: f64 = 350.0;
/// Two points that differ by less than this, in latitude and longitude together, are nearer than a jump.
const SURELY_NEAR_DEG: f64 = 0.04;

#[derive(Clone, Copy, PartialEq)]
pub enum Plausibility {
    Plausible,
    /// The fix is a jump of this many metres from the last.
    Jumps(f64),
    Confirms(Jump),
}

/// Whether no one could have gone from the first fix to the second in the time between them.
pub fn is_jump((from, from_at): (Fix, Time), (to, to_at): (Fix, Time)) -> bool {
    let elapsed_s = to_at.micros_since(from_at) as f64 / 1e6;
    (from.lat - to.lat).abs() + (from.lon - to.lon).abs() > SURELY_NEAR_DEG
        && from.point().metres_to(to.point()) > LEAST_JUMP_M.max(elapsed_s * MAX_SPEED_MPS)
}

/// A fix that is not `is_measured` came from a program, with no accuracy. Someone may have set it by hand, so it is
/// never a jump.
pub fn judge(position: &PositionRow, fix: Fix, at: Time, is_measured: bool) -> Plausibility {
    let Some(last) = position.last_fix_reported().filter(|_| is_measured) else { return Plausibility::Plausible };
    let metres_from = |other: Fix| other.point().metres_to(fix.point());
    let is_confirmed = |jump: &Jump| {
        (jump.fix, jump.at) != (fix, at)
            && metres_from(jump.fix) < metres_from(last.0)
            && !is_jump((jump.fix, jump.at), (fix, at))
    };
    match position.state.as_ref().and_then(|state| state.jump).filter(is_confirmed) {
        Some(jump) => Plausibility::Confirms(jump),
        None if is_jump(last, (fix, at)) => Plausibility::Jumps(metres_from(last.0)),
        None => Plausibility::Plausible,
    }
}

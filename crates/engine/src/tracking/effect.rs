//! What a change of one user means for the subscriptions.

use waypost_model::{Cause, Few, Fix, PlaceKey, PositionRow, PublicationKey, Time, UserKey, Visit};

/// What a [`Mover`](super::Mover) has done that may concern others. `Partition` passes it to the subscriptions.
#[must_use]
#[expect(clippy::large_enum_variant, reason = "nearly every effect is a move, and a box would allocate for each fix")]
pub enum Effect {
    Moved(Moved),
    /// The user's context has changed, and their position has not.
    ContextChanged(UserKey),
    /// A report has changed nothing, except that the user is not silent.
    Heard(UserKey),
    /// A slow device clock was detected, and the user's times were moved later by up to `micros`.
    Redated {
        user: UserKey,
        micros: i64,
    },
}

/// How one user's position has changed. The new position is in their [`UserState`](super::UserState).
pub struct Moved {
    pub user: UserKey,
    pub trigger: Trigger,
    pub entered: Few<Visit>,
    pub left: Few<Visit>,
    /// The publications whose areas the user has entered, sorted.
    pub entered_areas: Vec<PublicationKey>,
    /// Whether the user may have left a place or an area.
    pub has_left: bool,
    pub has_new_context: bool,
    /// The previous fix and its time, if the user is taken to have come from there in a straight line.
    pub from: Option<(Fix, Time)>,
    /// `None` unless the user has a share with `only_in`, whose view can change although no visit does.
    pub only_in: Option<Box<OnlyInMove>>,
}

pub struct OnlyInMove {
    pub before: PositionRow,
    /// The places that a share with `only_in` shows now, and did not before.
    pub newly_shown: Few<PlaceKey>,
}

impl Moved {
    pub fn changes_visits(&self) -> bool {
        !(self.entered.is_empty() && self.left.is_empty())
    }
}

/// Why a command begins or ends visits, and when.
#[derive(Clone, Copy)]
pub struct Trigger {
    pub cause: Cause,
    /// The report's time, if a report caused it.
    pub occurred_at: Time,
    /// When the change took effect by the reports' clock: `occurred_at`, plus any `settle_s`.
    pub counted_at: Time,
    /// A wait has ended early, since a report that is yet to be applied is dated after `counted_at`.
    pub is_in_backlog: bool,
    /// The user's last report or sign of life before this command, if the command changes that.
    pub last_seen_at: Option<Time>,
    /// The user has reported `gone`.
    pub is_gone: bool,
}

impl Trigger {
    pub fn at(time: Time, cause: Cause) -> Self {
        Self { cause, occurred_at: time, counted_at: time, is_in_backlog: false, last_seen_at: None, is_gone: false }
    }
}

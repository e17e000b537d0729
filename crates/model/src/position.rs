//! The rows that a move changes.

use minicbor::{Decode, Encode};
use waypost_geo::Point;

use crate::{
    Anchor, Attrs, Cause, Few, Key, PlaceKey, PublicationKey, ReportClock, SubscriptionKey, Time, UserKey, few,
};

/// Where a user is: the place that they last named, their last fix, and the visits that follow from both.
#[derive(Clone, Debug, PartialEq, Encode, Decode)]
pub struct PositionRow {
    #[n(0)]
    pub user: UserKey,
    #[n(1)]
    pub named: Option<PlaceKey>,
    /// Outermost first, then by id.
    #[cbor(n(2), with = "few")]
    pub visits: Few<Visit>,
    /// The `at` of the last applied report.
    #[n(3)]
    pub reported_at: Option<Time>,
    /// When the last report of any status arrived, while the user is somewhere.
    #[n(4)]
    pub heard_at: Option<Time>,
    #[n(5)]
    pub current: Option<CurrentFix>,
    /// The named place counts only for the shares with `only_in` that were saved at this `order` or later.
    #[n(6)]
    pub named_since: Option<Time>,
    /// Where the user was before they timed out, while erasing is held. Undoing the jump puts them back.
    #[n(7)]
    pub timed_out: Option<Box<PositionRow>>,
    /// `None` after an ordinary report.
    #[n(8)]
    pub state: Option<Box<ReportState>>,
}

/// What the last reports leave for the next one, and for the time-out.
#[derive(Clone, Debug, Default, PartialEq, Encode, Decode)]
pub struct ReportState {
    /// A report from before this time is stale. It is set in place of `reported_at` if the next report may rightly be
    /// older than that.
    #[n(0)]
    pub stale_before: Option<Time>,
    /// The time of the last sign of life since `reported_at`, by the reports' clock.
    #[n(1)]
    pub seen_at: Option<Time>,
    /// The device has said that it has stopped.
    #[n(2)]
    pub is_stopped: bool,
    #[n(3)]
    pub jump: Option<Jump>,
    /// The last fix and its time, kept after a name has replaced the fix. The next fix is tested against it for a jump.
    #[n(4)]
    pub last_fix: Option<(Fix, Time)>,
    /// What the user's [`ReportClock`] showed when a report last repeated the time of the one before.
    #[n(5)]
    pub repeated_at: Option<Time>,
}

/// A fix that is implausibly far from the last. It is held until the next fix agrees with it.
#[derive(Clone, Copy, Debug, PartialEq, Encode, Decode)]
pub struct Jump {
    #[n(0)]
    pub fix: Fix,
    #[n(1)]
    pub at: Time,
    /// The same report named a place, and that name was applied.
    #[n(2)]
    pub had_name: bool,
}

impl ReportState {
    pub fn times_mut(&mut self) -> impl Iterator<Item = &mut Time> {
        let of_fixes = self.jump.iter_mut().map(|jump| &mut jump.at).chain(self.last_fix.iter_mut().map(|(_, at)| at));
        self.stale_before.iter_mut().chain(&mut self.seen_at).chain(&mut self.repeated_at).chain(of_fixes)
    }
}

impl PositionRow {
    pub fn nowhere(user: UserKey) -> Self {
        Self {
            user,
            named: None,
            visits: Few::new(),
            reported_at: None,
            heard_at: None,
            current: None,
            named_since: None,
            timed_out: None,
            state: None,
        }
    }

    pub fn fix(&self) -> Option<Fix> {
        self.current.as_ref().map(|current| current.fix)
    }

    pub fn places(&self) -> impl Iterator<Item = PlaceKey> + Clone {
        self.visits.iter().map(|visit| visit.place)
    }

    pub fn is_in(&self, place: PlaceKey) -> bool {
        self.places().any(|visited| visited == place)
    }

    /// A report from before this time is stale.
    pub fn stale_before(&self) -> Option<Time> {
        self.state.as_ref().and_then(|state| state.stale_before).or(self.reported_at)
    }

    /// The time of the last report or sign of life, by the reports' clock.
    pub fn last_seen_at(&self) -> Option<Time> {
        self.state.as_ref().and_then(|state| state.seen_at).max(self.reported_at)
    }

    /// `None` for a user who has never reported.
    #[inline]
    pub fn report_clock(&self) -> Option<ReportClock> {
        let last_seen_at = self.last_seen_at().max(self.state.as_ref().and_then(|state| state.repeated_at))?;
        let lag_us = self.heard_at.map_or(0, |heard_at| heard_at.0.saturating_sub(last_seen_at.0).max(0));
        Some(ReportClock { last_seen_at, lag_us })
    }

    /// The last fix and its time, even if a name has since replaced it.
    pub fn last_fix_reported(&self) -> Option<(Fix, Time)> {
        self.current.as_ref().map(|current| (current.fix, current.at)).or_else(|| self.state.as_ref()?.last_fix)
    }

    pub fn is_stopped(&self) -> bool {
        self.state.as_ref().is_some_and(|state| state.is_stopped)
    }

    pub fn edit_state(&mut self, edit: impl FnOnce(&mut ReportState)) {
        let mut state = self.state.take().map(|state| *state).unwrap_or_default();
        edit(&mut state);
        self.state = (state != ReportState::default()).then(|| Box::new(state));
    }

    /// Changes every time in the position that is not a stamp.
    pub fn edit_times(&mut self, mut edit: impl FnMut(&mut Time)) {
        if let Some(current) = &mut self.current {
            edit(&mut current.at);
            current.still.iter_mut().for_each(|anchor| edit(&mut anchor.since));
            current.waits_mut().flat_map(|wait| [&mut wait.occurred_at, &mut wait.received_at]).for_each(&mut edit);
        }
        let of_visits = self.visits.iter_mut().map(|visit| &mut visit.entered_at);
        let of_state = self.state.iter_mut().flat_map(|state| state.times_mut());
        of_visits.chain(of_state).chain(&mut self.reported_at).chain(&mut self.heard_at).for_each(edit);
    }

    pub fn areas(&self) -> &[PublicationKey] {
        self.current.as_ref().map_or(&[], |current| &current.areas)
    }
}

/// A fix that leaves its user in the same places and areas, as most do. It is stored in place of a whole
/// [`PositionRow`], and [`applied_to`](Self::applied_to) defines which row that is.
#[derive(Clone, Copy, Debug, PartialEq, Encode, Decode)]
pub struct PositionUpdate {
    #[n(0)]
    pub user: UserKey,
    #[n(1)]
    pub fix: Fix,
    /// The time of the fix's report.
    #[n(2)]
    pub at: Time,
    /// How long after `at` the report arrived. A difference takes one byte when the two are the same.
    #[n(3)]
    pub heard_after_us: i64,
    /// The fix keeps the anchor that the position had.
    #[cbor(n(4), default)]
    pub is_still: bool,
}

impl PositionUpdate {
    /// The update that leads to this position, if one can. The position must have the same visits and areas as the
    /// stored one, and no name or wait.
    pub fn to(position: &PositionRow) -> Option<Self> {
        let CurrentFix { fix, at, still, .. } =
            *position.current.as_ref().filter(|current| current.unseen.is_empty())?;
        let heard_after_us = position.heard_at?.0.checked_sub(at.0)?;
        (position.state.is_none() && position.reported_at == Some(at)).then_some(Self {
            user: position.user,
            fix,
            at,
            heard_after_us,
            is_still: still.is_some(),
        })
    }

    /// The position that follows from the one before, if there was any.
    #[inline]
    pub fn applied_to(self, before: Option<&PositionRow>) -> PositionRow {
        let still = before.filter(|_| self.is_still).and_then(|before| Some(before.current.as_ref()?.anchor()));
        let Self { user, fix, at, heard_after_us, .. } = self;
        let (visits, areas) = before.map(|before| (before.visits.clone(), before.areas().to_vec())).unwrap_or_default();
        let mut shapes: Few<PlaceKey> = visits.iter().map(|visit| visit.place).collect();
        shapes.sort_unstable();
        let current = Some(CurrentFix {
            fix,
            at,
            newer: Newer::Fix,
            shapes,
            settling: Vec::new(),
            areas,
            unseen: Vec::new(),
            still,
        });
        let heard_at = Some(Time(at.0.saturating_add(heard_after_us)));
        PositionRow {
            user,
            named: None,
            visits,
            named_since: None,
            reported_at: Some(at),
            heard_at,
            current,
            timed_out: None,
            state: None,
        }
    }
}

/// Any number of one user's [`PositionUpdate`]s in a row, as one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MergedUpdates {
    last: PositionUpdate,
    /// The anchor that the latest update to start one has set. `None` if they all keep the position's.
    anchor: Option<Anchor>,
}

impl From<PositionUpdate> for MergedUpdates {
    fn from(last: PositionUpdate) -> Self {
        Self { last, anchor: (!last.is_still).then(|| Anchor::at(last.fix, last.at)) }
    }
}

impl MergedUpdates {
    pub fn append(&mut self, later: Self) {
        *self = Self { anchor: later.anchor.or(self.anchor), ..later };
    }

    pub fn applied_to(self, before: Option<&PositionRow>) -> PositionRow {
        let mut position = self.last.applied_to(before);
        if let Some(current) = position.current.as_mut().filter(|_| self.last.is_still) {
            current.still = self.anchor.or(current.still);
        }
        position
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Encode, Decode)]
pub struct Fix {
    #[n(0)]
    pub lon: f64,
    #[n(1)]
    pub lat: f64,
    #[n(2)]
    pub accuracy_m: Option<f64>,
    #[n(3)]
    pub level: Option<f64>,
}

impl Fix {
    pub fn point(self) -> Point {
        Point { lon: self.lon, lat: self.lat }
    }

    /// How far outside a shape the fix must be for its user to leave the shape.
    pub fn slack_m(self) -> f64 {
        self.accuracy_m.unwrap_or(0.0)
    }
}

/// A user's current fix, and what follows from it and the fixes before it.
#[derive(Clone, Debug, PartialEq, Encode, Decode)]
pub struct CurrentFix {
    #[n(0)]
    pub fix: Fix,
    /// The time of the fix's report.
    #[n(1)]
    pub at: Time,
    #[n(2)]
    pub newer: Newer,
    /// The places whose shapes hold the user, sorted. One may have lost to an exclusive sibling.
    #[cbor(n(3), with = "few")]
    pub shapes: Few<PlaceKey>,
    /// Sorted by place.
    #[n(4)]
    pub settling: Vec<Settling>,
    /// The publications whose areas hold the user, sorted.
    #[n(5)]
    pub areas: Vec<PublicationKey>,
    /// The places that each `only_in` share will show once their `settle_s` has passed. The wait starts when the fix
    /// comes really inside, so a visit that outlasted a fix outside is shown no sooner than a new visit would be.
    #[cbor(n(6), default)]
    pub unseen: Vec<(Key, Settling)>,
    /// The earlier fix that the user has stayed near. `None` if this fix starts a new run.
    #[n(7)]
    pub still: Option<Anchor>,
}

impl CurrentFix {
    #[inline]
    pub fn anchor(&self) -> Anchor {
        self.still.unwrap_or(Anchor::at(self.fix, self.at))
    }

    /// The enters and exits that are settling, and those that are settling only for a share.
    pub fn waits(&self) -> impl Iterator<Item = &Settling> {
        self.settling.iter().chain(self.unseen.iter().map(|(_, wait)| wait))
    }

    pub fn waits_mut(&mut self) -> impl Iterator<Item = &mut Settling> {
        self.settling.iter_mut().chain(self.unseen.iter_mut().map(|(_, wait)| wait))
    }
}

/// Which of the named place and the fix came with the last report.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Encode, Decode)]
#[cbor(index_only)]
pub enum Newer {
    #[n(0)]
    Fix,
    #[n(1)]
    Name,
    #[n(2)]
    Both,
}

/// An enter or an exit that is waiting out its place's `settle_s`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Encode, Decode)]
pub struct Settling {
    #[n(0)]
    pub place: PlaceKey,
    #[n(1)]
    pub cause: Cause,
    #[n(2)]
    pub occurred_at: Time,
    #[n(3)]
    pub received_at: Time,
    /// The last fix was moving fast enough to be out again before the wait ends, so only another fix can end it.
    #[cbor(n(4), default)]
    pub is_passing: bool,
}

/// The centre of a user's latest fix, if that was too vague to move them. Only standing publications go by it.
#[derive(Clone, Copy, Debug, PartialEq, Encode, Decode)]
pub struct VagueFixRow {
    #[n(0)]
    pub user: UserKey,
    #[n(1)]
    pub fix: Fix,
    /// The stamp of its arrival.
    #[n(2)]
    pub stamp: Time,
}

#[derive(Clone, Debug, PartialEq, Encode, Decode)]
pub struct ContextRow {
    #[n(0)]
    pub user: UserKey,
    #[n(1)]
    pub context: Attrs,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Encode, Decode)]
pub struct Visit {
    #[n(0)]
    pub place: PlaceKey,
    /// 1 for a place with no parent.
    #[n(1)]
    pub depth: u32,
    /// The `order` of the command that began the visit.
    #[n(2)]
    pub order: Time,
    /// When the visit began, by the reports' clock.
    #[n(3)]
    pub entered_at: Time,
    /// Which of the user's visits to the place it is, from 1.
    #[n(4)]
    pub number: u64,
}

/// A watcher's own view of a visit: one that came into sight when it was under way, or one that has a dwell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Encode, Decode)]
pub struct AppearanceRow {
    #[n(0)]
    pub subscription: SubscriptionKey,
    #[n(1)]
    pub user: UserKey,
    #[n(2)]
    pub place: PlaceKey,
    /// An exit's duration counts from here.
    #[n(3)]
    pub at: Time,
    #[n(4)]
    pub dwell: Option<Dwell>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Encode, Decode)]
pub enum Dwell {
    /// When the dwell began to count, by the server's clock and by the reports' times.
    #[n(0)]
    Counting {
        #[n(0)]
        by_server: Time,
        #[n(1)]
        by_reports: Time,
    },
    #[n(1)]
    Done,
}

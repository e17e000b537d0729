//! `settle_s`: an enter or an exit takes effect only after it has lasted that long.

use waypost_model::{Settling, Time};

use super::{Effect, Mover, Trigger, UserState};
use crate::{catalog::Catalog, transaction::Timer};

/// When a wait ends: by the server's clock or by a later report's time, whichever comes first.
#[derive(Clone, Copy, Debug)]
pub struct Due {
    pub by_server: Time,
    pub by_reports: Time,
}

impl UserState {
    /// The enters and exits that time alone can settle, each with when it does.
    pub fn settling(&self, catalog: &Catalog) -> impl Iterator<Item = (Settling, Due)> {
        let waits = self.position.current.iter().flat_map(|current| current.waits());
        waits.filter(|wait| !wait.is_passing).map(|&wait| {
            let settle_s = catalog.places.get(wait.place).and_then(|place| place.record.settle_s).unwrap_or(0.0);
            let (by_server, by_reports) =
                (wait.received_at.plus_seconds(settle_s), wait.occurred_at.plus_seconds(settle_s));
            (wait, Due { by_server, by_reports })
        })
    }
}

impl Mover<'_> {
    pub fn has_waits(&self) -> bool {
        self.user
            .position
            .current
            .as_ref()
            .is_some_and(|current| !(current.settling.is_empty() && current.unseen.is_empty()))
    }

    pub(super) fn arm_settling(&mut self) {
        if self.has_waits() {
            let due = self.user.settling(self.rules.catalog()).map(|(_, due)| due.by_server).min();
            self.tx.timers.set_no_later(due, Timer::WaitEnds(self.key));
        }
    }

    /// Ends the first wait that `ends` picks, with those of the same cause and time. Returns the effect, and whether
    /// more waits remain that `ends` picks. `None` if it picks none.
    pub fn settle(&mut self, ends: impl Fn(Due) -> bool) -> Option<(Effect, bool)> {
        let mut ending = Vec::from_iter(self.user.settling(self.rules.catalog()).filter(|(_, due)| ends(*due)));
        let (&(Settling { cause, occurred_at, .. }, due), count) = (ending.first()?, ending.len());
        ending.retain(|(wait, _)| (wait.cause, wait.occurred_at) == (cause, occurred_at));
        let is_ending = |wait: &Settling| ending.iter().any(|(each, _)| each == wait);

        let before = self.position_for_only_in();
        let current = self.user.position.current.as_mut().expect("only a user with a fix has waits");
        current.unseen.retain(|(_, wait)| !is_ending(wait));
        let places = Vec::from_iter(current.settling.iter().filter(|wait| is_ending(wait)).map(|wait| wait.place));
        let is_in_backlog = due.by_server > self.tx.now();
        let trigger = Trigger { counted_at: due.by_reports, is_in_backlog, ..Trigger::at(occurred_at, cause) };
        let mut moved = self.update_visits(trigger, &places, None);
        self.update_only_in(&mut moved, before);
        Some((Effect::Moved(moved), ending.len() < count))
    }
}

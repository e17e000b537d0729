//! When a content subscription's schedule opens, it gets what waits where its user is, although the user stands still.

use waypost_model::{Time, UserKey};

use super::Content;
use crate::{
    subscriptions::kind::{Context, View},
    transaction::Timer,
};

impl Content {
    /// When the next of the user's schedules opens or closes.
    fn next_schedule_turn(&self, view: View<'_>, user: UserKey) -> Option<Time> {
        let records = self.subscribers.get(&user)?.subscriptions.iter().map(|each| &each.row.record);
        let schedules =
            records.filter(|record| !view.now().has_reached(record.expires_at)).flat_map(|record| &record.schedule);
        schedules.filter_map(|schedule| schedule.next_turn(view.now(), view.catalog().zone_of(Some(user)))).min()
    }

    pub(super) fn arm_schedules(&self, cx: &mut Context<'_>, user: UserKey) {
        cx.tx.timers.set_no_later(self.next_schedule_turn(cx.view, user), Timer::ScheduleMayOpen(user));
    }

    /// Sets the timer to fire at once, if the user has a schedule.
    pub(super) fn recheck_schedules_now(&self, cx: &mut Context<'_>, user: UserKey) {
        cx.tx.timers.set(self.next_schedule_turn(cx.view, user).map(|_| cx.view.now()), Timer::ScheduleMayOpen(user));
    }
}

//! `enter` and `exit`, with the cause and the times that the watcher may know.

use waypost_model::{AppearanceRow, Body, Cause, Dwell, PresenceEvent, Time, VisitsKind};

use super::{
    Presence, Subscription,
    appearances::{dwell_s, first_seen_at},
    details::notify_of,
};
use crate::{
    subscriptions::{
        kind::{Context, View},
        visits::{Difference, SEEN_VISIT_STEPS, SeenVisit},
    },
    tracking::Trigger,
};

impl Presence {
    /// `is_own_move` says that the user's own move changed what is in sight, although the visits may go on or be older.
    pub(super) fn announce(&mut self, cx: &mut Context<'_>, changed: Difference, trigger: Trigger, is_own_move: bool) {
        let meter = cx.view.meter();
        for seen in changed.ended {
            meter.charge_watcher(&self.index[seen.subscription].row, SEEN_VISIT_STEPS);
            self.announce_exit(cx, seen, trigger, is_own_move);
        }
        for seen in changed.begun {
            meter.charge_watcher(&self.index[seen.subscription].row, SEEN_VISIT_STEPS);
            self.announce_enter(cx, seen, trigger, is_own_move);
        }
    }

    pub(super) fn announce_enter(
        &mut self,
        cx: &mut Context<'_>,
        seen: SeenVisit,
        trigger: Trigger,
        is_own_move: bool,
    ) {
        let (now, order) = (cx.view.now(), cx.view.command.order);
        let (subscription, is_new) = (&self.index[seen.subscription], seen.visit.order == order);
        let Trigger { cause, occurred_at, counted_at, .. } =
            if is_new || is_own_move { trigger } else { Trigger::at(now, Cause::Appeared) };
        let dwell = dwell_s(subscription).map(|_| Dwell::Counting { by_server: now, by_reports: counted_at });
        // A new subscription's own time stands for all the visits that it finds, which saves a row for each.
        if dwell.is_some() || (!is_new && subscription.row.created_at != order) {
            let (subscription, user, place) = (seen.subscription, seen.user, seen.visit.place);
            self.note_appearance(cx, AppearanceRow { subscription, user, place, at: occurred_at, dwell });
        }
        notify(cx, &self.index[seen.subscription], seen, PresenceEvent::Enter, (cause, occurred_at), (None, None));
    }

    fn announce_exit(&mut self, cx: &mut Context<'_>, seen: SeenVisit, trigger: Trigger, is_own_move: bool) {
        let (view, visit) = (cx.view, seen.visit);
        let appeared_at = self.forget_appearance(cx.tx, seen.subscription, seen.user, visit.place);
        let subscription = &self.index[seen.subscription];
        if !subscription.may_name(view, visit.place) {
            return;
        }
        let Trigger { cause, occurred_at, .. } = match was_seen_leaving(view, subscription, &seen, is_own_move) {
            true => trigger,
            false => Trigger::at(view.now(), Cause::Lost),
        };
        // A name that was dated by its arrival may be ended by a fix from before then.
        let occurred_at = if cause == Cause::Moved { occurred_at.max(visit.entered_at) } else { occurred_at };
        // A lost user's visit ends at their last report, since silence is not time on site. Only for a service does
        // `gone` end it later. For anyone else, the duration would reveal why the user was lost.
        let is_lost_to_service = cause == Cause::Lost && view.viewer(subscription.row.user).is_service();
        let ends_early = cause == Cause::Lost && !(is_lost_to_service && trigger.is_gone);
        let last_report = trigger.last_seen_at.or(seen.last_seen_at).filter(|_| ends_early);
        let ended_at = last_report.map_or(occurred_at, |time| time.min(occurred_at));
        let began_at = appeared_at.unwrap_or_else(|| first_seen_at(view, subscription, visit));
        let ending = (Some(ended_at.micros_since(began_at)), is_lost_to_service.then_some(ended_at));
        notify(cx, subscription, seen, PresenceEvent::Exit, (cause, occurred_at), ending);
    }
}

/// Whether the visit really ended, with the user still in the watcher's sight. An erased user is in no one's sight.
fn was_seen_leaving(view: View<'_>, subscription: &Subscription, seen: &SeenVisit, is_own_move: bool) -> bool {
    view.users.get(seen.user).is_some_and(|state| {
        let (catalog, position) = (view.catalog(), state.position());
        (is_own_move || !position.is_in(seen.visit.place))
            && catalog.sees(view.viewer(subscription.row.user), &catalog.users[seen.user], position)
    })
}

fn notify(
    cx: &mut Context<'_>,
    subscription: &Subscription,
    SeenVisit { user_id: user, user_row, place, visit, .. }: SeenVisit,
    event: PresenceEvent,
    (cause, occurred_at): (Cause, Time),
    (duration_us, last_seen_at): (Option<u64>, Option<Time>),
) {
    if let (VisitsKind::Presence { enter: true, .. }, PresenceEvent::Enter)
    | (VisitsKind::Presence { exit: true, .. }, PresenceEvent::Exit) = (subscription.record.kind, event)
    {
        notify_of(cx, subscription, (user_row.as_deref(), &place), visit.depth, |included| {
            let place = place.id.clone();
            Body::Presence { event, user, place, cause, occurred_at, duration_us, last_seen_at, included }
        });
    }
}

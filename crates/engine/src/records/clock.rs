//! Corrects stored times after the system's clock has stepped. `Timeline` has the arithmetic, and decides whether a
//! step shifts the clock or undoes an earlier jump.

use std::sync::Arc;

use waypost_model::{Correction, PublicationRow, Row, ShareRow, Time, UserKey};

use super::{Editor, channels::ChannelEditor, tokens};
use crate::{
    catalog::Publication,
    subscriptions::{Event, VisibilityChange},
    transaction::Timer,
};

impl Editor<'_> {
    /// Corrects the times that are not stamps, and sets every timer again. `from` is the time before the step.
    pub fn correct_times(&mut self, correction: Correction, from: Time) {
        let is_undone = matches!(correction, Correction::Undo(_));
        self.tx.timers.clear();
        self.partition.set_cause(self.rules, self.tx, None);

        self.handle(Event::ClockCorrected(correction));
        ChannelEditor { rules: self.rules, inbox: self.partition.inbox_mut(), tx: self.tx }.correct_times(correction);
        self.partition.users_mut().correct_times(self.tx, correction);
        for publication in self.catalog().publications.clone().all() {
            self.correct_publication(publication, is_undone, from);
        }
        for user in self.partition.users().keys() {
            self.correct_shares(user, is_undone);
            if !is_undone {
                tokens::keep_expired(self.rules, self.tx, user, from);
            }
        }
        for place in self.catalog().places.clone().all() {
            match correction {
                Correction::Undo(to) if place.has_lapsed() && !to.has_reached(place.record.expires_at) => {
                    self.set_lapsed(place, false);
                }
                _ => self.tx.timers.set(place.record.expires_at, Timer::PlaceExpires(place.key)),
            }
        }
        for attachment in self.rules.catalog().attachments.all().filter(|each| !self.rules.catalog().is_in_use(each)) {
            self.tx.timers.set(Some(self.rules.lapses_at(attachment)), Timer::AttachmentLapses(attachment.key));
        }
        self.arm_all_users();
        self.end_command();

        if is_undone {
            self.undo_timeouts();
        }
    }

    /// Puts back the users whom only the jump had timed out, each in a command of its own.
    fn undo_timeouts(&mut self) {
        for user in self.catalog().users.clone().all() {
            if let Some(effect) = self.partition.mover(self.rules, self.tx, user.key).undo_timeout() {
                self.partition.apply_effect(self.rules, self.tx, &effect);
                self.end_command();
            }
        }
    }

    /// A publication that a false jump sent out early goes out again at its own time. One that really expired stays
    /// expired, although the clock has gone back.
    fn correct_publication(&mut self, old: &Arc<Publication>, is_undone: bool, from: Time) {
        let (record, now, was_live) = (&old.record, self.tx.now(), old.first_live.is_some());
        if !is_undone && was_live && from.has_reached(record.expires_at) && !now.has_reached(record.expires_at) {
            self.store_publication(Some(old), PublicationRow { ended: Some(true), ..PublicationRow::clone(old) });
        } else if is_undone && was_live && !record.has_started(now) {
            self.store_publication(Some(old), PublicationRow { first_live: None, ..PublicationRow::clone(old) });
        } else if record.starts_at.is_some() || record.expires_at.is_some() || record.schedule.is_some() {
            self.rules.reindex_publication(self.tx, old);
            self.partition.publication_changed(self.rules, self.tx, old.key, Some(old));
            self.rules.reconsider_publication(self.tx, old);
        }
    }

    /// Only undoing a jump brings back a share that has expired, since a clock that is behind must reveal no one.
    fn correct_shares(&mut self, user: UserKey, is_undone: bool) {
        let (owner, now) = (self.catalog().users[user].clone(), self.tx.now());
        if owner.shares.is_empty() {
            return;
        }
        self.change_visibility(VisibilityChange::Shares(user), |editor| {
            for share in owner.shares.values() {
                if is_undone && share.expired && !now.has_reached(share.record.expires_at) {
                    editor.store_share(ShareRow { expired: false, ..ShareRow::clone(share) });
                } else {
                    editor.rules.load(editor.tx, Row::Share(share.clone()));
                }
            }
        });
    }
}

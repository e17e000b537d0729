//! The life of a standing publication: its revisions, its cancellation, and what is dropped after its end.

use std::sync::Arc;

use waypost_model::{
    AllClear, Code, Id, Priority, PublicationKey, PublicationRecord, PublicationRow, Refusal, Row, Standing, Time,
    UpdateEvent, UserDelivery,
};

use super::{
    Editor, arm_cleanup,
    updates::{Update, by_recipient},
};
use crate::{
    catalog::{Publication, Viewer},
    command::{FromDisk, Saved},
    rules::Rules,
};

/// How long after its end the engine remembers who had a publication, and the CAP messages behind it.
pub(super) const KEPT_AFTER_END_S: f64 = 7.0 * 86_400.0;
/// Each new subscriber is matched against standing publications, so members may have only a few besides alerts.
const MAX_OF_ONE_MEMBER: usize = 10;
const MAX_OF_ALL_MEMBERS: usize = 200;

/// Checks `standing`, `priority` and `drill`, and brings them into their usual form.
pub(super) fn check(
    rules: &Rules,
    viewer: Viewer<'_>,
    old: Option<&Publication>,
    record: &mut PublicationRecord,
) -> Result<(), Refusal> {
    if let Some(old) = old.filter(|old| old.cancellation().is_some()) {
        let detail = format!("the publication `{}` was cancelled; publish under another id", old.id);
        return Err(Refusal::new(Code::Cancelled, detail));
    }
    if record.priority() > Priority::Normal {
        viewer.require_staff("raise a publication's priority").map_err(|refusal| refusal.at("/priority"))?;
    }
    if record.is_drill() {
        viewer.require_staff("publish a drill").map_err(|refusal| refusal.at("/drill"))?;
    }
    if old.is_some_and(|old| old.record.is_drill() != record.is_drill()) {
        return Err(Refusal::invalid(
            "/drill",
            "a drill can't become a real publication, nor the reverse; use another id",
        ));
    }
    let must_stand = record.is_alert() || record.is_drill() || old.is_some_and(|old| old.is_standing());
    if must_stand && record.standing == Some(false) {
        let detail = "an alert, a drill and a publication that has been standing are always standing";
        return Err(Refusal::invalid("/standing", detail));
    }
    record.standing = ((must_stand || record.standing == Some(true)) && !record.is_alert()).then_some(true);
    let counted = rules.publications().standing_of_members();
    if let Some(member) = viewer.member().filter(|_| record.standing.is_some())
        && old.is_none_or(|old| !counted.contains(&old.key))
    {
        let own = counted.iter().filter(|key| rules.catalog().publications[**key].author() == Some(member));
        viewer.check_quota("standing publications", own.count(), MAX_OF_ONE_MEMBER)?;
        if counted.len() >= MAX_OF_ALL_MEMBERS {
            let detail = format!("this space's members have their {MAX_OF_ALL_MEMBERS} standing publications");
            return Err(Refusal::new(Code::QuotaExceeded, detail));
        }
    }
    Ok(())
}

impl Editor<'_> {
    /// Files the old version, and returns the state of the revision that follows it.
    fn next_revision(&mut self, old: Option<&Publication>) -> Standing {
        let revised_at = self.tx.now();
        arm_cleanup(self.tx);
        let Some((old, standing)) = old.and_then(|old| Some((old, old.standing.as_deref()?))) else {
            return Standing {
                revision: 1,
                revised_at,
                announced: 1,
                began: 1,
                cancellation: None,
                is_from_cap: false,
            };
        };
        let record = PublicationRecord { area: None, ..old.record.clone() };
        self.rules.store(self.tx, Row::Revision(Arc::new(PublicationRow { record, ..PublicationRow::clone(old) })));
        Standing { revision: standing.revision + 1, revised_at, ..standing.clone() }
    }

    /// Makes the row the next revision, and works out who is not to get it as new. Returns whether its recipients are to
    /// be told. Without `notify`, one that had expired begins again, and no one counts as having had it.
    pub(super) fn revise(
        &mut self,
        old: Option<&Publication>,
        row: &mut PublicationRow,
        notify: bool,
        deliveries: &[UserDelivery],
    ) -> bool {
        let (mut standing, now) = (self.next_revision(old), self.tx.now());
        let is_back = old.is_some_and(|old| old.has_ended(now) || old.ended.is_some()) && !row.has_ended(now);
        let begins_again = is_back && !(notify && row.record.track);
        let has_risen = old.is_some_and(|old| old.record.priority() < row.record.priority());
        let is_announced = (notify || has_risen) && row.record.track && !begins_again;
        if let Some(old) = old.filter(|old| begins_again || is_announced || has_risen || !old.is_standing()) {
            // Those whom a cap kept it from may get it now.
            let told = self.partition.told_mut();
            told.remove_publication(self.tx, old.key);
            if !begins_again && row.record.track {
                let users = by_recipient(old, deliveries).map(|own| own[0].receipt.user);
                told.add(self.tx, old.key, users.filter(|user| self.rules.catalog().users.get(*user).is_some()));
            }
        }
        if begins_again || is_announced {
            standing.announced = standing.revision;
        }
        if begins_again {
            standing.began = standing.revision;
        }
        row.standing = Some(Box::new(standing));
        is_announced
    }

    /// Ends a publication, tells its recipients, and keeps it with its record of deliveries. Doing so again changes
    /// nothing.
    pub fn cancel_publication(
        &mut self,
        viewer: Viewer<'_>,
        id: &Id,
        words: AllClear,
        disk: &FromDisk,
    ) -> Result<Saved<Publication>, Refusal> {
        let old = self.catalog().find_publication(viewer, id, self.tx.now())?.clone();
        if !viewer.manages(&old) {
            return Err(Refusal::forbidden("only its author and staff may cancel a publication"));
        }
        if old.cancellation().is_some() {
            return Ok(Saved { row: old, created: false });
        }
        if words.has_words() {
            self.rules.check_text(viewer, words.all_texts().map(String::len).sum())?;
            super::topics::check_rules(self.rules.settings(), viewer, &old.record)?;
            let is_public = super::moderation::is_public(&old.record.audience.listing, viewer.user());
            if super::moderation::needs_review(self.rules.settings(), viewer, is_public)? {
                return Err(Refusal::forbidden("this space reviews members' public posts, so cancel it with no words"));
            }
        }
        let next = self.next_revision(Some(&old));
        let standing = Standing { announced: next.revision, cancellation: Some(words), ..next };
        let row = PublicationRow { standing: Some(Box::new(standing)), ..PublicationRow::clone(&old) };
        let row = self.store_publication(Some(&old), row);
        let (event, deliveries) = (UpdateEvent::Cancelled, disk.deliveries_of(old.key));
        self.notify_recipients(&row, Update { viewer, event, earlier_priority: old.record.priority(), deliveries });
        Ok(Saved { row, created: false })
    }

    pub(super) fn remove_revisions(&mut self, key: PublicationKey) {
        self.partition.told_mut().remove_publication(self.tx, key);
        for revision in Vec::from_iter(self.catalog().earlier_revisions(key).map(|each| each.row.clone())) {
            self.rules.delete(self.tx, Row::Revision(revision));
        }
    }

    /// Takes the author out of every revision. An office's alerts outlast the accounts of its staff.
    pub(super) fn remove_author(&mut self, key: PublicationKey) {
        let without = |row: &PublicationRow| Arc::new(PublicationRow { source: None, ..row.clone() });
        for revision in Vec::from_iter(self.catalog().earlier_revisions(key).map(|each| without(each))) {
            self.rules.store(self.tx, Row::Revision(revision));
        }
        self.rules.store(self.tx, Row::Publication(without(&self.rules.catalog().publications[key])));
    }

    /// Drops the record of who was told of the publications that ended before `horizon`. Their receipts stay.
    pub(super) fn forget_told(&mut self, horizon: Time) {
        let told = self.partition.subscriptions().content.told.publications();
        for key in Vec::from_iter(told.filter(|key| horizon.has_reached(self.catalog().publications[*key].ends_at()))) {
            self.partition.told_mut().remove_publication(self.tx, key);
        }
    }
}

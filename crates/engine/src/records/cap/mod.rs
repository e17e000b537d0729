//! Applies CAP messages, which may arrive in any order.
//!
//! Messages that refer to each other make a chain. Its head is the message in force, and the chain's publications say
//! what the head says.

mod chains;
mod pairing;

use std::sync::Arc;

use waypost_model::{
    AllClear, CapAction, CapChainRow, CapContent, CapHead, CapId, CapMessage, CapOutcome, PublicationKey,
    PublicationRecord, Refusal, UpdateEvent, Version,
};

pub use self::chains::CapChains;
use self::pairing::{Fate, pair};
use super::{
    Editor, arm_cleanup,
    publications::Save,
    updates::{Update, by_recipient},
};
use crate::{
    catalog::{Publication, Viewer, share_covered},
    command::{FromDisk, Target},
};

/// A message that arrives has no author, so that no one's erasure touches its alerts.
const SENDER: Viewer<'_> = Viewer::Administrator;

impl Editor<'_> {
    pub fn apply_cap(
        &mut self,
        viewer: Viewer<'_>,
        mut message: CapMessage,
        mut warnings: Vec<String>,
        disk: &FromDisk,
    ) -> Result<CapOutcome, Refusal> {
        viewer.require_staff("send a CAP message")?;
        if let Some(chain) = self.records.cap.repeated_in(&message).cloned() {
            return Ok(self.outcome(CapAction::Unchanged, &chain, warnings));
        }
        let mut ends_at = self.tx.now();
        if let CapContent::Alert(records) = &message.content {
            for record in records {
                if record.is_broadcast() || !record.is_alert() {
                    return Err(Refusal::invalid("", "a CAP message must give an alert with an area"));
                }
                self.catalog().resolve_places(SENDER, &record.places, "/places")?;
                ends_at = ends_at.max(record.expires_at.unwrap_or(ends_at));
            }
        }
        let (mut chains, split_from) = self.records.cap.chains_of(&mut message);
        let key = chains.first().map_or_else(|| self.tx.new_key(), |chain| chain.key);
        let superseding = chains::superseding(&chains, &message);
        let head = superseding.map_or_else(|| head_of(&message), |index| chains[index].head.clone());
        let mut chain = self.records.cap.merge(self.tx, (key, head), &chains, &message, ends_at);
        chain.split_from.extend(split_from);
        let kept = superseding.map(|index| chains.remove(index).current.clone());
        let keys = chains.iter().flat_map(|chain| &chain.current);
        let old = Vec::from_iter(keys.filter_map(|key| self.catalog().publications.get(*key).cloned()));
        let (action, current) = match (kept, message.content) {
            (Some(mut kept), _) => {
                // The message may tie an older alert to the one that has replaced it.
                for publication in &old {
                    match &chain.head.cancellation {
                        Some(words) => self.cancel(publication, words.clone(), disk)?,
                        None if self.hand_over(publication, &kept, disk)? => {}
                        None => kept.push(publication.key),
                    }
                }
                warnings.push("a later message has already replaced this one".to_owned());
                (CapAction::Ignored, kept)
            }
            (None, CapContent::Cancel(_)) if old.is_empty() => {
                warnings.push("the alert that it cancels has not arrived, and will be ignored if it does".to_owned());
                (CapAction::Ignored, Vec::new())
            }
            (None, CapContent::Cancel(words)) => {
                old.iter().try_for_each(|publication| self.cancel(publication, words.clone(), disk))?;
                (CapAction::Cancelled, old.iter().map(|publication| publication.key).collect())
            }
            (None, CapContent::Alert(records)) => {
                let (action, current) = self.replace((message.id, message.is_partial), &old, records, disk)?;
                warnings.extend((action == CapAction::Ignored).then(|| "the alert has already expired".to_owned()));
                (action, current)
            }
        };

        chain.current = current;
        let outcome = self.outcome(action, &chain, warnings);
        self.records.cap.store(self.tx, Arc::new(chain));
        arm_cleanup(self.tx);
        Ok(outcome)
    }

    fn outcome(&self, action: CapAction, chain: &CapChainRow, warnings: Vec<String>) -> CapOutcome {
        let publications = chain.current.iter().filter_map(|key| self.catalog().publications.get(*key));
        CapOutcome { action, publications: publications.map(|each| each.id.clone()).collect(), warnings }
    }

    /// Makes the records take the place of the old publications, and returns the keys of those that now stand.
    fn replace(
        &mut self,
        (id, is_partial): (CapId, bool),
        old: &[Arc<Publication>],
        records: Vec<PublicationRecord>,
        disk: &FromDisk,
    ) -> Result<(CapAction, Vec<PublicationKey>), Refusal> {
        let old = Vec::from_iter(old.iter().filter(|each| each.cancellation().is_none()));
        let fates = pair(self.catalog(), &Vec::from_iter(old.iter().map(|each| &each.record)), &records);
        let mut keys = Vec::new();
        for (index, mut record) in records.into_iter().enumerate() {
            let earlier = fates.iter().position(|fate| *fate == Fate::Becomes(index)).map(|position| old[position]);
            let id = match earlier {
                Some(earlier) => earlier.id.clone(),
                None if self.tx.now().has_reached(record.expires_at) => continue,
                None => {
                    let mut ids = (1..).map(|number| id.publication_id(number));
                    ids.find(|id| self.catalog().publications.named(id).is_none()).expect("some number is free")
                }
            };
            if record.is_all_clear() {
                // An all-clear is as urgent as the warning that it ends.
                let ended = old.iter().filter(|each| share_covered(self.catalog(), &record, &each.record) > 0.0);
                record.priority = record.priority.max(ended.filter_map(|each| each.record.priority).max());
            }
            // An update that takes effect later must not suspend an alert that is in force.
            record.starts_at.take_if(|_| earlier.is_some_and(|earlier| earlier.first_live.is_some()));
            let notify = earlier.is_some_and(|earlier| is_news(&earlier.record, &record));
            let save = Save { notify, is_from_cap: true, ..Save::quiet(disk) };
            keys.push(self.save_publication(SENDER, Target::Named(id), record, save)?.row.key);
        }
        let successors = keys.clone();
        for (publication, fate) in old.iter().zip(fates) {
            match fate {
                Fate::Becomes(_) => {}
                Fate::Replaced if self.hand_over(publication, &successors, disk)? => {}
                _ if publication.has_ended(self.tx.now()) || publication.record.is_all_clear() => {}
                Fate::Dropped if !is_partial => self.cancel(publication, AllClear::default(), disk)?,
                Fate::Replaced | Fate::Dropped => keys.push(publication.key),
            }
        }
        let action = match (old.is_empty(), keys.is_empty()) {
            (false, _) => CapAction::Updated,
            (true, false) => CapAction::Created,
            (true, true) => CapAction::Ignored,
        };
        Ok((action, keys))
    }

    fn cancel(&mut self, publication: &Publication, words: AllClear, disk: &FromDisk) -> Result<(), Refusal> {
        // Cancelling an all-clear would read as a new warning.
        if publication.record.is_all_clear() {
            return Ok(());
        }
        self.cancel_publication(SENDER, &publication.id, words, disk).map(drop)
    }

    /// Ends a publication, since others now speak for its area. Its recipients who have none of those get the nearest as
    /// an update, and so its all-clear too. Returns false, and does nothing, if none of them has started.
    fn hand_over(
        &mut self,
        old: &Publication,
        successors: &[PublicationKey],
        disk: &FromDisk,
    ) -> Result<bool, Refusal> {
        let (catalog, now) = (self.catalog(), self.tx.now());
        let started =
            successors.iter().filter_map(|key| catalog.publications.get(*key)).filter(|each| each.first_live.is_some());
        let covering = started.map(|each| (share_covered(catalog, &old.record, &each.record), each));
        let heir = covering.max_by(|one, other| one.0.total_cmp(&other.0)).map(|(_, heir)| heir.clone());
        if heir.is_none() && old.first_live.is_some() {
            return Ok(false);
        }
        if let Some(heir) = heir.filter(|heir| !heir.has_ended(now) && old.cancellation().is_none()) {
            let (told, users) = (&self.partition.subscriptions().content.told, &catalog.users);
            let is_left = |user| users.get(user).is_some() && !successors.iter().any(|key| told.has(*key, user));
            let left = by_recipient(old, disk.deliveries_of(old.key)).filter(|own| is_left(own[0].receipt.user));
            let deliveries = &Vec::from_iter(left.flatten().cloned());
            self.partition.told_mut().add(self.tx, heir.key, deliveries.iter().map(|each| each.receipt.user));
            let (event, earlier_priority) = (UpdateEvent::Changed, old.record.priority());
            self.notify_recipients(&heir, Update { viewer: SENDER, event, earlier_priority, deliveries });
        }
        if !old.has_ended(now) {
            let record = PublicationRecord { starts_at: None, expires_at: Some(now), ..old.record.clone() };
            let save = Save { keeps_places: true, ..Save::quiet(disk) };
            self.save_publication(SENDER, Target::Named(old.id.clone()), record, save)?;
        }
        Ok(true)
    }
}

fn head_of(message: &CapMessage) -> CapHead {
    let cancellation = if let CapContent::Cancel(words) = &message.content { Some(words.clone()) } else { None };
    CapHead { id: message.id, sent: message.sent, version: Version::of(&message.content), cancellation }
}

/// Whether an update changes anything for its readers. Some attributes differ in every message.
fn is_news(old: &PublicationRecord, new: &PublicationRecord) -> bool {
    let differs = |name: &str| old.attrs.at(&[name.to_owned()]) != new.attrs.at(&[name.to_owned()]);
    ["event", "severity", "urgency", "certainty", "response_type"].into_iter().any(differs)
        || PublicationRecord { attrs: new.attrs.clone(), starts_at: new.starts_at, ..old.clone() } != *new
}

//! Applies CAP messages, which may arrive in any order.
//!
//! Messages that refer to each other make a chain. Its head is the message in force, and the chain's publications say
//! what the head says.

mod chains;
mod pairing;

use std::sync::Arc;

use waypost_model::{
    AllClear, CapAction, CapChainRow, CapContent, CapHead, CapId, CapMessage, CapOutcome, PublicationKey,
    PublicationRecord, Refusal, Time, Version,
};

pub use self::chains::CapChains;
use self::pairing::{Fate, pair};
use super::{Editor, arm_cleanup, publications::Save};
use crate::{
    catalog::{Publication, Viewer},
    command::{FromDisk, Target},
};

/// A message that arrives has no author, so that no one's erasure touches its alerts.
const SENDER: Viewer<'_> = Viewer::Administrator;

impl Editor<'_> {
    pub fn apply_cap(
        &mut self,
        viewer: Viewer<'_>,
        message: CapMessage,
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
        let (mut chains, message) = self.records.cap.chains_of(message);
        let key = chains.first().map_or_else(|| self.tx.new_key(), |chain| chain.key);
        let superseding = chains::superseding(&chains, &message);
        let head = superseding.map_or_else(|| head_of(&message), |index| chains[index].head.clone());
        let mut chain = self.records.cap.merge(self.tx, (key, head), &chains, &message, ends_at);
        let kept = superseding.map(|index| chains.remove(index).current.clone());
        let keys = chains.iter().flat_map(|chain| &chain.current);
        let old = Vec::from_iter(keys.filter_map(|key| self.catalog().publications.get(*key).cloned()));
        let (action, current) = match (kept, message.content) {
            (Some(kept), _) => {
                // The message may tie an older alert to the one that has replaced it.
                for publication in &old {
                    match &chain.head.cancellation {
                        Some(words) => self.cancel(publication, words.clone(), disk)?,
                        None => self.retire(publication, disk)?,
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
                let (action, current) = self.replace(message.id, &old, records, disk)?;
                warnings.extend((action == CapAction::Ignored).then(|| "the alert has already expired".to_owned()));
                (action, current)
            }
        };
        chain.retired.extend(old.iter().map(|publication| publication.key).filter(|key| !current.contains(key)));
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

    /// Makes the records take the place of the old publications, and returns the keys that they have.
    fn replace(
        &mut self,
        id: CapId,
        old: &[Arc<Publication>],
        records: Vec<PublicationRecord>,
        disk: &FromDisk,
    ) -> Result<(CapAction, Vec<PublicationKey>), Refusal> {
        let old = Vec::from_iter(old.iter().filter(|each| each.cancellation().is_none()));
        let fates = pair(self.catalog(), &Vec::from_iter(old.iter().map(|each| &each.record)), &records);
        let mut keys = Vec::new();
        for (index, record) in records.into_iter().enumerate() {
            let earlier = fates.iter().position(|fate| *fate == Fate::Becomes(index)).map(|position| old[position]);
            let id = match earlier {
                Some(earlier) => earlier.id.clone(),
                None if self.tx.now().has_reached(record.expires_at) => continue,
                None => {
                    let mut ids = (1..).map(|number| id.publication_id(number));
                    ids.find(|id| self.catalog().publications.named(id).is_none()).expect("some number is free")
                }
            };
            let notify = earlier.is_some_and(|earlier| is_news(&earlier.record, &record));
            let save = Save { notify, is_from_cap: true, ..Save::quiet(disk) };
            keys.push(self.save_publication(SENDER, Target::Named(id), record, save)?.row.key);
        }
        for (publication, fate) in old.iter().zip(fates) {
            match fate {
                Fate::Becomes(_) => {}
                Fate::Replaced => self.retire(publication, disk)?,
                Fate::Dropped if publication.has_ended(self.tx.now()) => {}
                Fate::Dropped => self.cancel(publication, AllClear::default(), disk)?,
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
        self.cancel_publication(SENDER, &publication.id, words, disk).map(drop)
    }

    /// Ends a publication in silence, since another now speaks for its area.
    fn retire(&mut self, publication: &Publication, disk: &FromDisk) -> Result<(), Refusal> {
        if !publication.has_ended(self.tx.now()) {
            let record =
                PublicationRecord { starts_at: None, expires_at: Some(self.tx.now()), ..publication.record.clone() };
            let save = Save { keeps_places: true, ..Save::quiet(disk) };
            self.save_publication(SENDER, Target::Named(publication.id.clone()), record, save)?;
        }
        Ok(())
    }

    /// Forgets the chains that ended before `horizon`, and deletes their publications that reached no one.
    pub(super) fn forget_cap_chains(&mut self, horizon: Time) {
        for chain in self.records.cap.take_ended(self.tx, horizon) {
            for &key in chain.current.iter().chain(&chain.retired) {
                let is_unused = self.catalog().publications.get(key).is_some_and(|each| {
                    horizon.has_reached(each.ends_at()) && each.standing.as_ref().is_some_and(|each| !each.was_received)
                });
                if is_unused && !self.partition.subscriptions().content.told.has_anyone(key) {
                    self.remove_publication(key);
                }
            }
        }
    }
}

fn head_of(message: &CapMessage) -> CapHead {
    let cancellation = if let CapContent::Cancel(words) = &message.content { Some(words.clone()) } else { None };
    CapHead { id: message.id, sent: message.sent, version: Version::of(&message.content), cancellation }
}

/// Whether an update changes more than the attributes, which differ in every message.
fn is_news(old: &PublicationRecord, new: &PublicationRecord) -> bool {
    PublicationRecord { attrs: new.attrs.clone(), starts_at: new.starts_at, ..old.clone() } != *new
}

//! Who and what is in a place.

use std::{cmp::Reverse, collections::BTreeMap, sync::Arc};

use foldhash::{HashMap, HashSet};
use waypost_model::{Id, PublicationKey, Time, UserKey};

use crate::Publication;

/// How many of members' publications an arrival in one place is matched against.
const MAX_MATCHED_NOTES: usize = 1000;

#[derive(Debug, Default)]
pub struct Site {
    /// Those in its descendants too.
    pub occupants: HashSet<UserKey>,
    /// Staff's live publications that name it, by id.
    pub waiting: BTreeMap<Id, Arc<Publication>>,
    notes: Option<Box<Notes>>,
    /// It changes whenever the members' publications do.
    pub notes_version: u64,
    /// How many of both have a `when`.
    pub conditional: usize,
    pub visit_counts: HashMap<UserKey, VisitCount>,
}

/// Members' live publications.
#[derive(Debug, Default)]
struct Notes {
    /// Each author's first, then each one's second and so on, so that one with many displaces no one with few.
    in_turn: BTreeMap<(usize, Reverse<PublicationKey>), Arc<Publication>>,
    turns: HashMap<PublicationKey, (UserKey, usize)>,
    counts: HashMap<UserKey, usize>,
}

#[derive(Clone, Copy, Debug)]
pub struct VisitCount {
    pub count: u64,
    /// Of the last visit.
    pub stamp: Time,
}

impl VisitCount {
    /// In place of a stamp, for a count of format 1.
    pub const UNDATED: Time = Time::MIN;
}

impl Site {
    pub fn has(&self, publication: &Publication) -> bool {
        self.waiting.contains_key(&publication.id)
            || self.notes.as_ref().is_some_and(|notes| notes.turns.contains_key(&publication.key))
    }

    pub fn has_content(&self) -> bool {
        !self.waiting.is_empty() || self.notes.is_some()
    }

    /// The members' publications that an arrival is matched against.
    pub fn notes(&self) -> impl Iterator<Item = &Arc<Publication>> {
        self.notes.iter().flat_map(|notes| notes.in_turn.values()).take(MAX_MATCHED_NOTES)
    }

    pub fn add_note(&mut self, author: UserKey, publication: Arc<Publication>) {
        let notes = self.notes.get_or_insert_default();
        let count = notes.counts.entry(author).or_default();
        notes.turns.insert(publication.key, (author, *count));
        notes.in_turn.insert((*count, Reverse(publication.key)), publication);
        *count += 1;
        self.notes_version += 1;
    }

    /// Returns whether it was there.
    pub fn remove_note(&mut self, key: PublicationKey) -> bool {
        let Some(notes) = &mut self.notes else { return false };
        let Some((author, turn)) = notes.turns.remove(&key) else { return false };
        notes.in_turn.remove(&(turn, Reverse(key)));
        match notes.counts.get_mut(&author) {
            Some(count) if *count > 1 => *count -= 1,
            _ => _ = notes.counts.remove(&author),
        }
        self.notes.take_if(|notes| notes.turns.is_empty());
        self.notes_version += 1;
        true
    }
}

//! The memory that each user's places and publications take.

use foldhash::HashMap;
use waypost_model::{PlaceKey, PublicationKey, UserKey};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Holding {
    Place(PlaceKey),
    Publication(PublicationKey),
}

#[derive(Debug, Default)]
pub struct Holdings {
    each: HashMap<Holding, (UserKey, usize)>,
    totals: HashMap<UserKey, usize>,
}

impl Holdings {
    pub fn set(&mut self, holding: Holding, holder: UserKey, bytes: usize) {
        self.remove(holding);
        self.each.insert(holding, (holder, bytes));
        *self.totals.entry(holder).or_default() += bytes;
    }

    pub fn remove(&mut self, holding: Holding) {
        let Some((holder, bytes)) = self.each.remove(&holding) else { return };
        match self.total(holder) - bytes {
            0 => self.totals.remove(&holder),
            left => self.totals.insert(holder, left),
        };
    }

    pub fn total(&self, holder: UserKey) -> usize {
        self.totals.get(&holder).copied().unwrap_or_default()
    }

    pub fn bytes_of(&self, holding: Holding) -> usize {
        self.each.get(&holding).map_or(0, |(_, bytes)| *bytes)
    }
}

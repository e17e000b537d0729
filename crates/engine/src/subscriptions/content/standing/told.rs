//! Who has had each standing publication, with a bit for each user.

use foldhash::HashMap;
use waypost_model::{PublicationKey, Row, RowKey, ToldRow, UserKey};

use crate::transaction::Transaction;

/// For each publication, the bits of each page of users. No map is empty.
#[derive(Debug, Default)]
pub struct Told(HashMap<PublicationKey, HashMap<u64, u64>>);

impl Told {
    pub fn has(&self, publication: PublicationKey, user: UserKey) -> bool {
        let (page, bit) = ToldRow::position_of(user);
        self.0.get(&publication).and_then(|pages| pages.get(&page)).is_some_and(|bits| bits & bit != 0)
    }

    pub fn publications(&self) -> impl Iterator<Item = PublicationKey> {
        self.0.keys().copied()
    }

    /// With the users sorted, it stores each page once.
    pub fn add(&mut self, tx: &mut Transaction, publication: PublicationKey, users: impl Iterator<Item = UserKey>) {
        let mut positions = users.map(ToldRow::position_of).peekable();
        while let Some((page, first)) = positions.next() {
            let bits = self.0.entry(publication).or_default().entry(page).or_default();
            *bits |= first;
            while let Some((_, bit)) = positions.next_if(|(next, _)| *next == page) {
                *bits |= bit;
            }
            tx.put(Row::Told(ToldRow { publication, page, bits: *bits }));
        }
    }

    pub fn remove_publication(&mut self, tx: &mut Transaction, publication: PublicationKey) {
        for page in self.0.remove(&publication).unwrap_or_default().into_keys() {
            tx.delete(RowKey::Told(publication, page));
        }
    }

    pub fn remove_user(&mut self, tx: &mut Transaction, user: UserKey) {
        let (page, bit) = ToldRow::position_of(user);
        self.0.retain(|&publication, pages| {
            match pages.get(&page).filter(|bits| *bits & bit != 0).map(|bits| bits & !bit) {
                None => {}
                Some(0) => {
                    pages.remove(&page);
                    tx.delete(RowKey::Told(publication, page));
                }
                Some(bits) => {
                    pages.insert(page, bits);
                    tx.put(Row::Told(ToldRow { publication, page, bits }));
                }
            }
            !pages.is_empty()
        });
    }

    pub fn restore(&mut self, row: ToldRow) {
        self.0.entry(row.publication).or_default().insert(row.page, row.bits);
    }
}

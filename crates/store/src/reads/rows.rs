//! Reading the rows that a space loads.

use std::{collections::BTreeSet, ops::RangeInclusive};

use foldhash::HashMap;
use waypost_model::{Row, RowKey, SpaceKey, UserKey, VisitCountRow};

use crate::{
    Store, StoreError,
    encoding::layout::{self, Page, Table},
    records::visit_counts::{self, Counts},
};

impl Store {
    /// Those of the rows that exist. It is not for positions, inbox heads or visit counts.
    pub fn rows(&self, space: SpaceKey, mut keys: Vec<RowKey>) -> Result<HashMap<RowKey, Row>, StoreError> {
        let (mut found, memtables) = (HashMap::default(), self.memtables(space));
        keys.retain(|key| {
            let memtables = memtables.read();
            let newest = memtables.row(*key);
            found.extend(newest.flatten().map(|row| (*key, row.clone())));
            newest.is_none()
        });
        keys.sort_unstable();
        let pages_of = |key| [Some(layout::locate(key).1), Page::in_format_1(key)].into_iter().flatten();
        let stored = self.tables.snapshot();
        for page in BTreeSet::from_iter(keys.iter().copied().flat_map(pages_of)) {
            let rows = stored.page::<Row>(Table::Rows, &page.key(space))?.into_iter().map(|row| (row.key(), row));
            found.extend(rows.filter(|(key, _)| keys.binary_search(key).is_ok()));
        }
        Ok(found)
    }

    /// The visit counts of a range of users, in order of user and place.
    pub fn visit_counts(
        &self,
        space: SpaceKey,
        users: RangeInclusive<UserKey>,
    ) -> Result<Vec<VisitCountRow>, StoreError> {
        let (is_wanted, memtables) = (|row: &VisitCountRow| users.contains(&row.user), self.memtables(space));
        let newer = Counts::from_iter(
            memtables.read().oldest_first().flat_map(|memtable| &memtable.visit_counts).copied().filter(is_wanted),
        );
        let runs_of = |page| layout::key(&[space.0, layout::VISIT_COUNTS, page]);
        let (first, end) = (runs_of(layout::user_page(*users.start())), runs_of(layout::user_page(*users.end()) + 1));
        let (stored, mut counts) = (self.tables.snapshot(), Counts::new());
        for run in stored.range(Table::Rows, first..end) {
            counts.extend(run?.page()?.into_iter().filter(is_wanted));
        }
        counts.extend(newer);
        Ok(visit_counts::current(counts).collect())
    }
}

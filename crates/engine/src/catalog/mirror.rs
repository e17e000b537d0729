//! A catalog that follows the changes of an engine on another node. It runs no rule.

use foldhash::HashMap;
use waypost_model::{Change, Row, RowKey};

use super::{Catalog, RestoreError, is_in_catalog, sort_for_loading};

pub struct Mirror {
    catalog: Catalog,
    /// The rows that the catalog finds only by their ids, since a deletion names just the key.
    by_key: HashMap<RowKey, Row>,
}

impl Mirror {
    /// `rows` may come in any order.
    pub fn restore(mut rows: Vec<Row>) -> Result<Self, RestoreError> {
        rows.retain(|row| is_in_catalog(row.key()) || row.key() == RowKey::Clock);
        let mut mirror = Self::of(Catalog::new(sort_for_loading(&mut rows)?));
        rows.into_iter().for_each(|row| mirror.put(row));
        Ok(mirror)
    }

    pub fn of(catalog: Catalog) -> Self {
        let users_rows = catalog.users.all().flat_map(|user| {
            (user.tokens.values().cloned().map(Row::Token))
                .chain(user.shares.values().cloned().map(Row::Share))
                .chain(user.subscriptions.values().cloned().map(Row::Subscription))
                .chain(user.channels.values().cloned().map(Row::Channel))
                .chain(user.addresses.values().cloned().map(Row::Address))
                .chain(user.devices.values().cloned().map(Row::Device))
        });
        let rows = users_rows
            .chain(catalog.entities.values().flat_map(|values| values.values().cloned().map(Row::Entity)))
            .chain(catalog.shared.values().cloned().map(Row::Shared))
            .chain(catalog.tours.values().cloned().map(Row::Tour))
            .chain(catalog.sources.values().cloned().map(Row::Source))
            .chain(catalog.groups.values().cloned().map(Row::Group));
        Self { by_key: rows.map(|row| (row.key(), row)).collect(), catalog }
    }

    pub fn catalog(&self) -> &Catalog {
        &self.catalog
    }

    /// Returns whether the changes touched a record.
    pub fn apply(&mut self, changes: &[Change]) -> bool {
        let mut has_changed = false;
        for change in changes {
            match change {
                Change::Put(Row::Clock(clock)) => self.catalog.as_of = clock.now,
                Change::Put(row) if is_in_catalog(row.key()) => {
                    self.put(row.clone());
                    has_changed = true;
                }
                Change::Delete(key) if is_in_catalog(*key) => {
                    if let Some(row) = self.by_key.remove(key).or_else(|| self.catalog.row(*key)) {
                        self.catalog.remove(&row);
                    }
                    has_changed = true;
                }
                _ => {}
            }
        }
        has_changed
    }

    fn put(&mut self, row: Row) {
        if let Row::Clock(clock) = row {
            self.catalog.as_of = clock.now;
            return;
        }
        self.catalog.put(row.clone());
        if self.catalog.row(row.key()).is_none() {
            self.by_key.insert(row.key(), row);
        }
    }
}

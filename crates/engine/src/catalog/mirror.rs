//! A catalog that follows another engine's changes. It runs no rule.

use foldhash::HashMap;
use waypost_model::{Change, Id, InboxMark, PublicationKey, Row, RowKey};

use super::{Catalog, Publication};
use crate::{RestoreError, state::is_in_catalog};

pub struct Mirror {
    catalog: Catalog,
    /// The rows that the catalog finds only by their ids, since a deletion names just the key.
    by_key: HashMap<RowKey, Row>,
}

impl Mirror {
    /// `rows` may come in any order.
    pub fn restore(mut rows: Vec<Row>) -> Result<Self, RestoreError> {
        rows.retain(|row| is_in_catalog(row.key()) || row.key() == RowKey::Clock);
        // Then every row comes after those that it names.
        rows.sort_unstable_by_key(|row| (matches!(row, Row::Publication(_)), row.key()));
        let Some(Row::Space(settings)) = rows.first() else { return Err(RestoreError::NoSettings) };
        let mut mirror = Self::of(Catalog::new(settings.clone()));
        rows.into_iter().for_each(|row| mirror.put(row));
        Ok(mirror)
    }

    pub fn of(catalog: Catalog) -> Self {
        let users_rows = catalog.users.all().flat_map(|user| {
            (user.tokens.values().cloned().map(Row::Token))
                .chain(user.shares.values().cloned().map(Row::Share))
                .chain(user.subscriptions.values().cloned().map(Row::Subscription))
                .chain(user.channels.values().cloned().map(Row::Channel))
        });
        let rows = users_rows
            .chain(catalog.entities.values().flat_map(|values| values.values().cloned().map(Row::Entity)))
            .chain(catalog.shared.values().cloned().map(Row::Shared))
            .chain(catalog.groups.values().cloned().map(Row::Group));
        Self { by_key: rows.map(|row| (row.key(), row)).collect(), catalog }
    }

    pub fn catalog(&self) -> &Catalog {
        &self.catalog
    }

    /// Returns whether they changed a record.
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
                    self.delete(*key);
                    has_changed = true;
                }
                _ => {}
            }
        }
        has_changed
    }

    fn put(&mut self, row: Row) {
        // Others hang on these, or they take care of what they replace.
        if !matches!(row, Row::User(_) | Row::Attachment(_) | Row::Place(_)) {
            self.delete(row.key());
        }
        let catalog = &mut self.catalog;
        match row {
            Row::Space(row) => catalog.space = row,
            Row::Clock(clock) => catalog.as_of = clock.now,
            Row::Analysed(order) => catalog.analysed = order,
            Row::User(row) => catalog.put_user(row),
            Row::ProfileStart(mark) => catalog.start_profile_at(mark),
            Row::Rating(row) => catalog.put_rating(row),
            Row::Place(row) => catalog.put_place(row),
            Row::Publication(row) => {
                catalog.publications.put(row.key, &row.id, Publication::new(row.clone()));
                self.set_listed(row.key, &row.record.attachments, true);
            }
            Row::Tombstone(row) => catalog.tombstones.insert_mut(row.key, row),
            Row::Attachment(row) => catalog.put_attachment(row),
            row => self.put_by_id(row),
        }
    }

    fn put_by_id(&mut self, row: Row) {
        let catalog = &mut self.catalog;
        match row.clone() {
            Row::Token(row) => catalog.put_token(row),
            Row::Share(row) => catalog.put_share(row),
            Row::Subscription(row) => catalog.put_subscription(row),
            Row::Channel(row) => catalog.put_channel(row),
            Row::Entity(row) => catalog.put_entity(row),
            Row::Shared(row) => catalog.shared.insert_mut(row.id.clone(), row),
            Row::Group(row) => catalog.put_group(row),
            _ => return,
        }
        self.by_key.insert(row.key(), row);
    }

    fn delete(&mut self, key: RowKey) {
        let catalog = &mut self.catalog;
        match key {
            RowKey::User(key) => {
                if let Some(user) = catalog.users.get(key).cloned() {
                    catalog.rating_count -= user.ratings.size();
                    catalog.users.remove(key, &user.id);
                }
            }
            RowKey::ProfileStart(user) => catalog.start_profile_at(InboxMark { user, seq: 0 }),
            RowKey::Rating(user, publication) => catalog.remove_rating(user, publication),
            RowKey::Place(key) => catalog.remove_place(key),
            RowKey::Publication(key) => {
                if let Some(publication) = catalog.publications.get(key).cloned() {
                    catalog.publications.remove(key, &publication.id);
                    self.set_listed(key, &publication.record.attachments, false);
                }
            }
            RowKey::Tombstone(key) => _ = catalog.tombstones.remove_mut(&key),
            RowKey::Attachment(key) => _ = catalog.remove_attachment(key),
            key => self.delete_by_id(key),
        }
    }

    fn delete_by_id(&mut self, key: RowKey) {
        let catalog = &mut self.catalog;
        match self.by_key.remove(&key) {
            Some(Row::Token(row)) => catalog.remove_token(&row),
            Some(Row::Share(row)) => catalog.remove_share(&row),
            Some(Row::Subscription(row)) => catalog.remove_subscription(&row),
            Some(Row::Channel(row)) => catalog.remove_channel(&row),
            Some(Row::Entity(row)) => catalog.remove_entity(&row),
            Some(Row::Shared(row)) => _ = catalog.shared.remove_mut(&row.id),
            Some(Row::Group(row)) => catalog.remove_group(&row.id),
            _ => {}
        }
    }

    fn set_listed(&mut self, publication: PublicationKey, attachments: &[Id], is_listed: bool) {
        for id in attachments {
            let Some(key) = self.catalog.attachments.named(id).map(|attachment| attachment.key) else { continue };
            self.catalog.attachments.edit(key, |attachment| match is_listed {
                true => attachment.listed_by.insert_mut(publication),
                false => _ = attachment.listed_by.remove_mut(&publication),
            });
        }
    }
}

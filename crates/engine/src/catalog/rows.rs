//! How rows become a catalog. A command, a restore and a [`Mirror`](super::Mirror) all change a catalog through
//! [`Catalog::put`] and [`Catalog::remove`], and in no other way.

use std::sync::Arc;

use rpds::RedBlackTreeMapSync;
use waypost_model::{
    InboxMark, PlaceKey, PublicationKey, PublicationRecord, Row, RowKey, SpaceRow, SubscriptionKind, UserKey, UserRow,
};

use super::{ById, Catalog, Publication, User};

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum RestoreError {
    #[error("the space's settings are missing")]
    NoSettings,
    #[error("a record belongs to user {}, who is missing", .0.0)]
    NoUser(UserKey),
}

/// Sorts stored rows so that each comes after those that it names, and returns the space's own row.
pub(crate) fn sort_for_loading(rows: &mut [Row]) -> Result<Arc<SpaceRow>, RestoreError> {
    // The order of keys does this, except that publications list attachments, whose keys sort later.
    let goes_first = |row: &Row| matches!(row, Row::Space(_) | Row::Clock(_) | Row::User(_) | Row::Attachment(_));
    // Most keys are behind a pointer, so each is read only once.
    rows.sort_by_cached_key(|row| (!goes_first(row), row.key()));
    if let Some(Row::Space(settings)) = rows.first() { Ok(settings.clone()) } else { Err(RestoreError::NoSettings) }
}

pub(crate) fn is_in_catalog(key: RowKey) -> bool {
    match key {
        RowKey::Space
        | RowKey::User(_)
        | RowKey::Token(_)
        | RowKey::Share(_)
        | RowKey::Subscription(_)
        | RowKey::Place(_)
        | RowKey::Entity(_)
        | RowKey::Publication(_)
        | RowKey::Tombstone(_)
        | RowKey::Channel(_)
        | RowKey::Attachment(_)
        | RowKey::Group(_)
        | RowKey::Rating(..)
        | RowKey::ProfileStart(_)
        | RowKey::Analysed
        | RowKey::Flag(_)
        | RowKey::App
        | RowKey::Tour(_)
        | RowKey::Address(_)
        | RowKey::Revision(..)
        | RowKey::Source(_)
        | RowKey::Device(_)
        | RowKey::Shared(_) => true,
        RowKey::Clock
        | RowKey::Cursor(_)
        | RowKey::Vector(_)
        | RowKey::Audit(_)
        | RowKey::Failure(..)
        | RowKey::Commenter(..)
        | RowKey::Appearance(..)
        | RowKey::Answer(_)
        | RowKey::Position(_)
        | RowKey::Delivered(..)
        | RowKey::InboxHead(_)
        | RowKey::ReadMark(_)
        | RowKey::Comment(..)
        | RowKey::Context(_)
        | RowKey::Reporting(_)
        | RowKey::VisitCount(..)
        | RowKey::Repeat(..)
        | RowKey::Sent(..)
        | RowKey::Dropped(..)
        | RowKey::OpenTotals(..)
        | RowKey::Totals(..)
        | RowKey::Told(..)
        | RowKey::ReadTime(..)
        | RowKey::VagueFix(_)
        | RowKey::CapChain(_)
        | RowKey::Heard(_)
        | RowKey::State(..)
        | RowKey::Near(..) => false,
    }
}

impl Catalog {
    /// Adds a row, or replaces its earlier version. The row must be [in the catalog](is_in_catalog).
    pub(crate) fn put(&mut self, row: Row) {
        match row {
            Row::Space(row) => self.space = row,
            Row::Analysed(order) => self.analysed = order,
            Row::User(row) => self.put_user(row),
            Row::Token(row) => {
                self.tokens.insert_mut(row.hash, (row.user, row.grant()));
                if let Some(device) = row.record.as_ref().and_then(|record| record.device.clone()) {
                    self.token_devices.insert_mut(row.hash, device);
                }
                self.users.edit(row.user, |user| user.tokens.insert_mut(row.id.clone(), row));
            }
            Row::Share(row) => self.put_share(row),
            Row::Device(row) => self.put_device(row),
            Row::Subscription(row) => {
                if matches!(row.record.kind, SubscriptionKind::Related(_)) {
                    self.related_subscriptions.insert_mut(row.key, ());
                }
                self.users.edit(row.user, |user| user.subscriptions.insert_mut(row.id.clone(), row));
            }
            Row::Shared(row) => self.shared.insert_mut(row.id.clone(), row),
            Row::Channel(row) => self.users.edit(row.user, |user| user.channels.insert_mut(row.id.clone(), row)),
            Row::Rating(row) => self.users.edit(row.user, |user| {
                self.rating_count += usize::from(!user.ratings.contains_key(&row.publication));
                user.ratings.insert_mut(row.publication, row);
            }),
            Row::ProfileStart(mark) => self.users.edit(mark.user, |user| user.profile_start_seq = mark.seq),
            Row::Group(row) => self.put_group(row),
            Row::App(record) => self.app = record,
            Row::Address(row) => self.users.edit(row.user, |user| user.addresses.insert_mut(row.id.clone(), row)),
            Row::Revision(row) => self.revisions.insert_mut((row.key, row.revision()), Publication::new(row)),
            Row::Source(row) => self.sources.insert_mut(row.id.clone(), row),
            Row::Tour(row) => self.tours.insert_mut(row.id.clone(), row),
            Row::Flag(row) => self.flags.put(row.key, &row.id.clone(), row),
            Row::Place(row) => {
                self.free_aliases_of(row.key);
                row.record.aliases.iter().for_each(|alias| self.aliases.insert_mut(alias.clone(), row.key));
                self.places.put(row.key, &row.id.clone(), row);
            }
            Row::Entity(row) => {
                let mut values = self.entities.get(&row.attribute).cloned().unwrap_or_else(ById::new_sync);
                values.insert_mut(row.value.clone(), row.clone());
                self.entities.insert_mut(row.attribute.clone(), values);
            }
            Row::Publication(row) => {
                if let Some(old) = self.publications.get(row.key).cloned() {
                    self.set_listed(row.key, &old.record, false);
                }
                self.set_listed(row.key, &row.record, true);
                self.publications.put(row.key, &row.id.clone(), Publication::new(row));
            }
            Row::Tombstone(row) => self.tombstones.insert_mut(row.key, row),
            Row::Attachment(row) => self.put_attachment(row),
            row => unreachable!("a catalog does not hold {:?}", row.key()),
        }
    }

    /// Removes the version of this row that the catalog has.
    pub(crate) fn remove(&mut self, row: &Row) {
        match row {
            Row::User(row) => {
                self.rating_count -= self.users.get(row.key).map_or(0, |user| user.ratings.size());
                if let Some(old) = self.users.get(row.key).map(|user| user.row.clone()) {
                    self.unindex_moderation(&old);
                }
                self.users.remove(row.key, &row.id);
            }
            Row::Token(row) => {
                self.tokens.remove_mut(&row.hash);
                self.token_devices.remove_mut(&row.hash);
                self.users.edit(row.user, |user| _ = user.tokens.remove_mut(&row.id));
            }
            Row::Share(row) => self.remove_share(row),
            Row::Device(row) => self.remove_device(row),
            Row::Subscription(row) => {
                self.related_subscriptions.remove_mut(&row.key);
                self.users.edit(row.user, |user| _ = user.subscriptions.remove_mut(&row.id));
            }
            Row::Shared(row) => _ = self.shared.remove_mut(&row.id),
            Row::Channel(row) => self.users.edit(row.user, |user| _ = user.channels.remove_mut(&row.id)),
            Row::Rating(row) => self.users.edit(row.user, |user| {
                self.rating_count -= usize::from(user.ratings.remove_mut(&row.publication));
            }),
            Row::ProfileStart(mark) => self.users.edit(mark.user, |user| user.profile_start_seq = 0),
            Row::Group(row) => self.remove_group(&row.id),
            Row::Tour(row) => _ = self.tours.remove_mut(&row.id),
            Row::Address(row) => self.users.edit(row.user, |user| _ = user.addresses.remove_mut(&row.id)),
            Row::Revision(row) => _ = self.revisions.remove_mut(&(row.key, row.revision())),
            Row::Source(row) => _ = self.sources.remove_mut(&row.id),
            Row::Flag(row) => self.flags.remove(row.key, &row.id),
            Row::Place(row) => {
                self.free_aliases_of(row.key);
                self.places.remove(row.key, &row.id);
            }
            Row::Entity(row) => match self.entities.get(&row.attribute).map(|values| values.remove(&row.value)) {
                Some(values) if !values.is_empty() => self.entities.insert_mut(row.attribute.clone(), values),
                _ => _ = self.entities.remove_mut(&row.attribute),
            },
            Row::Publication(row) => {
                self.set_listed(row.key, &row.record, false);
                self.publications.remove(row.key, &row.id);
            }
            Row::Tombstone(row) => _ = self.tombstones.remove_mut(&row.key),
            Row::Attachment(row) => _ = self.remove_attachment(row.key),
            // A catalog always has these.
            Row::Space(_) | Row::App(_) | Row::Analysed(_) => {}
            row => unreachable!("a catalog does not hold {:?}", row.key()),
        }
    }

    /// The row with this key, for the kinds of row that the catalog files by key. The others are filed by id.
    pub(super) fn row(&self, key: RowKey) -> Option<Row> {
        Some(match key {
            RowKey::User(key) => Row::User(self.users.get(key)?.row.clone()),
            RowKey::Rating(user, publication) => Row::Rating(*self.users.get(user)?.ratings.get(&publication)?),
            RowKey::ProfileStart(user) => {
                Row::ProfileStart(InboxMark { user, seq: self.users.get(user)?.profile_start_seq })
            }
            RowKey::Place(key) => Row::Place(self.places.get(key)?.clone()),
            RowKey::Publication(key) => Row::Publication(self.publications.get(key)?.row.clone()),
            RowKey::Revision(key, number) => Row::Revision(self.revisions.get(&(key, number))?.row.clone()),
            RowKey::Flag(key) => Row::Flag(self.flags.get(key)?.clone()),
            RowKey::Tombstone(key) => Row::Tombstone(self.tombstones.get(&key)?.clone()),
            RowKey::Attachment(key) => Row::Attachment(self.attachments.get(key)?.row.clone()),
            _ => return None,
        })
    }

    fn put_user(&mut self, row: Arc<UserRow>) {
        let old = self.users.get(row.key).map(|user| user.row.clone());
        old.iter().for_each(|old| self.unindex_moderation(old));
        self.index_moderation(&row);
        if old.is_some() {
            self.users.edit(row.key, |user| user.row = row);
        } else {
            let user = User {
                row: row.clone(),
                tokens: ById::new_sync(),
                shares: ById::new_sync(),
                subscriptions: ById::new_sync(),
                channels: ById::new_sync(),
                addresses: ById::new_sync(),
                devices: ById::new_sync(),
                attachment_bytes: 0,
                ratings: RedBlackTreeMapSync::new_sync(),
                profile_start_seq: 0,
            };
            self.users.put(row.key, &row.id, Arc::new(user));
        }
    }

    fn free_aliases_of(&mut self, key: PlaceKey) {
        for alias in self.places.get(key).into_iter().flat_map(|place| place.record.aliases.iter()) {
            self.aliases.remove_mut(alias);
        }
    }

    /// A publication may still list an attachment that has been deleted.
    fn set_listed(&mut self, publication: PublicationKey, record: &PublicationRecord, is_listed: bool) {
        for id in record.all_attachments() {
            if let Some(key) = self.attachments.named(id).map(|attachment| attachment.key) {
                self.attachments.edit(key, |attachment| match is_listed {
                    true => attachment.listed_by.insert_mut(publication),
                    false => _ = attachment.listed_by.remove_mut(&publication),
                });
            }
        }
    }
}

//! A user's addresses.

use std::sync::Arc;

use waypost_model::{
    AddressRecord, AddressRow, Code, Id, PlaceRow, ROW_BYTES, Refusal, Row, RowKey, Site, stored_bytes,
};

use super::Editor;
use crate::{catalog::Viewer, command::Saved};

/// Every standing publication is tested against each of a user's addresses, so this binds every role.
const MAX_ADDRESSES: usize = 20;

impl Editor<'_> {
    pub fn put_address(
        &mut self,
        viewer: Viewer<'_>,
        user: &Id,
        id: Id,
        record: AddressRecord,
    ) -> Result<Saved<AddressRow>, Refusal> {
        let user = self.catalog().acting_for(viewer, user)?;
        let old = user.addresses.get(&id).map(|old| old.key);
        let place = match &record.site {
            Site::Point { .. } => None,
            Site::Place(id) => {
                Some(self.catalog().resolve_place(Viewer::User(user), id).map_err(|refusal| refusal.at("/place"))?.key)
            }
        };
        if old.is_none() && user.addresses.size() >= MAX_ADDRESSES {
            return Err(Refusal::new(
                Code::QuotaExceeded,
                format!("over the limit of {MAX_ADDRESSES} addresses per user"),
            ));
        }
        self.rules.check_room(viewer, old.map(RowKey::Address), ROW_BYTES + stored_bytes(&record))?;
        let user = user.key;
        let row = Arc::new(AddressRow { key: old.unwrap_or_else(|| self.tx.new_key()), user, id, record, place });
        self.rules.store(self.tx, Row::Address(row.clone()));
        self.partition.offer_standing(self.rules, self.tx, user);
        Ok(Saved { row, created: old.is_none() })
    }

    /// Points addresses at a place of staff's that has the id of one that was deleted, so that they still get alerts.
    pub(super) fn relink_addresses(&mut self, place: &PlaceRow) {
        let users = self.rules.addresses().users_naming(&place.id).filter(|_| place.owner.is_none());
        let rows = users.flat_map(|user| self.catalog().users[user].addresses.values());
        let is_stale =
            |row: &&Arc<AddressRow>| row.record.site == Site::Place(place.id.clone()) && row.place != Some(place.key);
        for row in Vec::from_iter(rows.filter(is_stale).cloned()) {
            self.rules.store(
                self.tx,
                Row::Address(Arc::new(AddressRow { place: Some(place.key), ..AddressRow::clone(&row) })),
            );
        }
    }

    pub fn delete_address(&mut self, viewer: Viewer<'_>, user: &Id, id: &Id) -> Result<(), Refusal> {
        let row = self.catalog().find_address(viewer, user, id)?.clone();
        self.rules.delete(self.tx, Row::Address(row));
        Ok(())
    }
}

//! Users' devices, by their own ids and by those that other systems give them.

use std::sync::Arc;

use waypost_model::{DeviceRow, Id, LastHeard, Refusal, Time};

use super::{Catalog, User, Viewer};

impl User {
    /// Whether a higher device than this one had been heard at that time, and was not yet stale.
    pub fn is_outranked(&self, heard: &LastHeard, device: Option<&Id>, at: Time) -> bool {
        heard.outranks(device, at, |id| self.devices.get(id).map(|row| &row.record))
    }
}

impl Catalog {
    pub fn find_device(&self, viewer: Viewer<'_>, user: &Id, id: &Id) -> Result<&Arc<DeviceRow>, Refusal> {
        self.acting_for(viewer, user)?.devices.get(id).ok_or_else(|| Refusal::not_found("device", id))
    }

    pub fn device_by_external_id(&self, external_id: &str) -> Option<(&User, &DeviceRow)> {
        let row = self.external_ids.get(external_id)?;
        Some((self.users.get(row.user)?, row))
    }

    pub(super) fn put_device(&mut self, row: Arc<DeviceRow>) {
        self.remove_device(&row);
        if let Some(external_id) = &row.record.external_id {
            self.external_ids.insert_mut(external_id.clone(), row.clone());
        }
        self.users.edit(row.user, |user| user.devices.insert_mut(row.id.clone(), row));
    }

    /// Removes whichever version of the device the catalog has.
    pub(super) fn remove_device(&mut self, row: &DeviceRow) {
        let old = self.users.get(row.user).and_then(|user| user.devices.get(&row.id));
        if let Some(external_id) = old.and_then(|old| old.record.external_id.as_ref()) {
            self.external_ids.remove_mut(external_id);
        }
        self.users.edit(row.user, |user| _ = user.devices.remove_mut(&row.id));
    }
}

//! A user's devices.

use std::sync::Arc;

use waypost_model::{Code, DeviceRecord, DeviceRow, Id, ROW_BYTES, Refusal, Row, RowKey};

use crate::{
    catalog::{User, Viewer},
    command::Saved,
    rules::Rules,
    transaction::Transaction,
};

const MAX_DEVICES: usize = 20;

pub fn put(
    rules: &mut Rules,
    tx: &mut Transaction,
    viewer: Viewer<'_>,
    (user, id): (&Id, Id),
    record: DeviceRecord,
) -> Result<Saved<DeviceRow>, Refusal> {
    let catalog = rules.catalog();
    let user = catalog.acting_for(viewer, user)?;
    check_editor(viewer, user)?;
    if record.stale_after_s() > DeviceRecord::MAX_STALE_AFTER_S {
        let detail = format!("`stale_after_s` can be at most {}, which is a day", DeviceRecord::MAX_STALE_AFTER_S);
        return Err(Refusal::invalid("/stale_after_s", detail));
    }
    let old = user.devices.get(&id);
    if record.external_id.as_ref() != old.and_then(|old| old.record.external_id.as_ref()) {
        // Whoever has a tracker's id gets its positions as their own.
        viewer.require_service("change a device's `external_id`").map_err(|refusal| refusal.at("/external_id"))?;
        if let Some((owner, other)) = record.external_id.as_ref().and_then(|id| catalog.device_by_external_id(id)) {
            let detail = format!("the device `{}` of `{}` has that `external_id`", other.id, owner.id);
            return Err(Refusal::new(Code::AliasTaken, detail).at("/external_id"));
        }
    }
    if old.is_none() && user.devices.size() >= MAX_DEVICES {
        return Err(Refusal::new(Code::QuotaExceeded, format!("over the limit of {MAX_DEVICES} devices per user")));
    }
    let old = old.map(|old| old.key);
    rules.check_room(viewer, old.map(RowKey::Device), ROW_BYTES)?;
    let (key, by_service) = (old.unwrap_or_else(|| tx.new_key()), viewer.is_service());
    let row = Arc::new(DeviceRow { key, user: user.key, id, record, by_service });
    rules.store(tx, Row::Device(row.clone()));
    Ok(Saved { row, created: old.is_none() })
}

pub fn delete(rules: &mut Rules, tx: &mut Transaction, viewer: Viewer<'_>, user: &Id, id: &Id) -> Result<(), Refusal> {
    let row = rules.catalog().find_device(viewer, user, id)?.clone();
    check_editor(viewer, &rules.catalog().users[row.user])?;
    rules.delete(tx, Row::Device(row));
    Ok(())
}

/// A driver must not be able to rank their phone above the tracker that the office set up.
fn check_editor(viewer: Viewer<'_>, user: &User) -> Result<(), Refusal> {
    match user.devices.values().any(|device| device.by_service) {
        true => viewer.require_service("change the devices of a user for whom a service has saved one"),
        false => Ok(()),
    }
}

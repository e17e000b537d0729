//! A user's devices, and which of them says where the user is.

use std::cmp::Reverse;

use minicbor::{Decode, Encode};

use crate::{Id, Key, Time, UserKey};

/// With more devices than this, the one that was heard longest ago is forgotten.
const MAX_HEARD: usize = 8;

/// A device that has no record has the default one.
#[derive(Clone, Debug, Default, PartialEq, Encode, Decode)]
pub struct DeviceRecord {
    #[n(0)]
    pub priority: i32,
    /// What another system calls the device, such as a tracker's IMEI. It is unique in the space.
    #[n(1)]
    pub external_id: Option<Id>,
    #[n(2)]
    pub stale_after_s: Option<f64>,
}

impl DeviceRecord {
    pub const DEFAULT_STALE_AFTER_S: f64 = 300.0;
    pub const MAX_STALE_AFTER_S: f64 = 86_400.0;

    /// For how long after each of its reports the device outranks lower ones.
    pub fn stale_after_s(&self) -> f64 {
        self.stale_after_s.unwrap_or(Self::DEFAULT_STALE_AFTER_S)
    }
}

#[derive(Clone, Debug, PartialEq, Encode, Decode)]
pub struct DeviceRow {
    #[n(0)]
    pub key: Key,
    #[n(1)]
    pub user: UserKey,
    #[n(2)]
    pub id: Id,
    #[n(3)]
    pub record: DeviceRecord,
    /// A service saved it last.
    #[n(4)]
    pub by_service: bool,
}

/// The time of each device's newest report, and whether that said that it is parked. Reports that name no device count
/// as one device, `None`.
#[derive(Clone, Debug, Default, PartialEq, Encode, Decode)]
#[cbor(transparent)]
pub struct LastHeard(#[n(0)] Vec<(Option<Id>, Time, bool)>);

impl LastHeard {
    pub fn note(&mut self, device: Option<&Id>, at: Time, is_parked: bool) {
        if let Some((_, last, was_parked)) = self.0.iter_mut().find(|(each, ..)| each.as_ref() == device) {
            if at >= *last {
                (*last, *was_parked) = (at, is_parked);
            }
            return;
        }
        if self.0.len() >= MAX_HEARD {
            self.0.sort_by_key(|(_, last, _)| Reverse(*last));
            self.0.pop();
        }
        self.0.push((device.cloned(), at, is_parked));
    }

    pub fn forget(&mut self, device: Option<&Id>) {
        self.0.retain(|(each, ..)| each.as_ref() != device);
    }

    pub fn times_mut(&mut self) -> impl Iterator<Item = &mut Time> {
        self.0.iter_mut().map(|(_, last, _)| last)
    }

    /// Whether a higher device was not yet stale at that time. Of equal priorities, a named device is higher than
    /// none, and then the id that sorts first.
    pub fn outranks<'a>(
        &self,
        device: Option<&Id>,
        at: Time,
        record_of: impl Fn(&Id) -> Option<&'a DeviceRecord>,
    ) -> bool {
        let priority = |device: Option<&Id>| device.and_then(&record_of).map_or(0, |record| record.priority);
        self.0.iter().filter(|(other, ..)| other.as_ref() != device).any(|(other, last, is_parked)| {
            let (other, record) = (other.as_ref(), other.as_ref().and_then(&record_of));
            // A parked tracker sleeps, and the van must not then follow its driver's phone home.
            let stale_after_s = match *is_parked && priority(other) > priority(device) {
                true => DeviceRecord::MAX_STALE_AFTER_S,
                false => record.map_or(DeviceRecord::DEFAULT_STALE_AFTER_S, DeviceRecord::stale_after_s),
            };
            at < last.plus_seconds(stale_after_s)
                && (priority(other), other.map(Reverse)) > (priority(device), device.map(Reverse))
        })
    }
}

/// Only a user whose reports have named a device has this row.
#[derive(Clone, Debug, PartialEq, Encode, Decode)]
pub struct HeardRow {
    #[n(0)]
    pub user: UserKey,
    #[n(1)]
    pub devices: LastHeard,
    /// The device that gave the user's current fix.
    #[n(2)]
    pub of_fix: Option<Id>,
}

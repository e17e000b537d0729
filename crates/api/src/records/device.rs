//! A user's devices.

use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;
use utoipa::ToSchema;
use waypost_model::{DeviceRecord, DeviceRow};

use crate::common::{
    edit::Shown,
    values::{Amount, Name},
};

/// One of the things that report where a user is. A device that has no record has these defaults.
#[skip_serializing_none]
#[derive(Deserialize, Serialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct DeviceFields {
    /// Of the devices that have been heard lately, only the highest moves the user.
    #[schema(default = 0)]
    priority: Option<i32>,
    /// For how long after each of its reports the device outranks lower ones.
    #[schema(default = 300, maximum = 86_400)]
    stale_after_s: Option<Amount>,
    /// What another system calls the device, such as a tracker's IMEI. It is unique in the space, and only a service
    /// may change it.
    external_id: Option<Name>,
}

impl From<DeviceFields> for DeviceRecord {
    fn from(DeviceFields { priority, stale_after_s, external_id }: DeviceFields) -> Self {
        let stale_after_s = stale_after_s.map(|seconds| seconds.0);
        Self { priority: priority.unwrap_or(0), external_id: external_id.map(|id| id.0), stale_after_s }
    }
}

#[derive(Serialize, ToSchema)]
pub struct Device {
    id: Name,
    #[serde(flatten)]
    pub fields: DeviceFields,
}

impl Shown for Device {}

impl From<&DeviceRow> for Device {
    fn from(DeviceRow { id, record, .. }: &DeviceRow) -> Self {
        let (priority, stale_after_s) = (Some(record.priority), Some(Amount(record.stale_after_s())));
        Self {
            id: id.into(),
            fields: DeviceFields { priority, stale_after_s, external_id: record.external_id.clone().map(Name) },
        }
    }
}

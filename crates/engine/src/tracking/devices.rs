//! What is known of the devices that report for one user. Only the row is stored.

use std::sync::Arc;

use waypost_model::{Id, PlaceKey, ReportingRow, Row, Time};

use super::{Mover, device_clock::DeviceClock};
use crate::command::Beacon;

/// With more devices than this, the clock that was used longest ago is forgotten.
const MAX_CLOCKS: usize = 4;

#[derive(Debug)]
pub struct Devices {
    pub row: ReportingRow,
    /// Each device's clock, by the id of its token. The most recently used is last.
    clocks: Vec<(Option<Id>, DeviceClock)>,
    /// The place of the network that the last good fix overruled.
    pub stuck_network: Option<PlaceKey>,
    pub nearest_beacon: Option<NearestBeacon>,
}

#[derive(Debug)]
pub struct NearestBeacon {
    pub beacon: Beacon,
    pub heard_at: Time,
    /// The first farther beacon since `heard_at`. If it comes again, a whole scan has passed without the nearest.
    pub runner_up: Option<Id>,
}

impl Devices {
    pub fn clock(&mut self, token: Option<&Id>) -> &mut DeviceClock {
        let index = self.clocks.iter().position(|(id, _)| id.as_ref() == token);
        let entry = index.map_or_else(|| (token.cloned(), DeviceClock::default()), |index| self.clocks.remove(index));
        self.clocks.drain(..self.clocks.len().saturating_sub(MAX_CLOCKS - 1));
        self.clocks.reserve_exact(1);
        &mut self.clocks.push_mut(entry).1
    }

    /// Copies the clocks' confirmed offsets to the row. Returns whether that changed it.
    pub fn record_offsets(&mut self) -> bool {
        let offsets = || self.clocks.iter().filter_map(|(token, clock)| Some((token, clock.confirmed_offset_us()?)));
        let stored = &mut self.row.clock_offsets;
        if offsets().count() == stored.len() && offsets().all(|new| stored.iter().any(|old| (&old.0, old.1) == new)) {
            return false;
        }
        *stored = offsets().map(|(token, offset_us)| (token.clone(), offset_us)).collect();
        stored.sort_unstable();
        true
    }
}

impl From<ReportingRow> for Devices {
    fn from(row: ReportingRow) -> Self {
        let clocks = row.clock_offsets.iter().map(|(token, offset)| (token.clone(), DeviceClock::with_offset(*offset)));
        Self { clocks: clocks.collect(), row, stuck_network: None, nearest_beacon: None }
    }
}

impl Mover<'_> {
    pub(super) fn devices(&mut self) -> &mut Devices {
        let empty = || ReportingRow { user: self.key, problems: Vec::new(), clock_offsets: Vec::new() };
        self.user.devices.get_or_insert_with(|| Box::new(empty().into()))
    }

    pub(super) fn store_devices(&mut self) {
        let row = Arc::new(self.devices().row.clone());
        self.tx.put(Row::Reporting(row));
    }
}

//! A fix that is too vague to move its user. Its centre still counts for standing publications, until a better fix
//! comes or it times out.

use std::sync::Arc;

use waypost_model::{Fix, Row, RowKey, Time, VagueFixRow};

use super::Mover;
use crate::transaction::Timer;

impl Mover<'_> {
    pub(super) fn set_vague_fix(&mut self, fix: Option<Fix>) {
        let stamp = self.rules.timeline().stamp(self.tx.now());
        self.user.vague = fix.map(|fix| Arc::new(VagueFixRow { user: self.key, fix, stamp }));
        self.index.vague_fixes.set(self.key, fix.map(Fix::point));
        match &self.user.vague {
            Some(row) => self.tx.put(Row::VagueFix(row.clone())),
            None => self.tx.delete(RowKey::VagueFix(self.key)),
        }
        self.arm_vague_fix();
    }

    fn vague_fix_expires_at(&self) -> Option<Time> {
        Some(self.rules.timeline().time_of(self.user.vague.as_ref()?.stamp).plus_seconds(self.presence_ttl_s()))
    }

    pub(super) fn arm_vague_fix(&mut self) {
        let due = self.vague_fix_expires_at();
        self.tx.timers.set_no_later(due, Timer::VagueFixExpires(self.key));
    }

    /// Handles [`Timer::VagueFixExpires`], which fires early if another vague fix has come since it was set.
    pub fn expire_vague_fix(&mut self) {
        if self.tx.now().has_reached(self.vague_fix_expires_at()) {
            self.set_vague_fix(None);
        } else {
            self.arm_vague_fix();
        }
    }
}

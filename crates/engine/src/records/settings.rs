//! The space's own record.

use std::sync::Arc;

use waypost_model::{Refusal, Row, SpaceRecord, SpaceRow};

use super::Editor;
use crate::catalog::Viewer;

impl Editor<'_> {
    pub fn put_space(&mut self, viewer: Viewer<'_>, record: SpaceRecord) -> Result<Arc<SpaceRow>, Refusal> {
        viewer.require_service("change a space's settings")?;
        let old = self.catalog().space.clone();
        if old.record == record {
            return Ok(old);
        }
        let mut affected = Vec::new();
        if old.record.topic_rules != record.topic_rules {
            affected.extend(self.catalog().publications.all().map(|publication| publication.key));
        }
        let row = SpaceRow { record, expired_before: old.inbox_horizon(self.tx.now()), ..SpaceRow::clone(&old) };
        self.change_topic_rights(affected, |editor| editor.store_settings(row));

        let new = self.catalog().space.clone();
        if old.record.presence_ttl_s != new.record.presence_ttl_s {
            self.partition.users().keys().into_iter().for_each(|user| self.arm_timeout(user));
        }
        if old.record.guest_idle_s != new.record.guest_idle_s {
            self.partition.users().keys().into_iter().for_each(|user| self.arm_guest(user));
        }
        if old.record.visit_retention_s != new.record.visit_retention_s {
            self.partition.users().arm_visit_counts(&new, self.tx);
        }
        if old.record.timezone != new.record.timezone {
            self.reconsider_schedules(None);
        }
        Ok(new)
    }

    pub fn delete_space(&mut self, viewer: Viewer<'_>) -> Result<(), Refusal> {
        if viewer.user().is_some() {
            return Err(Refusal::forbidden("only the administrator may delete a space"));
        }
        self.store_settings(SpaceRow { deleted: true, ..SpaceRow::clone(&self.catalog().space) });
        self.tx.timers.clear();
        Ok(())
    }

    pub(super) fn store_settings(&mut self, row: SpaceRow) {
        self.rules.store(self.tx, Row::Space(Arc::new(row)));
    }
}

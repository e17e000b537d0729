//! The space's own record.

use std::sync::Arc;

use waypost_model::{Refusal, Row, SpaceRecord, SpaceRow};

use crate::{Reply, Space, Viewer, state::Timers};

impl Space {
    pub(crate) fn put_space(&mut self, viewer: Viewer<'_>, record: SpaceRecord) -> Result<Reply, Refusal> {
        viewer.require_service("change a space's settings")?;
        let old = self.catalog.space.clone();
        if old.record != record {
            let expired_before = old.inbox_horizon(self.now);
            let mut affected = Vec::new();
            if old.record.topic_rules != record.topic_rules {
                affected.extend(self.catalog.publications.all().map(|publication| publication.key));
            }
            let row = SpaceRow { record, expired_before, ..SpaceRow::clone(&old) };
            self.change_topic_rights(affected, |space| space.store_settings(row));
            if old.record.presence_ttl_s != self.catalog.space.record.presence_ttl_s {
                self.all_users().into_iter().for_each(|user| self.arm_timeout(user));
            }
            if old.record.guest_idle_s != self.catalog.space.record.guest_idle_s {
                self.all_users().into_iter().for_each(|user| self.arm_guest(user));
            }
            if old.record.visit_retention_s != self.catalog.space.record.visit_retention_s {
                self.arm_visit_counts();
            }
            if old.record.timezone != self.catalog.space.record.timezone {
                self.reconsider_schedules(None);
            }
        }
        Ok(Reply::Space(self.catalog.space.clone()))
    }

    pub(crate) fn delete_space(&mut self, viewer: Viewer<'_>) -> Result<Reply, Refusal> {
        if viewer.user().is_some() {
            return Err(Refusal::forbidden("only the administrator may delete a space"));
        }
        self.store_settings(SpaceRow { deleted: true, ..SpaceRow::clone(&self.catalog.space) });
        self.timers = Timers::default();
        Ok(Reply::Done)
    }

    pub(crate) fn store_settings(&mut self, row: SpaceRow) {
        self.catalog.space = Arc::new(row);
        self.journal.put(Row::Space(self.catalog.space.clone()));
    }
}

//! Sources, and their health.

use std::sync::Arc;

use waypost_model::{
    Body, Code, Id, Priority, Refusal, Role, Row, SourceEvent, SourceHealth, SourceKind, SourceRecord, SourceRow,
};

use super::Editor;
use crate::{
    catalog::Viewer,
    command::{Poll, Saved},
    inbox::Draft,
};

const MAX_SOURCES: usize = 100;

/// A source of positions reports for anyone, which staff may not do.
fn require_trust(viewer: Viewer<'_>, record: &SourceRecord) -> Result<(), Refusal> {
    match record.kind {
        SourceKind::Cap => Ok(()),
        SourceKind::Mqtt(_) => viewer.require_service("change a source of positions"),
    }
}

impl Editor<'_> {
    /// A source keeps its health unless it gets another URL or topic.
    pub fn put_source(
        &mut self,
        viewer: Viewer<'_>,
        id: Id,
        record: SourceRecord,
    ) -> Result<Saved<SourceRow>, Refusal> {
        viewer.require_staff("save a source")?;
        let old = self.catalog().sources.get(&id).cloned();
        old.iter().map(|old| &old.record).chain([&record]).try_for_each(|record| require_trust(viewer, record))?;
        if old.is_none() && self.catalog().sources.size() >= MAX_SOURCES {
            return Err(Refusal::new(Code::OverLimit, format!("over the limit of {MAX_SOURCES} sources in a space")));
        }
        let health = old.as_ref().filter(|old| old.record.address == record.address).map(|old| old.health.clone());
        let key = old.as_ref().map_or_else(|| self.tx.new_key(), |old| old.key);
        let row = Arc::new(SourceRow { key, id, record, health: health.unwrap_or_default() });
        self.rules.store(self.tx, Row::Source(row.clone()));
        Ok(Saved { row, created: old.is_none() })
    }

    pub fn delete_source(&mut self, viewer: Viewer<'_>, id: &Id) -> Result<(), Refusal> {
        let row = self.catalog().find_source(viewer, id)?.clone();
        require_trust(viewer, &row.record)?;
        self.rules.delete(self.tx, Row::Source(row));
        Ok(())
    }

    /// Tells staff and services when the source goes stale, and when it recovers.
    pub fn note_poll(&mut self, viewer: Viewer<'_>, id: &Id, record: &SourceRecord, poll: Poll) -> Result<(), Refusal> {
        if viewer.user().is_some() {
            return Err(Refusal::forbidden("only the server may say what it has polled"));
        }
        let Some(old) = self.catalog().sources.get(id).filter(|row| row.record == *record).cloned() else {
            return Ok(());
        };
        let (now, polled_at) = (self.tx.now(), Some(self.tx.now()));
        let health = match poll {
            Poll::Read { entries, refused, dropped } => SourceHealth {
                polled_at,
                succeeded_at: polled_at,
                failure: None,
                is_stale: false,
                entries,
                refused,
                dropped,
            },
            Poll::Failed(cause) => {
                let since = old.health.failure.as_ref().map_or(now, |(since, _)| now.min(*since));
                let is_stale = old.health.is_stale || now >= since.plus_seconds(record.stale_after_s());
                SourceHealth { polled_at, failure: Some((since, cause)), is_stale, ..old.health.clone() }
            }
        };
        if health.is_stale != old.health.is_stale {
            let event = if health.is_stale { SourceEvent::Stale } else { SourceEvent::Recovered };
            let body = Arc::new(Body::Source { event, source: id.clone() });
            for user in self.rules.catalog().users.all().filter(|user| user.record.role != Role::Member) {
                self.partition.notify(Draft { priority: Priority::High, ..Draft::direct(user.key, body.clone()) });
            }
        }
        self.rules.store(self.tx, Row::Source(Arc::new(SourceRow { health, ..SourceRow::clone(&old) })));
        Ok(())
    }
}

//! The results of a run of one space's commands, on their way from the actor to the committer.

use std::sync::Arc;

use waypost_engine::{Catalog, Outcome};
use waypost_model::{AttachmentRow, Change, Key, RowKey, Time};
use waypost_store::{Batch, StoreError};

use super::{SpaceHandle, Wakeup, responder::Answers};
use crate::readers::{PositionChange, WakeEvent};

type OnPublish = Box<dyn FnOnce(Vec<Arc<AttachmentRow>>) + Send>;

pub struct Chunk {
    pub(crate) space: Arc<SpaceHandle>,
    pub batches: Vec<Batch>,
    pub answers: Answers,
    /// Called just before readers see the chunk, with the attachments that it deletes.
    pub on_publish: Option<OnPublish>,
    /// When the engine's next timer is due. `None` if the chunk does not come from this server's engine.
    pub(crate) next_timer: Option<Time>,
    pub(crate) change_count: usize,
    pub(crate) catalog: Option<Catalog>,
    pub(crate) changes_catalog: bool,
    pub(crate) position_changes: Vec<PositionChange>,
    pub(crate) events: Vec<WakeEvent>,
    pub(crate) channels: Vec<Wakeup>,
    pub(crate) deleted_attachments: Vec<Key>,
    pub(crate) moves: usize,
    pub(crate) notifications: usize,
}

impl Chunk {
    /// Packs the changes. This runs on the engine's thread, in parallel with the committer's previous sync.
    pub fn new(space: Arc<SpaceHandle>, outcome: Outcome, answers: Answers) -> Result<Self, StoreError> {
        let (Outcome { changes, catalog }, key) = (outcome, space.key);
        let batch = (!changes.is_empty()).then(|| Batch::pack(key, changes)).transpose()?;
        Ok(Self::of(space, Vec::from_iter(batch), catalog, answers))
    }

    /// Builds a chunk from packed batches. Pass a `catalog` only if the batches changed it.
    pub fn of(space: Arc<SpaceHandle>, batches: Vec<Batch>, catalog: Option<Catalog>, answers: Answers) -> Self {
        let changes = || batches.iter().flat_map(Batch::changes);
        let position_changes: Vec<PositionChange> = changes().filter_map(PositionChange::of).collect();
        let mut events: Vec<WakeEvent> = changes().filter_map(WakeEvent::of).collect();
        events.dedup();
        let deleted =
            |change: &Change| if let Change::Delete(RowKey::Attachment(key)) = change { Some(*key) } else { None };
        Self {
            space,
            answers,
            on_publish: None,
            next_timer: None,
            change_count: batches.iter().map(|batch| batch.changes().len()).sum(),
            changes_catalog: catalog.is_some(),
            deleted_attachments: catalog.iter().flat_map(|_| changes()).filter_map(deleted).collect(),
            catalog,
            moves: position_changes.iter().filter(|change| change.is_move()).count(),
            position_changes,
            events,
            channels: changes().filter_map(Wakeup::after).collect(),
            notifications: changes().filter(|change| matches!(change, Change::Notify(_))).count(),
            batches,
        }
    }

    /// Appends the next chunk of the same space, so that the two are committed as one.
    pub fn absorb(&mut self, next: Self) {
        self.batches.extend(next.batches);
        self.answers.extend(next.answers);
        self.change_count += next.change_count;
        self.next_timer = next.next_timer.or(self.next_timer);
        self.catalog = next.catalog.or(self.catalog.take());
        self.changes_catalog |= next.changes_catalog;
        self.position_changes.extend(next.position_changes);
        self.events.extend(next.events);
        self.channels.extend(next.channels);
        self.deleted_attachments.extend(next.deleted_attachments);
        self.moves += next.moves;
        self.notifications += next.notifications;
    }

    /// Makes the chunk's catalog and positions visible to readers.
    pub(crate) fn publish(&mut self) {
        if let Some(on_publish) = self.on_publish.take() {
            let before = self.space.catalog();
            let deleted = self.deleted_attachments.iter().filter_map(|key| before.attachments.get(*key));
            on_publish(deleted.map(|attachment| attachment.row.clone()).collect());
        }
        self.space.publish(self.catalog.take(), std::mem::take(&mut self.position_changes));
        self.next_timer.into_iter().for_each(|due| self.space.set_next_timer(due));
    }
}

//! What some commands of one space did, on its way to the committer.

use std::sync::Arc;

use waypost_engine::{Catalog, Outcome};
use waypost_model::{AttachmentRow, Change, ChannelKey, Key, RowKey};
use waypost_store::{Batch, StoreError};

use super::{SpaceHandle, Subject, positions::Movement, responder::Answers, senders};

type OnPublish = Box<dyn FnOnce(Vec<Arc<AttachmentRow>>) + Send>;

pub struct Chunk {
    pub(super) space: Arc<SpaceHandle>,
    pub batches: Vec<Batch>,
    pub answers: Answers,
    /// Called just before readers see the chunk, with the attachments that it deletes.
    pub on_publish: Option<OnPublish>,
    pub(super) change_count: usize,
    pub(super) catalog: Option<Catalog>,
    pub(super) changes_catalog: bool,
    pub(super) movements: Vec<Movement>,
    pub(super) subjects: Vec<Subject>,
    pub(super) channels: Vec<ChannelKey>,
    pub(super) deleted_attachments: Vec<Key>,
    pub(super) moves: usize,
    pub(super) notifications: usize,
}

impl Chunk {
    /// All that can be done before the sync is done here, on the engine's thread, while the last sync goes on.
    pub fn new(space: Arc<SpaceHandle>, outcome: Outcome, answers: Answers) -> Result<Self, StoreError> {
        let (Outcome { changes, catalog }, key) = (outcome, space.key);
        let batch = (!changes.is_empty()).then(|| Batch::pack(key, changes)).transpose()?;
        Ok(Self::of(space, Vec::from_iter(batch), catalog, answers))
    }

    /// `catalog` is there if the batches changed it.
    pub fn of(space: Arc<SpaceHandle>, batches: Vec<Batch>, catalog: Option<Catalog>, answers: Answers) -> Self {
        let changes = || batches.iter().flat_map(Batch::changes);
        let movements: Vec<Movement> = changes().filter_map(Movement::of).collect();
        let mut subjects: Vec<Subject> = changes().filter_map(Subject::of).collect();
        subjects.dedup();
        let deleted =
            |change: &Change| if let Change::Delete(RowKey::Attachment(key)) = change { Some(*key) } else { None };
        Self {
            space,
            answers,
            on_publish: None,
            change_count: batches.iter().map(|batch| batch.changes().len()).sum(),
            changes_catalog: catalog.is_some(),
            deleted_attachments: catalog.iter().flat_map(|_| changes()).filter_map(deleted).collect(),
            catalog,
            moves: movements.len(),
            movements,
            subjects,
            channels: changes().filter_map(senders::concerned).collect(),
            notifications: changes().filter(|change| matches!(change, Change::Notify(_))).count(),
            batches,
        }
    }

    /// Then the two are committed as one.
    pub fn absorb(&mut self, next: Self) {
        self.batches.extend(next.batches);
        self.answers.extend(next.answers);
        self.change_count += next.change_count;
        self.catalog = next.catalog.or(self.catalog.take());
        self.changes_catalog |= next.changes_catalog;
        self.movements.extend(next.movements);
        self.subjects.extend(next.subjects);
        self.channels.extend(next.channels);
        self.deleted_attachments.extend(next.deleted_attachments);
        self.moves += next.moves;
        self.notifications += next.notifications;
    }

    /// Shows it to readers.
    pub(super) fn publish(&mut self) {
        if let Some(on_publish) = self.on_publish.take() {
            let before = self.space.catalog();
            let deleted = self.deleted_attachments.iter().filter_map(|key| before.attachments.get(*key));
            on_publish(deleted.map(|attachment| attachment.row.clone()).collect());
        }
        self.space.publish(self.catalog.take(), std::mem::take(&mut self.movements));
    }
}

//! A space's journal: the NATS stream that holds the results of all its commands, in order.

pub(crate) mod calls;
pub(crate) mod record;
mod snapshots;
mod tail;

use async_nats::jetstream::{
    ErrorCode,
    context::DeleteStreamErrorKind,
    stream::{Config, Republish},
};

use self::record::{JournalRecord, RecordBody};
use crate::nats::{
    ClusterError, Nats, NodeId, SpaceNumber,
    connection::{encode, retry},
    fenced_stream::FencedStream,
};

pub use calls::{CallAssembler, CallOutbox, CallSubscription};
pub use record::{JournalEntry, JournalPosition, SnapshotRef};
pub use snapshots::Snapshots;
pub use tail::{Tail, TailRecord, TailRecordKind};

/// One space's journal.
///
/// A node becomes the owner with [`begin_epoch`](Self::begin_epoch), and then [appends](Self::append) entries. Both
/// take the position of the last record, and return `None` if another node has written since. So only one node can
/// extend the journal, whatever the nodes believe. Followers read it with a [`Tail`].
#[derive(Clone)]
pub struct Journal {
    pub(crate) log: FencedStream,
    pub number: SpaceNumber,
    subject: String,
}

impl Journal {
    pub fn new(nats: &Nats, number: SpaceNumber) -> Self {
        let log = FencedStream { nats: nats.clone(), name: nats.stream_name(format_args!("space-{number}")) };
        Self { log, number, subject: nats.subject(format_args!("journal.{number}")) }
    }

    /// The subject on which NATS republishes each record once it is stored. So a follower needs no consumer, which
    /// would be slow to recover after a fault.
    pub(crate) fn live_subject(&self) -> String {
        self.log.nats.subject(format_args!("live.{}", self.number))
    }

    /// Creates an empty journal with a new random number.
    pub async fn create(nats: &Nats) -> Result<Self, ClusterError> {
        let journal = Self::new(nats, rand::random_range(1..1 << 48));
        let (name, subject) = (journal.log.name.clone(), journal.subject.clone());
        let republish = Republish { source: subject.clone(), destination: journal.live_subject(), headers_only: false };
        let config = Config { name, subjects: vec![subject], republish: Some(republish), ..Config::default() };
        nats.ensure_stream(config).await?;
        Ok(journal)
    }

    pub async fn delete(&self) -> Result<(), ClusterError> {
        let is_gone = |kind| match kind {
            DeleteStreamErrorKind::JetStream(error) => error.error_code() == ErrorCode::STREAM_NOT_FOUND,
            _ => false,
        };
        match self.log.nats.jetstream.delete_stream(&self.log.name).await {
            Err(error) if !is_gone(error.kind()) => Err(ClusterError::unreachable(error)),
            _ => Ok(()),
        }
    }

    /// The last record's `seq`, and the snapshots that it names.
    pub async fn end(&self) -> Result<(u64, Vec<SnapshotRef>), ClusterError> {
        let last = retry(|| self.log.last(&self.subject)).await?;
        let last = last.ok_or_else(|| ClusterError::broken_at(1, "the stream is empty"))?;
        Ok((last.sequence, self.open(last.sequence, &last.payload)?.snapshots))
    }

    pub(crate) fn open(&self, seq: u64, stored: &[u8]) -> Result<JournalRecord, ClusterError> {
        let opened = self.log.nats.open(&self.seal_name(seq), stored);
        opened.map_err(|error| error.or_damage(|cause| ClusterError::broken_at(seq, cause)))
    }

    fn seal_name(&self, seq: u64) -> String {
        format!("record {} {seq}", self.number)
    }

    /// Makes a node the owner. Returns `None` if the journal has records after `at`.
    pub async fn begin_epoch(
        &self,
        at: JournalPosition,
        snapshots: &[SnapshotRef],
        owner: NodeId,
    ) -> Result<Option<JournalPosition>, ClusterError> {
        self.append_record(at, snapshots, RecordBody::Epoch(owner)).await
    }

    /// Appends an entry, split over as many records as it needs. Returns `None` if another node has taken over.
    ///
    /// Only one append may be in flight. With two, a deposed owner's second could be stored right after its successor's
    /// first.
    pub async fn append(
        &self,
        mut at: JournalPosition,
        snapshots: &[SnapshotRef],
        entry: &JournalEntry,
    ) -> Result<Option<JournalPosition>, ClusterError> {
        let bytes = encode(entry);
        let mut parts = bytes.chunks(self.log.nats.part_bytes()).peekable();
        while let Some(part) = parts.next() {
            let part = part.to_vec().into();
            let body = if parts.peek().is_some() { RecordBody::Part(part) } else { RecordBody::LastPart(part) };
            let Some(next) = self.append_record(at, snapshots, body).await? else { return Ok(None) };
            at = next;
        }
        Ok(Some(at))
    }

    async fn append_record(
        &self,
        at: JournalPosition,
        snapshots: &[SnapshotRef],
        body: RecordBody,
    ) -> Result<Option<JournalPosition>, ClusterError> {
        let record = JournalRecord { previous: at.hash, snapshots: snapshots.to_vec(), body };
        let stored = self.log.nats.seal(&self.seal_name(at.seq + 1), &record);
        let next = at.after(&record.body, &stored);
        Ok(self.log.append(&self.subject, at.seq, stored).await?.then_some(next))
    }

    /// Drops the records that this snapshot covers.
    pub async fn trim_behind(&self, snapshot: &SnapshotRef) -> Result<(), ClusterError> {
        // NATS treats a purge up to the first record as a purge of the whole stream.
        if snapshot.at.seq == 0 { Ok(()) } else { self.log.remove_before(snapshot.at.seq + 1).await }
    }
}

//! One space's stream.

use async_nats::jetstream::{
    ErrorCode,
    context::DeleteStreamErrorKind,
    stream::{Config, Republish},
};

use super::{
    ClusterError, Entry, Nats, NodeId, Position, Snapshot, SpaceNumber,
    connection::{encode, persist},
    log::Log,
    record::{Body, Record},
};

#[derive(Clone)]
pub struct Journal {
    pub(crate) log: Log,
    pub number: SpaceNumber,
    subject: String,
}

impl Journal {
    pub fn new(nats: &Nats, number: SpaceNumber) -> Self {
        let log = Log { nats: nats.clone(), name: nats.stream_name(format_args!("space-{number}")) };
        Self { log, number, subject: nats.subject(format_args!("journal.{number}")) }
    }

    /// Where NATS repeats each record once it is stored. So a follower needs no consumer, which would be slow to come
    /// back after a fault.
    pub(crate) fn live_subject(&self) -> String {
        self.log.nats.subject(format_args!("live.{}", self.number))
    }

    /// A stream with a new number, and no record.
    pub async fn create(nats: &Nats) -> Result<Self, ClusterError> {
        let journal = Self::new(nats, rand::random_range(1..1 << 48));
        let (name, subject) = (journal.log.name.clone(), journal.subject.clone());
        let republish = Republish { source: subject.clone(), destination: journal.live_subject(), headers_only: false };
        let config = Config { name, subjects: vec![subject], republish: Some(republish), ..Config::default() };
        nats.ensure_stream(config).await?;
        Ok(journal)
    }

    pub async fn delete(&self) -> Result<(), ClusterError> {
        let is_gone = |kind| matches!(kind, DeleteStreamErrorKind::JetStream(error) if error.error_code() == ErrorCode::STREAM_NOT_FOUND);
        match self.log.nats.jetstream.delete_stream(&self.log.name).await {
            Err(error) if !is_gone(error.kind()) => Err(ClusterError::unreachable(error)),
            _ => Ok(()),
        }
    }

    /// The last record's `seq`, and the snapshots that it names.
    pub async fn end(&self) -> Result<(u64, Vec<Snapshot>), ClusterError> {
        let last = persist(|| self.log.last(&self.subject)).await?;
        let last = last.ok_or_else(|| ClusterError::broken_at(1, "the stream is empty"))?;
        Ok((last.sequence, self.open(last.sequence, &last.payload)?.snapshots))
    }

    pub(crate) fn open(&self, seq: u64, stored: &[u8]) -> Result<Record, ClusterError> {
        let opened = self.log.nats.open(&self.seal_name(seq), stored);
        opened.map_err(|error| error.or_damage(|cause| ClusterError::broken_at(seq, cause)))
    }

    fn seal_name(&self, seq: u64) -> String {
        format!("record {} {seq}", self.number)
    }

    /// Makes a node the owner. `None` if the journal has gone on past `at`.
    pub async fn begin_epoch(
        &self,
        at: Position,
        snapshots: &[Snapshot],
        owner: NodeId,
    ) -> Result<Option<Position>, ClusterError> {
        self.append_record(at, snapshots, Body::Epoch(owner)).await
    }

    /// `None` if another node has taken over. Only one may be under way: of two, a deposed owner's second could land
    /// right after its successor's first.
    pub async fn append(
        &self,
        mut at: Position,
        snapshots: &[Snapshot],
        entry: &Entry,
    ) -> Result<Option<Position>, ClusterError> {
        let bytes = encode(entry);
        let mut parts = bytes.chunks(self.log.nats.part_bytes()).peekable();
        while let Some(part) = parts.next() {
            let part = part.to_vec().into();
            let body = if parts.peek().is_some() { Body::Part(part) } else { Body::LastPart(part) };
            let Some(next) = self.append_record(at, snapshots, body).await? else { return Ok(None) };
            at = next;
        }
        Ok(Some(at))
    }

    async fn append_record(
        &self,
        at: Position,
        snapshots: &[Snapshot],
        body: Body,
    ) -> Result<Option<Position>, ClusterError> {
        let record = Record { previous: at.hash, snapshots: snapshots.to_vec(), body };
        let stored = self.log.nats.seal(&self.seal_name(at.seq + 1), &record);
        let next = at.after(&record.body, &stored);
        Ok(self.log.append(&self.subject, at.seq, stored).await?.then_some(next))
    }

    /// Drops the records that this snapshot covers.
    pub async fn trim_behind(&self, snapshot: &Snapshot) -> Result<(), ClusterError> {
        // NATS takes a purge up to the first record for one of them all.
        if snapshot.at.seq == 0 { Ok(()) } else { self.log.remove_before(snapshot.at.seq + 1).await }
    }
}

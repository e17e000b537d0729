//! Reads a journal from a position on: checks its chain, joins its parts, and then waits for more.

use std::{pin::pin, time::Duration};

use async_nats::{Message, header::NATS_SEQUENCE};
use futures_util::{StreamExt, stream};
use tokio::{
    sync::{mpsc, watch},
    time::sleep,
};
use tokio_util::task::AbortOnDropHandle;

use super::{Journal, JournalEntry, JournalPosition, SnapshotRef, record::RecordBody};
use crate::nats::{ClusterError, fenced_stream::AtSequence};

const READS_IN_FLIGHT: usize = 16;
const MAX_WAITING_STEPS: usize = 16;
const PAUSE_AFTER_ERROR: Duration = Duration::from_millis(200);

/// One record of the journal, checked and decoded.
pub struct TailRecord {
    pub position: JournalPosition,
    pub snapshots: Vec<SnapshotRef>,
    pub kind: TailRecordKind,
}

pub enum TailRecordKind {
    Epoch,
    /// A part of an entry that is not complete yet.
    Part,
    Entry(JournalEntry),
}

/// A reader of a journal. It reads ahead in its own task, so [`next`](Self::next) is safe to cancel.
pub struct Tail {
    steps: mpsc::Receiver<Result<TailRecord, ClusterError>>,
    /// The `seq` of a record that is known to exist, or `None` to make the reader ask NATS for the end.
    hints: watch::Sender<Option<u64>>,
    _task: AbortOnDropHandle<()>,
}

impl Tail {
    /// Starts reading after `from`, which must be the end of an entry or an epoch's record.
    pub fn new(journal: &Journal, from: JournalPosition) -> Self {
        let ((sender, steps), (hints, hinted)) = (mpsc::channel(MAX_WAITING_STEPS), watch::channel(None));
        let mut reader = Reader { journal: journal.clone(), position: from, parts: Vec::new(), steps: sender };
        let read = async move {
            let Err(error) = reader.run(hinted).await;
            _ = reader.steps.send(Err(error)).await;
        };
        Self { steps, hints, _task: AbortOnDropHandle::new(tokio::spawn(read)) }
    }

    /// Waits for the next record. No records follow an error.
    pub async fn next(&mut self) -> Result<TailRecord, ClusterError> {
        self.steps.recv().await.unwrap_or_else(|| Err(ClusterError::unreachable("the journal's reader has ended")))
    }

    /// Tells the reader that this record exists. NATS republishes a record at most once, so a missed one is noticed
    /// only through the next record, or through this call.
    pub fn expect(&self, seq: u64) {
        self.hints.send_replace(Some(seq));
    }

    /// Asks NATS where the journal ends.
    pub fn look(&self) {
        self.hints.send_replace(None);
    }
}

struct Reader {
    journal: Journal,
    position: JournalPosition,
    parts: Vec<u8>,
    steps: mpsc::Sender<Result<TailRecord, ClusterError>>,
}

impl Reader {
    async fn run(&mut self, mut hints: watch::Receiver<Option<u64>>) -> Result<std::convert::Infallible, ClusterError> {
        let (nats, closed) = (self.journal.log.nats.clone(), || ClusterError::unreachable("the connection is closed"));
        let mut live = nats.client.subscribe(self.journal.live_subject()).await.map_err(ClusterError::unreachable)?;
        let mut end = None;
        loop {
            match self.catch_up(end).await {
                Err(ClusterError::Unreachable(_)) => {
                    sleep(PAUSE_AFTER_ERROR).await;
                    continue;
                }
                outcome => outcome?,
            }
            tokio::select! {
                biased;
                message = live.next() => {
                    let message = message.ok_or_else(closed)?;
                    nats.note_contact();
                    end = sequence_of(&message);
                    if end == Some(self.position.seq + 1) {
                        self.take(&message.payload).await?;
                    }
                }
                hinted = hints.changed() => end = hinted.map(|()| *hints.borrow_and_update()).map_err(|_| closed())?,
            }
        }
    }

    async fn catch_up(&mut self, end: Option<u64>) -> Result<(), ClusterError> {
        if end.is_some_and(|end| end <= self.position.seq) {
            return Ok(());
        }
        let log = self.journal.log.clone();
        let end = match end {
            Some(end) => end,
            None => log.state().await?.last_sequence,
        };
        let reads = stream::iter(self.position.seq + 1..=end).map(|seq| log.read(seq));
        let mut slots = pin!(reads.buffered(READS_IN_FLIGHT));
        while let Some(slot) = slots.next().await {
            match slot? {
                AtSequence::Holds(stored) => self.take(&stored).await?,
                AtSequence::PastEnd(_) => break,
                AtSequence::Trimmed => return Err(ClusterError::Trimmed),
                AtSequence::Hole => return Err(ClusterError::broken_at(self.position.seq + 1, "it is missing")),
            }
        }
        Ok(())
    }

    async fn take(&mut self, stored: &[u8]) -> Result<(), ClusterError> {
        let seq = self.position.seq + 1;
        let record = self.journal.open(seq, stored)?;
        if record.previous != self.position.hash {
            return Err(ClusterError::broken_at(seq, "it was not written after the one that stands before it"));
        }
        self.position = self.position.after(&record.body, stored);
        let kind = match record.body {
            RecordBody::Epoch(_) => {
                self.parts = Vec::new();
                TailRecordKind::Epoch
            }
            RecordBody::Part(part) => {
                self.parts.extend_from_slice(&part);
                TailRecordKind::Part
            }
            RecordBody::LastPart(part) => {
                self.parts.extend_from_slice(&part);
                let entry = minicbor::decode(&std::mem::take(&mut self.parts));
                TailRecordKind::Entry(entry.map_err(|error| ClusterError::broken_at(seq, error))?)
            }
        };
        _ = self.steps.send(Ok(TailRecord { position: self.position, snapshots: record.snapshots, kind })).await;
        Ok(())
    }
}

fn sequence_of(message: &Message) -> Option<u64> {
    message.headers.as_ref()?.get(NATS_SEQUENCE)?.as_str().parse().ok()
}

//! What a journal holds.

use minicbor::{Decode, Encode, bytes::ByteVec};
use waypost_runtime::host::Ticket;
use xxhash_rust::xxh3::xxh3_128;

use crate::nats::NodeId;

/// Reading a record costs about as much as this many bytes, however short it is.
const LEAST_RECORD_WEIGHT: usize = 2048;

pub type Hash = [u64; 2];

pub fn split(hash: u128) -> Hash {
    [(hash >> 64) as u64, hash as u64]
}

/// One message of the stream.
#[derive(Encode, Decode)]
pub struct JournalRecord {
    /// The hash of the previous message, as it is stored.
    #[n(0)]
    pub previous: Hash,
    /// The space's snapshots, newest first. Every record lists them, so the last record alone says where to start
    /// loading.
    #[n(1)]
    pub snapshots: Vec<SnapshotRef>,
    #[n(2)]
    pub body: RecordBody,
}

#[derive(Encode, Decode)]
pub enum RecordBody {
    /// The named node owns the space from here on. Any parts of an unfinished entry are discarded.
    #[n(0)]
    Epoch(#[n(0)] NodeId),
    /// A part of an entry that continues in the next record.
    #[n(1)]
    Part(#[n(0)] ByteVec),
    #[n(2)]
    LastPart(#[n(0)] ByteVec),
}

/// The results of a run of commands. An entry with no batch only proves that its writer still owned the space.
#[derive(Default, Encode, Decode)]
pub struct JournalEntry {
    /// The changes, packed as in a single server's store.
    #[n(0)]
    pub batches: Vec<ByteVec>,
    /// The answers to the calls that other nodes forwarded.
    #[n(1)]
    pub answers: Vec<(Ticket, ByteVec)>,
}

/// How far a journal has been read or written. The default is before its first record.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Encode, Decode)]
pub struct JournalPosition {
    #[n(0)]
    pub seq: u64,
    #[n(1)]
    pub(crate) hash: Hash,
    /// The `seq` of the last epoch's record.
    #[n(2)]
    pub epoch: u64,
    #[n(3)]
    pub owner: NodeId,
    /// An estimate, in bytes, of the cost of reading all records so far.
    #[n(4)]
    pub weight: u64,
}

impl JournalPosition {
    pub(crate) fn after(self, body: &RecordBody, stored: &[u8]) -> Self {
        let seq = self.seq + 1;
        let (epoch, owner) = if let RecordBody::Epoch(node) = body { (seq, *node) } else { (self.epoch, self.owner) };
        let weight = self.weight + stored.len().max(LEAST_RECORD_WEIGHT) as u64;
        Self { seq, hash: split(xxh3_128(stored)), epoch, owner, weight }
    }
}

/// Describes a snapshot in the object store: a space's whole state at one position.
#[derive(Clone, Debug, PartialEq, Eq, Encode, Decode)]
pub struct SnapshotRef {
    #[n(0)]
    pub at: JournalPosition,
    /// A random number, which with the epoch makes the object's name.
    #[n(1)]
    pub(crate) tag: u32,
    #[n(2)]
    pub bytes: u64,
    #[n(3)]
    pub(crate) digest: Hash,
    /// When the snapshot was taken, in seconds since 1970.
    #[n(4)]
    pub taken_at_s: u64,
}

//! What a journal holds.

use minicbor::{Decode, Encode, bytes::ByteVec};
use waypost_runtime::host::Ticket;
use xxhash_rust::xxh3::xxh3_128;

use super::NodeId;

/// Reading a record costs about as much as this many bytes, however short it is.
const LEAST_RECORD_WEIGHT: usize = 2048;

pub type Hash = [u64; 2];

pub fn split(hash: u128) -> Hash {
    [(hash >> 64) as u64, hash as u64]
}

/// One message of the stream.
#[derive(Encode, Decode)]
pub struct Record {
    /// Of the message before, as it is stored.
    #[n(0)]
    pub previous: Hash,
    /// Newest first. Every record has them, so the last one alone says where to begin.
    #[n(1)]
    pub snapshots: Vec<Snapshot>,
    #[n(2)]
    pub body: Body,
}

#[derive(Encode, Decode)]
pub enum Body {
    /// This node owns the space from here on. It voids the parts of an entry that is not whole.
    #[n(0)]
    Epoch(#[n(0)] NodeId),
    /// Of an entry, which goes on in the next record.
    #[n(1)]
    Part(#[n(0)] ByteVec),
    #[n(2)]
    LastPart(#[n(0)] ByteVec),
}

/// What some commands did. One with no batch only proves that its writer still owned the space.
#[derive(Default, Encode, Decode)]
pub struct Entry {
    /// As a single server's store holds them.
    #[n(0)]
    pub batches: Vec<ByteVec>,
    /// To the calls that other nodes forwarded.
    #[n(1)]
    pub answers: Vec<(Ticket, ByteVec)>,
}

/// How far a journal has been read or written. The default is before its first record.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Encode, Decode)]
pub struct Position {
    #[n(0)]
    pub seq: u64,
    #[n(1)]
    pub(crate) hash: Hash,
    /// The `seq` of the last epoch's record.
    #[n(2)]
    pub epoch: u64,
    #[n(3)]
    pub owner: NodeId,
    /// About what it would cost to read all the records so far, in bytes.
    #[n(4)]
    pub weight: u64,
}

impl Position {
    pub(crate) fn after(self, body: &Body, stored: &[u8]) -> Self {
        let seq = self.seq + 1;
        let (epoch, owner) = if let Body::Epoch(node) = body { (seq, *node) } else { (self.epoch, self.owner) };
        let weight = self.weight + stored.len().max(LEAST_RECORD_WEIGHT) as u64;
        Self { seq, hash: split(xxh3_128(stored)), epoch, owner, weight }
    }
}

/// A space's whole state at a position, in the object store.
#[derive(Clone, Debug, PartialEq, Eq, Encode, Decode)]
pub struct Snapshot {
    #[n(0)]
    pub at: Position,
    /// With the epoch, it makes the object's name.
    #[n(1)]
    pub(crate) tag: u32,
    #[n(2)]
    pub bytes: u64,
    #[n(3)]
    pub(crate) digest: Hash,
    /// In seconds since 1970.
    #[n(4)]
    pub taken_at_s: u64,
}

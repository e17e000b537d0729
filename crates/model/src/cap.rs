//! CAP messages, as the engine takes them, and what it remembers of them.

use minicbor::{Decode, Encode};
use sha2::{Digest, Sha256};

use crate::{AllClear, Id, Key, PublicationKey, PublicationRecord, Time, Version};

/// Names a message by its sender and identifier. Its `sent` is no part of this, since references often misquote it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Encode, Decode)]
#[cbor(transparent)]
pub struct CapId(#[cbor(n(0), with = "minicbor::bytes")] [u8; 12]);

impl CapId {
    pub fn new(sender: &str, identifier: &str) -> Self {
        let digest = Sha256::new().chain_update(sender).chain_update([0]).chain_update(identifier).finalize();
        Self(std::array::from_fn(|index| digest[index]))
    }

    /// The id of a publication that the message makes. `number` counts from 1.
    pub fn publication_id(self, number: usize) -> Id {
        let digits = String::from_iter(self.0[..8].iter().map(|byte| format!("{byte:02x}")));
        let suffix = if number > 1 { format!("-{number}") } else { String::new() };
        Id::new(&format!("cap-{digits}{suffix}")).expect("it is short, and not empty")
    }
}

/// An Actual, Public message of the type Alert, Update or Cancel.
#[derive(Clone, Debug, PartialEq, Encode, Decode)]
pub struct CapMessage {
    #[n(0)]
    pub id: CapId,
    #[n(1)]
    pub references: Vec<CapId>,
    #[n(2)]
    pub sent: Time,
    #[n(3)]
    pub content: CapContent,
    /// An info was left out, since its area could not be found. So the message must end no part of an alert.
    #[n(4)]
    pub is_partial: bool,
}

#[derive(Clone, Debug, PartialEq, Encode, Decode)]
pub enum CapContent {
    /// One publication for each set of infos that say the same about the same area. There is at least one, and each has
    /// an expiry, and an area or places.
    #[n(0)]
    Alert(#[n(0)] Vec<PublicationRecord>),
    #[n(1)]
    Cancel(#[n(0)] AllClear),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Encode, Decode)]
#[cbor(index_only)]
pub enum CapAction {
    #[n(0)]
    Created,
    #[n(1)]
    Updated,
    #[n(2)]
    Cancelled,
    #[n(3)]
    Unchanged,
    #[n(4)]
    Ignored,
}

/// What a message did.
#[derive(Clone, Debug, PartialEq, Encode, Decode)]
pub struct CapOutcome {
    #[n(0)]
    pub action: CapAction,
    #[n(1)]
    pub publications: Vec<Id>,
    #[n(2)]
    pub warnings: Vec<String>,
}

/// A chain: the messages that references tie together, and the publications that they made.
#[derive(Clone, Debug, PartialEq, Encode, Decode)]
pub struct CapChainRow {
    #[n(0)]
    pub key: Key,
    #[n(1)]
    pub head: CapHead,
    /// The messages that have arrived, the head among them.
    #[n(2)]
    pub arrived: Vec<CapId>,
    /// The messages that others refer to, and that have not arrived.
    #[n(3)]
    pub awaited: Vec<CapId>,
    /// The publications of the head, or those that it cancelled.
    #[n(4)]
    pub current: Vec<PublicationKey>,

    /// The latest arrival or expiry of any of its messages.
    #[n(6)]
    pub ends_at: Time,
    /// If the chain is one part of an alert that was split: the messages from before the split, which another chain has.
    #[n(7)]
    pub split_from: Vec<CapId>,
}

/// The message of a chain that is in force.
#[derive(Clone, Debug, PartialEq, Encode, Decode)]
pub struct CapHead {
    #[n(0)]
    pub id: CapId,
    #[n(1)]
    pub sent: Time,
    /// A digest of its content.
    #[n(2)]
    pub version: Version,
    /// Set if it is a Cancel.
    #[n(3)]
    pub cancellation: Option<AllClear>,
}

/// How a space names itself in its own CAP feed.
#[derive(Clone, Debug, PartialEq, Encode, Decode)]
pub struct CapFeed {
    /// CAP's `sender`, which has no space, comma, `<` or `&`.
    #[n(0)]
    pub sender: String,
    #[n(1)]
    pub name: Option<String>,
}

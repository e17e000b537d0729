//! What the senders and the analyser tell their engine.

use std::sync::Arc;

use waypost_model::{ChannelKey, ChannelRow, Id, Lane, Likeness, Notification, Time, Trouble, UserKey};

/// What the analyser found, from the space's cursor on.
#[derive(Clone, Debug, Default)]
pub struct Analysis {
    /// It has dealt with all that was first live by this `order`.
    pub through: Time,
    /// Those of one publication stand together.
    pub suggestions: Vec<Suggestion>,
}

#[derive(Clone, Debug)]
pub struct Suggestion {
    pub user: UserKey,
    /// Those of the user's whose thresholds it reaches. The first that takes it gets it.
    pub subscriptions: Vec<Id>,
    /// Copies have the same. Of those in one analysis, a user gets the first that passes.
    pub fingerprint: u128,
    pub likeness: Likeness,
}

/// What a sender has done since it last asked for its cursor.
#[derive(Clone, Debug)]
pub struct Progress {
    pub channel: ChannelKey,
    /// What it went by. If that has been replaced, its trouble is not held against the new one.
    pub version: Option<Arc<ChannelRow>>,
    /// The stretch that it worked on.
    pub lane: Lane,
    /// It has dealt with all up to this `seq`, and nothing later is older than this.
    pub through: Option<(u64, Time)>,
    pub statuses: Vec<(Notification, SendStatus)>,
    /// The `seq` of each notification that was sent in the words of a later revision, with that revision.
    pub reworded: Vec<(u64, u32)>,
    /// Of the last try, if that failed.
    pub error: Option<String>,
    pub trouble: Option<Trouble>,
    /// The receiver wants no more.
    pub has_ended: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum SendStatus {
    Sent,
    Skipped,
    Failed(String),
}

impl Progress {
    pub fn none(channel: ChannelKey) -> Self {
        Self {
            channel,
            version: None,
            lane: Lane::Backlog,
            reworded: Vec::new(),
            through: None,
            statuses: Vec::new(),
            error: None,
            trouble: None,
            has_ended: false,
        }
    }
}

/// For `#[cbor(with)]`. Findings rest on one engine's state, so no other may be told of them.
pub mod unforwarded {
    use minicbor::{
        Decoder, Encoder,
        decode::Error as DecodeError,
        encode::{Error as EncodeError, Write},
    };

    const CAUSE: &str = "this command is for the node that made it";

    pub fn encode<C, T, W: Write>(_: &T, _: &mut Encoder<W>, _: &mut C) -> Result<(), EncodeError<W::Error>> {
        Err(EncodeError::message(CAUSE))
    }

    pub fn decode<C, T>(_: &mut Decoder<'_>, _: &mut C) -> Result<T, DecodeError> {
        Err(DecodeError::message(CAUSE))
    }
}

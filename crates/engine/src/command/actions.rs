//! What can be done to one channel or one group, whom a ban names, and how a poll went.

use minicbor::{Decode, Encode};
use waypost_model::{Address, ChannelRecord, Id, RefusedEntry, Secret, Time, TokenHash, TokenSeed};

/// The engine has no dice, so codes and keys come with the command.
#[derive(Clone, Debug, Encode, Decode)]
pub enum ChannelAction {
    #[n(0)]
    Put {
        #[n(0)]
        record: Box<ChannelRecord>,
        /// A service vouches for the address.
        #[n(1)]
        is_verified: bool,
        /// There if the limits on codes have admitted one for this address.
        #[n(2)]
        code: Option<Secret>,
        #[n(3)]
        unsubscribe_key: Secret,
    },
    #[n(1)]
    Delete,
    /// With the address for which the limits have admitted it.
    #[n(2)]
    RenewCode(#[n(0)] Secret, #[n(1)] Box<Address>),
    #[n(3)]
    Verify(#[n(0)] Secret),
    #[n(4)]
    Unsubscribe(#[n(0)] Secret),
    /// The failures from one `seq` to another.
    #[n(5)]
    Resend(#[n(0)] u64, #[n(1)] u64),
    /// Ends a failing channel's wait for its next try.
    #[n(6)]
    Retry,
    /// A test has reached the receiver, so the channel is no longer failing.
    #[n(7)]
    Recover,
}

#[derive(Clone, Debug, Encode, Decode)]
pub enum GroupAction {
    #[n(0)]
    Make {
        #[n(0)]
        name: Option<String>,
    },
    #[n(1)]
    Rename {
        #[n(0)]
        name: Option<String>,
    },
    #[n(2)]
    Delete,
    #[n(3)]
    Invite {
        #[n(0)]
        id: Id,
        #[n(1)]
        hash: TokenHash,
        #[n(2)]
        seed: TokenSeed,
        #[n(3)]
        expires_at: Option<Time>,
    },
    #[n(4)]
    Disinvite {
        #[n(0)]
        id: Id,
    },
    #[n(5)]
    Remove {
        #[n(0)]
        user: Id,
    },
}

#[derive(Clone, Debug, Encode, Decode)]
pub enum BanTarget {
    #[n(0)]
    User(#[n(0)] Id),
    /// The author of this publication, even if it is anonymous.
    #[n(1)]
    AuthorOf(#[n(0)] Id),
}

/// How one poll of a source went.
#[derive(Clone, Debug, Encode, Decode)]
pub enum Poll {
    #[n(0)]
    Read {
        #[n(0)]
        entries: u64,
        #[n(1)]
        refused: Vec<RefusedEntry>,
        #[n(2)]
        dropped: Option<u64>,
    },
    #[n(1)]
    Failed(#[n(0)] String),
}

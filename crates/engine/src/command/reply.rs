//! How a space answers.

use std::sync::Arc;

use minicbor::{Decode, Encode};
use waypost_model::{
    AddressRow, AppRecord, AttachmentRow, Attrs, CapOutcome, ChannelRow, CommentRow, CursorRow, DeviceRow, EntityRow,
    GroupRow, Id, PlaceRow, PublicationKey, Refusal, ReportProblem, ReportStatus, Reported, ShareRow, SharedRow,
    SourceRow, SpaceRow, SubscriptionKey, SubscriptionRow, Time, TokenSeed, TourRow, UserRow, Visit, shared,
};

use super::Explanation;
use crate::catalog::{Location, Publication};

#[derive(Clone, Debug, Encode, Decode)]
pub enum Reply {
    #[n(0)]
    Done,
    #[n(1)]
    Space(#[cbor(n(0), with = "shared")] Arc<SpaceRow>),
    #[n(2)]
    User {
        #[cbor(n(0), with = "shared")]
        row: Arc<UserRow>,
        #[n(1)]
        created: bool,
    },
    #[n(3)]
    Token {
        #[n(0)]
        id: Id,
        #[n(1)]
        seed: TokenSeed,
    },
    #[n(4)]
    Share {
        #[cbor(n(0), with = "shared")]
        row: Arc<ShareRow>,
        #[n(1)]
        created: bool,
    },
    #[n(5)]
    Subscription {
        #[cbor(n(0), with = "shared")]
        row: Arc<SubscriptionRow>,
        #[n(1)]
        created: bool,
    },
    #[n(6)]
    Place {
        #[cbor(n(0), with = "shared")]
        row: Arc<PlaceRow>,
        #[n(1)]
        created: bool,
    },
    #[n(7)]
    Entity {
        #[cbor(n(0), with = "shared")]
        row: Arc<EntityRow>,
        #[n(1)]
        created: bool,
    },
    #[n(8)]
    Publication {
        #[cbor(n(0), with = "shared")]
        publication: Arc<Publication>,
        #[n(1)]
        created: bool,
    },
    #[n(9)]
    Comment(#[cbor(n(0), with = "shared")] Arc<CommentRow>),
    #[n(10)]
    Reported(#[n(0)] Reported),
    #[n(11)]
    ReportedAll(#[n(0)] Vec<Result<ReportStatus, Refusal>>),
    #[n(12)]
    Location(#[n(0)] Location),
    /// Sorted.
    #[n(13)]
    Occupants(#[n(0)] Vec<Id>),
    #[n(14)]
    Situation(#[n(0)] Vec<Visit>, #[n(1)] Attrs),
    #[n(15)]
    Shared {
        #[cbor(n(0), with = "shared")]
        row: Arc<SharedRow>,
        #[n(1)]
        created: bool,
    },
    #[n(16)]
    Context(#[n(0)] Attrs),
    /// How many notifications each `max_per` has dropped, if any.
    #[n(17)]
    Dropped(#[n(0)] Vec<(SubscriptionKey, u64)>),
    #[n(18)]
    Explanation(#[n(0)] Explanation),
    #[n(19)]
    Channel {
        #[n(0)]
        channel: Channel,
        #[n(1)]
        created: bool,
    },
    #[n(20)]
    Channels(#[n(0)] Vec<Channel>),
    /// It is no refusal, since the try is counted.
    #[n(21)]
    WrongCode,
    #[n(22)]
    Attachment(#[cbor(n(0), with = "shared")] Arc<AttachmentRow>),
    #[n(23)]
    Group {
        #[cbor(n(0), with = "shared")]
        row: Arc<GroupRow>,
        #[n(1)]
        created: bool,
    },
    #[n(24)]
    Invitation {
        #[n(0)]
        id: Id,
        #[n(1)]
        seed: TokenSeed,
        #[n(2)]
        expires_at: Time,
    },
    /// Oldest first.
    #[n(25)]
    Problems(#[n(0)] Vec<ReportProblem>),
    #[n(26)]
    App(#[cbor(n(0), with = "shared")] Arc<AppRecord>),
    #[n(27)]
    Tour {
        #[cbor(n(0), with = "shared")]
        row: Arc<TourRow>,
        #[n(1)]
        created: bool,
    },
    #[n(28)]
    Address {
        #[cbor(n(0), with = "shared")]
        row: Arc<AddressRow>,
        #[n(1)]
        created: bool,
    },
    #[n(29)]
    Source {
        #[cbor(n(0), with = "shared")]
        row: Arc<SourceRow>,
        #[n(1)]
        created: bool,
    },
    #[n(30)]
    Alerts(#[n(0)] Vec<AlertInForce>),
    #[n(31)]
    Cap(#[n(0)] CapOutcome),
    #[n(32)]
    Device {
        #[cbor(n(0), with = "shared")]
        row: Arc<DeviceRow>,
        #[n(1)]
        created: bool,
    },
    /// Sorted.
    #[n(33)]
    States(#[n(0)] Vec<HeldState>),
}

/// A user for whom a state subscription has sent `began`, and not yet `ended`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Encode, Decode)]
pub struct HeldState {
    #[n(0)]
    pub subscription: Id,
    #[n(1)]
    pub user: Id,
    #[n(2)]
    pub since: Time,
}

#[derive(Clone, Debug, Encode, Decode)]
pub struct Channel {
    #[cbor(n(0), with = "shared")]
    pub row: Arc<ChannelRow>,
    #[cbor(n(1), with = "shared")]
    pub cursor: Arc<CursorRow>,
}

/// A live standing publication that a user has been told of.
#[derive(Clone, Debug, Encode, Decode)]
pub struct AlertInForce {
    #[n(0)]
    pub publication: PublicationKey,
    /// It would still be sent to the user, had they not got it.
    #[n(1)]
    pub applies: bool,
    #[n(2)]
    pub place: Option<Id>,
    #[n(3)]
    pub address: Option<Id>,
}

//! What a space can be asked, and how it answers.

use std::sync::Arc;

use waypost_model::{
    Attrs, CommentRow, EntityRow, Fix, Id, PlaceRecord, PlaceRow, PublicationRecord, Refusal, ReportStatus, Reported,
    Retry, ShareRecord, ShareRow, SharedRow, SpaceRecord, SpaceRow, SubscriptionKey, SubscriptionRecord,
    SubscriptionRow, Time, TokenHash, TokenSeed, UserRecord, UserRow, Visit, Who,
};

use crate::{Explanation, Publication};

/// A user is known by their token, so a revocation stops even the commands that were queued behind it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Caller {
    Administrator,
    Token(TokenHash),
}

#[derive(Clone, Debug)]
pub struct Request {
    pub caller: Caller,
    pub command: Command,
    /// From an `Idempotency-Key`.
    pub retry: Option<Retry>,
}

/// The id under which a record is saved.
#[derive(Clone, Debug)]
pub enum Target {
    /// The caller named it: a PUT.
    Named(Id),
    /// The server picked it at random: a POST.
    Picked(Id),
}

#[derive(Clone, Debug)]
pub enum Destination {
    Place(Id),
    Alias(Id),
    /// The first of these aliases that the caller knows, if any. A phone hears many beacons that are not ours.
    AnyAlias(Vec<Id>),
    Gone,
}

#[derive(Clone, Debug)]
pub struct Report {
    pub user: Id,
    pub to: Option<Destination>,
    pub fix: Option<Fix>,
    pub at: Option<Time>,
    /// Merged into the user's. A null removes its key.
    pub context: Attrs,
}

#[derive(Clone, Debug)]
pub enum Command {
    PutSpace(Box<SpaceRecord>),
    DeleteSpace,
    PutUser {
        id: Id,
        record: Box<UserRecord>,
    },
    DeleteUser {
        id: Id,
    },
    MakeToken {
        user: Id,
        id: Id,
        hash: TokenHash,
        seed: TokenSeed,
    },
    RevokeToken {
        user: Id,
        id: Id,
    },
    PutShare {
        user: Id,
        id: Id,
        record: Box<ShareRecord>,
    },
    DeleteShare {
        user: Id,
        id: Id,
    },
    PutSubscription {
        user: Id,
        id: Id,
        record: Box<SubscriptionRecord>,
    },
    DeleteSubscription {
        user: Id,
        id: Id,
    },
    PutShared {
        id: Id,
        record: Box<SubscriptionRecord>,
        who: Who,
    },
    DeleteShared {
        id: Id,
    },
    PutContext {
        user: Id,
        context: Attrs,
    },
    GetContext {
        user: Id,
    },
    CountDropped {
        user: Id,
    },
    /// Over all users.
    CountSharedDropped,
    Explain {
        user: Id,
        publication: Id,
    },
    SavePlace {
        target: Target,
        record: Box<PlaceRecord>,
    },
    DeletePlace {
        id: Id,
    },
    PutEntity {
        attribute: Id,
        value: Id,
        attrs: Attrs,
    },
    DeleteEntity {
        attribute: Id,
        value: Id,
    },
    SavePublication {
        target: Target,
        record: Box<PublicationRecord>,
        /// Tell those who got it.
        notify: bool,
    },
    DeletePublication {
        id: Id,
        notify: bool,
    },
    Comment {
        publication: Id,
        id: Id,
        text: String,
    },
    Report(Report),
    /// Each item is a command of its own. Those that were already refused keep their place in the answer.
    ReportAll(Vec<Result<Report, Refusal>>),
    /// As `ReportAll`, but from anyone: each report is for a user whom the caller may act for.
    ReportBacklog(Vec<Report>),
    MarkRead {
        user: Id,
        seq: u64,
    },
    Locate {
        user: Id,
    },
    ListOccupants {
        place: Id,
    },
    /// The caller's own visits and context, for a query that reads them.
    OwnSituation,
}

impl Command {
    /// Whether it may take sight or access away, and so deserves room in a queue that is otherwise full.
    pub fn may_revoke(&self) -> bool {
        matches!(
            self,
            Self::DeleteSpace
                | Self::PutUser { .. }
                | Self::DeleteUser { .. }
                | Self::RevokeToken { .. }
                | Self::PutShare { .. }
                | Self::DeleteShare { .. }
        )
    }

    /// Whether it only takes something back. It can't be done twice, so it is allowed however much its caller has spent.
    pub fn only_withdraws(&self) -> bool {
        match self {
            Self::Report(report) => matches!(report.to, Some(Destination::Gone)) && report.context.as_map().is_none(),
            Self::DeleteUser { .. }
            | Self::RevokeToken { .. }
            | Self::DeleteShare { .. }
            | Self::DeleteSubscription { .. }
            | Self::DeletePlace { .. }
            | Self::DeletePublication { .. } => true,
            _ => false,
        }
    }
}

#[derive(Clone, Debug)]
pub enum Reply {
    Done,
    Space(Arc<SpaceRow>),
    User {
        row: Arc<UserRow>,
        created: bool,
    },
    Token {
        id: Id,
        seed: TokenSeed,
    },
    Share {
        row: Arc<ShareRow>,
        created: bool,
    },
    Subscription {
        row: Arc<SubscriptionRow>,
        created: bool,
    },
    Place {
        row: Arc<PlaceRow>,
        created: bool,
    },
    Entity {
        row: Arc<EntityRow>,
        created: bool,
    },
    Publication {
        publication: Arc<Publication>,
        created: bool,
    },
    Comment(Arc<CommentRow>),
    Reported(Reported),
    ReportedAll(Vec<Result<ReportStatus, Refusal>>),
    Location(Location),
    /// Sorted.
    Occupants(Vec<Id>),
    Situation(Vec<Visit>, Attrs),
    Shared {
        row: Arc<SharedRow>,
        created: bool,
    },
    Context(Attrs),
    /// How many notifications each `max_per` has dropped, if any.
    Dropped(Vec<(SubscriptionKey, u64)>),
    Explanation(Explanation),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Location {
    /// Sorted.
    pub places: Vec<Id>,
    pub fix: Option<Fix>,
    pub at: Time,
}

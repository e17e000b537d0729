//! What a space can be asked, and how it answers.

use std::sync::Arc;

use waypost_model::{
    Address, AttachmentRecord, AttachmentRow, Attrs, ChannelKey, ChannelRecord, ChannelRow, CommentRow, CursorRow,
    EntityRow, Fix, GroupRow, Id, JwtRecord, Likeness, Notification, PlaceRecord, PlaceRow, PublicationRecord, Refusal,
    ReportStatus, Reported, Retry, Secret, ShareRecord, ShareRow, SharedRow, SpaceRecord, SpaceRow, SubscriptionKey,
    SubscriptionRecord, SubscriptionRow, Time, TokenHash, TokenSeed, Trouble, UserKey, UserRecord, UserRow, VectorRow,
    Visit, Who,
};

use crate::{Explanation, Publication};

/// A user is known by their token, so a revocation stops even the commands that were queued behind it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Caller {
    Administrator,
    Token(TokenHash),
    /// Their JWT passed the settings that were saved at that `order`.
    Signed(UserKey, Time),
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
    /// A user's visits and context, for a query or a feed that reads them. By default, the caller's.
    Situation(Option<Id>),
    Channel {
        user: Id,
        id: Id,
        action: ChannelAction,
    },
    ListCursors {
        user: Id,
    },
    /// The channels that are failing, or have ever given up a send.
    ListTroubled,
    /// From a sender. The reply has its channel and cursor, unless it was deleted.
    NoteSends(Box<Progress>),
    AddAttachment {
        id: Id,
        record: Box<AttachmentRecord>,
    },
    DeleteAttachment {
        id: Id,
    },
    AdmitGuest {
        id: Id,
        name: Option<String>,
        token: (Id, TokenHash),
    },
    RenameUser {
        id: Id,
        name: Option<String>,
    },
    /// The caller, a guest, is still about.
    Touch,
    PutJwt(Option<Box<JwtRecord>>),
    /// Makes the user whom a JWT names, unless they exist.
    AdmitSigned {
        id: Id,
        name: Option<String>,
    },
    Group {
        id: Id,
        action: GroupAction,
    },
    /// By the hash of an invitation's code.
    JoinGroup(TokenHash),
    Rate {
        user: Id,
        publication: Id,
        /// `None` takes the rating back.
        liked: Option<bool>,
    },
    ResetProfile {
        user: Id,
    },
    /// From the analyser.
    Suggest(Box<Analysis>),
    StoreVectors(Vec<Arc<VectorRow>>),
}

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

/// The engine has no dice, so codes and keys come with the command.
#[derive(Clone, Debug)]
pub enum ChannelAction {
    Put {
        record: Box<ChannelRecord>,
        /// A service vouches for the address.
        is_verified: bool,
        /// There if the limits on codes have admitted one for this address.
        code: Option<Secret>,
        unsubscribe_key: Secret,
    },
    Delete,
    /// With the address for which the limits have admitted it.
    RenewCode(Secret, Box<Address>),
    Verify(Secret),
    Unsubscribe(Secret),
    /// The failures from one `seq` to another.
    Resend(u64, u64),
}

#[derive(Clone, Debug)]
pub enum GroupAction {
    Make { name: Option<String> },
    Rename { name: Option<String> },
    Delete,
    Invite { id: Id, hash: TokenHash, seed: TokenSeed, expires_at: Option<Time> },
    Disinvite { id: Id },
    Remove { user: Id },
}

/// What a sender has done since it last asked for its cursor.
#[derive(Clone, Debug)]
pub struct Progress {
    pub channel: ChannelKey,
    /// What it went by. If that has been replaced, its trouble is not held against the new one.
    pub version: Option<Arc<ChannelRow>>,
    /// The time of the resend that it worked on. `None` for the backlog.
    pub resend: Option<Time>,
    /// It has dealt with all up to this `seq`, and nothing later is older than this.
    pub through: Option<(u64, Time)>,
    pub fates: Vec<(Notification, Fate)>,
    /// Of the last try, if that failed.
    pub error: Option<String>,
    pub trouble: Option<Trouble>,
    /// The receiver wants no more.
    pub has_ended: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Fate {
    Sent,
    Skipped,
    Failed(String),
}

impl Progress {
    pub fn none(channel: ChannelKey) -> Self {
        Self {
            channel,
            version: None,
            resend: None,
            through: None,
            fates: Vec::new(),
            error: None,
            trouble: None,
            has_ended: false,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Channel {
    pub row: Arc<ChannelRow>,
    pub cursor: Arc<CursorRow>,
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
                | Self::PutJwt(_)
                | Self::Channel { action: ChannelAction::Delete | ChannelAction::Unsubscribe(_), .. }
                | Self::Group {
                    action: GroupAction::Delete | GroupAction::Disinvite { .. } | GroupAction::Remove { .. },
                    ..
                }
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
            | Self::DeleteAttachment { .. }
            | Self::Touch
            | Self::Rate { liked: None, .. }
            | Self::ResetProfile { .. }
            | Self::Channel { action: ChannelAction::Delete, .. }
            | Self::Group {
                action: GroupAction::Delete | GroupAction::Disinvite { .. } | GroupAction::Remove { .. },
                ..
            }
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
    Channel {
        channel: Channel,
        created: bool,
    },
    Channels(Vec<Channel>),
    /// It is no refusal, since the try is counted.
    WrongCode,
    Attachment(Arc<AttachmentRow>),
    Group {
        row: Arc<GroupRow>,
        created: bool,
    },
    Invitation {
        id: Id,
        seed: TokenSeed,
        expires_at: Time,
    },
}

#[derive(Clone, Debug, PartialEq)]
pub struct Location {
    /// Sorted.
    pub places: Vec<Id>,
    pub fix: Option<Fix>,
    pub at: Time,
}

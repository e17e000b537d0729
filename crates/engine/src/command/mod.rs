//! What a space can be asked. A cluster's nodes send commands to each other, so their tags never change.

mod actions;
mod basis;
mod explanation;
mod findings;
mod reply;
mod report;

use std::sync::Arc;

use minicbor::{Decode, Encode};
use waypost_model::{
    AttachmentRecord, Attrs, CommentKey, Id, JwtRecord, PlaceRecord, ProblemCause, PublicationRecord, Refusal, Retry,
    ShareRecord, SpaceRecord, SubscriptionRecord, TokenHash, TokenRecord, TokenSeed, UserRecord, VectorRow, Who,
};

use self::findings::unforwarded;
pub use self::{
    actions::{ChannelAction, GroupAction},
    basis::{Basis, FromDisk, Lookup, StoredComment},
    explanation::{Check, Explanation, Reason, Verdict},
    findings::{Analysis, Progress, SendStatus, Suggestion},
    reply::{Channel, Reply},
    report::{Beacon, Destination, FromDevice, Report, ScanTime},
};
use crate::catalog::Caller;

#[derive(Clone, Debug, Encode, Decode)]
pub struct Request {
    #[n(0)]
    pub caller: Caller,
    #[n(1)]
    pub command: Command,
    /// From an `Idempotency-Key`.
    #[n(2)]
    pub retry: Option<Retry>,
    #[n(3)]
    pub basis: Option<Box<Basis>>,
}

/// The id under which a record is saved.
#[derive(Clone, Debug, Encode, Decode)]
pub enum Target {
    /// The caller named it: a PUT.
    #[n(0)]
    Named(#[n(0)] Id),
    /// The server picked it at random: a POST.
    #[n(1)]
    Picked(#[n(0)] Id),
}

#[derive(Clone, Debug, Encode, Decode)]
pub enum Command {
    #[n(0)]
    PutSpace(#[n(0)] Box<SpaceRecord>),
    #[n(1)]
    DeleteSpace,
    #[n(2)]
    PutUser {
        #[n(0)]
        id: Id,
        #[n(1)]
        record: Box<UserRecord>,
    },
    #[n(3)]
    DeleteUser {
        #[n(0)]
        id: Id,
    },
    #[n(4)]
    MakeToken {
        #[n(0)]
        user: Id,
        #[n(1)]
        id: Id,
        #[n(2)]
        hash: TokenHash,
        #[n(3)]
        seed: TokenSeed,
    },
    /// `MakeToken` with a name, a scope or an expiry. It has a tag of its own so that an owner of an older release
    /// refuses it. As a new field it would be ignored, and the token stored as a full one.
    #[n(55)]
    MakeTokenWith {
        #[n(0)]
        user: Id,
        #[n(1)]
        id: Id,
        #[n(2)]
        hash: TokenHash,
        #[n(3)]
        seed: TokenSeed,
        #[n(4)]
        record: Box<TokenRecord>,
    },
    #[n(5)]
    RevokeToken {
        #[n(0)]
        user: Id,
        #[n(1)]
        id: Id,
    },
    #[n(6)]
    PutShare {
        #[n(0)]
        user: Id,
        #[n(1)]
        id: Id,
        #[n(2)]
        record: Box<ShareRecord>,
    },
    #[n(7)]
    DeleteShare {
        #[n(0)]
        user: Id,
        #[n(1)]
        id: Id,
    },
    #[n(8)]
    PutSubscription {
        #[n(0)]
        user: Id,
        #[n(1)]
        id: Id,
        #[n(2)]
        record: Box<SubscriptionRecord>,
    },
    #[n(9)]
    DeleteSubscription {
        #[n(0)]
        user: Id,
        #[n(1)]
        id: Id,
    },
    #[n(10)]
    PutShared {
        #[n(0)]
        id: Id,
        #[n(1)]
        record: Box<SubscriptionRecord>,
        #[n(2)]
        who: Who,
    },
    #[n(11)]
    DeleteShared {
        #[n(0)]
        id: Id,
    },
    #[n(12)]
    PutContext {
        #[n(0)]
        user: Id,
        #[n(1)]
        context: Attrs,
    },
    #[n(13)]
    GetContext {
        #[n(0)]
        user: Id,
    },
    #[n(14)]
    CountDropped {
        #[n(0)]
        user: Id,
    },
    /// Over all users.
    #[n(15)]
    CountSharedDropped,
    #[n(16)]
    Explain {
        #[n(0)]
        user: Id,
        #[n(1)]
        publication: Id,
    },
    #[n(17)]
    SavePlace {
        #[n(0)]
        target: Target,
        #[n(1)]
        record: Box<PlaceRecord>,
    },
    #[n(18)]
    DeletePlace {
        #[n(0)]
        id: Id,
    },
    #[n(19)]
    PutEntity {
        #[n(0)]
        attribute: Id,
        #[n(1)]
        value: Id,
        #[n(2)]
        attrs: Attrs,
    },
    #[n(20)]
    DeleteEntity {
        #[n(0)]
        attribute: Id,
        #[n(1)]
        value: Id,
    },
    #[n(21)]
    SavePublication {
        #[n(0)]
        target: Target,
        #[n(1)]
        record: Box<PublicationRecord>,
        /// Tell those who got it.
        #[n(2)]
        notify: bool,
    },
    #[n(22)]
    DeletePublication {
        #[n(0)]
        id: Id,
        #[n(1)]
        notify: bool,
    },
    #[n(23)]
    Comment {
        #[n(0)]
        publication: Id,
        #[n(1)]
        id: Id,
        #[n(2)]
        text: String,
    },
    #[n(24)]
    Report(#[n(0)] Report),
    /// Each item is a command of its own. Those that were already refused keep their place in the answer.
    #[n(25)]
    ReportAll(#[n(0)] Vec<Result<Report, Refusal>>),
    /// As `ReportAll`, but from anyone: each report is for a user whom the caller may act for.
    #[n(26)]
    ReportBacklog(#[n(0)] Vec<Report>),
    #[n(27)]
    MarkRead {
        #[n(0)]
        user: Id,
        #[n(1)]
        seq: u64,
    },
    #[n(28)]
    Locate {
        #[n(0)]
        user: Id,
    },
    #[n(29)]
    ListOccupants {
        #[n(0)]
        place: Id,
    },
    /// A user's visits and context, for a query or a feed that reads them. By default, the caller's.
    #[n(30)]
    Situation(#[n(0)] Option<Id>),
    #[n(31)]
    Channel {
        #[n(0)]
        user: Id,
        #[n(1)]
        id: Id,
        #[n(2)]
        action: ChannelAction,
    },
    #[n(32)]
    ListCursors {
        #[n(0)]
        user: Id,
    },
    /// The channels that are failing, or have ever given up a send.
    #[n(33)]
    ListTroubled,
    /// From a sender. The reply has its channel and cursor, unless it was deleted.
    #[n(34)]
    NoteSends(#[cbor(n(0), with = "unforwarded")] Box<Progress>),
    #[n(35)]
    AddAttachment {
        #[n(0)]
        id: Id,
        #[n(1)]
        record: Box<AttachmentRecord>,
    },
    #[n(36)]
    DeleteAttachment {
        #[n(0)]
        id: Id,
    },
    #[n(37)]
    AdmitGuest {
        #[n(0)]
        id: Id,
        #[n(1)]
        name: Option<String>,
        #[n(2)]
        token: (Id, TokenHash),
    },
    #[n(38)]
    RenameUser {
        #[n(0)]
        id: Id,
        #[n(1)]
        name: Option<String>,
    },
    /// The caller, a guest, is still about.
    #[n(39)]
    Touch,
    #[n(40)]
    PutJwt(#[n(0)] Option<Box<JwtRecord>>),
    /// Makes the user whom a JWT names, unless they exist.
    #[n(41)]
    AdmitSigned {
        #[n(0)]
        id: Id,
        #[n(1)]
        name: Option<String>,
    },
    #[n(42)]
    Group {
        #[n(0)]
        id: Id,
        #[n(1)]
        action: GroupAction,
    },
    /// By the hash of an invitation's code.
    #[n(43)]
    JoinGroup(#[n(0)] TokenHash),
    #[n(44)]
    Rate {
        #[n(0)]
        user: Id,
        #[n(1)]
        publication: Id,
        /// `None` takes the rating back.
        #[n(2)]
        liked: Option<bool>,
    },
    #[n(45)]
    ResetProfile {
        #[n(0)]
        user: Id,
    },
    /// From the analyser.
    #[n(46)]
    Suggest(#[cbor(n(0), with = "unforwarded")] Box<Analysis>),
    #[n(47)]
    StoreVectors(#[cbor(n(0), with = "unforwarded")] Vec<Arc<VectorRow>>),
    /// It does nothing. Its answer comes after those of all commands before it.
    #[n(48)]
    Sync,
    /// The server has found the comment's `key` by its `id`.
    #[n(49)]
    DeleteComment {
        #[n(0)]
        publication: Id,
        #[n(1)]
        id: Id,
        #[n(2)]
        key: CommentKey,
    },
    #[n(50)]
    ListProblems {
        #[n(0)]
        user: Id,
    },
    /// How many of a device's points never became a report, for each cause.
    #[n(60)]
    NoteDrops {
        #[n(0)]
        user: Id,
        #[n(1)]
        token: Option<Id>,
        #[n(2)]
        drops: Vec<(ProblemCause, u64)>,
    },
}

impl Command {
    /// How many it stands for in a node's load.
    pub fn count(&self) -> usize {
        match self {
            Self::ReportAll(reports) => reports.len(),
            Self::ReportBacklog(reports) => reports.len(),
            Self::Sync => 0,
            _ => 1,
        }
    }

    /// Whether it may take sight or access away, and so deserves room in a queue that is otherwise full.
    /// On a cluster's node each of those begins with a `Sync`.
    pub fn may_revoke(&self) -> bool {
        matches!(
            self,
            Self::DeleteSpace
                | Self::Sync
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

    /// Whether its work depends on who is where it concerns, seen by its caller or not.
    pub fn searches_for_people(&self) -> bool {
        matches!(
            self,
            Self::SavePublication { .. }
                | Self::DeletePublication { .. }
                | Self::SavePlace { .. }
                | Self::DeletePlace { .. }
        )
    }

    /// Whether it only takes something back. It can't be done twice, so it is allowed however much its caller has spent.
    pub(crate) fn only_withdraws(&self) -> bool {
        match self {
            Self::Report(report) => matches!(report.to, Some(Destination::Gone)) && report.context.as_map().is_none(),
            Self::DeleteUser { .. }
            | Self::RevokeToken { .. }
            | Self::DeleteShare { .. }
            | Self::DeleteSubscription { .. }
            | Self::DeletePlace { .. }
            | Self::DeleteAttachment { .. }
            | Self::DeleteComment { .. }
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

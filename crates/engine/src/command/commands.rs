//! Every command, with the type of its reply.
//!
//! Each entry makes a struct for callers to send, and a variant of [`Command`] for queues and for the cluster. The
//! numbers are CBOR tags. A cluster's nodes send commands to each other, so a tag never changes and is never used again.

use std::sync::Arc;

use minicbor::{Decode, Encode};
use waypost_model::{
    AddressRecord, AddressRow, AllClear, AppRecord, AttachmentRecord, AttachmentRow, Attrs, CapMessage, CapOutcome,
    CommentKey, CommentRow, DeviceRecord, DeviceRow, EntityRow, Id, JwtRecord, Language, Link, PlaceRecord, PlaceRow,
    ProblemCause, PublicationRecord, Refusal, ReportProblem, Reported, ShareRecord, ShareRow, SharedRow, SourceRecord,
    SourceRow, SpaceRecord, SpaceRow, SubscriptionRecord, SubscriptionRow, TokenHash, TokenRecord, TokenSeed,
    TourRecord, TourRow, UserRecord, UserRow, VectorRow, Visit, Who,
};

use super::{
    Analysis, ChannelAction, Explanation, GroupAction, Progress, Target,
    findings::unforwarded,
    typed::{ChannelReply, DroppedCounts, GroupReply, NewToken, ReportResults, Saved, TypedCommand, commands},
};
use crate::catalog::{Location, Publication};

commands! {
    0 PutSpace(Box<SpaceRecord>) -> Arc<SpaceRow>;
    1 DeleteSpace -> ();
    2 PutUser { 0 id: Id, 1 record: Box<UserRecord> } -> Saved<UserRow>;
    3 DeleteUser { 0 id: Id } -> ();
    4 MakeToken { 0 user: Id, 1 id: Id, 2 hash: TokenHash, 3 seed: TokenSeed } -> NewToken;
    /// `MakeToken` with a name, a scope or an expiry. It has a tag of its own so that an owner of an older release
    /// refuses it. As a new field it would be ignored, and the token stored as a full one.
    55 MakeTokenWith {
        0 user: Id,
        1 id: Id,
        2 hash: TokenHash,
        3 seed: TokenSeed,
        4 record: Box<TokenRecord>,
    } -> NewToken;
    5 RevokeToken { 0 user: Id, 1 id: Id } -> ();
    6 PutShare { 0 user: Id, 1 id: Id, 2 record: Box<ShareRecord> } -> Saved<ShareRow>;
    7 DeleteShare { 0 user: Id, 1 id: Id } -> ();
    8 PutSubscription { 0 user: Id, 1 id: Id, 2 record: Box<SubscriptionRecord> } -> Saved<SubscriptionRow>;
    9 DeleteSubscription { 0 user: Id, 1 id: Id } -> ();
    10 PutShared { 0 id: Id, 1 record: Box<SubscriptionRecord>, 2 who: Who } -> Saved<SharedRow>;
    11 DeleteShared { 0 id: Id } -> ();
    12 PutContext { 0 user: Id, 1 context: Attrs } -> Attrs;
    13 GetContext { 0 user: Id } -> Attrs;
    14 CountDropped { 0 user: Id } -> DroppedCounts;
    /// Over all users.
    15 CountSharedDropped -> DroppedCounts;
    16 Explain { 0 user: Id, 1 publication: Id } -> Explanation;
    17 SavePlace { 0 target: Target, 1 record: Box<PlaceRecord> } -> Saved<PlaceRow>;
    18 DeletePlace { 0 id: Id } -> ();
    19 PutEntity { 0 attribute: Id, 1 value: Id, 2 attrs: Attrs } -> Saved<EntityRow>;
    20 DeleteEntity { 0 attribute: Id, 1 value: Id } -> ();
    21 SavePublication {
        0 target: Target,
        1 record: Box<PublicationRecord>,
        /// Tell those who got it.
        2 notify: bool,
    } -> Saved<Publication>;
    22 DeletePublication { 0 id: Id, 1 notify: bool } -> ();
    23 Comment { 0 publication: Id, 1 id: Id, 2 text: String } -> Arc<CommentRow>;
    24 Report(super::Report) -> Reported;
    /// Each item is a command of its own. Those that were already refused keep their place in the answer.
    25 ReportAll(Vec<Result<super::Report, Refusal>>) -> ReportResults;
    /// As `ReportAll`, but from anyone: each report is for a user whom the caller may act for.
    26 ReportBacklog(Vec<super::Report>) -> ReportResults;
    27 MarkRead { 0 user: Id, 1 seq: u64 } -> ();
    28 Locate { 0 user: Id } -> Location;
    29 ListOccupants { 0 place: Id } -> Vec<Id>;
    /// A user's visits and context, for a query or a feed that reads them. By default, the caller's.
    30 Situation(Option<Id>) -> (Vec<Visit>, Attrs);
    31 Channel { 0 user: Id, 1 id: Id, 2 action: ChannelAction } -> ChannelReply;
    32 ListCursors { 0 user: Id } -> Vec<super::Channel>;
    /// The channels that are failing, or have ever given up a send.
    33 ListTroubled -> Vec<super::Channel>;
    /// From a sender. The reply has its channel and cursor, unless it was deleted.
    34 NoteSends(#[cbor(with = "unforwarded")] Box<Progress>) -> Vec<super::Channel>;
    35 AddAttachment { 0 id: Id, 1 record: Box<AttachmentRecord> } -> Arc<AttachmentRow>;
    36 DeleteAttachment { 0 id: Id } -> ();
    37 AdmitGuest { 0 id: Id, 1 name: Option<String>, 2 token: (Id, TokenHash), 3 language: Option<Language> } -> Saved<UserRow>;
    38 RenameUser { 0 id: Id, 1 name: Option<String> } -> Saved<UserRow>;
    /// The caller, a guest, is still about.
    39 Touch -> ();
    40 PutJwt(Option<Box<JwtRecord>>) -> ();
    /// Makes the user whom a JWT names, unless they exist.
    41 AdmitSigned { 0 id: Id, 1 name: Option<String> } -> ();
    42 Group { 0 id: Id, 1 action: GroupAction } -> GroupReply;
    /// By the hash of an invitation's code.
    43 JoinGroup(TokenHash) -> GroupReply;
    44 Rate {
        0 user: Id,
        1 publication: Id,
        /// `None` takes the rating back.
        2 liked: Option<bool>,
    } -> ();
    45 ResetProfile { 0 user: Id } -> ();
    /// From the analyser.
    46 Suggest(#[cbor(with = "unforwarded")] Box<Analysis>) -> ();
    47 StoreVectors(#[cbor(with = "unforwarded")] Vec<Arc<VectorRow>>) -> ();
    /// It does nothing. Its answer comes after those of all commands before it.
    48 Sync -> ();
    /// The server has found the comment's `key` by its `id`.
    49 DeleteComment { 0 publication: Id, 1 id: Id, 2 key: CommentKey } -> ();
    50 ListProblems { 0 user: Id } -> Vec<ReportProblem>;
    /// How many of a device's points never became a report, for each cause.
    60 NoteDrops { 0 user: Id, 1 token: Option<Id>, 2 drops: Vec<(ProblemCause, u64)> } -> ();

    61 SetLanguage { 0 user: Id, 1 language: Option<Language> } -> Saved<UserRow>;
    62 PutApp(Box<AppRecord>) -> Arc<AppRecord>;
    63 PutTour { 0 id: Id, 1 record: Box<TourRecord> } -> Saved<TourRow>;
    64 DeleteTour { 0 id: Id } -> ();

    65 Flag {
        0 id: Id,
        1 publication: Id,
        /// The server has found the comment's key by its id.
        2 comment: Option<(CommentKey, Id)>,
        3 reason: Option<String>,
    } -> ();
    66 DismissFlag { 0 id: Id } -> ();
    /// Lets out a publication that is held.
    67 Approve { 0 publication: Id } -> Saved<Publication>;
    68 Block { 0 user: Id, 1 other: Id, 2 is_blocked: bool } -> ();
    69 Ban { 0 id: Id, 1 target: super::BanTarget } -> ();
    70 LiftBan { 0 id: Id } -> ();

    71 CancelPublication { 0 id: Id, 1 words: Box<AllClear> } -> Saved<Publication>;
    72 ListAlerts { 0 user: Id } -> Vec<super::AlertInForce>;
    73 PutAddress { 0 user: Id, 1 id: Id, 2 record: Box<AddressRecord> } -> Saved<AddressRow>;
    74 DeleteAddress { 0 user: Id, 1 id: Id } -> ();
    /// `warnings` are the reader's, which the reply repeats.
    75 ApplyCap { 0 message: Box<CapMessage>, 1 warnings: Vec<String> } -> CapOutcome;
    76 PutSource { 0 id: Id, 1 record: Box<SourceRecord> } -> Saved<SourceRow>;
    77 DeleteSource { 0 id: Id } -> ();
    /// From a source's poller, with the record that it went by.
    78 NotePoll { 0 id: Id, 1 record: Box<SourceRecord>, 2 poll: super::Poll } -> ();
    79 PutDevice { 0 user: Id, 1 id: Id, 2 record: Box<DeviceRecord> } -> Saved<DeviceRow>;
    80 DeleteDevice { 0 user: Id, 1 id: Id } -> ();
    /// The states that hold for this user's subscriptions.
    81 ListStates { 0 user: Id } -> Vec<super::HeldState>;
    82 MakeLink { 0 user: Id, 1 id: Id, 2 record: Box<ShareRecord>, 3 link: Box<Link>, 4 seed: TokenSeed } -> NewToken;
    83 DeleteLink { 0 user: Id, 1 id: Id } -> ();
}

/// Makes a token, by whichever of `MakeToken` and `MakeTokenWith` can carry its record.
#[derive(Clone, Debug)]
pub struct IssueToken {
    pub user: Id,
    pub id: Id,
    pub hash: TokenHash,
    pub seed: TokenSeed,
    pub record: TokenRecord,
}

impl TypedCommand for IssueToken {
    type Reply = NewToken;
}

impl From<IssueToken> for Command {
    fn from(IssueToken { user, id, hash, seed, record }: IssueToken) -> Self {
        if record == TokenRecord::default() {
            Self::MakeToken { user, id, hash, seed }
        } else {
            Self::MakeTokenWith { user, id, hash, seed, record: Box::new(record) }
        }
    }
}

//! The changes that commands make, as the commit log holds them. Applying a change runs no rule.

use std::sync::Arc;

use minicbor::{Decode, Encode};

use crate::{
    AddressRow, AnswerRow, AppRecord, AppearanceRow, AttachmentRow, AuditRow, CapChainRow, ChannelKey, ChannelRow,
    ClockRow, CommentKey, CommentRow, ContextRow, CursorRow, DeliveredRow, DeviceRow, DroppedRow, EntityRow,
    FailureRow, FlagRow, GroupRow, HeardRow, InboxMark, Key, Notice, OpenTotalsRow, PastVisit, PlaceKey, PlaceRow,
    PositionRow, PositionUpdate, PublicationKey, PublicationKeys, PublicationRow, RatingRow, ReadTimeRow, Receipt,
    RepeatRow, ReportingRow, SentRow, ShareRow, SharedRow, SourceRow, SpaceRow, StateRow, SubscriptionKey,
    SubscriptionRow, Time, TokenRow, ToldRow, TombstoneRow, TotalsRow, TourRow, TrackPoint, UserKey, UserRow,
    VagueFixRow, VectorRow, VisitCountRow, shared,
};

/// One thing that a command asks the store to do.
#[derive(Clone, Debug, PartialEq)]
pub enum Change {
    Put(Row),
    Delete(RowKey),
    PositionUpdate(PositionUpdate),
    Notify(Notice),
    /// A receipt for these publications. The list is never empty.
    Receive(PublicationKeys, Receipt),
    /// A fix for the user's history.
    Track(UserKey, TrackPoint),
    /// A visit that has ended, for the user's history.
    Visit(UserKey, Box<PastVisit>),
}

/// Everything that a space stores, apart from notifications and receipts.
#[derive(Clone, Debug, PartialEq, Encode, Decode)]
pub enum Row {
    #[n(0)]
    Space(#[cbor(n(0), with = "shared")] Arc<SpaceRow>),
    #[n(1)]
    Clock(#[n(0)] ClockRow),
    #[n(2)]
    User(#[cbor(n(0), with = "shared")] Arc<UserRow>),
    #[n(3)]
    Token(#[cbor(n(0), with = "shared")] Arc<TokenRow>),
    #[n(4)]
    Share(#[cbor(n(0), with = "shared")] Arc<ShareRow>),
    #[n(5)]
    Subscription(#[cbor(n(0), with = "shared")] Arc<SubscriptionRow>),
    #[n(6)]
    Place(#[cbor(n(0), with = "shared")] Arc<PlaceRow>),
    #[n(7)]
    Entity(#[cbor(n(0), with = "shared")] Arc<EntityRow>),
    #[n(8)]
    Publication(#[cbor(n(0), with = "shared")] Arc<PublicationRow>),
    #[n(9)]
    Tombstone(#[cbor(n(0), with = "shared")] Arc<TombstoneRow>),
    /// This user has commented on this publication. For a member it has the bytes that those comments count for.
    #[n(10)]
    Commenter(#[n(0)] PublicationKey, #[n(1)] UserKey, #[n(2)] Option<u64>),
    #[n(11)]
    Appearance(#[n(0)] AppearanceRow),
    #[n(12)]
    Answer(#[cbor(n(0), with = "shared")] Arc<AnswerRow>),
    #[n(13)]
    Position(#[cbor(n(0), with = "shared")] Arc<PositionRow>),
    #[n(14)]
    Delivered(#[n(0)] DeliveredRow),
    /// The user's last `seq`. Each notice implies this row, so the engine never puts it. Deleting it erases the inbox.
    #[n(15)]
    InboxHead(#[n(0)] InboxMark),
    #[n(16)]
    ReadMark(#[n(0)] InboxMark),
    #[n(17)]
    Comment(#[cbor(n(0), with = "shared")] Arc<CommentRow>),
    #[n(19)]
    Context(#[n(0)] ContextRow),
    #[n(20)]
    VisitCount(#[n(0)] VisitCountRow),
    #[n(21)]
    Repeat(#[n(0)] RepeatRow),
    #[n(22)]
    Sent(#[n(0)] SentRow),
    #[n(23)]
    Dropped(#[n(0)] DroppedRow),
    /// A proximity subscription has said that this user is near.
    #[n(24)]
    Near(#[n(0)] SubscriptionKey, #[n(1)] UserKey),
    #[n(25)]
    Shared(#[cbor(n(0), with = "shared")] Arc<SharedRow>),
    #[n(26)]
    Channel(#[cbor(n(0), with = "shared")] Arc<ChannelRow>),
    #[n(27)]
    Cursor(#[cbor(n(0), with = "shared")] Arc<CursorRow>),
    #[n(28)]
    Failure(#[cbor(n(0), with = "shared")] Arc<FailureRow>),
    #[n(29)]
    Attachment(#[cbor(n(0), with = "shared")] Arc<AttachmentRow>),
    #[n(30)]
    Group(#[cbor(n(0), with = "shared")] Arc<GroupRow>),
    #[n(31)]
    Rating(#[n(0)] RatingRow),
    /// What was sent up to this `seq` is no part of the user's profile.
    #[n(32)]
    ProfileStart(#[n(0)] InboxMark),
    /// The analyser's cursor: every publication that was first live by this `order` has been matched against the
    /// `related` subscriptions.
    #[n(33)]
    Analysed(#[n(0)] Time),
    #[n(34)]
    Vector(#[cbor(n(0), with = "shared")] Arc<VectorRow>),
    #[n(35)]
    Audit(#[cbor(n(0), with = "shared")] Arc<AuditRow>),
    #[n(36)]
    Reporting(#[cbor(n(0), with = "shared")] Arc<ReportingRow>),
    #[n(37)]
    Flag(#[cbor(n(0), with = "shared")] Arc<FlagRow>),
    #[n(38)]
    App(#[cbor(n(0), with = "shared")] Arc<AppRecord>),
    #[n(39)]
    Tour(#[cbor(n(0), with = "shared")] Arc<TourRow>),
    #[n(40)]
    OpenTotals(#[cbor(n(0), with = "shared")] Arc<OpenTotalsRow>),
    #[n(41)]
    Totals(#[cbor(n(0), with = "shared")] Arc<TotalsRow>),
    #[n(42)]
    Address(#[cbor(n(0), with = "shared")] Arc<AddressRow>),
    /// An earlier revision of a standing publication, without its area.
    #[n(43)]
    Revision(#[cbor(n(0), with = "shared")] Arc<PublicationRow>),
    #[n(44)]
    Told(#[n(0)] ToldRow),
    #[n(45)]
    ReadTime(#[n(0)] ReadTimeRow),
    #[n(46)]
    VagueFix(#[cbor(n(0), with = "shared")] Arc<VagueFixRow>),
    #[n(47)]
    CapChain(#[cbor(n(0), with = "shared")] Arc<CapChainRow>),
    #[n(48)]
    Source(#[cbor(n(0), with = "shared")] Arc<SourceRow>),
    #[n(49)]
    Device(#[cbor(n(0), with = "shared")] Arc<DeviceRow>),
    #[n(50)]
    Heard(#[cbor(n(0), with = "shared")] Arc<HeardRow>),
    #[n(51)]
    State(#[cbor(n(0), with = "shared")] Arc<StateRow>),
}

/// The key of a [`Row`]. Each variant has the same tag as its row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Encode, Decode)]
pub enum RowKey {
    #[n(0)]
    Space,
    #[n(1)]
    Clock,
    #[n(2)]
    User(#[n(0)] UserKey),
    #[n(3)]
    Token(#[n(0)] Key),
    #[n(4)]
    Share(#[n(0)] Key),
    #[n(5)]
    Subscription(#[n(0)] SubscriptionKey),
    #[n(6)]
    Place(#[n(0)] PlaceKey),
    #[n(7)]
    Entity(#[n(0)] Key),
    #[n(8)]
    Publication(#[n(0)] PublicationKey),
    #[n(9)]
    Tombstone(#[n(0)] PublicationKey),
    #[n(10)]
    Commenter(#[n(0)] PublicationKey, #[n(1)] UserKey),
    #[n(11)]
    Appearance(#[n(0)] SubscriptionKey, #[n(1)] UserKey, #[n(2)] PlaceKey),
    #[n(12)]
    Answer(#[n(0)] Key),
    #[n(13)]
    Position(#[n(0)] UserKey),
    #[n(14)]
    Delivered(#[n(0)] UserKey, #[n(1)] u64),
    #[n(15)]
    InboxHead(#[n(0)] UserKey),
    #[n(16)]
    ReadMark(#[n(0)] UserKey),
    #[n(17)]
    Comment(#[n(0)] PublicationKey, #[n(1)] CommentKey),
    #[n(19)]
    Context(#[n(0)] UserKey),
    #[n(20)]
    VisitCount(#[n(0)] UserKey, #[n(1)] PlaceKey),
    #[n(21)]
    Repeat(#[n(0)] PublicationKey, #[n(1)] UserKey),
    /// The number is the notification's `seq`.
    #[n(22)]
    Sent(#[n(0)] UserKey, #[n(1)] u64),
    #[n(23)]
    Dropped(#[n(0)] UserKey, #[n(1)] SubscriptionKey),
    #[n(24)]
    Near(#[n(0)] SubscriptionKey, #[n(1)] UserKey),
    #[n(25)]
    Shared(#[n(0)] SubscriptionKey),
    #[n(26)]
    Channel(#[n(0)] ChannelKey),
    #[n(27)]
    Cursor(#[n(0)] ChannelKey),
    /// The number is the notification's `seq`.
    #[n(28)]
    Failure(#[n(0)] ChannelKey, #[n(1)] u64),
    #[n(29)]
    Attachment(#[n(0)] Key),
    #[n(30)]
    Group(#[n(0)] Key),
    #[n(31)]
    Rating(#[n(0)] UserKey, #[n(1)] PublicationKey),
    #[n(32)]
    ProfileStart(#[n(0)] UserKey),
    #[n(33)]
    Analysed,
    #[n(34)]
    Vector(#[n(0)] PublicationKey),
    /// The time is the command's `order`.
    #[n(35)]
    Audit(#[n(0)] Time),
    #[n(36)]
    Reporting(#[n(0)] UserKey),
    #[n(37)]
    Flag(#[n(0)] Key),
    #[n(38)]
    App,
    #[n(39)]
    Tour(#[n(0)] Key),
    /// By place, and by whether the period is a day.
    #[n(40)]
    OpenTotals(#[n(0)] PlaceKey, #[n(1)] bool),
    /// The time is the period's start.
    #[n(41)]
    Totals(#[n(0)] Time, #[n(1)] Key),
    #[n(42)]
    Address(#[n(0)] Key),
    #[n(43)]
    Revision(#[n(0)] PublicationKey, #[n(1)] u32),
    /// The number is the page of users.
    #[n(44)]
    Told(#[n(0)] PublicationKey, #[n(1)] u64),
    /// The number is the `seq`.
    #[n(45)]
    ReadTime(#[n(0)] UserKey, #[n(1)] u64),
    #[n(46)]
    VagueFix(#[n(0)] UserKey),
    #[n(47)]
    CapChain(#[n(0)] Key),
    #[n(48)]
    Source(#[n(0)] Key),
    #[n(49)]
    Device(#[n(0)] Key),
    #[n(50)]
    Heard(#[n(0)] UserKey),
    #[n(51)]
    State(#[n(0)] SubscriptionKey, #[n(1)] UserKey),
}

impl Row {
    pub fn key(&self) -> RowKey {
        match self {
            Self::Space(_) => RowKey::Space,
            Self::Clock(_) => RowKey::Clock,
            Self::User(row) => RowKey::User(row.key),
            Self::Token(row) => RowKey::Token(row.key),
            Self::Share(row) => RowKey::Share(row.key),
            Self::Subscription(row) => RowKey::Subscription(row.key),
            Self::Place(row) => RowKey::Place(row.key),
            Self::Entity(row) => RowKey::Entity(row.key),
            Self::Publication(row) => RowKey::Publication(row.key),
            Self::Tombstone(row) => RowKey::Tombstone(row.key),
            Self::Commenter(publication, user, _) => RowKey::Commenter(*publication, *user),
            Self::Appearance(row) => RowKey::Appearance(row.subscription, row.user, row.place),
            Self::Answer(row) => RowKey::Answer(row.key),
            Self::Position(row) => RowKey::Position(row.user),
            Self::Delivered(row) => RowKey::Delivered(row.user, row.slot),
            Self::InboxHead(mark) => RowKey::InboxHead(mark.user),
            Self::ReadMark(mark) => RowKey::ReadMark(mark.user),
            Self::Comment(row) => RowKey::Comment(row.publication, row.key),
            Self::Context(row) => RowKey::Context(row.user),
            Self::VisitCount(row) => RowKey::VisitCount(row.user, row.place),
            Self::Repeat(row) => RowKey::Repeat(row.publication, row.user),
            Self::Sent(row) => RowKey::Sent(row.user, row.seq),
            Self::Dropped(row) => RowKey::Dropped(row.user, row.subscription),
            Self::Near(subscription, user) => RowKey::Near(*subscription, *user),
            Self::Shared(row) => RowKey::Shared(row.key),
            Self::Channel(row) => RowKey::Channel(row.key),
            Self::Cursor(row) => RowKey::Cursor(row.channel),
            Self::Failure(row) => RowKey::Failure(row.channel, row.seq),
            Self::Attachment(row) => RowKey::Attachment(row.key),
            Self::Group(row) => RowKey::Group(row.key),
            Self::Rating(row) => RowKey::Rating(row.user, row.publication),
            Self::ProfileStart(mark) => RowKey::ProfileStart(mark.user),
            Self::Analysed(_) => RowKey::Analysed,
            Self::Vector(row) => RowKey::Vector(row.publication),
            Self::Audit(row) => RowKey::Audit(row.order),
            Self::Reporting(row) => RowKey::Reporting(row.user),
            Self::Flag(row) => RowKey::Flag(row.key),
            Self::App(_) => RowKey::App,
            Self::Tour(row) => RowKey::Tour(row.key),
            Self::OpenTotals(row) => RowKey::OpenTotals(row.place, row.period.is_day),
            Self::Totals(row) => RowKey::Totals(row.period.start, row.key),
            Self::Address(row) => RowKey::Address(row.key),
            Self::Revision(row) => RowKey::Revision(row.key, row.revision()),
            Self::Told(row) => RowKey::Told(row.publication, row.page),
            Self::ReadTime(row) => RowKey::ReadTime(row.user, row.seq),
            Self::VagueFix(row) => RowKey::VagueFix(row.user),
            Self::CapChain(row) => RowKey::CapChain(row.key),
            Self::Source(row) => RowKey::Source(row.key),
            Self::Device(row) => RowKey::Device(row.key),
            Self::Heard(row) => RowKey::Heard(row.user),
            Self::State(row) => RowKey::State(row.subscription, row.user),
        }
    }
}

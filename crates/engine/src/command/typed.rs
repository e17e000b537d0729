//! Ties each command to the type of its reply.

use std::sync::Arc;

use waypost_model::{
    AddressRow, AppRecord, AttachmentRow, Attrs, CapOutcome, Code, CommentRow, DeviceRow, EntityRow, GroupRow, Id,
    PlaceRow, Refusal, ReportProblem, ReportStatus, Reported, ShareRow, SharedRow, SourceRow, SpaceRow,
    SubscriptionKey, SubscriptionRow, Time, TokenSeed, TourRow, UserRow, Visit,
};

use super::{AlertInForce, Channel, Command, Explanation, HeldState, Reply};
use crate::catalog::{Location, Publication};

/// A command, as a caller sends it. [`commands`](super::commands) lists them.
pub trait TypedCommand: Into<Command> {
    type Reply: TypedReply;
}

/// What one command replies. [`Reply`] is the form in which it travels.
pub trait TypedReply: Into<Reply> + Send + 'static {
    /// A reply of another kind can only come from a node of another release. It is refused, and never taken for success.
    fn from_reply(reply: Reply) -> Result<Self, Refusal>;
}

/// A record that was saved.
pub struct Saved<T> {
    pub row: Arc<T>,
    /// No record had its id before.
    pub created: bool,
}

pub struct NewToken {
    pub id: Id,
    /// The caller derives the token from this and their own token.
    pub seed: TokenSeed,
}

/// One result for each report, in order.
pub type ReportResults = Vec<Result<ReportStatus, Refusal>>;

/// How many notifications each subscription's `max_per` has dropped. One that has dropped none is left out.
pub type DroppedCounts = Vec<(SubscriptionKey, u64)>;

pub enum ChannelReply {
    Done,
    Saved {
        channel: Channel,
        created: bool,
    },
    /// This is not a refusal, since the try is counted and stored.
    WrongCode,
}

pub enum GroupReply {
    Done,
    Saved(Saved<GroupRow>),
    Invitation { id: Id, seed: TokenSeed, expires_at: Time },
}

/// Each line says that a value of the type, on the left, travels as the variant of [`Reply`] on the right.
macro_rules! replies {
    ($($type:ty { $([$($typed:tt)*] = [$($variant:tt)*]),+ $(,)? })*) => {$(
        impl From<$type> for Reply {
            fn from(typed: $type) -> Self {
                match typed {
                    $($($typed)* => Self::$($variant)*),+
                }
            }
        }

        impl TypedReply for $type {
            fn from_reply(reply: Reply) -> Result<Self, Refusal> {
                match reply {
                    $(Reply::$($variant)* => Ok($($typed)*),)+
                    _ => Err(Refusal::new(Code::Internal, "the space gave the wrong kind of reply")),
                }
            }
        }
    )*};
}

replies! {
    () { [()] = [Done] }
    Arc<SpaceRow> { [row] = [Space(row)] }
    Saved<UserRow> { [Saved { row, created }] = [User { row, created }] }
    Arc<AppRecord> { [record] = [App(record)] }
    Saved<TourRow> { [Saved { row, created }] = [Tour { row, created }] }
    Saved<AddressRow> { [Saved { row, created }] = [Address { row, created }] }
    Saved<SourceRow> { [Saved { row, created }] = [Source { row, created }] }
    Vec<AlertInForce> { [alerts] = [Alerts(alerts)] }
    Saved<DeviceRow> { [Saved { row, created }] = [Device { row, created }] }
    Vec<HeldState> { [states] = [States(states)] }
    CapOutcome { [outcome] = [Cap(outcome)] }
    Saved<ShareRow> { [Saved { row, created }] = [Share { row, created }] }
    Saved<SubscriptionRow> { [Saved { row, created }] = [Subscription { row, created }] }
    Saved<SharedRow> { [Saved { row, created }] = [Shared { row, created }] }
    Saved<PlaceRow> { [Saved { row, created }] = [Place { row, created }] }
    Saved<EntityRow> { [Saved { row, created }] = [Entity { row, created }] }
    Saved<Publication> { [Saved { row: publication, created }] = [Publication { publication, created }] }
    NewToken { [NewToken { id, seed }] = [Token { id, seed }] }
    Arc<CommentRow> { [row] = [Comment(row)] }
    Arc<AttachmentRow> { [row] = [Attachment(row)] }
    Reported { [reported] = [Reported(reported)] }
    ReportResults { [results] = [ReportedAll(results)] }
    Vec<ReportProblem> { [problems] = [Problems(problems)] }
    Location { [location] = [Location(location)] }
    Vec<Id> { [users] = [Occupants(users)] }
    (Vec<Visit>, Attrs) { [(visits, context)] = [Situation(visits, context)] }
    Attrs { [context] = [Context(context)] }
    DroppedCounts { [counts] = [Dropped(counts)] }
    Explanation { [explanation] = [Explanation(explanation)] }
    Vec<Channel> { [channels] = [Channels(channels)] }
    ChannelReply {
        [ChannelReply::Done] = [Done],
        [ChannelReply::Saved { channel, created }] = [Channel { channel, created }],
        [ChannelReply::WrongCode] = [WrongCode],
    }
    GroupReply {
        [GroupReply::Done] = [Done],
        [GroupReply::Saved(Saved { row, created })] = [Group { row, created }],
        [GroupReply::Invitation { id, seed, expires_at }] = [Invitation { id, seed, expires_at }],
    }
}

/// Makes the [`Command`] enum, and a struct that implements [`TypedCommand`] for each of its variants.
macro_rules! commands {
    ($(
        $(#[doc = $doc:literal])*
        $tag:literal $name:ident
        $(($(#[$codec:meta])? $value:ty))?
        $({ $($(#[doc = $field_doc:literal])* $field_tag:literal $field:ident: $field_type:ty),+ $(,)? })?
        -> $reply:ty;
    )*) => {
        /// Any command, as it waits in a queue or travels between nodes.
        #[derive(Clone, Debug, Encode, Decode)]
        pub enum Command {$(
            #[n($tag)]
            $name $((#[n(0)] $(#[$codec])? $value))? $({ $(#[n($field_tag)] $field: $field_type),+ })?
        ),*}

        impl Command {
            pub fn name(&self) -> &'static str {
                match self {
                    $(Self::$name { .. } => stringify!($name)),*
                }
            }
        }

        $(
            commands!(@struct $(#[doc = $doc])* $name $(($value))? $({ $($(#[doc = $field_doc])* $field: $field_type),+ })?);

            impl TypedCommand for $name {
                type Reply = $reply;
            }
        )*
    };
    (@struct $(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Clone, Debug)]
        pub struct $name;

        impl From<$name> for Command {
            fn from(_: $name) -> Self {
                Self::$name
            }
        }
    };
    (@struct $(#[$doc:meta])* $name:ident($value:ty)) => {
        $(#[$doc])*
        #[derive(Clone, Debug)]
        pub struct $name(pub $value);

        impl From<$name> for Command {
            fn from($name(value): $name) -> Self {
                Self::$name(value)
            }
        }
    };
    (@struct $(#[$doc:meta])* $name:ident { $($(#[$field_doc:meta])* $field:ident: $type:ty),+ }) => {
        $(#[$doc])*
        #[derive(Clone, Debug)]
        pub struct $name {
            $($(#[$field_doc])* pub $field: $type),+
        }

        impl From<$name> for Command {
            fn from($name { $($field),+ }: $name) -> Self {
                Self::$name { $($field),+ }
            }
        }
    };
}

pub(super) use commands;

//! What a space stores, as tagged plain data. Internal to Waypost.
//!
//! The engine emits these types and the store encodes them as CBOR, so every `#[n(…)]` tag here is part of the data
//! format. A tag is never changed or used again, and a field that is added later is an `Option`.
//!
//! A `…Record` is what a caller saves. A `…Row` is what is stored: often a record, with what the engine has added to
//! it. An `Id` is public, and a `…Key` is internal. A command's `order` is its place among all of a space's commands,
//! and a *stamp* is a time on the same scale: see [`Timeline`].

mod address;
mod app;
mod area;
mod attachment;
mod attrs;
mod audit;
mod cap;
mod change;
mod channel;
mod condition;
mod delivery;
mod device;
mod few;
mod footprint;
mod group;
mod history;
mod id;
mod keys;
mod language;
mod moderation;
mod names;
mod notification;
mod people;
mod place;
mod position;
mod publication;
mod refusal;
mod related;
mod reporting;
mod retry;
mod schedule;
mod sends;
pub mod shared;
mod source;
mod space;
mod standing;
mod state;
mod stillness;
mod subscription;
mod time;
mod timeline;
mod token;
mod topic;
mod totals;
mod tour;
mod track;
mod user_names;
mod version;

pub use address::{AddressRecord, AddressRow, Site};
pub use app::{AppRecord, Screen};
pub use area::Area;
pub use attachment::{AttachmentRecord, AttachmentRow, FileFacts, ImageFacts};
pub use attrs::{Attrs, Scalar};
pub use audit::{Actor, AuditAction, AuditRow, IdDigest};
pub use cap::{CapAction, CapChainRow, CapContent, CapFeed, CapHead, CapId, CapMessage, CapOutcome};
pub use change::{Change, Row, RowKey};
pub use channel::{Address, ChannelKind, ChannelRecord, ChannelRow, ChannelState, Secret};
pub use condition::{Blame, Condition, FilterName};
pub use delivery::{DeliveredRow, InboxMark, Withheld};
pub use device::{DeviceRecord, DeviceRow, HeardRow, LastHeard};
pub use few::Few;
pub use footprint::{ROW_BYTES, stored_bytes};
pub use group::{GroupRow, Invitation, MEMBERS_GROUP_PREFIX};
pub use history::{DroppedRow, MaxPer, Repeat, RepeatRow, SentRow, VisitCountRow};
pub use id::{Id, IdError, IdSet};
pub use keys::{
    ChannelKey, CommentKey, Key, PlaceKey, PublicationKey, PublicationKeys, SpaceKey, SubscriptionKey, UserKey,
};
pub use language::{Language, Translations};
pub use moderation::{Ban, FlagRow, Moderation, PublicPosts};
pub use names::{Name, Reads};
pub use notification::{
    Body, Cause, Notice, Notification, OccupancyEvent, PassingEvent, PresenceEvent, ProximityEvent, UpdateEvent,
    ValueCount,
};
pub use people::{Link, Listing, Origin, PastAccess, Role, ShareRecord, ShareRow, UserRecord, UserRow};
pub use place::{EarlierShape, EntityRow, PlaceEdits, PlaceRecord, PlaceRow, PlaceTexts};
pub use position::{
    AppearanceRow, ContextRow, CurrentFix, Dwell, Fix, Jump, MergedUpdates, Newer, PositionRow, PositionUpdate,
    ReportState, Settling, VagueFixRow, Visit,
};
pub use publication::{
    Audience, CommentRow, PublicationRecord, PublicationRow, PublicationTexts, Reading, Receipt, Source, SourcePlace,
    SourceShare, TombstoneRow, Witnesses,
};
pub use refusal::{Code, Refusal, RefusalCause};
pub use related::{Likeness, RatingRow, RelatedRecord, VectorRow};
pub use reporting::{ProblemCause, ReportProblem, ReportingRow};
pub use retry::{AnswerRow, Remembered, ReportStatus, Reported, Retry, TokenSeed};
pub use schedule::{Opening, Schedule, Window};
pub use sends::{CursorRow, FailureRow, Lane, Route, SendOutcome, SendResult, Stretch, Trouble, UserDelivery};
pub use source::{PositionFormat, RefusedEntry, SourceEvent, SourceHealth, SourceKind, SourceRecord, SourceRow};
pub use space::{ClockRow, JwtKeys, JwtRecord, SpaceRecord, SpaceRow, Template, TopicRule};
pub use standing::{AlertBody, AllClear, Evidence, Priority, ReadTimeRow, Standing, Titles, ToldRow};
pub use state::{Include, Included, PlaceSummary, StateEvent, StateRecord, StateRow};
pub use stillness::{Anchor, ReportClock, STILL_M};
pub use subscription::{
    PlaceSelector, ProximityRecord, Scope, Select, Selection, SharedRow, SubscriptionKind, SubscriptionRecord,
    SubscriptionRow, ValueBounds, VisitsKind, VisitsRecord, Who,
};
pub use time::Time;
pub use timeline::{Correction, LONGEST_TRUSTED_GAP_S, Timeline};
pub use token::{Grant, TokenHash, TokenRecord, TokenRow, TokenScope};
pub use topic::TopicPattern;
pub use totals::{Durations, OpenTotalsRow, People, Period, TotalsRow};
pub use tour::{Stop, TourRecord, TourRow, TourTexts};
pub use track::{FixOutcome, PastVisit, TrackPoint};
pub use user_names::{UserCondition, UserName, UserReads};
pub use version::Version;

//! A space's records, without anyone's position.
//!
//! A copy is cheap and never changes, so tokens are checked, notifications rendered and queries run on other threads
//! while the engine goes on. A move does not touch it.

mod access;
mod account;
mod attachments;
mod browse;
mod coverage;
mod delivery_places;
mod devices;
mod disclosure;
mod filter_inputs;
mod groups;
mod history;
mod key_map;
mod links;
mod liveness;
mod mirror;
mod moderation;
mod only_in;
mod prefetch;
mod query;
mod recipient;
mod related;
mod revisions;
mod rows;
mod sharers;
mod sight;
mod summary;
mod table;
mod versions;
mod visibility;

use std::{
    ops::Deref,
    sync::{Arc, OnceLock},
};

use minicbor::{Decode, Encode};
use rpds::RedBlackTreeMapSync;
use table::{SharedMap, Table};
use waypost_model::{
    AddressRow, AppRecord, ChannelRow, DeviceRow, EntityRow, FlagRow, Grant, GroupRow, Id, Key, LONGEST_TRUSTED_GAP_S,
    PlaceKey, PlaceRow, PublicationKey, PublicationRow, RatingRow, ShareRow, SharedRow, SourceRow, SpaceRow,
    SubscriptionKey, SubscriptionRow, Time, TokenHash, TokenRow, TombstoneRow, TourRow, UserKey, UserRow,
};

pub use access::{Caller, Viewer};
pub use account::Account;
pub(crate) use account::{AUTHOR_STEPS, Author};
pub use attachments::Attachment;
pub(crate) use attachments::{LEAST_CHARGE_BYTES, charge as attachment_charge};
pub(crate) use coverage::share_covered;
pub(crate) use delivery_places::DeliveryPlace;
pub(crate) use filter_inputs::FilterInputs;
pub use filter_inputs::ReaderState;
pub use history::HistoryAccess;
pub use key_map::KeyMap;
pub use mirror::Mirror;
pub use only_in::Placed;
pub(crate) use only_in::really_holds;
pub(crate) use prefetch::PREFETCHED_USERS;
pub use query::{Narrowing, Query, QueryAnswer};
pub use recipient::{Comments, Receiver, Recipient};
pub use rows::RestoreError;
pub(crate) use rows::{is_in_catalog, sort_for_loading};
pub use sight::{Sight, WatchedUser};
pub use summary::Summary;
pub(crate) use summary::Tally;
pub use table::ById;
pub use versions::RecordId;
pub(crate) use visibility::Grantee;
pub use visibility::{LastPosition, Location};

/// A shorter step back of the clock is waited out: the space's time stands still until the clock has caught up.
pub const SHORTEST_STEP_BACK_S: f64 = 2.0;

/// An immutable snapshot of a space's records. Get one from `Space::snapshot` or an `Outcome`.
///
/// Its public tables hold every record, whoever asks. To answer a caller, turn them into a [`Viewer`] with
/// [`viewer`](Self::viewer), and use the methods that take one, such as [`find_place`](Self::find_place).
#[derive(Clone, Debug, PartialEq)]
pub struct Catalog {
    pub space: Arc<SpaceRow>,
    pub users: Table<UserKey, User>,
    pub places: Table<PlaceKey, PlaceRow>,
    pub publications: Table<PublicationKey, Publication>,
    /// By attribute, then by value.
    pub entities: ById<ById<Arc<EntityRow>>>,
    pub shared: ById<Arc<SharedRow>>,
    pub attachments: Table<Key, Attachment>,
    /// The groups that members made.
    pub groups: ById<Arc<GroupRow>>,
    pub app: Arc<AppRecord>,
    pub tours: ById<Arc<TourRow>>,
    pub flags: Table<Key, FlagRow>,
    pub sources: ById<Arc<SourceRow>>,
    /// The earlier revisions of standing publications.
    pub(crate) revisions: RedBlackTreeMapSync<(PublicationKey, u32), Arc<Publication>>,
    /// Each ban's user.
    pub(crate) bans: ById<UserKey>,
    /// How many users have blocked each id.
    pub(crate) blocked: SharedMap<Id, u32>,
    pub(crate) invitations: SharedMap<TokenHash, Id>,
    pub tombstones: SharedMap<PublicationKey, Arc<TombstoneRow>>,
    pub(crate) aliases: SharedMap<Id, PlaceKey>,
    pub(crate) tokens: SharedMap<TokenHash, (UserKey, Grant)>,
    /// The device of each token that has one.
    pub(crate) token_devices: SharedMap<TokenHash, Id>,
    /// The devices that have an `external_id`.
    pub(crate) external_ids: SharedMap<Id, Arc<DeviceRow>>,
    pub(crate) links: SharedMap<TokenHash, Arc<ShareRow>>,
    pub(crate) sharers: sharers::Sharers,
    pub(crate) related_subscriptions: SharedMap<SubscriptionKey, ()>,
    pub rating_count: usize,
    /// The analyser's cursor: every publication that was first live by this `order` has been matched against the
    /// `related` subscriptions.
    pub analysed: Time,
    /// The engine's time when this copy was taken.
    pub as_of: Time,
}

/// A user's record, with the records that belong to them.
#[derive(Clone, Debug, PartialEq)]
pub struct User {
    pub row: Arc<UserRow>,
    pub tokens: ById<Arc<TokenRow>>,
    /// Links too.
    pub shares: ById<Arc<ShareRow>>,
    pub subscriptions: ById<Arc<SubscriptionRow>>,
    pub channels: ById<Arc<ChannelRow>>,
    pub addresses: ById<Arc<AddressRow>>,
    pub devices: ById<Arc<DeviceRow>>,
    /// The size of the user's attachments, as their quota counts it.
    pub attachment_bytes: u64,
    pub ratings: RedBlackTreeMapSync<PublicationKey, RatingRow>,
    /// What was sent up to this `seq` is no part of the user's profile.
    pub profile_start_seq: u64,
}

type Rendering = OnceLock<Box<serde_json::value::RawValue>>;

/// One version of a publication.
#[derive(Debug, Encode, Decode)]
pub struct Publication {
    #[cbor(n(0), with = "waypost_model::shared")]
    pub row: Arc<PublicationRow>,
    /// The server's rendering of this version, which it makes once.
    #[cbor(skip)]
    pub rendered: Rendering,
    /// The same for each of its translations.
    #[cbor(skip)]
    pub rendered_translations: OnceLock<Box<[Rendering]>>,
    /// This version's keywords, which the server works out once.
    #[cbor(skip)]
    pub keywords: OnceLock<Vec<String>>,
    /// The record's `composed_texts`, if it has any.
    #[cbor(skip)]
    pub composed: OnceLock<Option<Box<[Option<String>; 2]>>>,
}

impl Catalog {
    pub(crate) fn new(space: Arc<SpaceRow>) -> Self {
        Self {
            space,
            users: Table::default(),
            places: Table::default(),
            publications: Table::default(),
            entities: ById::new_sync(),
            shared: ById::new_sync(),
            attachments: Table::default(),
            groups: ById::new_sync(),
            app: Arc::default(),
            tours: ById::new_sync(),
            flags: Table::default(),
            sources: ById::new_sync(),
            revisions: RedBlackTreeMapSync::new_sync(),
            bans: ById::new_sync(),
            blocked: SharedMap::default(),
            invitations: SharedMap::default(),
            tombstones: SharedMap::default(),
            aliases: SharedMap::default(),
            tokens: SharedMap::default(),
            token_devices: SharedMap::default(),
            external_ids: SharedMap::default(),
            links: SharedMap::default(),
            sharers: sharers::Sharers::new_sync(),
            related_subscriptions: SharedMap::default(),
            rating_count: 0,
            analysed: Time::default(),
            as_of: Time::default(),
        }
    }

    /// The time that a read goes by. It is not slightly before the snapshot's own time, which would hide what was just
    /// made.
    pub fn time(&self, now: Time) -> Time {
        if self.as_of <= now.plus_seconds(SHORTEST_STEP_BACK_S) { now.max(self.as_of) } else { now }
    }

    /// The time by which a read leaves out what has expired. It ignores a jump of the clock that the engine has not yet
    /// seen.
    pub fn expiry_time(&self, now: Time) -> Time {
        self.time(now).min(self.as_of.plus_seconds(LONGEST_TRUSTED_GAP_S))
    }

    pub fn entity(&self, attribute: &str, value: &str) -> Option<&Arc<EntityRow>> {
        self.entities.get(attribute)?.get(value)
    }

    /// The place, its parent, and so on up. Empty for a place that was deleted.
    pub(crate) fn lineage(&self, place: PlaceKey) -> impl Iterator<Item = &Arc<PlaceRow>> {
        std::iter::successors(self.places.get(place), |place| self.places.get(place.parent?))
    }

    /// These places and all their ancestors, each once and with its depth: outermost first, then by id.
    pub(crate) fn with_ancestors(&self, places: impl IntoIterator<Item = PlaceKey>) -> Vec<(u32, &Arc<PlaceRow>)> {
        let mut found = Vec::new();
        for place in places {
            let start = found.len();
            found.extend(self.lineage(place).map(|place| (0, place)));
            found[start..].iter_mut().rev().zip(1..).for_each(|(entry, depth)| entry.0 = depth);
        }
        found.sort_unstable_by_key(|(depth, place)| (*depth, &place.id));
        found.dedup_by_key(|(_, place)| place.key);
        found
    }
}

impl Publication {
    fn new(row: Arc<PublicationRow>) -> Arc<Self> {
        let (rendered, rendered_translations, keywords, composed) = Default::default();
        Arc::new(Self { row, rendered, rendered_translations, keywords, composed })
    }

    /// The title and the text in Unicode NFC, as filters read them.
    pub(crate) fn title_and_text(&self) -> [Option<&str>; 2] {
        let record = &self.row.record;
        let compose = || Some(record.composed_texts()).filter(|texts| *texts != [None, None]).map(Box::new);
        let [title, text] = self.composed.get_or_init(compose).as_deref().unwrap_or(&[None, None]);
        [title.as_deref().or(record.title.as_deref()), text.as_deref().or(record.text.as_deref())]
    }
}

impl PartialEq for Publication {
    fn eq(&self, other: &Self) -> bool {
        self.row == other.row
    }
}

impl Deref for Publication {
    type Target = PublicationRow;

    fn deref(&self) -> &PublicationRow {
        &self.row
    }
}

impl Deref for User {
    type Target = UserRow;

    fn deref(&self) -> &UserRow {
        &self.row
    }
}

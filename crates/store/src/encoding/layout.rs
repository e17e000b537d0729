//! Where each record is stored. A key is a run of big-endian 64-bit numbers, of which the first is the space.

use waypost_model::{Notification, PublicationKey, RowKey, SpaceKey, Time, UserKey};

use super::changes::BodyReference;
use crate::StoreError;

/// Its number is the first byte of a stored key, and names the table in an export.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub enum Table {
    /// All that a space loads at a start.
    Rows = 0,
    /// What stays on disk until it is asked for: comments, receipts, embeddings, failed sends, visit totals, read
    /// times, history and the audit log.
    Threads = 1,
    Inboxes = 2,
    /// The store's own numbers, by name. They are never sealed.
    Meta = 3,
}

impl Table {
    pub fn stored_key(self, key: &[u8]) -> Vec<u8> {
        [&[self as u8], key].concat()
    }

    /// What the value at a stored key is sealed under: the key without its table. `None` if it is never sealed.
    pub fn sealing_name(stored_key: &[u8]) -> Option<&[u8]> {
        stored_key.split_first().filter(|(table, _)| **table != Self::Meta as u8).map(|(_, key)| key)
    }
}

/// In `Meta`: the last commit that a checkpoint covers.
pub const CHECKPOINTED: &str = "folded";
/// In `Meta`: a commit at or after the last that erased something which a purge must remove.
pub const ERASED: &str = "erased";
/// In `Meta`: the value of [`ERASED`] that the last purge dealt with.
pub const PURGED: &str = "purged";
/// In `Meta`: 1 if history has expired since the last purge.
pub const HISTORY_EXPIRED: &str = "history_expired";
/// In `Meta`: when the last purge was.
pub const PURGED_AT: &str = "purged_at";
/// In `Meta`: a random number that names the folder.
pub const IDENTITY: &str = "identity";

const USERS_PER_PAGE: u64 = 64;
const CURSORS_PER_PAGE: u64 = 64;
const PLACES_PER_PAGE: u64 = 64;
const ADDRESSES_PER_PAGE: u64 = 16;
const TOLD_ROWS_PER_PAGE: u64 = 64;

// In `Rows`, the number after the space. Each is the CBOR tag of the first kind of row that is stored under it.
/// Positions, and the other small rows that a user's move changes.
pub const USERS: u64 = 13;
/// Contexts can be large, so they are apart from the rows that every move rewrites.
const CONTEXTS: u64 = 19;
/// These pages hold runs of counts and no rows, and their keys end with a commit.
pub const VISIT_COUNTS: u64 = 20;
pub const CURSORS: u64 = 27;
pub const ATTACHMENTS: u64 = 29;

// In `Threads`, the number after the space and the publication.
pub const COMMENTS: u64 = 17;
pub const RECEIPTS: u64 = 18;
pub const LINKS: u64 = 19;
const VECTORS: u64 = 34;

// In `Threads`, in the place of a publication. No publication has these keys.
pub const BUNDLES: u64 = 0;
pub const FAILURES: u64 = u64::MAX - 1;
pub const AUDIT: u64 = u64::MAX - 2;
pub const TOTALS: u64 = u64::MAX - 3;
pub const READ_TIMES: u64 = u64::MAX - 4;
pub const TRACKS: u64 = u64::MAX - 5;
pub const TRACK_RUNS: u64 = u64::MAX - 6;
pub const VISITS: u64 = u64::MAX - 7;
pub const VISIT_RUNS: u64 = u64::MAX - 8;
/// Every number from here up is one of these.
pub const FIRST_RESERVED: u64 = VISIT_RUNS;

/// In `Inboxes`, in the place of a user. No user has this key.
pub const BODIES: u64 = 0;

pub fn key(numbers: &[u64]) -> Vec<u8> {
    Vec::from_iter(numbers.iter().map(|number| number.to_be_bytes())).into_flattened()
}

/// The first `N` numbers of a key.
pub fn numbers<const N: usize>(key: &[u8]) -> Result<[u64; N], StoreError> {
    let numbers =
        key.as_chunks().0.first_chunk::<N>().ok_or_else(|| StoreError::Damaged("a key is too short".into()))?;
    Ok(numbers.map(u64::from_be_bytes))
}

/// How a kind of row is stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Storage {
    /// In [`Table::Rows`], alone in its page, which a checkpoint overwrites unread. The page's key must hold every
    /// field of the row's key.
    OwnPage,
    /// In [`Table::Rows`], in a page with other rows, which a checkpoint reads and merges.
    SharedPage,
    /// In [`Table::Rows`], in runs of visit counts.
    Runs,
    /// In [`Table::Threads`], alone in its page. No space loads it.
    OnDemand,
}

/// The numbers that follow the space in the key of a page. Pages sort as their keys do.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Page {
    numbers: [u64; 3],
    count: usize,
}

impl Page {
    pub fn key(self, space: SpaceKey) -> Vec<u8> {
        let [first, second, third] = self.numbers;
        key(&[space.0, first, second, third][..=self.count])
    }

    /// The page in which format 1 put a row, if that is another. The row stays there until it is next changed.
    pub fn in_format_1(row: RowKey) -> Option<Self> {
        if let RowKey::Context(user) = row { Some(locate(RowKey::Position(user)).1) } else { None }
    }
}

/// How a row is stored, and in which page. This is the only place that says so, and a new kind of row does not compile
/// until it has an arm here.
#[inline]
#[deny(clippy::wildcard_enum_match_arm)]
pub fn locate(row: RowKey) -> (Storage, Page) {
    use Storage::{OnDemand, OwnPage, Runs, SharedPage};
    let (storage, used): (Storage, &[u64]) = match row {
        RowKey::Space => (OwnPage, &[0]),
        RowKey::Clock => (OwnPage, &[1]),
        RowKey::User(user) => (OwnPage, &[2, user.0]),
        RowKey::Token(token) => (OwnPage, &[3, token.0]),
        RowKey::Share(share) => (OwnPage, &[4, share.0]),
        RowKey::Subscription(subscription) => (OwnPage, &[5, subscription.0]),
        RowKey::Place(place) => (OwnPage, &[6, place.0]),
        RowKey::Entity(entity) => (OwnPage, &[7, entity.0]),
        RowKey::Publication(publication) => (OwnPage, &[8, publication.0]),
        RowKey::Tombstone(publication) => (OwnPage, &[9, publication.0]),
        RowKey::Commenter(publication, user) => (OwnPage, &[10, publication.0, user.0]),
        RowKey::Appearance(subscription, user, _) => (SharedPage, &[11, subscription.0, user_page(user)]),
        RowKey::Answer(answer) => (OwnPage, &[12, answer.0]),
        RowKey::Position(user) | RowKey::Delivered(user, _) | RowKey::InboxHead(user) | RowKey::ReadMark(user) => {
            (SharedPage, &[USERS, user_page(user)])
        }
        RowKey::Context(user) => (SharedPage, &[CONTEXTS, user_page(user)]),
        RowKey::VisitCount(user, _) => (Runs, &[VISIT_COUNTS, user_page(user)]),
        RowKey::Repeat(publication, user) => (SharedPage, &[21, publication.0, user_page(user)]),
        RowKey::Sent(user, seq) => (OwnPage, &[22, user.0, seq]),
        RowKey::Dropped(user, subscription) => (OwnPage, &[23, user.0, subscription.0]),
        RowKey::Near(subscription, user) => (SharedPage, &[24, subscription.0, user_page(user)]),
        RowKey::Shared(subscription) => (OwnPage, &[25, subscription.0]),
        RowKey::Channel(channel) => (OwnPage, &[26, channel.0]),
        RowKey::Cursor(channel) => (SharedPage, &[CURSORS, channel.0 / CURSORS_PER_PAGE]),
        RowKey::Attachment(attachment) => (OwnPage, &[ATTACHMENTS, attachment.0]),
        RowKey::Group(group) => (OwnPage, &[30, group.0]),
        RowKey::Rating(user, publication) => (OwnPage, &[31, user.0, publication.0]),
        RowKey::ProfileStart(user) => (OwnPage, &[32, user.0]),
        RowKey::Analysed => (OwnPage, &[33]),
        RowKey::Reporting(user) => (OwnPage, &[36, user.0]),
        RowKey::Flag(flag) => (OwnPage, &[37, flag.0]),
        RowKey::App => (OwnPage, &[38]),
        RowKey::Tour(tour) => (OwnPage, &[39, tour.0]),
        RowKey::OpenTotals(place, _) => (SharedPage, &[40, place.0 / PLACES_PER_PAGE]),
        RowKey::Totals(start, key) => (OnDemand, &[TOTALS, start.0.max(0).cast_unsigned(), key.0]),
        RowKey::Address(address) => (SharedPage, &[42, address.0 / ADDRESSES_PER_PAGE]),
        RowKey::Revision(publication, number) => (OwnPage, &[43, publication.0, number.into()]),
        RowKey::Told(publication, page) => (SharedPage, &[44, publication.0, page / TOLD_ROWS_PER_PAGE]),
        RowKey::ReadTime(user, seq) => (OnDemand, &[READ_TIMES, user.0, seq]),
        RowKey::VagueFix(user) => (SharedPage, &[46, user_page(user)]),
        RowKey::CapChain(chain) => (OwnPage, &[47, chain.0]),
        RowKey::Source(source) => (OwnPage, &[48, source.0]),
        RowKey::Device(device) => (OwnPage, &[49, device.0]),
        RowKey::Heard(user) => (SharedPage, &[50, user_page(user)]),
        RowKey::State(subscription, user) => (SharedPage, &[51, subscription.0, user_page(user)]),
        RowKey::Vector(publication) => (OnDemand, &[publication.0, VECTORS]),
        RowKey::Audit(order) => (OnDemand, &[AUDIT, order.0.max(0).cast_unsigned()]),
        RowKey::Failure(channel, seq) => (OnDemand, &[FAILURES, channel.0, seq]),
        RowKey::Comment(publication, comment) => (OnDemand, &[publication.0, COMMENTS, comment.0]),
    };
    let mut numbers = [0; 3];
    numbers[..used.len()].copy_from_slice(used);
    (storage, Page { numbers, count: used.len() })
}

pub fn page_key(space: SpaceKey, row: RowKey) -> Vec<u8> {
    locate(row).1.key(space)
}

pub fn comments_prefix(space: SpaceKey, publication: PublicationKey) -> Vec<u8> {
    key(&[space.0, publication.0, COMMENTS])
}

pub fn user_page(user: UserKey) -> u64 {
    user.0 / USERS_PER_PAGE
}

/// Names the receipts for one list of publications that were delivered together.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ReceiptGroup {
    Single(PublicationKey),
    /// Several publications, by the digest of their list.
    Bundle([u64; 2]),
}

impl ReceiptGroup {
    /// What the keys of the group's pages begin with. A bundle's list is stored at this key.
    pub fn key(self, space: SpaceKey) -> Vec<u8> {
        match self {
            Self::Single(publication) => key(&[space.0, publication.0, RECEIPTS]),
            Self::Bundle([high, low]) => key(&[space.0, BUNDLES, high, low]),
        }
    }

    pub fn page_key(self, space: SpaceKey, user_page: u64) -> Vec<u8> {
        [&self.key(space)[..], &user_page.to_be_bytes()].concat()
    }
}

/// The key of a link from a publication to a bundle that it is in. With no digest, the prefix of all its links.
pub fn link_key(space: SpaceKey, publication: PublicationKey, digest: &[u64]) -> Vec<u8> {
    key(&[&[space.0, publication.0, LINKS], digest].concat())
}

pub fn linked_bundle(key: &[u8]) -> Result<ReceiptGroup, StoreError> {
    numbers(key).map(|[_, _, _, high, low]| ReceiptGroup::Bundle([high, low]))
}

/// A chunk is keyed by its last notification, so the first key at or past a `seq` is of a chunk that holds it. That
/// stays true among the overlapping chunks that a checkpoint leaves when it is cut short and done again.
pub fn chunk_key(space: SpaceKey, user: UserKey, last: &Notification) -> Vec<u8> {
    key(&[space.0, user.0, last.seq, last.order.0.cast_unsigned()])
}

/// The key of a body that several inboxes refer to.
pub fn body_key(space: SpaceKey, (last_used, [high, low]): &BodyReference) -> Vec<u8> {
    key(&[space.0, BODIES, last_used.0.max(0).cast_unsigned(), *high, *low])
}

/// The `seq` and `order` of a chunk's last notification.
pub fn chunk_end(key: &[u8]) -> Result<(u64, Time), StoreError> {
    let [_, _, seq, order] = numbers(key)?;
    Ok((seq, Time(order.cast_signed())))
}

/// The `order` in a chunk's stored key. `None` for any other stored key.
pub fn chunk_order(stored_key: &[u8]) -> Option<u64> {
    let [_, user, _, order] = numbers(stored_key.strip_prefix(&[Table::Inboxes as u8])?).ok()?;
    (user != BODIES).then_some(order)
}

/// The `order` at which a chunk or a body was last used, from its key.
pub fn last_use(key: &[u8]) -> Result<Time, StoreError> {
    let [_, user, of_body, of_chunk] = numbers(key)?;
    Ok(Time(if user == BODIES { of_body } else { of_chunk }.cast_signed()))
}

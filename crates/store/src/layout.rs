//! Where each row lies. A key is a run of big-endian 64-bit numbers, and a value a page: a CBOR sequence of rows.

use waypost_model::{Notification, PublicationKey, RowKey, SpaceKey, Time, UserKey};

use crate::{StoreError, codec::BodyReference, table::Table};

/// In `meta`: the last commit that a checkpoint covers.
pub const FOLDED: &str = "folded";
/// In `meta`: a commit at or after the last that erased a user or a space.
pub const ERASED: &str = "erased";
/// In `meta`: the value of [`ERASED`] that the last purge dealt with.
pub const PURGED: &str = "purged";
/// In `meta`: when the last purge was.
pub const PURGED_AT: &str = "purged_at";
/// In `meta`: a random number that names the folder.
pub const IDENTITY: &str = "identity";
/// In `meta`, during a purge: zeros that fill the journal.
pub const PADDING: &str = "padding";

/// The first number of a stamp's key. No space or commit has it.
const STAMPS: u64 = u64::MAX;
const USERS_PER_PAGE: u64 = 64;
/// In `rows`. These pages hold runs of counts and no rows, and their keys end with a commit.
pub const VISIT_COUNTS: u64 = 20;
/// In `rows`: positions, and what else there is one of for each user.
pub const USERS: u64 = 13;
/// In `rows`. Contexts can be large, so they are apart from the rows that every move rewrites.
const CONTEXTS: u64 = 19;
pub const COMMENTS: u64 = 17;
pub const RECEIPTS: u64 = 18;
pub const LINKS: u64 = 19;
const VECTORS: u64 = 34;
/// In `threads`, in the place of a publication. None has this key.
pub const BUNDLES: u64 = 0;
/// In `threads`, in the place of a publication. None has this key.
pub const FAILURES: u64 = STAMPS - 1;
/// In `threads`, in the place of a publication. None has this key.
pub const AUDIT: u64 = STAMPS - 2;
/// In `rows`.
pub const ATTACHMENTS: u64 = 29;
/// In `rows`.
pub const CURSORS: u64 = 27;
const CURSORS_PER_PAGE: u64 = 64;
/// In `inboxes`, in the place of a user. None has this key.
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

/// Stamps come after all else in a keyspace.
pub fn stamp_key(stamp: u64) -> Vec<u8> {
    key(&[STAMPS, stamp])
}

pub fn stamp(key: &[u8]) -> Result<u64, StoreError> {
    numbers(key).map(|[_, stamp]| stamp)
}

pub fn page_key(space: SpaceKey, row: RowKey) -> Vec<u8> {
    Page::of(space, row).key()
}

/// The numbers in the key of a page. They sort as the key does.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Page {
    numbers: [u64; 4],
    count: usize,
}

impl Page {
    pub fn key(self) -> Vec<u8> {
        key(&self.numbers[..self.count])
    }

    /// The page in which format 1 put a row, if that is another. The row stays there until it is next changed.
    pub fn in_format_1(space: SpaceKey, row: RowKey) -> Option<Self> {
        if let RowKey::Context(user) = row { Some(Self::of(space, RowKey::Position(user))) } else { None }
    }

    /// The page that holds a row. A table's number is the tag of its first kind of row.
    pub fn of(space: SpaceKey, row: RowKey) -> Self {
        let rest: &[u64] = match row {
            RowKey::Space => &[0],
            RowKey::Clock => &[1],
            RowKey::User(user) => &[2, user.0],
            RowKey::Token(token) => &[3, token.0],
            RowKey::Share(share) => &[4, share.0],
            RowKey::Subscription(subscription) => &[5, subscription.0],
            RowKey::Place(place) => &[6, place.0],
            RowKey::Entity(entity) => &[7, entity.0],
            RowKey::Publication(publication) => &[8, publication.0],
            RowKey::Tombstone(publication) => &[9, publication.0],
            RowKey::Commenter(publication, user) => &[10, publication.0, user.0],
            RowKey::Appearance(subscription, user, _) => &[11, subscription.0, user_page(user)],
            RowKey::Answer(answer) => &[12, answer.0],
            RowKey::Position(user) | RowKey::Delivered(user, _) | RowKey::InboxHead(user) | RowKey::ReadMark(user) => {
                &[USERS, user_page(user)]
            }
            RowKey::Context(user) => &[CONTEXTS, user_page(user)],
            RowKey::VisitCount(user, _) => &[VISIT_COUNTS, user_page(user)],
            RowKey::Repeat(publication, user) => &[21, publication.0, user_page(user)],
            RowKey::Sent(user, seq) => &[22, user.0, seq],
            RowKey::Dropped(user, subscription) => &[23, user.0, subscription.0],
            RowKey::Near(subscription, user) => &[24, subscription.0, user_page(user)],
            RowKey::Shared(subscription) => &[25, subscription.0],
            RowKey::Channel(channel) => &[26, channel.0],
            RowKey::Cursor(channel) => &[CURSORS, channel.0 / CURSORS_PER_PAGE],
            RowKey::Attachment(attachment) => &[ATTACHMENTS, attachment.0],
            RowKey::Group(group) => &[30, group.0],
            RowKey::Rating(user, publication) => &[31, user.0, publication.0],
            RowKey::ProfileStart(user) => &[32, user.0],
            RowKey::Analysed => &[33],
            RowKey::Reporting(user) => &[36, user.0],
            RowKey::Vector(publication) => &[publication.0, VECTORS],
            RowKey::Audit(order) => &[AUDIT, order.0.max(0).cast_unsigned()],
            RowKey::Failure(channel, seq) => &[FAILURES, channel.0, seq],
            RowKey::Comment(publication, comment) => &[publication.0, COMMENTS, comment.0],
        };
        let mut numbers = [space.0, 0, 0, 0];
        numbers[1..=rest.len()].copy_from_slice(rest);
        Self { numbers, count: 1 + rest.len() }
    }
}

pub fn comments_prefix(space: SpaceKey, publication: PublicationKey) -> Vec<u8> {
    key(&[space.0, publication.0, COMMENTS])
}

pub fn user_page(user: UserKey) -> u64 {
    user.0 / USERS_PER_PAGE
}

/// Where the receipts for one list of publications lie.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Shelf {
    Single(PublicationKey),
    /// By the digest of the list.
    Bundle([u64; 2]),
}

impl Shelf {
    /// What its pages' keys begin with. A bundle has its list here.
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

/// From a publication to a bundle that it is in. With no digest, what all its links begin with.
pub fn link_key(space: SpaceKey, publication: PublicationKey, digest: &[u64]) -> Vec<u8> {
    key(&[&[space.0, publication.0, LINKS], digest].concat())
}

pub fn linked_shelf(key: &[u8]) -> Result<Shelf, StoreError> {
    numbers(key).map(|[_, _, _, high, low]| Shelf::Bundle([high, low]))
}

/// Whether its page holds other rows too, and so must be read before it is written.
pub fn shares_page(row: RowKey) -> bool {
    use RowKey::{Appearance, Context, Cursor, Delivered, InboxHead, Near, Position, ReadMark, Repeat};
    matches!(
        row,
        Appearance(..)
            | Position(_)
            | Delivered(..)
            | InboxHead(_)
            | ReadMark(_)
            | Context(_)
            | Repeat(..)
            | Near(..)
            | Cursor(_)
    )
}

/// A chunk is keyed by its last notification, so the first key at or past a `seq` is of a chunk that holds it. That
/// stays true among the overlapping chunks that a checkpoint leaves when it is cut short and done again.
pub fn chunk_key(space: SpaceKey, user: UserKey, last: &Notification) -> Vec<u8> {
    key(&[space.0, user.0, last.seq, last.order.0.cast_unsigned()])
}

/// Of a body that several inboxes refer to.
pub fn body_key(space: SpaceKey, (last_used, [high, low]): &BodyReference) -> Vec<u8> {
    key(&[space.0, BODIES, last_used.0.max(0).cast_unsigned(), *high, *low])
}

/// The `seq` and `order` of a chunk's last notification.
pub fn chunk_end(key: &[u8]) -> Result<(u64, Time), StoreError> {
    let [_, _, seq, order] = numbers(key)?;
    Ok((seq, Time(order.cast_signed())))
}

/// Of a chunk or a body, in `inboxes`.
pub fn last_use(key: &[u8]) -> Result<Time, StoreError> {
    let [_, user, of_body, of_chunk] = numbers(key)?;
    Ok(Time(if user == BODIES { of_body } else { of_chunk }.cast_signed()))
}

/// The distinct numbers that follow a prefix, with one seek for each.
pub fn numbers_after<'a>(table: &'a Table, prefix: &'a [u64]) -> impl Iterator<Item = Result<u64, StoreError>> + 'a {
    let mut least = Some(0);
    std::iter::from_fn(move || {
        let start = key(&[prefix, &[least.take()?]].concat());
        let found = table.range(start..key(&[prefix, &[STAMPS]].concat())).next()?.key();
        let number = found.and_then(|found| numbers(&found[size_of_val(prefix)..])).map(|[number]| number);
        least = number.as_ref().ok().and_then(|number| number.checked_add(1));
        Some(number)
    })
}

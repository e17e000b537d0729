//! Inbox chunks on disk.
//!
//! A long list that several users were sent is kept once for each checkpoint, and their chunks refer to it. It is filed
//! by the time of its last use, and so expires with that, and by its digest, so a checkpoint that is done again can't
//! change what an earlier chunk means.

use std::sync::Arc;

use foldhash::HashMap;
use waypost_model::{Body, Notification, SpaceKey, Time, UserKey};
use xxhash_rust::xxh3::xxh3_128;

use crate::{
    StoreError,
    codec::{self, BatchEncoder, BodyEntry, BodyReference, Entry, LONG_BODY_BYTES, NoticeEntry},
    layout,
    pieces::Pieces,
    table::Table,
};

/// A page of an inbox costs the chunks that it touches.
const CHUNK_BYTES: usize = 32 << 10;

type Inboxes = HashMap<UserKey, Vec<Notification>>;

pub fn write(pieces: &mut Pieces<'_>, table: &Table, space: SpaceKey, inboxes: &Inboxes) -> Result<(), StoreError> {
    let references = write_common_bodies(pieces, table, space, inboxes)?;
    let mut inboxes = Vec::from_iter(inboxes);
    inboxes.sort_unstable_by_key(|(user, _)| **user);
    for (&user, notifications) in inboxes {
        let mut chunk = BatchEncoder::new(0);
        for (index, notification) in notifications.iter().enumerate() {
            chunk.notice(user, notification, references.get(&Arc::as_ptr(&notification.body)))?;
            if chunk.bytes().len() >= CHUNK_BYTES || index + 1 == notifications.len() {
                pieces.insert(table, layout::chunk_key(space, user, notification), chunk.bytes())?;
                chunk = BatchEncoder::new(0);
            }
        }
    }
    Ok(())
}

struct Uses<'a> {
    body: &'a Body,
    first_user: UserKey,
    has_others: bool,
    last: Time,
}

fn write_common_bodies(
    pieces: &mut Pieces<'_>,
    table: &Table,
    space: SpaceKey,
    inboxes: &Inboxes,
) -> Result<HashMap<*const Body, BodyReference>, StoreError> {
    let mut uses = HashMap::default();
    for (&user, notifications) in inboxes {
        // The other kinds may name a person, and so must go with the inbox.
        let lists = notifications.iter().filter(|each| matches!(*each.body, Body::Items { .. } | Body::Values { .. }));
        for Notification { order, body, .. } in lists {
            let first = Uses { body, first_user: user, has_others: false, last: *order };
            let uses = uses.entry(Arc::as_ptr(body)).or_insert(first);
            (uses.has_others, uses.last) = (uses.has_others || uses.first_user != user, uses.last.max(*order));
        }
    }
    let mut references = HashMap::default();
    for (address, Uses { body, last, .. }) in uses.into_iter().filter(|(_, uses)| uses.has_others) {
        let bytes = codec::encode_page([body])?;
        if bytes.len() >= LONG_BODY_BYTES {
            let digest = xxh3_128(&bytes);
            let reference = (last, [(digest >> 64) as u64, digest as u64]);
            pieces.insert(table, layout::body_key(space, &reference), &bytes)?;
            references.insert(address, reference);
        }
    }
    Ok(references)
}

/// Gives `each` the notifications of a chunk that are `wanted`, until it returns false. Only their bodies are fetched.
/// One whose body a sweep has just taken has expired, and is left out.
pub fn read(
    table: &Table,
    space: SpaceKey,
    (key, chunk): (&[u8], &[u8]),
    wanted: impl Fn(&NoticeEntry) -> bool,
    mut each: impl FnMut(Notification) -> bool,
) -> Result<(), StoreError> {
    let damaged = |error| StoreError::damaged(format_args!("the inbox chunk at {key:02x?}"), error);
    let mut bodies = Vec::new();
    for entry in codec::entries(chunk) {
        let notice = match entry.map_err(damaged)? {
            Entry::Notice(notice) if wanted(&notice) => notice,
            Entry::Body(body) => {
                bodies.push(body);
                continue;
            }
            Entry::Notice(_) | Entry::Change(_) => continue,
        };
        let place = bodies.get_mut(notice.body).ok_or_else(|| damaged(codec::no_such_body()))?;
        if let BodyEntry::Elsewhere(reference) = place {
            let key = layout::body_key(space, reference);
            let Some(page) = table.get(&key)? else { continue };
            let body = codec::decode_page(&key, &page)?.pop().ok_or_else(|| damaged(codec::no_such_body()))?;
            *place = BodyEntry::Here(Arc::new(body));
        }
        if let BodyEntry::Here(body) = place
            && !each(notice.with(body.clone()).notification)
        {
            break;
        }
    }
    Ok(())
}

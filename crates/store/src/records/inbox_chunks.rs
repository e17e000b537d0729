//! Inboxes in the tables: each user's notifications, in chunks.
//!
//! A long list that several users were sent is stored once for each checkpoint, and their chunks refer to it. Its key
//! has the time of its last use, so it expires with that. The key also has its digest, so a checkpoint that is done
//! again can't change what an earlier chunk means.

use std::sync::Arc;

use foldhash::HashMap;
use waypost_model::{Body, Notification, SpaceKey, Time, UserKey};
use xxhash_rust::xxh3::xxh3_128;

use crate::{
    StoreError,
    encoding::{
        changes::{self, BodyEntry, BodyReference, ChangeEncoder, Entry, LONG_BODY_BYTES, NoticeEntry, SharedBody},
        layout::{self, Table},
        page::encode_page,
    },
    tables::{self, Snapshot, Writes},
};

/// Reading a page of an inbox decodes every chunk that the page touches, so chunks are small.
const CHUNK_BYTES: usize = 32 << 10;

type Inboxes = HashMap<UserKey, Vec<Notification>>;

pub fn write(writes: &mut Writes<'_>, space: SpaceKey, inboxes: &Inboxes) -> Result<(), StoreError> {
    let references = write_common_bodies(writes, space, inboxes)?;
    let (mut inboxes, mut chunk) = (Vec::from_iter(inboxes), ChangeEncoder::new(0));
    inboxes.sort_unstable_by_key(|(user, _)| **user);
    for (&user, notifications) in inboxes {
        for (index, notification) in notifications.iter().enumerate() {
            chunk.notice(user, notification, references.get(&SharedBody(&notification.body)))?;
            if chunk.bytes().len() >= CHUNK_BYTES || index + 1 == notifications.len() {
                writes.insert(Table::Inboxes, &layout::chunk_key(space, user, notification), chunk.bytes())?;
                chunk.clear();
            }
        }
    }
    Ok(())
}

struct BodyUses {
    first_user: UserKey,
    has_others: bool,
    last: Time,
}

fn write_common_bodies<'a>(
    writes: &mut Writes<'_>,
    space: SpaceKey,
    inboxes: &'a Inboxes,
) -> Result<HashMap<SharedBody<'a>, BodyReference>, StoreError> {
    let mut uses = HashMap::default();
    for (&user, notifications) in inboxes {
        // The other kinds of body may name a person, and so must be erased with the inbox.
        let lists = notifications.iter().filter(|each| matches!(*each.body, Body::Items { .. } | Body::Values { .. }));
        for Notification { order, body, .. } in lists {
            let first = BodyUses { first_user: user, has_others: false, last: *order };
            let uses = uses.entry(SharedBody(body)).or_insert(first);
            (uses.has_others, uses.last) = (uses.has_others || uses.first_user != user, uses.last.max(*order));
        }
    }
    let mut references = HashMap::default();
    for (body, BodyUses { last, .. }) in uses.into_iter().filter(|(_, uses)| uses.has_others) {
        let bytes = encode_page([&**body.0])?;
        if bytes.len() >= LONG_BODY_BYTES {
            let digest = xxh3_128(&bytes);
            let reference = (last, [(digest >> 64) as u64, digest as u64]);
            writes.insert(Table::Inboxes, &layout::body_key(space, &reference), &bytes)?;
            references.insert(body, reference);
        }
    }
    Ok(references)
}

/// Gives `each` the notifications of a chunk that are `wanted`, until it returns false. Only their bodies are fetched.
/// A notification whose body a sweep has removed has expired, and is left out.
pub fn read(
    stored: &Snapshot,
    space: SpaceKey,
    chunk: &tables::Entry<'_>,
    wanted: impl Fn(&NoticeEntry) -> bool,
    mut each: impl FnMut(Notification) -> bool,
) -> Result<(), StoreError> {
    let (key, chunk) = (chunk.key(), chunk.value()?);
    let damaged = |error| StoreError::damaged(format_args!("the inbox chunk at {key:02x?}"), error);
    let mut bodies = Vec::new();
    for entry in changes::entries(&chunk) {
        let notice = match entry.map_err(damaged)? {
            Entry::Notice(notice) if wanted(&notice) => notice,
            Entry::Body(body) => {
                bodies.push(body);
                continue;
            }
            Entry::Notice(_) | Entry::Change(_) => continue,
        };
        let place = bodies.get_mut(notice.body).ok_or_else(|| damaged(changes::no_such_body()))?;
        if let BodyEntry::Elsewhere(reference) = place {
            let Some(body) = stored.page(Table::Inboxes, &layout::body_key(space, reference))?.pop() else { continue };
            *place = BodyEntry::Here(Arc::new(body));
        }
        if let BodyEntry::Here(body) = place
            && !each(notice.with_body(body.clone()).notification)
        {
            break;
        }
    }
    Ok(())
}

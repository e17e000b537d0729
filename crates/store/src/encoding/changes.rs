//! Packed changes, which make up a batch or an inbox chunk.
//!
//! They are a CBOR sequence of entries, each a tag and its values. A notification's body is written once, and notices
//! refer to it by its place among the bodies. So a fan-out costs one body plus its recipients.

use std::{
    collections::hash_map,
    hash::{Hash, Hasher},
    sync::Arc,
};

use foldhash::HashMap;
use minicbor::{Decoder, Encoder, decode};
use waypost_model::{Body, Change, Id, Notice, Notification, Route, Time, UserKey};

use crate::StoreError;

const PUT: u8 = 0;
const DELETE: u8 = 1;
const BODY: u8 = 2;
const NOTICE: u8 = 3;
const RECEIPT: u8 = 4;
const BODY_ELSEWHERE: u8 = 5;
const POSITION_UPDATE: u8 = 6;
/// A notice, and then its route.
const ROUTED_NOTICE: u8 = 7;
/// Before a notice whose time is not its `order`: the difference.
const TIME: u8 = 8;
const TRACK: u8 = 9;
const VISIT: u8 = 10;

/// A body shorter than this is cheaper to repeat than to refer to.
pub const LONG_BODY_BYTES: usize = 128;
/// Names a body that is stored apart from its chunks: the `order` of its last use, and its digest.
pub type BodyReference = (Time, [u64; 2]);

const USUAL_CHANGE_BYTES: usize = 96;
/// A batch with more changes than this is mostly a fan-out, which has few bodies.
const MOST_BODIES_EXPECTED: usize = 1 << 14;

/// One body, as the engine shares it among the notifications of a fan-out. Two are equal if they are the same `Arc`.
/// Equal bodies that were made apart are only stored twice, and comparing contents would cost more than that.
#[derive(Clone, Copy)]
pub struct SharedBody<'a>(pub &'a Arc<Body>);

impl PartialEq for SharedBody<'_> {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(self.0, other.0)
    }
}

impl Eq for SharedBody<'_> {}

impl Hash for SharedBody<'_> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        Arc::as_ptr(self.0).hash(hasher);
    }
}

pub struct ChangeEncoder<'a> {
    encoder: Encoder<Vec<u8>>,
    /// The bodies written so far, with each one's number and size.
    bodies: HashMap<SharedBody<'a>, (usize, usize)>,
    expected_changes: usize,
    repeated_bytes: usize,
}

impl<'a> ChangeEncoder<'a> {
    pub fn new(expected_changes: usize) -> Self {
        Self {
            encoder: Encoder::new(Vec::with_capacity(expected_changes * USUAL_CHANGE_BYTES)),
            bodies: HashMap::default(),
            expected_changes,
            repeated_bytes: 0,
        }
    }

    /// Starts again, and keeps its memory.
    pub fn clear(&mut self) {
        self.encoder.writer_mut().clear();
        self.bodies.clear();
        self.repeated_bytes = 0;
    }

    pub fn change(&mut self, change: &'a Change) -> Result<(), StoreError> {
        match change {
            Change::Put(row) => self.encoder.u8(PUT)?.encode(row)?.ok()?,
            Change::Delete(key) => self.encoder.u8(DELETE)?.encode(key)?.ok()?,
            Change::PositionUpdate(update) => self.encoder.u8(POSITION_UPDATE)?.encode(update)?.ok()?,
            Change::Track(user, point) => self.encoder.u8(TRACK)?.encode(user)?.encode(point)?.ok()?,
            Change::Visit(user, visit) => self.encoder.u8(VISIT)?.encode(user)?.encode(visit)?.ok()?,
            Change::Notify(notice) => self.notice(notice.user, &notice.notification, None)?,
            Change::Receive(publications, receipt) => {
                self.encoder.u8(RECEIPT)?.encode((publications, receipt))?.ok()?
            }
        }
        Ok(())
    }

    /// With `elsewhere`, that reference is written in place of the body.
    pub fn notice(
        &mut self,
        user: UserKey,
        notification: &'a Notification,
        elsewhere: Option<&BodyReference>,
    ) -> Result<(), StoreError> {
        let Notification { seq, order, at, subscription, body, route } = notification;
        let number = self.body(SharedBody(body), elsewhere)?;
        if at != order {
            self.encoder.u8(TIME)?.i64(order.0.wrapping_sub(at.0))?;
        }
        let tag = if route.is_some() { ROUTED_NOTICE } else { NOTICE };
        self.encoder.u8(tag)?.encode((user, seq, order, subscription, number))?;
        if let Some(route) = route {
            self.encoder.encode(&**route)?;
        }
        Ok(())
    }

    /// Writes a body unless it has been written, and returns its number.
    fn body(&mut self, body: SharedBody<'a>, elsewhere: Option<&BodyReference>) -> Result<usize, StoreError> {
        let (number, start) = (self.bodies.len(), self.bytes().len());
        if number == 0 {
            self.bodies.reserve(self.expected_changes.min(MOST_BODIES_EXPECTED));
        }
        match self.bodies.entry(body) {
            hash_map::Entry::Occupied(written) => {
                let (number, size) = *written.get();
                self.repeated_bytes += LONG_BODY_BYTES.min(size);
                Ok(number)
            }
            hash_map::Entry::Vacant(unwritten) => {
                match elsewhere {
                    Some(reference) => self.encoder.u8(BODY_ELSEWHERE)?.encode(reference)?,
                    None => self.encoder.u8(BODY)?.encode(&**body.0)?,
                };
                unwritten.insert((number, self.encoder.writer().len() - start));
                Ok(number)
            }
        }
    }

    pub fn bytes(&self) -> &[u8] {
        self.encoder.writer()
    }

    pub fn into_bytes(self) -> Vec<u8> {
        self.encoder.into_writer()
    }

    /// What a checkpoint will write for these changes, where each inbox has its own copy of a short body.
    pub fn unpacked_bytes(&self) -> usize {
        self.bytes().len() + self.repeated_bytes
    }
}

pub enum Entry {
    /// Any change but a notification.
    Change(Change),
    Body(BodyEntry),
    Notice(NoticeEntry),
}

pub enum BodyEntry {
    Here(Arc<Body>),
    /// Only in an inbox chunk.
    Elsewhere(BodyReference),
}

pub struct NoticeEntry {
    user: UserKey,
    pub seq: u64,
    pub order: Time,
    at: Time,
    subscription: Option<Id>,
    /// Its body's place among the bodies before it.
    pub body: usize,
    route: Option<Arc<Route>>,
}

impl NoticeEntry {
    pub fn with_body(self, body: Arc<Body>) -> Notice {
        let Self { user, seq, order, at, subscription, route, .. } = self;
        Notice { user, notification: Notification { seq, order, at, subscription, body, route } }
    }
}

pub fn entries(bytes: &[u8]) -> impl Iterator<Item = Result<Entry, decode::Error>> {
    let mut decoder = Decoder::new(bytes);
    std::iter::from_fn(move || (decoder.position() < bytes.len()).then(|| next_entry(&mut decoder)))
}

fn next_entry(decoder: &mut Decoder<'_>) -> Result<Entry, decode::Error> {
    let position = decoder.position();
    let (lead_us, tag) = match decoder.u8()? {
        TIME => (decoder.i64()?, decoder.u8()?),
        tag => (0, tag),
    };
    Ok(match tag {
        PUT => Entry::Change(Change::Put(decoder.decode()?)),
        DELETE => Entry::Change(Change::Delete(decoder.decode()?)),
        POSITION_UPDATE => Entry::Change(Change::PositionUpdate(decoder.decode()?)),
        TRACK => Entry::Change(Change::Track(decoder.decode()?, decoder.decode()?)),
        VISIT => Entry::Change(Change::Visit(decoder.decode()?, decoder.decode()?)),
        BODY => Entry::Body(BodyEntry::Here(Arc::new(decoder.decode()?))),
        BODY_ELSEWHERE => Entry::Body(BodyEntry::Elsewhere(decoder.decode()?)),
        tag @ (NOTICE | ROUTED_NOTICE) => {
            let (user, seq, order, subscription, body): (_, _, Time, _, _) = decoder.decode()?;
            let at = Time(order.0.wrapping_sub(lead_us));
            let route = (tag == ROUTED_NOTICE).then(|| decoder.decode().map(Arc::new)).transpose()?;
            Entry::Notice(NoticeEntry { user, seq, order, at, subscription, body, route })
        }
        RECEIPT => {
            let (publications, receipt) = decoder.decode()?;
            Entry::Change(Change::Receive(publications, receipt))
        }
        tag => return Err(decode::Error::unknown_variant(tag.into()).at(position)),
    })
}

pub fn no_such_body() -> decode::Error {
    decode::Error::message("no such body")
}

pub fn decode_changes(bytes: &[u8]) -> Result<Vec<Change>, decode::Error> {
    let (mut changes, mut bodies) = (Vec::new(), Vec::new());
    for entry in entries(bytes) {
        match entry? {
            Entry::Change(change) => changes.push(change),
            Entry::Body(body) => bodies.push(body),
            Entry::Notice(notice) => {
                let Some(BodyEntry::Here(body)) = bodies.get(notice.body) else { return Err(no_such_body()) };
                changes.push(Change::Notify(notice.with_body(body.clone())));
            }
        }
    }
    Ok(changes)
}

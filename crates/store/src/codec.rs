//! Packed batches and pages.
//!
//! A batch is a CBOR sequence of entries, each a tag and its values. A body is written once and notices refer to it by
//! its place among the batch's bodies, so a fan-out costs one body plus its recipients. An inbox chunk is a batch too.

use std::sync::Arc;

use foldhash::HashMap;
use minicbor::{Decode, Decoder, Encode, Encoder, decode};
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

/// A shorter one is cheaper to repeat than to refer to.
pub const LONG_BODY_BYTES: usize = 128;
/// The time of its last use, and its digest.
pub type BodyReference = (Time, [u64; 2]);

const USUAL_CHANGE_BYTES: usize = 96;

pub struct BatchEncoder<'a> {
    encoder: Encoder<Vec<u8>>,
    /// By address, with each one's number and size. The borrow keeps an address from being used again.
    bodies: HashMap<*const Body, (u64, usize)>,
    body_count: u64,
    repeated_bytes: usize,
    borrowed: std::marker::PhantomData<&'a Body>,
}

impl<'a> BatchEncoder<'a> {
    /// With room for about this many changes.
    pub fn new(changes: usize) -> Self {
        Self {
            encoder: Encoder::new(Vec::with_capacity(changes * USUAL_CHANGE_BYTES)),
            bodies: HashMap::default(),
            body_count: 0,
            repeated_bytes: 0,
            borrowed: Default::default(),
        }
    }

    pub fn change(&mut self, change: &'a Change) -> Result<(), StoreError> {
        match change {
            Change::Put(row) => self.encoder.u8(PUT)?.encode(row)?.ok()?,
            Change::Delete(key) => self.encoder.u8(DELETE)?.encode(key)?.ok()?,
            Change::PositionUpdate(update) => self.encoder.u8(POSITION_UPDATE)?.encode(update)?.ok()?,
            Change::Notify(notice) => self.notice(notice.user, &notice.notification, None)?,
            Change::Receive(publications, receipt) => {
                self.encoder.u8(RECEIPT)?.encode((publications, receipt))?.ok()?
            }
        }
        Ok(())
    }

    pub fn notice(
        &mut self,
        user: UserKey,
        notification: &'a Notification,
        elsewhere: Option<&BodyReference>,
    ) -> Result<(), StoreError> {
        let Notification { seq, order, at, subscription, body, route } = notification;
        let is_shared = Arc::strong_count(body) > 1;
        let number = if is_shared && let Some((number, size)) = self.bodies.get(&Arc::as_ptr(body)) {
            self.repeated_bytes += LONG_BODY_BYTES.min(*size);
            *number
        } else {
            let (number, start) = (self.body_count, self.bytes().len());
            self.body_count += 1;
            match elsewhere {
                Some(reference) => self.encoder.u8(BODY_ELSEWHERE)?.encode(reference)?,
                None => self.encoder.u8(BODY)?.encode(&**body)?,
            };
            if is_shared {
                self.bodies.insert(Arc::as_ptr(body), (number, self.bytes().len() - start));
            }
            number
        };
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

    pub fn bytes(&self) -> &[u8] {
        self.encoder.writer()
    }

    pub fn into_bytes(self) -> Vec<u8> {
        self.encoder.into_writer()
    }

    /// What a checkpoint will write for it, where each inbox has its own copy of a short body.
    pub fn unpacked_bytes(&self) -> usize {
        self.bytes().len() + self.repeated_bytes
    }
}

pub enum Entry {
    /// Any but a notice.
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
    /// Which of the bodies before it.
    pub body: usize,
    route: Option<Arc<Route>>,
}

impl NoticeEntry {
    pub fn with(self, body: Arc<Body>) -> Notice {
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

pub fn decode_commit(bytes: &[u8]) -> Result<Vec<Change>, decode::Error> {
    let (mut changes, mut bodies) = (Vec::new(), Vec::new());
    for entry in entries(bytes) {
        match entry? {
            Entry::Change(change) => changes.push(change),
            Entry::Body(body) => bodies.push(body),
            Entry::Notice(notice) => {
                let Some(BodyEntry::Here(body)) = bodies.get(notice.body) else { return Err(no_such_body()) };
                changes.push(Change::Notify(notice.with(body.clone())));
            }
        }
    }
    Ok(changes)
}

pub fn encode_page(rows: impl IntoIterator<Item: Encode<()>>) -> Result<Vec<u8>, StoreError> {
    let mut encoder = Encoder::new(Vec::new());
    for row in rows {
        encoder.encode(row)?;
    }
    Ok(encoder.into_writer())
}

pub fn decode_page<T: for<'b> Decode<'b, ()>>(key: &[u8], bytes: &[u8]) -> Result<Vec<T>, StoreError> {
    let mut decoder = Decoder::new(bytes);
    let rows = std::iter::from_fn(|| (decoder.position() < bytes.len()).then(|| decoder.decode()));
    rows.collect::<Result<_, _>>().map_err(|error| StoreError::damaged(format_args!("the page at {key:02x?}"), error))
}

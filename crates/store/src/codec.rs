//! Packed batches and pages.
//!
//! A batch is a CBOR sequence of entries, each a tag and its values. A body is written once and notices refer to it by
//! its place among the batch's bodies, so a fan-out costs one body plus its recipients. An inbox chunk is a batch too.

use std::sync::Arc;

use foldhash::HashMap;
use minicbor::{Decoder, Encoder, decode};
use waypost_model::{Body, Change, Notice, Notification, Row, UserKey};

use crate::{StoreError, layout};

const PUT: u8 = 0;
const DELETE: u8 = 1;
const BODY: u8 = 2;
const NOTICE: u8 = 3;

pub struct BatchEncoder<'a> {
    encoder: Encoder<Vec<u8>>,
    /// By address, with each one's number and size. The borrow keeps an address from being used again.
    bodies: HashMap<*const Body, (u64, usize)>,
    repeated_bytes: usize,
    borrowed: std::marker::PhantomData<&'a Body>,
}

impl<'a> BatchEncoder<'a> {
    pub fn new() -> Self {
        Self {
            encoder: Encoder::new(Vec::new()),
            bodies: HashMap::default(),
            repeated_bytes: 0,
            borrowed: Default::default(),
        }
    }

    pub fn change(&mut self, change: &'a Change) -> Result<(), StoreError> {
        match change {
            Change::Put(row) => self.encoder.u8(PUT)?.encode(row)?.ok()?,
            Change::Delete(key) if layout::is_in_thread(*key) => {
                return Err(StoreError::Unencodable("only a sweep deletes comments and receipts".into()));
            }
            Change::Delete(key) => self.encoder.u8(DELETE)?.encode(key)?.ok()?,
            Change::Notify(notice) => self.notice(notice.user, &notice.notification)?,
        }
        Ok(())
    }

    pub fn notice(&mut self, user: UserKey, notification: &'a Notification) -> Result<(), StoreError> {
        let Notification { seq, order, subscription, body } = notification;
        let number = if let Some((number, size)) = self.bodies.get(&Arc::as_ptr(body)) {
            self.repeated_bytes += size;
            *number
        } else {
            let (number, start) = (self.bodies.len() as u64, self.bytes().len());
            self.encoder.u8(BODY)?.encode(&**body)?;
            self.bodies.insert(Arc::as_ptr(body), (number, self.bytes().len() - start));
            number
        };
        self.encoder.u8(NOTICE)?.encode((user, seq, order, subscription, number))?;
        Ok(())
    }

    pub fn bytes(&self) -> &[u8] {
        self.encoder.writer()
    }

    /// What a checkpoint will write for it, where each inbox has its own copy of a body.
    pub fn unpacked_bytes(&self) -> usize {
        self.bytes().len() + self.repeated_bytes
    }
}

pub fn decode_batch(bytes: &[u8]) -> Result<Vec<Change>, decode::Error> {
    let mut decoder = Decoder::new(bytes);
    let (mut changes, mut bodies) = (Vec::new(), Vec::<Arc<Body>>::new());
    while decoder.position() < bytes.len() {
        let position = decoder.position();
        match decoder.u8()? {
            PUT => changes.push(Change::Put(decoder.decode()?)),
            DELETE => changes.push(Change::Delete(decoder.decode()?)),
            BODY => bodies.push(Arc::new(decoder.decode()?)),
            NOTICE => {
                let (user, seq, order, subscription, number): (_, _, _, _, usize) = decoder.decode()?;
                let body = bodies.get(number).ok_or_else(|| decode::Error::message("no such body").at(position))?;
                let notification = Notification { seq, order, subscription, body: body.clone() };
                changes.push(Change::Notify(Notice { user, notification }));
            }
            tag => return Err(decode::Error::unknown_variant(tag.into()).at(position)),
        }
    }
    Ok(changes)
}

pub fn encode_page<'a>(rows: impl IntoIterator<Item = &'a Row>) -> Result<Vec<u8>, StoreError> {
    let mut encoder = Encoder::new(Vec::new());
    for row in rows {
        encoder.encode(row)?;
    }
    Ok(encoder.into_writer())
}

pub fn decode_page(key: &[u8], bytes: &[u8]) -> Result<Vec<Row>, StoreError> {
    let mut decoder = Decoder::new(bytes);
    let rows = std::iter::from_fn(|| (decoder.position() < bytes.len()).then(|| decoder.decode()));
    rows.collect::<Result<_, _>>().map_err(|error| StoreError::damaged(format_args!("the page at {key:02x?}"), error))
}

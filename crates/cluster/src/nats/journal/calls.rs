//! Carries calls from a follower to the owner, in order and exactly once.
//!
//! A follower's calls form one stream of bytes, addressed to one epoch. The owner accepts each byte once, so any part
//! may be sent again. The answers come back in the journal. So when the next epoch begins, a call with no answer has
//! had no effect, and can go to the new owner.

use std::{
    collections::{BTreeMap, HashMap},
    time::{Duration, Instant},
};

use async_nats::Subscriber;
use bytes::{Buf, Bytes, BytesMut};
use futures_util::StreamExt;
use minicbor::{Decode, Encode, bytes::ByteVec};
use waypost_runtime::host::Ticket;

use super::Journal;
use crate::nats::ClusterError;

const MAX_CALLS_IN_FLIGHT: usize = 4096;
const MAX_BYTES_IN_FLIGHT: usize = 8 << 20;
/// A sender that was idle for this long takes a new id, so the owner can safely forget old ids.
const SENDER_IDLES: Duration = Duration::from_secs(60);
const SENDER_FORGOTTEN: Duration = Duration::from_secs(3600);
const LENGTH_BYTES: usize = size_of::<u64>();

/// A range of one follower's stream of bytes.
#[derive(Clone, Encode, Decode)]
pub struct CallPacket {
    #[n(0)]
    epoch: u64,
    #[n(1)]
    sender: u64,
    #[n(2)]
    offset: u64,
    /// The owner's uptime in the last report that the sender heard. It tells the owner how old the packet is.
    #[n(3)]
    pub owners_uptime_ms: u64,
    #[n(4)]
    bytes: ByteVec,
}

/// The follower's end of the stream. `T` is what waits for a call's answer.
pub struct CallOutbox<T> {
    epoch: u64,
    sender: u64,
    /// The owner is known to have received all bytes before this offset.
    received: u64,
    /// The bytes from `received` on.
    bytes: BytesMut,
    sent: u64,
    waiting: BTreeMap<u64, T>,
    used_at: Instant,
}

impl<T> CallOutbox<T> {
    pub fn new(epoch: u64) -> Self {
        let (sender, bytes, waiting) = (rand::random(), BytesMut::new(), BTreeMap::new());
        Self { epoch, sender, received: 0, bytes, sent: 0, waiting, used_at: Instant::now() }
    }

    pub fn has_room(&self) -> bool {
        self.waiting.len() < MAX_CALLS_IN_FLIGHT && self.bytes.len() < MAX_BYTES_IN_FLIGHT
    }

    pub fn oldest(&self) -> Option<&T> {
        self.waiting.values().next()
    }

    fn end(&self) -> u64 {
        self.received + self.bytes.len() as u64
    }

    pub fn push(&mut self, call: &[u8], waiter: T) {
        if self.waiting.is_empty() && self.used_at.elapsed() > SENDER_IDLES {
            *self = Self::new(self.epoch);
        }
        self.bytes.extend_from_slice(&(call.len() as u64).to_be_bytes());
        self.bytes.extend_from_slice(call);
        self.waiting.insert(self.end(), waiter);
        self.used_at = Instant::now();
    }

    fn next_packet(&mut self, owners_uptime_ms: u64, max_bytes: usize) -> Option<CallPacket> {
        let offset = self.sent.max(self.received);
        let bytes = self.bytes[(offset - self.received) as usize..].chunks(max_bytes).next()?.to_vec();
        self.sent = offset + bytes.len() as u64;
        Some(CallPacket { epoch: self.epoch, sender: self.sender, offset, owners_uptime_ms, bytes: bytes.into() })
    }

    /// Marks every unacknowledged byte to be sent again.
    pub fn rewind(&mut self) {
        self.sent = self.received;
    }

    /// Takes the waiter of an answered call. `None` if the call is another sender's, or was already answered.
    pub fn settle(&mut self, Ticket(sender, end): Ticket) -> Option<T> {
        let waiter = (sender == self.sender).then(|| self.waiting.remove(&end))??;
        self.bytes.advance(end.saturating_sub(self.received) as usize);
        self.received = self.received.max(end);
        Some(waiter)
    }

    /// Begins a new stream, and returns the waiters of the unanswered calls, in order.
    pub fn restart(&mut self, epoch: u64) -> Vec<T> {
        std::mem::replace(self, Self::new(epoch)).waiting.into_values().collect()
    }
}

/// The owner's end of all followers' streams, which reassembles packets into calls.
pub struct CallAssembler {
    epoch: u64,
    streams: HashMap<u64, SenderStream>,
}

struct SenderStream {
    /// The offset of `bytes` in the stream. It is always the start of a call.
    offset: u64,
    bytes: BytesMut,
    heard_at: Instant,
}

impl CallAssembler {
    pub fn new(epoch: u64) -> Self {
        Self { epoch, streams: HashMap::new() }
    }

    /// Adds a packet, and returns the calls that are now complete.
    pub fn take(&mut self, packet: CallPacket) -> Vec<(Ticket, Bytes)> {
        let mut calls = Vec::new();
        if packet.epoch != self.epoch {
            return calls;
        }
        if !self.streams.contains_key(&packet.sender) {
            self.streams.retain(|_, stream| stream.heard_at.elapsed() < SENDER_FORGOTTEN);
        }
        let new_stream = || SenderStream { offset: 0, bytes: BytesMut::new(), heard_at: Instant::now() };
        let stream = self.streams.entry(packet.sender).or_insert_with(new_stream);
        stream.heard_at = Instant::now();
        let known = (stream.offset + stream.bytes.len() as u64).checked_sub(packet.offset);
        stream.bytes.extend_from_slice(known.and_then(|known| packet.bytes.get(known as usize..)).unwrap_or_default());
        while let Some((length, rest)) = stream.bytes.split_first_chunk::<LENGTH_BYTES>()
            && let length = u64::from_be_bytes(*length) as usize
            && rest.len() >= length
        {
            stream.bytes.advance(LENGTH_BYTES);
            stream.offset += (LENGTH_BYTES + length) as u64;
            calls.push((Ticket(packet.sender, stream.offset), stream.bytes.split_to(length).freeze()));
        }
        calls
    }
}

/// The owner's subscription to the packets for one space.
pub struct CallSubscription {
    journal: Journal,
    subscriber: Subscriber,
}

impl Journal {
    fn calls_subject(&self) -> String {
        self.log.nats.subject(format_args!("calls.{}", self.number))
    }

    /// Sends the bytes that the outbox has not sent yet. They may be lost on the way.
    pub async fn forward<T>(&self, outbox: &mut CallOutbox<T>, owners_uptime_ms: u64) {
        let nats = &self.log.nats;
        while outbox.sent < outbox.end()
            && let Some(packet) = outbox.next_packet(owners_uptime_ms, nats.part_bytes())
        {
            let subject = self.calls_subject();
            let sealed = nats.seal(&subject, &packet);
            _ = nats.client.publish(subject, sealed).await;
        }
    }

    pub async fn listen_for_calls(&self) -> Result<CallSubscription, ClusterError> {
        let subscriber = self.log.nats.client.subscribe(self.calls_subject()).await;
        Ok(CallSubscription { journal: self.clone(), subscriber: subscriber.map_err(ClusterError::unreachable)? })
    }
}

impl CallSubscription {
    /// The next packet. Safe to cancel. A packet that cannot be decrypted is skipped, and its sender times out.
    pub async fn next(&mut self) -> Option<CallPacket> {
        loop {
            let message = self.subscriber.next().await?;
            if let Ok(packet) = self.journal.log.nats.open(&message.subject, &message.payload) {
                return Some(packet);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng, rngs::StdRng};

    use super::*;

    #[test]
    fn calls_come_once_and_in_order_however_parcels_are_lost_doubled_or_late() {
        for seed in 0..50 {
            let mut rng = StdRng::seed_from_u64(seed);
            let (mut outbox, mut assembler) = (CallOutbox::new(7), CallAssembler::new(7));
            let calls = Vec::from_iter((0..60_u8).map(|number| vec![number; rng.random_range(0..40)]));
            let (mut pushed, mut on_the_way, mut taken, mut unanswered, mut settled) =
                (0, vec![], vec![], vec![], vec![]);
            while settled.len() < calls.len() {
                match rng.random_range(0..12) {
                    0 if pushed < calls.len() => {
                        outbox.push(&calls[pushed], pushed);
                        pushed += 1;
                    }
                    1 => outbox.rewind(),
                    2..5 => on_the_way.extend(outbox.next_packet(0, rng.random_range(1..50))),
                    5..11 if !on_the_way.is_empty() => {
                        let packet = on_the_way.remove(rng.random_range(0..on_the_way.len()));
                        for _ in 0..rng.random_range(0..3) {
                            for (ticket, call) in assembler.take(packet.clone()) {
                                unanswered.push((ticket, taken.len()));
                                taken.push(call.to_vec());
                            }
                        }
                    }
                    11 if !unanswered.is_empty() => {
                        let (ticket, number) = unanswered.swap_remove(rng.random_range(0..unanswered.len()));
                        assert_eq!((outbox.settle(ticket), outbox.settle(ticket)), (Some(number), None));
                        settled.push(number);
                    }
                    _ => {}
                }
            }
            assert_eq!((taken, outbox.bytes.len()), (calls, 0), "seed {seed}");
        }
    }

    #[test]
    fn a_new_epoch_hears_nothing_that_was_meant_for_the_last() {
        let mut outbox = CallOutbox::new(7);
        outbox.push(b"call", "waiter");
        assert!(CallAssembler::new(9).take(outbox.next_packet(0, 100).unwrap()).is_empty());
        assert_eq!((outbox.restart(9), outbox.oldest()), (vec!["waiter"], None));
    }
}

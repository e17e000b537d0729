//! Calls on their way from a follower to the owner, in order, and each once.
//!
//! A follower's calls are one run of bytes, addressed to one epoch. The owner takes each byte once, so any may be sent
//! again. The answers come back in the journal. So when the next epoch begins, a call with no answer has had no effect,
//! and can go to the new owner.

use std::{
    collections::{BTreeMap, HashMap},
    time::{Duration, Instant},
};

use async_nats::Subscriber;
use bytes::{Buf, Bytes, BytesMut};
use futures_util::StreamExt;
use minicbor::{Decode, Encode, bytes::ByteVec};
use waypost_runtime::host::Ticket;

use super::{ClusterError, Journal};

const MAX_CALLS_IN_FLIGHT: usize = 4096;
const MAX_BYTES_IN_FLIGHT: usize = 8 << 20;
/// A sender that was idle this long takes a new name, so the owner may forget the old one.
const SENDER_IDLES: Duration = Duration::from_secs(60);
const SENDER_FORGOTTEN: Duration = Duration::from_secs(3600);
const LENGTH_BYTES: usize = size_of::<u64>();

/// A stretch of the run.
#[derive(Clone, Encode, Decode)]
pub struct Parcel {
    #[n(0)]
    epoch: u64,
    #[n(1)]
    sender: u64,
    #[n(2)]
    offset: u64,
    /// From the owner's last report that the sender had heard.
    #[n(3)]
    pub owners_uptime_ms: u64,
    #[n(4)]
    bytes: ByteVec,
}

/// The follower's end. `T` is what waits for an answer.
pub struct Outbox<T> {
    epoch: u64,
    sender: u64,
    /// The owner is known to have all before this.
    received: u64,
    /// From `received` on.
    bytes: BytesMut,
    sent: u64,
    waiting: BTreeMap<u64, T>,
    used_at: Instant,
}

impl<T> Outbox<T> {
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

    fn next_parcel(&mut self, owners_uptime_ms: u64, max_bytes: usize) -> Option<Parcel> {
        let offset = self.sent.max(self.received);
        let bytes = self.bytes[(offset - self.received) as usize..].chunks(max_bytes).next()?.to_vec();
        self.sent = offset + bytes.len() as u64;
        Some(Parcel { epoch: self.epoch, sender: self.sender, offset, owners_uptime_ms, bytes: bytes.into() })
    }

    /// All that may have been lost is to be sent again.
    pub fn rewind(&mut self) {
        self.sent = self.received;
    }

    /// `None` if the call is another sender's.
    pub fn settle(&mut self, Ticket(sender, end): Ticket) -> Option<T> {
        let waiter = (sender == self.sender).then(|| self.waiting.remove(&end))??;
        self.bytes.advance(end.saturating_sub(self.received) as usize);
        self.received = self.received.max(end);
        Some(waiter)
    }

    /// Begins a new run, and gives back what had no answer, in order.
    pub fn restart(&mut self, epoch: u64) -> Vec<T> {
        std::mem::replace(self, Self::new(epoch)).waiting.into_values().collect()
    }
}

/// The owner's end.
pub struct Intake {
    epoch: u64,
    runs: HashMap<u64, Run>,
}

struct Run {
    /// Where `bytes` begins, which is at the start of a call.
    offset: u64,
    bytes: BytesMut,
    heard_at: Instant,
}

impl Intake {
    pub fn new(epoch: u64) -> Self {
        Self { epoch, runs: HashMap::new() }
    }

    /// The calls that it makes whole.
    pub fn take(&mut self, parcel: Parcel) -> Vec<(Ticket, Bytes)> {
        let mut calls = Vec::new();
        if parcel.epoch != self.epoch {
            return calls;
        }
        if !self.runs.contains_key(&parcel.sender) {
            self.runs.retain(|_, run| run.heard_at.elapsed() < SENDER_FORGOTTEN);
        }
        let new_run = || Run { offset: 0, bytes: BytesMut::new(), heard_at: Instant::now() };
        let run = self.runs.entry(parcel.sender).or_insert_with(new_run);
        run.heard_at = Instant::now();
        let known = (run.offset + run.bytes.len() as u64).checked_sub(parcel.offset);
        run.bytes.extend_from_slice(known.and_then(|known| parcel.bytes.get(known as usize..)).unwrap_or_default());
        while let Some((length, rest)) = run.bytes.split_first_chunk::<LENGTH_BYTES>()
            && let length = u64::from_be_bytes(*length) as usize
            && rest.len() >= length
        {
            run.bytes.advance(LENGTH_BYTES);
            run.offset += (LENGTH_BYTES + length) as u64;
            calls.push((Ticket(parcel.sender, run.offset), run.bytes.split_to(length).freeze()));
        }
        calls
    }
}

/// What is sent to a space's owner.
pub struct Calls {
    journal: Journal,
    subscriber: Subscriber,
}

impl Journal {
    fn calls_subject(&self) -> String {
        self.log.nats.subject(format_args!("calls.{}", self.number))
    }

    /// Sends what the outbox has not sent yet. It may be lost on the way.
    pub async fn forward<T>(&self, outbox: &mut Outbox<T>, owners_uptime_ms: u64) {
        let nats = &self.log.nats;
        while outbox.sent < outbox.end()
            && let Some(parcel) = outbox.next_parcel(owners_uptime_ms, nats.part_bytes())
        {
            let subject = self.calls_subject();
            let sealed = nats.seal(&subject, &parcel);
            _ = nats.client.publish(subject, sealed).await;
        }
    }

    pub async fn listen_for_calls(&self) -> Result<Calls, ClusterError> {
        let subscriber = self.log.nats.client.subscribe(self.calls_subject()).await;
        Ok(Calls { journal: self.clone(), subscriber: subscriber.map_err(ClusterError::unreachable)? })
    }
}

impl Calls {
    /// It may be cancelled. What can't be opened is passed over, and its sender gives up in time.
    pub async fn next(&mut self) -> Option<Parcel> {
        loop {
            let message = self.subscriber.next().await?;
            if let Ok(parcel) = self.journal.log.nats.open(&message.subject, &message.payload) {
                return Some(parcel);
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
            let mut dice = StdRng::seed_from_u64(seed);
            let (mut outbox, mut intake) = (Outbox::new(7), Intake::new(7));
            let calls = Vec::from_iter((0..60_u8).map(|number| vec![number; dice.random_range(0..40)]));
            let (mut pushed, mut on_the_way, mut taken, mut unanswered, mut settled) =
                (0, vec![], vec![], vec![], vec![]);
            while settled.len() < calls.len() {
                match dice.random_range(0..12) {
                    0 if pushed < calls.len() => {
                        outbox.push(&calls[pushed], pushed);
                        pushed += 1;
                    }
                    1 => outbox.rewind(),
                    2..5 => on_the_way.extend(outbox.next_parcel(0, dice.random_range(1..50))),
                    5..11 if !on_the_way.is_empty() => {
                        let parcel = on_the_way.remove(dice.random_range(0..on_the_way.len()));
                        for _ in 0..dice.random_range(0..3) {
                            for (ticket, call) in intake.take(parcel.clone()) {
                                unanswered.push((ticket, taken.len()));
                                taken.push(call.to_vec());
                            }
                        }
                    }
                    11 if !unanswered.is_empty() => {
                        let (ticket, number) = unanswered.swap_remove(dice.random_range(0..unanswered.len()));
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
        let mut outbox = Outbox::new(7);
        outbox.push(b"call", "waiter");
        assert!(Intake::new(9).take(outbox.next_parcel(0, 100).unwrap()).is_empty());
        assert_eq!((outbox.restart(9), outbox.oldest()), (vec!["waiter"], None));
    }
}

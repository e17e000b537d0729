//! Sends a turn's batches to one server, hears its events, and holds them against the expected ones.

use std::io::{BufReader, Write};
use std::net::TcpStream;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, anyhow};

use super::work::{Batch, Event, Lanes};
use crate::usage;

/// After this long a silent server has lost an event or an answer.
const PATIENCE: Duration = Duration::from_secs(60);
/// The room reserved for an event, which is more than either server takes.
const EVENT_BYTES: usize = 512;
const MEMORY_SAMPLE_INTERVAL: Duration = Duration::from_millis(50);

pub type Link = BufReader<TcpStream>;

pub fn connect(address: &str) -> anyhow::Result<Link> {
    let stream = TcpStream::connect(address).with_context(|| format!("cannot connect to {address}"))?;
    stream.set_nodelay(true)?;
    stream.set_read_timeout(Some(PATIENCE))?;
    stream.set_write_timeout(Some(PATIENCE))?;
    Ok(BufReader::with_capacity(1 << 16, stream))
}

/// A server that has the fences loaded.
pub trait Peer: Sync {
    fn address(&self) -> &str;
    /// `None` if it runs on another machine.
    fn process_id(&self) -> Option<u32>;
    fn encode(&self, batch: &Batch) -> Vec<u8>;
    /// Fails unless every fix was taken.
    fn read_answer(&self, link: &mut Link, batch: &Batch) -> anyhow::Result<()>;
    fn subscribe(&self) -> anyhow::Result<Link>;
    /// Adds the next event's JSON to `into`.
    fn read_event(&self, link: &mut Link, into: &mut Vec<u8>) -> anyhow::Result<()>;
    fn parse_event(&self, json: &[u8]) -> Option<Event>;
}

/// The figures of the timed turns.
#[derive(Default)]
pub struct Tally {
    pub fixes: usize,
    pub elapsed: Duration,
    /// From when a batch was due to be sent to when each of its events came. Sorted.
    pub latencies: Vec<Duration>,
    pub load_cpu_s: Option<f64>,
    /// The server's highest while it worked. A look afterwards would favour the one that had been idle longer.
    pub resident_mib: Option<f64>,
}

impl Tally {
    pub fn rate_per_s(&self) -> f64 {
        self.fixes as f64 / self.elapsed.as_secs_f64()
    }

    pub fn latency_ms(&self, quantile: f64) -> Option<f64> {
        Some(self.latencies.get((self.latencies.len() as f64 * quantile) as usize)?.as_secs_f64() * 1000.0)
    }
}

pub struct Run<'a> {
    peer: &'a dyn Peer,
    lanes: Vec<Link>,
    events: Link,
    pub tally: Tally,
    pub is_verified: bool,
}

/// Events as they came: all their JSON, and where each ends and when it came.
struct ReceivedEvents {
    json: Vec<u8>,
    ends: Vec<(usize, Instant)>,
}

impl<'a> Run<'a> {
    pub fn new(peer: &'a dyn Peer, lanes: u32) -> anyhow::Result<Self> {
        let lanes = (0..lanes).map(|_| connect(peer.address())).collect::<Result<_, _>>()?;
        Ok(Self { peer, lanes, events: peer.subscribe()?, tally: Tally::default(), is_verified: true })
    }

    /// How long to wait for an answer or an event.
    pub fn set_patience(&self, patience: Duration) -> std::io::Result<()> {
        self.lanes.iter().chain([&self.events]).try_for_each(|link| link.get_ref().set_read_timeout(Some(patience)))
    }

    /// Hears and checks the events of something other than a fix. Returns when the last came.
    pub fn expect(&mut self, events: Vec<Event>, caused: Instant) -> anyhow::Result<Instant> {
        let heard = hear(self.peer, &mut self.events, events.len())?;
        self.check(&vec![vec![Batch { fixes: Vec::new(), events }]], &[vec![caused]], &heard);
        Ok(heard.ends.last().map_or(caused, |(_, came)| *came))
    }

    pub fn warm_up(&mut self, turn: &Lanes) -> anyhow::Result<()> {
        self.time(turn, None)?;
        self.tally = Tally::default();
        Ok(())
    }

    /// The clock stops when every batch is answered and every event has come.
    pub fn time(&mut self, turn: &Lanes, rate_per_s: Option<f64>) -> anyhow::Result<()> {
        let Self { peer, lanes, events, tally, .. } = self;
        let peer = *peer;
        let requests: Vec<Vec<_>> =
            turn.iter().map(|lane| lane.iter().map(|batch| peer.encode(batch)).collect()).collect();
        let expected = turn.iter().flatten().map(|batch| batch.events.len()).sum();
        let lane_rate_per_s = rate_per_s.map(|rate| rate / turn.len() as f64);
        let cpu_s = || usage::cpu_s(std::process::id());

        let (cpu_before_s, started) = (cpu_s(), Instant::now());
        let (sent, heard) = thread::scope(|scope| {
            let (_working, still_working) = mpsc::channel::<()>();
            let highest_mib = &mut tally.resident_mib;
            scope.spawn(move || {
                while let Some(mib) = peer.process_id().and_then(usage::resident_mib) {
                    *highest_mib = Some(highest_mib.map_or(mib, |highest_mib| highest_mib.max(mib)));
                    if still_working.recv_timeout(MEMORY_SAMPLE_INTERVAL) != Err(RecvTimeoutError::Timeout) {
                        break;
                    }
                }
            });
            let senders = lanes.iter_mut().zip(turn.iter().zip(&requests)).map(|(link, (batches, requests))| {
                scope.spawn(move || send(peer, link, batches, requests, lane_rate_per_s))
            });
            let senders: Vec<_> = senders.collect();
            let heard = hear(peer, events, expected);
            let sent = senders.into_iter().map(|sender| sender.join().map_err(|_| anyhow!("a sender panicked"))?);
            anyhow::Ok((sent.collect::<anyhow::Result<Vec<_>>>()?, heard?))
        })?;
        tally.elapsed += started.elapsed();
        let used_s = cpu_s().zip(cpu_before_s).map(|(after_s, before_s)| after_s - before_s);
        tally.load_cpu_s = used_s.map(|used_s| tally.load_cpu_s.unwrap_or(0.0) + used_s);
        tally.fixes += turn.iter().flatten().map(|batch| batch.fixes.len()).sum::<usize>();
        self.check(turn, &sent, &heard);
        Ok(())
    }

    /// Each mover must have entered and left each fence as expected, and in that order.
    fn check(&mut self, turn: &Lanes, sent: &[Vec<Instant>], heard: &ReceivedEvents) {
        let batches = turn.iter().flatten().zip(sent.iter().flatten());
        let mut expected: Vec<_> =
            batches.flat_map(|(batch, at)| batch.events.iter().map(|event| (*event, *at))).collect();
        let mut start = 0;
        let parse = |&(end, at): &(usize, Instant)| {
            Some((self.peer.parse_event(&heard.json[std::mem::replace(&mut start, end)..end])?, at))
        };
        let mut came: Vec<_> = heard.ends.iter().filter_map(parse).collect();
        for events in [&mut expected, &mut came] {
            events.sort_by_key(|(event, _)| (event.mover, event.fence));
        }
        self.is_verified &= expected.iter().map(|(event, _)| event).eq(came.iter().map(|(event, _)| event));
        let latencies = expected.iter().zip(&came).map(|((_, sent), (_, came))| came.saturating_duration_since(*sent));
        self.tally.latencies.extend(latencies);
        self.tally.latencies.sort_unstable();
    }
}

/// Returns when each batch was due. At a set rate, one that a slow answer held back still counts from its turn.
fn send(
    peer: &dyn Peer,
    link: &mut Link,
    batches: &[Batch],
    requests: &[Vec<u8>],
    rate_per_s: Option<f64>,
) -> anyhow::Result<Vec<Instant>> {
    let (started, mut fixes, mut times) = (Instant::now(), 0, Vec::new());
    for (batch, request) in batches.iter().zip(requests) {
        let due = match rate_per_s {
            Some(rate_per_s) => {
                Duration::try_from_secs_f64(fixes as f64 / rate_per_s).ok().and_then(|wait| started.checked_add(wait))
            }
            None => Some(Instant::now()),
        };
        let due = due.context("the rate is too low")?;
        thread::sleep(due.saturating_duration_since(Instant::now()));
        link.get_mut().write_all(request)?;
        peer.read_answer(link, batch)?;
        fixes += batch.fixes.len();
        times.push(due);
    }
    Ok(times)
}

fn hear(peer: &dyn Peer, link: &mut Link, count: usize) -> anyhow::Result<ReceivedEvents> {
    // Growing would hold up the events that come meanwhile.
    let mut heard = ReceivedEvents { json: Vec::with_capacity(count * EVENT_BYTES), ends: Vec::with_capacity(count) };
    for index in 0..count {
        peer.read_event(link, &mut heard.json)
            .with_context(|| format!("only {index} of {count} events came from {}", peer.address()))?;
        heard.ends.push((heard.json.len(), Instant::now()));
    }
    Ok(heard)
}

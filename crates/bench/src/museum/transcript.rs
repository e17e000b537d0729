//! All that a lap's answers said, in little memory and for little work.
//!
//! An answer is cut where its notifications start. But for its numbers and its time, each piece comes again and
//! again, so it is kept once, under its hash.

use std::ops::Range;
use std::time::Duration;

use foldhash::HashMap;
use memchr::memmem::Finder;
use serde_json::Value;
use xxhash_rust::xxh3::xxh3_64;

const NOTIFICATION_START: &[u8] = br#"{"seq":"#;
const LIST_END: &[u8] = br#"],"last_seq":"#;

pub struct Transcript {
    pub answers: Vec<Answer>,
    pub notifications: Vec<Notification>,
    pieces: HashMap<Piece, Box<[u8]>>,
    starts: Finder<'static>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Piece(u64);

pub struct Move {
    pub visitor: usize,
    /// Its place in the visitor's route.
    pub step: usize,
    pub latency: Duration,
}

pub struct Answer {
    pub to: Move,
    pub bytes: usize,
    /// All before the first notification.
    pub head: Piece,
    pub notifications: Range<usize>,
    pub last_seq: u64,
}

pub struct Notification {
    pub seq: u64,
    pub order: u64,
    /// The fields after `at`.
    pub news: Piece,
}

impl Transcript {
    pub fn new() -> Self {
        let starts = Finder::new(NOTIFICATION_START);
        Self { answers: Vec::new(), notifications: Vec::new(), pieces: HashMap::default(), starts }
    }

    pub fn start_lap(&mut self) {
        self.answers.clear();
        self.notifications.clear();
    }

    /// Returns the answer's `last_seq`, or `None` if it is not laid out as the answer to a report.
    pub fn record(&mut self, to: Move, answer: &[u8]) -> Option<u64> {
        let rest = answer.strip_suffix(b"}}")?;
        let (rest, digits) = rest.split_at(rest.iter().rposition(|byte| !byte.is_ascii_digit())? + 1);
        let (last_seq, rest) = (number(digits)?.0, rest.strip_suffix(LIST_END)?);

        let (head, mut next) = self.cut(rest);
        let (head, first) = (self.keep(head), self.notifications.len());
        while let Some(rest) = next {
            let (seq, rest) = number(rest)?;
            let (order, rest) = number(rest.strip_prefix(br#","order":"#)?)?;
            let rest = rest.strip_prefix(br#","at":""#)?;
            let mut news;
            (news, next) = self.cut(rest[memchr::memchr(b'"', rest)?..].strip_prefix(br#"","#)?);
            if next.is_some() {
                news = news.strip_suffix(b",")?;
            }
            let news = self.keep(news);
            self.notifications.push(Notification { seq, order, news });
        }
        let notifications = first..self.notifications.len();
        self.answers.push(Answer { to, bytes: answer.len(), head, notifications, last_seq });
        Some(last_seq)
    }

    /// With no notifications and no `last_seq`. Null if it is not JSON.
    pub fn head(&self, piece: Piece) -> Value {
        serde_json::from_slice(&[&self.pieces[&piece], &b"]}}"[..]].concat()).unwrap_or_default()
    }

    /// Null if it is not JSON.
    pub fn news(&self, piece: Piece) -> Value {
        serde_json::from_slice(&[&b"{"[..], &self.pieces[&piece]].concat()).unwrap_or_default()
    }

    fn cut<'a>(&self, bytes: &'a [u8]) -> (&'a [u8], Option<&'a [u8]>) {
        let around = |start: usize| (&bytes[..start], Some(&bytes[start + NOTIFICATION_START.len()..]));
        self.starts.find(bytes).map_or((bytes, None), around)
    }

    fn keep(&mut self, bytes: &[u8]) -> Piece {
        let piece = Piece(xxh3_64(bytes));
        self.pieces.entry(piece).or_insert_with(|| bytes.into());
        piece
    }
}

/// The number at the start, and what follows it.
fn number(bytes: &[u8]) -> Option<(u64, &[u8])> {
    let (digits, rest) = bytes.split_at(bytes.iter().take_while(|byte| byte.is_ascii_digit()).count());
    let add = |number: u64, digit: &u8| number * 10 + u64::from(digit - b'0');
    (1..20).contains(&digits.len()).then(|| (digits.iter().fold(0, add), rest))
}

//! What a step caused, in terms that the engine and the model share, and its lines in a transcript.

use std::fmt::{self, Display};

use waypost_model::{Cause, Code, Id, OccupancyEvent, Refusal, ReportStatus, Scalar, Time, ValueCount};

use super::START;

#[derive(Debug, PartialEq)]
pub struct Observed {
    pub answer: Answer,
    pub rounds: Vec<Round>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Answer {
    Waited,
    Done,
    Saved(Id, Saved),
    Refused(Code, Option<String>),
    Reported(ReportStatus, Vec<Id>),
    Batch(Vec<Result<ReportStatus, Code>>),
    Location { places: Vec<Id>, at_s: i64 },
    Occupants(Vec<Id>),
    Items { total: usize, pages: Vec<Vec<Id>> },
    Count(u64),
    Values(Vec<ValueCount>),
    Place { parent: Option<Id> },
    Publication,
    Entity(String),
    DeliveryReport { notified: usize, read: usize },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Saved {
    Created,
    Replaced,
    /// Nothing at all was stored.
    Unchanged,
}

/// The notifications of one command: by user id, then by `seq`.
#[derive(Debug, PartialEq)]
pub struct Round {
    pub at_s: i64,
    pub notes: Vec<Note>,
}

#[derive(Debug, PartialEq)]
pub struct Note {
    pub to: Id,
    pub subscription: Option<Id>,
    pub event: Event,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Event {
    Items { place: Option<Id>, total: u64, items: Vec<Id> },
    Count { place: Id, count: u64 },
    Values { place: Id, total: u64, values: Vec<ValueCount> },
    Enter { user: Id, place: Id, cause: Cause, occurred_at_s: i64 },
    Exit { user: Id, place: Id, cause: Cause, occurred_at_s: i64, duration_s: u64 },
    Occupancy { event: OccupancyEvent, place: Id, count: u64 },
    Comment { publication: Id, writer: Option<Id>, text: String },
}

impl Observed {
    /// Rounded, since commands at one instant get orders a microsecond apart.
    pub fn seconds(time: Time) -> i64 {
        (time.0 - START.0 + 500_000).div_euclid(1_000_000)
    }

    pub fn lines(&self, in_full: bool) -> Vec<String> {
        let mut lines = Vec::new();
        if in_full || !self.answer.is_routine() {
            lines.push(self.answer.to_string());
        }
        for round in &self.rounds {
            if self.answer == Answer::Waited || self.rounds.len() > 1 {
                lines.push(format!("at {}:", round.at_s));
            }
            lines.extend(round.notes.iter().map(|note| note.line(round.at_s)));
        }
        lines
    }
}

impl Answer {
    fn is_routine(&self) -> bool {
        matches!(
            self,
            Self::Waited
                | Self::Done
                | Self::Saved(_, Saved::Created | Saved::Replaced)
                | Self::Reported(ReportStatus::Applied, _)
        )
    }
}

impl From<Refusal> for Answer {
    fn from(refusal: Refusal) -> Self {
        Self::Refused(refusal.code, refusal.pointer)
    }
}

impl Display for Answer {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Waited | Self::Done => write!(out, "= done"),
            Self::Saved(id, saved) => write!(out, "= {id} {}", lower(saved)),
            Self::Refused(code, None) => write!(out, "! {}", code.name()),
            Self::Refused(code, Some(pointer)) => write!(out, "! {} {pointer}", code.name()),
            Self::Reported(status, places) => write!(out, "= {} [{}]", lower(status), spaced(places)),
            Self::Batch(results) => {
                let word = |result: &Result<_, Code>| result.map_or_else(|code| code.name().to_owned(), lower);
                write!(out, "= {}", spaced(results.iter().map(word)))
            }
            Self::Location { places, at_s } => write!(out, "= [{}] at={at_s}", spaced(places)),
            Self::Occupants(users) => write!(out, "= [{}]", spaced(users)),
            Self::Items { total, pages } => {
                write!(out, "= {total}: {}", spaced(pages.iter().map(|page| format!("[{}]", spaced(page)))))
            }
            Self::Count(count) => write!(out, "= count {count}"),
            Self::Values(values) => write!(out, "= {{{}}}", tally(values)),
            Self::Place { parent: Some(parent) } => write!(out, "= found in {parent}"),
            Self::Place { parent: None } | Self::Publication => write!(out, "= found"),
            Self::Entity(attrs) => write!(out, "= {attrs}"),
            Self::DeliveryReport { notified, read } => write!(out, "= notified {notified}, read {read}"),
        }
    }
}

impl Note {
    /// `occurred_at` is left out where it is the command's time, and `total` where all are listed.
    fn line(&self, now_s: i64) -> String {
        let when = |at_s: i64| if at_s == now_s { String::new() } else { format!(" at={at_s}") };
        let of =
            |total: u64, listed: usize| if total == listed as u64 { String::new() } else { format!(" of {total}") };
        let event = match &self.event {
            Event::Items { place, total, items } => {
                let place = place.as_ref().map_or(String::new(), |place| format!("{place} "));
                format!("{place}[{}]{}", spaced(items), of(*total, items.len()))
            }
            Event::Count { place, count } => format!("{place} count {count}"),
            Event::Values { place, total, values } => {
                format!("{place} {{{}}}{}", tally(values), of(*total, values.len()))
            }
            Event::Enter { user, place, cause, occurred_at_s } => {
                format!("enter {user} {place} {}{}", cause_name(*cause), when(*occurred_at_s))
            }
            Event::Exit { user, place, cause, occurred_at_s, duration_s } => {
                format!("exit {user} {place} {} {duration_s}s{}", cause_name(*cause), when(*occurred_at_s))
            }
            Event::Occupancy { event, place, count } => format!("{} {place} {count}", lower(event)),
            Event::Comment { publication, writer, text } => {
                format!("{} on {publication}: {text}", writer.as_deref().unwrap_or("admin"))
            }
        };
        match &self.subscription {
            Some(subscription) => format!("{}/{subscription}: {event}", self.to),
            None => format!("{}: {event}", self.to),
        }
    }
}

fn cause_name(cause: Cause) -> String {
    if cause == Cause::PlaceChanged { "place_changed".to_owned() } else { lower(cause) }
}

fn lower(variant: impl fmt::Debug) -> String {
    format!("{variant:?}").to_lowercase()
}

fn spaced(words: impl IntoIterator<Item: Display>) -> String {
    words.into_iter().map(|word| word.to_string()).collect::<Vec<_>>().join(" ")
}

fn tally(values: &[ValueCount]) -> String {
    spaced(values.iter().map(|ValueCount { value, count }| match value {
        Scalar::Bool(flag) => format!("{flag}={count}"),
        Scalar::Number(number) => format!("{number}={count}"),
        Scalar::Text(text) => format!("{text}={count}"),
    }))
}

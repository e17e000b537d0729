//! What a step caused, in terms that the engine and the model share, and its lines in a transcript.

use std::fmt::{self, Display};

use waypost_engine::{Reason, Verdict};
use waypost_model::{
    Cause, Code, Id, OccupancyEvent, PassingEvent, ProximityEvent, Refusal, ReportStatus, Scalar, StateEvent, Time,
    UpdateEvent, ValueCount,
};

use super::START;

#[derive(Debug, PartialEq)]
pub struct Observed {
    pub answer: Answer,
    pub rounds: Vec<Round>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Answer {
    Waited,
    WaitedUntil,
    Done,
    Saved(Id, Saved),
    Refused(Code, Option<String>),
    Reported(ReportStatus, Vec<Id>),
    Batch(Vec<Result<ReportStatus, Code>>),
    Location { places: Vec<Id>, fix_m: Option<[i64; 2]>, at_s: i64 },
    Occupants(Vec<Id>),
    Items { total: usize, pages: Vec<Vec<Id>> },
    Count(u64),
    Values(Vec<ValueCount>),
    Place { parent: Option<Id> },
    Publication,
    Attrs(String),
    Dropped(Vec<(Id, u64)>),
    Explained(Vec<Verdict>),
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
    Passing { event: PassingEvent, user: Id, place: Id, occurred_at_s: i64 },
    Proximity { event: ProximityEvent, user: Id, distance_m: Option<i64> },
    Update { event: UpdateEvent, publication: Id },
    State { event: StateEvent, user: Id, occurred_at_s: i64, duration_s: Option<u64> },
}

impl Observed {
    /// Rounded, since commands at one instant get orders a microsecond apart.
    pub fn seconds(time: Time) -> i64 {
        (time.0 - START.0 + 500_000).div_euclid(1_000_000)
    }

    pub fn lines(&self, in_full: bool) -> Vec<String> {
        let mut lines = Vec::new();
        if in_full || !self.answer.is_routine() {
            lines.extend(self.answer.to_string().lines().map(str::to_owned));
        }
        for round in &self.rounds {
            if self.answer == Answer::WaitedUntil {
                lines.push(format!("at {}:", &START.plus_seconds(round.at_s as f64).to_string()[5..16]));
            } else if self.answer == Answer::Waited || self.rounds.len() > 1 {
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
                | Self::WaitedUntil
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
            Self::Waited | Self::WaitedUntil | Self::Done => write!(out, "= done"),
            Self::Saved(id, saved) => write!(out, "= {id} {}", lower(saved)),
            Self::Refused(code, None) => write!(out, "! {}", code.name()),
            Self::Refused(code, Some(pointer)) => write!(out, "! {} {pointer}", code.name()),
            Self::Reported(status, places) => write!(out, "= {} [{}]", lower(status), spaced(places)),
            Self::Batch(results) => {
                let word = |result: &Result<_, Code>| result.map_or_else(|code| code.name().to_owned(), lower);
                write!(out, "= {}", spaced(results.iter().map(word)))
            }
            Self::Location { places, fix_m, at_s } => {
                let fix = fix_m.map_or(String::new(), |[east, north]| format!(" {east},{north}"));
                write!(out, "= [{}]{fix} at={at_s}", spaced(places))
            }
            Self::Dropped(counts) => {
                write!(out, "= {{{}}}", spaced(counts.iter().map(|(id, count)| format!("{id}={count}"))))
            }
            Self::Explained(verdicts) => verdicts.iter().try_for_each(|each| writeln!(out, "= {}", verdict_line(each))),
            Self::Occupants(users) => write!(out, "= [{}]", spaced(users)),
            Self::Items { total, pages } => {
                write!(out, "= {total}: {}", spaced(pages.iter().map(|page| format!("[{}]", spaced(page)))))
            }
            Self::Count(count) => write!(out, "= count {count}"),
            Self::Values(values) => write!(out, "= {{{}}}", tally(values)),
            Self::Place { parent: Some(parent) } => write!(out, "= found in {parent}"),
            Self::Place { parent: None } | Self::Publication => write!(out, "= found"),
            Self::Attrs(attrs) => write!(out, "= {attrs}"),
            Self::DeliveryReport { notified, read } => write!(out, "= notified {notified}, read {read}"),
        }
    }
}

impl Note {
    /// `occurred_at` is left out where it is the command's time, and `total` where all are listed.
    pub fn line(&self, now_s: i64) -> String {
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
                format!("enter {user} {place} {}{}", lower(cause), when(*occurred_at_s))
            }
            Event::Exit { user, place, cause, occurred_at_s, duration_s } => {
                format!("exit {user} {place} {} {duration_s}s{}", lower(cause), when(*occurred_at_s))
            }
            Event::Occupancy { event, place, count } => format!("{} {place} {count}", lower(event)),
            Event::Passing { event, user, place, occurred_at_s } => {
                format!("{} {user} {place}{}", lower(event), when(*occurred_at_s))
            }
            Event::Proximity { event, user, distance_m } => {
                format!("{} {user}{}", lower(event), distance_m.map_or(String::new(), |metres| format!(" {metres}m")))
            }
            Event::State { event, user, occurred_at_s, duration_s } => {
                let duration = duration_s.map_or(String::new(), |seconds| format!(" {seconds}s"));
                format!("{} {user}{duration}{}", lower(event), when(*occurred_at_s))
            }
            Event::Update { event, publication } => format!("{publication} {}", lower(event)),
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

fn verdict_line(Verdict { subscription, reason, place, blame }: &Verdict) -> String {
    let reason = if let Reason::Fails(check) = reason { format!("fails {}", lower(check)) } else { lower(reason) };
    let place = place.iter().map(|place| format!("in {place}"));
    let part = blame.iter().map(|blame| format!("({})", blame.part));
    let values = blame.iter().flat_map(|blame| &blame.values).map(|(name, value)| format!("{name}={value}"));
    spaced([format!("{subscription}: {reason}")].into_iter().chain(place).chain(part).chain(values))
}

/// In snake case.
fn lower(variant: impl fmt::Debug) -> String {
    let name = format!("{variant:?}");
    let gap = |index, letter: char| (index > 0 && letter.is_uppercase()).then_some('_');
    name.char_indices()
        .flat_map(|(index, letter)| gap(index, letter).into_iter().chain(letter.to_lowercase()))
        .collect()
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

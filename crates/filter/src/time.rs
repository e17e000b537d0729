//! Dates, timestamps and intervals, and the relations between them.

use std::cmp::Ordering::{self, Equal, Greater, Less};

use jiff::civil::{DateTime, Time};
use jiff::fmt::temporal::Pieces;

use crate::Value;

const EPOCH: DateTime = DateTime::constant(1970, 1, 1, 0, 0, 0, 0);
const NANOS_PER_DAY: i128 = 86_400 * 1_000_000_000;
/// The longest text that can be a time, even with nine decimals in both its seconds and its offset.
const MAX_TEXT_BYTES: usize = 64;
/// The cost of reading a text as a time.
pub(crate) const PARSE_STEPS: u64 = 100;

/// A date or a timestamp, in UTC. The derived order only serves to sort sets.
///
/// `jiff::Timestamp` ends before 9999-12-31, which data often uses for "never".
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Instant {
    /// Days since 1970.
    day: i32,
    /// `None` for a date.
    time_of_day_ns: Option<u64>,
}

impl Instant {
    /// `YYYY-MM-DD`, then perhaps a time, then perhaps an offset.
    pub(crate) fn parse(text: &str) -> Option<Self> {
        // jiff also reads `20310504`, which is more often an id, and zone names, which would be ignored here.
        if text.as_bytes().get(4) != Some(&b'-') || text.ends_with(']') || text.len() > MAX_TEXT_BYTES {
            return None;
        }
        let pieces = Pieces::parse(text).ok()?;
        let local = pieces.date().to_datetime(pieces.time().unwrap_or(Time::MIN)).duration_since(EPOCH);
        let offset_s = pieces.to_numeric_offset().map_or(0, |offset| offset.seconds());
        let utc_ns = (local - jiff::SignedDuration::from_secs(offset_s.into())).as_nanos();
        let time_of_day_ns = pieces.time().map(|_| utc_ns.rem_euclid(NANOS_PER_DAY) as u64);
        Some(Self { day: utc_ns.div_euclid(NANOS_PER_DAY) as i32, time_of_day_ns })
    }

    fn of(value: &Value) -> Option<Self> {
        match value {
            Value::Instant(instant) => Some(*instant),
            other => Self::parse(other.as_text()?),
        }
    }

    pub(crate) fn is_date(self) -> bool {
        self.time_of_day_ns.is_none()
    }

    /// The order of a comparison, in which text is read as this instant's type and no other type compares.
    pub(crate) fn compare(self, other: &Value) -> Option<Ordering> {
        let mut other = match other {
            Value::Instant(other) if other.is_date() != self.is_date() => return None,
            other => Self::of(other)?,
        };
        other.time_of_day_ns.get_or_insert(0);
        Some(self.order(other))
    }

    /// A date is level with every timestamp of its day.
    fn order(self, other: Self) -> Ordering {
        let times = self.time_of_day_ns.zip(other.time_of_day_ns);
        self.day.cmp(&other.day).then(times.map_or(Equal, |(own, other)| own.cmp(&other)))
    }
}

/// A span of time that includes both its ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Interval {
    start: Instant,
    end: Instant,
}

impl Interval {
    /// What `'..'` stands for at each end.
    const ALWAYS: Self = Self {
        start: Instant { day: i32::MIN, time_of_day_ns: None },
        end: Instant { day: i32::MAX, time_of_day_ns: None },
    };

    pub(crate) fn can_end_at(value: &Value) -> bool {
        Self::limit(value, Self::ALWAYS.end).is_some()
    }

    /// `None` unless both are times or open, and in order.
    pub(crate) fn between(start: &Value, end: &Value) -> Option<Self> {
        let (start, end) = (Self::limit(start, Self::ALWAYS.start)?, Self::limit(end, Self::ALWAYS.end)?);
        start.order(end).is_le().then_some(Self { start, end })
    }

    fn limit(value: &Value, open: Instant) -> Option<Instant> {
        if value.as_text() == Some("..") { Some(open) } else { Instant::of(value) }
    }

    /// An instant is an interval that starts and ends at once.
    pub(crate) fn of(value: &Value) -> Option<Self> {
        match value {
            Value::Interval(interval) => Some(**interval),
            other => Instant::of(other).map(|instant| Self { start: instant, end: instant }),
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Relation {
    After,
    Before,
    Contains,
    Disjoint,
    During,
    Equals,
    FinishedBy,
    Finishes,
    Intersects,
    Meets,
    MetBy,
    OverlappedBy,
    Overlaps,
    StartedBy,
    Starts,
}

impl Relation {
    pub fn holds(self, left: &Interval, right: &Interval) -> bool {
        let starts_and_ends = (left.start.order(right.start), left.end.order(right.end));
        let (end_to_start, start_to_end) = (left.end.order(right.start), left.start.order(right.end));
        match self {
            Self::After => start_to_end == Greater,
            Self::Before => end_to_start == Less,
            Self::Contains => starts_and_ends == (Less, Greater),
            Self::Disjoint => start_to_end == Greater || end_to_start == Less,
            Self::During => starts_and_ends == (Greater, Less),
            Self::Equals => starts_and_ends == (Equal, Equal),
            Self::FinishedBy => starts_and_ends == (Less, Equal),
            Self::Finishes => starts_and_ends == (Greater, Equal),
            Self::Intersects => !Self::Disjoint.holds(left, right),
            Self::Meets => end_to_start == Equal,
            Self::MetBy => start_to_end == Equal,
            Self::OverlappedBy => starts_and_ends == (Greater, Greater) && start_to_end == Less,
            Self::Overlaps => starts_and_ends == (Less, Less) && end_to_start == Greater,
            Self::StartedBy => starts_and_ends == (Equal, Greater),
            Self::Starts => starts_and_ends == (Equal, Less),
        }
    }
}

//! The small value types that many records hold. Each is validated as it is parsed.

use std::{borrow::Cow, cell::RefCell, fmt, marker::PhantomData};

use foldhash::HashSet;
use jiff::Timestamp;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use serde_json::{Map, Value};
use utoipa::ToSchema;
use waypost_model::{Attrs, Code, Id, IdSet, Period, Refusal, Time, TopicPattern};

/// A value that is a string on the wire.
trait FromText: Sized {
    fn from_text(text: &str) -> Result<Self, Cow<'static, str>>;
}

struct TextVisitor<T>(PhantomData<T>);

impl<T: FromText> de::Visitor<'_> for TextVisitor<T> {
    type Value = T;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("a string")
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<T, E> {
        T::from_text(text).map_err(E::custom)
    }
}

macro_rules! as_text {
    ($($name:ident),*) => {$(
        impl<'de> Deserialize<'de> for $name {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                deserializer.deserialize_str(TextVisitor(PhantomData))
            }
        }
    )*};
}

as_text!(DateOrTime, Language, Name, Pattern, WireTime, Zone);

/// An id or a topic: 1 to 256 bytes of Unicode text. It is case-sensitive, and is normalized to NFC.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, ToSchema)]
#[schema(value_type = String, min_length = 1, max_length = 256)]
pub struct Name(pub Id);

impl FromText for Name {
    fn from_text(text: &str) -> Result<Self, Cow<'static, str>> {
        Id::new(text).map(Self).map_err(|error| error.to_string().into())
    }
}

impl fmt::Display for Name {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

impl Serialize for Name {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.0)
    }
}

impl From<&Id> for Name {
    fn from(id: &Id) -> Self {
        Self(id.clone())
    }
}

/// A language tag (BCP 47), such as `fr` or `pt-BR`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, ToSchema)]
#[schema(value_type = String, min_length = 2, max_length = 35)]
pub struct Language(pub waypost_model::Language);

impl FromText for Language {
    fn from_text(text: &str) -> Result<Self, Cow<'static, str>> {
        Ok(Self(waypost_model::Language::parse(text).ok_or("must be a language tag, such as `fr` or `pt-BR`")?))
    }
}

impl Serialize for Language {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.0.as_str())
    }
}

impl From<&waypost_model::Language> for Language {
    fn from(language: &waypost_model::Language) -> Self {
        Self(language.clone())
    }
}

/// Refuses a text in which a reader would see nothing.
pub fn require_visible(text: &str, field: &str) -> Result<(), Refusal> {
    let is_invisible = |sign: char| {
        sign.is_whitespace()
            || sign.is_control()
            || matches!(sign, '\u{AD}' | '\u{200B}'..='\u{200F}' | '\u{202A}'..='\u{202E}' | '\u{2060}'..='\u{2069}' | '\u{2800}' | '\u{3164}' | '\u{FEFF}')
    };
    if text.chars().all(is_invisible) {
        Err(Refusal::invalid(format!("/{field}"), format!("`{field}` must not be blank")))
    } else {
        Ok(())
    }
}

/// Checks a display name, such as that of a guest, a group or a token.
pub fn label(name: Option<String>) -> Result<Option<String>, Refusal> {
    const MAX_LABEL_BYTES: usize = 256;
    name.iter().try_for_each(|name| require_visible(name, "name"))?;
    if name.as_ref().is_some_and(|name| name.len() > MAX_LABEL_BYTES) {
        return Err(
            Refusal::new(Code::OverLimit, format!("over the limit of {MAX_LABEL_BYTES} bytes in a name")).at("/name")
        );
    }
    Ok(name)
}

pub fn names(ids: &[Id]) -> Vec<Name> {
    ids.iter().map(Name::from).collect()
}

pub fn id_set(names: Vec<Name>) -> IdSet {
    names.into_iter().map(|name| name.0).collect()
}

/// Removes duplicates and keeps the order. An empty list is refused, because it could mean either "all" or "none".
pub fn distinct_ids(names: Vec<Name>, pointer: &str) -> Result<Vec<Id>, Refusal> {
    if names.is_empty() {
        let field = pointer.rsplit('/').next().unwrap_or_default();
        return Err(Refusal::invalid(pointer, format!("`{field}` must not be empty")));
    }
    let mut seen = HashSet::default();
    Ok(names.into_iter().map(|name| name.0).filter(|id| seen.insert(id.clone())).collect())
}

/// A topic pattern. `+` matches one level, and a final `#` matches any number of levels.
#[derive(Clone, Debug, ToSchema)]
#[schema(value_type = String, min_length = 1, max_length = 256)]
pub struct Pattern(pub TopicPattern);

impl FromText for Pattern {
    fn from_text(text: &str) -> Result<Self, Cow<'static, str>> {
        Ok(Self(TopicPattern::new(Name::from_text(text)?.0)?))
    }
}

impl Serialize for Pattern {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.0.as_id())
    }
}

/// An RFC 3339 time. It is stored to the microsecond, and returned in UTC.
#[derive(Clone, Copy, Debug, ToSchema)]
// The OpenAPI document and the SDKs call this type `Moment`.
#[schema(as = Moment, value_type = String, format = DateTime)]
pub struct WireTime(pub Time);

impl FromText for WireTime {
    fn from_text(text: &str) -> Result<Self, Cow<'static, str>> {
        const YEAR_ZERO_S: i64 = -62_167_219_200;
        // The last day of 9999 is a common way to say "never", and lies just past what jiff holds.
        let never = || text.strip_prefix("9999-12-3").and_then(|rest| format!("9998-12-3{rest}").parse().ok());
        let time = text.parse().ok().or_else(|| never().map(|_: Timestamp| Timestamp::MAX));
        let time = time.filter(|time| time.as_second() >= YEAR_ZERO_S);
        let time = time.ok_or("must be an RFC 3339 time with its offset, such as 2030-01-31T09:00:00Z")?;
        Ok(Self(Time(time.as_microsecond())))
    }
}

/// Omits trailing zeros, so that a time in UTC comes back as it was sent.
impl fmt::Display for WireTime {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match Timestamp::from_microsecond(self.0.0) {
            Ok(time) => write!(formatter, "{time}"),
            Err(_) => write!(formatter, "{}", self.0),
        }
    }
}

/// Gives the same text as `Display`, faster. Most times are in the same second as the previous one, so the text up to
/// the seconds is cached.
impl Serialize for WireTime {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        const UP_TO_SECONDS: usize = "2030-01-31T09:00:00".len();
        const YEAR_9999_S: i64 = 253_370_764_800;
        thread_local! {
            static LAST: RefCell<(i64, String)> = const { RefCell::new((-1, String::new())) };
        }
        let (second, micros) = (self.0.0.div_euclid(1_000_000), self.0.0.rem_euclid(1_000_000));
        if !(0..YEAR_9999_S).contains(&second) {
            return serializer.collect_str(self);
        }
        LAST.with_borrow_mut(|(last_second, text)| {
            if std::mem::replace(last_second, second) != second {
                *text = self.to_string();
            }
            text.truncate(UP_TO_SECONDS);
            if micros > 0 {
                text.push('.');
                text.push_str(itoa::Buffer::new().format(1_000_000 + micros)[1..].trim_end_matches('0'));
            }
            text.push('Z');
            serializer.serialize_str(text)
        })
    }
}

/// A date such as `2030-01-31`, or an RFC 3339 time.
#[derive(Clone, Copy, Debug)]
pub enum DateOrTime {
    Date(jiff::civil::Date),
    Time(Time),
}

impl FromText for DateOrTime {
    fn from_text(text: &str) -> Result<Self, Cow<'static, str>> {
        match text.parse().ok().filter(|_| text.len() == "2030-01-31".len()) {
            Some(date) => Ok(Self::Date(date)),
            // An offset's `+` arrives as a space if it was typed into a URL as it is.
            None => WireTime::from_text(text)
                .or_else(|_| WireTime::from_text(&text.replace(' ', "+")))
                .map(|time| Self::Time(time.0))
                .map_err(|error| format!("{error}, or a date").into()),
        }
    }
}

impl DateOrTime {
    /// When it starts and when it ends, in a time zone.
    pub fn span(self, zone: &str) -> (Time, Time) {
        match self {
            Self::Time(time) => (time, time),
            Self::Date(date) => {
                let start = date.in_tz(zone).map_or(Time::MAX, |start| Time(start.timestamp().as_microsecond()));
                if start == Time::MAX { (start, start) } else { (start, Period::day_of(start, zone).end) }
            }
        }
    }
}

/// An IANA time zone, such as `Europe/Berlin`.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Zone(pub String);

impl FromText for Zone {
    fn from_text(text: &str) -> Result<Self, Cow<'static, str>> {
        let known = jiff::tz::TimeZone::get(text).is_ok_and(|zone| zone.iana_name().is_some());
        known.then(|| Self(text.to_owned())).ok_or_else(|| format!("there is no time zone `{text}`").into())
    }
}

/// A number that is zero or more.
#[derive(Clone, Copy, Debug, ToSchema)]
#[schema(minimum = 0)]
pub struct Amount(pub f64);

impl Amount {
    /// A computed distance, rounded to the centimetre.
    pub fn metres(metres: f64) -> Self {
        Self((metres * 100.0).round() / 100.0)
    }
}

impl<'de> Deserialize<'de> for Amount {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match f64::deserialize(deserializer)? {
            number if number >= 0.0 && number.is_finite() => Ok(Self(number)),
            _ => Err(de::Error::custom("must be zero or more")),
        }
    }
}

impl Serialize for Amount {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        number(self.0).serialize(serializer)
    }
}

/// Writes a whole number without decimals, for clients whose languages tell integers from floats.
pub fn number(number: f64) -> Value {
    const EXACT: f64 = (1_u64 << 53) as f64;
    if number.fract() == 0.0 && number.abs() <= EXACT { (number as i64).into() } else { number.into() }
}

/// Checks that a number is from 0 to 1.
pub fn check_fraction(fraction: f64, field: &str) -> Result<f64, Refusal> {
    let refusal = || Refusal::invalid(format!("/{field}"), format!("`{field}` must be from 0 to 1"));
    Some(fraction).filter(|fraction| (0.0..=1.0).contains(fraction)).ok_or_else(refusal)
}

/// Any JSON object.
#[derive(Clone, Debug, Default, ToSchema)]
#[schema(value_type = std::collections::HashMap<String, Value>)]
pub struct Attributes(pub Attrs);

impl Attributes {
    pub fn unless_empty(attrs: &Attrs) -> Option<Self> {
        attrs.as_map().map(|_| Self(attrs.clone()))
    }
}

impl<'de> Deserialize<'de> for Attributes {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Map::deserialize(deserializer).map(|map| Self(map.into()))
    }
}

impl Serialize for Attributes {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.as_map().into_iter().flatten())
    }
}

/// A body or a query string that takes no fields.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Nothing {}

/// Any number. A whole one is written with no decimals.
#[derive(Clone, Copy, Debug, Deserialize, ToSchema)]
pub struct Number(pub f64);

impl Serialize for Number {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        number(self.0).serialize(serializer)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_time_is_serialised_as_it_is_displayed() {
        for second in [0, 1_800_000_000, 1_800_000_001, -1, 253_370_764_799, 253_370_764_800, 9_000_000_000_000] {
            for micros in [120_000, 0, 1, 10, 999_999] {
                let moment = WireTime(Time(second * 1_000_000 + micros));
                assert_eq!(serde_json::to_value(moment).unwrap(), moment.to_string());
            }
        }
    }
}

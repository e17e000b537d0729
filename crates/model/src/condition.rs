//! A filter together with what its names mean in Waypost.

use std::{
    fmt::Debug,
    hash::{Hash, Hasher},
    sync::Arc,
};

use minicbor::{Decode, Decoder, Encode, Encoder, decode, encode};
use waypost_filter::{
    Budget, Filter, Limits, NameUse, OverBudget, SyntaxError, Value,
    index::{Aspect, Needs},
};

use crate::{Name, Reads, UserCondition, UserName, UserReads};

/// A stored filter passed the limits that held when it was saved, and must load whatever the limits are now.
const STORED_LIMITS: Limits = Limits { max_bytes: usize::MAX, max_nesting: 128 };
/// The steps allowed for preparing a new filter's literals. A polygon that crosses itself many times would take far
/// more.
const PARSE_STEPS: u64 = 2_000_000;
const PARSE_STEPS_PER_BYTE: u64 = 128;

/// The part of a condition that does not hold, and the value of each name in it.
#[derive(Clone, Debug, PartialEq)]
pub struct Blame {
    pub part: String,
    pub values: Vec<(String, serde_json::Value)>,
}

/// A blame is stored as JSON.
impl<C> Encode<C> for Blame {
    fn encode<W: encode::Write>(&self, encoder: &mut Encoder<W>, _: &mut C) -> Result<(), encode::Error<W::Error>> {
        encoder.str(&serde_json::json!([self.part, self.values]).to_string())?.ok()
    }
}

impl<'b, C> Decode<'b, C> for Blame {
    fn decode(decoder: &mut Decoder<'b>, _: &mut C) -> Result<Self, decode::Error> {
        waypost_json::from_str(decoder.str()?)
            .map(|(part, values)| Self { part, values })
            .map_err(decode::Error::custom)
    }
}

/// The names that one kind of filter may use.
pub trait FilterName: Sized + Debug {
    /// What a name's value depends on.
    type Reads: Copy + Debug + FromIterator<Self::Reads>;

    fn parse(name: &str) -> Result<Self, String>;
    fn reads(&self) -> Self::Reads;
}

/// A parsed filter. It is stored as its text, and two conditions are equal when their texts are.
#[derive(Clone, Debug)]
pub struct Condition<N: FilterName = Name>(Arc<Parsed<N>>);

#[derive(Debug)]
struct Parsed<N: FilterName> {
    text: String,
    filter: Filter,
    names: Vec<N>,
    reads: N::Reads,
}

impl<N: FilterName> Condition<N> {
    pub fn parse(text: &str, limits: Limits) -> Result<Self, SyntaxError> {
        Self::of(
            text,
            Filter::parse_within(
                text,
                limits,
                &Budget::new(PARSE_STEPS.max(PARSE_STEPS_PER_BYTE * text.len() as u64)),
            )?,
        )
    }

    fn of(text: &str, filter: Filter) -> Result<Self, SyntaxError> {
        let names = filter
            .names()
            .iter()
            .map(|used| N::parse(&used.name).map_err(|message| SyntaxError { position: used.position, message }))
            .collect::<Result<Vec<_>, _>>()?;
        let reads = names.iter().map(N::reads).collect();
        Ok(Self(Arc::new(Parsed { text: text.to_owned(), filter, names, reads })))
    }

    /// Refuses the first name for which `objection` returns a message.
    pub fn check_names(&self, objection: impl Fn(&N, &NameUse) -> Option<String>) -> Result<(), SyntaxError> {
        let error = |(name, used): (&N, &NameUse)| {
            objection(name, used).map(|message| SyntaxError { position: used.position, message })
        };
        self.0.names.iter().zip(self.0.filter.names()).find_map(error).map_or(Ok(()), Err)
    }

    pub fn text(&self) -> &str {
        &self.0.text
    }

    pub fn reads(&self) -> N::Reads {
        self.0.reads
    }

    pub fn holds<'a>(&'a self, value_of: impl Fn(&'a N) -> Value<'a>) -> bool {
        self.0.filter.holds(&|index| value_of(&self.0.names[index]))
    }

    pub fn holds_within<'a>(
        &'a self,
        value_of: impl Fn(&'a N) -> Value<'a>,
        budget: &Budget,
    ) -> Result<bool, OverBudget> {
        self.0.filter.holds_within(&|index| value_of(&self.0.names[index]), budget)
    }

    /// The most steps that an evaluation takes if each name is a text of this length.
    pub fn cost(&self, value_bytes: usize) -> u64 {
        self.0.filter.cost(value_bytes)
    }

    pub(crate) fn footprint(&self) -> usize {
        let Parsed { text, filter, names, .. } = &*self.0;
        size_of::<Parsed<N>>() + 2 * text.len() + filter.footprint() + 4 * size_of_val(&names[..])
    }

    /// Why the condition does not hold. `None` if it holds.
    pub fn blame<'a>(&'a self, value_of: impl Fn(&'a N) -> Value<'a>) -> Option<Blame> {
        let Parsed { text, filter, names, .. } = &*self.0;
        let failure = filter.failure(&|index| value_of(&names[index]))?;
        let value = |index: usize| (filter.names()[index].name.clone(), value_of(&names[index]).to_json());
        Some(Blame { part: text[failure.span].to_owned(), values: failure.names.into_iter().map(value).collect() })
    }
}

impl Condition {
    /// Parses an audience's `where`, which may not read what users control.
    pub fn parse_policy(text: &str, limits: Limits) -> Result<Self, SyntaxError> {
        let policy = Self::parse(text, limits)?;
        policy.check_names(|name, used| {
            let is_controlled = name.reads().intersects(Reads::SITUATION);
            is_controlled.then(|| format!("users control `{}`, so a policy may not read it", used.name))
        })?;
        Ok(policy)
    }

    /// What a publication must have to pass, whoever the reader is. The index of subscriptions files the condition by
    /// this.
    pub fn needs<A>(&self, axis: impl Fn(&Name, Aspect) -> A) -> Needs<A> {
        let Parsed { filter, names, .. } = &*self.0;
        let needs = filter.needs(&|name| names[name].reads() == Reads::PUBLICATION);
        needs.map_axes(|(name, aspect)| axis(&names[name], aspect))
    }
}

impl UserCondition {
    fn is_time(&self, index: usize) -> bool {
        self.0.names[index].reads().intersects(UserReads::TIMES)
    }

    /// Whether the [`thresholds`](Self::thresholds) are all the points at which time alone can change the result.
    pub fn has_thresholds(&self) -> bool {
        self.0.filter.has_thresholds_for(&|index| self.is_time(index))
    }

    /// Gives `each` every name that grows with time, with each number of seconds that it is compared with.
    pub fn thresholds<'a>(
        &'a self,
        value_of: impl Fn(&'a UserName) -> Value<'a>,
        mut each: impl FnMut(&UserName, f64),
    ) {
        let Parsed { filter, names, .. } = &*self.0;
        let (is_time, lookup) = (|index| self.is_time(index), |index: usize| value_of(&names[index]));
        filter.thresholds(&is_time, &lookup, |index, seconds| each(&names[index], seconds));
    }
}

impl<N: FilterName> PartialEq for Condition<N> {
    fn eq(&self, other: &Self) -> bool {
        self.text() == other.text()
    }
}

impl<N: FilterName> Eq for Condition<N> {}

impl<N: FilterName> Hash for Condition<N> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.text().hash(state);
    }
}

impl<C, N: FilterName> Encode<C> for Condition<N> {
    fn encode<W: encode::Write>(&self, encoder: &mut Encoder<W>, _: &mut C) -> Result<(), encode::Error<W::Error>> {
        encoder.str(self.text())?.ok()
    }
}

impl<'b, C, N: FilterName> Decode<'b, C> for Condition<N> {
    fn decode(decoder: &mut Decoder<'b>, _: &mut C) -> Result<Self, decode::Error> {
        let text = decoder.str()?;
        Filter::parse(text, STORED_LIMITS).and_then(|filter| Self::of(text, filter)).map_err(decode::Error::custom)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_reserved_name_is_refused_where_it_stands() {
        for name in ["visit.number", "pub.titel", "source.name"] {
            let error = <Condition>::parse(&format!("a = 1 OR {name} = 2"), Limits::default()).unwrap_err();
            assert_eq!(error.position, 10);
            assert!(error.message.contains(name), "{error}");
        }
    }

    #[test]
    fn a_reserved_word_alone_is_an_attribute() {
        assert_eq!(Name::parse("place"), Ok(Name::Attribute(vec!["place".into()])));
    }
}

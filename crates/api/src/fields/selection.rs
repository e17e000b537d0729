//! What subscriptions and queries share: topics, a filter, `select`, and `at`.

use std::fmt;

use serde::{
    Deserialize, Deserializer, Serialize,
    de::{self, IntoDeserializer, value::SeqAccessDeserializer},
};
use serde_json::Value;
use serde_with::skip_serializing_none;
use utoipa::ToSchema;
use waypost_filter::SyntaxError;
use waypost_model::{
    self as model, Code, Condition, FilterName, PlaceSelector, Refusal, Scalar, Selection, TopicPattern, ValueBounds,
};

use crate::common::{
    json::nested_object,
    limits::Limits,
    values::{Name, Pattern, distinct_ids, names, number},
};

pub fn selection(
    topic: Option<Topics>,
    filter: Option<String>,
    select: Option<Select>,
    limits: &Limits,
) -> Result<Selection, Refusal> {
    let topics = match topic {
        None => vec![TopicPattern::everything()],
        Some(Topics::One(pattern)) => vec![pattern.0],
        Some(Topics::Many(patterns)) => patterns.into_iter().map(|pattern| pattern.0).collect(),
    };
    if topics.is_empty() {
        return Err(Refusal::invalid("/topic", "`topic` must not be empty"));
    }
    check_topic_count(topics.len(), limits, "/topic")?;
    let filter = condition(filter, limits, "/filter")?;
    Ok(Selection { topics, filter, select: select.map_or(Ok(model::Select::Items), Select::checked)? })
}

pub fn condition(text: Option<String>, limits: &Limits, pointer: &str) -> Result<Option<Condition>, Refusal> {
    text.map(|text| Condition::parse(&text, limits.filters()).map_err(|error| bad_filter(&error, pointer))).transpose()
}

pub fn text_of(condition: Option<&Condition>) -> Option<String> {
    condition.map(|condition| condition.text().to_owned())
}

/// Topics are limited because matching compares each topic of a publication with each pattern of a subscription.
pub fn check_topic_count(count: usize, limits: &Limits, pointer: &str) -> Result<(), Refusal> {
    if count > limits.max_topics {
        return Err(
            Refusal::new(Code::OverLimit, format!("over the limit of {} topics", limits.max_topics)).at(pointer)
        );
    }
    Ok(())
}

pub fn bad_filter(error: &SyntaxError, pointer: &str) -> Refusal {
    let field = pointer.rsplit('/').next().unwrap_or_default();
    Refusal::new(Code::InvalidFilter, format!("`{field}`: {error}")).at(pointer)
}

/// One topic pattern, or a list of them. The default is `#`, which matches every topic.
#[derive(Serialize, ToSchema)]
#[serde(untagged)]
pub enum Topics {
    One(Pattern),
    Many(Vec<Pattern>),
}

impl From<&[TopicPattern]> for Topics {
    fn from(topics: &[TopicPattern]) -> Self {
        match topics {
            [one] => Self::One(Pattern(one.clone())),
            many => Self::Many(many.iter().cloned().map(Pattern).collect()),
        }
    }
}

/// Not derived, because a derived implementation would not say why a topic is wrong.
impl<'de> Deserialize<'de> for Topics {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct OneOrMany;

        impl<'de> de::Visitor<'de> for OneOrMany {
            type Value = Topics;

            fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
                formatter.write_str("a topic or a list of topics")
            }

            fn visit_str<E: de::Error>(self, text: &str) -> Result<Topics, E> {
                Pattern::deserialize(text.into_deserializer()).map(Topics::One)
            }

            fn visit_seq<A: de::SeqAccess<'de>>(self, list: A) -> Result<Topics, A::Error> {
                Vec::deserialize(SeqAccessDeserializer::new(list)).map(Topics::Many)
            }
        }

        deserializer.deserialize_any(OneOrMany)
    }
}

#[derive(Clone, Copy, PartialEq, Deserialize, Serialize, ToSchema)]
#[serde(rename_all = "lowercase")]
enum SelectAs {
    Items,
    Count,
    Values,
}

/// What to return: the items, a count of the items or of the distinct values of `of`, or those values with their
/// counts.
#[skip_serializing_none]
#[derive(Deserialize, Serialize, ToSchema)]
#[serde(deny_unknown_fields, remote = "Self")]
pub struct Select {
    #[serde(rename = "as")]
    form: SelectAs,
    /// The name whose values are counted: an attribute, `pub.places` or `pub.topics`.
    of: Option<Name>,
    /// Only these values.
    among: Option<Vec<Value>>,
    /// Only values with at least this count.
    min: Option<u64>,
    max: Option<u64>,
    /// Only this many values with the highest counts, plus any that tie with the last.
    #[schema(minimum = 1)]
    top: Option<u64>,
}

nested_object!(Select);

impl Select {
    fn checked(self) -> Result<model::Select, Refusal> {
        let refuse =
            |field: &str, cause: &str| Refusal::invalid(format!("/select/{field}"), format!("`{field}` {cause}"));
        let bounds = [
            ("among", self.among.is_some()),
            ("min", self.min.is_some()),
            ("max", self.max.is_some()),
            ("top", self.top.is_some()),
        ];
        if let Some((field, _)) = bounds.iter().find(|(_, given)| *given && self.form != SelectAs::Values) {
            return Err(refuse(field, "goes only with `as: values`"));
        }
        if self.top == Some(0) {
            return Err(refuse("top", "must be 1 or more"));
        }
        let countable = |of: &Name| {
            use model::Name::{Attribute, PubPlaces, PubTopics};
            matches!(model::Name::parse(&of.0), Ok(Attribute(_) | PubPlaces | PubTopics))
        };
        match (self.form, self.of) {
            (SelectAs::Items, None) => Ok(model::Select::Items),
            (SelectAs::Items, Some(_)) => Err(refuse("of", "does not go with `as: items`")),
            (SelectAs::Count, None) => Ok(model::Select::Count),
            (SelectAs::Values, None) => Err(refuse("of", "is required with `as: values`")),
            (_, Some(of)) if !countable(&of) => {
                Err(refuse("of", &format!("must be an attribute, `pub.places` or `pub.topics`, not `{of}`")))
            }
            (SelectAs::Count, Some(of)) => Ok(model::Select::CountOf(of.0)),
            (SelectAs::Values, Some(of)) => {
                let not_scalars = || refuse("among", "may hold only strings, numbers and booleans");
                let among = self.among.map(|among| sorted_scalars(&among).ok_or_else(not_scalars)).transpose()?;
                Ok(model::Select::Values(of.0, ValueBounds { among, min: self.min, max: self.max, top: self.top }))
            }
        }
    }
}

fn sorted_scalars(values: &[Value]) -> Option<Vec<Scalar>> {
    let mut scalars: Vec<Scalar> = values.iter().map(Scalar::from_json).collect::<Option<_>>()?;
    scalars.sort_unstable();
    Some(scalars)
}

pub fn scalar(value: &Scalar) -> Value {
    match value {
        Scalar::Bool(flag) => (*flag).into(),
        Scalar::Number(value) => number(*value),
        Scalar::Text(text) => text.as_str().into(),
    }
}

impl From<&model::Select> for Select {
    fn from(select: &model::Select) -> Self {
        let (form, of, bounds) = match select {
            model::Select::Items => (SelectAs::Items, None, &ValueBounds::default()),
            model::Select::Count => (SelectAs::Count, None, &ValueBounds::default()),
            model::Select::CountOf(of) => (SelectAs::Count, Some(of.into()), &ValueBounds::default()),
            model::Select::Values(of, bounds) => (SelectAs::Values, Some(of.into()), bounds),
        };
        let among = bounds.among.as_ref().map(|among| among.iter().map(scalar).collect());
        Self { form, of, among, min: bounds.min, max: bounds.max, top: bounds.top }
    }
}

/// Selects places by id, or all places of one kind, including those created later. Give either `places` or `kind`.
#[skip_serializing_none]
#[derive(Deserialize, Serialize, ToSchema)]
#[serde(deny_unknown_fields, remote = "Self")]
pub struct At {
    #[schema(min_items = 1)]
    places: Option<Vec<Name>>,
    kind: Option<Name>,
}

nested_object!(At);

impl At {
    pub fn checked(at: Option<Self>) -> Result<PlaceSelector, Refusal> {
        match at.map(|at| (at.places, at.kind)) {
            None => Ok(PlaceSelector::Everywhere),
            Some((Some(places), None)) => distinct_ids(places, "/at/places").map(PlaceSelector::Places),
            Some((None, Some(kind))) => Ok(PlaceSelector::Kind(kind.0)),
            Some(_) => Err(Refusal::invalid("/at", "`at` takes either `places` or `kind`")),
        }
    }

    pub fn shown(selector: &PlaceSelector) -> Option<Self> {
        match selector {
            PlaceSelector::Everywhere => None,
            PlaceSelector::Places(ids) => Some(Self { places: Some(names(ids)), kind: None }),
            PlaceSelector::Kind(kind) => Some(Self { places: None, kind: Some(kind.into()) }),
        }
    }
}

//! Queries over the live publications, and their results.

use serde::{Deserialize, Serialize};
use serde_json::{Value, value::RawValue};
use serde_with::skip_serializing_none;
use utoipa::ToSchema;
use waypost_engine::{Catalog, Query};
use waypost_model::{self as model, Code, Id, Refusal, Scalar, Time};

use crate::{
    common::{
        limits::Limits,
        page::{Page, Paging, checked_limit},
        values::Attributes,
    },
    fields::selection::{At, Select, Topics, scalar, selection},
    records::publication::Item,
};

const MAX_SEARCH_CHARS: usize = 500;

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct QueryFields {
    /// Words to search for in titles, texts, translations, attributes and ids. Each must start a word of the publication,
    /// ignoring case and accents. The best matches come first.
    #[schema(max_length = 500)]
    q: Option<String>,
    topic: Option<Topics>,
    /// A filter that publications must match, in CQL2 text.
    filter: Option<String>,
    /// Only publications in these places or their descendants.
    at: Option<At>,
    select: Option<Select>,
    /// The most items to return: 1 to 1000.
    #[schema(default = 100, minimum = 1, maximum = 1000)]
    limit: Option<usize>,
    /// The `cursor` of the previous page.
    cursor: Option<String>,
}

impl QueryFields {
    pub fn checked(self, limits: &Limits) -> Result<(Query, Option<String>, Paging), Refusal> {
        let words = self.q.filter(|words| !words.trim().is_empty());
        if words.as_ref().is_some_and(|words| words.chars().count() > MAX_SEARCH_CHARS) {
            return Err(Refusal::new(
                Code::OverLimit,
                format!("over the limit of {MAX_SEARCH_CHARS} characters in `q`"),
            )
            .at("/q"));
        }
        let paging = Paging { limit: self.limit, cursor: self.cursor };
        let query = Query {
            selection: selection(self.topic, self.filter, self.select, limits)?,
            at: At::checked(self.at)?,
            // Ask for one more than the page holds, to learn whether there is another page.
            limit: checked_limit(self.limit)? + 1,
            older_than: if words.is_some() { None } else { paging.after()?.map(Time) },
        };
        Ok((query, words, paging))
    }
}

#[derive(Serialize, ToSchema)]
#[serde(untagged)]
pub enum Found {
    Items {
        /// The matching publications: newest first, or with `q`, best first.
        #[schema(value_type = Vec<Item>)]
        items: Vec<Box<RawValue>>,
        /// The number of matches on all pages together.
        total: usize,
        /// Send this as `cursor` to get the next page. Null on the last page.
        #[schema(required)]
        cursor: Option<String>,
        /// Present if a member's filter reached its limit of work on other members' publications. The oldest were then
        /// left out.
        #[serde(skip_serializing_if = "Option::is_none")]
        partial: Option<bool>,
    },
    Count {
        count: u64,
        /// Present if a member's filter reached its limit of work, so that the oldest publications were not counted.
        #[serde(skip_serializing_if = "Option::is_none")]
        partial: Option<bool>,
    },
    Values {
        /// The distinct values, sorted by highest count and then by value.
        values: Vec<ValueCount>,
        /// Present if a member's filter reached its limit of work, or if the values do not fit in 16 MiB.
        #[serde(skip_serializing_if = "Option::is_none")]
        partial: Option<bool>,
    },
}

impl Found {
    pub fn page<T>(Page { items, cursor, .. }: Page<T>, total: usize, partial: Option<bool>) -> Self {
        Self::Items { items, total, cursor, partial }
    }
}

#[skip_serializing_none]
#[derive(Serialize, ToSchema)]
pub struct ValueCount {
    /// A string, a number or a boolean.
    value: Value,
    /// How many publications have this value.
    count: u64,
    /// The attributes of the value's entity, if it has one.
    entity: Option<Attributes>,
}

impl ValueCount {
    /// Renders as many of the values as fit in `max_bytes`.
    pub fn list(catalog: &Catalog, of: &Id, values: &[model::ValueCount], max_bytes: usize) -> Vec<Self> {
        let entities = catalog.entities.get(of);
        let show = |counted: &model::ValueCount| {
            let value = scalar(&counted.value);
            let entity = entities.and_then(|entities| match &counted.value {
                Scalar::Text(text) => entities.get(&*waypost_filter::composed(text)),
                Scalar::Bool(_) | Scalar::Number(_) => entities.get(value.to_string().as_str()),
            });
            Self { value, count: counted.count, entity: entity.map(|entity| Attributes(entity.attrs.clone())) }
        };
        let mut bytes = 0;
        let fits = |value: &Self| {
            bytes += crate::common::page::raw(value).get().len() + 1;
            bytes <= max_bytes
        };
        values.iter().map(show).take_while(fits).collect()
    }
}

use serde::{Deserialize, Serialize};
use serde_json::{Value, value::RawValue};
use serde_with::skip_serializing_none;
use utoipa::ToSchema;
use waypost_engine::{Catalog, Query};
use waypost_model::{self as model, Id, Refusal, Scalar, Time};

use super::{
    page::{Paging, checked_limit},
    publication::Item,
    selection::{At, Select, Topics, scalar, selection},
    values::Attributes,
};
use crate::Limits;

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct QueryFields {
    topic: Option<Topics>,
    /// In CQL2 text.
    filter: Option<String>,
    /// Only what waits in these places or their descendants.
    at: Option<At>,
    select: Option<Select>,
    /// At most this many items: 1 to 1000.
    #[schema(default = 100, minimum = 1, maximum = 1000)]
    limit: Option<usize>,
    /// From the page before.
    cursor: Option<String>,
}

impl QueryFields {
    pub fn checked(self, limits: &Limits) -> Result<(Query, Paging), Refusal> {
        let paging = Paging { limit: self.limit, cursor: self.cursor };
        let query = Query {
            selection: selection(self.topic, self.filter, self.select, limits)?,
            at: At::checked(self.at)?,
            // One more than the page holds tells whether there is another.
            limit: checked_limit(self.limit)? + 1,
            older_than: paging.after()?.map(Time),
        };
        Ok((query, paging))
    }
}

#[derive(Serialize, ToSchema)]
#[serde(untagged)]
pub enum Found {
    Items {
        /// Newest first.
        #[schema(value_type = Vec<Item>)]
        items: Vec<Box<RawValue>>,
        /// On all the pages together.
        total: usize,
        /// Gives the next page. Null on the last.
        #[schema(required)]
        cursor: Option<String>,
        /// There if a member's filter ran out of steps on other members' publications, and left the oldest out.
        #[serde(skip_serializing_if = "Option::is_none")]
        partial: Option<bool>,
    },
    Count {
        count: u64,
        /// As with items.
        #[serde(skip_serializing_if = "Option::is_none")]
        partial: Option<bool>,
    },
    Values {
        /// Highest count first, then by value.
        values: Vec<ValueCount>,
        /// As with items, or if the values do not fit in 16 MiB.
        #[serde(skip_serializing_if = "Option::is_none")]
        partial: Option<bool>,
    },
}

#[skip_serializing_none]
#[derive(Serialize, ToSchema)]
pub struct ValueCount {
    /// A string, a number or a boolean.
    value: Value,
    /// How many publications have it.
    count: u64,
    /// The attributes of its entity, if it has one.
    entity: Option<Attributes>,
}

impl ValueCount {
    /// It ends where it would pass `max_bytes`.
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
            bytes += super::page::raw(value).get().len() + 1;
            bytes <= max_bytes
        };
        values.iter().map(show).take_while(fits).collect()
    }
}

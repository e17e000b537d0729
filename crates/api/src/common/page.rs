//! Paging of lists. A cursor is the last item's sort key, so it stays valid when items are added or deleted.

use std::{marker::PhantomData, ops::Bound, sync::Arc};

use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD};
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_json::value::RawValue;
use utoipa::{IntoParams, ToSchema};
use waypost_engine::ById;
use waypost_model::{Id, Refusal};

use super::values::Name;

const DEFAULT_LIMIT: usize = 100;
pub const MAX_LIMIT: usize = 1000;
/// A page ends early once it is this large.
pub const FULL_PAGE_BYTES: usize = 16 << 20;

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct Paging {
    /// The most items to return: 1 to 1000. By default, 100.
    pub limit: Option<usize>,
    /// The `cursor` of the previous page.
    pub cursor: Option<String>,
}

pub fn checked_limit(limit: Option<usize>) -> Result<usize, Refusal> {
    match limit.unwrap_or(DEFAULT_LIMIT) {
        limit @ 1..=MAX_LIMIT => Ok(limit),
        _ => Err(Refusal::invalid("/limit", format!("`limit` must be from 1 to {MAX_LIMIT}"))),
    }
}

impl Paging {
    pub fn after<K: DeserializeOwned>(&self) -> Result<Option<K>, Refusal> {
        let decode = |cursor: &String| serde_json::from_slice(&BASE64_URL_SAFE_NO_PAD.decode(cursor).ok()?).ok();
        let unknown = || Refusal::invalid("/cursor", "`cursor` is not one that this list gave");
        self.cursor.as_ref().map(|cursor| decode(cursor).ok_or_else(unknown)).transpose()
    }

    pub fn after_id(&self) -> Result<Option<Id>, Refusal> {
        Ok(self.after::<Name>()?.map(|name| name.0))
    }

    pub fn page_of<T: Serialize + for<'a> From<&'a R>, R>(&self, rows: &ById<Arc<R>>) -> Result<Page<T>, Refusal> {
        self.page(entries_after(rows, self.after_id()?))
    }

    /// `entries` are the items with their sort keys, from just after the cursor.
    pub fn page<K: Serialize, T: Serialize>(&self, entries: impl Iterator<Item = (K, T)>) -> Result<Page<T>, Refusal> {
        let limit = checked_limit(self.limit)?;
        let (mut items, mut bytes, mut last_key) = (Vec::new(), 0, None);
        for (key, item) in entries {
            if items.len() == limit || bytes >= FULL_PAGE_BYTES {
                let cursor = BASE64_URL_SAFE_NO_PAD.encode(raw(&last_key).get());
                return Ok(Page { items, cursor: Some(cursor), of: PhantomData });
            }
            bytes += items.push_mut(raw(&item)).get().len();
            last_key = Some(key);
        }
        Ok(Page { items, cursor: None, of: PhantomData })
    }
}

pub fn entries_after<'a, T: From<&'a R>, R>(rows: &'a ById<Arc<R>>, id: Option<Id>) -> impl Iterator<Item = (Name, T)> {
    rows_after(rows, id).map(|(id, row)| (id, T::from(row)))
}

pub fn rows_after<R>(rows: &ById<Arc<R>>, id: Option<Id>) -> impl Iterator<Item = (Name, &R)> {
    let start = id.map_or(Bound::Unbounded, Bound::Excluded);
    rows.range::<Id, _>((start, Bound::Unbounded)).map(|(id, row)| (Name::from(id), &**row))
}

#[derive(Serialize, ToSchema)]
#[serde(bound = "")]
pub struct Page<T> {
    #[schema(value_type = Vec<T>)]
    pub items: Vec<Box<RawValue>>,
    /// Send this as `cursor` to get the next page. Null on the last page.
    #[schema(required)]
    pub cursor: Option<String>,
    #[serde(skip)]
    of: PhantomData<T>,
}

#[expect(unsafe_code, reason = "`to_raw_value` parses what it has just written, which was a fifth of a move's cost")]
pub fn raw(value: &impl Serialize) -> Box<RawValue> {
    let json = serde_json::to_string(value).expect("wire types have string keys and no fallible field");
    // SAFETY: serde_json's own output is one well-formed value, with no space around it.
    unsafe { RawValue::from_string_unchecked(json) }
}

//! Answers that come a page at a time.

use std::collections::VecDeque;

use futures_util::Stream;
use reqwest::Method;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::call::Call;
use crate::types::{Item, QueryFields};
use crate::{Client, Error};

const PAGE_SIZE: u64 = 1000;

/// The items of a list. It fetches a page when it needs one, and after an error it can be asked again.
#[must_use = "it fetches nothing until it is asked"]
pub struct Pager<T> {
    call: Call,
    /// A query takes its limit and cursor in its body, and any other list in its URL.
    body: Option<Value>,
    page_size: u64,
    cursor: Option<String>,
    has_ended: bool,
    ready: VecDeque<T>,
}

#[derive(Deserialize)]
struct Page<T> {
    items: VecDeque<T>,
    cursor: Option<String>,
}

impl Call {
    pub fn pages<T>(self) -> Pager<T> {
        Pager { call: self, body: None, page_size: PAGE_SIZE, cursor: None, has_ended: false, ready: VecDeque::new() }
    }
}

impl Client {
    /// Every publication that a [`query`](Self::query) finds, newest first. Its `select`, if any, must ask for items,
    /// and its `limit` is the size of a page.
    pub fn query_pages(&self, query: &QueryFields) -> Pager<Item> {
        Pager {
            page_size: query.limit.unwrap_or(PAGE_SIZE),
            cursor: query.cursor.clone(),
            ..self.pages_of_query(query)
        }
    }

    pub(crate) fn pages_of_query<T>(&self, query: &impl Serialize) -> Pager<T> {
        // If the query has no JSON form, the call holds the error.
        Pager { body: serde_json::to_value(query).ok(), ..self.call(Method::POST, &["query"]).json(query).pages() }
    }
}

impl<T: DeserializeOwned> Pager<T> {
    /// Sets how many items to ask for at once: 1 to 1000, which is the default.
    pub fn with_page_size(self, page_size: u64) -> Self {
        Self { page_size, ..self }
    }

    /// Starts where another pager's [`cursor`](Self::cursor) points.
    pub fn with_cursor(self, cursor: impl Into<String>) -> Self {
        Self { cursor: Some(cursor.into()), ..self }
    }

    /// Where the next page starts. `None` at the start and at the end.
    pub fn cursor(&self) -> Option<&str> {
        self.cursor.as_deref()
    }

    /// The next item, or `None` at the end.
    pub async fn next(&mut self) -> Result<Option<T>, Error> {
        self.fill().await?;
        Ok(self.ready.pop_front())
    }

    /// The next page, or what [`next`](Self::next) has left of this one. It is never empty.
    pub async fn next_page(&mut self) -> Result<Option<Vec<T>>, Error> {
        self.fill().await?;
        Ok(Some(Vec::from(std::mem::take(&mut self.ready))).filter(|page| !page.is_empty()))
    }

    /// Every item that is left.
    pub async fn all(mut self) -> Result<Vec<T>, Error> {
        let mut items = Vec::new();
        while let Some(page) = self.next_page().await? {
            items.extend(page);
        }
        Ok(items)
    }

    /// The items as a stream, which ends after an error.
    pub fn into_stream(self) -> impl Stream<Item = Result<T, Error>> {
        futures_util::stream::try_unfold(self, |mut pager| async { Ok(pager.next().await?.map(|item| (item, pager))) })
    }

    async fn fill(&mut self) -> Result<(), Error> {
        // A page may be empty, and yet not the last.
        while self.ready.is_empty() && !self.has_ended {
            let page: Page<T> = self.next_call().answer().await?;
            if page.cursor.is_some() && page.cursor == self.cursor {
                return Err(Error::BadAnswer("the list's cursor does not advance".to_owned()));
            }
            (self.has_ended, self.cursor, self.ready) = (page.cursor.is_none(), page.cursor, page.items);
        }
        Ok(())
    }

    fn next_call(&self) -> Call {
        let call = self.call.clone();
        let Some(mut body) = self.body.clone() else {
            let call = call.parameter("limit", self.page_size);
            return self.cursor.iter().fold(call, |call, cursor| call.parameter("cursor", cursor));
        };
        body["limit"] = self.page_size.into();
        if let Some(cursor) = &self.cursor {
            body["cursor"] = cursor.as_str().into();
        }
        call.json(&body)
    }
}

//! Answers that come a page at a time.

use reqwest::{Method, Url};
use serde::Deserialize;
use serde_json::Value;

use crate::{Client, Error};

const PAGE_SIZE: usize = 1000;

#[derive(Deserialize)]
struct Page {
    items: Vec<Value>,
    cursor: Option<String>,
}

impl Page {
    fn read(answer: Value, asked_with: Option<&str>) -> Result<Self, Error> {
        let page = Self::deserialize(answer).map_err(|error| Error::BadAnswer(error.to_string()))?;
        if asked_with.is_some() && page.cursor.as_deref() == asked_with {
            return Err(Error::BadAnswer("the list's cursor does not advance".to_owned()));
        }
        Ok(page)
    }
}

impl Client {
    /// Every item of a list, such as `&["places"]`.
    pub async fn list(&self, path: &[&str]) -> Result<Vec<Value>, Error> {
        self.all_pages(self.url(path)?).await
    }

    /// Every space on the server. For the administrator alone.
    pub async fn spaces(&self) -> Result<Vec<Value>, Error> {
        self.all_pages(self.address.route([])?).await
    }

    /// Every publication that a query finds, newest first. Its `select`, if any, must ask for items.
    pub async fn query_items(&self, query: &serde_json::Map<String, Value>) -> Result<Vec<Value>, Error> {
        let mut body = Value::Object(query.clone());
        body["limit"] = PAGE_SIZE.into();
        let mut items = Vec::new();
        loop {
            let page = Page::read(self.post(&["query"], &body).await?, body["cursor"].as_str())?;
            items.extend(page.items);
            match page.cursor {
                Some(cursor) => body["cursor"] = cursor.into(),
                None => return Ok(items),
            }
        }
    }

    async fn all_pages(&self, list: Url) -> Result<Vec<Value>, Error> {
        let (mut items, mut cursor) = (Vec::new(), None::<String>);
        loop {
            let mut url = list.clone();
            url.query_pairs_mut()
                .append_pair("limit", &PAGE_SIZE.to_string())
                .extend_pairs(cursor.iter().map(|cursor| ("cursor", cursor)));
            let page = Page::read(self.transport.send(Method::GET, url, None).await?.1, cursor.as_deref())?;
            items.extend(page.items);
            cursor = page.cursor;
            if cursor.is_none() {
                return Ok(items);
            }
        }
    }
}

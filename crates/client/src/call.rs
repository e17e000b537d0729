//! Putting a call together, and reading its answer as a type.

use bytes::Bytes;
use reqwest::{Method, StatusCode};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::transport::{Request, Transport};
use crate::{Download, Error};

/// The answer to a PUT.
#[derive(Debug, Clone, PartialEq)]
pub struct Saved<T = Value> {
    pub record: T,
    /// False if a record with that id was there already, as it is for the retry of a PUT whose answer was lost.
    pub created: bool,
}

#[derive(Clone)]
pub(crate) struct Call {
    transport: Transport,
    /// A part that can't be sent is told when the call is made.
    request: Result<Request, Error>,
}

impl Call {
    pub fn new(transport: &Transport, method: Method, path: Result<String, Error>) -> Self {
        let request = path.map(|path| Request { method, path, query: Vec::new(), body: None, key: None });
        Self { transport: transport.clone(), request }
    }

    pub fn parameter(self, name: &str, value: impl ToString) -> Self {
        self.with(|request| {
            request.query.push((name.to_owned(), value.to_string()));
            Ok(())
        })
    }

    /// Each field of a struct becomes a parameter.
    pub fn parameters(self, fields: &impl Serialize) -> Self {
        self.with(|request| {
            add_parameters(&serde_json::to_value(fields).map_err(Error::unsendable)?, &mut request.query);
            Ok(())
        })
    }

    pub fn json(self, body: &impl Serialize) -> Self {
        self.with(|request| {
            request.body = Some(("application/json", serde_json::to_vec(body).map_err(Error::unsendable)?.into()));
            Ok(())
        })
    }

    pub fn bytes(self, body: Bytes) -> Self {
        self.with(|request| {
            request.body = Some(("application/octet-stream", body));
            Ok(())
        })
    }

    pub fn idempotency_key(self, key: String) -> Self {
        self.with(|request| {
            request.key = Some(key);
            Ok(())
        })
    }

    fn with(mut self, change: impl FnOnce(&mut Request) -> Result<(), Error>) -> Self {
        self.request = self.request.and_then(|mut request| change(&mut request).map(|()| request));
        self
    }

    /// An empty body is read as `null`.
    pub async fn saved<T: DeserializeOwned>(self) -> Result<Saved<T>, Error> {
        let (status, body) = self.transport.fetch(&self.request?).await?;
        let record = serde_json::from_slice(if body.is_empty() { b"null" } else { &body });
        Ok(Saved { record: record.map_err(Error::unreadable)?, created: status == StatusCode::CREATED })
    }

    pub async fn answer<T: DeserializeOwned>(self) -> Result<T, Error> {
        Ok(self.saved().await?.record)
    }

    pub async fn done(self) -> Result<(), Error> {
        // A page from a Wi-Fi portal is no success.
        self.answer::<Value>().await.map(drop)
    }

    pub async fn download(self) -> Result<Download, Error> {
        self.transport.open(&self.request?).await
    }
}

fn add_parameters(fields: &Value, query: &mut Vec<(String, String)>) {
    for (name, value) in fields.as_object().into_iter().flatten() {
        for value in value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice) {
            query.push((name.clone(), value.as_str().map_or_else(|| value.to_string(), str::to_owned)));
        }
    }
}

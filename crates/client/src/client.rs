//! The client, and its calls on single records.

use std::time::Duration;

use reqwest::{Method, RequestBuilder, StatusCode, Url, header::CONTENT_TYPE};
use serde_json::Value;

use crate::Error;
use crate::address::Address;
use crate::transport::Transport;

/// One token's access to one space. Clones share their connections.
///
/// A call that is refused with 429 or 503 is tried again a few times, when `Retry-After` says. All the tries of a
/// POST carry the same `Idempotency-Key`.
#[derive(Clone)]
pub struct Client {
    pub(crate) address: Address,
    pub(crate) transport: Transport,
    space: String,
    query: Vec<(String, String)>,
}

/// The answer to a PUT.
#[derive(Debug, Clone, PartialEq)]
pub struct Saved {
    pub record: Value,
    /// False if a record with that id was there already.
    pub created: bool,
}

impl Client {
    pub fn new(url: &str, token: &str, space: &str) -> Result<Self, Error> {
        let address = Address::parse(url)?;
        Ok(Self { transport: Transport::new(&address, token)?, address, space: space.to_owned(), query: Vec::new() })
    }

    pub fn space(&self) -> &str {
        &self.space
    }

    /// The same server and token, in another space.
    pub fn in_space(&self, space: &str) -> Self {
        Self { space: space.to_owned(), ..self.clone() }
    }

    /// Sets how long each try waits for its whole answer. The default is a minute.
    pub fn with_timeout(mut self, timeout: Duration) -> Self {
        self.transport.timeout = timeout;
        self
    }

    /// Then a 429 or a 503 is given at once, for a caller who would rather try another node.
    pub fn without_retries(mut self) -> Self {
        self.transport.retries = false;
        self
    }

    /// Adds parameters to the URL of each call below the space, such as `[("kind", "depot")]`.
    pub fn with_query<'a>(mut self, parameters: impl IntoIterator<Item = (&'a str, impl ToString)>) -> Self {
        self.query.extend(parameters.into_iter().map(|(name, value)| (name.to_owned(), value.to_string())));
        self
    }

    /// The URL of a path below the space. The empty path is the space itself.
    pub fn url(&self, path: &[&str]) -> Result<Url, Error> {
        let mut url = self.address.route([self.space.as_str()].into_iter().chain(path.iter().copied()))?;
        for (name, value) in &self.query {
            url.query_pairs_mut().append_pair(name, value);
        }
        Ok(url)
    }

    pub async fn get(&self, path: &[&str]) -> Result<Value, Error> {
        Ok(self.transport.send(Method::GET, self.url(path)?, None).await?.1)
    }

    pub async fn put(&self, path: &[&str], body: &Value) -> Result<Saved, Error> {
        let (status, record) = self.transport.send(Method::PUT, self.url(path)?, Some(body)).await?;
        Ok(Saved { record, created: status == StatusCode::CREATED })
    }

    /// Gives `Null` for an answer with no body.
    pub async fn post(&self, path: &[&str], body: &Value) -> Result<Value, Error> {
        Ok(self.transport.send(Method::POST, self.url(path)?, Some(body)).await?.1)
    }

    /// Uploads an attachment.
    pub async fn upload(&self, bytes: &[u8]) -> Result<Value, Error> {
        let fill =
            |request: RequestBuilder| request.header(CONTENT_TYPE, "application/octet-stream").body(bytes.to_vec());
        Ok(self.transport.send_with(Method::POST, self.url(&["attachments"])?, fill).await?.1)
    }

    /// Which keys the server's data is under. For the administrator alone.
    pub async fn keys(&self) -> Result<Value, Error> {
        Ok(self.transport.send(Method::GET, self.address.outside_spaces("/v1/keys"), None).await?.1)
    }

    /// Starts a rotation, and gives the same as [`keys`](Self::keys).
    pub async fn rotate_keys(&self) -> Result<Value, Error> {
        Ok(self.transport.send(Method::POST, self.address.outside_spaces("/v1/keys/rotate"), None).await?.1)
    }

    pub async fn delete(&self, path: &[&str]) -> Result<(), Error> {
        self.transport.send(Method::DELETE, self.url(path)?, None).await.map(drop)
    }
}

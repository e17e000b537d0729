//! Calls with JSON values in and out, for a caller who wants the server's answer as it is.

mod inbox;
mod server;

use reqwest::{Method, Url};
use serde_json::{Map, Value};

use crate::call::Call;
use crate::{Client, Download, Error, Saved};

pub use inbox::InboxPage;
pub use server::PublicRoute;

/// # Calls on JSON values
///
/// A path is a list of segments below the space, such as `&["places", "Gallery 3/A"]`. The client encodes each one.
/// These calls are tried again, and change node, as the typed ones do.
impl Client {
    /// Reads a record. The empty path is the space itself.
    pub async fn get(&self, path: &[&str]) -> Result<Value, Error> {
        self.raw(Method::GET, path).answer().await
    }

    /// Creates or replaces a record.
    pub async fn put(&self, path: &[&str], body: &Value) -> Result<Saved, Error> {
        self.raw(Method::PUT, path).json(body).saved().await
    }

    /// Changes some fields of a record, by a JSON merge patch.
    pub async fn patch(&self, path: &[&str], patch: &Value) -> Result<Value, Error> {
        self.raw(Method::PATCH, path).json(patch).answer().await
    }

    /// Gives `Null` for an answer with no body.
    pub async fn post(&self, path: &[&str], body: &Value) -> Result<Value, Error> {
        self.raw(Method::POST, path).json(body).answer().await
    }

    /// Deletes a record.
    pub async fn delete(&self, path: &[&str]) -> Result<(), Error> {
        self.raw(Method::DELETE, path).done().await
    }

    /// Every item of a list, such as `&["places"]`.
    pub async fn list(&self, path: &[&str]) -> Result<Vec<Value>, Error> {
        self.raw(Method::GET, path).pages().all().await
    }

    /// Every publication that a query finds, newest first. Its `select`, if any, must ask for items.
    pub async fn query_items(&self, query: &Map<String, Value>) -> Result<Vec<Value>, Error> {
        self.pages_of_query(query).all().await
    }

    /// Uploads an attachment.
    pub async fn upload(&self, bytes: &[u8]) -> Result<Value, Error> {
        self.raw(Method::POST, &["attachments"]).bytes(bytes.to_vec().into()).answer().await
    }

    /// Adds parameters, such as `[("kind", "depot")]`, to each call here that takes a path, and to [`url`](Self::url).
    pub fn with_query<'a>(mut self, parameters: impl IntoIterator<Item = (&'a str, impl ToString)>) -> Self {
        self.query.extend(parameters.into_iter().map(|(name, value)| (name.to_owned(), value.to_string())));
        self
    }

    /// The URL of a path below the space.
    pub fn url(&self, path: &[&str]) -> Result<Url, Error> {
        Ok(self.transport.nodes.current().address.url(&self.path_in_space(path)?, &self.query))
    }

    /// The URL of a path outside the spaces, such as `/v1/keys`.
    pub fn server_url(&self, path: &str) -> Url {
        self.transport.nodes.current().address.url(path, &[])
    }

    /// Starts a GET of a URL from [`url`](Self::url) or [`server_url`](Self::server_url). Any other is refused, so
    /// that the token goes nowhere else.
    pub async fn download(&self, url: Url) -> Result<Download, Error> {
        let path = self.transport.nodes.all().iter().find_map(|node| node.address.path_of(&url)).map(str::to_owned);
        let foreign = || Error::bad_url(url.as_str(), "it is none of this client's");
        let call = Call::new(&self.transport, Method::GET, path.ok_or_else(foreign));
        url.query_pairs().fold(call, |call, (name, value)| call.parameter(&name, value)).download().await
    }

    fn raw(&self, method: Method, path: &[&str]) -> Call {
        self.query.iter().fold(self.call(method, path), |call, (name, value)| call.parameter(name, value))
    }
}

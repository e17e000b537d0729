//! Answers that are read a piece at a time.

use std::time::Duration;

use bytes::Bytes;
use reqwest::{Response, Url};

use crate::transport::failure;
use crate::{Client, Error};

/// The body of an answer that need not fit in memory. Only a stalled read times out.
pub struct Download {
    pub(crate) response: Response,
    pub(crate) timeout: Duration,
}

impl Download {
    /// The next piece, or `None` at the end. A body that is cut short is an error.
    pub async fn chunk(&mut self) -> Result<Option<Bytes>, Error> {
        match tokio::time::timeout(self.timeout, self.response.chunk()).await {
            Ok(chunk) => chunk.map_err(|error| failure(self.response.url(), &error)),
            Err(_) => Err(stalled(self.response.url())),
        }
    }
}

pub(crate) fn stalled(url: &Url) -> Error {
    Error::NoAnswer { server: url.origin().ascii_serialization(), reason: "operation timed out".to_owned() }
}

impl Client {
    /// The URL of a path outside the spaces, such as `/v1/keys`.
    pub fn server_url(&self, path: &str) -> Url {
        self.address.outside_spaces(path)
    }

    /// Starts a GET of a URL from [`url`](Self::url) or [`server_url`](Self::server_url).
    pub async fn download(&self, url: Url) -> Result<Download, Error> {
        self.transport.download(url).await
    }
}

//! Answers that are read a piece at a time.

use std::time::Duration;

use bytes::Bytes;
use reqwest::header::CONTENT_TYPE;
use reqwest::{Response, StatusCode};

use crate::Error;

/// The body of an answer that need not fit in memory. Only a stalled read times out.
#[derive(Debug)]
pub struct Download {
    response: Response,
    timeout: Duration,
}

impl Download {
    pub(crate) fn new(response: Response, timeout: Duration) -> Self {
        Self { response, timeout }
    }

    pub(crate) fn status(&self) -> StatusCode {
        self.response.status()
    }

    /// Its `Content-Type`.
    pub fn media_type(&self) -> Option<&str> {
        self.response.headers().get(CONTENT_TYPE)?.to_str().ok()
    }

    /// The next piece, or `None` at the end. A body that is cut short is an error, and is not tried again.
    pub async fn chunk(&mut self) -> Result<Option<Bytes>, Error> {
        match tokio::time::timeout(self.timeout, self.response.chunk()).await {
            Ok(chunk) => chunk.map_err(|error| Error::of_connection(self.response.url(), &error)),
            Err(_) => Err(Error::timed_out(self.response.url())),
        }
    }

    /// All that is left, or an error if it is over `max_bytes`.
    pub async fn bytes(mut self, max_bytes: usize) -> Result<Vec<u8>, Error> {
        let mut bytes = Vec::new();
        while let Some(chunk) = self.chunk().await? {
            if chunk.len() > max_bytes - bytes.len() {
                return Err(Error::AnswerTooLong { max_bytes });
            }
            bytes.extend_from_slice(&chunk);
        }
        Ok(bytes)
    }
}

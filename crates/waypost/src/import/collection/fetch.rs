//! Downloads the files that a collection's rows link to.

use std::collections::HashMap;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use reqwest::Url;

const CONNECT_TIMEOUT: Duration = Duration::from_secs(10);
const STALL_TIMEOUT: Duration = Duration::from_secs(30);
const WHOLE_TIMEOUT: Duration = Duration::from_secs(300);
const MAX_BYTES: usize = 100 << 20;
/// After so many timeouts in a row, a website's other files are not asked for.
const MAX_TIMEOUTS: usize = 8;

pub struct Fetcher {
    http: reqwest::Client,
    /// How many of each website's latest requests timed out, by its origin.
    timeouts: Mutex<HashMap<String, usize>>,
}

impl Fetcher {
    /// Make a [`waypost_client::Client`] first, since that installs the TLS provider.
    pub fn new() -> reqwest::Result<Self> {
        let http = reqwest::Client::builder()
            .user_agent(concat!("waypost/", env!("CARGO_PKG_VERSION")))
            .connect_timeout(CONNECT_TIMEOUT)
            .read_timeout(STALL_TIMEOUT)
            .timeout(WHOLE_TIMEOUT);
        Ok(Self { http: http.build()?, timeouts: Mutex::default() })
    }

    /// An error is the cause, for a warning.
    pub async fn get(&self, url: &str) -> Result<Vec<u8>, String> {
        let url = Url::parse(url).map_err(|error| format!("it is not a URL: {error}"))?;
        let (origin, timeouts) =
            (url.origin().ascii_serialization(), || self.timeouts.lock().unwrap_or_else(PoisonError::into_inner));
        if timeouts().get(&origin).is_some_and(|count| *count >= MAX_TIMEOUTS) {
            return Err(format!("{origin} has stopped answering"));
        }
        let body = self.download(url).await;
        if body.as_ref().is_err_and(reqwest::Error::is_timeout) {
            *timeouts().entry(origin).or_default() += 1;
        } else {
            timeouts().remove(&origin);
        }
        let cause = |error: reqwest::Error| match error.status() {
            Some(status) => format!("the website answered {status}"),
            None => format!("it could not be fetched: {}", anyhow::Error::from(error.without_url()).root_cause()),
        };
        body.map_err(cause)?.ok_or_else(|| format!("it is larger than {} MiB", MAX_BYTES >> 20))
    }

    /// `None` if the body is too large.
    async fn download(&self, url: Url) -> reqwest::Result<Option<Vec<u8>>> {
        let mut response = self.http.get(url).send().await?.error_for_status()?;
        if response.content_length().is_some_and(|length| length > MAX_BYTES as u64) {
            return Ok(None);
        }
        let mut body = Vec::new();
        while let Some(chunk) = response.chunk().await? {
            if body.len() + chunk.len() > MAX_BYTES {
                return Ok(None);
            }
            body.extend_from_slice(&chunk);
        }
        Ok(Some(body))
    }
}

//! One call over HTTP: its token, time-outs and retries.

use std::time::Duration;

use reqwest::header::{AUTHORIZATION, HeaderMap, HeaderValue, RETRY_AFTER};
use reqwest::{Method, RequestBuilder, StatusCode, Url, redirect};
use serde_json::Value;

use crate::address::Address;
use crate::download::{Download, stalled};
use crate::error::root_cause;
use crate::{Error, Problem, retry};

const CONNECT_TIMEOUT: Duration = Duration::from_secs(10);
const ANSWER_TIMEOUT: Duration = Duration::from_secs(60);

#[derive(Clone)]
pub(crate) struct Transport {
    http: reqwest::Client,
    pub timeout: Duration,
    pub retries: bool,
}

impl Transport {
    pub fn new(address: &Address, token: &str) -> Result<Self, Error> {
        // This fails only if a provider is installed already, and any will do.
        #[allow(deprecated, reason = "ring has no post-quantum key exchange, but builds far faster than aws-lc")]
        let _ = rustls::crypto::ring::default_provider().install_default();
        let mut http = reqwest::Client::builder()
            .user_agent(concat!("waypost/", env!("CARGO_PKG_VERSION")))
            .default_headers(HeaderMap::from_iter([(AUTHORIZATION, bearer(token)?)]))
            .connect_timeout(CONNECT_TIMEOUT)
            // Following one can turn a POST into a GET that seems to succeed.
            .redirect(redirect::Policy::none());
        if !address.uses_tls() {
            // Loading the system's certificates is slow, and fails on a machine that has none.
            http = http.tls_certs_only([]);
        }
        if address.is_loopback() {
            http = http.no_proxy();
        }
        Ok(Self {
            http: http.build().map_err(|error| Error::Setup(root_cause(&error)))?,
            timeout: ANSWER_TIMEOUT,
            retries: true,
        })
    }

    /// The status and body of a successful answer. An empty body is `Null`.
    pub async fn send(&self, method: Method, url: Url, body: Option<&Value>) -> Result<(StatusCode, Value), Error> {
        self.send_with(method, url, |request| if let Some(body) = body { request.json(body) } else { request }).await
    }

    pub async fn download(&self, url: Url) -> Result<Download, Error> {
        let head = tokio::time::timeout(self.timeout, self.http.get(url.clone()).send()).await;
        let response = head.map_err(|_| stalled(&url))?.map_err(|error| failure(&url, &error))?;
        let status = response.status();
        let mut download = Download { response, timeout: self.timeout };
        if status.is_success() {
            return Ok(download);
        }
        Err(Problem::read(status, &download.chunk().await?.unwrap_or_default()).into())
    }

    /// `fill` gives each try its body.
    pub async fn send_with(
        &self,
        method: Method,
        url: Url,
        fill: impl Fn(RequestBuilder) -> RequestBuilder,
    ) -> Result<(StatusCode, Value), Error> {
        let idempotency_key = (method == Method::POST).then(|| format!("{:032x}", rand::random::<u128>()));
        let failed = |error| failure(&url, &error);
        let mut retries = 0;
        loop {
            let mut request = self.http.request(method.clone(), url.clone()).timeout(self.timeout);
            if let Some(key) = &idempotency_key {
                request = request.header("idempotency-key", key);
            }
            let response = fill(request).send().await.map_err(failed)?;
            let status = response.status();
            let retry_after = response.headers().get(RETRY_AFTER).and_then(|value| value.to_str().ok());
            let pause = retry::pause(status.as_u16(), retry_after, retries).filter(|_| self.retries);
            let answer = response.bytes().await.map_err(failed)?;
            if status.is_success() {
                return Ok((status, parse(&answer)?));
            }
            tokio::time::sleep(pause.ok_or_else(|| Problem::read(status, &answer))?).await;
            retries += 1;
        }
    }
}

fn bearer(token: &str) -> Result<HeaderValue, Error> {
    let token = token.trim();
    if token.is_empty() {
        return Err(Error::BadToken);
    }
    let mut header = HeaderValue::from_str(&format!("Bearer {token}")).map_err(|_| Error::BadToken)?;
    header.set_sensitive(true);
    Ok(header)
}

fn parse(answer: &[u8]) -> Result<Value, Error> {
    if answer.is_empty() {
        return Ok(Value::Null);
    }
    serde_json::from_slice(answer).map_err(|_| Error::BadAnswer("it is not JSON".to_owned()))
}

pub(crate) fn failure(url: &Url, error: &reqwest::Error) -> Error {
    let (server, reason) = (url.origin().ascii_serialization(), root_cause(error));
    if error.is_connect() { Error::Unreachable { server, reason } } else { Error::NoAnswer { server, reason } }
}

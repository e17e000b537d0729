//! One request over HTTP: its token, time-outs, retries and changes of node.

use std::sync::Arc;
use std::time::{Duration, SystemTime};

use bytes::Bytes;
use reqwest::header::{AUTHORIZATION, CONTENT_TYPE, ETAG, HeaderValue, IF_MATCH, RETRY_AFTER};
use reqwest::{Method, StatusCode};

use crate::credential::Credential;
use crate::nodes::{Node, Nodes};
use crate::retry::{Repeating, read_retry_after};
use crate::{Download, ETag, Error, Problem, Retries};

const ANSWER_TIMEOUT: Duration = Duration::from_secs(60);
const MAX_ANSWER_BYTES: usize = 256 << 20;
const MAX_PROBLEM_BYTES: usize = 4 << 20;

#[derive(Clone)]
pub(crate) struct Transport {
    pub nodes: Arc<Nodes>,
    pub credential: Arc<Credential>,
    pub timeout: Duration,
    pub retries: Retries,
    pub etag: Option<ETag>,
}

/// What each try sends, to whichever node.
#[derive(Clone)]
pub(crate) struct Request {
    pub method: Method,
    pub path: String,
    pub query: Vec<(String, String)>,
    /// The body, with its media type.
    pub body: Option<(&'static str, Bytes)>,
    /// If there is none and the route takes one, it is made at random.
    pub key: Option<String>,
}

impl Request {
    /// How long the server may hold a long poll.
    fn wait(&self) -> Duration {
        let seconds = self.query.iter().find(|(name, _)| name == "wait_s").and_then(|(_, value)| value.parse().ok());
        seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok()).unwrap_or_default()
    }
}

/// The tries of one request so far.
struct Tries<'a> {
    transport: &'a Transport,
    repeating: Repeating,
    key: Option<String>,
    authorization: Option<HeaderValue>,
    /// The last try ended in a renewal. If the server refuses that token too, another is no cure.
    is_token_fresh: bool,
    node: usize,
    failures: u32,
    /// The last failure after which the request may have been applied.
    doubt: Option<Error>,
}

impl Transport {
    pub fn new(nodes: Nodes) -> Self {
        Self {
            nodes: Arc::new(nodes),
            credential: Arc::default(),
            timeout: ANSWER_TIMEOUT,
            retries: Retries::default(),
            etag: None,
        }
    }

    /// The status and whole body of a successful answer.
    pub async fn fetch(&self, request: &Request) -> Result<(StatusCode, Vec<u8>), Error> {
        let mut tries = Tries::new(self, request);
        loop {
            let whole = Some(self.timeout.saturating_add(request.wait()));
            let answer = async {
                let download = tries.open(request, whole).await?;
                Ok::<_, Error>((download.status(), download.bytes(MAX_ANSWER_BYTES).await?))
            };
            match answer.await {
                Ok(answer) => return Ok(answer),
                // It is the earlier try, whose answer was lost, that deleted the record.
                Err(error)
                    if request.method == Method::DELETE && tries.doubt.is_some() && error.status() == Some(404) =>
                {
                    return Ok((StatusCode::NO_CONTENT, Vec::new()));
                }
                Err(error) => tries.after_failure(error).await?,
            }
        }
    }

    /// A successful answer, whose body is still to come.
    pub async fn open(&self, request: &Request) -> Result<Download, Error> {
        let mut tries = Tries::new(self, request);
        loop {
            match tries.open(request, None).await {
                Ok(download) => return Ok(download),
                Err(error) => tries.after_failure(error).await?,
            }
        }
    }
}

impl<'a> Tries<'a> {
    fn new(transport: &'a Transport, request: &Request) -> Self {
        let repeating = Repeating::of(&request.method, &request.path);
        let key = request.key.clone().or_else(|| (repeating == Repeating::IsHarmlessWithKey).then(random_key));
        Self {
            transport,
            repeating,
            key,
            authorization: transport.credential.header(),
            is_token_fresh: false,
            node: transport.nodes.current_number(),
            failures: 0,
            doubt: None,
        }
    }

    async fn open(&self, request: &Request, whole_timeout: Option<Duration>) -> Result<Download, Error> {
        let Node { address, http } = &self.transport.nodes.all()[self.node];
        let url = address.url(&request.path, &request.query);
        let mut builder = http.request(request.method.clone(), url.clone());
        if let Some(authorization) = &self.authorization {
            builder = builder.header(AUTHORIZATION, authorization);
        }
        if let Some(key) = &self.key {
            builder = builder.header("idempotency-key", key);
        }
        let changes_a_record = [Method::PUT, Method::PATCH, Method::DELETE].contains(&request.method);
        if let Some(etag) = self.transport.etag.as_ref().filter(|_| changes_a_record).and_then(ETag::get) {
            builder = builder.header(IF_MATCH, etag);
        }
        if let Some((media_type, body)) = &request.body {
            builder = builder.header(CONTENT_TYPE, *media_type).body(body.clone());
        }
        if let Some(timeout) = whole_timeout {
            builder = builder.timeout(timeout);
        }
        let patience = whole_timeout.unwrap_or(self.transport.timeout);
        let head = tokio::time::timeout(patience, builder.send()).await.map_err(|_| Error::timed_out(&url))?;
        let response = head.map_err(|error| Error::of_connection(&url, &error))?;
        let status = response.status();
        if status.is_success() {
            let given = response.headers().get(ETAG).and_then(|value| value.to_str().ok());
            if let Some((etag, given)) = self.transport.etag.as_ref().zip(given) {
                etag.set(given);
            }
            return Ok(Download::new(response, patience));
        }
        let header = response.headers().get(RETRY_AFTER).and_then(|value| value.to_str().ok());
        let retry_after = header.and_then(|header| read_retry_after(header, SystemTime::now()));
        let body = Download::new(response, patience).bytes(MAX_PROBLEM_BYTES).await.unwrap_or_default();
        Err(Problem::read(status, retry_after, &body).into())
    }

    /// Waits until the next try is due, or gives the error that ends the call.
    async fn after_failure(&mut self, error: Error) -> Result<(), Error> {
        let Transport { nodes, retries, credential, timeout, .. } = self.transport;
        if !std::mem::take(&mut self.is_token_fresh) && error.status() == Some(401) {
            self.is_token_fresh = credential.renew(self.authorization.as_ref(), *timeout).await?;
            let refused = std::mem::replace(&mut self.authorization, credential.header());
            return if self.authorization == refused { Err(error) } else { Ok(()) };
        }
        let mut pause = retries.pause(&error, self.failures);
        self.failures += 1;
        if error.blames_node() {
            self.node = nodes.leave(self.node);
            if (self.failures as usize) < nodes.all().len() {
                pause = Some(Duration::ZERO);
            }
        }
        let Some(pause) = pause.filter(|_| self.failures < retries.tries && self.repeating.may_follow(&error)) else {
            // `Unreachable` would say that nothing was sent.
            return Err(self.doubt.take().filter(|_| matches!(error, Error::Unreachable { .. })).unwrap_or(error));
        };
        if error.may_have_acted() {
            self.doubt = Some(error);
        }
        tokio::time::sleep(pause).await;
        Ok(())
    }
}

pub(crate) fn random_key() -> String {
    format!("{:032x}", rand::random::<u128>())
}

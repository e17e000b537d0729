//! The extractors that handlers take: [`Call`] for an authenticated request, and [`RawRequest`] for any other.

use std::{ops::Range, sync::Arc};

use axum::{
    body::{Body, Bytes, HttpBody},
    extract::{FromRequest, FromRequestParts, RawPathParams, Request},
    http::{
        HeaderMap, HeaderValue, Method,
        header::{AUTHORIZATION, HOST, IF_NONE_MATCH, IF_RANGE, RANGE},
        request::Parts,
    },
};
use http_body_util::{BodyExt, LengthLimitError, Limited};
use serde::de::DeserializeOwned;
use waypost_api::common::{
    edit::{Precondition, Tags},
    json,
    values::Nothing,
};
use waypost_engine::{Caller, RecordId, TypedCommand, Viewer};
use waypost_model::{Code, Id, Refusal, Retry};
use waypost_runtime::session::{Purpose, Session};

use super::response::{HandlerResult, Refused};
use crate::{
    app::App,
    calls::{ApiSession, Edit, Render, Verb},
    connections::refusal_for_broken_body,
};

const MAX_IDEMPOTENCY_KEY_BYTES: usize = 256;

/// A request whose token has not been checked. It is for the few routes that have no space, or authenticate in their
/// own way. Other handlers take a [`Call`].
pub struct RawRequest {
    pub app: Arc<App>,
    pub head: Parts,
    path: RawPathParams,
    unread: Body,
    body: Bytes,
}

impl FromRequest<Arc<App>> for RawRequest {
    type Rejection = Refused;

    async fn from_request(request: Request, app: &Arc<App>) -> Result<Self, Refused> {
        let (mut head, unread) = request.into_parts();
        let path = RawPathParams::from_request_parts(&mut head, app).await;
        let path = path.map_err(|_| Refusal::new(Code::InvalidField, "an id in the path is not UTF-8"))?;
        Ok(Self { app: app.clone(), head, path, unread, body: Bytes::new() })
    }
}

pub fn bearer(headers: &HeaderMap) -> Result<&str, Refusal> {
    let credentials = headers.get(AUTHORIZATION).and_then(|value| value.to_str().ok()?.split_once(' '));
    let token = credentials.filter(|(scheme, _)| scheme.eq_ignore_ascii_case("bearer")).map(|(_, token)| token.trim());
    token.ok_or_else(|| Refusal::new(Code::Unauthorized, "the header `Authorization: Bearer TOKEN` is missing"))
}

impl RawRequest {
    /// The id that the route's `{name}` stands for.
    pub fn id(&self, name: &str) -> Result<Id, Refusal> {
        let text = self.path.iter().find(|(key, _)| *key == name).map_or("", |(_, text)| text);
        Id::new(text).map_err(|error| Refusal::new(Code::InvalidField, format!("the {name} in the path {error}")))
    }

    pub fn params<P: DeserializeOwned>(&self) -> Result<P, Refusal> {
        json::parse_query(self.head.uri.query().unwrap_or_default())
    }

    /// Reads and parses a JSON body, for a route that has no session.
    pub async fn json<T: DeserializeOwned>(&mut self) -> Result<T, Refusal> {
        let (max_bytes, max_nesting) = (self.app.settings.limits.max_body_bytes, self.app.settings.limits.max_nesting);
        json::parse(&self.read_body(max_bytes).await?, max_nesting)
    }

    /// The `--public-url`, or else the address at which this request came.
    pub fn public_url(&self) -> String {
        let settings = &self.app.settings;
        settings.public_url.clone().unwrap_or_else(|| {
            let host = self.head.headers.get(HOST).and_then(|host| host.to_str().ok());
            let host = host.or(self.head.uri.authority().map(|authority| authority.as_str())).unwrap_or("localhost");
            format!("{}://{host}", if settings.web.tls_cert.is_some() { "https" } else { "http" })
        })
    }

    pub fn require_administrator(&self, action: &str) -> Result<(), Refusal> {
        let refusal = || Refusal::new(Code::Unauthorized, format!("{action} needs the administrator's token"));
        self.is_administrator().then_some(()).ok_or_else(refusal)
    }

    pub fn is_administrator(&self) -> bool {
        bearer(&self.head.headers).is_ok_and(|token| self.app.runtime.caller(token) == Caller::Administrator)
    }

    pub fn session(&self) -> impl Future<Output = Result<ApiSession, Refusal>> + Send {
        self.session_for(Purpose::Anything)
    }

    fn session_for(&self, purpose: Purpose) -> impl Future<Output = Result<ApiSession, Refusal>> + Send {
        // The body can't be shared between threads, so the future must not borrow it.
        let (app, space, token) = (&self.app, self.id("space"), bearer(&self.head.headers));
        async move {
            let session = app.open_session(&space?, token?, purpose).await?;
            session.admit()?;
            Ok(ApiSession::new(app, session))
        }
    }

    pub fn precondition(&self) -> Result<Precondition, Refusal> {
        let tags = |name: &str| {
            let lines = self.head.headers.get_all(name).into_iter();
            let lines = Vec::from_iter(lines.map(|line| String::from_utf8_lossy(line.as_bytes())));
            (!lines.is_empty()).then(|| Tags::parse(&lines.join(","), name)).transpose()
        };
        Ok(Precondition { if_match: tags("If-Match")?, if_none_match: tags("If-None-Match")? })
    }

    /// The edit that this PUT, PATCH or DELETE asks for.
    pub fn edit(&self, record: RecordId, body: Bytes) -> Result<Edit, Refusal> {
        let verb = match self.head.method {
            Method::PATCH => Verb::Patch,
            Method::DELETE => Verb::Delete,
            _ => Verb::Put,
        };
        Ok(Edit { record, verb, precondition: self.precondition()?, body })
    }

    /// Takes the body as a stream, for an upload that is too large to hold in memory.
    pub fn take_body(&mut self) -> Body {
        std::mem::take(&mut self.unread)
    }

    /// Sets the digest of a streamed body. An `Idempotency-Key` then compares this digest in place of the body.
    pub fn stand_in_for_body(&mut self, digest: Bytes) {
        self.body = digest;
    }

    /// Reads the whole body. If its declared length is over the limit, it is refused before any of it is read.
    pub async fn read_body(&mut self, limit: usize) -> Result<Bytes, Refusal> {
        let too_large = || Refusal::new(Code::TooLarge, format!("over the limit of {limit} bytes in this body"));
        if self.unread.size_hint().lower() > limit as u64 {
            return Err(too_large());
        }
        self.body = match Limited::new(std::mem::take(&mut self.unread), limit).collect().await {
            Ok(collected) => collected.to_bytes(),
            Err(error) if error.is::<LengthLimitError>() => return Err(too_large()),
            Err(error) => return Err(refusal_for_broken_body(&*error, Code::InvalidJson)),
        };
        Ok(self.body.clone())
    }
}

/// An authenticated request in a space. Most handlers take one as their only argument.
///
/// Extracting it opens the session, counts the call against the rate limit, and parses the query string as `P`. Unknown
/// parameters are refused. Read the path with [`id`](Self::id) and [`user`](Self::user), and the body with
/// [`body`](Self::body). Then end with one of:
/// - [`run`](Self::run), for one command. It handles `Idempotency-Key`.
/// - [`save`](Self::save) or [`delete`](Self::delete), for a record. They handle PATCH and preconditions.
/// - An `Answer` that is built from `session.view()`, for a read.
pub struct Call<P = Nothing> {
    pub session: ApiSession,
    pub params: P,
    pub request: RawRequest,
}

impl<P: DeserializeOwned> FromRequest<Arc<App>> for Call<P> {
    type Rejection = Refused;

    async fn from_request(request: Request, app: &Arc<App>) -> Result<Self, Refused> {
        Ok(Self::new(RawRequest::from_request(request, app).await?).await?)
    }
}

impl<P: DeserializeOwned> Call<P> {
    pub async fn new(request: RawRequest) -> Result<Self, Refusal> {
        let session = request.session().await?;
        Ok(Self { session, params: request.params()?, request })
    }

    /// Opens a call without first waiting for a replica to catch up, if `suffices` accepts the caller. Use it only in a
    /// handler that submits a command, and reads no records beyond what `suffices` checks.
    pub async fn for_command(
        request: RawRequest,
        purpose: Purpose,
        suffices: fn(Viewer<'_>) -> bool,
    ) -> Result<Self, Refusal> {
        let as_is = request.id("space").ok().and_then(|space| {
            let token = bearer(&request.head.headers).ok()?;
            let session = Session::open_as_is(&request.app.runtime, &space, token, purpose)?;
            let is_enough = suffices(session.view().ok()?.viewer());
            is_enough.then_some(session)
        });
        let session = match as_is {
            Some(session) => session.admit().map(|()| ApiSession::new(&request.app, session))?,
            None => request.session_for(purpose).await?,
        };
        Ok(Self { session, params: request.params()?, request })
    }

    pub fn id(&self, name: &str) -> Result<Id, Refusal> {
        self.request.id(name)
    }

    /// The path's `{user}`.
    pub fn user(&self) -> Result<Id, Refusal> {
        self.session.user_id(self.id("user")?)
    }

    pub async fn bytes(&mut self) -> Result<Bytes, Refusal> {
        self.request.read_body(self.session.own_body_limit(self.session.limits().max_body_bytes)?).await
    }

    pub async fn body<T: DeserializeOwned>(&mut self) -> Result<T, Refusal> {
        let bytes = self.bytes().await?;
        self.session.parse(&bytes)
    }

    /// Reads the body of a PUT or a PATCH.
    pub async fn edit(&mut self, record: RecordId) -> Result<Edit, Refusal> {
        let body = self.request.read_body(self.session.body_limit(&record)?).await?;
        self.request.edit(record, body)
    }

    /// Handles a PUT or a PATCH. In both cases, `command` is given the body of a PUT.
    pub async fn save<C: TypedCommand<Reply: Render>>(
        mut self,
        record: RecordId,
        command: impl Fn(&ApiSession, &[u8]) -> Result<C, Refusal>,
    ) -> HandlerResult {
        let edit = self.edit(record).await?;
        Ok(self.session.edit(edit, command).await?)
    }

    pub async fn delete(self, record: RecordId, command: impl TypedCommand<Reply: Render> + Clone) -> HandlerResult {
        let edit = self.request.edit(record, Bytes::new())?;
        Ok(self.session.edit(edit, move |_, _| Ok(command.clone())).await?)
    }

    /// Queues the command at once, and returns a future of its answer.
    pub fn run<C: TypedCommand<Reply: Render>>(self, command: C) -> impl Future<Output = HandlerResult> + use<P, C> {
        let pending = self.retry().and_then(|retry| self.session.submit(command, retry));
        let session = self.session;
        async move { Ok(session.answer(pending?).await?) }
    }

    /// The retry key of a POST that has an `Idempotency-Key`.
    pub fn retry(&self) -> Result<Option<Retry>, Refusal> {
        let head = &self.request.head;
        let Some(key) = head.headers.get("idempotency-key").filter(|_| head.method == Method::POST) else {
            return Ok(None);
        };
        if !(1..=MAX_IDEMPOTENCY_KEY_BYTES).contains(&key.len()) {
            let detail = format!("`Idempotency-Key` must be 1 to {MAX_IDEMPOTENCY_KEY_BYTES} bytes");
            return Err(Refusal::new(Code::InvalidField, detail));
        }
        Ok(Some(self.session.retry(key.as_bytes(), &head.uri.to_string(), &self.request.body)))
    }
}

/// Whether `If-None-Match` lists this ETag, also in its weak form.
pub fn is_cached(headers: &HeaderMap, tag: &str) -> bool {
    let mut listed =
        headers.get_all(IF_NONE_MATCH).iter().flat_map(HeaderValue::to_str).flat_map(|list| list.split(','));
    listed.any(|each| ["*", tag].contains(&each.trim().trim_start_matches("W/")))
}

/// The byte range that the request asks for. `None` means the whole file, which is also sent for a malformed range or
/// several ranges.
pub fn wanted_range(headers: &HeaderMap, tag: &str, length: u64) -> Result<Option<Range<u64>>, Refusal> {
    let asked = headers.get(RANGE).filter(|_| headers.get(IF_RANGE).is_none_or(|held| held == tag));
    let parsed = asked.and_then(|asked| http_range_header::parse_range_header(asked.to_str().ok()?).ok());
    let Some(parsed) = parsed.filter(|parsed| parsed.len() == 1) else { return Ok(None) };
    let outside = || Refusal::new(Code::RangeNotSatisfiable, format!("the file has {length} bytes"));
    let range = parsed.validate(length).ok().and_then(|ranges| ranges.into_iter().next()).ok_or_else(outside)?;
    Ok(Some(*range.start()..*range.end() + 1))
}

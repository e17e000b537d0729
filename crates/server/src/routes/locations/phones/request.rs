//! A request from a phone app. Its body is read to the end even when it is too large.

use std::sync::Arc;

use axum::{
    body::Body,
    extract::{FromRequest, Request},
    http::{HeaderMap, header::AUTHORIZATION},
};
use base64::{Engine, prelude::BASE64_STANDARD};
use http_body_util::BodyExt;
use waypost_gateways::phones::{Phone, Readings};
use waypost_model::{Code, Refusal};
use waypost_runtime::session::Purpose;

use crate::{
    app::App,
    http::{
        request::{RawRequest, bearer},
        response::Refused,
    },
};

const MAX_DISCARDED_BYTES: usize = 64 << 20;

pub struct PhoneRequest {
    /// The request, without its body.
    pub request: RawRequest,
    /// As much of the body as was read.
    pub bytes: Vec<u8>,
    unread: Body,
}

impl FromRequest<Arc<App>> for PhoneRequest {
    type Rejection = Refused;

    async fn from_request(mut request: Request, app: &Arc<App>) -> Result<Self, Refused> {
        let unread = std::mem::take(request.body_mut());
        Ok(Self { request: RawRequest::from_request(request, app).await?, bytes: Vec::new(), unread })
    }
}

/// A bearer token, or the password of Basic authentication.
pub fn header_token(headers: &HeaderMap) -> Option<String> {
    if let Ok(token) = bearer(headers) {
        return Some(token.to_owned());
    }
    let (scheme, encoded) = headers.get(AUTHORIZATION)?.to_str().ok()?.split_once(' ')?;
    let pair = BASE64_STANDARD.decode(encoded.trim()).ok().filter(|_| scheme.eq_ignore_ascii_case("basic"))?;
    // Split at the last colon. The user name may contain a colon, and may be in any encoding.
    let password = pair.rsplit(|byte| *byte == b':').next()?;
    Some(str::from_utf8(password).ok()?.trim().to_owned())
}

impl PhoneRequest {
    /// Opens a session for the token. `app_name` labels the metrics.
    pub async fn admit(&mut self, app_name: &'static str, token: Option<&str>) -> Result<Phone, Refusal> {
        let (token, space) = (token.ok_or_else(Refusal::unauthorized)?, self.request.id("space")?);
        Phone::admit(app_name, self.request.app.open_session(&space, token, Purpose::Reporting).await?)
    }

    /// Handles the whole request of an app that sends its token in a header. The body is read only after the token is
    /// accepted.
    pub async fn report(
        mut self,
        app_name: &'static str,
        read: fn(&[u8], usize) -> Readings,
    ) -> Result<Phone, Refusal> {
        let token = header_token(&self.request.head.headers);
        let (phone, limits) = (self.admit(app_name, token.as_deref()).await?, self.request.app.limits);
        if self.read(limits.max_body_bytes).await? {
            phone.report(read(&self.bytes, limits.max_nesting)).await?;
        } else {
            self.discard_rest().await;
            phone.drop_too_large().await;
        }
        Ok(phone)
    }

    /// Reads the body until it ends or passes the limit. Returns whether the whole body is within the limit.
    pub async fn read(&mut self, limit: usize) -> Result<bool, Refusal> {
        while self.bytes.len() <= limit {
            let Some(frame) = self.unread.frame().await else { return Ok(true) };
            // This is a network failure, so a 503 asks the app to send the request again.
            let frame = frame.map_err(|_| Refusal::new(Code::Unavailable, "the body ended early"))?;
            self.bytes.extend_from_slice(frame.data_ref().map_or(&[], |data| data));
        }
        Ok(false)
    }

    /// Reads and drops the rest of the body. An app that is cut off while sending never sees the answer, and would
    /// resend the same request forever.
    pub async fn discard_rest(&mut self) {
        let mut discarded = 0;
        while discarded < MAX_DISCARDED_BYTES
            && let Some(Ok(frame)) = self.unread.frame().await
        {
            discarded += frame.data_ref().map_or(0, |data| data.len());
        }
    }
}

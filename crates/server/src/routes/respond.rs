use axum::{
    body::Bytes,
    http::{
        HeaderValue, StatusCode,
        header::{CONTENT_TYPE, ETAG, RETRY_AFTER, WWW_AUTHENTICATE},
    },
    response::{IntoResponse, Response},
};
use waypost_model::{Code, Refusal};

use crate::{session::Answer, wire::problem::Problem};

pub type Outcome = Result<Answer, Refused>;

pub struct Refused(pub Refusal);

impl From<Refusal> for Refused {
    fn from(refusal: Refusal) -> Self {
        Self(refusal)
    }
}

fn respond(Answer { status, body, etag }: Answer, media_type: &'static str) -> Response {
    let status = StatusCode::from_u16(status).unwrap_or(StatusCode::INTERNAL_SERVER_ERROR);
    let Some(body) = body else { return status.into_response() };
    let body = Bytes::from(body);
    let etag = etag.map(|etag| [(ETAG, etag.0)]);
    (status, [(CONTENT_TYPE, HeaderValue::from_static(media_type))], etag, body).into_response()
}

impl IntoResponse for Answer {
    fn into_response(self) -> Response {
        respond(self, "application/json")
    }
}

impl IntoResponse for Refused {
    fn into_response(self) -> Response {
        let (code, wait_s) = (self.0.code, self.0.retry_after_s.unwrap_or(1));
        let answer = Answer { status: code.status(), ..Answer::ok(Problem::from(self.0)) };
        let mut response = respond(answer, "application/problem+json");
        let headers = response.headers_mut();
        match code {
            Code::Unauthorized => _ = headers.insert(WWW_AUTHENTICATE, HeaderValue::from_static("Bearer")),
            Code::RateLimited | Code::Unavailable => _ = headers.insert(RETRY_AFTER, wait_s.into()),
            _ => {}
        }
        response
    }
}

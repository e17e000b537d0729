//! What a handler returns, and how a refusal becomes an HTTP response.

use axum::{
    http::{
        HeaderValue,
        header::{RETRY_AFTER, WWW_AUTHENTICATE},
    },
    response::{IntoResponse, Response},
};
use waypost_api::common::{answer::Answer, problem::Problem};
use waypost_model::{Code, Refusal};

pub type HandlerResult = Result<Answer, Refused>;

pub struct Refused(pub Refusal);

impl From<Refusal> for Refused {
    fn from(refusal: Refusal) -> Self {
        Self(refusal)
    }
}

impl IntoResponse for Refused {
    fn into_response(self) -> Response {
        let (code, wait_s) = (self.0.code, self.0.retry_after_s.unwrap_or(1));
        let answer = Answer { status: code.status(), ..Answer::ok(Problem::from(self.0)) };
        let mut response = answer.into_response_of_type("application/problem+json");
        let headers = response.headers_mut();
        match code {
            Code::Unauthorized => _ = headers.insert(WWW_AUTHENTICATE, HeaderValue::from_static("Bearer")),
            Code::RateLimited | Code::Unavailable => _ = headers.insert(RETRY_AFTER, wait_s.into()),
            _ => {}
        }
        response
    }
}

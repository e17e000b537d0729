//! A successful call's answer, as HTTP and the socket both send it.

use axum_core::response::{IntoResponse, Response};
use bytes::Bytes;
use http::{
    HeaderValue, StatusCode,
    header::{CONTENT_TYPE, ETAG},
};
use serde::Serialize;

use super::{
    edit::{Etag, Shown},
    text::JsonText,
};

pub struct Answer {
    pub status: u16,
    pub body: Option<JsonText>,
    pub etag: Option<Etag>,
}

impl Answer {
    pub const NO_CONTENT: Self = Self { status: 204, body: None, etag: None };

    pub fn ok(body: impl Serialize) -> Self {
        Self::saved(false, body)
    }

    pub fn saved(created: bool, body: impl Serialize) -> Self {
        Self { status: if created { 201 } else { 200 }, body: Some(JsonText::of(&body)), etag: None }
    }

    /// The answer for one record, with the record's ETag.
    pub fn record<T: Shown>(created: bool, shown: T) -> Self {
        let answer = Self::saved(created, &shown);
        let etag = if T::VOLATILE.is_empty() { answer.body.as_ref().map(Etag::of) } else { Some(shown.etag()) };
        Self { etag, ..answer }
    }

    /// Serializes `outer`, and puts the JSON text `inner` where its [`Placeholder`](crate::common::text::Placeholder)
    /// is.
    pub fn around(outer: &impl Serialize, inner: JsonText) -> Self {
        Self { status: 200, body: Some(JsonText::around(outer, inner)), etag: None }
    }

    pub fn into_response_of_type(self, media_type: &'static str) -> Response {
        let status = StatusCode::from_u16(self.status).unwrap_or(StatusCode::INTERNAL_SERVER_ERROR);
        let Some(body) = self.body else { return status.into_response() };
        let etag = self.etag.map(|etag| [(ETAG, etag.0)]);
        (status, [(CONTENT_TYPE, HeaderValue::from_static(media_type))], etag, Bytes::from(body)).into_response()
    }
}

impl IntoResponse for Answer {
    fn into_response(self) -> Response {
        self.into_response_of_type("application/json")
    }
}

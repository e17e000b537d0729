//! A phone's request, whose body is taken in even when it is too large.

use std::sync::Arc;

use axum::{
    body::Body,
    extract::{FromRequest, Request},
};
use http_body_util::BodyExt;
use waypost_model::{Code, Refusal};

use crate::{
    app::App,
    routes::{call::Incoming, respond::Refused},
};

const MAX_DISCARDED_BYTES: usize = 64 << 20;

pub struct Upload {
    /// It has no body.
    pub request: Incoming,
    /// As much of the body as was read.
    pub bytes: Vec<u8>,
    unread: Body,
}

impl FromRequest<Arc<App>> for Upload {
    type Rejection = Refused;

    async fn from_request(mut request: Request, app: &Arc<App>) -> Result<Self, Refused> {
        let unread = std::mem::take(request.body_mut());
        Ok(Self { request: Incoming::from_request(request, app).await?, bytes: Vec::new(), unread })
    }
}

impl Upload {
    /// Stops once it is past the limit. Returns whether the whole body is within it.
    pub async fn read(&mut self, limit: usize) -> Result<bool, Refusal> {
        while self.bytes.len() <= limit {
            let Some(frame) = self.unread.frame().await else { return Ok(true) };
            // The fault is the network's, so the app should send it again.
            let frame = frame.map_err(|_| Refusal::new(Code::Unavailable, "the body ended early"))?;
            self.bytes.extend_from_slice(frame.data_ref().map_or(&[], |data| data));
        }
        Ok(false)
    }

    /// An app that is cut off while it sends never sees the answer, and would send the same again without end.
    pub async fn discard_rest(&mut self) {
        let mut discarded = 0;
        while discarded < MAX_DISCARDED_BYTES
            && let Some(Ok(frame)) = self.unread.frame().await
        {
            discarded += frame.data_ref().map_or(0, |data| data.len());
        }
    }
}

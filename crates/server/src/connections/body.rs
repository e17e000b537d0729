//! A request's body, which must keep coming.

use std::{
    error::Error,
    pin::Pin,
    task::{Context, Poll, ready},
    time::Duration,
};

use axum::{BoxError, body::Bytes};
use hyper::body::{Body, Frame, Incoming, SizeHint};
use tokio::time::{Instant, Sleep, sleep};
use waypost_model::{Code, Refusal};

/// Slower than any network that a phone calls usable.
const LEAST_BYTES_PER_S: u32 = 1024;

#[derive(Debug, thiserror::Error)]
#[error("the body stalled, or came at under {LEAST_BYTES_PER_S} bytes a second")]
struct TooSlow;

/// Waiting for the client uses up its credit, and each byte earns some back. So a trickle ends too.
pub struct Paced {
    body: Incoming,
    patience: Duration,
    credit: Duration,
    wait: Option<Pin<Box<Sleep>>>,
}

impl Paced {
    pub fn new(body: Incoming, patience: Duration) -> Self {
        Self { body, patience, credit: patience, wait: None }
    }
}

impl Body for Paced {
    type Data = Bytes;
    type Error = BoxError;

    fn poll_frame(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<Option<Result<Frame<Bytes>, BoxError>>> {
        let Self { body, patience, credit, wait } = &mut *self;
        let Poll::Ready(frame) = Pin::new(body).poll_frame(context) else {
            ready!(wait.get_or_insert_with(|| Box::pin(sleep(*credit))).as_mut().poll(context));
            return Poll::Ready(Some(Err(TooSlow.into())));
        };
        let left = wait.take().map_or(*credit, |wait| wait.deadline().saturating_duration_since(Instant::now()));
        let bytes = frame.iter().flatten().find_map(Frame::data_ref).map_or(0, Bytes::len);
        *credit = (left + Duration::from_secs(bytes as u64) / LEAST_BYTES_PER_S).min(*patience);
        Poll::Ready(frame.map(|frame| Ok(frame?)))
    }

    fn is_end_stream(&self) -> bool {
        self.body.is_end_stream()
    }

    fn size_hint(&self) -> SizeHint {
        self.body.size_hint()
    }
}

/// `code` is for one that ended early.
pub fn refusal_for_broken_body(error: &(dyn Error + 'static), code: Code) -> Refusal {
    if std::iter::successors(Some(error), |error| (*error).source()).any(|cause| cause.is::<TooSlow>()) {
        return Refusal::new(Code::TimedOut, TooSlow.to_string());
    }
    Refusal::new(code, "the body ended early")
}

//! Times out a request's body that stalls or arrives too slowly.

use std::{
    error::Error,
    pin::Pin,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    task::{Context, Poll, ready},
    time::Duration,
};

use axum::{BoxError, body::Bytes};
use hyper::body::{Body, Frame, Incoming, SizeHint};
use tokio::time::{Instant, Sleep, sleep};
use waypost_model::{Code, Refusal};

/// The minimum rate of a body. It is slower than any usable mobile network.
const LEAST_BYTES_PER_S: u32 = 1024;

#[derive(Debug, thiserror::Error)]
#[error("the body stalled, or came at under {LEAST_BYTES_PER_S} bytes a second")]
struct TooSlow;

/// A body with a time budget. Waiting for the client spends the budget, and each byte earns some back. So a slow
/// trickle times out too.
pub struct TimedBody {
    body: Incoming,
    idle_timeout: Duration,
    credit: Duration,
    wait: Option<Pin<Box<Sleep>>>,
    left_unread: Arc<AtomicBool>,
}

impl TimedBody {
    /// `left_unread` is set if the body is dropped before its end.
    pub fn new(body: Incoming, idle_timeout: Duration, left_unread: Arc<AtomicBool>) -> Self {
        Self { body, idle_timeout, credit: idle_timeout, wait: None, left_unread }
    }
}

impl Drop for TimedBody {
    fn drop(&mut self) {
        self.left_unread.store(!self.body.is_end_stream(), Ordering::Relaxed);
    }
}

impl Body for TimedBody {
    type Data = Bytes;
    type Error = BoxError;

    fn poll_frame(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<Option<Result<Frame<Bytes>, BoxError>>> {
        let Self { body, idle_timeout, credit, wait, .. } = &mut *self;
        let Poll::Ready(frame) = Pin::new(body).poll_frame(context) else {
            ready!(wait.get_or_insert_with(|| Box::pin(sleep(*credit))).as_mut().poll(context));
            return Poll::Ready(Some(Err(TooSlow.into())));
        };
        let left = wait.take().map_or(*credit, |wait| wait.deadline().saturating_duration_since(Instant::now()));
        let bytes = frame.iter().flatten().find_map(Frame::data_ref).map_or(0, Bytes::len);
        *credit = (left + Duration::from_secs(bytes as u64) / LEAST_BYTES_PER_S).min(*idle_timeout);
        Poll::Ready(frame.map(|frame| Ok(frame?)))
    }

    fn is_end_stream(&self) -> bool {
        self.body.is_end_stream()
    }

    fn size_hint(&self) -> SizeHint {
        self.body.size_hint()
    }
}

/// The refusal for a body that could not be read. `code` is used if the body ended early, and did not time out.
pub fn refusal_for_broken_body(error: &(dyn Error + 'static), code: Code) -> Refusal {
    if std::iter::successors(Some(error), |error| (*error).source()).any(|cause| cause.is::<TooSlow>()) {
        return Refusal::new(Code::TimedOut, TooSlow.to_string());
    }
    Refusal::new(code, "the body ended early")
}

//! Why a socket closes, and the close code that its client gets.

use std::{io, time::Duration};

use waypost_model::Refusal;

use super::transport::{ReceiveError, Socket};

/// How long the client has to read the last frames and close its side.
const TIME_TO_CLOSE: Duration = Duration::from_secs(2);

pub enum CloseReason {
    /// The client closed the socket, or the connection broke.
    Gone,
    Stopping,
    TooLarge,
    /// The close code is 4000 plus the refusal's HTTP status.
    Refused(Refusal),
}

impl From<Refusal> for CloseReason {
    fn from(refusal: Refusal) -> Self {
        Self::Refused(refusal)
    }
}

impl From<ReceiveError> for CloseReason {
    fn from(error: ReceiveError) -> Self {
        match error {
            ReceiveError::Closed => Self::Gone,
            ReceiveError::TooLarge => Self::TooLarge,
        }
    }
}

impl From<io::Error> for CloseReason {
    fn from(_: io::Error) -> Self {
        Self::Gone
    }
}

impl CloseReason {
    pub async fn close(self, socket: &mut Socket) {
        let (code, reason) = match self {
            Self::Gone => (1000, ""),
            Self::Stopping => (1001, "stopping"),
            Self::TooLarge => (1009, "too_large"),
            Self::Refused(refusal) => (4000 + refusal.code.status(), refusal.code.name()),
        };
        _ = tokio::time::timeout(TIME_TO_CLOSE, socket.close(code, reason)).await;
    }
}

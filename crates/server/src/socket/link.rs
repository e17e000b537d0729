//! Messages in and out, and how a socket closes.

use std::{error::Error, time::Duration};

use axum::{
    body::Bytes,
    extract::ws::{CloseFrame, Message, WebSocket, close_code},
};
use futures_util::SinkExt;
use waypost_model::Refusal;

use super::ServerFrame;
use crate::wire::page::raw;

/// For the client to take the last frames and close its side.
const TIME_TO_CLOSE: Duration = Duration::from_secs(2);

pub enum End {
    /// The client closed the socket, or the connection broke.
    Gone,
    Stopping,
    TooLarge,
    /// Its close code is 4000 plus the HTTP status.
    Refused(Refusal),
}

impl From<Refusal> for End {
    fn from(refusal: Refusal) -> Self {
        Self::Refused(refusal)
    }
}

pub struct Link {
    websocket: WebSocket,
    /// Frames gather until there is nothing else to do, so that several share one write.
    pub unflushed: bool,
}

impl Link {
    pub fn new(websocket: WebSocket) -> Self {
        Self { websocket, unflushed: false }
    }

    /// The next message. It may be cancelled.
    pub async fn receive(&mut self) -> Result<Bytes, End> {
        loop {
            match self.websocket.recv().await {
                Some(Ok(message @ (Message::Text(_) | Message::Binary(_)))) => return Ok(message.into_data()),
                Some(Ok(Message::Ping(_) | Message::Pong(_))) => {}
                Some(Err(error)) if is_over_limit(&error) => return Err(End::TooLarge),
                Some(Ok(Message::Close(_)) | Err(_)) | None => return Err(End::Gone),
            }
        }
    }

    pub async fn send(&mut self, frame: &ServerFrame) -> Result<(), End> {
        self.feed(Message::text(String::from(Box::<str>::from(raw(frame))))).await
    }

    pub async fn ping(&mut self) -> Result<(), End> {
        self.feed(Message::Ping(Bytes::new())).await
    }

    async fn feed(&mut self, message: Message) -> Result<(), End> {
        self.unflushed = true;
        self.websocket.feed(message).await.map_err(|_| End::Gone)
    }

    pub async fn flush(&mut self) -> Result<(), End> {
        self.unflushed = false;
        self.websocket.flush().await.map_err(|_| End::Gone)
    }

    pub async fn close(mut self, end: End) {
        let (code, reason) = match end {
            End::Gone => (close_code::NORMAL, ""),
            End::Stopping => (close_code::AWAY, "stopping"),
            End::TooLarge => (close_code::SIZE, "too_large"),
            End::Refused(refusal) => (4000 + refusal.code.status(), refusal.code.name()),
        };
        let farewell = async {
            _ = self.websocket.send(Message::Close(Some(CloseFrame { code, reason: reason.into() }))).await;
            // Closing with input unread resets the connection, which can cost the client the last replies.
            while let Some(Ok(_)) = self.websocket.recv().await {}
        };
        _ = tokio::time::timeout(TIME_TO_CLOSE, farewell).await;
    }
}

fn is_over_limit(error: &axum::Error) -> bool {
    matches!(error.source().and_then(|cause| cause.downcast_ref()), Some(tungstenite::Error::Capacity(_)))
}

//! A WebSocket that writes its own frames, directly from the parts of an answer.
//!
//! tungstenite reads the frames and answers pings. It is not used for writing, because it copies each message into a
//! buffer that never shrinks.

use std::io::{self, IoSlice};

use axum::{
    body::{Body, Bytes},
    http::{Request, request::Parts},
    response::Response,
};
use futures_util::{SinkExt, StreamExt};
use hyper::upgrade::{OnUpgrade, Upgraded};
use hyper_util::rt::TokioIo;
use tokio::io::AsyncWriteExt;
use tokio_tungstenite::{
    WebSocketStream,
    tungstenite::{
        Error, Message,
        error::ProtocolError,
        handshake::server::create_response_with_body,
        protocol::{CloseFrame, Role, WebSocketConfig},
    },
};
use waypost_api::common::text::JsonText;

/// The read buffer is small. It is zeroed before each read, and the default of 128 KiB would be most of an idle
/// socket's memory.
const READ_BUFFER_BYTES: usize = 512;
/// Frames are buffered up to this size, so that several share one write.
const MAX_UNSENT_BYTES: usize = 64 << 10;
/// The first byte of a frame that is a whole message.
const TEXT: u8 = 0x81;
const PING: u8 = 0x89;

pub struct Socket {
    stream: WebSocketStream<TokioIo<Upgraded>>,
    unsent: JsonText,
}

/// Why no more messages will come.
pub enum ReceiveError {
    Closed,
    TooLarge,
}

impl Socket {
    /// Returns the response to a handshake, and a future that gives the socket after that response is sent.
    pub fn accept(
        head: &mut Parts,
        max_message_bytes: usize,
    ) -> Result<(Response, impl Future<Output = Option<Self>> + use<>), Box<Error>> {
        let upgrade = head.extensions.remove::<OnUpgrade>();
        let response = create_response_with_body(&Request::from_parts(head.clone(), ()), Body::empty)?;
        let upgrade = upgrade.ok_or(Error::Protocol(ProtocolError::MissingConnectionUpgradeHeader))?;
        let limit = Some(max_message_bytes);
        let config = WebSocketConfig::default().read_buffer_size(READ_BUFFER_BYTES).write_buffer_size(0);
        let config = config.max_message_size(limit).max_frame_size(limit);
        Ok((response, async move {
            let stream =
                WebSocketStream::from_raw_socket(TokioIo::new(upgrade.await.ok()?), Role::Server, Some(config));
            Some(Self { stream: stream.await, unsent: JsonText::default() })
        }))
    }

    /// Waits for the next message. This is cancel-safe.
    pub async fn receive(&mut self) -> Result<Bytes, ReceiveError> {
        loop {
            match self.stream.next().await {
                Some(Ok(message @ (Message::Text(_) | Message::Binary(_)))) => return Ok(message.into_data()),
                Some(Ok(Message::Ping(_) | Message::Pong(_) | Message::Frame(_))) => {}
                Some(Err(Error::Capacity(_))) => return Err(ReceiveError::TooLarge),
                Some(Ok(Message::Close(_)) | Err(_)) | None => {
                    // Nothing but the answering close may follow a close.
                    self.unsent = JsonText::default();
                    return Err(ReceiveError::Closed);
                }
            }
        }
    }

    /// Queues a message. It may not be written until the next [flush](Self::flush).
    pub async fn send(&mut self, mut message: JsonText) -> io::Result<()> {
        let mut head = [TEXT; 10];
        let length = match message.size() {
            short @ ..126 => {
                head[1] = short as u8;
                2
            }
            medium @ ..=0xffff => {
                head[1..4].copy_from_slice(&[126, (medium >> 8) as u8, medium as u8]);
                4
            }
            long => {
                head[1] = 127;
                head[2..].copy_from_slice(&(long as u64).to_be_bytes());
                10
            }
        };
        message.prepend(&head[..length]);
        self.unsent.append(message);
        if self.unsent.size() >= MAX_UNSENT_BYTES { self.flush().await } else { Ok(()) }
    }

    pub fn ping(&mut self) {
        self.unsent.push(&[PING, 0]);
    }

    pub fn has_unsent(&self) -> bool {
        self.unsent.size() > 0
    }

    /// Writes the queued frames. This is not cancel-safe: a frame may be cut short, and the socket must then be
    /// dropped.
    pub async fn flush(&mut self) -> io::Result<()> {
        // tungstenite may have written only part of a pong.
        self.stream.flush().await.map_err(io::Error::other)?;
        let text = std::mem::take(&mut self.unsent);
        let mut parts: Vec<IoSlice<'_>> = text.parts().map(IoSlice::new).collect();
        let mut parts = &mut parts[..];
        while !parts.is_empty() {
            match self.stream.get_mut().write_vectored(parts).await? {
                0 => return Err(io::ErrorKind::WriteZero.into()),
                written => IoSlice::advance_slices(&mut parts, written),
            }
        }
        // TLS buffers the bytes that the network did not accept at once.
        self.stream.get_mut().flush().await
    }

    /// Sends a close frame, and waits until the client has closed its side too.
    pub async fn close(&mut self, code: u16, reason: &'static str) {
        _ = self.flush().await;
        _ = self.stream.send(Message::Close(Some(CloseFrame { code: code.into(), reason: reason.into() }))).await;
        // Closing with input unread resets the connection, which can cost the client the last replies.
        while let Some(Ok(_)) = self.stream.next().await {}
    }
}

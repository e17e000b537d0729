use std::net::TcpStream;

use serde_json::{Value, json};
use tungstenite::{Message, WebSocket, client::IntoClientRequest};

use super::{PATIENCE, Server};

pub struct Socket(pub WebSocket<TcpStream>);

impl Socket {
    /// Fails with the handshake's status.
    pub fn open(server: &Server, token: Option<&str>) -> Result<Self, u16> {
        let mut request = format!("ws://{}/v1/spaces/default/socket", server.address()).into_client_request().unwrap();
        if let Some(token) = token {
            request.headers_mut().insert("authorization", format!("Bearer {token}").parse().unwrap());
        }
        let stream = TcpStream::connect(server.address()).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        match tungstenite::client(request, stream) {
            Ok((websocket, _)) => Ok(Self(websocket)),
            Err(tungstenite::HandshakeError::Failure(tungstenite::Error::Http(answer))) => {
                Err(answer.status().as_u16())
            }
            Err(error) => panic!("{error}"),
        }
    }

    /// In one write.
    pub fn send(&mut self, frames: impl IntoIterator<Item = Value>) {
        frames.into_iter().for_each(|frame| self.0.write(Message::text(frame.to_string())).unwrap());
        self.0.flush().unwrap();
    }

    /// The next frame, or `{"closed": CODE}`.
    pub fn next(&mut self) -> Value {
        loop {
            match self.0.read().unwrap() {
                Message::Text(text) => return serde_json::from_str(&text).unwrap(),
                Message::Close(frame) => return json!({"closed": u16::from(frame.unwrap().code)}),
                _ => {}
            }
        }
    }

    pub fn call(&mut self, frame: Value) -> Value {
        self.send([frame]);
        self.next()
    }
}

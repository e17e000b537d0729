//! Shakes hands with many clients at once, so that a slow one holds up no other.

use std::{io, net::SocketAddr, sync::Arc, time::Duration};

use axum::serve::Listener;
use rustls::ServerConfig;
use tokio::{
    io::{AsyncReadExt, AsyncWriteExt},
    net::{TcpListener, TcpStream},
    task::JoinSet,
    time::timeout,
};
use tokio_rustls::{TlsAcceptor, server::TlsStream};

const TIME_TO_SHAKE_HANDS: Duration = Duration::from_secs(10);
/// More wait in the system's queue.
const MAX_HANDSHAKES: usize = 8192;
const HANDSHAKE_RECORD: u8 = 0x16;
const NOT_PLAIN_HTTP: &str = "HTTP/1.1 400 Bad Request\r\ncontent-type: text/plain\r\nconnection: close\r\n\r\n\
                              This port speaks HTTPS. Start the address with https://\n";
const MAX_PLAIN_REQUEST_BYTES: u64 = 64 << 10;

pub struct TlsListener {
    plain: TcpListener,
    acceptor: TlsAcceptor,
    handshakes: JoinSet<Option<(TlsStream<TcpStream>, SocketAddr)>>,
}

impl TlsListener {
    pub fn new(plain: TcpListener, config: ServerConfig) -> Self {
        Self { plain, acceptor: Arc::new(config).into(), handshakes: JoinSet::new() }
    }
}

impl Listener for TlsListener {
    type Io = TlsStream<TcpStream>;
    type Addr = SocketAddr;

    async fn accept(&mut self) -> (Self::Io, SocketAddr) {
        loop {
            tokio::select! {
                (stream, address) = Listener::accept(&mut self.plain), if self.handshakes.len() < MAX_HANDSHAKES => {
                    let handshake = timeout(TIME_TO_SHAKE_HANDS, shake_hands(self.acceptor.clone(), stream));
                    self.handshakes.spawn(async move { Some((handshake.await.ok()?.ok()?, address)) });
                }
                Some(ended) = self.handshakes.join_next() => {
                    if let Ok(Some(accepted)) = ended {
                        return accepted;
                    }
                }
            }
        }
    }

    fn local_addr(&self) -> io::Result<SocketAddr> {
        self.plain.local_addr()
    }
}

async fn shake_hands(acceptor: TlsAcceptor, mut stream: TcpStream) -> io::Result<TlsStream<TcpStream>> {
    let mut first = [0];
    stream.peek(&mut first).await?;
    if first == [HANDSHAKE_RECORD] {
        return acceptor.accept(stream).await;
    }
    stream.write_all(NOT_PLAIN_HTTP.as_bytes()).await?;
    stream.shutdown().await?;
    // Closing with the request unread would reset the connection, and lose the answer.
    tokio::io::copy(&mut stream.take(MAX_PLAIN_REQUEST_BYTES), &mut tokio::io::sink()).await?;
    Err(io::ErrorKind::InvalidData.into())
}

//! The TLS handshake. A client that sends plain HTTP gets a message that says to use HTTPS.

use std::{io, time::Duration};

use tokio_rustls::{TlsAcceptor, server::TlsStream};

use crate::connections::{Connection, reject};

const HANDSHAKE_TIMEOUT: Duration = Duration::from_secs(10);
const HANDSHAKE_RECORD: u8 = 0x16;
const NOT_PLAIN_HTTP: &str = "HTTP/1.1 400 Bad Request\r\ncontent-type: text/plain\r\nconnection: close\r\n\r\n\
                              This port speaks HTTPS. Start the address with https://\n";

pub async fn accept(acceptor: TlsAcceptor, mut connection: Connection) -> io::Result<TlsStream<Connection>> {
    let handshake = async {
        let mut first = [0];
        connection.stream.peek(&mut first).await?;
        if first == [HANDSHAKE_RECORD] {
            return acceptor.accept(connection).await;
        }
        reject(&mut connection.stream, NOT_PLAIN_HTTP.as_bytes()).await?;
        Err(io::ErrorKind::InvalidData.into())
    };
    tokio::time::timeout(HANDSHAKE_TIMEOUT, handshake).await?
}

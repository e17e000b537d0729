use std::{io, time::Duration};

use tokio_rustls::{TlsAcceptor, server::TlsStream};

use crate::connections::{Link, turn_away};

const TIME_TO_SHAKE_HANDS: Duration = Duration::from_secs(10);
const HANDSHAKE_RECORD: u8 = 0x16;
const NOT_PLAIN_HTTP: &str = "HTTP/1.1 400 Bad Request\r\ncontent-type: text/plain\r\nconnection: close\r\n\r\n\
                              This port speaks HTTPS. Start the address with https://\n";

pub async fn shake_hands(acceptor: TlsAcceptor, mut link: Link) -> io::Result<TlsStream<Link>> {
    let handshake = async {
        let mut first = [0];
        link.stream.peek(&mut first).await?;
        if first == [HANDSHAKE_RECORD] {
            return acceptor.accept(link).await;
        }
        turn_away(&mut link.stream, NOT_PLAIN_HTTP.as_bytes()).await?;
        Err(io::ErrorKind::InvalidData.into())
    };
    tokio::time::timeout(TIME_TO_SHAKE_HANDS, handshake).await?
}

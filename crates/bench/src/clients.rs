//! Many WebSockets on one thread.
//!
//! The load shares its cores with the server, so messages are handed over where the kernel put them. A WebSocket
//! library would copy each, and check its UTF-8, on the clock.

use std::io::{BufRead, BufReader, ErrorKind, Read, Write};
use std::time::{Duration, Instant};

use anyhow::{Context, bail, ensure};
use mio::{Events, Interest, Poll, Token, net::TcpStream};
use rustix::process::{Resource, getrlimit};

pub const SOCKET_PATH: &str = "/v1/spaces/default/socket";
/// After this long a silent server has lost a message.
const PATIENCE: Duration = Duration::from_secs(60);
const READ_BUFFER_BYTES: usize = 1 << 20;
/// Open files kept free for the data folder, and for connections that are still closing.
const SPARE_FILES: u64 = 600;

/// First bytes of frames that are a whole message each.
const TEXT: u8 = 0x81;
const PING: u8 = 0x89;
const PONG: u8 = 0x8a;

/// Fails if the limit on open files is too low for this many sockets.
pub fn check_room_for(sockets: u64) -> anyhow::Result<()> {
    let limit = getrlimit(Resource::Nofile).current.unwrap_or(u64::MAX);
    let most = limit.saturating_sub(SPARE_FILES);
    ensure!(
        sockets <= most,
        "this needs {sockets} sockets, and the limit of {limit} open files leaves room for {most}"
    );
    Ok(())
}

pub struct Clients {
    poll: Poll,
    links: Vec<Link>,
    incoming: Vec<u8>,
    outgoing: Vec<u8>,
}

struct Link {
    stream: TcpStream,
    /// The start of a frame whose end has not come.
    unfinished: Vec<u8>,
}

/// The way out through one socket.
pub struct FrameWriter<'a> {
    stream: &'a TcpStream,
    frame: &'a mut Vec<u8>,
}

impl FrameWriter<'_> {
    /// The parts make one message.
    pub fn send(&mut self, parts: &[&[u8]]) -> anyhow::Result<()> {
        self.send_frame(TEXT, parts)
    }

    fn send_frame(&mut self, kind: u8, parts: &[&[u8]]) -> anyhow::Result<()> {
        const MASKED: u8 = 0x80;
        self.frame.clear();
        match u16::try_from(parts.iter().map(|part| part.len()).sum::<usize>())?.to_be_bytes() {
            [0, length @ ..126] => self.frame.extend([kind, MASKED | length]),
            [high, low] => self.frame.extend([kind, MASKED | 126, high, low]),
        }
        // A mask of zeros leaves the text as it is. The server has the work of unmasking all the same.
        self.frame.extend([0; 4]);
        parts.iter().for_each(|part| self.frame.extend_from_slice(part));
        self.stream.write_all(self.frame).context("cannot write to a socket")
    }
}

impl Clients {
    /// One socket for each token, numbered from 0.
    pub fn open(address: &str, tokens: &[String]) -> anyhow::Result<Self> {
        let (poll, mut links) = (Poll::new()?, Vec::with_capacity(tokens.len()));
        for (number, token) in tokens.iter().enumerate() {
            let mut stream = connect(address, token).with_context(|| format!("cannot open socket {}", number + 1))?;
            poll.registry().register(&mut stream, Token(number), Interest::READABLE)?;
            links.push(Link { stream, unfinished: Vec::new() });
        }
        Ok(Self { poll, links, incoming: vec![0; READ_BUFFER_BYTES], outgoing: Vec::new() })
    }

    pub fn writer(&mut self, socket: usize) -> FrameWriter<'_> {
        FrameWriter { stream: &self.links[socket].stream, frame: &mut self.outgoing }
    }

    /// Passes on each message, with its socket's number, until at least `count` have come.
    pub fn hear(
        &mut self,
        count: usize,
        mut on_message: impl FnMut(usize, &[u8], &mut FrameWriter) -> anyhow::Result<()>,
    ) -> anyhow::Result<()> {
        let (mut events, mut heard, mut last_heard) = (Events::with_capacity(1024), 0, Instant::now());
        while heard < count {
            ensure!(last_heard.elapsed() < PATIENCE, "only {heard} of {count} messages came");
            match self.poll.poll(&mut events, Some(PATIENCE)) {
                Err(error) if error.kind() == ErrorKind::Interrupted => continue,
                polled => polled?,
            }
            let heard_before = heard;
            for event in &events {
                let Token(socket) = event.token();
                self.drain(socket, |message, writer| {
                    heard += 1;
                    on_message(socket, message, writer)
                })?;
                ensure!(!event.is_read_closed(), "the server hung up");
            }
            if heard > heard_before {
                last_heard = Instant::now();
            }
        }
        Ok(())
    }

    fn drain(
        &mut self,
        socket: usize,
        mut on_message: impl FnMut(&[u8], &mut FrameWriter) -> anyhow::Result<()>,
    ) -> anyhow::Result<()> {
        let Link { stream, unfinished } = &mut self.links[socket];
        let mut writer = FrameWriter { stream, frame: &mut self.outgoing };
        loop {
            let length = match writer.stream.read(&mut self.incoming) {
                Err(error) if error.kind() == ErrorKind::WouldBlock => return Ok(()),
                read => read.context("cannot read from a socket")?,
            };
            let (mut joined, mut rest) = (std::mem::take(unfinished), &self.incoming[..length]);
            if !joined.is_empty() {
                joined.extend_from_slice(rest);
                rest = &joined;
            }
            while let Some((kind, payload, after)) = split_frame(rest) {
                match kind {
                    TEXT => on_message(payload, &mut writer)?,
                    PING => writer.send_frame(PONG, &[payload])?,
                    _ => bail!("the server sent a frame of kind {kind:#x}: {}", payload.escape_ascii()),
                }
                rest = after;
            }
            *unfinished = if rest.len() == joined.len() && !joined.is_empty() { joined } else { rest.to_vec() };
            // A short read took all there was, so no call is spent on learning that.
            if length < READ_BUFFER_BYTES {
                return Ok(());
            }
        }
    }
}

fn connect(address: &str, token: &str) -> anyhow::Result<TcpStream> {
    let mut stream = std::net::TcpStream::connect(address)?;
    stream.set_nodelay(true)?;
    stream.set_read_timeout(Some(PATIENCE))?;
    // Closing by reset frees the port at once, which a second crowd needs.
    socket2::SockRef::from(&stream).set_linger(Some(Duration::ZERO))?;
    let request = format!(
        "GET {SOCKET_PATH} HTTP/1.1\r\nHost: {address}\r\nAuthorization: Bearer {token}\r\n\
         Connection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\n\
         Sec-WebSocket-Key: d2F5cG9zdCBiZW5jaCAxNg==\r\n\r\n"
    );
    stream.write_all(request.as_bytes())?;
    let mut lines = BufReader::new(&stream).lines();
    let status = lines.next().context("the server hung up")??;
    ensure!(status.split(' ').nth(1) == Some("101"), "the server answered {status}");
    while !lines.next().context("the server hung up")??.is_empty() {}
    stream.set_nonblocking(true)?;
    Ok(TcpStream::from_std(stream))
}

/// A whole frame's first byte and payload, and what follows it.
fn split_frame(bytes: &[u8]) -> Option<(u8, &[u8], &[u8])> {
    let (&[kind, length], rest) = bytes.split_first_chunk()?;
    let (length, rest) = match length {
        126 => rest.split_first_chunk().map(|(length, rest)| (u16::from_be_bytes(*length).into(), rest))?,
        127 => rest.split_first_chunk().map(|(length, rest)| (u64::from_be_bytes(*length), rest))?,
        _ => (length.into(), rest),
    };
    let (payload, after) = rest.split_at_checked(usize::try_from(length).ok()?)?;
    Some((kind, payload, after))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_frame_of_any_length_is_given_only_when_it_is_whole() {
        let heads: [(&[u8], usize); _] =
            [(&[TEXT, 5], 5), (&[TEXT, 126, 1, 2], 258), (&[TEXT, 127, 0, 0, 0, 0, 0, 1, 0, 3], 65_539)];
        for (head, length) in heads {
            let payload = vec![b'x'; length];
            let bytes = [head, &payload, &[PING]].concat();
            assert_eq!(split_frame(&bytes), Some((TEXT, &payload[..], &[PING][..])));
            assert!((0..bytes.len() - 1).all(|cut| split_frame(&bytes[..cut]).is_none()));
        }
    }
}

//! Receivers on loopback that keep each request as it came, and do as little else as they can.

use anyhow::Context;
use memchr::memmem;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::{TcpSocket, TcpStream};
use tokio::sync::mpsc;
use tokio::task::JoinSet;
use tokio::time::{Duration, Instant, timeout};

pub const ANSWER: &[u8] = b"HTTP/1.1 204 No Content\r\n\r\n";
const BACKLOG: u32 = 4096;
/// After this long a silent server has lost a send.
const PATIENCE: Duration = Duration::from_secs(60);

pub struct Request {
    pub bytes: Vec<u8>,
    pub came_at: Instant,
}

impl Request {
    fn parts(bytes: &[u8]) -> Option<(&str, &[u8])> {
        let (head, rest) = bytes.split_at(memmem::find(bytes, b"\r\n\r\n")?);
        Some((str::from_utf8(head).ok()?, &rest[4..]))
    }

    fn header_in<'a>(head: &'a str, name: &str) -> Option<&'a str> {
        head.lines()
            .filter_map(|line| line.split_once(": "))
            .find(|(own, _)| own.eq_ignore_ascii_case(name))
            .map(|it| it.1)
    }

    fn is_whole(bytes: &[u8]) -> Option<bool> {
        let (head, body) = Self::parts(bytes)?;
        Some(body.len() >= Self::header_in(head, "content-length")?.parse().ok()?)
    }

    pub fn header(&self, name: &str) -> Option<&str> {
        Self::header_in(Self::parts(&self.bytes)?.0, name)
    }

    pub fn body(&self) -> &[u8] {
        Self::parts(&self.bytes).map_or(&[], |(_, body)| body)
    }

    /// The number that is its path.
    pub fn channel(&self) -> Option<usize> {
        Self::parts(&self.bytes)?.0.strip_prefix("POST /")?.split(' ').next()?.parse().ok()
    }
}

/// Webhook receivers on loopback. They stop when this is dropped.
pub struct Receivers {
    pub addresses: Vec<String>,
    requests: mpsc::Receiver<Request>,
    _listeners: JoinSet<()>,
}

impl Receivers {
    /// They answer each request after `delay`. With none, they take a request and hang.
    pub fn start(count: usize, delay: Option<Duration>) -> anyhow::Result<Self> {
        let (heard, requests) = mpsc::channel(1 << 16);
        let (mut listeners, mut addresses) = (JoinSet::new(), Vec::new());
        for _ in 0..count {
            let (socket, heard) = (TcpSocket::new_v4()?, heard.clone());
            socket.bind(([127, 0, 0, 1], 0).into())?;
            let listener = socket.listen(BACKLOG)?;
            addresses.push(listener.local_addr()?.to_string());
            listeners.spawn(async move {
                let mut connections = JoinSet::new();
                while let Ok((stream, _)) = listener.accept().await {
                    connections.spawn(receive(stream, heard.clone(), delay));
                    while connections.try_join_next().is_some() {}
                }
            });
        }
        Ok(Self { addresses, requests, _listeners: listeners })
    }

    /// Waits for `count` requests, and returns them in the order in which they came.
    pub async fn take(&mut self, count: usize) -> anyhow::Result<Vec<Request>> {
        let mut taken = Vec::with_capacity(count);
        while taken.len() < count {
            let (so_far, left) = (taken.len(), count - taken.len());
            let more = timeout(PATIENCE, self.requests.recv_many(&mut taken, left)).await.ok().filter(|more| *more > 0);
            more.with_context(|| format!("only {so_far} of {count} requests came"))?;
        }
        Ok(taken)
    }

    pub fn has_more(&self) -> bool {
        !self.requests.is_empty()
    }
}

async fn receive(mut stream: TcpStream, heard: mpsc::Sender<Request>, delay: Option<Duration>) -> Option<()> {
    loop {
        let mut bytes = Vec::with_capacity(2048);
        while Request::is_whole(&bytes) != Some(true) {
            stream.read_buf(&mut bytes).await.ok().filter(|length| *length > 0)?;
        }
        heard.send(Request { bytes, came_at: Instant::now() }).await.ok()?;
        if let Some(delay) = delay {
            if !delay.is_zero() {
                tokio::time::sleep(delay).await;
            }
            stream.write_all(ANSWER).await.ok()?;
        }
    }
}

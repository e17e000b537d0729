//! A member's connection. It sends calls that are already encoded, and never retries, so it takes little CPU.

use std::time::Duration;

use anyhow::{Context, ensure};
use serde_json::Value;
use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader, copy_buf, sink};
use tokio::net::TcpStream;

/// The wait after a refusal with no `Retry-After`.
const DEFAULT_WAIT_S: u64 = 1;

pub struct Connection {
    address: String,
    /// `None` before the first call, and after one that failed or that the server hung up on.
    stream: Option<BufReader<TcpStream>>,
}

pub struct Answer {
    pub status: u16,
    pub retry_after: Duration,
    pub body: Vec<u8>,
}

impl Answer {
    pub fn is_success(&self) -> bool {
        (200..300).contains(&self.status)
    }

    /// Null if the body is not JSON.
    pub fn json(&self) -> Value {
        serde_json::from_slice(&self.body).unwrap_or_default()
    }

    pub fn has_code(&self, code: &str) -> bool {
        !self.is_success() && self.json()["code"] == code
    }

    pub fn unexpected(&self) -> anyhow::Error {
        anyhow::anyhow!("a member was answered {}: {}", self.status, String::from_utf8_lossy(&self.body))
    }
}

impl Connection {
    pub fn to(address: &str) -> Self {
        Self { address: address.to_owned(), stream: None }
    }

    /// The body of a refusal is always kept, and that of a success only if `keeps_body`.
    pub async fn call(&mut self, request: &[u8], keeps_body: bool) -> anyhow::Result<Answer> {
        let mut stream = match self.stream.take() {
            Some(stream) => stream,
            None => BufReader::new(TcpStream::connect(&self.address).await.context("a member cannot connect")?),
        };
        stream.get_ref().set_nodelay(true)?;
        // A server may answer before it has the whole body, and then hang up.
        let is_sent = stream.write_all(request).await.is_ok();
        let head = read_head(&mut stream).await?;
        let header = |name: &str| head.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(": "));
        let number = |name| header(name).and_then(|value| value.parse::<u64>().ok());
        let status = head.split(' ').nth(1).and_then(|status| status.parse().ok());
        let mut answer = Answer {
            status: status.with_context(|| format!("the server answered {head}"))?,
            retry_after: Duration::from_secs(number("retry-after").unwrap_or(DEFAULT_WAIT_S)),
            body: Vec::new(),
        };
        let length = number("content-length").or((answer.status == 204).then_some(0));
        let mut body = (&mut stream).take(length.context("the answer has no length")?);
        if keeps_body || !answer.is_success() {
            body.read_to_end(&mut answer.body).await?;
        } else {
            copy_buf(&mut body, &mut sink()).await?;
        }
        let stays_open = is_sent && answer.status != 413 && header("connection") != Some("close");
        self.stream = stays_open.then_some(stream);
        Ok(answer)
    }
}

async fn read_head(stream: &mut BufReader<TcpStream>) -> anyhow::Result<String> {
    let mut head = String::new();
    while !head.ends_with("\r\n\r\n") {
        ensure!(stream.read_line(&mut head).await? > 0, "the server hung up");
    }
    Ok(head)
}

//! One try of one call. The client library tries again, which would hide what a failing server answered.

use std::{
    io::{BufRead, BufReader, Read, Write},
    net::TcpStream,
};

use serde_json::{Value, json};

use super::{ADMIN_TOKEN, Server, process::PATIENCE};

#[derive(Debug)]
pub struct Answer {
    pub status: u16,
    /// The status line and the headers.
    pub head: String,
    /// One that is not JSON is a string.
    pub body: Value,
}

impl Answer {
    pub fn header(&self, name: &str) -> Option<&str> {
        self.head.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(": "))
    }

    /// A refusal's status, code and pointer, as in `400 unknown_field /audiance`.
    pub fn refusal(&self) -> String {
        let field = |name: &str| self.body[name].as_str().unwrap_or_default();
        format!("{} {} {}", self.status, field("code"), field("pointer")).trim_end().to_owned()
    }
}

/// Paths are below the space `default`, unless it is told otherwise.
#[derive(Clone)]
pub struct Api {
    address: String,
    prefix: String,
    headers: String,
}

impl Api {
    pub fn admin(server: &Server) -> Self {
        Self::new(server, ADMIN_TOKEN)
    }

    pub fn new(server: &Server, token: &str) -> Self {
        Self::anonymous(server).with_header("Authorization", &format!("Bearer {token}"))
    }

    pub fn anonymous(server: &Server) -> Self {
        Self { address: server.address().to_owned(), prefix: "/v1/spaces/default".to_owned(), headers: String::new() }
    }

    pub fn below(&self, prefix: &str) -> Self {
        Self { prefix: prefix.to_owned(), ..self.clone() }
    }

    pub fn with_header(&self, name: &str, value: &str) -> Self {
        Self { headers: format!("{}{name}: {value}\r\n", self.headers), ..self.clone() }
    }

    pub fn with_idempotency_key(&self, key: &str) -> Self {
        self.with_header("Idempotency-Key", key)
    }

    /// Sends a request. Its answer is not read.
    pub fn send(&self, method: &str, path: &str, body: &[u8]) -> Option<Sent> {
        let Self { address, prefix, headers } = self;
        // In HTTP/1.0 an answer is never chunked, and ends with its connection.
        let head = format!("{method} {prefix}{path} HTTP/1.0\r\n{headers}Content-Length: {}\r\n\r\n", body.len());
        let mut stream = TcpStream::connect(address).ok()?;
        stream.set_read_timeout(Some(PATIENCE)).ok()?;
        stream.write_all(&[head.as_bytes(), body].concat()).ok()?;
        Some(Sent(BufReader::new(stream)))
    }

    /// `None` if no whole answer came. A `Null` body is not sent.
    pub fn try_call(&self, method: &str, path: &str, body: &Value) -> Option<Answer> {
        let body = if body.is_null() { String::new() } else { body.to_string() };
        self.send(method, path, body.as_bytes())?.answer()
    }

    #[track_caller]
    pub fn refusal(&self, method: &str, path: &str, body: Value) -> String {
        self.try_call(method, path, &body).unwrap().refusal()
    }

    /// Makes a user, and gives a token of theirs.
    #[track_caller]
    pub fn enrol(&self, user: &str, record: Value) -> String {
        self.call("PUT", &format!("/users/{user}"), record);
        self.call("POST", &format!("/users/{user}/tokens"), json!({}))["token"].as_str().unwrap().to_owned()
    }

    /// It must succeed.
    #[track_caller]
    pub fn call(&self, method: &str, path: &str, body: Value) -> Value {
        match self.try_call(method, path, &body) {
            Some(Answer { status: 200..300, body, .. }) => body,
            other => panic!("{method} {path} gave {other:?}"),
        }
    }

    #[track_caller]
    pub fn get(&self, path: &str) -> Value {
        self.call("GET", path, Value::Null)
    }

    #[track_caller]
    pub fn status_of(&self, path: &str) -> u16 {
        self.try_call("GET", path, &Value::Null).unwrap().status
    }

    #[track_caller]
    pub fn metric(&self, name: &str) -> f64 {
        let text = self.below("").get("/metrics");
        let value = text.as_str().unwrap().lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(' '));
        value.unwrap_or_else(|| panic!("no {name} in {text}")).parse().unwrap()
    }

    /// Gives the attachment's id.
    #[track_caller]
    pub fn upload(&self, bytes: &[u8]) -> String {
        let answer = self.send("POST", "/attachments", bytes).unwrap().answer().unwrap();
        answer.body["id"].as_str().unwrap_or_else(|| panic!("the upload gave {answer:?}")).to_owned()
    }

    pub fn download(&self, path: &str) -> (Answer, Vec<u8>) {
        let (mut sent, mut bytes) = (self.send("GET", path, b"").unwrap(), Vec::new());
        let answer = sent.head().unwrap();
        sent.0.read_to_end(&mut bytes).unwrap();
        (answer, bytes)
    }

    pub fn list(&self, path: &str) -> Vec<Value> {
        let (mut items, mut query) = (Vec::new(), String::new());
        let separator = if path.contains('?') { '&' } else { '?' };
        let first = if path.contains("limit=") { path.to_owned() } else { format!("{path}{separator}limit=1000") };
        loop {
            let page = self.get(&format!("{first}{query}"));
            items.extend_from_slice(page["items"].as_array().unwrap());
            let Some(cursor) = page["cursor"].as_str() else { return items };
            query = format!("&cursor={cursor}");
        }
    }

    pub fn inbox(&self, user: &str) -> Vec<Value> {
        let mut notifications = Vec::new();
        loop {
            let page = self.get(&format!("/users/{user}/inbox?limit=1000&after={}", notifications.len()));
            assert!(page["gap"].is_null(), "{page}");
            match page["notifications"].as_array().unwrap().as_slice() {
                [] => return notifications,
                more => notifications.extend_from_slice(more),
            }
        }
    }
}

pub struct Sent(pub BufReader<TcpStream>);

impl Sent {
    /// The lines up to the next empty one: a head, or a server-sent event. `None` at the end.
    pub fn block(&mut self) -> Option<String> {
        let mut lines = Vec::new();
        for line in (&mut self.0).lines() {
            match line.ok()? {
                line if line.is_empty() => return Some(lines.join("\n")),
                line => lines.push(line),
            }
        }
        None
    }

    /// Leaves the body unread.
    pub fn head(&mut self) -> Option<Answer> {
        let head = self.block()?;
        Some(Answer { status: head.split(' ').nth(1)?.parse().ok()?, head, body: Value::Null })
    }

    pub fn answer(mut self) -> Option<Answer> {
        let (mut answer, mut body) = (self.head()?, String::new());
        self.0.read_to_string(&mut body).ok()?;
        match answer.header("content-type") {
            Some(kind) if kind.ends_with("json") => answer.body = serde_json::from_str(&body).ok()?,
            Some(_) => answer.body = body.into(),
            None => {}
        }
        Some(answer)
    }
}

/// Equal, but for fields that the API has gained since.
pub fn includes(now: &Value, then: &Value) -> bool {
    match (now, then) {
        (Value::Object(_), Value::Object(then)) => then.iter().all(|(key, then)| includes(&now[key], then)),
        (Value::Array(now), Value::Array(then)) => {
            now.len() == then.len() && now.iter().zip(then).all(|(now, then)| includes(now, then))
        }
        _ => now == then,
    }
}

//! One try of one call. The client library tries again, which would hide what a failing server answered.

use std::{
    io::{Read, Write},
    net::TcpStream,
    time::Duration,
};

use serde_json::Value;

use crate::support::{ADMIN_TOKEN, Server};

/// Turns a hang into a failure.
const PATIENCE: Duration = Duration::from_secs(120);

#[derive(Debug)]
pub struct Answer {
    pub status: u16,
    pub body: Value,
}

/// Paths are below the space `default`.
#[derive(Clone)]
pub struct Api {
    address: String,
    headers: String,
}

impl Api {
    pub fn admin(server: &Server) -> Self {
        Self::new(server, ADMIN_TOKEN)
    }

    pub fn new(server: &Server, token: &str) -> Self {
        Self { address: server.address().to_owned(), headers: format!("Authorization: Bearer {token}\r\n") }
    }

    pub fn with_idempotency_key(&self, key: &str) -> Self {
        Self { headers: format!("{}Idempotency-Key: {key}\r\n", self.headers), ..self.clone() }
    }

    /// `None` if no whole answer came. A `Null` body is not sent.
    pub fn try_call(&self, method: &str, path: &str, body: &Value) -> Option<Answer> {
        let body = if body.is_null() { String::new() } else { body.to_string() };
        let (headers, length) = (&self.headers, body.len());
        // In HTTP/1.0 an answer is never chunked, and ends with its connection.
        let request = format!(
            "{method} /v1/spaces/default{path} HTTP/1.0\r\n{headers}\
             Content-Type: application/json\r\nContent-Length: {length}\r\n\r\n{body}"
        );
        let (mut stream, mut answer) = (TcpStream::connect(&self.address).ok()?, String::new());
        stream.set_read_timeout(Some(PATIENCE)).ok()?;
        stream.write_all(request.as_bytes()).ok()?;
        stream.read_to_string(&mut answer).ok()?;
        let (head, body) = answer.split_once("\r\n\r\n")?;
        let status = head.split(' ').nth(1)?.parse().ok()?;
        Some(Answer { status, body: if status == 204 { Value::Null } else { serde_json::from_str(body).ok()? } })
    }

    /// It must succeed.
    #[track_caller]
    pub fn call(&self, method: &str, path: &str, body: Value) -> Value {
        match self.try_call(method, path, &body) {
            Some(Answer { status: 200..300, body }) => body,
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

    pub fn list(&self, path: &str) -> Vec<Value> {
        let (mut items, mut query) = (Vec::new(), String::new());
        loop {
            let page = self.get(&format!("{path}?limit=1000{query}"));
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

//! A server that gives prepared answers in order, and remembers what it was asked.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use axum::body::Bytes;
use axum::http::{HeaderMap, Response, Uri};
use parking_lot::Mutex;
use serde_json::Value;
use tokio::net::TcpListener;
use waypost_client::{Client, Retries};

#[derive(Clone)]
pub struct Asked {
    pub uri: String,
    pub headers: HeaderMap,
    pub body: Value,
}

pub struct Scripted {
    pub client: Client,
    pub url: String,
    asked: Arc<Mutex<Vec<Asked>>>,
}

pub fn answer(status: u16, body: impl ToString) -> Response<String> {
    Response::builder().status(status).body(body.to_string()).unwrap()
}

pub fn with_header(status: u16, name: &str, value: &str) -> Response<String> {
    Response::builder().status(status).header(name, value).body(String::new()).unwrap()
}

pub fn client_of(urls: &[&str]) -> Client {
    let retries = Retries { first_pause: Duration::ZERO, ..Retries::default() };
    Client::for_nodes(urls, "secret", "zoo").unwrap().with_retries(retries)
}

impl Scripted {
    /// Once its answers run out, it answers no more.
    pub async fn start(answers: impl IntoIterator<Item = Response<String>>) -> Self {
        let answers = Arc::new(Mutex::new(VecDeque::from_iter(answers)));
        let asked = Arc::new(Mutex::new(Vec::new()));
        let log = asked.clone();
        let routes = axum::Router::new().fallback(move |uri: Uri, headers: HeaderMap, body: Bytes| async move {
            let body = serde_json::from_slice(&body).unwrap_or_default();
            log.lock().push(Asked { uri: uri.to_string(), headers, body });
            let Some(answer) = answers.lock().pop_front() else { return std::future::pending().await };
            answer
        });
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let url = format!("http://{}", listener.local_addr().unwrap());
        tokio::spawn(axum::serve(listener, routes).into_future());
        Self { client: client_of(&[&url]), url, asked }
    }

    pub fn keys(&self) -> Vec<String> {
        self.asked().iter().map(|asked| asked.headers["idempotency-key"].to_str().unwrap().to_owned()).collect()
    }

    pub fn asked(&self) -> Vec<Asked> {
        self.asked.lock().clone()
    }
}

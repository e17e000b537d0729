//! The clients of one space. Each call goes to a node that the dice pick, and is never sent again.

use std::{
    sync::{
        Mutex, RwLock,
        atomic::{AtomicBool, AtomicUsize, Ordering},
    },
    thread,
    time::{Duration, Instant},
};

use rand::{RngExt, SeedableRng, rngs::StdRng};
use serde_json::{Value, json};

use super::history::{History, Span};
use crate::support::{Answer, Api};

const BETWEEN_CALLS: Duration = Duration::from_millis(25);

pub struct Clients<'a> {
    pub space: &'static str,
    nodes: &'a RwLock<Vec<Api>>,
    is_over: &'a AtomicBool,
    sent: AtomicUsize,
    pub history: Mutex<History>,
}

impl<'a> Clients<'a> {
    pub fn new(space: &'static str, nodes: &'a RwLock<Vec<Api>>, is_over: &'a AtomicBool) -> Self {
        Self { space, nodes, is_over, sent: AtomicUsize::new(0), history: Mutex::default() }
    }

    pub fn api(&self, node: usize) -> Api {
        self.nodes.read().unwrap()[node].below(&format!("/v1/spaces/{}", self.space))
    }

    /// Until it is over.
    pub fn repeat(&self, seed: u64, mut call: impl FnMut(usize)) {
        let (mut dice, nodes) = (StdRng::seed_from_u64(seed), self.nodes.read().unwrap().len());
        while !self.is_over.load(Ordering::SeqCst) {
            call(dice.random_range(0..nodes));
            thread::sleep(BETWEEN_CALLS);
        }
    }

    fn call(&self, node: usize, method: &str, path: &str, body: Value) -> Option<(Span, Value)> {
        let began = Instant::now();
        match self.api(node).try_call(method, path, &body)? {
            Answer { status: 200..300, body, .. } => Some((Span { began, ended: Instant::now() }, body)),
            Answer { status: 503, .. } => None,
            other => {
                self.history
                    .lock()
                    .unwrap()
                    .oddities
                    .push(format!("{method} {path} gave {} {}", other.status, other.body));
                None
            }
        }
    }

    /// Returns whether it was answered.
    pub fn write(&self, node: usize) -> bool {
        let title = format!("w{}", self.sent.fetch_add(1, Ordering::SeqCst));
        let answer = self.call(node, "POST", "/publications", json!({"topics": ["news"], "title": title}));
        self.history.lock().unwrap().writes.insert(title, answer.as_ref().map(|(span, _)| *span));
        answer.is_some()
    }

    pub fn read(&self, node: usize) {
        if let Some((span, page)) = self.call(node, "GET", "/users/ann/inbox?limit=1", Value::Null) {
            self.history.lock().unwrap().reads.push((span, page["last_seq"].as_u64().unwrap() as usize));
        }
    }

    /// Follows the inbox until that node's stream ends, from where the last one did.
    pub fn listen(&self, node: usize, heard: &mut Vec<(usize, String)>) {
        let path = format!("/users/ann/stream?after={}", heard.last().map_or(0, |(seq, _)| *seq));
        let Some(mut stream) = self.api(node).send("GET", &path, b"") else { return };
        if stream.head().is_none_or(|head| head.status != 200) {
            return;
        }
        while let Some(event) = stream.block().filter(|_| !self.is_over.load(Ordering::SeqCst)) {
            if let Some((_, data)) = event.split_once("data: ") {
                let notification: Value = serde_json::from_str(data).unwrap();
                heard.push((notification["seq"].as_u64().unwrap() as usize, title_of(&notification)));
            }
        }
    }

    pub fn final_inbox(&self, node: usize) -> Result<Vec<String>, String> {
        let mut titles = Vec::new();
        loop {
            let path = format!("/users/ann/inbox?limit=1000&after={}", titles.len());
            let answer = self.api(node).try_call("GET", &path, &Value::Null).ok_or("the node is down")?;
            match answer.body["notifications"].as_array().ok_or_else(|| answer.body["detail"].to_string())?.as_slice() {
                [] => return Ok(titles),
                more => titles.extend(more.iter().map(title_of)),
            }
        }
    }
}

fn title_of(notification: &Value) -> String {
    notification["items"][0]["title"].as_str().unwrap_or("nothing").to_owned()
}

//! The member's client. Its calls are encoded beforehand and its answers parsed afterwards, so it takes little CPU.

use std::io::Write;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use anyhow::{Context, anyhow, bail};
use serde_json::{Value, json};
use waypost_client::Client;

use super::kinds::{Call, Plan};
use crate::bench::fences::drive::{Link, Peer, connect};
use crate::bench::fences::waypost::{Waypost, read_response};

const PAUSE_AFTER_REFUSAL: Duration = Duration::from_millis(8);

/// A call's bytes, and a pointer to what its answer must hold.
type Request = (Vec<u8>, (&'static str, Value));

pub struct Member {
    address: String,
    loops: Vec<[Request; 2]>,
}

impl Member {
    /// Makes the member's records. Their rate is lifted for that alone, as if they had taken their time.
    pub async fn prepare(space: &Waypost<'_>, plan: Plan) -> anyhow::Result<Self> {
        space.client.put(&[], &json!({"member_rate_per_s": 0})).await?;
        space.client.put(&["users", "member"], &json!({})).await?;
        let made = space.client.post(&["users", "member", "tokens"], &json!({})).await?;
        let token = made["token"].as_str().context("the member got no token")?;
        let client = Client::new(&format!("http://{}", space.address()), token, space.client.space())?;
        let mut ids = Vec::new();
        for Call { method, path, body, .. } in &plan.records {
            let path: Vec<_> = path.split('/').collect();
            match *method {
                "PUT" => _ = client.put(&path, body).await?,
                _ => ids.extend(client.post(&path, body).await?["id"].as_str().map(str::to_owned)),
            }
        }
        space.client.put(&[], &json!({})).await?;

        let encode = |(number, calls): (usize, [Call; 2])| {
            let id = ids.get(number % ids.len().max(1)).map_or("", String::as_str);
            calls
                .map(|call| (space.request(token, call.method, &call.path.replace("{id}", id), &call.body), call.holds))
        };
        Ok(Self {
            address: space.address().to_owned(),
            loops: plan.loops.into_iter().enumerate().map(encode).collect(),
        })
    }

    pub fn start(self) -> Calls {
        let shared = Arc::new(Shared::default());
        let spawn = |requests: [Request; 2]| {
            let (address, shared) = (self.address.clone(), shared.clone());
            thread::spawn(move || call_in_turn(&address, &requests, &shared))
        };
        Calls { threads: self.loops.into_iter().map(spawn).collect(), shared }
    }
}

#[derive(Default)]
struct Shared {
    is_over: AtomicBool,
    answered: AtomicU64,
    refused: AtomicU64,
}

pub struct Calls {
    threads: Vec<JoinHandle<anyhow::Result<bool>>>,
    shared: Arc<Shared>,
}

pub struct Answers {
    pub answered: u64,
    pub refused: u64,
    /// Of the last that each connection got. It is false if calls were made and none was answered.
    pub are_right: bool,
}

impl Calls {
    /// A call that outlasts the patience is left to end with the server.
    pub fn finish(mut self, patience: Duration) -> anyhow::Result<Answers> {
        self.shared.is_over.store(true, Relaxed);
        let started = Instant::now();
        while started.elapsed() < patience && !self.threads.iter().all(JoinHandle::is_finished) {
            thread::sleep(PAUSE_AFTER_REFUSAL);
        }
        let mut are_right = self.threads.is_empty() || self.shared.answered.load(Relaxed) > 0;
        for thread in self.threads.drain(..).filter(JoinHandle::is_finished) {
            are_right &= thread.join().map_err(|_| anyhow!("the member's client panicked"))??;
        }
        let (answered, refused) = (self.shared.answered.load(Relaxed), self.shared.refused.load(Relaxed));
        Ok(Answers { answered, refused, are_right })
    }
}

impl Drop for Calls {
    fn drop(&mut self) {
        self.shared.is_over.store(true, Relaxed);
    }
}

/// Returns whether the last answer was right.
fn call_in_turn(address: &str, requests: &[Request; 2], shared: &Shared) -> anyhow::Result<bool> {
    let (mut link, mut turn, mut last) = (connect(address)?, 0, None);
    let call = |link: &mut Link, request: &[u8]| {
        link.get_mut().write_all(request)?;
        read_response(link)
    };
    loop {
        let (request, holds) = &requests[turn];
        match call(&mut link, request) {
            Ok((200 | 201, body)) => {
                shared.answered.fetch_add(1, Relaxed);
                (turn, last) = (1 - turn, Some((body, holds)));
            }
            Ok((429 | 503, _)) => {
                shared.refused.fetch_add(1, Relaxed);
                thread::sleep(PAUSE_AFTER_REFUSAL);
            }
            Ok((status, body)) => bail!("the member was answered {status}: {body}"),
            // A server that refuses a call without reading its body may hang up.
            Err(_) if !shared.is_over.load(Relaxed) => {
                thread::sleep(PAUSE_AFTER_REFUSAL);
                link = connect(address)?;
            }
            Err(_) => {}
        }
        if shared.is_over.load(Relaxed) {
            let Some((body, (pointer, value))) = last else { return Ok(true) };
            return Ok(serde_json::from_str::<Value>(&body)?.pointer(pointer) == Some(value));
        }
    }
}

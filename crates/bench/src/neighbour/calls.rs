//! The calls that members make while the movers are timed. One thread makes them all, and waits as long as it is told.

use std::thread::{self, JoinHandle};
use std::time::Duration;

use anyhow::anyhow;
use futures_util::future::try_join_all;
use serde_json::Value;
use tokio::sync::watch;
use tokio::time::sleep;
use tokio::{runtime, select};

use super::connection::{Answer, Connection};

/// An answer can be megabytes long, so only this many connections keep their last one to be checked.
const CHECKED_CONNECTIONS: usize = 16;
const PAUSE_AFTER_HANG_UP: Duration = Duration::from_millis(100);

pub struct Request {
    pub bytes: Vec<u8>,
    /// A pointer into the answer, and what must be there.
    pub holds: (&'static str, Value),
}

/// One connection's two calls, made in turn, since saving a record as it is costs nothing.
pub type Turns = [Request; 2];

/// Dropping it ends the calls.
pub struct Calls {
    thread: JoinHandle<anyhow::Result<Answers>>,
    is_over: watch::Sender<bool>,
}

#[derive(Default)]
pub struct Answers {
    pub answered: u64,
    /// The calls refused with 429 or 503, with `over_limit`, or by hanging up.
    pub refused: u64,
    /// Of the last answers that were checked. It is false if calls were to be made and none was answered.
    pub are_right: bool,
}

impl Calls {
    /// A call that outlasts the end by the patience is left to end with the server.
    pub fn start(address: &str, connections: Vec<Turns>, patience: Duration) -> Self {
        let (address, (is_over, watcher)) = (address.to_owned(), watch::channel(false));
        let call_all = move || {
            let callers = connections.iter().enumerate().map(|(number, turns)| {
                let (connection, is_over) = (Connection::to(&address), watcher.clone());
                Caller { connection, is_over, patience, is_checked: number < CHECKED_CONNECTIONS }.call_in_turn(turns)
            });
            let all = runtime::Builder::new_current_thread().enable_all().build()?.block_on(try_join_all(callers))?;
            let answered = all.iter().map(|each| each.answered).sum();
            let are_right = (all.is_empty() || answered > 0) && all.iter().all(|each| each.are_right);
            Ok(Answers { answered, refused: all.iter().map(|each| each.refused).sum(), are_right })
        };
        Self { thread: thread::spawn(call_all), is_over }
    }

    pub fn finish(self) -> anyhow::Result<Answers> {
        self.is_over.send_replace(true);
        self.thread.join().map_err(|_| anyhow!("the members' client panicked"))?
    }
}

struct Caller {
    connection: Connection,
    is_over: watch::Receiver<bool>,
    patience: Duration,
    is_checked: bool,
}

impl Caller {
    async fn call_in_turn(mut self, turns: &Turns) -> anyhow::Result<Answers> {
        let (mut answers, mut turn, mut last) = (Answers::default(), 0, None);
        while let Some(answer) = self.call(&turns[turn]).await {
            let mut wait = Duration::ZERO;
            match answer {
                Ok(answer) if answer.is_success() => {
                    answers.answered += 1;
                    (last, turn) = (Some((answer, &turns[turn].holds)), 1 - turn);
                }
                Ok(Answer { status: 429 | 503, retry_after, .. }) => {
                    (answers.refused, wait) = (answers.refused + 1, retry_after);
                }
                // The same call would pass its budget of steps again.
                Ok(answer) if answer.has_code("over_limit") => {
                    (answers.refused, turn) = (answers.refused + 1, 1 - turn)
                }
                Ok(answer) => return Err(answer.unexpected()),
                // A server that refuses a call without reading its body may hang up.
                Err(_) => (answers.refused, wait) = (answers.refused + 1, PAUSE_AFTER_HANG_UP),
            }
            select! {
                biased;
                _ = self.is_over.wait_for(|is_over| *is_over) => break,
                () = async { if !wait.is_zero() { sleep(wait).await } } => {}
            }
        }
        let is_right = |(answer, (pointer, value)): (Answer, &(&str, Value))| {
            let json = answer.json();
            let found = json.pointer(pointer);
            // A query that ran out of steps says so, and counts fewer.
            found == Some(value) || (json["partial"] == true && found.and_then(Value::as_u64) < value.as_u64())
        };
        Ok(Answers { are_right: last.filter(|_| self.is_checked).is_none_or(is_right), ..answers })
    }

    /// `None` if no answer came within the patience after the end.
    async fn call(&mut self, request: &Request) -> Option<anyhow::Result<Answer>> {
        let give_up = async {
            _ = self.is_over.wait_for(|is_over| *is_over).await;
            sleep(self.patience).await;
        };
        select! {
            answer = self.connection.call(&request.bytes, self.is_checked) => Some(answer),
            () = give_up => None,
        }
    }
}

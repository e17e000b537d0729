//! Visitors who walk from room to room and leave notes, a guard who watches them, and a record of all they were told.

mod check;

use std::{
    sync::atomic::{AtomicUsize, Ordering},
    thread,
};

use serde_json::{Value, json};

use crate::support::{Answer, Api, Server, wait_until};

/// Checkpoints and sweeps are under way most of the time.
pub const BUSY_FLAGS: [&str; 4] = ["--checkpoint-bytes", "3000", "--sweep-interval-s", "0.05"];

const WALKERS: usize = 4;
const ROOMS: usize = 5;
const MAX_CALLS_PER_ROUND: usize = 100_000;

pub struct Load {
    walkers: Vec<Walker>,
    /// What the guard has read, in order.
    guard_read: Vec<Value>,
}

#[derive(Default)]
struct Walker {
    id: String,
    /// How many moves were answered. The next may have been applied too.
    moves: usize,
    /// The ids of the publications, and the texts of the comments, that were answered.
    notes: Vec<String>,
    comments: Vec<String>,
    /// The notifications in the answers to the moves.
    told: Vec<Value>,
}

fn room(step: usize) -> String {
    format!("room{}", step % ROOMS)
}

impl Load {
    pub fn set_up(server: &Server) -> Self {
        let api = Api::admin(server);
        for room in (0..ROOMS).map(room) {
            api.call("PUT", &format!("/places/{room}"), json!({}));
            api.call("PUT", &format!("/publications/work-in-{room}"), json!({"topics": ["art"], "places": [room]}));
        }
        api.call("PUT", "/publications/guestbook", json!({"topics": ["notes"]}));
        api.call("PUT", "/users/guard", json!({"role": "service"}));
        api.call("PUT", "/users/guard/subscriptions/doors", json!({"type": "presence"}));
        let walkers = (0..WALKERS).map(|number| {
            let id = format!("walker{number}");
            api.call("PUT", &format!("/users/{id}"), json!({}));
            api.call("PUT", &format!("/users/{id}/subscriptions/art"), json!({"type": "content", "topic": "art"}));
            Walker { id, ..Walker::default() }
        });
        Self { walkers: walkers.collect(), guard_read: Vec::new() }
    }

    /// Once `moves` more have been answered, `end` must end the server. Gives what each walker got in place of a success.
    pub fn run(&mut self, server: &mut Server, moves: usize, end: impl FnOnce(&mut Server)) -> Vec<Option<Answer>> {
        let (api, answered) = (Api::admin(server), AtomicUsize::new(0));
        thread::scope(|scope| {
            scope.spawn(|| follow_guard(&api, &mut self.guard_read));
            let walking = self.walkers.iter_mut().map(|walker| scope.spawn(|| walker.walk(&api, &answered)));
            let walking: Vec<_> = walking.collect();
            let is_enough = || answered.load(Ordering::SeqCst) >= moves;
            wait_until("enough was answered", || is_enough() || walking.iter().any(|walker| walker.is_finished()));
            if !is_enough() {
                server.kill();
                let endings: Vec<_> = walking.into_iter().map(|walker| walker.join()).collect();
                panic!("the load ended early with {endings:?}; the log:\n{}", server.log());
            }
            end(server);
            walking.into_iter().map(|walker| walker.join().unwrap()).collect()
        })
    }
}

impl Walker {
    fn walk(&mut self, api: &Api, answered: &AtomicUsize) -> Option<Answer> {
        for _ in 0..MAX_CALLS_PER_ROUND {
            if let Err(ending) = self.step(api, answered) {
                return ending;
            }
        }
        panic!("the server went on answering");
    }

    /// A move that got no answer is made again in the next round, which changes nothing if it had been applied.
    fn step(&mut self, api: &Api, answered: &AtomicUsize) -> Result<(), Option<Answer>> {
        let call = |method, path: &str, body| match api.try_call(method, path, &body) {
            Some(Answer { status: 200..300, body, .. }) => Ok(body),
            other => Err(other),
        };
        let moved = call("POST", &format!("/users/{}/location", self.id), json!({"place": room(self.moves)}))?;
        self.moves += 1;
        self.told.extend_from_slice(moved["notifications"].as_array().unwrap());
        answered.fetch_add(1, Ordering::SeqCst);

        let name = format!("{}-{}", self.id, self.moves);
        if self.moves.is_multiple_of(3) {
            call("PUT", &format!("/publications/{name}"), json!({"topics": ["notes"], "text": name}))?;
            self.notes.push(name);
        } else if self.moves.is_multiple_of(4) {
            call("POST", "/publications/guestbook/comments", json!({"text": name}))?;
            self.comments.push(name);
        }
        Ok(())
    }
}

fn follow_guard(api: &Api, read: &mut Vec<Value>) {
    for _ in 0..MAX_CALLS_PER_ROUND {
        let path = format!("/users/guard/inbox?after={}&wait_s=1", read.len());
        let Some(Answer { status: 200, body, .. }) = api.try_call("GET", &path, &Value::Null) else { return };
        read.extend_from_slice(body["notifications"].as_array().unwrap());
    }
}

//! A cluster whose nodes are named by their places in the list.

use std::sync::atomic::{AtomicBool, Ordering};

use serde_json::{Value, json};
use tempfile::TempDir;
use waypost_loopback::NatsServers;

use crate::support::{Api, PATIENCE, Server, wait_until};

pub struct Nodes {
    pub all: Vec<Server>,
    pub nats: NatsServers,
    flags: Vec<String>,
}

pub fn start_nats(count: usize) -> NatsServers {
    NatsServers::start(count, TempDir::new().unwrap(), "").unwrap()
}

impl Nodes {
    /// On one NATS server, which is enough unless it is to fail.
    pub fn start(count: usize, flags: &[&str]) -> Self {
        Self::start_on(start_nats(1), count, flags)
    }

    pub fn start_on(nats: NatsServers, count: usize, flags: &[&str]) -> Self {
        let mut nodes = Self { all: Vec::new(), nats, flags: flags.iter().map(|flag| flag.to_string()).collect() };
        (0..count).for_each(|_| _ = nodes.add(&[]));
        nodes
    }

    /// It has an empty folder. Returns its place, once the others know of it.
    pub fn add(&mut self, more_flags: &[&str]) -> usize {
        self.add_with(more_flags, &[])
    }

    pub fn add_with(&mut self, more_flags: &[&str], environment: &[(&str, &str)]) -> usize {
        let (place, urls) = (self.all.len(), self.nats.urls());
        let name = place.to_string();
        let own = ["--nats", &urls, "--node-name", &name];
        let flags = Vec::from_iter(
            own.into_iter().chain(self.flags.iter().map(String::as_str)).chain(more_flags.iter().copied()),
        );
        self.all.push(Server::start_with(&flags, environment));
        wait_until("it has heard itself", || {
            self.status(place)["nodes"].as_array().unwrap().iter().any(|node| node["name"] == name)
        });
        place
    }

    pub fn admin(&self, node: usize) -> Api {
        Api::admin(&self.all[node])
    }

    pub fn status(&self, node: usize) -> Value {
        self.admin(node).below("").get("/v1/cluster")
    }

    /// As that node has heard of it.
    pub fn space(&self, node: usize, id: &str) -> Value {
        self.status(node)["spaces"]
            .as_array()
            .unwrap()
            .iter()
            .find(|space| space["id"] == id)
            .cloned()
            .unwrap_or_default()
    }

    pub fn owner(&self, asked: usize, space: &str) -> usize {
        let mut owner = None;
        wait_until("the space has an owner", || {
            owner = self.space(asked, space)["owner"].as_str().map(|name| name.parse().unwrap());
            owner.is_some()
        });
        owner.unwrap()
    }

    /// The owner of `default`, and another node.
    pub fn owner_and_other(&self) -> (usize, usize) {
        let owner = self.owner(0, "default");
        (owner, (owner + 1) % self.all.len())
    }

    pub fn metric(&self, node: usize, name: &str) -> f64 {
        self.admin(node).metric(name)
    }

    /// Sends a message to NATS as another client would, and gives the answer.
    pub fn ask_nats(&self, subject: &str, payload: &str) -> Value {
        serde_json::from_str(&self.nats.servers[0].ask(subject, payload, PATIENCE).unwrap()).unwrap()
    }

    /// NATS' own account of a stream.
    pub fn stream(&self, name: &str) -> Value {
        self.ask_nats(&format!("$JS.API.STREAM.INFO.{name}"), "")["state"].clone()
    }

    pub fn journal_name(&self, node: usize, space: &str) -> String {
        format!("waypost-space-{}", self.space(node, space)["number"])
    }
}

/// Makes a hall and Ann, who subscribes to everything. Gives her token.
pub fn admit_ann(admin: &Api) -> String {
    admin.call("PUT", "", json!({"member_rate_per_s": 0}));
    admin.call("PUT", "/places/hall", json!({}));
    let token = admin.enrol("ann", json!({}));
    admin.call("PUT", "/users/ann/subscriptions/all", json!({"type": "content"}));
    token
}

pub fn broadcast(admin: &Api, title: &str) {
    admin.call("POST", "/publications", json!({"topics": ["news"], "title": title}));
}

pub fn titles(notifications: &[Value]) -> Vec<&str> {
    notifications.iter().map(|each| each["items"][0]["title"].as_str().unwrap()).collect()
}

/// For a call that may be made twice.
#[track_caller]
pub fn once_available(api: &Api, method: &str, path: &str, body: Value) {
    wait_until("a call is taken", || api.try_call(method, path, &body).unwrap().status != 503);
    api.call(method, path, body);
}

/// Sets a flag when it is dropped, so that a test's threads end even if it panics.
pub struct Raise<'a>(pub &'a AtomicBool);

impl Drop for Raise<'_> {
    fn drop(&mut self) {
        self.0.store(true, Ordering::SeqCst);
    }
}

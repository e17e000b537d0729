//! Three nodes and their NATS servers, and what can be done to them.

use std::{fs, sync::RwLock, time::Duration};

use rand::{RngExt, rngs::StdRng};
use rustix::process::Signal;
use serde_json::json;
use waypost_loopback::NatsServers;

use super::links::Links;
use crate::{
    clocks::{Clock, YEAR_S},
    nodes::start_nats,
    support::{Api, Server, wait_until},
};

pub const NODES: usize = 3;

macro_rules! faults {
    ($($name:ident,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        pub enum Fault {
            $($name,)*
        }

        impl Fault {
            pub const ALL: [Self; [$(Fault::$name),*].len()] = [$(Self::$name),*];
        }
    };
}

faults! {
    KillOwner,
    PauseOwner,
    KillFollower,
    PauseFollower,
    KillNats,
    PauseNats,
    WipeOwner,
    CutOwner,
    CutFollower,
    DelayLinks,
    SkewClock,
    WrongClock,
    KillInHandover,
    KillInSnapshot,
}

pub struct World<'a> {
    pub nodes: Vec<Server>,
    pub links: Vec<Links>,
    nats: NatsServers,
    /// Where the clients find the nodes.
    apis: &'a RwLock<Vec<Api>>,
    clocks: Vec<Clock>,
    wrong_clock: Option<usize>,
    /// What `mend` must start again.
    dead_node: Option<usize>,
    dead_nats: Option<usize>,
}

impl<'a> World<'a> {
    pub fn start(nats_servers: usize, timeout_s: &str, apis: &'a RwLock<Vec<Api>>) -> Self {
        let (nats, clocks) = (start_nats(nats_servers), Vec::from_iter((0..NODES).map(|_| Clock::at(0))));
        let links = Vec::from_iter((0..NODES).map(|_| Links::to(nats.servers.iter().map(|server| server.port))));
        let start_node = |(node, links): (usize, &Links)| {
            let name = node.to_string();
            let flags = ["--nats", &links.urls, "--node-name", &name, "--node-timeout-s", timeout_s];
            let environment = [("WAYPOST_SNAPSHOT_BYTES", "200000"), ("WAYPOST_HEARTBEAT_S", "0.5")];
            Server::start_with(&flags, &[&clocks[node].environment()[..], &environment].concat())
        };
        let nodes = Vec::from_iter(links.iter().enumerate().map(start_node));
        *apis.write().unwrap() = nodes.iter().map(Api::admin).collect();
        Self { nodes, links, nats, apis, clocks, wrong_clock: None, dead_node: None, dead_nats: None }
    }

    pub fn owner(&self, space: &str) -> usize {
        let mut owner = None;
        wait_until("the nodes agree on an owner", || {
            let mut opinions = self.nodes.iter().map(|node| {
                let status = Api::admin(node).below("").get("/v1/cluster");
                status["spaces"].as_array()?.iter().find(|each| each["id"] == space)?["owner"].as_str()?.parse().ok()
            });
            owner = opinions.next().flatten().filter(|first| opinions.all(|other| other == Some(*first)));
            owner.is_some()
        });
        owner.unwrap()
    }

    /// Returns a node that is unharmed.
    pub fn inflict(&mut self, fault: Fault, space: &str, dice: &mut StdRng) -> usize {
        let (owner, nats) = (self.owner(space), dice.random_range(0..self.nats.servers.len()));
        let follower = (owner + dice.random_range(1..NODES)) % NODES;
        match fault {
            Fault::KillOwner => self.kill(owner),
            Fault::PauseOwner => self.nodes[owner].signal(Signal::STOP),
            Fault::KillFollower => self.kill(follower),
            Fault::PauseFollower => self.nodes[follower].signal(Signal::STOP),
            Fault::KillNats => {
                self.nats.servers[nats].kill();
                self.dead_nats = Some(nats);
            }
            Fault::PauseNats => self.nats.servers[nats].signal(Signal::STOP).unwrap(),
            Fault::WipeOwner => {
                self.kill(owner);
                fs::remove_dir_all(self.nodes[owner].data()).unwrap();
            }
            Fault::CutOwner => self.cut_at(owner, ("PUB waypost.journal.", 1)),
            Fault::CutFollower => self.links[follower].change(|links| links.is_cut = true),
            Fault::DelayLinks => {
                let delay = Duration::from_millis(dice.random_range(20..400));
                [owner, follower].iter().for_each(|node| self.links[*node].change(|links| links.delay = delay));
            }
            // It stays so, and meets the faults that follow.
            Fault::SkewClock => self.clocks[[owner, follower][dice.random_range(0..2)]].set(dice.random_range(-10..10)),
            Fault::WrongClock => {
                self.clocks[owner].set([-YEAR_S, YEAR_S][dice.random_range(0..2)]);
                self.wrong_clock = Some(owner);
                wait_until("it has no space", || {
                    Api::admin(&self.nodes[owner]).metric("waypost_cluster_owned_spaces") == 0.0
                });
            }
            Fault::KillInHandover => {
                // The owner asks its heir to follow, stops its engine, and then asks it to take over.
                self.links[owner].change(|links| links.cut_at = Some(("PUB waypost.nodes.", dice.random_range(1..=2))));
                Api::admin(&self.nodes[follower]).below("").try_call(
                    "POST",
                    &format!("/v1/cluster/nodes/{owner}/drain"),
                    &json!({}),
                );
                self.wait_for_cut(owner);
                self.links[owner].mend();
                self.kill([owner, follower][dice.random_range(0..2)]);
            }
            Fault::KillInSnapshot => {
                let steps = ["PUB $O.waypost-snapshots.C.", "PUB $O.waypost-snapshots.M.", "PUB $JS.API.STREAM.PURGE."];
                self.cut_at(owner, (steps[dice.random_range(0..steps.len())], 1));
                self.kill(owner);
            }
        }
        NODES - owner - follower
    }

    fn cut_at(&self, node: usize, moment: (&'static str, usize)) {
        self.links[node].change(|links| links.cut_at = Some(moment));
        self.wait_for_cut(node);
    }

    /// It may never come, if the node loses its spaces first.
    fn wait_for_cut(&self, node: usize) {
        let owns_any = || Api::admin(&self.nodes[node]).metric("waypost_cluster_owned_spaces") > 0.0;
        wait_until("the moment has come", || self.links[node].change(|links| links.is_cut) || !owns_any());
    }

    fn kill(&mut self, node: usize) {
        self.nodes[node].kill();
        self.dead_node = Some(node);
    }

    pub fn mend(&mut self) {
        self.links.iter().for_each(Links::mend);
        self.nodes.iter_mut().for_each(|node| node.signal(Signal::CONT));
        self.nats.servers.iter_mut().for_each(|server| server.signal(Signal::CONT).unwrap());
        self.wrong_clock.take().into_iter().for_each(|node| self.clocks[node].set(0));
        if let Some(nats) = self.dead_nats.take() {
            self.nats.servers[nats].restart().unwrap();
        }
        if let Some(node) = self.dead_node.take() {
            self.nodes[node].restart();
            self.apis.write().unwrap()[node] = Api::admin(&self.nodes[node]);
        }
        for (name, node) in self.nodes.iter().enumerate() {
            let api = Api::admin(node).below("");
            wait_until("the node is ready", || {
                api.status_of("/readyz") == 200
                    || api.try_call("DELETE", &format!("/v1/cluster/nodes/{name}/drain"), &json!(null)).is_none()
            });
        }
    }
}

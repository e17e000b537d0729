//! Faults are dealt to a cluster under load, and every client's history is checked.
//!
//! `TEST_FAULTS=260 TEST_SEED=1 cargo test --release --test cluster many_faults -- --nocapture` makes a long run, with
//! the default time-out, and prints how long each kind of fault held writes up.

mod clients;
mod history;
mod links;
mod world;

use std::{
    collections::BTreeMap,
    env,
    sync::{RwLock, atomic::AtomicBool},
    thread,
    time::{Duration, Instant},
};

use rand::{RngExt, SeedableRng, rngs::StdRng, seq::SliceRandom};
use serde_json::json;

use self::{
    clients::Clients,
    world::{Fault, NODES, World},
};
use crate::{
    nodes::{Raise, admit_ann, once_available},
    support::{Api, wait_until},
};

struct Trial<'a> {
    seed: u64,
    faults: &'a [Fault],
    nats_servers: usize,
    node_timeout_s: &'a str,
    /// The most that a fault goes on for once writes have resumed.
    lasts: Duration,
    spoils_fence: bool,
}

impl Trial<'_> {
    /// Gives the violations.
    fn run(&self) -> Vec<String> {
        let (apis, is_over) = (RwLock::default(), AtomicBool::new(false));
        let spaces = ["default", "second"].map(|space| Clients::new(space, &apis, &is_over));
        thread::scope(|scope| {
            // Dropped in this order on a panic, so that no client is left waiting on a paused node.
            let mut world = World::start(self.nats_servers, self.node_timeout_s, &apis);
            let ends_the_clients = Raise(&is_over);
            for clients in &spaces {
                once_available(&clients.api(0), "PUT", "", json!({}));
                admit_ann(&clients.api(0));
            }
            world.links.iter().for_each(|links| links.change(|links| links.spoils_fence = self.spoils_fence));
            let threads = Vec::from_iter(
                spaces
                    .iter()
                    .flat_map(|clients| (0..6).map(move |number| (clients, number)))
                    .map(|(clients, number)| scope.spawn(move || play(clients, self.seed * 100 + number, number))),
            );
            self.deal_faults(&mut world, &spaces);
            drop(ends_the_clients);
            threads.into_iter().for_each(|thread| thread.join().unwrap());
            let violations = Vec::from_iter(spaces.iter().flat_map(check));
            if !violations.is_empty() && !self.spoils_fence {
                world.nodes.iter().for_each(|node| println!("{}", node.log()));
            }
            violations
        })
    }

    fn deal_faults(&self, world: &mut World<'_>, spaces: &[Clients<'_>]) {
        let (mut dice, mut waits) = (StdRng::seed_from_u64(self.seed), BTreeMap::<Fault, Vec<f64>>::new());
        for (number, &fault) in self.faults.iter().enumerate() {
            let clients = &spaces[dice.random_range(0..spaces.len())];
            let (unharmed, began) = (world.inflict(fault, clients.space, &mut dice), Instant::now());
            wait_until("writes resume", || clients.write(unharmed));
            waits.entry(fault).or_default().push(began.elapsed().as_secs_f64());
            println!("{number}: {fault:?} in {}, and writes resumed after {:.1?}", clients.space, began.elapsed());
            thread::sleep(self.lasts.mul_f64(dice.random()));
            world.mend();
        }
        for (fault, mut waits) in waits {
            waits.sort_by(f64::total_cmp);
            println!(
                "{fault:?}: {} times, median {:.1} s, longest {:.1} s",
                waits.len(),
                waits[waits.len() / 2],
                waits[waits.len() - 1]
            );
        }
    }
}

fn play(clients: &Clients<'_>, seed: u64, number: u64) {
    match number % 3 {
        0 => clients.repeat(seed, |node| _ = clients.write(node)),
        1 => clients.repeat(seed, |node| clients.read(node)),
        _ => {
            let mut heard = Vec::new();
            clients.repeat(seed, |node| clients.listen(node, &mut heard));
            clients.history.lock().unwrap().heard.push(heard);
        }
    }
}

fn check(clients: &Clients<'_>) -> Vec<String> {
    let inbox_at = |node| {
        let mut inbox = Err(String::new());
        wait_until("the node answers, or says that it never will", || {
            inbox = clients.final_inbox(node);
            inbox.as_ref().err().is_none_or(|cause| cause.contains("stopped"))
        });
        inbox
    };
    let (inboxes, history) = (Vec::from_iter((0..NODES).map(inbox_at)), clients.history.lock().unwrap());
    let (answered, heard) =
        (history.writes.values().flatten().count(), history.heard.iter().map(Vec::len).sum::<usize>());
    let (unanswered, reads) = (history.writes.len() - answered, history.reads.len());
    println!("{}: {answered} writes answered and {unanswered} not, {reads} reads, {heard} heard", clients.space);
    assert!(answered > 0 && reads > 0 && heard > 0);
    history.violations(&inboxes)
}

#[test]
fn many_faults_lose_nothing_double_nothing_and_show_nothing_stale() {
    let number = |name| env::var(name).ok().map(|text| text.parse::<u64>().unwrap());
    let (seed, count) = (number("TEST_SEED").unwrap_or(1), number("TEST_FAULTS"));
    let mut faults =
        Vec::from_iter(Fault::ALL.into_iter().cycle().take(count.map_or(Fault::ALL.len(), |count| count as usize)));
    faults.shuffle(&mut StdRng::seed_from_u64(seed));
    let (node_timeout_s, lasts) =
        if count.is_some() { ("3", Duration::from_secs(6)) } else { ("1", Duration::from_secs(1)) };
    assert_eq!(
        Trial { seed, faults: &faults, nats_servers: 3, node_timeout_s, lasts, spoils_fence: false }.run(),
        [""; 0]
    );
}

#[test]
fn the_checker_fails_when_nats_never_sees_the_fence() {
    let trial = Trial {
        seed: 1,
        faults: &[Fault::CutOwner],
        nats_servers: 1,
        node_timeout_s: "1",
        lasts: Duration::ZERO,
        spoils_fence: true,
    };
    let violations = trial.run();
    assert!(violations.iter().any(|violation| violation.contains("its journal breaks at record")), "{violations:?}");
}

#[test]
fn a_call_that_was_given_up_does_not_land_after_its_undoing() {
    let apis = RwLock::default();
    let mut world = World::start(1, "1", &apis);
    let owner = world.owner("default");
    let [admin, follower] = [owner, (owner + 1) % NODES].map(|node| Api::admin(&world.nodes[node]));
    let ann = Api::new(&world.nodes[(owner + 1) % NODES], &admit_ann(&follower));
    world.links[(owner + 1) % NODES].change(|links| links.is_cut = true);
    assert_eq!(ann.refusal("POST", "/users/me/location", json!({"place": "hall"})), "503 unavailable");
    admin.call("POST", "/users/ann/location", json!({"gone": true}));
    world.mend();
    once_available(&follower, "PUT", "/places/attic", json!({}));
    assert_eq!(admin.status_of("/users/ann/location"), 404);
}

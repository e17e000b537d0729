//! Spaces change hands, planned or not.

use std::{
    sync::atomic::{AtomicBool, AtomicUsize, Ordering},
    thread,
};

use rustix::process::Signal;
use serde_json::{Value, json};

use crate::{
    nodes::{Nodes, Raise, admit_ann, broadcast, once_available, start_nats, titles},
    support::{Api, REACHING, Receiver, Socket, wait_until},
};

#[test]
fn after_a_kill_a_timer_fires_once_a_channel_goes_on_and_a_client_resumes() {
    let (mut nodes, receiver) =
        (Nodes::start(2, &[&REACHING[..], &["--node-timeout-s", "2"]].concat()), Receiver::start());
    let (owner, other) = nodes.owner_and_other();
    let (admin, token) = (nodes.admin(other), admit_ann(&nodes.admin(other)));
    admin.call("PUT", "/users/ann/channels/hook", receiver.webhook("/hook", json!({"default": true})));
    let mut socket = Socket::open(&nodes.all[owner], Some(&token)).unwrap();
    socket.call(json!({"op": "listen"}));
    receiver.answer(|_| 500);
    broadcast(&admin, "before");
    let last_seen = socket.next()["next"].clone();
    let soon = jiff::Timestamp::now() + jiff::SignedDuration::from_millis(700);
    admin.call("POST", "/publications", json!({"topics": ["news"], "title": "timed", "starts_at": soon.to_string()}));

    nodes.all[owner].kill();
    receiver.answer(|_| 200);
    let sent = || {
        let taken = receiver.taken("/hook", 1);
        let mut titles = titles(taken.as_array().unwrap());
        // The dead owner's last try may have been taken too.
        titles.dedup();
        titles.join(" ")
    };
    wait_until("both are sent", || sent() == "before timed");
    nodes.all[owner].restart();
    broadcast(&nodes.admin(owner), "after");
    let mut socket = Socket::open(&nodes.all[other], Some(&token)).unwrap();
    socket.call(json!({"op": "listen", "after": last_seen}));
    assert_eq!(titles(socket.next()["notifications"].as_array().unwrap()), ["timed", "after"]);
}

#[test]
fn a_paused_owner_that_wakes_answers_nothing_from_before() {
    let mut nodes = Nodes::start(2, &["--node-timeout-s", "2"]);
    let (owner, other) = nodes.owner_and_other();
    let ann = Api::new(&nodes.all[owner], &admit_ann(&nodes.admin(owner)));
    nodes.all[owner].signal(Signal::STOP);
    once_available(&nodes.admin(other), "PUT", "/places/attic", json!({}));
    nodes.admin(other).call("DELETE", "/users/ann", Value::Null);
    let asked = ann.send("GET", "/users/me", b"").unwrap();
    nodes.all[owner].signal(Signal::CONT);
    assert!([401, 503].contains(&asked.answer().unwrap().status));
    wait_until("it follows", || ann.status_of("/users/me") == 401);
}

#[test]
fn handovers_fail_no_call_close_no_socket_and_send_nothing_twice() {
    let (mut nodes, receiver) = (Nodes::start(3, &REACHING), Receiver::start());
    let token = admit_ann(&nodes.admin(0));
    nodes.admin(0).call("PUT", "/users/ann/channels/hook", receiver.webhook("/hook", json!({"default": true})));
    let mut socket = Socket::open(&nodes.all[0], Some(&token)).unwrap();
    socket.call(json!({"op": "listen"}));
    let (sent, is_over, writers) = (AtomicUsize::new(0), AtomicBool::new(false), [0, 1].map(|node| nodes.admin(node)));
    thread::scope(|scope| {
        let writer = scope.spawn(|| {
            while !is_over.load(Ordering::SeqCst) {
                let number = sent.load(Ordering::SeqCst);
                broadcast(&writers[number % 2], &number.to_string());
                sent.fetch_add(1, Ordering::SeqCst);
            }
        });
        let _ends_the_writer = Raise(&is_over);
        let let_some_through = || {
            let before = sent.load(Ordering::SeqCst);
            wait_until("more are sent", || sent.load(Ordering::SeqCst) > before + 4 || writer.is_finished());
        };
        for node in ["0", "1", "2"] {
            let_some_through();
            nodes.all[2].run(&["cluster", "drain", node]).success();
            assert_eq!(nodes.admin(node.parse().unwrap()).below("").status_of("/readyz"), 503);
            nodes.all[2].run(&["cluster", "drain", node, "--undo"]).success();
        }
        // So that the node which is stopped has the space.
        for flags in [&[][..], &["--undo"]] {
            ["0", "1"]
                .iter()
                .for_each(|node| _ = nodes.all[2].run(&[&["cluster", "drain", node], flags].concat()).success());
        }
        assert!(nodes.all[2].terminate().success());
        let_some_through();
    });
    let expected = Vec::from_iter((0..sent.into_inner()).map(|number| number.to_string()));
    let mut heard = Vec::new();
    while heard.len() < expected.len() {
        heard.extend_from_slice(socket.next()["notifications"].as_array().unwrap());
    }
    assert_eq!(titles(&heard), expected);
    assert_eq!(titles(receiver.taken("/hook", expected.len()).as_array().unwrap()), expected);
}

#[test]
fn with_no_quorum_calls_get_503_and_sockets_close_until_nats_is_back() {
    let mut nodes = Nodes::start_on(start_nats(3), 2, &[]);
    let (admin, token) = (nodes.admin(1), admit_ann(&nodes.admin(0)));
    broadcast(&admin, "before");
    let mut socket = Socket::open(&nodes.all[1], Some(&token)).unwrap();
    nodes.nats.servers[..2].iter_mut().for_each(|server| server.kill());

    let refused = admin.try_call("PUT", "/places/attic", &json!({})).unwrap();
    assert_eq!((refused.status, refused.header("retry-after")), (503, Some("1")));
    assert_eq!(socket.next(), json!({"closed": 4503}));
    assert_eq!(
        ["/readyz", "/v1/spaces/default", "/healthz"].map(|path| admin.below("").status_of(path)),
        [503, 503, 200]
    );
    assert!(nodes.all[1].run(&["cluster", "status"]).success().contains("cannot reach NATS"));

    nodes.nats.servers[..2].iter_mut().for_each(|server| server.restart().unwrap());
    for node in 0..2 {
        once_available(&nodes.admin(node), "PUT", "/places/attic", json!({}));
        assert_eq!(nodes.admin(node).below("").status_of("/readyz"), 200);
        assert_eq!(titles(&nodes.admin(node).inbox("ann")), ["before"]);
    }
}

#[test]
fn a_node_that_joins_is_given_spaces_on_request_and_unasked() {
    let mut nodes = Nodes::start(1, &["--node-timeout-s", "2"]);
    (1..6).for_each(|number| _ = nodes.admin(0).below("").call("PUT", &format!("/v1/spaces/s{number}"), json!({})));
    let owned = |nodes: &Nodes| {
        Vec::from_iter(nodes.status(0)["nodes"].as_array().unwrap().iter().map(|node| node["spaces"].clone()))
    };
    nodes.add(&[]);
    wait_until("the first has heard of the second", || owned(&nodes) == [6, 0]);
    assert!(nodes.all[0].run(&["cluster", "rebalance", "--dry-run"]).success().ends_with("would move 3 spaces\n"));
    assert_eq!(nodes.all[0].run(&["cluster", "rebalance", "--json"]).json_lines().len(), 3);
    wait_until("they have moved", || owned(&nodes) == [3, 3]);
    nodes.add(&[]);
    wait_until("the cluster evens itself out", || owned(&nodes) == [2, 2, 2]);
    assert_eq!(nodes.metric(2, "waypost_cluster_nodes_needed"), 1.0);
}

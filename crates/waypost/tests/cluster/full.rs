//! A NATS that has reached its `max_file_store`.

use std::fs;

use serde_json::{Value, json};
use waypost_loopback::NatsServers;

use crate::{
    nodes::{Nodes, once_available, start_nats},
    support::wait_until,
};

fn restart_with_limit(nats: &mut NatsServers, limit: &str) {
    for server in &mut nats.servers {
        let file = server.folder().join("nats.conf");
        let old = fs::read_to_string(&file).unwrap();
        let jetstream = format!("jetstream {{ store_dir: data, sync_interval: always, max_file_store: {limit} }}");
        let lines = old.lines().map(|line| if line.starts_with("jetstream") { &jetstream } else { line });
        fs::write(file, Vec::from_iter(lines).join("\n")).unwrap();
        server.restart().unwrap();
    }
}

/// One NATS server refuses each write. One of three says so once, and then its streams have no leader.
#[test]
fn a_full_nats_is_named_by_every_node_and_more_room_mends_it() {
    for nats_servers in [1, 3] {
        let mut nats = start_nats(nats_servers);
        restart_with_limit(&mut nats, "2MB");
        let mut nodes = Nodes::start_on(nats, 2, &[]);
        let admins = [nodes.admin(0), nodes.admin(1)];
        once_available(&admins[0], "GET", "", Value::Null);
        let upload = admins[0].send("POST", "/attachments", &vec![1; 4 << 20]).unwrap().answer().unwrap();
        let is_named = |body: &Value| body["detail"].as_str().is_some_and(|detail| detail.contains("NATS is full"));
        assert!(upload.status == 503 && is_named(&upload.body), "{upload:?}");
        for admin in &admins {
            wait_until("a write is told why", || {
                is_named(&admin.try_call("PUT", "/places/hall", &json!({})).unwrap().body)
            });
        }
        restart_with_limit(&mut nodes.nats, "100MB");
        once_available(&admins[1], "PUT", "/places/hall", json!({}));
    }
}

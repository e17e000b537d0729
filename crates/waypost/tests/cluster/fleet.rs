//! History, states, searches and links on a node that does not own the space.

use serde_json::json;

use crate::{
    nodes::{Nodes, admit_ann, once_available},
    support::Api,
};

#[test]
fn a_fleet_is_read_on_a_new_node_and_carries_on_when_the_owner_is_killed() {
    let mut nodes = Nodes::start(1, &[]);
    let admin = nodes.admin(0);
    admit_ann(&admin);
    admin.call("PATCH", "", json!({"track_retention_s": 3600}));
    admin.call(
        "PUT",
        "/users/ann/subscriptions/fast",
        json!({"type": "state", "holds": "user.context.speed_mps > 25"}),
    );
    admin.call("POST", "/users/ann/location", json!({"lat": 10, "lon": 20, "context": {"speed_mps": 30}}));
    let link = admin.call("POST", "/users/ann/links", json!({}));

    let other = nodes.add(&[]);
    let admin = nodes.admin(other);
    assert_eq!(admin.get("/locations?lat=10&lon=20&filter=user.context.speed_mps%3E25")["items"][0]["user"], "ann");
    assert_eq!(Api::new(&nodes.all[other], link["token"].as_str().unwrap()).get("/link")["location"]["lat"], 10.0);

    nodes.all[0].kill();
    once_available(&admin, "PUT", "/places/depot", json!({}));
    admin.call("POST", "/users/ann/location", json!({"lat": 10.001, "lon": 20}));
    assert_eq!(Vec::from_iter(admin.list("/users/ann/track").iter().map(|fix| fix["lat"].clone())), [10.0, 10.001]);
    assert_eq!(Vec::from_iter(admin.inbox("ann").iter().map(|each| each["event"].clone())), ["began", "ended"]);
}

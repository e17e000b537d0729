//! Alerts and sources, when the node that is asked does not own the space.

use serde_json::json;

use crate::{
    nodes::{Nodes, admit_ann, once_available},
    support::{REACHING, Receiver, wait_until},
};

#[test]
fn an_alert_and_its_source_carry_on_when_their_owner_is_killed() {
    let (mut nodes, agency) = (Nodes::start(2, &REACHING), Receiver::start());
    let (owner, other) = nodes.owner_and_other();
    let admin = nodes.admin(other);
    admit_ann(&admin);
    admin.call("PUT", "/users/ann/addresses/home", json!({"lat": 10, "lon": 20}));
    let area = json!({"geometry": {"type": "Point", "coordinates": [20, 10]}, "radius_m": 100});
    admin.call("PUT", "/publications/fire", json!({"topics": ["alerts"], "area": area, "priority": "critical"}));
    assert_eq!(admin.get("/users/ann/alerts")["items"][0]["address"], "home");
    agency.serve_file("/feed", "<rss><channel/></rss>");
    admin.call(
        "PUT",
        "/sources/weather",
        json!({"type": "cap", "url": format!("{}/feed", agency.url), "every_s": 3600}),
    );
    wait_until("it is polled", || admin.get("/sources/weather")["health"]["status"] == "ok");
    assert_eq!(agency.tries("/feed").len(), 1);

    nodes.all[owner].kill();
    once_available(&admin, "POST", "/publications/fire/cancel", json!({"title": "Over"}));
    wait_until("the new owner polls", || agency.tries("/feed").len() == 2);
    assert_eq!(
        Vec::from_iter(admin.list("/publications/fire/deliveries").iter().map(|row| row["revision"].clone())),
        [1, 2]
    );
}

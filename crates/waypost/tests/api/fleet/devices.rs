use serde_json::{Value, json};

use super::{column, depot_with, go, minute};
use crate::support::Api;

#[test]
fn a_tokens_device_is_ranked_after_a_restart_and_in_the_track_whatever_the_order_of_arrival() {
    let mut venue = depot_with(&[], json!({"track_retention_s": 604_800}));
    venue.admin.call("PUT", "/users/ann/devices/tracker", json!({"priority": 1, "external_id": "356307042441013"}));
    let token = venue.ann.call("POST", "/users/me/tokens", json!({"device": "phone"}))["token"].clone();
    assert_eq!(go(&venue.ann, 0.0, json!({"device": "tracker", "at": minute(0)})), "applied");
    venue.restart();
    let phone = Api::new(&venue.server, token.as_str().unwrap());
    let statuses = [2, 6, 8, 20].map(|at| go(&phone, 170.0, json!({"device": "tracker", "at": minute(at)})));
    assert_eq!(statuses, ["outranked", "applied", "applied", "applied"]);

    assert_eq!(go(&venue.ann, 0.0, json!({"device": "tracker", "at": minute(4)})), "stale");
    let track = venue.ann.list("/users/me/track?limit=1");
    assert_eq!(column(&track, "at"), json!([minute(0), minute(4), minute(20)]));
    assert_eq!(column(&track, "device"), json!(["tracker", "tracker", "phone"]));
    assert_eq!(venue.ann.list("/users/me/track?device=phone").len(), 4);
    assert_eq!(venue.ann.get(&format!("/users/me/location?at={}", minute(9)))["at"], minute(4));
}

#[test]
fn a_driver_cannot_displace_the_offices_tracker_now_or_in_the_past() {
    let venue = depot_with(&[], json!({"track_retention_s": 604_800}));
    venue.ann.call("PUT", "/users/me/devices/phone", json!({}));
    venue.admin.call("PUT", "/users/ann/devices/tracker", json!({"priority": 1}));
    assert_eq!(venue.ann.refusal("PUT", "/users/me/devices/phone", json!({"priority": 9})), "403 forbidden");
    assert_eq!(venue.ann.refusal("DELETE", "/users/me/devices/tracker", Value::Null), "403 forbidden");
    let endless = json!({"stale_after_s": 86_401});
    assert_eq!(venue.admin.refusal("PUT", "/users/ann/devices/phone", endless), "400 invalid_field /stale_after_s");

    // The parked tracker is heard by the name of a place, which adds nothing to the track.
    go(&venue.ann, 0.0, json!({"device": "tracker", "at": minute(0)}));
    for at in (4..80).step_by(4) {
        venue.ann.call("POST", "/users/me/location", json!({"device": "tracker", "place": "depot", "at": minute(at)}));
        assert_eq!(go(&venue.ann, 900.0, json!({"device": "phone", "at": minute(at + 1)})), "outranked");
    }
    assert_eq!(column(&venue.ann.list("/users/me/track"), "at"), json!([minute(0)]));
    assert_eq!(venue.ann.get(&format!("/users/me/location?at={}", minute(90)))["at"], minute(0));
}

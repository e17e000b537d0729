use serde_json::{Value, json};

use crate::{
    support::{Api, wait_until},
    venue::{Venue, ids},
};

fn admit(venue: &Venue) -> (String, Api) {
    let guest = Api::anonymous(&venue.server).call("POST", "/guests", json!({"name": "Gus"}));
    (guest["id"].as_str().unwrap().to_owned(), Api::new(&venue.server, guest["token"].as_str().unwrap()))
}

#[test]
fn anyone_becomes_a_member_at_a_limited_rate_where_guests_are_on_and_can_delete_themself() {
    let venue = Venue::open();
    let nobody = Api::anonymous(&venue.server);
    assert_eq!(nobody.refusal("POST", "/guests", json!({})), "403 forbidden");
    assert_eq!(nobody.below("/v1/spaces/unknown").refusal("POST", "/guests", json!({})), "403 forbidden");
    venue.admin.call("PUT", "", json!({"guests": true, "guests_per_minute": 0.01}));
    assert_eq!(nobody.refusal("POST", "/guests", json!({"role": "service"})), "400 unknown_field /role");

    let (id, guest) = admit(&venue);
    let own = guest.get("/users/me");
    assert_eq!([&own["id"], &own["name"], &own["role"]], [&id, "Gus", "member"]);
    let refused = nobody.try_call("POST", "/guests", &json!({})).unwrap();
    assert_eq!((refused.refusal().as_str(), refused.header("retry-after").is_some()), ("429 rate_limited", true));

    guest.call("DELETE", "/users/me", Value::Null);
    assert_eq!(guest.status_of("/users/me"), 401);
    assert_eq!(ids(&venue.admin.list("/users")), ["ann"]);
}

#[test]
fn an_idle_guest_is_deleted_and_no_one_else() {
    let mut venue = Venue::open();
    venue.admin.call("PUT", "", json!({"guests": true}));
    let (id, _) = admit(&venue);
    venue.restart();
    assert_eq!(ids(&venue.admin.list("/users")), ["ann", &id]);
    venue.admin.call("PUT", "", json!({"guests": true, "guest_idle_s": 1}));
    wait_until("the guest is deleted", || ids(&venue.admin.list("/users")) == ["ann"]);
}

#[test]
fn a_guest_who_holds_a_stream_is_not_idle() {
    let venue = Venue::open();
    venue.admin.call("PUT", "", json!({"guests": true, "guest_idle_s": 3}));
    let (listener, guest) = admit(&venue);
    let _stream = guest.send("GET", "/users/me/stream", b"").unwrap();
    venue.wait_for_streams(1);
    let (later, _) = admit(&venue);
    wait_until("the later guest is deleted", || !ids(&venue.admin.list("/users")).contains(&later.as_str()));
    assert_eq!(ids(&venue.admin.list("/users")), ["ann", &listener]);
}

#[test]
fn a_guest_may_change_their_own_name_and_a_member_may_not() {
    let mut venue = Venue::open();
    venue.admin.call("PUT", "", json!({"guests": true}));
    let (id, guest) = admit(&venue);
    assert_eq!(guest.call("PUT", "/users/me/name", json!({"name": "Gustav"}))["guest"], true);
    assert_eq!(guest.refusal("PUT", "/users/me/name", json!({"name": "x".repeat(257)})), "400 over_limit /name");
    assert_eq!(guest.refusal("PUT", "/users/ann/name", json!({"name": "Gus"})), "403 forbidden");
    assert_eq!(venue.ann.refusal("PUT", "/users/me/name", json!({"name": "The director"})), "403 forbidden");
    assert_eq!(venue.admin.call("PUT", "/users/ann/name", json!({"name": "Ann"}))["name"], "Ann");
    venue.restart();
    assert_eq!(venue.admin.get(&format!("/users/{id}"))["name"], "Gustav");
}

#[test]
fn the_limit_for_one_address_believes_only_trusted_proxies() {
    for (proxies, expected) in
        [("127.0.0.1,10.0.0.0/8", [201, 429, 429, 201, 201, 429]), ("", [201, 429, 429, 429, 429, 429])]
    {
        let venue = Venue::open_with(&["--guests-per-address", "1", "--trusted-proxies", proxies]);
        venue.admin.call("PUT", "", json!({"guests": true}));
        let hops =
            ["192.0.2.1", "192.0.2.9, 192.0.2.1", "192.0.2.1:80, 10.1.2.3", "192.0.2.2", "2001:db8::1", "2001:db8::2"];
        let statuses = hops.map(|hops| {
            let nobody = Api::anonymous(&venue.server).with_header("X-Forwarded-For", hops);
            nobody.try_call("POST", "/guests", &json!({})).unwrap().status
        });
        assert_eq!(statuses, expected, "{proxies}");
    }
}

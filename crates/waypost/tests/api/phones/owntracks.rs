use base64::{Engine, prelude::BASE64_STANDARD};
use serde_json::{Value, json};

use super::{T0, fix, post};
use crate::{support::Api, venue::Venue};

/// As Ann, under a name that is not hers.
fn send(venue: &Venue, message: Value) -> Value {
    let credentials = BASE64_STANDARD.encode(format!("bob:é:{}", venue.anns_token));
    let phone = Api::anonymous(&venue.server).with_header("Authorization", &format!("Basic {credentials}"));
    phone.call("POST", "/phones/owntracks", message)
}

#[test]
fn a_location_gives_a_fix_a_speed_and_a_heading() {
    let venue = Venue::open();
    let message = json!({"_type": "location", "lat": 51.5, "lon": -0.5, "tst": T0, "acc": 12, "vel": 36, "cog": 90, "batt": 7, "new": [1]});
    assert_eq!(send(&venue, message), json!([]));
    assert_eq!(
        venue.anns("location"),
        json!({"places": [], "lat": 51.5, "lon": -0.5, "accuracy_m": 12, "at": "2020-09-13T12:26:40Z"})
    );
    assert_eq!(venue.anns("context"), json!({"speed_mps": 10, "heading_deg": 90, "battery": 7}));

    send(&venue, json!({"_type": "location", "lat": 51.5, "tst": T0 + 600, "vel": -1, "cog": {}}));
    assert_eq!((&venue.anns("location")["lon"], venue.anns("context")), (&json!(0.0), json!({"battery": 7})));
}

#[test]
fn other_messages_move_no_one_and_only_an_encrypted_one_is_a_loss() {
    let venue = Venue::open();
    for kind in ["waypoint", "transition", "lwt", "status", "of the future"] {
        assert_eq!(send(&venue, json!({"_type": kind, "lat": 1, "lon": 2, "tst": T0})), json!([]));
    }
    assert_eq!(send(&venue, Value::Null), json!([]));
    assert!(venue.has_dropped_nothing());
    send(&venue, json!({"_type": "encrypted", "data": "AAAA"}));
    assert_eq!(venue.drops("owntracks", "encrypted"), 1.0);
    assert_eq!(venue.admin.status_of("/users/ann/location"), 404);
}

#[test]
fn an_access_point_is_found_however_it_is_spelt() {
    let venue = Venue::open();
    let places_on = |field: &str, name: &str| {
        send(&venue, json!({"_type": "location", "lat": 1, "lon": 2, field: name}));
        venue.anns("location")["places"].take()
    };
    for alias in ["0a:1b:00:3d:4e:0f", "0A:1B:00:3D:4E:0F", "0A-1B-00-3D-4E-0F", "a:1b:0:3d:4e:f"] {
        venue.put_aliased("hall", alias);
        for (field, bssid) in [("BSSID", "0a:1b:00:3d:4e:0f"), ("bssid", "a:1b:0:3d:4e:f")] {
            assert_eq!(places_on(field, bssid), json!(["hall"]), "{alias} {bssid}");
            assert_eq!(places_on(field, "0a:1b:00:3d:4e:10"), json!([]));
        }
    }
    venue.put_aliased("cafe", "ssid:Café");
    assert_eq!(places_on("SSID", "Café"), json!(["cafe"]));
    assert_eq!(places_on("ssid", "a:1b:0:3d:4e:f"), json!([]));
}

#[test]
fn a_beacon_names_the_most_exact_place_and_an_unknown_one_moves_no_one() {
    const UUID: &str = "0A1B2C3D-0000-4000-8000-00000000ABCD";
    let venue = Venue::open();
    venue.put_aliased("desk", &format!("{}:1:2", UUID.to_lowercase()));
    venue.put_aliased("floor", &format!("{UUID}:1"));
    venue.put_aliased("site", UUID);
    for (uuid, major, minor, place) in
        [(UUID, 1, 2, "desk"), (UUID, 1, 3, "floor"), (UUID, 2, 2, "site"), ("F", 1, 2, "site")]
    {
        send(&venue, json!({"_type": "beacon", "uuid": uuid, "major": major, "minor": minor, "tst": T0, "acc": 2}));
        assert_eq!(venue.anns("location")["places"], json!([place]));
    }
}

#[test]
fn the_answer_has_those_whom_the_caller_sees_and_who_have_a_fix() {
    let venue = Venue::open();
    for (user, is_shared) in [("bob", true), ("bob%2Fevent", true), ("hidden", false), ("indoors", true)] {
        let api = venue.user(user, json!({}));
        api.call("PUT", "/users/me/shares/s", json!({"users": [if is_shared { "ann" } else { "bob" }]}));
        let report = json!({"lat": 1.5, "lon": 2.5, "accuracy_m": 4.2, "at": "2020-09-13T12:26:40.5Z"});
        api.call("POST", "/users/me/location", if user == "indoors" { json!({"place": "hall"}) } else { report });
    }
    let friends = || post(&venue.ann, "owntracks", fix("owntracks", 3.0, 4.0, T0)).body;
    let friend = |tid| json!({"_type": "location", "tid": tid, "lat": 1.5, "lon": 2.5, "tst": T0, "acc": 5});
    assert_eq!(friends(), json!([friend("bob"), friend("bob%2Fevent")]));
    venue.admin.call("DELETE", "/users/bob/shares/s", Value::Null);
    assert_eq!(friends(), json!([friend("bob%2Fevent")]));
}

#[test]
fn the_answer_is_bounded() {
    let venue = Venue::open();
    let users: Vec<_> = (0..101).map(|number| format!("van{number}")).collect();
    users.iter().for_each(|user| _ = venue.admin.call("PUT", &format!("/users/{user}"), json!({})));
    let reports: Vec<_> = users.iter().map(|user| json!({"user": user, "lat": 1, "lon": 2})).collect();
    venue.admin.call("POST", "/locations", json!({"reports": reports}));
    let office = venue.user("office", json!({"role": "service"}));
    assert_eq!(post(&office, "owntracks", "").body.as_array().unwrap().len(), 100);
}

#[test]
fn friends_are_found_by_every_kind_of_share_and_listed_once() {
    let mut venue = Venue::open();
    venue.admin.call("PUT", "/users/ann", json!({"groups": ["family"]}));
    let (named, grouped, public) = (json!({"users": ["ann"]}), json!({"groups": ["family"]}), json!({"public": true}));
    for (user, shares) in [
        ("bob", vec![("a", &grouped)]),
        ("cat", vec![("a", &public), ("b", &named), ("c", &named)]),
        ("dan", vec![("a", &public), ("a", &json!({"users": ["bob"]}))]),
        ("eve", vec![("a", &named), ("b", &named), ("a", &json!({}))]),
    ] {
        let api = venue.user(user, json!({}));
        api.call("POST", "/users/me/location", json!({"lat": 1, "lon": 2}));
        for (id, share) in shares {
            api.call("PUT", &format!("/users/me/shares/{id}"), share.clone());
        }
    }
    for _ in 0..2 {
        let friends = post(&venue.ann, "owntracks", "").body;
        assert_eq!(
            friends.as_array().unwrap().iter().map(|each| &each["tid"]).collect::<Vec<_>>(),
            ["bob", "cat", "eve"]
        );
        venue.restart();
    }
}

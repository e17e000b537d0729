use jiff::{Timestamp, ToSpan};
use serde_json::{Value, json};

use crate::{
    support::{Api, wait_until},
    venue::{Venue, ids},
};

/// The group's id, and a code for it.
fn found(maker: &Api, invitation: Value) -> (String, Value) {
    let id = maker.call("POST", "/groups", json!({"name": "staff"}))["id"].as_str().unwrap().to_owned();
    let code = maker.call("POST", &format!("/groups/{id}/invitations"), invitation)["code"].clone();
    (id, json!({"code": code}))
}

#[test]
fn joining_gives_what_is_shared_with_the_group_and_removal_takes_it_away() {
    let mut venue = Venue::open();
    let (group, code) = found(&venue.ann, json!({}));
    venue.ann.call("PUT", "/users/me/shares/us", json!({"groups": [group]}));
    venue.ann.call("POST", "/users/me/location", json!({"place": "hall"}));
    venue.restart();
    let [bob, eve] = ["bob", "eve"].map(|id| venue.user(id, json!({})));
    let sees_ann = || [&bob, &eve].map(|api| api.status_of("/users/ann/location") == 200);
    bob.call("PUT", "/users/me/subscriptions/who", json!({"type": "presence", "who": {"group": group}}));
    assert_eq!((sees_ann(), bob.status_of(&format!("/groups/{group}"))), ([false, false], 404));

    bob.call("POST", "/groups/join", json!({"code": code["code"].as_str().unwrap().to_lowercase()}));
    assert_eq!(
        ids(eve.call("POST", "/groups/join", code.clone())["members"].as_array().unwrap()),
        ["ann", "bob", "eve"]
    );
    venue.admin.call("PUT", "/users/eve", json!({"name": "Eve"}));
    assert_eq!(sees_ann(), [true, true]);

    let member = |user: &str| format!("/groups/{group}/members/{user}");
    assert_eq!(eve.refusal("DELETE", &member("bob"), Value::Null), "403 forbidden");
    venue.ann.call("DELETE", &member("bob"), Value::Null);
    assert_eq!(bob.refusal("POST", "/groups/join", code), "400 wrong_code /code");
    assert_eq!(sees_ann(), [false, true]);
    assert_eq!(Vec::from_iter(bob.inbox("me").iter().map(|each| &each["event"])), ["enter", "exit"]);

    venue.ann.call("DELETE", "/users/me", Value::Null);
    assert_eq!(eve.list("/groups")[0]["maker"], "eve");
    eve.call("DELETE", &member("me"), Value::Null);
    assert_eq!(venue.admin.list("/groups"), [Value::Null; 0]);
}

#[test]
fn removal_leaving_and_deletion_take_the_group_out_of_a_members_shares() {
    let venue = Venue::open();
    let [bob, eve] = ["bob", "eve"].map(|id| venue.user(id, json!({})));
    bob.call("POST", "/users/me/location", json!({"place": "hall"}));
    for (caller, ending) in [(&venue.ann, "/members/bob"), (&bob, "/members/me"), (&venue.ann, "")] {
        let (group, code) = found(&venue.ann, json!({}));
        bob.call("POST", "/groups/join", code);
        bob.call("PUT", "/users/me/shares/only", json!({"groups": [group]}));
        bob.call("PUT", "/users/me/shares/more", json!({"groups": [group, "kin"], "users": ["eve"]}));
        let sees_bob = || [&venue.ann, &eve].map(|api| api.status_of("/users/bob/location") == 200);
        assert_eq!(sees_bob(), [true, true]);

        caller.call("DELETE", &format!("/groups/{group}{ending}"), Value::Null);
        assert_eq!(sees_bob(), [false, true]);
        let left = bob.list("/users/me/shares");
        assert_eq!((ids(&left), &left[0]["groups"]), (vec!["more"], &json!(["kin"])));
        assert_eq!(
            bob.refusal("PUT", "/users/me/shares/late", json!({"groups": [group]})),
            "400 invalid_field /groups"
        );
    }
}

#[test]
fn a_name_opens_nothing_and_no_service_can_put_someone_in() {
    let venue = Venue::open();
    venue.admin.call("PUT", "/publications/rota", json!({"topics": ["work"], "audience": {"groups": ["staff"]}}));
    let (group, _) = found(&venue.ann, json!({}));
    assert!(group.starts_with('~'));
    assert_eq!(venue.ann.status_of("/publications/rota"), 404);
    for named in [&*group, "~unmade"] {
        assert_eq!(venue.admin.refusal("PUT", "/users/bob", json!({"groups": [named]})), "400 invalid_field /groups");
    }
    let colleague = venue.user("carl", json!({"groups": ["staff"]}));
    assert_eq!(colleague.refusal("POST", "/groups/staff/invitations", json!({})), "404 not_found");
}

#[test]
fn a_code_expires() {
    let venue = Venue::open();
    let (group, _) = found(&venue.ann, json!({}));
    let invitations = format!("/groups/{group}/invitations");
    let ending = |after: jiff::Span| json!({"expires_at": (Timestamp::now() + after).to_string()});
    assert_eq!(venue.ann.refusal("POST", &invitations, ending(1000.hours())), "400 invalid_field /expires_at");
    let mut code = Value::Null;
    wait_until("it is made in time", || {
        code = venue.ann.try_call("POST", &invitations, &ending(300.milliseconds())).unwrap().body["code"].clone();
        !code.is_null()
    });
    wait_until("it expires", || venue.ann.list("/groups")[0]["invitations"].as_array().unwrap().len() == 1);
    assert_eq!(
        venue.user("bob", json!({})).refusal("POST", "/groups/join", json!({"code": code})),
        "400 wrong_code /code"
    );
}

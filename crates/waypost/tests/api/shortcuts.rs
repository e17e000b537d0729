//! What the server does a quicker way when it can must come out as it does the plain way.

use serde_json::{Value, json};

use crate::support::{Api, Server};

#[test]
fn a_report_is_read_alike_in_a_sound_batch_and_beside_a_bad_one() {
    let server = Server::start();
    let admin = Api::admin(&server);
    admin.call("PUT", "/users/van", json!({}));
    let results = |reports: Value| admin.call("POST", "/locations", json!({"reports": reports}))["results"].take();
    for (report, is_applied) in [
        (json!({"user": "van", "lat": 1.5, "lon": 2, "context": {"gear": [1]}}), true),
        (json!({"user": "van", "lat": 91, "lon": 2}), false),
        (json!({"user": "van", "gone": true, "after": 0}), false),
        (json!({"user": "nobody", "gone": true}), false),
        (json!({"gone": true}), false),
        (json!(["van", null, null, 1, 2, null, null, null, null, null, null]), false),
    ] {
        let (alone, beside) = (results(json!([report])), results(json!([report, {"speed": 1}])));
        assert_eq!(alone[0], beside[0]);
        assert_eq!(alone[0]["status"] == "applied", is_applied, "{alone}");
        assert_eq!(beside[1]["error"]["pointer"], "/reports/1/speed");
    }
}

#[test]
fn a_list_that_many_were_sent_shows_each_what_they_may_see_now() {
    let server = Server::start();
    let admin = Api::admin(&server);
    let publish = |fields: Value| admin.call("PUT", "/publications/work", fields);
    admin.call("PUT", "/places/hall", json!({}));
    admin.call("PUT", "/places/vault", json!({"audience": {"users": ["ann"]}}));
    publish(json!({"topics": ["art"], "title": "first", "places": ["hall"]}));
    for user in ["ann", "bob", "cy"] {
        admin.call("PUT", &format!("/users/{user}"), json!({}));
        admin.call("PUT", &format!("/users/{user}/subscriptions/all"), json!({"type": "content"}));
        admin.call("POST", &format!("/users/{user}/location"), json!({"place": "hall"}));
    }
    let seen = |field: &str| ["ann", "bob"].map(|user| admin.inbox(user)[0]["items"][0][field].clone());
    assert_eq!(seen("title"), ["first", "first"]);
    publish(json!({"topics": ["art"], "title": "second", "places": ["hall"]}));
    assert_eq!(seen("title"), ["second", "second"]);
    publish(json!({"topics": ["art"], "places": ["hall", "vault"]}));
    assert_eq!(seen("places"), [json!(["hall", "vault"]), json!(["hall"])]);
    publish(json!({"topics": ["art"], "places": ["hall"], "audience": {"users": ["ann"]}}));
    assert_eq!(seen("withdrawn"), [Value::Null, json!(true)]);
}

#[test]
fn a_sound_batch_keeps_to_the_limit_on_nesting() {
    let server = Server::start_with(&["--max-nesting", "6"], &[]);
    let admin = Api::admin(&server);
    admin.call("PUT", "/users/van", json!({}));
    let batch = |gear: Value| json!({"reports": [{"user": "van", "lat": 1, "lon": 2, "context": {"gear": gear}}]});
    assert_eq!(admin.call("POST", "/locations", batch(json!([{"a": 1}])))["results"][0]["status"], "applied");
    assert_eq!(admin.refusal("POST", "/locations", batch(json!([{"a": []}]))), "400 over_limit");
}

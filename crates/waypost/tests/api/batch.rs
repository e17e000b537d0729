//! Batches of calls that save and delete records.

use serde_json::{Value, json};

use crate::{
    support::{Api, Server},
    venue::ids,
};

fn call(method: &str, path: &str, body: Value) -> Value {
    json!({"method": method, "path": Vec::from_iter(path.split('/')), "body": body})
}

fn run(api: &Api, calls: &[Value]) -> Vec<Value> {
    api.call("POST", "/batch", json!({"calls": calls}))["results"].as_array().unwrap().clone()
}

fn statuses(results: &[Value]) -> Vec<u64> {
    results.iter().map(|result| result["status"].as_u64().unwrap()).collect()
}

#[test]
fn a_batch_answers_and_audits_as_its_calls_do_alone() {
    let calls = [
        ("PUT", "places/town", json!({})),
        ("PUT", "places/yard", json!({"parent": "town", "name": "Yard"})),
        ("PATCH", "places/yard", json!({"kind": "depot"})),
        ("PUT", "places/bay", json!({"parent": "nowhere"})),
        ("PUT", "places/bay", json!({"colour": "red"})),
        ("PUT", "users/van", json!({"groups": ["vans"]})),
        ("PATCH", "users/van", json!({"role": "staff"})),
        ("PATCH", "users/nobody", json!({"name": "No one"})),
        ("PUT", "users/gone", json!({})),
        ("DELETE", "users/gone", Value::Null),
        ("PUT", "publications/note", json!({"topics": ["news"], "places": ["yard"]})),
        ("DELETE", "publications/note", Value::Null),
        ("DELETE", "publications/note", Value::Null),
        ("PUT", "entities/artists/Mae", json!({"attrs": {"born": 1900}})),
        ("DELETE", "places/town", Value::Null),
        ("PATCH", "places/yard", json!({"name": "The Yard"})),
    ];
    let servers = [Server::start(), Server::start()];
    let [alone, together] = servers.each_ref().map(Api::admin);
    let results = run(&together, &calls.clone().map(|(method, path, body)| call(method, path, body)));
    assert_eq!(statuses(&results), [201, 201, 200, 400, 400, 201, 200, 404, 201, 204, 201, 204, 404, 201, 204, 200]);
    for ((method, path, body), result) in calls.iter().zip(&results) {
        let answer = alone.try_call(method, &format!("/{path}"), body).unwrap();
        assert_eq!(result["status"], answer.status, "{method} {path}");
        assert_eq!(result["error"], if answer.status < 400 { Value::Null } else { answer.body });
    }
    for list in ["/places", "/users", "/publications", "/entities"] {
        assert_eq!(together.list(list), alone.list(list));
    }
    let audited = |api: &Api| Vec::from_iter(api.list("/audit").iter().map(|entry| entry["action"].clone()));
    assert!(audited(&together).len() >= 3 && audited(&together) == audited(&alone), "{:?}", together.list("/audit"));
    assert_eq!(run(&together, &[call("PATCH", "users/van", json!({"role": "staff"}))])[0]["unchanged"], true);
}

#[test]
fn a_malformed_call_in_a_batch_fails_alone() {
    let server = Server::start_with(&["--max-body-bytes", "200"], &[]);
    let api = Api::admin(&server);
    let deep = (0..70).fold(json!(1), |inner, _| json!([inner]));
    let calls = [
        json!(7),
        call("GET", "places/a", Value::Null),
        call("PUT", "users/a/tokens/b", json!({})),
        call("PUT", "places/..", json!({})),
        call("PUT", "places/a", Value::Null),
        call("DELETE", "places/a", json!({})),
        call("PUT", "places/a", json!({"attrs": {"deep": deep}})),
        json!({"method": "PUT", "path": ["places", "a"], "body": {}, "notify": true}),
        call("PUT", "users/a", json!({"name": "a".repeat(200)})),
        call("PUT", "places/good", json!({})),
    ];
    assert_eq!(statuses(&run(&api, &calls)), [400, 400, 400, 400, 400, 400, 400, 400, 413, 201]);
    assert_eq!(ids(&api.list("/places")), ["good"]);
}

#[test]
fn a_batch_gives_no_one_more_rights_or_calls() {
    let server = Server::start();
    let admin = Api::admin(&server);
    let [ann, sam] = [("ann", "member"), ("sam", "staff")]
        .map(|(id, role)| Api::new(&server, &admin.enrol(id, json!({"role": role}))));
    let own = ann.call("POST", "/places", json!({}));
    let calls = [
        call("PUT", "users/me", json!({"role": "service"})),
        call("PUT", "places/hall", json!({})),
        call("PATCH", &format!("places/{}", own["id"].as_str().unwrap()), json!({"name": "Home"})),
    ];
    assert_eq!(statuses(&run(&ann, &calls)), [403, 403, 200]);
    assert_eq!(statuses(&run(&sam, &calls)), [403, 201, 200]);

    admin.call("PATCH", "", json!({"member_rate_per_s": 2}));
    let bob = Api::new(&server, &admin.enrol("bob", json!({})));
    let answered = statuses(&run(&bob, &vec![call("DELETE", "places/none", Value::Null); 500]));
    assert!(answered[0] == 404 && answered.contains(&429), "{answered:?}");
}

#[test]
fn a_full_batch_survives_a_kill_and_a_longer_one_is_refused() {
    let mut server = Server::start();
    let api = Api::admin(&server);
    let calls = Vec::from_iter((0..1001).map(|number| call("PUT", &format!("users/van-{number}"), json!({}))));
    assert_eq!(api.try_call("POST", "/batch", &json!({"calls": calls})).unwrap().status, 413);
    assert!(api.list("/users").is_empty());
    assert_eq!(statuses(&run(&api, &calls[..1000])), [201; 1000]);
    server.kill();
    server.restart();
    assert_eq!(Api::admin(&server).list("/users").len(), 1000);
}

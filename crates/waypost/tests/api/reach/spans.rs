//! At the debug level, each request, command, commit and send is logged in a span.

use serde_json::{Value, json};

use super::{at_rest, venue_with_hook};

#[test]
fn a_publication_can_be_followed_from_its_request_to_its_send() {
    let (mut venue, receiver) = venue_with_hook(&["--log-level", "debug"], json!({}));
    venue.ann.call("PUT", "/users/me/subscriptions/news", json!({"type": "content"}));
    venue.admin.call("POST", "/publications", json!({"topics": ["news"]}));
    receiver.taken("/hook", 1);
    at_rest(&venue, "hook");
    assert!(venue.server.terminate().success());

    let log = venue.server.log();
    let lines: Vec<Value> = log.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let find = |test: &dyn Fn(&Value) -> bool| lines.iter().rfind(|line| test(line)).expect(&log);
    let request = find(&|line| line["route"] == "/v1/spaces/{space}/publications");
    let command = find(&|line| line["span"]["command"] == "SavePublication");
    assert!(request["span"]["id"].is_number());
    assert_eq!(command["spans"][0], request["span"]);
    assert!(find(&|line| line["span"]["name"] == "commit")["bytes"].as_u64() > Some(0));
    let send = find(&|line| line["span"]["name"] == "send");
    assert_eq!((&send["span"]["channel_type"], &send["is_sent"]), (&json!("webhook"), &json!(true)));
    assert!(!log.contains("/hook"), "{log}");
}

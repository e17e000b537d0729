//! Reading and following an inbox.

use serde_json::{Value, json};

use crate::script::Script;
use crate::support::{Process, Server};

fn server_with_a_reader() -> Server {
    let server = Server::start();
    server.given(&["user put ann", "subscribe content all --user ann", "publish news --id first"]);
    server
}

#[track_caller]
fn next_item(follower: &Process) -> Value {
    serde_json::from_str::<Value>(&follower.line()).unwrap()["items"][0]["id"].take()
}

#[tokio::test]
async fn an_inbox_longer_than_a_page_is_read_to_its_end() {
    let server = server_with_a_reader();
    let client = server.client();
    for _ in 2..=120 {
        client.post(&["publications"], &json!({"topics": ["news"]})).await.unwrap();
    }
    let notifications = server.typed("inbox --user ann --after 3 --json").json_lines();
    let numbers: Vec<_> = notifications.iter().map(|notification| notification["seq"].as_u64().unwrap()).collect();
    assert_eq!(numbers, (4..=120).collect::<Vec<_>>());
}

#[test]
fn a_follower_misses_and_repeats_nothing_across_a_crash() {
    let mut server = server_with_a_reader();
    let follower = Process::spawn(&mut server.command(&["inbox", "--user", "ann", "--follow", "--json"]));
    assert_eq!(next_item(&follower), "first");
    server.given(&["publish news --id second"]);
    assert_eq!(next_item(&follower), "second");
    server.restart_on_same_port();
    server.given(&["publish news --id third"]);
    assert_eq!(next_item(&follower), "third");
    assert!(follower.stderr().contains("connected again"), "{}", follower.stderr());
}

#[test]
fn a_reader_who_is_ahead_of_the_inbox_is_told_that_it_was_rewound() {
    let server = server_with_a_reader();
    let told = server.typed("inbox --user ann --after 9").success();
    assert!(told.starts_with("the inbox was rewound to before #9"), "{told}");
    let mut command = server.command(&["inbox", "--user", "ann", "--after", "9", "--follow", "--json"]);
    let follower = Process::spawn(&mut command);
    assert_eq!(follower.line(), json!({"after": 9, "gap": true, "rewound": true}).to_string());
    server.given(&["publish news --id second"]);
    assert_eq!(next_item(&follower), "second");
}

#[test]
fn a_follower_ends_when_its_token_is_revoked() {
    let server = server_with_a_reader();
    let token = server.typed("token create ann --json").json();
    let mut command = server.command(&["inbox", "--follow", "--json"]);
    let mut follower = Process::spawn(command.env("WAYPOST_TOKEN", token["token"].as_str().unwrap()));
    assert_eq!(next_item(&follower), "first");
    server.run(&["token", "delete", "ann", token["id"].as_str().unwrap()]).success();
    assert_eq!(follower.wait().code(), Some(1));
    assert!(follower.stderr().contains("401"), "{}", follower.stderr());
}

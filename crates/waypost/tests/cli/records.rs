//! Making, listing and deleting records.

use serde_json::json;

use crate::script::Script;
use crate::support::Server;

#[test]
fn a_place_is_created_replaced_listed_and_deleted_under_an_awkward_id() {
    let server = Server::start();
    server.given(&["place put wing"]);
    assert_eq!(server.typed("place put 'Hall 3/é?'").success(), "created place Hall 3/é?\n");
    let again = server.typed("place put 'Hall 3/é?' --kind gallery --parent wing --alias b1");
    assert_eq!(again.success(), "replaced place Hall 3/é?\n");
    assert_eq!(
        server.typed("place list").success(),
        "ID         KIND     PARENT  ALIASES\nHall 3/é?  gallery  wing    b1\nwing\n"
    );
    assert_eq!(server.typed("place delete 'Hall 3/é?'").success(), "deleted place Hall 3/é?\n");
    assert_eq!(server.typed("place delete wing --json").success(), "");
    assert_eq!(server.typed("place list").success(), "none\n");
}

#[test]
fn a_space_keeps_its_records_to_itself() {
    let server = Server::start();
    assert_eq!(server.typed("space put zoo --set presence_ttl_s=60 --json").json()["presence_ttl_s"], 60);
    server.given(&["place put pond --space zoo"]);
    assert_eq!(server.typed("place list --space zoo --json").json()["id"], "pond");
    assert_eq!(server.typed("place list --json").success(), "");
    assert_eq!(server.typed("space delete zoo").success(), "deleted space zoo\n");
    server.typed("place list --space zoo").failure(1);
}

#[test]
fn spaces_and_users_are_listed() {
    let server = Server::start();
    server.given(&["space put zoo", "user put ann --name Ann --role staff --group a --group b"]);
    let spaces = server.typed("space list --json").json_lines();
    assert_eq!(spaces.iter().map(|space| &space["id"]).collect::<Vec<_>>(), ["default", "zoo"]);
    assert_eq!(server.typed("user list").success(), "ID   NAME  ROLE   GROUPS\nann  Ann   staff  a, b\n");
    server.given(&["user delete ann"]);
    assert_eq!(server.typed("user list").success(), "none\n");
}

#[test]
fn a_token_works_until_it_is_revoked() {
    let server = Server::start();
    server.given(&["user put ann"]);
    let token = server.typed("token create ann").success();
    assert_eq!(server.run_as(token.trim(), &["inbox"]).success(), "none\n");
    let listed = server.typed("token list ann --json").json();
    server.run(&["token", "delete", "ann", listed["id"].as_str().unwrap()]).success();
    assert!(server.run_as(token.trim(), &["inbox"]).failure(1).contains("401"));
}

#[test]
fn a_share_shows_a_user_until_it_is_deleted() {
    let server = Server::start();
    server.given(&["place put hall --alias qr7", "user put ann", "user put ben", "move --alias qr7 --user ann"]);
    let ben = server.typed("token create ben").success();
    let seen_by_ben = || server.run_as(ben.trim(), &["place", "occupants", "hall"]).success();
    assert_eq!(seen_by_ben(), "none\n");
    server.given(&["share put friend --user ann --with-user ben --only-in hall --expires 1h"]);
    assert_eq!(seen_by_ben(), "ann\n");
    assert_eq!(server.typed("share list --user ann --json").json()["only_in"], json!(["hall"]));
    server.given(&["share delete friend --user ann"]);
    assert_eq!(seen_by_ben(), "none\n");
    assert_eq!(server.typed("move --gone --user ann").success(), "now nowhere\n");
}

#[test]
fn subscriptions_are_listed_and_deleted() {
    let server = Server::start();
    server.given(&["user put ann", "subscribe occupancy crowd --user ann --group class --at-least 3 --expires 1h"]);
    let listed = server.typed("subscriptions --user ann --json").json();
    assert_eq!((&listed["at_least"], &listed["who"]), (&json!(3), &json!({"group": "class"})));
    assert!(listed["expires_at"].is_string());
    server.given(&["unsubscribe crowd --user ann"]);
    assert_eq!(server.typed("subscriptions --user ann").success(), "none\n");
}

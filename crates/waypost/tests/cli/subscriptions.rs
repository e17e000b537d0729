//! Subscribing, context, and asking why.

use serde_json::json;

use crate::script::{Script, assert_fields};
use crate::support::Server;

#[test]
fn each_flag_of_subscribe_reaches_the_record() {
    let server = Server::start();
    server.given(&["user put ann", "place put hall"]);
    let circle = json!({"geometry": {"type": "Point", "coordinates": [-2.5, -1.5]}, "radius_m": 30});
    let nights = json!({"timezone": "Asia/Tokyo", "windows": [{"from": "22:00", "to": "06:00"}]});
    for (line, expected) in [
        ("content s --within 300 --repeat once", json!({"within_m": 300, "repeat": "once"})),
        ("content s --from hall", json!({"from": {"places": ["hall"]}})),
        ("content s --from-kind depot", json!({"from": {"kind": "depot"}})),
        ("content s --circle -1.5,-2.5 --radius 30", json!({"from": circle})),
        ("content s --when 'context.on = TRUE'", json!({"when": "context.on = TRUE"})),
        ("presence s --schedule 22:00-06:00 --timezone Asia/Tokyo", json!({"schedule": nights})),
        ("occupancy s --at-least 2 --max-per 3/1h", json!({"max_per": {"count": 3, "window_s": 3600}})),
        ("presence s --dwell 20m", json!({"on": ["enter", "exit", "dwell"], "dwell_s": 1200})),
        ("presence s --on dwell --dwell 90", json!({"on": ["dwell"], "dwell_s": 90})),
        ("presence s --on enter,cross --on exit", json!({"on": ["enter", "exit", "cross"]})),
        ("proximity s --within 50 --who ben", json!({"type": "proximity", "within_m": 50, "who": {"users": ["ben"]}})),
    ] {
        assert_fields(&server.typed(&format!("subscribe {line} --user ann --json")).json(), expected);
    }
}

#[test]
fn shared_subscriptions_are_made_listed_and_deleted() {
    let server = Server::start();
    server.given(&["user put ann", "subscribe content a --shared --for-group vans"]);
    let made = server.typed("subscribe content b --shared --for-user ann").success();
    assert_eq!(made, "created shared subscription b\n");
    for line in ["subscribe --user ann content c --shared", "unsubscribe a --shared --user ann"] {
        assert!(server.typed(line).failure(1).contains("takes no --user"), "{line}");
    }
    let [a, b] = &server.typed("subscriptions --shared --json").json_lines()[..] else { panic!() };
    assert_eq!((&a["for"], &b["for"]), (&json!({"group": "vans"}), &json!({"users": ["ann"]})));
    server.given(&["unsubscribe a --shared", "unsubscribe b --shared"]);
    assert_eq!(server.typed("subscriptions --shared").success(), "none\n");
}

#[test]
fn a_user_has_a_time_zone_and_a_time_out() {
    let record = Server::start().typed("user put ann --timezone Asia/Tokyo --presence-ttl 10m --json").json();
    assert_fields(&record, json!({"timezone": "Asia/Tokyo", "presence_ttl_s": 600}));
}

#[test]
fn context_is_merged_by_put_and_by_a_move_unless_it_is_replaced() {
    let server = Server::start();
    server.given(&["user put ann", "place put hall", "context put old=1 --user ann"]);
    assert_eq!(server.typed("context put new=2 --user ann").success(), "new=2\nold=1\n");
    assert_eq!(
        server.typed("context put budget=20 open=false --replace --user ann").success(),
        "budget=20\nopen=false\n"
    );
    server.given(&["move hall --context budget=null --context mood=calm --user ann"]);
    assert_eq!(server.typed("context get --user ann --json").json(), json!({"open": false, "mood": "calm"}));
    server.given(&["context delete --user ann"]);
    assert_eq!(server.typed("context get --user ann").success(), "none\n");
}

#[test]
fn explain_names_what_fails_until_nothing_does() {
    let server = Server::start();
    server.given(&["user put ann", "place put shop", "publish offers --id hat --place shop --attr price=30"]);
    let ann = server.typed("token create ann").success();
    let explain = || server.run_as(ann.trim(), &["explain", "hat"]).success();
    assert_eq!(explain(), "you have not received hat\nyou have no content subscription, own or shared\n");

    server.given(&["subscribe content cheap --filter 'price <= context.budget' --user ann"]);
    server.given(&["move shop --context budget=20 --user ann"]);
    let table = explain();
    assert!(table.contains("cheap         false    shop") && table.contains("context.budget is 20"), "{table}");

    server.given(&["context put budget=50 --user ann"]);
    let explanation = server.typed("explain hat --user ann --json").json();
    assert_eq!(explanation["received"], true);
    assert_fields(&explanation["subscriptions"][0], json!({"matches": true, "reason": "already_delivered"}));
}

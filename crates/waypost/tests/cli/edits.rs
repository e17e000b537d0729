//! `put` changes only what it is given.

use serde_json::{Value, json};

use crate::script::Script;
use crate::support::Server;

/// The named fields of the record that a command saves.
fn saved(server: &Server, command: &str, fields: &str) -> Value {
    let record = server.typed(&format!("{command} --json")).json();
    fields.split(' ').map(|field| record[field].clone()).collect()
}

#[test]
fn what_is_left_out_stays_unless_it_is_unset_or_the_record_is_replaced() {
    let server = Server::start();
    server.given(&[
        "user put van --role staff --group vans --attr plate=X1 --attr spare=true",
        r#"space put default --set 'topic_rules=[{"topic":"news","groups":[]}]'"#,
    ]);
    let van = |flags: &str| saved(&server, &format!("user put van {flags}"), "role groups attrs presence_ttl_s");
    assert_eq!(van("--presence-ttl 10m --attr spare=null"), json!(["staff", ["vans"], {"plate": "X1"}, 600]));
    assert_eq!(van("--unset groups --unset attrs.plate"), json!(["staff", [], {}, 600]));
    assert_eq!(van("--replace"), json!(["member", [], {}, null]));
    let space = saved(&server, "space put default --set timezone=Asia/Tokyo", "topic_rules");
    assert_eq!(space[0][0]["topic"], "news");
    assert!(server.typed("user put van --unset grups").failure(1).contains("grups"));
}

#[test]
fn an_audience_a_share_and_each_choice_of_one_among_several_are_replaced_whole() {
    let server = Server::start();
    server.given(&[
        "user put ann",
        "place put hall --circle 1,2 --radius 5 --name Hall",
        "publish notes --id p --title Hi --place hall --to-group class --to-user ann",
        "share put s --user ann --public",
        "subscribe presence s --user ann --group class --on exit --max-per 3/1h",
    ]);
    let square = r#"'{"type":"Polygon","coordinates":[[[0,0],[1,0],[1,1],[0,0]]]}'"#;
    assert_eq!(saved(&server, &format!("place put hall --geometry {square}"), "name radius_m"), json!(["Hall", null]));
    let moved = saved(&server, "publish --id p --to-user ann --circle 1,2 --radius 5", "title audience places");
    assert_eq!(moved, json!(["Hi", {"users": ["ann"]}, null]));
    assert_eq!(saved(&server, "share put s --user ann --with-user bob", "public users"), json!([false, ["bob"]]));
    let watch = saved(&server, "subscribe presence s --user ann --who bob --dwell 1m", "who on");
    assert_eq!(watch, json!([{"users": ["bob"]}, ["exit", "dwell"]]));
    let retyped = saved(&server, "subscribe content s --user ann", "type who max_per");
    assert_eq!(retyped, json!(["content", null, {"count": 3, "window_s": 3600}]));
}

#[test]
fn a_channel_keeps_its_address_and_stays_off_the_defaults() {
    let server = Server::start_with(&crate::support::REACHING, &[]);
    let secret = "whsec_MDEyMzQ1Njc4OWFiY2RlZjAxMjM0NTY3ODlhYmNkZWY=";
    let url = format!("{}/hook", server.url());
    server
        .given(&["user put ann", &format!("channel put c --user ann --webhook {url} --secret {secret} --no-default")]);
    assert_eq!(
        saved(&server, "channel put c --user ann --unless-read 1m", "url default unless_read_s"),
        json!([url, false, 60])
    );
    assert!(server.typed("channel put new --user ann").failure(1).contains("--webhook"));
}

#[test]
fn comments_are_written_listed_deleted_and_turned_off() {
    let server = Server::start();
    server.given(&["publish notes --id p", "comment add p first"]);
    let id = server.typed("comment list p --json").json()["id"].as_str().unwrap().to_owned();
    server.given(&[&format!("comment delete p {id}"), "publish --id p --comments false"]);
    assert!(server.typed("comment add p second").failure(1).contains("`comments` off"));
    assert_eq!(server.typed("comment list p").success(), "none\n");
}

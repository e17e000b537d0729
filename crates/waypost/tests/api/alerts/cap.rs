//! CAP messages that come in, and a space's own feed.

use jiff::{SignedDuration, Timestamp};
use serde_json::{Value, json};

use super::{county, go, told, warn};
use crate::{
    support::Api,
    venue::{Venue, circle},
};

/// A critical message for 2 km around latitude 10, longitude 20. Ids that sort later were sent later.
pub fn message(id: &str, kind: &str, headline: &str, earlier: &[&str]) -> String {
    let sent = |id: &str| format!("2020-01-01T00:00:{:02}-00:00", id.as_bytes()[0] - b'a');
    let references = Vec::from_iter(earlier.iter().map(|id| format!("office,{id},{}", sent(id)))).join(" ");
    let expires = (Timestamp::now() + SignedDuration::from_hours(48)).strftime("%Y-%m-%dT00:00:00-00:00");
    format!(
        "<alert xmlns='urn:oasis:names:tc:emergency:cap:1.2'><identifier>{id}</identifier><sender>office</sender>\
         <sent>{}</sent><status>Actual</status><msgType>{kind}</msgType><scope>Public</scope>\
         <references>{references}</references><info><category>Fire</category><event>Fire</event>\
         <urgency>Immediate</urgency><severity>Extreme</severity><certainty>Observed</certainty>\
         <expires>{expires}</expires><headline>{headline}</headline>\
         <area><areaDesc>Valley</areaDesc><circle>10,20 2</circle></area></info></alert>",
        sent(id)
    )
}

pub fn send(venue: &Venue, message: &str) -> Value {
    venue.admin.send("POST", "/cap", message.as_bytes()).unwrap().answer().unwrap().body
}

#[test]
fn a_chain_ends_cancelled_in_any_order_of_arrival() {
    let venue = county();
    for (number, order) in ["abc", "acb", "bac", "bca", "cab", "cba"].into_iter().enumerate() {
        let [a, b, c] = ["a", "b", "c"].map(|letter| format!("{letter}{number}"));
        let chain = [
            message(&a, "Alert", "North", &[]),
            message(&b, "Update", "South", &[&a]),
            message(&c, "Cancel", "Over", &[&b]),
        ];
        for letter in order.bytes().chain(order.bytes()) {
            assert!(send(&venue, &chain[usize::from(letter - b'a')])["action"].is_string());
        }
        assert_eq!(venue.admin.get("/publications?ended=false")["items"], json!([]), "{order}");
    }
}

#[test]
fn a_chain_is_remembered_across_a_restart() {
    let mut venue = county();
    go(&venue.ann, 1500.0);
    let chain = [
        message("a", "Alert", "North", &[]),
        message("b", "Update", "South", &["a"]),
        message("c", "Cancel", "Over", &["a", "b"]),
    ];
    let mut actions = Vec::new();
    for index in [0, 0, 1, 0, 2, 1] {
        actions.push(send(&venue, &chain[index])["action"].take());
        venue.restart();
    }
    assert_eq!(actions, ["created", "unchanged", "updated", "unchanged", "cancelled", "unchanged"]);
    assert_eq!(told(&venue, "ann"), ["North", "changed South", "cancelled Over"]);
}

#[test]
fn a_geocode_needs_a_place_with_its_alias() {
    let venue = county();
    go(&venue.ann, 0.0);
    let geocode = "<geocode><valueName>SAME</valueName><value>024019</value></geocode>";
    let message = message("a", "Alert", "Fire", &[]).replace("<circle>10,20 2</circle>", geocode);
    let refusal = send(&venue, &message);
    assert!(
        refusal["code"] == "invalid_cap" && refusal["detail"].as_str().unwrap().contains("SAME:024019"),
        "{refusal}"
    );
    assert!(told(&venue, "ann").is_empty());
    venue.admin.call("PUT", "/places/valley", super::merged(circle(0.0, 900.0), json!({"aliases": ["SAME:024019"]})));
    assert_eq!(send(&venue, &message)["action"], "created");
    assert_eq!(told(&venue, "ann"), ["Fire"]);
}

#[test]
fn the_feed_is_off_by_default_and_has_only_the_spaces_own_public_alerts() {
    let venue = county();
    let anyone = Api::anonymous(&venue.server);
    warn(&venue.admin, "Fire <now>", json!({}));
    assert_eq!(["/cap/feed", "/cap/messages/fire/1"].map(|path| anyone.status_of(path)), [404, 404]);
    venue.admin.call("PATCH", "", json!({"cap_feed": {"sender": "office@county.example"}}));
    send(&venue, &message("a", "Alert", "Relayed", &[]));
    for (id, more) in [
        ("drill", json!({"drill": true})),
        ("few", json!({"audience": {"users": ["ann"]}})),
        ("later", json!({"starts_at": "2099-01-01T00:00:00Z"})),
    ] {
        venue.admin.call("PUT", &format!("/publications/{id}"), super::merged(json!({"topics": ["alerts"]}), more));
        assert_eq!(anyone.status_of(&format!("/cap/messages/{id}/1")), 404);
    }
    let feed = anyone.try_call("GET", "/cap/feed", &Value::Null).unwrap();
    let text = feed.body.as_str().unwrap();
    assert!(text.matches("<entry>").count() == 1 && text.contains("Fire &lt;now&gt;"), "{text}");
    let etag = feed.header("etag").unwrap();
    for known in [etag.to_owned(), format!("W/{etag}"), format!("\"other\", {etag}")] {
        assert_eq!(anyone.with_header("If-None-Match", &known).status_of("/cap/feed"), 304);
    }
}

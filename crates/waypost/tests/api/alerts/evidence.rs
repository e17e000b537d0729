//! The record of deliveries, and the figures that staff get.

use serde_json::{Value, json};

use super::{county, go, warn};
use crate::{
    support::{Receiver, wait_until},
    venue::{Venue, circle, north},
};

#[test]
fn each_revision_has_its_times_and_outcomes_until_its_user_is_erased() {
    let (mut venue, receiver) = (county(), Receiver::start());
    venue.ann.call("PUT", "/users/me/channels/hook", receiver.webhook("/hook", json!({"default": true})));
    go(&venue.ann, 0.0);
    go(&venue.user("=bob", json!({})), 0.0);
    warn(&venue.admin, "Fire", json!({}));
    let explained =
        |venue: &Venue, user| venue.admin.call("POST", "/explain", json!({"user": user, "publication": "fire"}));
    wait_until("the send is recorded", || explained(&venue, "ann")["reached"] == true);
    assert_eq!(["received", "reached"].map(|field| explained(&venue, "=bob")[field].take()), [true, false]);
    venue.ann.call("POST", "/users/me/inbox/read", json!({"seq": 1}));
    venue.admin.call("POST", "/publications/fire/cancel", json!({}));
    wait_until("the all-clear is recorded", || explained(&venue, "ann")["reached"] == true);
    venue.restart();

    let rows = venue.admin.list("/publications/fire/deliveries");
    let outline =
        |row: &Value| json!([row["user"], row["revision"], row["read_at"].is_string(), row["channels"][0]["outcome"]]);
    let expected = json!([
        ["ann", 1, true, "sent"],
        ["ann", 2, false, "sent"],
        ["=bob", 1, false, null],
        ["=bob", 2, false, null]
    ]);
    assert_eq!(Value::from_iter(rows.iter().map(outline)), expected);
    assert!(rows[0]["notified_at"].is_string() && rows[0]["channels"][0]["at"].is_string());
    let first = venue.admin.get("/publications/fire/deliveries?limit=1");
    let rest = venue.admin.get(&format!("/publications/fire/deliveries?cursor={}", first["cursor"].as_str().unwrap()));
    assert_eq!(rest["items"], json!(rows[1..]));
    let csv = venue.admin.get("/publications/fire/deliveries.csv");
    let lines = Vec::from_iter(csv.as_str().unwrap().lines());
    assert!(lines.len() == 5 && lines[1].contains(",hook,webhook,sent,") && lines[3].starts_with("'=bob,1,"), "{csv}");

    venue.admin.call("DELETE", "/users/ann", Value::Null);
    assert_eq!(venue.admin.list("/publications/fire/deliveries"), rows[2..]);
}

#[test]
fn a_users_export_has_their_addresses_and_deliveries() {
    let venue = county();
    venue.ann.call("PUT", "/users/me/addresses/home", json!({"lat": 10, "lon": 20}));
    warn(&venue.admin, "Fire", json!({}));
    let export = String::from_utf8(venue.ann.download("/users/me/export").1).unwrap();
    let lines = Vec::from_iter(export.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()));
    let record = |kind: &str| &lines.iter().find(|line| line["type"] == kind).unwrap()["record"];
    assert_eq!(
        json!([record("address")["id"], record("receipt")["publication"], record("receipt")["revision"]]),
        json!(["home", "fire", 1])
    );
}

fn add_residents(venue: &Venue, count: usize) {
    for number in 0..count {
        venue.admin.call("PUT", &format!("/users/r{number}"), json!({}));
        venue.admin.call("PUT", &format!("/users/r{number}/addresses/home"), north(number as f64));
    }
}

#[test]
fn staff_get_blurred_figures_of_a_crowd_and_services_exact_ones() {
    let venue = county();
    let sam = venue.user("sam", json!({"role": "staff"}));
    add_residents(&venue, 123);
    warn(&sam, "Fire", json!({"area": circle(0.0, 5000.0)}));
    let question = json!({"area": circle(0.0, 5000.0)});
    let figures = |api: &crate::support::Api| {
        let notified = api.get("/publications/fire/report")["revisions"][0]["notified"].as_u64().unwrap();
        [notified, api.call("POST", "/estimate", question.clone())["people"].as_u64().unwrap()]
    };
    assert_eq!(figures(&venue.admin), [123, 123]);
    assert!(figures(&sam).iter().all(|figure| figure % 10 == 0 && (20..230).contains(figure)), "{:?}", figures(&sam));
}

#[test]
fn no_figure_shows_staff_whether_one_person_is_in_an_area() {
    // The two counties have the same keys, so only Ann's address sets them apart.
    let answers = [0.0, 50_000.0].map(|north_m| {
        let venue = county();
        let sam = venue.user("sam", json!({"role": "staff"}));
        venue.ann.call("PUT", "/users/me/addresses/home", north(north_m));
        let aimed = json!({"audience": {"users": ["ann"]}, "area": circle(0.0, 10.0)});
        sam.call("PUT", "/publications/aimed", super::merged(aimed, json!({"topics": ["alerts"]})));
        warn(&sam, "Fire", json!({"area": circle(0.0, 10.0)}));
        let [aimed, fire] = ["aimed", "fire"].map(|id| sam.get(&format!("/publications/{id}/report")));
        assert_eq!(fire["revisions"][0]["approximate"], true);
        let estimate = sam.call("POST", "/estimate", json!({"area": circle(0.0, 10.0)}));
        json!([aimed["notified"], aimed["revisions"][0]["notified"], fire["notified"], estimate])
    });
    assert_eq!(answers, [(); 2].map(|()| json!([0, 0, 0, {"exact": false}])));
}

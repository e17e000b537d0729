//! CAP alerts that are split, joined or moved by their updates.

use serde_json::json;

use super::{cap, county, go, told};
use crate::venue::Venue;

/// A circle of 400 m, this many km north.
fn around(north_km: f64) -> String {
    format!("<circle>{},20 0.4</circle>", 10.0 + north_km / 111.195)
}

/// Sends a message with an info for each headline and area.
fn send(venue: &Venue, id: &str, kind: &str, earlier: &[&str], infos: &[(&str, String)]) {
    let with = |(headline, area): &(&str, String)| {
        cap::message(id, kind, headline, earlier).replace("<circle>10,20 2</circle>", area)
    };
    let info = |message: String| message[message.find("<info>").unwrap()..message.find("</alert>").unwrap()].to_owned();
    let head = cap::message(id, kind, "", earlier);
    let body = format!(
        "{}{}</alert>",
        &head[..head.find("<info>").unwrap()],
        String::from_iter(infos.iter().map(with).map(info))
    );
    assert!(cap::send(venue, &body)["action"].is_string());
}

/// Ann is at the origin and Bob 1 km north of her, and both have had the alert `a`.
fn warned() -> Venue {
    let venue = county();
    go(&venue.ann, 0.0);
    go(&venue.user("bob", json!({})), 1000.0);
    send(&venue, "a", "Alert", &[], &[("All", around(0.0) + &around(1.0))]);
    venue
}

#[test]
fn whoever_has_left_an_alert_that_is_split_still_gets_its_update_and_all_clear() {
    let venue = warned();
    go(&venue.ann, -3000.0);
    send(&venue, "b", "Update", &["a"], &[("South", around(0.0)), ("South", around(1.0))]);
    send(&venue, "c", "Cancel", &["b"], &[("Over", String::new())]);
    assert_eq!(told(&venue, "ann"), ["All", "changed South", "cancelled Over"]);
    assert_eq!(told(&venue, "bob"), ["All", "South", "cancelled Over"]);
}

#[test]
fn a_missing_link_that_comes_late_hands_the_recipients_on() {
    let venue = warned();
    go(&venue.ann, -3000.0);
    send(&venue, "c", "Update", &["b"], &[("South", around(0.0))]);
    send(&venue, "b", "Update", &["a"], &[("North", around(0.0))]);
    send(&venue, "d", "Cancel", &["c"], &[("Over", String::new())]);
    assert_eq!(told(&venue, "ann"), ["All", "changed South", "cancelled Over"]);
}

#[test]
fn after_a_split_a_cancel_ends_the_part_that_it_names_or_else_all() {
    for (named, left) in [(&["a", "b2"][..], json!(["One"])), (&["a", "b1"], json!(["Two"])), (&["a"], json!([]))] {
        let venue = warned();
        send(&venue, "b1", "Update", &["a"], &[("One", around(0.0))]);
        send(&venue, "b2", "Update", &["a"], &[("Two", around(1.0))]);
        send(&venue, "c", "Cancel", named, &[]);
        let live = venue.admin.get("/publications?ended=false")["items"].take();
        assert_eq!(
            json!(Vec::from_iter(live.as_array().unwrap().iter().map(|each| &each["title"]))),
            left,
            "{named:?}"
        );
    }
}

#[test]
fn an_area_that_is_not_found_is_no_all_clear() {
    let venue = county();
    go(&venue.ann, 0.0);
    send(&venue, "a", "Alert", &[], &[("Here", around(0.0)), ("There", around(5.0))]);
    let unknown = "<geocode><valueName>X</valueName><value>1</value></geocode>".to_owned();
    send(&venue, "b", "Update", &["a"], &[("Worse", unknown), ("There", around(5.0))]);
    assert_eq!(told(&venue, "ann"), ["Here"]);
    send(&venue, "c", "Cancel", &["b"], &[]);
    assert_eq!(told(&venue, "ann"), ["Here", "cancelled"]);
}

#[test]
fn an_update_that_takes_effect_later_does_not_suspend_the_alert() {
    let venue = warned();
    let soon = (jiff::Timestamp::now() + jiff::SignedDuration::from_hours(1)).strftime("%Y-%m-%dT%H:%M:%S-00:00");
    cap::send(
        &venue,
        &cap::message("b", "Update", "Later", &["a"])
            .replace("<expires>", &format!("<effective>{soon}</effective><expires>")),
    );
    go(&venue.user("late", json!({})), 0.0);
    assert_eq!(told(&venue, "late"), ["Later"]);
}

#[test]
fn a_part_that_says_all_clear_is_urgent_and_is_neither_in_force_nor_cancelled() {
    let venue = warned();
    let message = |id, headline, earlier| cap::message(id, "Update", headline, &[earlier]);
    let ended =
        message("b", "Ended", "a").replace("<urgency>Immediate", "<responseType>AllClear</responseType><urgency>Past");
    cap::send(&venue, &ended);
    assert_eq!(venue.admin.inbox("ann")[1]["priority"], "critical");
    assert_eq!(venue.ann.get("/users/me/alerts")["items"], json!([]));
    send(&venue, "c", "Update", &["b"], &[("One", around(5.0)), ("Two", around(7.0))]);
    assert_eq!(told(&venue, "ann"), ["All", "changed Ended"]);
}

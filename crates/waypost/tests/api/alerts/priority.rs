//! How alerts, their updates and their cancellations leave by channels.

use jiff::{SignedDuration, Timestamp};
use serde_json::{Value, json};

use super::{county, go, in_words, warn};
use crate::{
    support::{Receiver, wait_until},
    venue::Venue,
};

/// Ann is in the area, with a webhook as her default channel.
fn with_hook(more: Value) -> (Venue, Receiver) {
    let (venue, receiver) = (county(), Receiver::start());
    go(&venue.ann, 0.0);
    venue.ann.call(
        "PUT",
        "/users/me/channels/hook",
        receiver.webhook("/hook", super::merged(json!({"default": true}), more)),
    );
    (venue, receiver)
}

fn asleep() -> Value {
    let in_hours = |hours| (Timestamp::now() + SignedDuration::from_hours(hours)).strftime("%H:%M").to_string();
    json!({"schedule": {"windows": [{"from": in_hours(6), "to": in_hours(7)}]}})
}

fn sent(receiver: &Receiver, count: usize) -> Vec<String> {
    in_words(receiver.taken("/hook", count).as_array().unwrap())
}

#[test]
fn a_critical_alert_passes_what_holds_the_others_back_and_they_still_go_in_order() {
    for holding in [asleep(), json!({"unless_read_s": 3600})] {
        let (venue, receiver) = with_hook(holding);
        for (id, priority) in [("one", "normal"), ("two", "high")] {
            venue.admin.call(
                "PUT",
                &format!("/publications/{id}"),
                json!({"topics": ["alerts"], "title": id, "priority": priority}),
            );
        }
        warn(&venue.admin, "Fire", json!({"priority": "critical"}));
        assert_eq!(sent(&receiver, 1), ["Fire"]);
        venue.ann.call("PATCH", "/users/me/channels/hook", json!({"schedule": null, "unless_read_s": null}));
        assert_eq!(sent(&receiver, 3), ["Fire", "one", "two"]);
    }
}

#[test]
fn a_critical_alert_passes_a_cap() {
    let venue = county();
    venue.user("bob", json!({}));
    venue.admin.call("PATCH", "/subscriptions/alerts", json!({"max_per": {"count": 1, "window_s": 3600}}));
    for (id, priority) in [("one", "normal"), ("two", "high"), ("three", "critical")] {
        venue.admin.call(
            "PUT",
            &format!("/publications/{id}"),
            json!({"topics": ["alerts"], "title": id, "priority": priority}),
        );
    }
    assert_eq!(super::told(&venue, "bob"), ["one", "three"]);
}

#[test]
fn a_critical_alert_is_tried_at_once_on_a_channel_that_is_waiting_to_retry() {
    let (venue, receiver) = with_hook(json!({}));
    receiver.add_headers("Retry-After: 3600\r\n");
    receiver.answer(|request| if request.body["items"][0]["priority"] == "critical" { 200 } else { 503 });
    venue.broadcast("fair");
    wait_until("the channel is failing", || venue.admin.get("/users/ann/channels/hook")["health"] == "failing");
    warn(&venue.admin, "Fire", json!({"priority": "critical"}));
    assert_eq!(sent(&receiver, 1), ["Fire"]);
}

#[test]
fn an_update_goes_by_the_channels_of_the_original_at_the_higher_priority() {
    let (venue, receiver) = with_hook(super::merged(asleep(), json!({"default": false})));
    venue.ann.call("PATCH", "/users/me/subscriptions/all", json!({"channels": ["hook"]}));
    warn(&venue.admin, "Go north", json!({"priority": "critical"}));
    sent(&receiver, 1);
    warn(&venue.admin, "Go south", json!({}));
    sent(&receiver, 2);
    venue.admin.call("POST", "/publications/fire/cancel", json!({"title": "Over"}));
    assert_eq!(sent(&receiver, 3), ["Go north", "changed Go south", "cancelled Over"]);
}

#[test]
fn whoever_still_waits_gets_only_the_present_version() {
    let (venue, receiver) = with_hook(asleep());
    warn(&venue.admin, "Go north", json!({}));
    warn(&venue.admin, "Go south", json!({}));
    venue.admin.call("PATCH", "/publications/fire", json!({"title": "Go south now"}));
    venue.admin.call("PUT", "/publications/last", json!({"topics": ["alerts"], "title": "Last"}));
    venue.ann.call("PATCH", "/users/me/channels/hook", json!({"schedule": null}));
    assert_eq!(sent(&receiver, 2), ["changed Go south now", "Last"]);
    assert_eq!(super::told(&venue, "ann"), ["Go north", "changed Go south", "Last"]);
}

#[test]
fn a_rise_in_priority_tells_everyone_again_unasked() {
    let (venue, receiver) = with_hook(asleep());
    warn(&venue.admin, "Fire", json!({}));
    venue.admin.call("PATCH", "/publications/fire", json!({"priority": "critical"}));
    assert_eq!(sent(&receiver, 1), ["changed Fire"]);
}

#[test]
fn a_waiting_all_clear_outlives_the_deletion_of_its_alert() {
    let (venue, receiver) = with_hook(asleep());
    warn(&venue.admin, "Fire", json!({}));
    venue.admin.call("POST", "/publications/fire/cancel", json!({"title": "Over"}));
    venue.admin.call("DELETE", "/publications/fire", Value::Null);
    venue.ann.call("PATCH", "/users/me/channels/hook", json!({"schedule": null}));
    assert_eq!(receiver.taken("/hook", 1)[0]["cancels"], "Fire");
}

#[test]
fn a_push_names_the_address_and_its_all_clear_replaces_it() {
    let (venue, receiver) = (county(), Receiver::start());
    venue.ann.call("PUT", "/users/me/addresses/home", json!({"name": "Home", "lat": 10, "lon": 20}));
    venue.ann.call(
        "PUT",
        "/users/me/channels/phone",
        json!({"type": "ntfy", "topic": "t", "url": receiver.url, "default": true}),
    );
    warn(&venue.admin, "Fire", json!({"priority": "high", "text": "Leave"}));
    receiver.taken("/", 1);
    venue.admin.call("POST", "/publications/fire/cancel", json!({"title": "All clear", "text": "Go home"}));
    let pushes = receiver.taken("/", 2);
    let words = |push: &Value| json!([push["title"], push["message"], push["priority"]]);
    assert_eq!(
        [words(&pushes[0]), words(&pushes[1])],
        [json!(["Fire (Home)", "Leave", 4]), json!(["Cancelled: Fire", "All clear – Go home", 4])]
    );
    assert_eq!(pushes[0]["sequence_id"], pushes[1]["sequence_id"]);
}

#[test]
fn everyone_ends_up_with_the_cancellation_across_kills() {
    let (mut venue, receiver) = (county(), Receiver::start());
    let users = Vec::from_iter((0..30).map(|number| format!("u{number}")));
    for (number, id) in users.iter().enumerate() {
        let user = venue.user(id, json!({}));
        user.call("PUT", "/users/me/channels/hook", receiver.webhook(&format!("/{id}"), json!({"default": true})));
        if number % 2 == 0 {
            go(&user, 0.0)
        } else {
            _ = user.call("PUT", "/users/me/addresses/home", crate::venue::north(0.0))
        }
    }
    // A third of the requests hang, so each kill finds sends in flight.
    let mut count = 0;
    receiver.answer(move |_| {
        count += 1;
        if count % 3 == 0 { 0 } else { 200 }
    });
    for title in ["Go north", "Go south"] {
        warn(&venue.admin, title, json!({"priority": "critical"}));
        venue.restart();
    }
    venue.admin.call("POST", "/publications/fire/cancel", json!({"title": "Over"}));
    venue.server.kill();
    receiver.answer(|_| 200);
    venue.restart();
    for id in &users {
        let last =
            || receiver.tries(&format!("/{id}")).into_iter().rfind(|each| each.status == 200).map(|each| each.body);
        wait_until("the all-clear is the last message", || last().is_some_and(|body| body["event"] == "cancelled"));
        let told = super::told(&venue, id);
        assert!(
            told.len() == 3 && told[1].starts_with("changed Go south") && told[2].starts_with("cancelled Over"),
            "{told:?}"
        );
    }
}

#[test]
fn a_long_message_starts_with_its_instruction() {
    let (venue, receiver) = (county(), Receiver::start());
    go(&venue.ann, 0.0);
    venue.ann.call(
        "PUT",
        "/users/me/channels/phone",
        json!({"type": "ntfy", "topic": "t", "url": receiver.url, "default": true}),
    );
    let words =
        format!("<description>{}</description><instruction>Go uphill.</instruction><area>", "Rain. ".repeat(500));
    super::cap::send(&venue, &super::cap::message("a", "Alert", "Flood", &[]).replace("<area>", &words));
    assert!(receiver.taken("/", 1)[0]["message"].as_str().unwrap().starts_with("Go uphill. Rain."));
}

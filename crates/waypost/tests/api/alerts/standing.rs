//! Whom a standing publication concerns, and for how long.

use serde_json::{Value, json};

use super::{county, go, merged, told, warn};
use crate::venue::{circle, north};

#[test]
fn an_edit_that_makes_a_filter_true_reaches_its_subscriber_once() {
    let venue = county();
    let bob = venue.user("bob", json!({}));
    bob.call(
        "PUT",
        "/users/me/subscriptions/deep",
        json!({"type": "content", "topic": "roads", "filter": "depth > 2"}),
    );
    for depth in [1, 3, 4] {
        let fields =
            json!({"topics": ["roads"], "standing": true, "title": format!("{depth} m"), "attrs": {"depth": depth}});
        venue.admin.call("PUT", "/publications/ford", fields);
    }
    assert_eq!(told(&venue, "bob"), ["3 m"]);
}

#[test]
fn an_area_that_grows_to_touch_a_subscriptions_own_reaches_it() {
    let venue = county();
    let bob = venue.user("bob", json!({}));
    bob.call(
        "PUT",
        "/users/me/subscriptions/farm",
        json!({"type": "content", "topic": "alerts/#", "from": circle(9000.0, 500.0)}),
    );
    warn(&venue.admin, "Small", json!({}));
    assert!(told(&venue, "bob").is_empty());
    warn(&venue.admin, "Large", json!({"area": circle(0.0, 20_000.0)}));
    assert_eq!(told(&venue, "bob"), ["Large"]);
}

#[test]
fn an_address_may_be_a_place_and_an_alert_may_be_in_one() {
    let venue = county();
    venue.admin.call("PUT", "/places/school", circle(500.0, 50.0));
    venue.admin.call("PUT", "/places/district", circle(0.0, 5000.0));
    venue.ann.call("PUT", "/users/me/addresses/child", json!({"place": "school"}));
    venue.user("bob", json!({})).call("PUT", "/users/me/addresses/home", north(4000.0));
    warn(&venue.admin, "Fire", json!({}));
    venue.admin.call(
        "PUT",
        "/publications/water",
        json!({"topics": ["alerts"], "title": "Boil", "places": ["district"]}),
    );
    assert_eq!([told(&venue, "ann"), told(&venue, "bob")], [vec!["Fire child", "Boil child"], vec!["Boil home"]]);
    let refusal = |fields| venue.ann.refusal("PUT", "/users/me/addresses/other", fields);
    assert_eq!(refusal(json!({"place": "nowhere"})), "400 unknown_place /place");
    assert_eq!(refusal(merged(north(0.0), json!({"place": "school"}))), "400 invalid_field /place");
}

#[test]
fn an_alert_is_in_force_until_it_ends_whether_or_not_it_is_read() {
    let venue = county();
    let in_force = || {
        let alerts = venue.ann.get("/users/me/alerts")["items"].take();
        Value::from_iter(alerts.as_array().unwrap().iter().map(|each| json!([each["item"]["id"], each["applies"]])))
    };
    go(&venue.ann, 0.0);
    warn(&venue.admin, "Fire", json!({"priority": "high"}));
    venue.admin.call("PUT", "/publications/closed", json!({"topics": ["alerts"]}));
    venue.ann.call("POST", "/users/me/inbox/read", json!({"seq": 2}));
    go(&venue.ann, 5000.0);
    assert_eq!(in_force(), json!([["fire", false], ["closed", true]]));
    venue.admin.call("PATCH", "/publications/closed", json!({"expires_at": "2020-01-01T00:00:00Z"}));
    venue.admin.call("POST", "/publications/fire/cancel", Value::Null);
    assert_eq!(in_force(), json!([]));
    venue.user("late", json!({})).call("PUT", "/users/me/addresses/home", north(0.0));
    assert!(told(&venue, "late").is_empty());
    assert_eq!(venue.admin.get("/publications?standing=true&ended=true")["items"].as_array().unwrap().len(), 2);
}

#[test]
fn a_cancellation_names_what_it_cancels_and_is_final() {
    let venue = county();
    go(&venue.ann, 0.0);
    venue.ann.call("PUT", "/users/me/language", json!({"language": "es"}));
    warn(&venue.admin, "Fire", json!({"language": "en", "translations": {"es": {"title": "Incendio"}}}));
    for _ in 0..2 {
        let words = json!({"title": "All clear", "translations": {"es": {"title": "Sin peligro"}}});
        venue.admin.call("POST", "/publications/fire/cancel", words);
    }
    assert_eq!(told(&venue, "ann"), ["Incendio", "cancelled Sin peligro"]);
    assert_eq!(venue.admin.inbox("ann")[1]["cancels"], "Incendio");
    assert_eq!(
        venue.admin.refusal("PATCH", "/publications/fire?notify=true", json!({"title": "Again"})),
        "409 cancelled"
    );
}

#[test]
fn a_patch_leaves_no_translation_in_the_old_words_unless_it_gives_them_again() {
    let (venue, path) = (county(), "/publications/fire?notify=true");
    go(&venue.ann, 0.0);
    venue.ann.call("PUT", "/users/me/language", json!({"language": "es"}));
    let translations = json!({"es": {"title": "Al norte", "text": "Ya"}, "fr": {"title": "Au nord"}});
    warn(&venue.admin, "Go north", json!({"text": "Now", "language": "en", "translations": translations}));
    for (patch, stale) in [
        (json!({"title": "Go south"}), "es/title"),
        (json!({"text": null}), "es/text"),
        (json!({"title": "Go south", "translations": {"es": {"text": "Al sur"}, "fr": null}}), "es/title"),
        (json!({"title": "Go south", "translations": {"es": {"title": "Al sur"}}}), "fr/title"),
    ] {
        assert_eq!(venue.admin.refusal("PATCH", path, patch), format!("400 invalid_field /translations/{stale}"));
    }
    for patch in [
        json!({"title": "Go north", "priority": "high"}),
        json!({"title": "Go south", "translations": {"es": {"title": "Al sur"}, "fr": null}}),
        json!({"title": "Go south!", "translations": {"es": {"title": "Al sur"}}}),
        json!({"title": "Stay", "translations": null}),
    ] {
        venue.admin.call("PATCH", path, patch);
    }
    assert_eq!(
        told(&venue, "ann"),
        ["Al norte", "changed Al norte", "changed Al sur", "changed Al sur", "changed Stay"]
    );
}

#[test]
fn a_drill_goes_only_to_staff_and_never_becomes_real() {
    let venue = county();
    go(&venue.ann, 0.0);
    venue.user("sam", json!({"role": "staff"}));
    warn(&venue.admin, "Fire", json!({"drill": true}));
    assert_eq!([told(&venue, "ann"), told(&venue, "sam")], [vec![], vec!["Fire"]]);
    assert_eq!(venue.ann.status_of("/publications/fire"), 404);
    assert_eq!(venue.admin.refusal("PATCH", "/publications/fire", json!({"drill": false})), "400 invalid_field /drill");
}

#[test]
fn a_list_can_put_the_most_urgent_first() {
    let venue = county();
    for (id, priority) in [("a", "critical"), ("b", "normal"), ("c", "critical"), ("d", "high"), ("e", "normal")] {
        venue.admin.call("PUT", &format!("/publications/{id}"), json!({"topics": ["alerts"], "priority": priority}));
    }
    venue.admin.call("POST", "/publications/a/cancel", json!({}));
    let first = venue.admin.get("/publications?urgent_first=true&limit=2");
    let rest =
        venue.admin.get(&format!("/publications?urgent_first=true&cursor={}", first["cursor"].as_str().unwrap()));
    assert_eq!(
        [&first, &rest].map(|page| crate::venue::ids(page["items"].as_array().unwrap())).concat(),
        ["c", "d", "e", "b", "a"]
    );
}

#[test]
fn a_resident_with_an_address_and_a_channel_is_not_deleted_for_being_idle() {
    let venue = county();
    venue.admin.call("PATCH", "", json!({"guests": true}));
    let [resident, passer_by] =
        [(); 2].map(|()| venue.admin.call("POST", "/guests", json!({}))["id"].as_str().unwrap().to_owned());
    let receiver = crate::support::Receiver::start();
    venue.admin.call("PUT", &format!("/users/{resident}/addresses/home"), north(0.0));
    venue.admin.call("PUT", &format!("/users/{resident}/channels/hook"), receiver.webhook("/hook", json!({})));
    venue.admin.call("PATCH", "", json!({"guest_idle_s": 0.01}));
    crate::support::wait_until("the other guest is deleted", || {
        venue.admin.status_of(&format!("/users/{passer_by}")) == 404
    });
    assert_eq!(venue.admin.status_of(&format!("/users/{resident}")), 200);
}

#[test]
fn an_address_follows_its_place_when_staff_make_that_anew() {
    let venue = county();
    venue.admin.call("PUT", "/places/school", circle(0.0, 50.0));
    venue.ann.call("PUT", "/users/me/addresses/child", json!({"place": "school"}));
    venue.admin.call("DELETE", "/places/school", Value::Null);
    warn(&venue.admin, "Fire", json!({}));
    venue.admin.call("PUT", "/places/school", circle(0.0, 60.0));
    warn(&venue.admin, "Go south", json!({}));
    assert_eq!(told(&venue, "ann"), ["Fire child", "changed Go south child"]);
}

#[test]
fn an_area_reaches_those_who_have_only_named_a_place_in_it() {
    let venue = county();
    venue.admin.call("PUT", "/places/school", circle(0.0, 50.0));
    venue.admin.call("PUT", "/places/gym", json!({"parent": "school"}));
    venue.ann.call("POST", "/users/me/location", json!({"place": "gym"}));
    warn(&venue.admin, "Fire", json!({}));
    venue.user("bob", json!({})).call("POST", "/users/me/location", json!({"place": "school"}));
    assert_eq!([told(&venue, "ann"), told(&venue, "bob")], [["Fire"], ["Fire"]]);
}

#[test]
fn a_new_place_under_an_alerted_one_reaches_the_addresses_in_it() {
    let venue = county();
    venue.ann.call("PUT", "/users/me/addresses/home", north(0.0));
    venue.admin.call("PUT", "/publications/water", json!({"topics": ["alerts"], "title": "Boil", "places": ["hall"]}));
    venue.admin.call("PUT", "/places/wing", merged(circle(0.0, 50.0), json!({"parent": "hall"})));
    assert_eq!(told(&venue, "ann"), ["Boil home"]);
}

#[test]
fn recipients_are_told_of_a_quiet_edit_on_request_and_of_an_extension_after_expiry() {
    let venue = county();
    go(&venue.ann, 0.0);
    warn(&venue.admin, "North", json!({}));
    go(&venue.ann, 3000.0);
    venue.admin.call("PATCH", "/publications/fire", json!({"title": "South"}));
    (0..2).for_each(|_| warn(&venue.admin, "South", json!({})));
    venue.admin.call("PATCH", "/publications/fire", json!({"expires_at": "2020-01-01T00:00:00Z"}));
    warn(&venue.admin, "Still burning", json!({}));
    assert_eq!(told(&venue, "ann"), ["North", "changed South", "changed Still burning"]);
}

#[test]
fn only_alerts_outlive_the_staff_who_wrote_them() {
    let venue = county();
    let sam = venue.user("sam", json!({"role": "staff"}));
    warn(&sam, "Fire", json!({}));
    sam.call("PUT", "/publications/note", json!({"topics": ["notes"], "standing": true}));
    venue.admin.call("PUT", "/users/sam", json!({}));
    venue.admin.call("DELETE", "/users/sam", Value::Null);
    assert_eq!(["fire", "note"].map(|id| venue.admin.status_of(&format!("/publications/{id}"))), [200, 404]);
    assert!(venue.admin.get("/publications/fire")["source"].is_null());
}

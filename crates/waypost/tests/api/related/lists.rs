use serde_json::{Value, json};

use super::{gallery, gallery_with, listed, put, rate, recommended};

const NONE: [&str; 0] = [];

#[test]
fn likes_pull_and_each_item_says_why_and_where() {
    let (venue, eve) = gallery();
    assert_eq!(recommended(&eve, ""), NONE);
    ["celadon", "tea"].into_iter().for_each(|id| rate(&eve, id, true));
    assert_eq!(recommended(&eve, ""), ["ash", "jar"]);
    let jar = &eve.get("/users/me/recommendations")["items"][1];
    assert_eq!((&jar["because"], &jar["places"]), (&json!(["Glazed", "kiln", "ceramics"]), &json!(["hall"])));
    assert!(["celadon", "tea"].contains(&jar["like"].as_str().unwrap()) && jar["score"].as_f64().unwrap() > 0.1);
    assert_eq!(listed(&venue.admin, "/users/eve/recommendations?limit=1"), ["ash"]);
    assert_eq!(listed(&eve, "/publications/ferry/related"), ["nets", "tram"]);
    assert_eq!(
        venue.admin.get("/publications/jar")["keywords"],
        json!(["Glazed", "jar", "Salt", "thrown", "kiln", "ceramics"])
    );
}

#[test]
fn a_dislike_pushes_and_can_be_taken_back() {
    let (venue, eve) = gallery();
    for (id, text) in
        [("liked", "porcelain dragon"), ("cup", "porcelain cup"), ("kite", "dragon kite"), ("toy", "toy dragon")]
    {
        put(&venue, id, json!({"topics": [id], "text": text}));
    }
    rate(&eve, "liked", true);
    let kite = || eve.get("/users/me/recommendations?topic=kite")["items"][0]["score"].as_f64().unwrap();
    let before = kite();
    rate(&eve, "toy", false);
    assert!(kite() < 0.8 * before && !recommended(&eve, "").contains(&"toy".to_owned()));
    assert_eq!(eve.get("/users/me/profile")["disliked"], json!(["toy"]));
    eve.call("DELETE", "/publications/toy/feedback", Value::Null);
    assert_eq!(kite(), before);
}

#[test]
fn what_was_sent_gives_a_new_reader_a_profile_until_it_is_reset() {
    let (mut venue, _) = gallery();
    put(&venue, "yawl", json!({"text": "Boats in the harbour"}));
    assert_eq!(recommended(&venue.ann, "").last().unwrap(), "yawl");
    assert_eq!(recommended(&venue.ann, "").len(), 3);
    rate(&venue.ann, "tea", true);
    venue.restart();
    assert_eq!(recommended(&venue.ann, "limit=2"), ["ash", "celadon"]);
    let profile = venue.ann.get("/users/me/profile");
    assert_eq!((&profile["terms"][0]["term"], &profile["liked"]), (&json!("Tea"), &json!(["tea"])));
    venue.ann.call("DELETE", "/users/me/profile", Value::Null);
    venue.restart();
    assert_eq!(venue.ann.get("/users/me/profile"), json!({"terms": [], "liked": [], "disliked": []}));
}

#[test]
fn a_list_is_narrowed_by_topic_filter_or_place() {
    let (venue, eve) = gallery();
    ["celadon", "ferry"].into_iter().for_each(|id| rate(&eve, id, true));
    assert_eq!(recommended(&eve, "topic=pictures"), ["nets", "tram"]);
    assert_eq!(recommended(&eve, "place=attic&limit=1"), ["nets"]);
    assert_eq!(recommended(&eve, "filter=number%3D3"), ["jar"]);
    venue.admin.call("PUT", "/users/eve/context", json!({"wanted": 2}));
    assert_eq!(recommended(&eve, "filter=number%3Dcontext.wanted"), ["ash"]);
}

#[test]
fn lists_follow_edits_deletions_and_expiry() {
    let (venue, eve) = gallery();
    rate(&eve, "tea", true);
    assert_eq!(recommended(&eve, "").len(), 3);
    put(&venue, "ash", json!({"text": "Now a poem"}));
    put(&venue, "tram", json!({"text": "Now a black tea bowl"}));
    put(&venue, "jar", json!({"text": "A tea bowl", "expires_at": "2001-01-01T00:00:00Z"}));
    venue.admin.call("DELETE", "/publications/celadon", Value::Null);
    eve.call("POST", "/publications", json!({"topics": ["notes"], "text": "My own tea bowl"}));
    assert_eq!(recommended(&eve, ""), ["tram"]);
    venue.admin.call("DELETE", "/publications/tea", Value::Null);
    put(&venue, "tea", json!({"text": "Another black tea bowl"}));
    assert_eq!((recommended(&eve, ""), &eve.get("/users/me/profile")["liked"]), (vec![], &json!([])));
}

#[test]
fn copies_are_listed_once_and_variety_makes_room_among_the_alike() {
    let (venue, eve) = gallery();
    for number in 0..12 {
        put(
            &venue,
            &format!("plate{number}"),
            json!({"title": "Plate", "text": "Black glaze", "attrs": {"number": number}}),
        );
    }
    for colour in ["red", "blue", "white"] {
        put(&venue, colour, json!({"title": "Tea bowl", "text": format!("A {colour} glaze from the Jian kilns")}));
    }
    rate(&eve, "tea", true);
    let all = recommended(&eve, "");
    assert_eq!((all.len(), all.iter().filter(|id| id.starts_with("plate")).count()), (7, 1));
    let alike =
        |query| recommended(&eve, query).iter().filter(|id| ["red", "blue", "white"].contains(&id.as_str())).count();
    assert_eq!((alike("limit=3"), alike("limit=3&variety=1")), (3, 1));
    assert!(!listed(&eve, "/publications/plate3/related").iter().any(|id| id.starts_with("plate")));
}

#[test]
fn bad_calls_are_refused_by_name() {
    let (venue, eve) = gallery_with(&["--max-ratings", "1"]);
    rate(&eve, "tea", true);
    rate(&eve, "tea", false);
    let subscription = "/users/me/subscriptions/more";
    for (method, path, body, refusal) in [
        ("POST", "/publications/ash/feedback", json!({"liked": true}), "429 quota_exceeded"),
        ("POST", "/publications/none/feedback", json!({"liked": true}), "404 not_found"),
        ("POST", "/publications/tea/feedback", json!({"liked": "yes"}), "400 invalid_field /liked"),
        ("POST", "/publications/tea/feedback", json!({"liked": true, "user": "ann"}), "403 forbidden"),
        ("GET", "/users/ann/recommendations", Value::Null, "403 forbidden"),
        ("GET", "/users/ann/profile", Value::Null, "403 forbidden"),
        ("DELETE", "/users/ann/profile", Value::Null, "403 forbidden"),
        ("GET", "/users/me/recommendations?limit=0", Value::Null, "400 invalid_field /limit"),
        ("GET", "/users/me/recommendations?variety=NaN", Value::Null, "400 invalid_field /variety"),
        ("GET", "/users/me/recommendations?place=roof", Value::Null, "400 unknown_place /place"),
        ("GET", "/users/me/recommendations?filter=%28", Value::Null, "400 invalid_filter /filter"),
        ("PUT", subscription, json!({"type": "related", "threshold": 1.5}), "400 invalid_field /threshold"),
    ] {
        assert_eq!(eve.refusal(method, path, body), refusal, "{path}");
    }
    assert_eq!(
        venue.admin.refusal("POST", "/publications/tea/feedback", json!({"liked": true})),
        "400 invalid_field /user"
    );
}

#[test]
fn a_long_dislike_does_not_crowd_out_what_was_sent() {
    let (venue, _) = gallery();
    let before = recommended(&venue.ann, "");
    let words = Vec::from_iter((0..900).map(|number| format!("q{number}z")));
    put(&venue, "long", json!({"text": words.join(" "), "places": ["attic"]}));
    rate(&venue.ann, "long", false);
    assert_eq!(recommended(&venue.ann, "").first(), before.first());
}

#[test]
fn a_rated_work_that_is_hidden_and_rewritten_suppresses_no_copy() {
    let (venue, eve) = gallery();
    rate(&eve, "tea", true);
    rate(&eve, "tram", true);
    let secret = json!({"title": "Glazed jar", "text": "Salt was thrown into the kiln", "audience": {"users": []}});
    put(&venue, "tram", secret);
    assert!(recommended(&eve, "").contains(&"jar".to_owned()));
}

#[test]
fn a_shared_artist_is_the_first_reason() {
    let (venue, eve) = gallery();
    for (id, title) in [("seed", "Lighthouse at dawn"), ("other", "Lighthouse by night")] {
        let attrs = json!({"artists": ["Ada Marsh", format!("Printer {id}")]});
        put(&venue, id, json!({"topics": [id], "title": title, "text": "A lighthouse.", "attrs": attrs}));
    }
    assert_eq!(eve.get("/publications/seed/related")["items"][0]["because"], json!(["Ada Marsh", "Lighthouse"]));
}

#[test]
fn an_artist_matches_by_the_whole_name_and_a_missing_title_by_nothing() {
    let (venue, eve) = gallery();
    for (id, title, artist, year) in [
        ("seed", "Untitled", "Harvey Fein", 1990),
        ("early", "Knot", "Harvey Fein", 1890),
        ("late", "Burl", "Harvey Fein", 1995),
        ("namesake", "Untitled", "Harvey Littleton", 1990),
    ] {
        let attrs = json!({"artists": [artist], "year_from": year, "department": "Fine Arts"});
        put(&venue, id, json!({"topics": [id], "title": title, "attrs": attrs}));
    }
    assert_eq!(listed(&eve, "/publications/seed/related"), ["late", "early"]);
    assert_eq!(eve.get("/publications/seed/related")["items"][0]["because"], json!(["Harvey Fein"]));
}

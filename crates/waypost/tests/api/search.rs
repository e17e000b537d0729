//! A query's `q`.

use serde_json::{Value, json};

use crate::support::Api;
use crate::venue::{Venue, ids};

fn found(reader: &Api, query: Value) -> String {
    ids(reader.call("POST", "/query", query)["items"].as_array().unwrap()).join(" ")
}

fn collection() -> Venue {
    let venue = Venue::open();
    for (id, title, text, attrs) in [
        ("a", "Water Lilies", "", json!({"artists": ["Claude Monet"], "accession_number": "62.19.1"})),
        ("b", "Pond", "Like the lilies of Monet, on still water", json!({"accession_number": "62.19.10"})),
        ("c", "Bathers", "", json!({"artists": ["Paul Cézanne"], "url": "https://example.org/water"})),
        ("d", "Scarab", "Room 62, case 19, shelf 1", json!({"attribution": "unknown Egyptian"})),
        ("e", "雪の朝の富士山", "", json!({"artists": ["Peder Krøyer", "Władysław Ślewiński"]})),
        ("f", "Waterfall", "", json!({})),
    ] {
        let work = json!({"topics": ["art"], "title": title, "text": text, "attrs": attrs});
        venue.admin.call("PUT", &format!("/publications/{id}"), work);
    }
    venue
}

#[test]
fn it_finds_by_the_start_of_each_word_with_the_best_first() {
    let venue = collection();
    venue.admin.call(
        "PATCH",
        "/publications/f",
        json!({"places": ["hall"], "translations": {"fr": {"title": "Chute d’eau"}}}),
    );
    for (words, expected) in [
        ("water", "a f b"),
        ("LIL wat", "a b"),
        ("monet", "a b"),
        ("62.19.1", "a b"),
        ("62-19-10", "b"),
        ("cezan", "c"),
        ("Ce\u{301}zanne", "c"),
        ("egyptian", "d"),
        ("kroyer wladyslaw", "e"),
        ("富士", "e"),
        ("富山", ""),
        ("eau", "f"),
        ("water scarab", ""),
        ("?!", ""),
        (" ", "f e d c b a"),
    ] {
        assert_eq!(found(&venue.ann, json!({"q": words})), expected, "{words}");
    }
    assert_eq!(found(&venue.ann, json!({"q": "water", "at": {"places": ["hall"]}})), "f");
    assert_eq!(found(&venue.ann, json!({"q": "water", "filter": "artists = 'Claude Monet'"})), "a");
    assert_eq!(found(&venue.ann, json!({"q": "water", "topic": "notes"})), "");
    assert_eq!(venue.ann.call("POST", "/query", json!({"q": "water", "select": {"as": "count"}})), json!({"count": 3}));
    assert_eq!(venue.ann.refusal("POST", "/query", json!({"q": "x".repeat(501)})), "400 over_limit /q");
}

#[test]
fn marks_inside_a_word_may_be_typed_or_left_out() {
    let venue = Venue::open();
    for (id, title, artist, number) in [
        ("a", "A 19th century vase, c. 1890", "Georgia O'Keeffe", "P.12,345"),
        ("b", "Georgia O’Keeffe’s 19th-century house", "J.M.W. Turner", "P.345.12"),
        ("c", "Hawaiʻi No. 5", "Ukiyo-e school", "SK-A-77"),
    ] {
        let attrs = json!({"artists": [artist], "accession_number": number});
        let work = json!({"topics": ["art"], "title": title, "attrs": attrs});
        venue.admin.call("PUT", &format!("/publications/{id}"), work);
    }
    for (spellings, expected) in [
        (&["19th-century", "19th century", "19th–century"][..], "b a"),
        (&["okeeffe", "O'Keeffe", "o’keeffe", "o keeffe", "georgia okeeffe"], "a b"),
        (&["c.1890", "p.12.345", "P 12-345", "12,345"], "a"),
        (&["jmw turner", "J. M. W. Turner", "okeeffes", "P.345.12"], "b"),
        (&["hawaii", "Hawai'i", "Hawaiʻi", "no.5", "ukiyoe", "ukiyo-e", "sk-a-77"], "c"),
        (&["20th-century", "12.34.5"], ""),
    ] {
        for words in spellings {
            assert_eq!(found(&venue.ann, json!({"q": words})), expected, "{words}");
        }
    }
}

#[test]
fn it_follows_every_change_and_shows_nothing_hidden() {
    let venue = collection();
    let first = venue.ann.call("POST", "/query", json!({"q": "water", "limit": 2}));
    assert_eq!(first["total"], 3);
    assert_eq!(found(&venue.ann, json!({"q": "water", "cursor": first["cursor"]})), "b");

    venue.admin.call("PATCH", "/publications/a", json!({"audience": {"groups": ["friends"]}}));
    venue.admin.call("PATCH", "/publications/b", json!({"starts_at": "2100-01-01T00:00:00Z"}));
    venue.admin.call("PATCH", "/publications/c", json!({"title": "By the water"}));
    venue.admin.call("DELETE", "/publications/f", Value::Null);
    assert_eq!(venue.ann.call("POST", "/query", json!({"q": "water"}))["total"], 1);
    assert_eq!(found(&venue.admin, json!({"q": "water"})), "c a");
    assert_eq!(found(&venue.ann, json!({"q": "bathers"})), "");
}

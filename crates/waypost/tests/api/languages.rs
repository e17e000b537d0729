//! Translations, and which one each reader gets.

use serde_json::{Value, json};

use crate::venue::Venue;

#[test]
fn readers_of_one_shared_notification_each_get_their_language() {
    let mut venue = Venue::open();
    let [original, french] = [b"one", b"two"].map(|bytes| venue.admin.upload(bytes));
    let readers = [Some("fr-CA"), Some("pt"), Some("ja"), None, Some("fr")].map(|language| {
        let reader = venue.user(&format!("u{}", language.unwrap_or_default()), json!({"language": language}));
        reader.call("PUT", "/users/me/subscriptions/all", json!({"type": "content"}));
        reader
    });
    let translations = json!({"FR": {"title": "Marée", "attachments": [french]}, "pt-BR": {"text": "Água"}});
    let work = json!({"topics": ["art"], "language": "en", "title": "Tide", "text": "Water", "attachments": [original], "translations": translations});
    venue.admin.call("PUT", "/publications/w", work);

    let seen = |item: &Value| {
        json!([item["language"], item["title"], item["text"], item["attachments"][0], item["media"][0]["id"]])
    };
    let (in_french, in_english) =
        (json!(["fr", "Marée", "Water", french, french]), json!(["en", "Tide", "Water", original, original]));
    let expected =
        [&in_french, &json!(["pt-BR", "Tide", "Água", original, original]), &in_english, &in_english, &in_french];
    for (reader, expected) in readers.iter().zip(expected) {
        assert_eq!(&seen(&reader.inbox("me")[0]["items"][0]), expected);
        assert_eq!(&seen(&reader.call("POST", "/query", json!({}))["items"][0]), expected);
    }
    let record = readers[0].get("/publications/w");
    assert_eq!(
        [&record["title"], &record["reader_language"], &record["translations"]["fr"]["title"]],
        ["Tide", "fr", "Marée"]
    );

    readers[2].call("PUT", "/users/me/language", json!({"language": "fr"}));
    assert_eq!(seen(&readers[2].inbox("me")[0]["items"][0]), in_french);
    venue.server.add_flags(&["--unlisted-attachment-s", "0.01"]);
    venue.restart();
    venue.admin.call("PATCH", "/publications/w", json!({"translations": {"pt-BR": null}}));
    assert_eq!(venue.ann.download(&format!("/attachments/{french}")).1, b"two");
}

#[test]
fn a_translation_is_held_to_the_rules_of_the_original() {
    let venue = Venue::open();
    let refusal = |more: Value| {
        venue.ann.refusal("POST", "/publications", json!({"topics": ["t"], "language": "en", "translations": more}))
    };
    assert_eq!(refusal(json!({"French": {}})), "400 invalid_field /translations/French");
    assert_eq!(refusal(json!({"en": {}})), "400 invalid_field /translations/en");
    assert_eq!(
        refusal(json!({"fr": {"attachments": [venue.admin.upload(b"staff's")]}})),
        "400 invalid_field /translations"
    );
    assert_eq!(
        refusal(json!({"fr": {"text": "x".repeat(10_000)}, "de": {"text": "x".repeat(10_000)}})),
        "400 over_limit /text"
    );
}

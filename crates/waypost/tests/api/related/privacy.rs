use serde_json::{Value, json};

use super::{gallery, put, rate, recommended};

#[test]
fn neither_hidden_publications_nor_others_likes_change_a_byte_of_a_list() {
    let (venue, eve) = gallery();
    rate(&eve, "tea", true);
    let seen =
        || ["/users/me/recommendations", "/publications/ash/related", "/users/me/profile"].map(|path| eve.get(path));
    let before = seen();
    for (id, mut hidden) in [
        ("listed", json!({"audience": {"users": ["ann"]}})),
        ("policy", json!({"audience": {"where": "me.id = 'ann'"}})),
        ("early", json!({"starts_at": "2999-01-01T00:00:00Z"})),
    ] {
        hidden["text"] = format!("A secret black glaze on a tea bowl, {id}").into();
        put(&venue, id, hidden);
        assert_eq!(eve.status_of(&format!("/publications/{id}/related")), 404);
        assert_eq!(
            eve.refusal("POST", &format!("/publications/{id}/feedback"), json!({"liked": true})),
            "404 not_found"
        );
    }
    ["listed", "tea", "ferry"].into_iter().for_each(|id| rate(&venue.ann, id, true));
    assert_eq!(seen(), before);
    assert!(recommended(&venue.ann, "").contains(&"policy".to_owned()));
}

#[test]
fn a_like_counts_only_while_its_reader_is_in_the_audience() {
    let (venue, eve) = gallery();
    rate(&eve, "tea", true);
    put(&venue, "tea", json!({"text": "Boats in a secret harbour", "audience": {"users": ["ann"]}}));
    assert_eq!(eve.get("/users/me/profile"), json!({"terms": [], "liked": [], "disliked": []}));
    assert_eq!(eve.get("/users/me/recommendations"), json!({"items": []}));
    eve.call("DELETE", "/publications/tea/feedback", Value::Null);
    assert_eq!(eve.refusal("DELETE", "/publications/tea/feedback", Value::Null), "404 not_found");
}

#[test]
fn a_deleted_users_ratings_go_with_them() {
    let (mut venue, _) = gallery();
    venue.broadcast("hello");
    venue.ann.call("DELETE", "/users/me/profile", Value::Null);
    rate(&venue.ann, "tea", true);
    venue.ann.call("DELETE", "/users/me", Value::Null);
    venue.admin.call("DELETE", "/publications/tea", Value::Null);
    venue.restart();
    assert_eq!(venue.user("ann", json!({})).get("/users/me/profile")["liked"], json!([]));
    assert_eq!(venue.metric("waypost_panics_total"), 0.0);
}

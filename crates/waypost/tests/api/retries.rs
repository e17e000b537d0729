//! `Idempotency-Key`.

use serde_json::json;

use crate::{support::Api, venue::Venue};

#[test]
fn a_post_that_is_sent_again_gets_the_same_answer_across_a_crash() {
    let mut venue = Venue::open();
    venue.admin.call("PUT", "/publications/p", json!({"topics": ["t"], "places": ["hall"]}));
    let posts = [
        ("/publications", json!({"topics": ["t"]})),
        ("/places", json!({"name": "home"})),
        ("/publications/p/comments", json!({"text": "hello"})),
        ("/users/me/location", json!({"place": "hall"})),
        ("/users/me/tokens", json!({})),
    ];
    let post_all = |ann: &Api| {
        posts.each_ref().map(|(path, body)| ann.with_idempotency_key(path).call("POST", path, body.clone()))
    };
    let first = post_all(&venue.ann);
    venue.restart();
    assert_eq!(post_all(&venue.ann), first);
    let counts = ["/publications", "/places", "/publications/p/comments", "/users/me/tokens"]
        .map(|path| venue.ann.list(path).len());
    assert_eq!(counts, [2, 2, 1, 2]);
    assert_eq!(Api::new(&venue.server, first[4]["token"].as_str().unwrap()).get("/users/me")["id"], "ann");
}

#[test]
fn a_key_belongs_to_one_caller_and_one_call() {
    let venue = Venue::open();
    let [ann, bob] = [venue.ann.clone(), venue.user("bob", json!({}))].map(|api| api.with_idempotency_key("k"));
    assert_eq!(
        ann.refusal("POST", "/publications", json!({"topics": ["t"], "places": ["attic"]})),
        "400 unknown_place /places/0"
    );
    let [anns, bobs] = [&ann, &bob].map(|api| api.call("POST", "/publications", json!({"topics": ["t"]})));
    assert_ne!(anns["id"], bobs["id"]);
    assert_eq!(ann.refusal("POST", "/publications", json!({"topics": ["u"]})), "409 idempotency_key_reused");
}

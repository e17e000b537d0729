//! Flags, reviews, blocks and bans.

use serde_json::{Value, json};

use crate::support::Api;
use crate::venue::Venue;

fn post(author: &Api, text: &str, more: Value) -> String {
    let mut fields = json!({"topics": ["photos"], "text": text});
    fields.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    format!("/publications/{}", author.call("POST", "/publications", fields)["id"].as_str().unwrap())
}

fn comment(writer: &Api, on: &str, text: &str) -> String {
    format!(
        "{on}/comments/{}",
        writer.call("POST", &format!("{on}/comments"), json!({"text": text}))["id"].as_str().unwrap()
    )
}

fn texts<'a>(items: impl IntoIterator<Item = &'a Value>) -> String {
    Vec::from_iter(items.into_iter().filter_map(|item| item["text"].as_str())).join(" ")
}

/// The texts of the items and comments in her inbox.
fn told(reader: &Api) -> String {
    texts(reader.inbox("me").iter().flat_map(|each| each["items"].as_array().into_iter().flatten().chain([each])))
}

fn queried(reader: &Api, query: Value) -> String {
    texts(reader.call("POST", "/query", query)["items"].as_array().unwrap())
}

#[test]
fn a_flag_lasts_until_it_is_dismissed_or_what_it_names_is_gone() {
    let mut venue = Venue::open();
    let [bob, cat, dan] = ["bob", "cat", "dan"].map(|id| venue.user(id, json!({})));
    let [kept, rude] = ["kept", "rude"].map(|text| post(&bob, text, json!({})));
    let [remark, cats] = [comment(&bob, &kept, "remark"), comment(&cat, &kept, "cat's")];
    for (sender, flagged, reason) in [
        (&venue.ann, &rude, "0"),
        (&venue.ann, &rude, "1"),
        (&venue.ann, &remark, "2"),
        (&venue.ann, &cats, "3"),
        (&dan, &kept, "4"),
        (&venue.ann, &kept, "5"),
    ] {
        sender.call("POST", &format!("{flagged}/flags"), json!({"reason": reason}));
    }
    venue.restart();
    let flags = venue.admin.list("/flags");
    assert_eq!([&flags[0]["item"]["text"], &flags[0]["by"], &flags[1]["comment"]["text"]], ["rude", "ann", "remark"]);
    let dismissed = format!("/flags/{}", flags[4]["id"].as_str().unwrap());
    for (gone, left) in
        [(&*rude, "2345"), (&remark, "345"), ("/users/cat", "45"), ("/users/dan", "5"), (&dismissed, "")]
    {
        venue.admin.call("DELETE", gone, Value::Null);
        assert_eq!(
            String::from_iter(venue.admin.list("/flags").iter().map(|flag| flag["reason"].as_str().unwrap())),
            left
        );
    }
}

#[test]
fn a_public_post_reaches_no_one_until_staff_approve_the_version_that_they_read() {
    let mut venue = Venue::open();
    venue.admin.call("PATCH", "", json!({"public_posts": "review"}));
    let bob = venue.user("bob", json!({}));
    post(&bob, "private", json!({"audience": {"users": ["ann"]}}));
    let photo = bob.upload(b"a file");
    let held = post(&bob, "first", json!({"audience": {"where": "TRUE"}, "attachments": [photo]}));
    let read = venue.admin.try_call("GET", &held, &Value::Null).unwrap();
    assert_eq!(bob.call("PATCH", &held, json!({"text": "second"}))["held"], true);
    assert_eq!([venue.ann.status_of(&held), venue.ann.status_of(&format!("/attachments/{photo}"))], [404; 2]);
    assert_eq!(
        [told(&venue.ann), queried(&venue.ann, json!({})), queried(&venue.ann, json!({"q": "second"}))],
        ["private", "private", ""]
    );
    assert_eq!(texts(venue.admin.get("/publications?held=true")["items"].as_array().unwrap()), "second");

    let approval = format!("{held}/approval");
    let of_first = venue.admin.with_header("If-Match", read.header("etag").unwrap());
    assert_eq!(of_first.refusal("PUT", &approval, Value::Null), "412 precondition_failed");
    venue.admin.call("PUT", &approval, Value::Null);
    assert_eq!(told(&venue.ann), "private second");
    bob.call("PATCH", &held, json!({"text": "third"}));
    venue.restart();
    assert_eq!(told(&venue.ann), "private");

    venue.admin.call("PATCH", "", json!({"public_posts": "off"}));
    venue.broadcast("work");
    assert_eq!(venue.ann.refusal("POST", "/publications", json!({"topics": ["t"]})), "403 forbidden");
    assert_eq!(venue.ann.refusal("POST", "/publications/work/comments", json!({"text": "x"})), "403 forbidden");
    venue.admin.call("PATCH", "/users/ann", json!({"groups": ["class"]}));
    comment(&venue.ann, &post(&venue.ann, "note", json!({"audience": {"groups": ["class"]}})), "fine");
}

#[test]
fn a_post_for_a_group_that_its_author_is_not_in_is_public() {
    let venue = Venue::open();
    venue.admin.call("PATCH", "/users/ann", json!({"groups": ["class", "friends"]}));
    let bob = venue.user("bob", json!({"groups": ["class"]}));
    let to = |groups: &[&str]| json!({"topics": ["photos"], "audience": {"users": ["bob"], "groups": groups}});
    let early = post(&bob, "early", to(&["friends"]));

    venue.admin.call("PATCH", "", json!({"public_posts": "review"}));
    let own = post(&bob, "own", to(&["class"]));
    post(&bob, "foreign", to(&["friends"]));
    post(&bob, "mixed", to(&["class", "friends"]));
    let widened = post(&bob, "widened", to(&[]));
    assert_eq!(bob.call("PATCH", &widened, to(&["friends"]))["held"], true);
    assert_eq!(told(&venue.ann), "early own");

    venue.admin.call("PATCH", "", json!({"public_posts": "off"}));
    assert_eq!(bob.refusal("POST", "/publications", to(&["friends"])), "403 forbidden");
    assert_eq!(bob.refusal("PATCH", &own, to(&["class", "friends"])), "403 forbidden");
    assert_eq!(bob.refusal("POST", &format!("{early}/comments"), json!({"text": "x"})), "403 forbidden");
    comment(&bob, &post(&venue.ann, "both", to(&["class", "friends"])), "answer");
    assert_eq!(told(&venue.ann), "early own both answer");
}

#[test]
fn a_reader_who_blocked_an_author_can_flag_only_what_she_could_otherwise_read() {
    let venue = Venue::open();
    let bob = venue.user("bob", json!({}));
    let rude = post(&bob, "rude", json!({}));
    let remarks = [comment(&bob, &rude, "ruder"), comment(&bob, &post(&venue.ann, "own", json!({})), "rudest")];
    let mut hidden = Vec::from(
        [
            json!({"audience": {"users": ["cat"]}}),
            json!({"audience": {"where": "FALSE"}}),
            json!({"starts_at": "2100-01-01T00:00:00Z"}),
        ]
        .map(|fields| post(&bob, "hidden", fields)),
    );
    venue.admin.call("PATCH", "", json!({"public_posts": "review"}));
    hidden.push(post(&bob, "held", json!({})));
    venue.ann.call("PUT", "/users/me/blocks/bob", Value::Null);

    for path in [&rude].into_iter().chain(&remarks) {
        venue.ann.call("POST", &format!("{path}/flags"), json!({}));
    }
    for path in hidden {
        assert_eq!(venue.ann.refusal("POST", &format!("{path}/flags"), json!({})), "404 not_found");
    }
    let flags = venue.admin.list("/flags");
    assert_eq!(texts(flags.iter().map(|flag| flag.get("comment").unwrap_or(&flag["item"]))), "rude ruder rudest");
    assert_eq!(venue.ann.status_of(&rude), 404);
}

#[test]
fn an_erased_user_leaves_every_list_of_blocked_users() {
    let mut venue = Venue::open();
    let [bob, cat, _] = ["bob", "cat", "dan"].map(|id| venue.user(id, json!({})));
    for (blocker, blocked) in [(&venue.ann, "bob"), (&venue.ann, "dan"), (&cat, "bob"), (&bob, "ann")] {
        blocker.call("PUT", &format!("/users/me/blocks/{blocked}"), Value::Null);
    }
    bob.call("DELETE", "/users/me", Value::Null);
    venue.restart();
    let blocked_by = |user: &str| venue.admin.get(&format!("/users/{user}/blocks"))["items"].take();
    assert_eq!([blocked_by("ann"), blocked_by("cat")], [json!(["dan"]), json!([])]);
    post(&venue.user("bob", json!({})), "another Bob", json!({}));
    assert_eq!(told(&venue.ann), "another Bob");
}

#[test]
fn a_block_hides_a_members_named_posts_and_comments_on_every_path() {
    let mut venue = Venue::open();
    let [bob, cat] = ["bob", "cat"].map(|id| venue.user(id, json!({})));
    let sam = venue.user("sam", json!({"role": "staff"}));
    cat.call("PUT", "/users/me/subscriptions/all", json!({"type": "content"}));
    let (own, before) = (post(&venue.ann, "own", json!({})), post(&bob, "before", json!({})));
    post(&bob, "waiting", json!({"places": ["hall"]}));
    cat.call("POST", "/users/me/location", json!({"place": "hall"}));
    ["bob", "sam"].into_iter().for_each(|id| _ = venue.ann.call("PUT", &format!("/users/me/blocks/{id}"), Value::Null));

    post(&bob, "after", json!({}));
    post(&bob, "unnamed", json!({"anonymous": true}));
    post(&sam, "alert", json!({}));
    comment(&bob, &own, "remark");
    assert_eq!(
        venue.ann.call("POST", "/users/me/location", json!({"place": "hall"}))["notifications"]
            .as_array()
            .unwrap()
            .iter()
            .filter(|each| each["place"] == "hall")
            .count(),
        0
    );
    assert_eq!(told(&cat), "own before waiting after unnamed alert");
    venue.restart();
    assert_eq!([told(&venue.ann), queried(&venue.ann, json!({}))], ["own unnamed alert", "alert unnamed own"]);
    assert_eq!(
        (venue.ann.status_of(&before), texts(&venue.ann.list(&format!("{own}/comments")))),
        (404, String::new())
    );

    venue.ann.call("DELETE", "/users/me/blocks/bob", Value::Null);
    assert_eq!(venue.ann.get("/users/me/blocks")["items"], json!(["sam"]));
    assert_eq!(texts(&venue.ann.list(&format!("{own}/comments"))), "remark");
}

#[test]
fn a_banned_member_reads_but_does_not_post_and_an_anonymous_one_stays_unnamed() {
    let mut venue = Venue::open();
    let unnamed = post(&venue.ann, "rude", json!({"anonymous": true}));
    let sam = venue.user("sam", json!({"role": "staff"}));
    assert_eq!(sam.get("/publications?author=ann")["items"], json!([]));
    assert_eq!(texts(venue.ann.get("/publications?author=me")["items"].as_array().unwrap()), "rude");
    sam.call("POST", "/bans", json!({"author_of": unnamed.rsplit('/').next()}));
    assert_eq!(sam.refusal("POST", "/bans", json!({"user": "sam"})), "403 forbidden");
    venue.restart();

    for (path, body) in [
        ("/publications", json!({"topics": ["t"]})),
        (&format!("{unnamed}/comments"), json!({"text": "x"})),
        ("/groups", json!({})),
    ] {
        assert_eq!(venue.ann.refusal("POST", path, body), "403 banned");
    }
    venue.admin.call("PUT", "/publications/alert", json!({"topics": ["alerts"], "text": "fire"}));
    assert_eq!(told(&venue.ann), "rude fire");
    let [ban] = &venue.admin.list("/bans")[..] else { panic!("not one ban") };
    assert!(!ban.to_string().contains("ann"), "{ban}");
    venue.admin.call("DELETE", &format!("/bans/{}", ban["id"].as_str().unwrap()), Value::Null);
    post(&venue.ann, "sorry", json!({}));
    venue.admin.call("POST", "/bans", json!({"user": "ann"}));
    venue.admin.call("DELETE", "/users/ann", Value::Null);
    assert_eq!(venue.admin.list("/bans"), [Value::Null; 0]);
}

#[test]
fn a_groups_maker_is_told_who_joins_and_nothing_may_be_blank() {
    let venue = Venue::open();
    let group = venue.ann.call("POST", "/groups", json!({}))["id"].take();
    let code =
        venue.ann.call("POST", &format!("/groups/{}/invitations", group.as_str().unwrap()), json!({}))["code"].take();
    let bob = venue.user("bob", json!({"name": "Ann"}));
    (0..2).for_each(|_| _ = bob.call("POST", "/groups/join", json!({"code": code})));
    let told = Vec::from_iter(
        venue
            .ann
            .inbox("me")
            .iter()
            .map(|each| json!([each["type"], each["event"], each["group"], each["user"], each["name"]])),
    );
    assert_eq!(told, [json!(["group", "joined", group, "bob", "Ann"])]);

    venue.broadcast("p");
    for blank in ["", " \n", "\u{200B}\u{3000}"] {
        assert_eq!(bob.refusal("POST", "/publications/p/comments", json!({"text": blank})), "400 invalid_field /text");
        assert_eq!(bob.refusal("POST", "/groups", json!({"name": blank})), "400 invalid_field /name");
    }
}

//! The OpenAPI document, and the manual's tables, against the server.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use crate::{
    contract::Contract,
    support::{Api, Server, wait_until},
    venue::Venue,
};

const MANUAL: &str = include_str!("../../../../docs/reference/api.md");

fn references<'a>(value: &'a Value, found: &mut Vec<&'a str>) {
    found.extend(value.get("$ref").and_then(Value::as_str));
    match value {
        Value::Object(fields) => fields.values().for_each(|each| references(each, found)),
        Value::Array(elements) => elements.iter().for_each(|each| references(each, found)),
        _ => {}
    }
}

#[test]
fn the_document_is_whole_and_names_the_public_url() {
    let server = Server::start_with(&["--public-url", "https://example.org/museum/"], &[]);
    let document = Api::anonymous(&server).below("").get("/openapi.json");
    assert_eq!(document["servers"][0]["url"], "https://example.org/museum");
    let mut found = Vec::new();
    references(&document, &mut found);
    assert!(found.len() > 100);
    found.retain(|reference| document.pointer(&reference[1..]).is_none());
    assert_eq!(found, [""; 0]);
}

#[test]
fn every_documented_call_exists_needs_a_token_if_it_says_so_and_is_in_the_manual() {
    let server = Server::start();
    let nobody = Api::anonymous(&server).below("");
    let document = nobody.get("/openapi.json");
    for (route, operations) in document["paths"].as_object().unwrap() {
        let in_manual = route.strip_prefix("/v1/spaces/{space}").filter(|rest| !rest.is_empty()).unwrap_or(route);
        assert!(MANUAL.contains(&format!("{in_manual}`")), "{route} is not in the manual");
        // A socket may send its token after the handshake.
        for (method, operation) in operations.as_object().unwrap().iter().filter(|_| !route.ends_with("/socket")) {
            let path = route.replace("{space}", "default").replace(['{', '}'], "");
            let status = nobody.try_call(&method.to_uppercase(), &path, &Value::Null).unwrap().status;
            let expected = match (in_manual, method.as_str()) {
                _ if !operation["security"].is_null() => 401,
                ("/guests", _) => 403,
                ("/unsubscribe", _) => 400,
                ("/app/logo" | "/cap/feed" | "/cap/messages/{id}/{revision}", _) => 404,
                _ => 200,
            };
            assert_eq!(status, expected, "{method} {route}");
        }
    }
    for code in document["components"]["schemas"]["Problem"]["properties"]["code"]["enum"].as_array().unwrap() {
        assert!(MANUAL.contains(&format!("| `{}` |", code.as_str().unwrap())), "{code} is not in the manual");
    }
}

/// The walk in `roles` holds an answer of every operation against the document. This has what those answers lack.
#[test]
fn every_type_of_notification_fits_the_document() {
    let venue = Venue::open_with(&crate::support::REACHING);
    let (admin, ann, mut contract) = (&venue.admin, &venue.ann, Contract::of(&venue.server));
    let (bob, longest_id) = (venue.user("bob", json!({})), "s".repeat(256));
    admin.call("PUT", &format!("/subscriptions/{longest_id}"), json!({"topic": "art", "select": {"as": "count"}}));
    for (id, subscription) in [
        ("all", json!({"type": "content", "topic": "art", "repeat": "once"})),
        ("values", json!({"type": "content", "select": {"as": "values", "of": "pub.topics"}})),
        ("doors", json!({"type": "presence", "include": ["fix", "context", "place"]})),
        ("inside", json!({"type": "state", "holds": "A_CONTAINS(user.places, ('hall'))", "include": ["fix", "place"]})),
        ("crowd", json!({"type": "occupancy", "at_least": 1})),
        ("near", json!({"type": "proximity", "within_m": 100})),
        ("more", json!({"type": "related", "threshold": 0.01})),
    ] {
        ann.call("PUT", &format!("/users/me/subscriptions/{id}"), subscription);
    }
    let work = json!({"topics": ["art"], "title": "A black tea bowl", "places": ["hall"]});
    admin.call("PUT", "/publications/bowl", work.clone());
    bob.call("PUT", "/users/me/shares/all", json!({"public": true}));
    for user in [ann, &bob] {
        user.call("POST", "/users/me/location", json!({"place": "hall", "lat": 1, "lon": 2}));
        user.call("POST", "/publications/bowl/comments", json!({"text": "Lovely"}));
    }
    ann.call("POST", "/publications/bowl/feedback", json!({"liked": true}));
    admin.call("PUT", "/publications/jar", json!({"topics": ["shop"], "title": "A black tea jar"}));
    wait_until("the jar is suggested", || ann.inbox("me").iter().any(|each| each["type"] == "related"));
    bob.call("POST", "/users/me/location", json!({"gone": true}));
    let group = ann.call("POST", "/groups", json!({}))["id"].take();
    let code = ann.call("POST", &format!("/groups/{}/invitations", group.as_str().unwrap()), json!({}))["code"].take();
    bob.call("POST", "/groups/join", json!({"code": code}));
    let mut notifications = ann.inbox("me");
    for id in ["bowl", "jar"] {
        admin.call("DELETE", &format!("/publications/{id}?notify=true"), Value::Null);
    }
    notifications.extend(ann.inbox("me"));
    // A restore tells Bob that it paused his share.
    let restored = Server::restored(&venue.server.back_up(), &[]);
    notifications.extend(Api::admin(&restored).inbox("bob"));

    let (agency, sam) = (crate::support::Receiver::start(), venue.user("sam", json!({"role": "staff"})));
    admin.call("PUT", "/sources/s", json!({"type": "cap", "url": agency.url, "stale_after_s": 0}));
    wait_until("the source is stale", || !sam.inbox("me").is_empty());
    notifications.extend(sam.inbox("me"));

    for notification in &notifications {
        assert_eq!(contract.check_schema("Notification", notification), Ok(()), "{notification}");
    }
    let types = BTreeSet::from_iter(notifications.iter().map(|each| each["type"].as_str()));
    assert_eq!(types.len(), contract.document["components"]["schemas"]["News"]["oneOf"].as_array().unwrap().len());
}

#[test]
fn the_schemas_say_what_a_generated_client_needs_to_know() {
    let mut contract = Contract::of(&Server::start());
    for (schema, value, fits) in [
        ("PlaceFields", json!({"name": null}), true),
        ("PlaceFields", json!({"id": "hall"}), false),
        ("PlaceFields", json!({"kind": ""}), false),
        ("PlaceFields", json!({"radius_m": -1}), false),
        ("Place", json!({"id": "hall", "name": "Hall"}), true),
        ("Place", json!({"id": "hall", "name": null}), false),
        ("Page_Place", json!({"items": [], "cursor": null}), true),
        ("User", json!({"id": "ann"}), false),
        ("UserLocation", json!({"user": "ann", "gone": true}), true),
        ("QueryFields", json!({"limit": 0}), false),
        ("ReportFields", json!({"lat": 91, "lon": 0}), false),
        ("Repeat", json!({"after_s": 5}), true),
        ("Repeat", json!("twice"), false),
    ] {
        assert_eq!(contract.check_schema(schema, &value).is_ok(), fits, "{schema} {value}");
    }
    let (schemas, paths) = (&contract.document["components"]["schemas"], &contract.document["paths"]);
    assert!(schemas.as_object().unwrap().keys().all(|name| name.starts_with(char::is_uppercase)));
    assert_eq!(schemas["Page_Place"]["properties"]["items"]["items"], json!({"$ref": "#/components/schemas/Place"}));
    let upload = &paths["/v1/spaces/{space}/attachments"]["post"]["requestBody"]["content"];
    assert_eq!(upload["application/octet-stream"]["schema"], json!({"type": "string", "format": "binary"}));
    let needs_body = |route: &str| &paths[format!("/v1/spaces/{{space}}{route}")]["post"]["requestBody"]["required"];
    assert_eq!(["/query", "/explain", "/users/{user}/location"].map(needs_body), [false, true, true]);
    let limit = &paths["/v1/spaces"]["get"]["parameters"][0]["schema"];
    assert_eq!(limit, &json!({"type": "integer", "format": "int64", "minimum": 1, "maximum": 1000}));
}

//! The OpenAPI document, and the manual's tables, against the server.

use serde_json::Value;

use crate::support::{Api, Server};

const MANUAL: &str = include_str!("../../../../docs/api.md");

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
                _ => 200,
            };
            assert_eq!(status, expected, "{method} {route}");
        }
    }
    for code in document["components"]["schemas"]["Problem"]["properties"]["code"]["enum"].as_array().unwrap() {
        assert!(MANUAL.contains(&format!("| `{}` |", code.as_str().unwrap())), "{code} is not in the manual");
    }
}

//! How the pages are served, and CORS. What the pages do is tested in `web/tests`.

use serde_json::Value;

use crate::support::{Api, Server};

#[test]
fn members_get_the_map_tiles_if_the_operator_makes_them_public() {
    let server =
        Server::start_with(&["--map-tiles", "https://tiles.example/{z}/{x}/{y}.png", "--public-map-tiles"], &[]);
    let ann = Api::new(&server, &Api::admin(&server).enrol("ann", serde_json::json!({})));
    assert_eq!(ann.get("/site")["map_tiles"], "https://tiles.example/{z}/{x}/{y}.png");
    assert!(ann.below("").download("/").0.header("content-security-policy").unwrap().contains("https://tiles.example"));
}

#[test]
fn the_pages_need_no_token_and_allow_only_the_console_its_tile_server() {
    let server = Server::start_with(&["--map-tiles", "https://tiles.example/{z}/{x}/{y}.png"], &[]);
    let nobody = Api::anonymous(&server).below("");
    for (path, names_tiles) in [("/", false), ("/track", false), ("/console", true)] {
        let (page, html) = nobody.download(path);
        let policy = page.header("content-security-policy").unwrap();
        assert!(String::from_utf8(html).unwrap().contains("<title>Waypost"));
        assert!(policy.starts_with("default-src 'none'; script-src 'self';") && !policy.contains("unsafe"), "{policy}");
        assert_eq!(
            (policy.contains("https://tiles.example"), page.header("cache-control")),
            (names_tiles, Some("no-cache"))
        );
    }
    assert_eq!(nobody.download("/console/").0.header("location"), Some("../console"));
    assert_eq!(nobody.refusal("GET", "/assets/../Cargo.toml", Value::Null), "404 not_found");
    assert_eq!(nobody.refusal("POST", "/", Value::Null), "405 method_not_allowed");
}

#[test]
fn a_file_is_compressed_only_for_a_client_that_takes_it() {
    let server = Server::start();
    for (takes, is_compressed) in [("br, GZIP;q=0.5", true), ("gzip;q=0", false), ("identity", false)] {
        let (answer, bytes) = Api::anonymous(&server).below("").with_header("Accept-Encoding", takes).download("/");
        assert_eq!([answer.header("content-encoding").is_some(), bytes.starts_with(&[0x1f, 0x8b])], [is_compressed; 2]);
    }
}

#[test]
fn only_the_listed_origins_may_read_answers_and_by_default_none() {
    const SITE: &str = "https://app.example";
    for (setting, origin, allowed) in [
        (None, SITE, None),
        (Some(SITE), SITE, Some(SITE)),
        (Some(SITE), "https://other.example", None),
        (Some("*"), SITE, Some("*")),
    ] {
        let server = Server::start_with(&[], &Vec::from_iter(setting.map(|origins| ("WAYPOST_CORS_ORIGINS", origins))));
        let page = Api::anonymous(&server).with_header("Origin", origin);
        let asking = page.with_header("Access-Control-Request-Method", "PUT");
        let preflight = asking.with_header("Access-Control-Request-Headers", "authorization");
        let preflight = preflight.try_call("OPTIONS", "/users/me", &Value::Null).unwrap();
        let refused = page.try_call("GET", "/users/me", &Value::Null).unwrap();
        assert_eq!([&preflight, &refused].map(|answer| answer.header("access-control-allow-origin")), [allowed; 2]);
        if allowed.is_some() {
            assert_eq!(
                (preflight.status, preflight.header("access-control-allow-headers")),
                (200, Some("authorization"))
            );
            assert!(refused.header("access-control-expose-headers").unwrap().contains("retry-after"));
        }
    }
}

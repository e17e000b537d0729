//! `export places`, and importing what it prints.

use serde_json::{Value, json};

use crate::import_places::{import, tally};
use crate::script::Script;
use crate::support::{Api, Server};

#[test]
fn an_export_makes_the_same_places_elsewhere_and_changes_nothing_here() {
    let server = Server::start();
    let api = Api::admin(&server);
    let ring = json!([[0.1, 0.2], [1.0 / 3.0, 0.2], [0.3, 0.7], [0.1, 0.2]]);
    let attrs =
        json!({"id": 1, "NAME": "x", "level": "high", "attrs": {"a": 1}, "none": null, "big": u64::MAX, "": ""});
    api.call("PUT", "/places/site", json!({"attrs": attrs}));
    api.call(
        "PUT",
        "/places/%20é%2F1",
        json!({"parent": "site", "name": " \u{1b}\u{202e}\r\n", "audience": {"users": []}}),
    );
    api.call("PUT", "/places/area", json!({"name": "", "geometry": {"type": "MultiPolygon", "coordinates": [[ring]]}}));
    let road = json!({
        "name": "Road", "kind": "road", "parent": "site", "aliases": ["a;b", "c"], "attrs": {"lanes": 2},
        "geometry": {"type": "LineString", "coordinates": [[1, 2], [3, 4]]}, "radius_m": 7, "level": -1,
        "exclusive": true, "exit_margin_m": 2.5, "settle_s": 30, "expires_at": "2099-01-01T00:00:00.5Z",
        "audience": {"groups": ["crew"]},
    });
    api.call("PUT", "/places/road", road);
    let places = api.list("/places");

    for (space, flag) in [("collection", ""), ("lines", "--json")] {
        let file = server.typed(&format!("export places {flag}")).success();
        let here = import(&server, &file, "--json");
        assert_eq!(here.stderr, "reading rows\n");
        assert_eq!(here.json()["changes"], tally(0, 0, 4));

        server.given(&[&format!("space put {space}")]);
        assert_eq!(
            import(&server, &file, &format!("--public --json --space {space}")).json()["changes"],
            tally(4, 0, 0)
        );
        let copies = api.below(&format!("/v1/spaces/{space}")).list("/places");
        assert!(copies.len() == 4 && copies.iter().all(|copy| places.contains(copy)), "{copies:#?}");
    }
}

#[test]
fn an_empty_space_exports_an_empty_collection_that_imports() {
    let server = Server::start();
    let file = server.typed("export places").success();
    assert_eq!(serde_json::from_str::<Value>(&file).unwrap(), json!({"type": "FeatureCollection", "features": []}));
    assert_eq!(import(&server, &file, "--json").json()["changes"], tally(0, 0, 0));
}

#[test]
fn a_members_place_stays_private_in_a_copy() {
    let server = Server::start();
    let api = Api::admin(&server);
    Api::new(&server, &api.enrol("ann", json!({}))).call("POST", "/places", json!({"name": "Home"}));
    let file = server.typed("export places").success();
    assert_eq!(import(&server, &file, "--json").json()["changes"], tally(0, 0, 1));
    server.given(&["space put copy"]);
    import(&server, &file, "--public --space copy").success();
    assert_eq!(api.below("/v1/spaces/copy").list("/places")[0]["audience"], json!({"users": ["ann"]}));
}

//! `import places` for a courier's daily stops: who sees them, and what `--prune` deletes.

use serde_json::{Value, json};

use crate::import_places::{import, tally};
use crate::script::Script;
use crate::support::{Api, Server};

const MONDAY: &str = "lat,lon,van,customer\n51.5,-0.1,van-1,Ada Marsh\n51.6,-0.1,van-2,Mae Lenz\n";
const TUESDAY: &str = "lat,lon,van,customer\n51.5,-0.1,van-2,Ada Marsh\n51.7,-0.1,van-1,Kim Roe\n";
const PRUNE: &str = "--radius 50 --set stops --prune";

fn customers(api: &Api) -> Vec<String> {
    let places = api.list("/places");
    let mut names = Vec::from_iter(places.iter().filter_map(|place| Some(place["attrs"]["customer"].as_str()?.into())));
    names.sort();
    names
}

#[test]
fn imported_stops_are_circles_that_no_member_sees_and_a_service_hears_of() {
    let server = Server::start();
    let admin = Api::admin(&server);
    let van = Api::new(&server, &admin.enrol("van-1", json!({})));
    admin.enrol("office", json!({"role": "service"}));
    admin.call("PUT", "/users/office/subscriptions/stops", json!({"type": "presence"}));
    import(&server, MONDAY, "--radius 50 --parent round --create-parents").success();
    assert_eq!(van.list("/places"), [Value::Null; 0]);
    assert_eq!(van.call("POST", "/users/me/location", json!({"lat": 51.5, "lon": -0.1}))["places"], json!([]));
    assert_eq!(Vec::from_iter(admin.inbox("office").iter().map(|told| &told["user"])), ["van-1"; 2]);

    import(&server, MONDAY, "--radius 50 --settle 1m --margin 30 --expires 2099-01-01T00:00:00Z").success();
    let stop = admin.list("/places").into_iter().find(|place| place["attrs"]["van"] == "van-1").unwrap();
    assert_eq!(stop["geometry"], json!({"type": "Point", "coordinates": [-0.1, 51.5]}));
    assert_eq!(
        ["radius_m", "settle_s", "exit_margin_m"].map(|field| stop[field].as_f64().unwrap()),
        [50.0, 60.0, 30.0]
    );
    assert_eq!(stop["expires_at"], "2099-01-01T00:00:00Z");
    assert!(import(&server, MONDAY, "--expires 2020-01-01T00:00:00Z").failure(2).contains("in the past"));
}

#[test]
fn an_imports_audience_is_told_and_changes_only_when_one_is_given() {
    let server = Server::start();
    let admin = Api::admin(&server);
    let van = Api::new(&server, &admin.enrol("van-1", json!({})));
    let clerk = Api::new(&server, &admin.enrol("clerk", json!({"groups": ["office"]})));
    let flags = "--radius 50 --to-user-from van --to-group office --json";
    let told = import(&server, MONDAY, flags).json();
    assert_eq!(told["visible_to"], json!({"the group office, the user in `van`, staff and services": 2}));
    assert_eq!((customers(&van), customers(&clerk).len()), (vec!["Ada Marsh".to_owned()], 2));
    assert_eq!(import(&server, &MONDAY.replace(",van,", ",Van,"), flags).json()["changes"], tally(0, 0, 2));
    let blank = MONDAY.replace('\n', ",\n").replace("customer,", "customer,audience");
    assert_eq!(import(&server, &blank, "--radius 50 --json").json()["changes"], tally(0, 0, 2));
    import(&server, TUESDAY, flags).json();
    assert_eq!(customers(&van), ["Kim Roe"]);
    assert!(import(&server, MONDAY, "--radius 50 --to-user-from driver").failure(1).contains("`driver`"));

    assert!(import(&server, MONDAY, "--radius 50 --public").success().contains("everyone in the space (2 places)"));
    assert_eq!(import(&server, MONDAY, "--radius 50 --json").json()["changes"], tally(0, 0, 2));
    assert_eq!(customers(&van).len(), 3);
}

#[test]
fn pruning_places_deletes_only_what_has_left_its_own_set() {
    let server = Server::start();
    let admin = Api::admin(&server);
    let ann = Api::new(&server, &admin.enrol("ann", json!({})));
    ann.call("POST", "/places", json!({"attrs": {"imported_as": "stops"}}));
    server.given(&["place put office"]);
    import(&server, "id,lat,lon\ndepot,1,1\n", "--radius 50 --set depots").success();
    import(&server, "id,lat,lon\nlocker,1,1\n", "--radius 50").success();
    import(&server, "id,lat,lon\nround,1,1\n", "--radius 50 --set stops").success();
    server.given(&["place put gate --parent round"]);
    import(&server, MONDAY, PRUNE).success();

    let foreseen = import(&server, TUESDAY, &format!("{PRUNE} --dry-run --json")).json();
    assert_eq!(customers(&admin), ["Ada Marsh", "Mae Lenz"]);
    let done = import(&server, TUESDAY, &format!("{PRUNE} --json")).json();
    assert_eq!((&foreseen["summary"], &done["changes"]), (&done, &tally(1, 1, 0)));
    assert_eq!(customers(&admin), ["Ada Marsh", "Kim Roe"]);
    assert_eq!(admin.list("/places").len(), 8);

    assert!(import(&server, "id,lat,lon\ndepot,2,2\n", PRUNE).failure(1).contains("belongs to the set \"depots\""));
    assert!(import(&server, MONDAY, "--radius 50 --prune").failure(2).contains("--set"));
}

#[test]
fn no_place_is_pruned_after_a_file_that_failed_or_is_empty() {
    let server = Server::start();
    server.given(&["place put gate --alias qr1"]);
    import(&server, MONDAY, PRUNE).success();
    let nothing = r#"{"type": "FeatureCollection", "features": []}"#;
    for (file, cause) in [
        ("", "holds no"),
        ("lat,lon,van,customer\n", "holds no"),
        (nothing, "removed nothing: a file holds no places"),
        ("lat,lon\n1,1\nnorth,1\n", "removed nothing: a row failed"),
        ("lat,lon,parent\n1,1,east\n", "removed nothing: a row failed"),
        ("lat,lon,aliases\n2,2,qr1\n", "removed nothing: a row failed"),
    ] {
        let errors = import(&server, file, PRUNE).failure(1);
        assert!(errors.contains(cause), "{errors}");
        assert_eq!(customers(&Api::admin(&server)), ["Ada Marsh", "Mae Lenz"]);
    }
    std::fs::write(server.folder().join("south.json"), nothing).unwrap();
    assert!(import(&server, TUESDAY, &format!("south.json {PRUNE}")).failure(1).contains("a file holds no places"));
}

#[test]
fn an_import_fits_its_batches_to_the_servers_limits() {
    let server = Server::start_with(&["--max-body-bytes", "4000", "--max-place-bytes", "4000"], &[]);
    let row = |number| format!("p{number},1,1,{}\n", "x".repeat(if number == 70 { 5000 } else { 1 }));
    let outcome = import(&server, &format!("id,lat,lon,note\n{}", String::from_iter((0..100).map(row))), "--radius 5");
    assert!(outcome.failure(1).contains("line 72: the server refused the place \"p70\""));
    assert_eq!(Api::admin(&server).list("/places").len(), 99);
}

#[test]
fn one_subscription_gives_each_van_its_own_imported_stops() {
    let server = Server::start();
    let admin = Api::admin(&server);
    admin.enrol("office", json!({"role": "service"}));
    let own_stops = json!({"type": "presence", "filter": "place.van = user.id"});
    admin.call("PUT", "/users/office/subscriptions/stops", own_stops);
    import(&server, MONDAY, PRUNE).success();
    for van in ["van-1", "van-2"] {
        admin.enrol(van, json!({}));
        admin.call("POST", &format!("/users/{van}/location"), json!({"lat": 51.6, "lon": -0.1}));
    }
    assert_eq!(Vec::from_iter(admin.inbox("office").iter().map(|told| &told["user"])), ["van-2"]);
}

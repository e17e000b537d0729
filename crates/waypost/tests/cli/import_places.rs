//! `import places`: what it makes, and what it leaves alone.

use std::fs;

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::script::Script;
use crate::support::{Api, Outcome, Server, run, waypost};

/// Each child comes before its parent.
const DEPOTS: &str = "id,name,lat,lon,radius,parent,manager
bay,Bay 1,51.5,-0.1,10,yard,
yard,The Yard,51.5,-0.1,100,town,Ann
town,Town,51.5,-0.1,5000,,
";

pub fn import(server: &Server, file: &str, flags: &str) -> Outcome {
    fs::write(server.folder().join("places.txt"), file).unwrap();
    server.typed(&format!("import places places.txt {flags}"))
}

pub fn tally(created: u32, updated: u32, unchanged: u32) -> Value {
    json!({"created": created, "updated": updated, "unchanged": unchanged})
}

#[test]
fn rows_become_places_that_hold_a_fix_and_the_same_file_changes_nothing() {
    let server = Server::start();
    let outcome = import(&server, DEPOTS, "--kind depot");
    assert_eq!(outcome.stderr, "reading rows\nsaving 3 places\n");
    assert_eq!(
        outcome.success(),
        "read              3 places in 1 file, 0 without a shape\n\
         encoding          UTF-8\n\
         places            3 created, 0 updated, 0 unchanged\n\
         visible to        staff and services only (3 places); --public or --to-group shows them to members\n\
         failed            0 rows\n"
    );
    let api = Api::admin(&server);
    let yard = api.get("/places/yard");
    assert_eq!([&yard["name"], &yard["kind"], &yard["parent"]], ["The Yard", "depot", "town"]);
    assert_eq!(yard["attrs"], json!({"manager": "Ann"}));
    api.enrol("van", json!({}));
    let answer = api.call("POST", "/users/van/location", json!({"lat": 51.5005, "lon": -0.1}));
    assert_eq!(answer["places"], json!(["town", "yard"]));

    let again = import(&server, DEPOTS, "--kind depot --json");
    assert_eq!(again.stderr, "reading rows\n");
    assert_eq!(again.json()["changes"], tally(0, 0, 3));
}

#[test]
fn the_file_decides_what_it_speaks_of_and_the_rest_stays() {
    let server = Server::start();
    server.given(&["place put bay --name Old --alias qr1 --attr manager=Bob --attr paint=red"]);
    assert_eq!(import(&server, DEPOTS, "--json").json()["changes"], tally(2, 1, 0));
    let api = Api::admin(&server);
    let bay = api.get("/places/bay");
    assert_eq!(json!([bay["name"], bay["aliases"], bay["attrs"]]), json!(["Bay 1", ["qr1"], {"paint": "red"}]));

    let square = json!({"type": "Polygon", "coordinates": [[[0.0, 1.0], [1.0, 1.0], [1.0, 2.0], [0.0, 1.0]]]});
    let properties = json!({"expires_at": "2099-01-01T01:00:00+01:00", "exclusive": false});
    let reshaped = json!({"type": "Feature", "id": "bay", "properties": properties, "geometry": square}).to_string();
    assert_eq!(import(&server, &reshaped, "--json").json()["changes"], tally(0, 1, 0));
    assert_eq!(import(&server, &reshaped, "--json").json()["changes"], tally(0, 0, 1));
    let bay = api.get("/places/bay");
    assert_eq!(json!([bay["geometry"], bay["radius_m"], bay["parent"]]), json!([square, null, "yard"]));
}

#[test]
fn a_tree_can_be_turned_upside_down() {
    let server = Server::start();
    import(&server, DEPOTS, "").success();
    let turned = "id,lat,lon,parent\ntown,1,1,yard\nyard,1,1,bay\nbay,1,1,\n";
    assert_eq!(import(&server, turned, "--radius 5 --json").json()["changes"], tally(0, 3, 0));
    let errors = import(&server, "id,lat,lon,parent\nbay,1,1,town\n", "--radius 5").failure(1);
    assert!(errors.contains("line 2: its parents, with those in the space, would make a cycle"), "{errors}");
}

#[test]
fn bad_and_refused_rows_are_named_and_the_rest_load() {
    let server = Server::start();
    server.given(&["place put gate --alias qr1"]);
    let file = "id,lat,lon,parent,aliases\na,1,1,,qr1\nb,north,1,,\nc,1,1,east,\nd,1,1,gate,\n";
    let outcome = import(&server, file, "--radius 5");
    assert!(outcome.stdout.contains("1 created, 0 updated") && outcome.stdout.ends_with(" 3 rows\n"), "{outcome:?}");
    let errors = outcome.failure(1);
    let errors: Vec<_> = errors.lines().filter_map(|line| line.strip_prefix("error: ")).collect();
    assert!(errors[0].starts_with("line 2: the server refused the place \"a\": another place has the alias"));
    assert_eq!(errors[1], "line 3: the latitude \"north\" is not in decimal degrees");
    assert_eq!(errors[2], "line 4: there is no place \"east\" to be its parent; --create-parents makes one");

    import(&server, file, "--radius 5 --create-parents").failure(1);
    assert_eq!(Api::admin(&server).get("/places/c")["parent"], "east");
}

#[test]
fn one_unreadable_file_or_a_members_token_changes_nothing() {
    let server = Server::start();
    fs::write(server.folder().join("grid.csv"), "name,x,y\nmill,530000,180000\n").unwrap();
    assert!(import(&server, DEPOTS, "grid.csv").failure(1).contains("cannot import grid.csv: coordinates such as"));
    let api = Api::admin(&server);
    let token = api.enrol("ann", json!({}));
    assert!(server.run_as(&token, &["import", "places", "places.txt"]).failure(1).contains("403"));
    assert!(api.list("/places").is_empty());
}

#[test]
fn a_dry_run_needs_no_server() {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("depots.csv"), DEPOTS).unwrap();
    let dry_run = |flags: &[&str]| {
        run(waypost().args(["import", "places", "depots.csv", "--dry-run"]).args(flags).current_dir(&folder))
    };
    let shown = dry_run(&["--parent", "land"]).success();
    for line in ["yard  The Yard  town    Point  100.0\n", "Parents that the files do not hold (1): land\n"] {
        assert!(shown.contains(line), "{shown}");
    }
    assert_eq!(dry_run(&["--json", "--level", "-1"]).json()["places"][0]["level"], -1.0);
    dry_run(&["--radius", "NaN"]).failure(2);
}

#[test]
fn a_stair_is_entered_on_each_of_its_levels_and_on_no_other() {
    let server = Server::start();
    let file = |level| format!("id,level,WKT\nstair,{level},\"POLYGON ((0 1, 1 1, 1 2, 0 1))\"\n");
    import(&server, &file("2"), "").success();
    assert_eq!(import(&server, &file("0;1"), "--json").json()["changes"], tally(2, 1, 0));
    assert_eq!(import(&server, &file("0-1"), "--json").json()["changes"], tally(0, 0, 3));
    let api = Api::admin(&server);
    api.enrol("ann", json!({}));
    for (level, places) in [(0, json!(["stair", "stair@0"])), (1, json!(["stair", "stair@1"])), (2, json!([]))] {
        let fix = json!({"lat": 1.2, "lon": 0.8, "level": level});
        assert_eq!(api.call("POST", "/users/ann/location", fix)["places"], places);
    }
}

#[test]
fn a_kml_that_was_numbered_afresh_overwrites_no_other_place() {
    let server = Server::start();
    let file = |yards: &[(&str, u8)]| {
        let placemarks = yards.iter().zip(1..).map(|((name, lon), number)| {
            let point = format!("<Point><coordinates>{lon},5</coordinates></Point>");
            format!("<Placemark id='yards.{number}'><name>{name}</name>{point}</Placemark>")
        });
        format!("<kml><Document id='yards'>{}</Document></kml>", String::from_iter(placemarks))
    };
    import(&server, &file(&[("East", 2), ("West", 1)]), "--radius 9").success();
    assert_eq!(import(&server, &file(&[("West", 1)]), "--radius 9 --json").json()["changes"], tally(0, 0, 1));
}

#[test]
fn row_numbers_that_changed_overwrite_no_other_place() {
    let server = Server::start();
    let import = |yards: &[(&str, u8)]| {
        let features = yards.iter().zip(1..).map(|((name, lon), id)| {
            let geometry = json!({"type": "Point", "coordinates": [lon, 5]});
            json!({"type": "Feature", "id": id, "properties": {"name": name}, "geometry": geometry})
        });
        let file = json!({"type": "FeatureCollection", "features": Vec::from_iter(features)});
        import(&server, &file.to_string(), "--radius 9 --json")
    };
    import(&[("East", 2), ("West", 1)]).success();
    let before = Api::admin(&server).get("/places");
    for yards in [&[("West", 1)][..], &[("New", 3), ("East", 2), ("West", 1)], &[("East", 2), ("New", 3), ("West", 1)]]
    {
        assert!(import(yards).failure(1).contains("seem to be row numbers that have changed"));
        assert_eq!(Api::admin(&server).get("/places"), before);
    }
    // Names may be swapped, and a place may be moved and renamed.
    assert_eq!(import(&[("West", 2), ("East", 1)]).json()["changes"], tally(0, 2, 0));
    assert_eq!(import(&[("West", 2), ("North", 4), ("West", 7)]).json()["changes"], tally(1, 1, 1));
}

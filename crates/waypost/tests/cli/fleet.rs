//! States, history, searches for users, links and devices. The fleet guide's test covers their usual output.

use std::fs;

use jiff::{SignedDuration, Timestamp, tz::TimeZone};
use serde_json::{Value, json};

use crate::script::{Script, assert_fields};
use crate::support::{Api, Server};

/// The van's tracker stood in the yard from noon yesterday in Tokyo for ten minutes, and then drove north.
fn stage() -> (Server, Timestamp) {
    let server = Server::start();
    server.given(&[
        "space put default --track-retention 7d --set timezone=Asia/Tokyo",
        "place put yard --circle -1,-5 --radius 100 --kind depot",
        "user put van --group vans --attr capacity=900",
    ]);
    let zone = TimeZone::get("Asia/Tokyo").unwrap();
    let noon =
        zone.to_timestamp(zone.to_datetime(Timestamp::now()).date().yesterday().unwrap().at(12, 0, 0, 0)).unwrap();
    for (minute, lat, speed) in [(0, -1.0, 0), (10, -1.0, 0), (15, -0.99, 9)] {
        let at = noon.checked_add(SignedDuration::from_mins(minute)).unwrap();
        let flags = format!("--fix {lat},-5 --accuracy 8 --at {at} --context speed_mps={speed}");
        server.given(&[&format!("move --user van --device tracker {flags}")]);
    }
    (server, noon)
}

fn each(server: &Server, line: &str, field: &str) -> Value {
    server.typed(&format!("{line} --json")).json_lines().iter().map(|row| row[field].clone()).collect()
}

#[test]
fn history_is_read_by_day_time_and_device_in_the_spaces_zone() {
    let (server, noon) = stage();
    assert_eq!(each(&server, "track van --from -3d", "lat"), json!([-1.0, -1.0, -0.99]));
    assert_eq!(each(&server, &format!("track van --to {noon}"), "device"), json!(["tracker"]));
    assert_fields(&server.typed(&format!("where van --at {noon} --json")).json(), json!({"user": "van", "lat": -1.0}));
    for line in
        ["track van --day today", "track van --device phone", "stops van --min-duration 11m", "visits --kind shop"]
    {
        assert_eq!(server.typed(line).success(), "none\n", "{line}");
    }
    let stops = server.typed("stops van --day yesterday").success();
    assert!(stops.contains("T12:00:00+09:00") && stops.contains("T12:10:00+09:00  10 min"), "{stops}");
    assert_eq!(each(&server, "stops van --radius 2000", "duration_s"), json!([900]));
    assert_eq!(each(&server, "trips van", "duration_s"), json!([300]));
    assert!(server.typed("visits van --csv").success().contains("\nvan,yard,,depot,"));

    for line in [
        "track van --from 2031-05-01T10:00",
        "track van --from 2h",
        "track van --day 1/5/2031",
        "track van --format csv --json",
    ] {
        server.typed(line).failure(2);
    }
    server.given(&["user put van --track-retention 0"]);
    assert!(server.typed("track van").failure(1).contains("no history is kept"));
}

#[test]
fn a_track_in_each_format_is_replayed_as_it_was_recorded() {
    let (server, _) = stage();
    for format in ["gpx", "geojson", "csv"] {
        assert_eq!(server.typed(&format!("track van --out day.{format}")).success(), format!("wrote day.{format}\n"));
        let printed = server.typed(&format!("track van --format {format}")).success();
        assert_eq!(fs::read_to_string(server.folder().join(format!("day.{format}"))).unwrap(), printed);

        server.given(&[
            &format!("user put {format}"),
            &format!("replay day.{format} --user {format} --device copy --at-once"),
        ]);
        let track = format!("track {format}");
        assert_eq!(each(&server, &track, "lat"), json!([-1.0, -1.0, -0.99]), "{format}");
        assert_eq!(each(&server, &track, "device"), json!(["copy", "copy", "copy"]));
        assert_eq!(each(&server, &format!("visits {format}"), "duration_s"), json!([900]));
        for field in ["speed_mps", "accuracy_m"].into_iter().filter(|_| format != "gpx") {
            assert_eq!(each(&server, &track, field), each(&server, "track van", field), "{format}");
        }
    }
}

#[test]
fn a_file_that_cannot_be_made_leaves_the_old_one() {
    let (server, _) = stage();
    fs::write(server.folder().join("old.csv"), "old").unwrap();
    server.typed("track bus --out old.csv").failure(1);
    assert_eq!(fs::read_to_string(server.folder().join("old.csv")).unwrap(), "old");
    assert!(server.typed("track van --out day.kml").failure(1).contains("--format"));
    assert!(server.typed("visits --out .").failure(1).contains("not a regular file"));
    assert!(server.typed("stops van --out missing/stops.csv").failure(1).contains("cannot write missing/stops.csv"));
}

#[test]
fn users_are_found_by_distance_box_filter_and_age() {
    let (server, _) = stage();
    server.given(&["user put bike", "move --user bike --fix -1.1,-5"]);
    for (flags, users) in [
        ("--near -1,-5", json!(["van", "bike"])),
        ("--near -1.2,-5 --limit 1", json!(["bike"])),
        ("--near -1,-5 --within 2000", json!(["van"])),
        ("--bbox -6,-1.2,-4,-1.05", json!(["bike"])),
        ("--filter 'user.attrs.capacity > 500'", json!(["van"])),
        ("--max-age 1h", json!(["bike"])),
    ] {
        assert_eq!(each(&server, &format!("where {flags}"), "user"), users, "{flags}");
    }
    assert!(server.typed("where --group vans --context").success().ends_with("speed_mps: 9  capacity: 900\n"));
    for line in ["where van --near 1,5", "where --within 5", "where --at -5m", "where --group vans --at -5m"] {
        server.typed(line).failure(2);
    }
}

#[test]
fn a_state_is_changed_in_part_and_reads_the_context_only_through_a_share_that_has_it() {
    let (server, _) = stage();
    server.given(&["user put dana", "share put d --with-user dana --user van"]);
    assert!(server.typed("subscribe state fast --user dana").failure(1).contains("--holds"));
    server.given(&[
        "subscribe state fast --holds 'user.context.speed_mps > 5' --for 1h --who van --user dana",
        "subscribe state fast --for 0 --include fix,context --user dana",
    ]);
    assert_eq!(server.typed("states --user dana").success(), "none\n");
    server.given(&["share put d --with-user dana --context --history --user van"]);
    assert_fields(&server.typed("share list --user van --json").json(), json!({"context": true, "history": true}));
    assert_eq!(each(&server, "states --user dana", "user"), json!(["van"]));
    let inbox = server.typed("inbox --user dana").success();
    assert!(inbox.contains("fast: began for van\n    at -0.99,-5\n    speed_mps: 9\n"), "{inbox}");
    server.given(&["share delete d --user van"]);
    let inbox = server.typed("inbox --user dana").success();
    assert!(inbox.ends_with("fast: ended for van, who is no longer seen\n"), "{inbox}");
}

#[test]
fn a_tokens_device_is_outranked_and_a_link_is_revoked() {
    let (server, _) = stage();
    server.given(&[
        "device put tracker --priority 1 --external-id 0123 --user van",
        "device put tracker --stale-after 1h --user van",
        "move --fix -1,-5 --device tracker --user van",
    ]);
    let device = json!({"priority": 1, "external_id": "0123", "stale_after_s": 3600});
    assert_fields(&server.typed("device list --user van --json").json(), device);
    let phone = server.typed("token create van --device phone").success();
    let enrolled = server.typed("phone enrol van --app owntracks --device phone --json").json();
    assert_eq!(each(&server, "token list van", "device"), json!(["phone", "phone"]), "{enrolled}");
    let moved = server.run_as(phone.trim(), &["move", "--fix", "-1.01,-5"]).success();
    assert!(moved.starts_with("not applied: the report is outranked"), "{moved}");
    server.given(&["device delete tracker --user van"]);
    assert!(Api::admin(&server).list("/users/van/devices").is_empty());

    let url = server.typed("link create --user van --name Parcel --to -1,-5 --only-in yard --expires 2h").success();
    assert!(url.contains("/track#space=default&token="), "{url}");
    let link = server.typed("link list --user van --json").json();
    assert_fields(&link, json!({"name": "Parcel", "destination": {"lat": -1.0, "lon": -5.0}, "only_in": ["yard"]}));
    server.given(&[&format!("link delete {} --user van", link["id"].as_str().unwrap())]);
    assert_eq!(server.typed("link list --user van").success(), "none\n");
}

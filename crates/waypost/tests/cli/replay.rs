//! `replay`: the events of a track, at each speed.

use std::fs;

use serde_json::{Value, json};

use crate::script::Script;
use crate::support::{Api, Server, run, waypost};

/// The van is in the yard from minute 10 to minute 40, then clips it for one minute.
const TRIP: [(u32, f64); 8] = [(0, 2.0), (10, 1.0), (20, 1.0), (35, 1.0), (40, 2.0), (45, 2.0), (50, 1.0), (51, 2.0)];

/// A server with a yard, and the token of a van whose trip is in `trip.gpx`.
fn stage(settle_s: Option<u32>) -> (Server, String) {
    let server = Server::start();
    let api = Api::admin(&server);
    let mut yard = json!({"geometry": {"type": "Point", "coordinates": [5, 1]}, "radius_m": 100});
    if let Some(settle_s) = settle_s {
        yard["settle_s"] = settle_s.into();
    }
    api.call("PUT", "/places/yard", yard);
    let points = TRIP.map(|(minute, lat)| {
        format!("<trkpt lat='{lat}' lon='5'><time>2011-01-01T08:{minute:02}:00Z</time><speed>3</speed></trkpt>")
    });
    write(&server, &format!("<trk><trkseg>{}</trkseg></trk>", points.concat()));
    let token = api.enrol("van", json!({}));
    (server, token)
}

fn write(server: &Server, content: &str) {
    fs::write(server.folder().join("trip.gpx"), format!("<gpx>{content}</gpx>")).unwrap();
}

/// Each line's point, and its type or its notification's event.
fn events(lines: &[Value]) -> String {
    let events = lines.iter().filter(|line| line["type"] != "summary").map(|line| {
        let event = line["notification"].get("event").unwrap_or(&line["type"]);
        format!("{} {}", line["point"], event.as_str().unwrap())
    });
    events.collect::<Vec<_>>().join(", ")
}

#[test]
fn events_are_printed_with_no_subscription_and_nothing_is_left_behind() {
    let (server, _) = stage(None);
    assert_eq!(
        server.typed("replay trip.gpx --user van --at-once").success(),
        "TIME      POINT  EVENT\n\
         0:10:00   2      van entered yard\n\
         0:40:00   5      van left yard\n\
         0:50:00   7      van entered yard\n\
         0:51:00   8      van left yard\n\
         8 points: 8 applied; now in no place\n"
    );
    let api = Api::admin(&server);
    assert!(api.inbox("van").is_empty() && api.list("/users/van/subscriptions").is_empty());
    assert_eq!(api.get("/users/van/context")["speed_mps"], 3.0);
}

#[test]
fn dwell_and_settling_go_by_the_tracks_own_intervals_at_any_speed() {
    for speed in ["--at-once", "--speed=20000"] {
        let (server, token) = stage(Some(120));
        let watch = json!({"type": "presence", "on": ["dwell"], "dwell_s": 1200});
        Api::admin(&server).call("PUT", "/users/van/subscriptions/long", watch);
        let lines = server.run_as(&token, &["replay", "trip.gpx", "--json", speed]).json_lines();
        assert_eq!(events(&lines), "3 enter, 4 dwell, 6 exit", "{speed}");
        assert_eq!(lines.last().unwrap()["kept_intervals"], true);
    }
}

#[test]
fn a_second_replay_moves_the_user_again_and_says_what_it_can_not_keep() {
    let (server, _) = stage(None);
    server.given(&["subscribe presence all --user van", "replay trip.gpx --user van --at-once"]);
    let again = server.typed("replay trip.gpx --user van --at-once --json");
    assert!(again.stderr.contains("warning: van has a report later than"), "{again:?}");
    let lines = again.json_lines();
    assert_eq!(events(&lines), "2 enter, 2 enter, 5 exit, 5 exit, 7 enter, 7 enter, 8 exit, 8 exit");
    assert_eq!(lines[1]["notification"]["seq"], 5);
    let summary = lines.last().unwrap();
    assert_eq!(json!([summary["statuses"], summary["kept_intervals"]]), json!([{"applied": 8}, false]));
}

#[test]
fn a_route_plays_in_real_time_and_a_bad_point_spoils_no_other() {
    let (server, _) = stage(None);
    write(&server, "<rte><rtept lat='2' lon='5'/>\n<rtept lat='0' lon='0'/><rtept lat='1' lon='5'/></rte>");
    let outcome = server.typed("replay trip.gpx --user van --interval 0.01 --gone");
    assert!(outcome.stdout.contains("van entered yard\n0:00:00   2      van left yard\n2 points"), "{outcome:?}");
    let errors = outcome.failure(1);
    assert!(errors.starts_with("error: line 2: the point is at (0, 0)") && errors.contains("broken at 2 of 2 points"));
    assert_eq!(Api::admin(&server).status_of("/users/van/location"), 404);
}

#[test]
fn a_member_plays_more_points_than_their_rate_allows_at_once() {
    let (server, token) = stage(None);
    write(&server, &format!("<rte>{}</rte>", "<rtept lat='1' lon='5'/>".repeat(20)));
    server.given(&["space put default --set member_rate_per_s=10"]);
    let shown = server.run_as(&token, &["replay", "trip.gpx", "--at-once"]).success();
    assert!(shown.ends_with("20 points: 20 applied; now in yard\n"), "{shown}");
}

#[test]
fn vague_fixes_are_counted_and_an_unknown_user_is_named() {
    let (server, _) = stage(None);
    let shown = server.typed("replay trip.gpx --user van --at-once --accuracy 900").success();
    assert_eq!(shown, "8 points: 8 vague; now in no place\n");
    assert!(server.typed("replay trip.gpx --user bus --at-once").failure(1).contains("`bus`"));

    let shown = run(waypost().args(["replay", "trip.gpx", "--dry-run", "--speed", "60"]).current_dir(server.folder()));
    assert!(shown.success().starts_with("Read 8 points that span 0:51:00, in 0:00:51.\n"));
}

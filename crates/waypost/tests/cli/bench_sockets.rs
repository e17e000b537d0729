//! The benchmarks over WebSockets at a tiny size, for their answers alone.

use serde_json::Value;
use tempfile::TempDir;

use crate::support::{Outcome, run, waypost};

/// It must leave nothing in the folder that it runs in.
fn bench(arguments: &str) -> Outcome {
    let folder = TempDir::new().unwrap();
    let outcome = run(waypost().args(["bench", "--json"]).args(arguments.split(' ')).current_dir(&folder));
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
    outcome
}

fn verified(arguments: &str) -> Value {
    let figures = bench(arguments).json();
    assert!(figures["verified"] == true && figures["baseline_per_s"].is_number(), "{figures}");
    figures
}

#[test]
fn museum_a_tells_of_the_works_and_artists_in_every_room() {
    let figures = verified("museum --profile a --rooms 6 --visitors 5 --laps 2");
    assert!(figures["moves"] == 60 && figures["notifications"].as_u64().unwrap() > 120, "{figures}");
}

#[test]
fn museum_b_tells_each_group_of_its_own_notes_and_gatherings() {
    let figures = verified("museum --profile b --rooms 6 --visitors 56 --laps 2");
    assert!(figures["moves"] == 672 && figures["occupancy_events"].as_u64().unwrap() > 0, "{figures}");
}

#[test]
fn every_socket_gets_each_broadcast_once() {
    assert_eq!(verified("sockets --count 20")["deliveries"], 180);
}

#[test]
fn more_sockets_than_open_files_is_an_error() {
    assert!(bench("sockets --count 4000000000").failure(1).contains("open files"));
}

//! The benchmarks at a tiny size, for their answers alone.

use std::net::TcpListener;

use tempfile::TempDir;

use crate::support::{Outcome, run, waypost};

/// It must leave nothing in the folder that it runs in.
fn fences(flags: &str) -> Outcome {
    let folder = TempDir::new().unwrap();
    let tiny = "bench fences --fences 40 --km 2 --movers 30 --steps 8".split(' ');
    let outcome = run(waypost().args(tiny).args(flags.split(' ')).current_dir(&folder));
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
    outcome
}

#[test]
fn fences_gives_the_events_of_a_brute_force_however_many_batches_are_in_flight() {
    let [one, many] = ["1", "7"].map(|in_flight| fences(&format!("--json --in-flight {in_flight}")).json());
    assert!(one["verified"] == true && many["verified"] == true, "{one} {many}");
    assert!(one["events"].as_u64().unwrap() > 300 && one["events"] == many["events"], "{one} {many}");
    assert!(one["baseline_per_s"].is_null());
}

#[test]
fn a_baseline_that_hangs_up_is_an_error() {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let flag = format!("--tile38 {}", listener.local_addr().unwrap());
    std::thread::spawn(move || listener.accept().map(drop));
    assert!(fences(&flag).failure(1).contains("error: "));
}

//! The demo and the benchmark, which start clusters of their own.

use rustix::process::Signal;
use tempfile::TempDir;

use crate::support::{Process, files, run, waypost};

#[test]
fn the_demo_kills_a_node_loses_nothing_and_leaves_no_files() {
    let folder = TempDir::new().unwrap();
    let mut demo = Process::spawn(waypost().args(["demo", "cluster"]).env("TMPDIR", folder.path()));
    let story = demo.lines_until("Ctrl-C").join("\n");
    for part in ["Killing node", "lost", "6: ", "It has all 6 of her notifications, each once."] {
        assert!(story.contains(part), "{part:?} is not in\n{story}");
    }
    assert!(demo.stop(Signal::TERM).success());
    assert_eq!(files::names(folder.path()).len(), 0);
}

#[test]
fn the_benchmark_checks_its_answers() {
    let folder = TempDir::new().unwrap();
    let flags = "bench cluster --json --fences 50 --movers 100 --km 5 --steps 1 --readers 6 --nodes 2 --spaces 1 --kill 1 --rate 100 --seconds 1";
    let figures = run(waypost().args(flags.split(' ')).current_dir(folder.path())).json();
    assert!(
        figures["verified"] == true && figures["owned_after_s"].is_f64() && figures["follower_rate_per_s"].is_f64(),
        "{figures}"
    );
}

//! `waypost bench filters` at a tiny size, for its answers alone.

use serde_json::Value;
use tempfile::TempDir;

use crate::support::{run, waypost};

/// It must leave nothing in the folder that it runs in.
fn filters(flags: &str) -> Value {
    let folder = TempDir::new().unwrap();
    let tiny = "bench filters --json --publications 30 --a-tree-subscriptions 200".split(' ');
    let figures = run(waypost().args(tiny).args(flags.split(' ')).current_dir(&folder)).json();
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
    assert_eq!(figures["verified"], true, "{figures}");
    figures
}

#[test]
fn the_index_its_baselines_and_the_server_all_give_the_matches_of_a_brute_force() {
    let figures = filters("--subscriptions 400");
    assert!(figures["notifications"].as_u64().unwrap() > 100, "{figures}");
    assert!(figures["baseline_mean_matches"].as_f64().unwrap() > 5.0, "{figures}");
}

#[test]
fn a_publication_matches_about_ten_however_many_subscriptions_and_topics_there_are() {
    for flags in ["--subscriptions 2500", "--subscriptions 6000 --topics 40"] {
        let figures = filters(&format!("{flags} --no-api"));
        assert!((7.0..13.0).contains(&figures["mean_matches"].as_f64().unwrap()), "{figures}");
    }
}

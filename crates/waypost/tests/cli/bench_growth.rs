//! Benchmarks at a tiny size, for their answers alone.

use std::collections::BTreeSet;

use serde_json::{Value, json};
use tempfile::TempDir;
use waypost_bench::related::{self, work::Work};
use waypost_microbench::related::IndexedSpace;

use crate::support::{Server, run, waypost};

/// It must leave nothing in the folder that it runs in.
fn verified(words: &str) -> Value {
    let folder = TempDir::new().unwrap();
    let figures = run(waypost().args(["bench", "--json"]).args(words.split_whitespace()).current_dir(&folder)).json();
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
    assert_eq!(figures["verified"], true, "{figures}");
    figures
}

#[test]
fn a_crowd_is_told_of_an_alert_and_its_watchers_of_every_move() {
    let figures = verified("crowd --users 120 --occupants 130 --watchers 3 --leavers 110");
    assert_eq!(figures["place_notifications"], 3 * (130 + 2 * 110));
}

#[test]
fn a_critical_alert_reaches_those_whom_a_brute_force_finds() {
    assert!((300..400).contains(&verified("alert --users 400 --channels 10")["notified"].as_u64().unwrap()));
}

#[test]
fn a_restart_finds_everyone_where_they_were() {
    assert!(verified("restart --users 150 --places 40")["events"].as_u64().unwrap() > 50);
}

#[test]
fn a_backup_under_the_fences_load_is_a_state_that_the_server_passed_through() {
    assert!(verified("backup --users 150 --places 40")["events_in_backup"].as_u64().unwrap() > 50);
}

#[test]
fn each_copy_in_a_soak_starts_with_all_that_was_answered() {
    let figures = verified(
        "soak --fences 40 --km 2 --movers 30 --minutes 0.02 --rate 500 --samples 2 \
         --inbox-retention-s 600 --sweep-interval-s 1",
    );
    assert_eq!(figures["series"].as_array().unwrap().len(), 2);
    assert!(figures["events"].as_u64().unwrap() > 100);
}

#[test]
fn no_kind_of_neighbour_changes_the_events_of_the_movers() {
    let figures = verified(
        "neighbour --fences 8 --km 1 --movers 6 --in-flight 1 --seconds 0.001 --patience-s 60 --subscriptions 3 \
         --publications 3 --places 2 --vertices 11 --filter-bytes 200 --text-bytes 50 --connections 2 --guests 3",
    );
    let kinds = figures["kinds"].as_array().unwrap();
    let silent: Vec<_> = kinds.iter().filter(|kind| kind["member_answered"] == 0).map(|kind| &kind["kind"]).collect();
    assert_eq!(silent, ["watches", "watches-public", "long-texts-timed", "places", "areas", "crowd-shapes"]);
    assert_eq!(kinds.len(), 17);
    assert_eq!(kinds[15]["member_holds"]["notes"], json!({"size": 50, "count": 9}));
}

#[test]
fn a_neighbour_stops_at_the_limits_of_the_server() {
    let figures = verified("neighbour --fences 8 --km 1 --movers 6 --seconds 0.001 --patience-s 60 --kinds reports");
    // It would try up to 100,000 subscriptions, and a `within_m` of 20,000 km.
    let held = |name: &str| figures["kinds"][0]["member_holds"]["subscriptions"][name].as_u64().unwrap();
    assert!((2..100_000).contains(&held("count")) && (2..20_000_000).contains(&held("size")), "{figures}");
}

#[test]
fn each_webhook_gets_every_notification_signed_and_in_order_while_others_hang() {
    assert_eq!(verified("webhooks --channels 12 --notifications 3 --hanging 2")["sends"], 12 * (1 + 6 * 3));
}

#[test]
fn a_server_gives_publications_the_matches_of_a_brute_force() {
    assert!(verified("filters --publications 30 --subscriptions 400")["notifications"].as_u64().unwrap() > 100);
}

#[test]
fn each_reader_is_recommended_ten_new_texts() {
    verified("related --publications 150 --profiles 4 --samples 11");
}

#[test]
fn searches_find_what_a_scan_finds() {
    verified("search --works 300 --samples 3");
}

#[tokio::test]
async fn recommendations_through_the_api_are_those_of_an_exact_scan() {
    let (work, server) = (Work::new(1, 150, 4, 4), Server::start());
    let client = server.client();
    related::load(&client, &work).await.unwrap();
    let (lists, space) = (related::ask(&client, &work).await.unwrap(), IndexedSpace::load(&work, false).unwrap());
    for (list, reader) in lists.iter().zip(work.sampled_readers()) {
        let exact = space.recommend(reader, true).unwrap().texts;
        assert_eq!(BTreeSet::from_iter(&list.texts), BTreeSet::from_iter(&exact));
        assert_eq!(exact.len(), 10);
    }
}

#[test]
fn fences_with_history_and_states_are_verified() {
    let figures = verified("fences --fleet --fences 8 --km 1 --movers 40 --steps 2");
    assert!(figures["state_notifications"].as_u64().unwrap() > 0);
}

#[test]
fn the_nearest_are_those_of_a_scan() {
    verified("nearest --movers 200 --searches 20 --connections 3");
}

#[test]
fn a_day_is_read_back_from_the_history() {
    assert_eq!(verified("history --fixes 1500 --vehicles 5 --interval-s 600 --samples 4")["fixes_in_a_day"], 144);
}

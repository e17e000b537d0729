//! The benchmarks at a tiny size, for their answers alone.

#![allow(clippy::unwrap_used, reason = "a panic is how a test fails")]

use clap::Parser;
use serde_json::Value;
use waypost_microbench::Microbench;

fn verified(words: &str) -> Value {
    let command = Microbench::parse_from(["microbench"].into_iter().chain(words.split(' ')));
    let figures: Value = serde_json::from_str(&command.run().next().unwrap().unwrap().lines(true)[0]).unwrap();
    assert_eq!(figures["verified"], true, "{figures}");
    figures
}

fn filters(flags: &str) -> Value {
    verified(&format!("filters --publications 30 --a-tree-subscriptions 200 {flags}"))
}

#[test]
fn the_index_and_its_baselines_all_give_the_matches_of_a_brute_force() {
    let figures = filters("--subscriptions 400");
    assert!(figures["baseline_mean_matches"].as_f64().unwrap() > 5.0, "{figures}");
}

#[test]
fn a_publication_matches_about_ten_however_many_subscriptions_and_topics_there_are() {
    for flags in ["--subscriptions 2500", "--subscriptions 6000 --topics 40"] {
        let figures = filters(flags);
        assert!((7.0..13.0).contains(&figures["mean_matches"].as_f64().unwrap()), "{figures}");
    }
}

#[test]
fn recommendations_by_words_and_by_embeddings_are_those_of_an_exact_scan() {
    let figures = verified("related --publications 150 --profiles 4 --samples 11");
    assert_eq!([&figures["recall"], &figures["embeddings_recall"]], [1.0; 2]);
}

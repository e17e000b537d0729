//! Seeded random steps, run on the engine and on the model. A difference is cut down to a short transcript.
//!
//! `TEST_SEEDS=5000` runs that many seeds, and `TEST_SEEDS=300..301` that range.

mod dice;
mod fields;
mod steps;

use std::{
    collections::BTreeSet,
    ops::Range,
    panic::{AssertUnwindSafe, catch_unwind},
};

use crate::{
    harness::{Driver, Observed, Restarts, Step},
    model::Model,
};
pub use dice::Dice;
use steps::Author;

const DEFAULT_SEEDS: u64 = 100;
const STEPS_PER_SEED: usize = 250;

pub fn seeds(default_count: u64) -> Range<u64> {
    let Ok(text) = std::env::var("TEST_SEEDS") else { return 0..default_count };
    let (first, end) = text.split_once("..").unwrap_or(("0", &text));
    let number = |text: &str| text.parse().expect("TEST_SEEDS is a count, or a range such as 300..400");
    number(first)..number(end)
}

/// The model runs along, so that most steps name records that exist.
fn play(seed: u64, mut each: impl FnMut(&str, &Step, Observed) -> bool) {
    let (mut author, mut model) = (Author::new(seed), Model::default());
    for _ in 0..STEPS_PER_SEED {
        let line = author.next_line(&model.world);
        let step = Step::parse(&line);
        if !each(&line, &step, model.run(&step)) {
            return;
        }
    }
}

/// Ends at the first step on which the two differ, or the engine panics. `None` if there is no such step.
fn failing_transcript(lines: &[String]) -> Option<String> {
    let (mut driver, mut model) = (Driver::new(Restarts::WhenAsked), Model::default());
    let mut transcript = String::new();
    for line in lines {
        let step = Step::parse(line);
        let expected = model.run(&step);
        let observed = catch_unwind(AssertUnwindSafe(|| driver.run(&step))).ok();
        let differs = observed.as_ref() != Some(&expected);
        transcript += &[vec![line.clone()], expected.lines(differs)].concat().join("\n    ");
        transcript += "\n";
        if differs {
            let lines = observed.map_or(vec!["a panic".to_owned()], |observed| observed.lines(true));
            return Some(format!("{transcript}# but the engine gave\n    {}", lines.join("\n    ")));
        }
    }
    None
}

/// Drops runs of steps for as long as the rest still fail.
pub fn shrink(mut lines: Vec<String>, fails: impl Fn(&[String]) -> bool) -> Vec<String> {
    for run in [32, 8, 2, 1, 1] {
        for start in (0..lines.len()).step_by(run).rev() {
            let shorter = [&lines[..start], &lines[lines.len().min(start + run)..]].concat();
            if fails(&shorter) {
                lines = shorter;
            }
        }
    }
    lines
}

fn shortest_difference(lines: Vec<String>) -> String {
    let lines = shrink(lines, |lines| failing_transcript(lines).is_some());
    failing_transcript(&lines).unwrap_or_else(|| format!("{}\n# It did not differ again.", lines.join("\n")))
}

fn compare(seeds: impl Iterator<Item = u64>) {
    for seed in seeds {
        let (mut driver, mut lines, mut agree) = (Driver::new(Restarts::WhenAsked), Vec::new(), true);
        play(seed, |line, step, expected| {
            lines.push(line.to_owned());
            agree = catch_unwind(AssertUnwindSafe(|| driver.run(step))).is_ok_and(|observed| observed == expected);
            agree
        });
        assert!(agree, "seed {seed} differs from the model:\n{}", shortest_difference(lines));
    }
}

// Two halves, so that they run side by side.
#[test]
fn the_engine_agrees_with_the_model_on_even_seeds() {
    compare(seeds(DEFAULT_SEEDS).filter(|seed| seed % 2 == 0));
}

#[test]
fn the_engine_agrees_with_the_model_on_odd_seeds() {
    compare(seeds(DEFAULT_SEEDS).filter(|seed| seed % 2 == 1));
}

/// Agreement would mean little if the steps caused little.
#[test]
fn random_steps_cause_every_kind_of_line() {
    let mut unseen = BTreeSet::from([
        "enter moved",
        "enter appeared",
        "enter place_changed",
        "exit moved",
        "exit lost",
        "exit place_changed",
        "reached",
        "dropped",
        "count",
        "on",
        "at",
        "stale",
        "unchanged",
        "notified",
        "unknown_place",
        "parent_cycle",
        "alias_taken",
        "quota_exceeded",
        "idempotency_key_reused",
        "not_tracked",
        "unauthorized",
        "forbidden",
    ]);
    for seed in 0..DEFAULT_SEEDS {
        play(seed, |_, _, observed| {
            for line in observed.lines(false) {
                unseen.retain(|words| !words.split(' ').all(|word| line.split(' ').any(|said| said == word)));
            }
            !unseen.is_empty()
        });
    }
    assert_eq!(unseen, BTreeSet::new());
}

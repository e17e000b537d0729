//! Properties that hold on any seeded random walk. One that fails prints a short transcript, ready for `check_engine`.

mod alternation;
mod backlog;
mod brute_force;
mod explaining;
mod fleet;
mod hidden;
mod records;
mod restarting;
mod walker;

use std::{
    collections::BTreeMap,
    panic::{AssertUnwindSafe, catch_unwind},
};

use crate::{
    harness::{Driver, Observed, Restarts, Step},
    random::{seeds, shrink},
};

/// So that no kind of event is tested by one lucky seed.
const MIN_OF_EACH_KIND: usize = 3;

/// What went wrong.
type Finding = Result<(), String>;

fn require(holds: bool, complaint: impl FnOnce() -> String) -> Finding {
    if holds { Ok(()) } else { Err(complaint()) }
}

/// An engine, and the transcript of what it has run.
struct Run {
    driver: Driver,
    transcript: Vec<String>,
}

impl Run {
    fn new(restarts: Restarts) -> Self {
        Self { driver: Driver::new(restarts), transcript: Vec::new() }
    }

    fn step(&mut self, line: &str) -> Observed {
        self.transcript.push(line.to_owned());
        let observed = self.driver.run(&Step::parse(line));
        self.transcript.extend(observed.lines(false).iter().map(|line| format!("    {line}")));
        observed
    }

    /// Keeps something that a property has checked, as a comment.
    fn note(&mut self, words: &str) {
        self.transcript.push(format!("    # {words}"));
    }
}

/// A property gets the lines of a walk and two new engines, and must make sense of any part of a walk. `kinds` are
/// what the lines under the steps must show, with `*` for a gap, since a property that nothing tries would hold too.
fn hold(
    default_seeds: u64,
    walk: impl Fn(u64) -> Vec<String>,
    property: fn(&[String], &mut [Run; 2]) -> Finding,
    kinds: &[&str],
) {
    let attempt = |lines: &[String]| {
        let mut runs = [Run::new(Restarts::WhenAsked), Run::new(Restarts::WhenAsked)];
        let finding = catch_unwind(AssertUnwindSafe(|| property(lines, &mut runs)));
        (finding.unwrap_or_else(|_| Err("a panic".to_owned())), runs.map(|run| run.transcript))
    };
    let mut counts: BTreeMap<&str, usize> = kinds.iter().map(|kind| (*kind, 0)).collect();
    for seed in seeds(default_seeds) {
        let lines = walk(seed);
        let (finding, [transcript, _]) = attempt(&lines);
        if finding.is_err() {
            let (shorter, [first, second]) = attempt(&shrink(lines, |lines| attempt(lines).0.is_err()));
            panic!("seed {seed}: {}\n{}\n\n{}", shorter.and(finding).unwrap_err(), first.join("\n"), second.join("\n"));
        }
        for line in transcript.iter().filter(|line| line.starts_with(' ')) {
            for (kind, count) in &mut counts {
                *count += usize::from(kind.split('*').all(|word| line.contains(word)));
            }
        }
    }
    println!("{counts:?}");
    counts.retain(|_, count| *count < MIN_OF_EACH_KIND);
    assert!(counts.is_empty() || seeds(default_seeds) != (0..default_seeds), "the walks cause too few of {counts:?}");
}

/// What is not content.
const EVENTS: &[&str] = &[
    ": enter*moved",
    ": enter*appeared",
    ": enter*place_changed",
    ": exit*moved",
    ": exit*lost",
    ": exit*place_changed",
    ": dwell",
    ": cross",
    ": reached",
    ": dropped",
    ": near",
    ": far",
];

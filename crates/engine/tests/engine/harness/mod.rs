//! Transcripts: a step on each line, and under it, indented, all that it caused.
//!
//! ```text
//! admin: place hall
//! admin: user ann
//! admin: publish vase in=hall .year=1872
//! ann: subscribe old filter="year < 1900"
//! ann: move hall
//!     ann/old: hall [vase]
//! ann: move attic
//!     ! unknown_place /place
//! ```
//!
//! `step` lists the verbs, `records` their fields, and `observed` the lines that come back. Times are seconds from the
//! start, and `ground` has fixes and shapes in metres. A routine answer is left out, unless its step ends in `?`. A line
//! that starts with `#` is a comment.

mod disk;
mod driver;
mod ground;
mod observed;
mod records;
mod replies;
mod step;
mod words;

use waypost_model::{Id, Time, TokenHash};

pub use driver::{Driver, Restarts};
pub use observed::{Answer, Event, Note, Observed, Round, Saved};
pub use step::{Ask, Step};

use crate::model::Model;

/// Friday 15 January 2027, 08:00 UTC.
pub const START: Time = Time(1_800_000_000_000_000);

pub fn id(text: &str) -> Id {
    Id::new(text).unwrap()
}

/// A step's caller is the name of a token. Each new user is given one that has their id for a name.
pub fn token_hash(name: &str) -> TokenHash {
    let mut hash = [0; 32];
    hash[..name.len()].copy_from_slice(name.as_bytes());
    TokenHash(hash)
}

/// The transcript must hold for the engine, for an engine that restarts whenever it has stored something, and for the
/// model. The steps of `setting` run first, and must cause no line.
#[track_caller]
pub fn check(setting: &str, transcript: &str) {
    check_engine(setting, transcript);
    let mut model = Model::default();
    expect("the model", setting, transcript, |step| model.run(step));
}

/// For what the model does not have: the engine's own bounds, and all that needs a fix, a context or a history.
#[track_caller]
pub fn check_engine(setting: &str, transcript: &str) {
    for (who, restarts) in [("the engine", Restarts::WhenAsked), ("the restarting engine", Restarts::Always)] {
        let mut driver = Driver::new(restarts);
        expect(who, setting, transcript, |step| driver.run(step));
    }
}

#[track_caller]
pub fn expect(who: &str, setting: &str, transcript: &str, mut run: impl FnMut(&Step) -> Observed) {
    for (line, expected) in entries(setting).into_iter().chain(entries(transcript)) {
        let (step, in_full) = line.strip_suffix('?').map_or((line, false), |step| (step, true));
        assert_eq!(run(&Step::parse(step)).lines(in_full), expected, "{who}, at `{line}`");
    }
}

/// Each step with the lines under it.
fn entries(transcript: &str) -> Vec<(&str, Vec<&str>)> {
    let indent = |line: &str| line.len() - line.trim_start().len();
    let mut entries: Vec<(&str, Vec<&str>)> = Vec::new();
    let mut margin = None;
    for line in transcript.lines().filter(|line| !line.trim().is_empty() && !line.trim().starts_with('#')) {
        if indent(line) > *margin.get_or_insert(indent(line)) {
            entries.last_mut().unwrap().1.push(line.trim());
        } else {
            entries.push((line.trim(), Vec::new()));
        }
    }
    entries
}

//! Progress on standard error: a bar on a terminal, and elsewhere a line for each stage.

use std::io::{self, IsTerminal};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::show::counted;
use crate::terminal::warn;

/// Clears its line when dropped.
pub struct Progress(ProgressBar);

impl Progress {
    pub fn reading() -> Self {
        Self::show(ProgressBar::no_length(), "{msg}: {human_pos}", "reading rows".to_owned())
    }

    pub fn counting(verb: &str, count: usize, noun: &str) -> Self {
        if count == 0 {
            return Self(ProgressBar::hidden());
        }
        let stage = format!("{verb} {}", counted(count as u64, noun));
        Self::show(ProgressBar::new(count as u64), "{msg} {wide_bar} {percent}%", stage)
    }

    fn show(bar: ProgressBar, template: &str, stage: String) -> Self {
        if !io::stderr().is_terminal() {
            warn(&stage);
        }
        let style = ProgressStyle::with_template(template).expect("templates in the source are valid");
        Self(bar.with_style(style).with_message(stage).with_finish(ProgressFinish::AndClear))
    }

    pub fn step(&self) {
        self.0.inc(1);
    }
}

//! The parts that every import's summary has.

use std::collections::BTreeSet;
use std::fmt;
use std::process::ExitCode;

use waypost_import::files::Fault;

use crate::terminal::{say, warn};

const WARNINGS_SHOWN: usize = 20;
const EXAMPLES_SHOWN: usize = 40;

pub fn print_line(label: &str, value: &dyn fmt::Display) -> anyhow::Result<()> {
    say(format!("{label:<18}{value}"))
}

pub fn print_faults(warnings: &[String], failed: &[Fault]) {
    for warning in warnings.iter().take(WARNINGS_SHOWN) {
        warn(format!("warning: {warning}"));
    }
    if warnings.len() > WARNINGS_SHOWN {
        warn(format!("warning: and {} more, which --json lists", warnings.len() - WARNINGS_SHOWN));
    }
    for fault in failed {
        warn(format!("error: {fault}"));
    }
}

pub fn print_examples(label: &str, values: BTreeSet<&str>) -> anyhow::Result<()> {
    if values.is_empty() {
        return Ok(());
    }
    let shown: Vec<_> = values.iter().copied().take(EXAMPLES_SHOWN).collect();
    let more = if values.len() > EXAMPLES_SHOWN { "; …" } else { "" };
    say(format!("{label} ({}): {}{more}", values.len(), shown.join("; ")))
}

/// A reader that closed the pipe must not turn failed rows into a success.
pub fn exit_status(has_failures: bool, printed: anyhow::Result<()>) -> anyhow::Result<ExitCode> {
    if has_failures { Ok(ExitCode::FAILURE) } else { printed.map(|()| ExitCode::SUCCESS) }
}

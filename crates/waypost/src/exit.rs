//! How a failure is reported, and the exit status that it gives.

use std::process::ExitCode;

use waypost_client::Error;

use crate::terminal::{OutputClosed, warn};

const FAILED: u8 = 1;
// 2 is clap's, for a command line that it cannot read.
const UNAVAILABLE: u8 = 3;

pub const HELP: &str = "Exit status: 0 done, 1 refused or failed, 2 bad command line, 3 server unreachable or busy.";

pub fn report(error: &anyhow::Error) -> ExitCode {
    if error.is::<OutputClosed>() {
        return ExitCode::SUCCESS;
    }
    for line in format!("error: {}", with_causes(error)).lines() {
        warn(line);
    }
    let call = error.downcast_ref::<Error>();
    if let Some(hint) = call.and_then(hint) {
        warn(format!("hint: {hint}"));
    }
    ExitCode::from(if call.is_some_and(Error::is_transient) { UNAVAILABLE } else { FAILED })
}

/// An error with its causes. Many errors quote their cause already, and then it is not repeated.
fn with_causes(error: &anyhow::Error) -> String {
    let causes = error.chain().skip(1).map(ToString::to_string);
    causes.fold(error.to_string(), |said, cause| if said.ends_with(&cause) { said } else { format!("{said}: {cause}") })
}

fn hint(error: &Error) -> Option<&'static str> {
    match error {
        Error::Unreachable { .. } => Some("start a server with `waypost serve`, or name one with --url or WAYPOST_URL"),
        Error::NoAnswer { .. } => Some("the server may have applied the call all the same"),
        Error::Refused(problem) if problem.status == 401 && !problem.detail.contains("administrator") => {
            Some("check WAYPOST_TOKEN and WAYPOST_SPACE: a user's token works in one space only")
        }
        _ => None,
    }
}

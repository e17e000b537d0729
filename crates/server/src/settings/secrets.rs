//! Hides URLs that may hold a password or a key in printed output, because a service's log would keep them.

use clap::{
    Arg, Command,
    error::{ContextKind, ContextValue},
};

/// Any URL can hold a password, or a key in its query. A mistyped one may have lost its slashes or its scheme.
pub(super) fn may_hold_a_secret(value: &str) -> bool {
    let has_password = value.split_once('@').is_some_and(|(before, _)| before.contains(':') && !is_mailto(before));
    has_password || (value.contains("://") && value.contains(['@', '?']))
}

fn is_mailto(text: &str) -> bool {
    text.strip_prefix("mailto:").is_some_and(|name| !name.contains(':'))
}

/// Hides the value in a clap error if it may be a secret. clap quotes the value that it refuses.
pub fn without_secrets(mut error: clap::Error) -> clap::Error {
    for kind in [ContextKind::InvalidValue, ContextKind::InvalidArg, ContextKind::InvalidSubcommand] {
        if matches!(error.get(kind), Some(ContextValue::String(value)) if may_hold_a_secret(value)) {
            error.insert(kind, ContextValue::String("(hidden)".into()));
        }
    }
    error
}

/// Hides possible secrets in `--help`, which shows the value of each flag's environment variable.
pub fn hide_secrets_in_help(command: Command) -> Command {
    let hide = |flag: Arg| {
        let value = flag.get_env().and_then(std::env::var_os);
        if value.is_some_and(|value| may_hold_a_secret(&value.to_string_lossy())) {
            flag.hide_env_values(true)
        } else {
            flag
        }
    };
    command.mut_args(hide).mut_subcommands(hide_secrets_in_help)
}

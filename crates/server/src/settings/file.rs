//! The TOML file. Its values become the flags' defaults, so one parser checks all three sources.

use std::{ffi::OsString, fs, path::PathBuf};

use clap::{Arg, ArgMatches, Command, FromArgMatches};
use toml::{Table, Value};

use super::{Settings, without_secrets};

#[derive(Debug, thiserror::Error)]
#[error("the settings file {}: {cause}", path.display())]
pub struct SettingsError {
    path: PathBuf,
    cause: String,
}

/// The settings from the flags, the environment and the file together.
pub(super) struct Merged {
    pub settings: Settings,
    pub matches: ArgMatches,
    /// The keys that the file sets, spelt as the names of flags.
    pub file_keys: Vec<String>,
}

impl Settings {
    /// Adds the values from the file that `--config` names. `flags` are the arguments that `self` was parsed from.
    pub fn with_file(self, flags: impl IntoIterator<Item = OsString>) -> Result<Self, SettingsError> {
        if self.config.is_none() { Ok(self) } else { Ok(self.merge(flags)?.settings) }
    }

    pub(super) fn merge(&self, flags: impl IntoIterator<Item = OsString>) -> Result<Merged, SettingsError> {
        let read = self.config.as_ref().map_or(Ok(String::new()), fs::read_to_string);
        let merged = read.map_err(|error| error.to_string()).and_then(|text| parse_over(&text, flags));
        merged.map_err(|cause| SettingsError { path: self.config.clone().unwrap_or_default(), cause })
    }
}

fn parse_over(text: &str, flags: impl IntoIterator<Item = OsString>) -> Result<Merged, String> {
    // Do not display the error itself: it quotes the line, which may hold a token.
    let table: Table = text.parse().map_err(|error: toml::de::Error| {
        let before = &text.as_bytes()[..error.span().map_or(0, |span| span.start)];
        format!("line {}: {}", 1 + before.iter().filter(|byte| **byte == b'\n').count(), error.message())
    })?;
    let file_keys = table.keys().map(|key| key.replace('_', "-")).collect();
    let command = table.into_iter().try_fold(Settings::command(), |command, (key, value)| set(command, &key, value))?;
    // Allow one operand, because commands such as `restore` take a path beside the settings.
    let matches = command.arg(Arg::new("operand")).no_binary_name(true).try_get_matches_from(flags);
    let merged =
        matches.and_then(|matches| Ok(Merged { settings: Settings::from_arg_matches(&matches)?, matches, file_keys }));
    merged.map_err(|error| {
        let message = without_secrets(error).to_string();
        message.lines().next().unwrap_or_default().trim_start_matches("error: ").to_owned()
    })
}

fn set(command: Command, key: &str, value: Value) -> Result<Command, String> {
    let name = key.replace('_', "-");
    let flag = command.get_arguments().find(|flag| flag.get_long() == Some(&name) && name != "config");
    let id = flag.ok_or_else(|| format!("there is no setting `{key}`"))?.get_id().clone();
    let text = match value {
        Value::String(text) => text,
        Value::Integer(number) => number.to_string(),
        Value::Float(number) => number.to_string(),
        _ => return Err(format!("`{key}` must be a string or a number")),
    };
    Ok(command.mut_arg(id, |flag| flag.default_value(text)))
}

//! Lists the value of each setting, and where that value came from.

use std::ffi::OsString;

use clap::{Arg, parser::ValueSource};
use serde::Serialize;

use super::{Settings, SettingsError, file::Merged, secrets::may_hold_a_secret};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Source {
    Flag,
    Variable,
    File,
    Default,
}

#[derive(Debug, Serialize)]
pub struct InEffect {
    /// The setting's flag, without the leading dashes.
    pub setting: String,
    /// `None` for a secret.
    pub value: Option<String>,
    pub from: Source,
}

impl Settings {
    /// Like `with_file`, but also lists every setting that has a value.
    pub fn with_sources(
        self,
        flags: impl IntoIterator<Item = OsString>,
    ) -> Result<(Self, Vec<InEffect>), SettingsError> {
        let merged = self.merge(flags)?;
        let in_effect = Self::command().get_arguments().filter_map(|flag| in_effect(flag, &merged)).collect();
        Ok((merged.settings, in_effect))
    }
}

fn in_effect(flag: &Arg, merged: &Merged) -> Option<InEffect> {
    let (id, setting) = (flag.get_id().as_str(), flag.get_long()?.to_owned());
    let from = match merged.matches.value_source(id)? {
        ValueSource::CommandLine => Source::Flag,
        ValueSource::EnvVariable => Source::Variable,
        _ if merged.file_keys.contains(&setting) => Source::File,
        _ => Source::Default,
    };
    let value = merged.matches.get_raw(id)?.next()?.to_string_lossy().into_owned();
    let is_secret = flag.is_hide_env_values_set() || may_hold_a_secret(&value);
    Some(InEffect { setting, value: (!is_secret).then_some(value), from })
}

//! `waypost config`

use std::{env, ffi::OsStr, process::ExitCode};

use clap::Command;
use serde_json::{Value, json};
use waypost_server::{InEffect, Settings};

use crate::show::print_table;
use crate::terminal::{say, say_json, warn};

#[derive(clap::Args)]
pub struct Config {
    #[command(subcommand)]
    action: Action,
}

#[derive(clap::Subcommand)]
enum Action {
    /// Check what a start would, and list the settings in effect. It changes nothing, and needs no network
    Check {
        /// Print JSON, one value to a line, for programs
        #[arg(long)]
        json: bool,
        #[command(flatten)]
        settings: Settings,
    },
}

impl Config {
    pub fn run(self, root: Command) -> anyhow::Result<ExitCode> {
        let Action::Check { json, settings } = self.action;
        // Skips the program's name, `config` and `check`.
        let (settings, in_effect) = settings.with_sources(env::args_os().skip(3).filter(|flag| flag != "--json"))?;
        let faults = settings.faults();
        let printed = print(&in_effect, json);
        for (name, _) in env::vars_os() {
            if name.as_encoded_bytes().starts_with(b"WAYPOST_") && !reads(&root, &name) {
                warn(format!("warning: {} is set, but is not a setting", name.display()));
            }
        }
        // Faults are reported first, since a closed pipe would end the command as a success.
        if !faults.is_empty() {
            faults.iter().for_each(|fault| warn(format!("error: {fault}")));
            return Ok(ExitCode::FAILURE);
        }
        printed?;
        if !json {
            say("no fault found")?;
        }
        Ok(ExitCode::SUCCESS)
    }
}

fn print(in_effect: &[InEffect], as_json: bool) -> anyhow::Result<()> {
    if as_json {
        return in_effect.iter().try_for_each(|each| say_json(&json!(each)));
    }
    let row = |each: &InEffect| -> Value {
        json!({"setting": each.setting, "from": each.from, "value": each.value.as_deref().unwrap_or("(hidden)")})
    };
    let columns = [("SETTING", "/setting"), ("FROM", "/from"), ("VALUE", "/value")];
    print_table(&columns, &Vec::from_iter(in_effect.iter().map(row)))
}

fn reads(command: &Command, variable: &OsStr) -> bool {
    command.get_arguments().any(|flag| flag.get_env() == Some(variable))
        || command.get_subcommands().any(|inner| reads(inner, variable))
}

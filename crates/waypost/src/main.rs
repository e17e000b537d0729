//! The `waypost` command: the server, and the commands that talk to one.

mod backup;
mod bench;
mod commands;
mod config;
mod connection;
mod demo;
mod exit;
mod export;
mod import;
mod numbers;
mod partial;
mod reference;
mod replay;
mod serve;
mod show;
mod terminal;

use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser};

/// The engine allocates on one thread and frees on another, which leaves glibc's allocator slow and fragmented.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

#[derive(Parser)]
#[command(name = "waypost", version, about, after_help = exit::HELP, max_term_width = 110)]
enum Command {
    /// Run the server
    Serve(Box<serve::Serve>),
    /// Check the settings of `serve`, and say where each comes from
    Config(Box<config::Config>),
    /// Play a story in a museum, a city or a cluster, on servers that need no files
    Demo(demo::Demo),
    /// Load records from a file
    Import(Box<import::Import>),
    /// Print a space, all that is held on a user, or the places
    Export(export::Export),
    /// Copy every space of a running server or cluster into a file
    Backup(backup::Backup),
    /// Make a data folder (--data) from a backup. It takes the settings of `serve`
    Restore(Box<backup::Restore>),
    /// Check a backup or a data folder. It takes the settings of `serve`
    Verify(Box<backup::Verify>),
    /// Play a recorded track as a user, and print the events
    Replay(Box<replay::Replay>),
    /// Measure a server of its own under load, and check its answers
    Bench(bench::Bench),
    #[command(flatten)]
    Call(Box<commands::Call>),
    /// Print a script with which a shell completes these commands
    Completions(reference::Completions),
    /// Print a manual page, or write them all to a folder
    Man(reference::Man),
}

impl Command {
    async fn run(self) -> anyhow::Result<ExitCode> {
        match self {
            Self::Serve(command) => command.run().await?,
            Self::Config(command) => return command.run(Self::command()),
            Self::Demo(command) => command.run().await?,
            Self::Import(command) => return command.run().await,
            Self::Export(command) => command.run().await?,
            Self::Backup(command) => command.run().await?,
            Self::Restore(command) => command.run().await?,
            Self::Verify(command) => command.run().await?,
            Self::Replay(command) => return command.run().await,
            Self::Bench(command) => return command.run().await,
            Self::Call(command) => command.run().await?,
            Self::Completions(command) => command.run(Self::command())?,
            Self::Man(command) => command.run(waypost_server::hide_secrets_in_help(Self::command()))?,
        }
        Ok(ExitCode::SUCCESS)
    }
}

#[tokio::main]
async fn main() -> ExitCode {
    let matches = waypost_server::hide_secrets_in_help(Command::command()).try_get_matches();
    let command = matches.and_then(|matches| Command::from_arg_matches(&matches));
    let command = command.unwrap_or_else(|error| waypost_server::without_secrets(error).exit());
    command.run().await.unwrap_or_else(|error| exit::report(&error))
}

#[cfg(test)]
mod tests {
    use clap::CommandFactory;

    #[test]
    fn no_two_flags_or_groups_clash() {
        super::Command::command().debug_assert();
    }
}

//! The `waypost` command: the server, and the commands that talk to one.

mod commands;
mod connection;
mod exit;
mod terminal;

use std::process::ExitCode;

use clap::Parser;

#[derive(Parser)]
#[command(name = "waypost", version, about, after_help = exit::HELP, max_term_width = 110)]
enum Command {
    /// Search the publications, or count them
    Query(commands::query::Query),
}

impl Command {
    async fn run(self) -> anyhow::Result<ExitCode> {
        match self {
            Self::Query(command) => command.run().await?,
        }
        Ok(ExitCode::SUCCESS)
    }
}

#[tokio::main]
async fn main() -> ExitCode {
    Command::parse().run().await.unwrap_or_else(|error| exit::report(&error))
}

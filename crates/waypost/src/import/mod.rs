//! `waypost import`: reads a file, compares it with the space, and sends what differs.

mod cap;
mod collection;
mod places;
mod progress;
mod report;
mod send;
mod users;

use std::process::ExitCode;

pub use self::collection::upload;
use crate::connection::Connection;

#[derive(clap::Args)]
pub struct Import {
    #[command(subcommand)]
    what: Kind,
    #[command(flatten)]
    connection: Connection,
}

#[derive(clap::Subcommand)]
enum Kind {
    /// Load a museum's export: its rooms, the works on view, and their artists
    Collection(Box<collection::CollectionFlags>),
    /// Load places from GeoJSON, KML, a table, a shapefile or IMDF
    Places(Box<places::PlacesFlags>),
    /// Load users, such as drivers or vehicles, from CSV, a spreadsheet or JSON
    Users(Box<users::UsersFlags>),
    /// Apply CAP messages: alerts, their updates and their cancellations
    Cap(cap::CapFlags),
}

impl Import {
    pub async fn run(self) -> anyhow::Result<ExitCode> {
        match self.what {
            Kind::Collection(flags) => collection::run(*flags, self.connection).await,
            Kind::Cap(flags) => cap::run(flags, self.connection).await,
            Kind::Users(flags) => users::run(*flags, self.connection).await,
            Kind::Places(flags) => places::run(*flags, self.connection).await,
        }
    }
}

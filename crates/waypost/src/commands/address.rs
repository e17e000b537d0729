//! `waypost address`

use serde_json::json;

use super::{
    fields::{Subject, given},
    records::Records,
    saving::Saving,
    shape::{Position, position},
};
use crate::{connection::Connection, show::Column};

const COLUMNS: &[Column] = &[("ID", "/id"), ("NAME", "/name"), ("LAT", "/lat"), ("LON", "/lon"), ("PLACE", "/place")];

#[derive(clap::Args)]
pub struct Address {
    #[command(subcommand)]
    action: Action,
    #[command(flatten)]
    subject: Subject,
    #[command(flatten)]
    connection: Connection,
}

#[derive(clap::Subcommand)]
enum Action {
    /// Save an address, or change what these flags give and keep the rest
    Put {
        /// The address's id, such as home
        id: String,
        /// Where it is
        #[arg(long, value_name = "LAT,LON", value_parser = position, allow_hyphen_values = true)]
        at: Option<Position>,
        /// The place that it is, such as a school
        #[arg(long, value_name = "ID", conflicts_with = "at")]
        place: Option<String>,
        /// What a message calls it
        #[arg(long)]
        name: Option<String>,
        #[command(flatten)]
        saving: Saving,
    },
    /// List the user's addresses
    List,
    /// Delete an address
    Delete {
        /// The address's id
        id: String,
    },
}

impl Address {
    pub async fn run(self) -> anyhow::Result<()> {
        let path = &["users", &self.subject.user, "addresses"];
        let addresses = Records { connection: &self.connection, noun: "address", path };
        match self.action {
            Action::Put { id, at, place, name, saving } => {
                let (lat, lon) = at.map(|at| (at.lat, at.lon)).unzip();
                addresses.save(&id, given(json!({"lat": lat, "lon": lon, "place": place, "name": name})), &saving).await
            }
            Action::List => addresses.list(COLUMNS).await,
            Action::Delete { id } => addresses.delete(&id).await,
        }
    }
}

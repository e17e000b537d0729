//! `waypost audit`

use super::fields::moment;
use crate::connection::Connection;
use crate::show::print_table;
use crate::terminal::say_json;

#[derive(clap::Args)]
pub struct Audit {
    /// Only about the user who has this id, or had it
    #[arg(long)]
    user: Option<String>,
    /// Only from this time on: RFC 3339, or a span from now such as -1h
    #[arg(long, value_name = "TIME", value_parser = moment, allow_hyphen_values = true)]
    since: Option<String>,
    #[command(flatten)]
    connection: Connection,
}

impl Audit {
    pub async fn run(self) -> anyhow::Result<()> {
        let query =
            [("user", self.user), ("since", self.since)].into_iter().filter_map(|(name, value)| Some((name, value?)));
        let entries = self.connection.client()?.with_query(query).list(&["audit"]).await?;
        if self.connection.json {
            return entries.iter().try_for_each(say_json);
        }
        let columns = [
            ("AT", "/at"),
            ("BY", "/by"),
            ("ACTION", "/action"),
            ("USER", "/user"),
            ("OR ITS HASH", "/user_hash"),
            ("ROLE", "/role"),
            ("FIELDS", "/fields"),
            ("TOKEN", "/token"),
        ];
        print_table(&columns, &entries)
    }
}

//! `waypost stats`

use serde_json::json;

use super::fields::with_parameters;
use super::records::print_list;
use crate::{connection::Connection, show::Column};

const COLUMNS: &[Column] =
    &[("START", "/start"), ("PLACE", "/place"), ("VISITS", "/visits"), ("MEDIAN_DWELL_S", "/median_dwell_s")];
const NOTE: &str =
    "Only hours that have ended are counted. A figure that comes from fewer than five people is left out.";

#[derive(clap::Args)]
#[command(after_help = NOTE)]
pub struct Stats {
    /// The first day (2031-05-01) in the space's time zone, or a time
    #[arg(long, value_name = "DATE")]
    from: Option<String>,
    /// The last day, or a time
    #[arg(long, value_name = "DATE")]
    to: Option<String>,
    /// One row for each place in each hour, each day, or the whole range
    #[arg(long, value_parser = ["hour", "day", "range"], default_value = "day")]
    by: String,
    /// Only this place
    #[arg(long, value_name = "ID")]
    place: Option<String>,
    #[command(flatten)]
    connection: Connection,
}

impl Stats {
    pub async fn run(self) -> anyhow::Result<()> {
        let query = json!({"from": self.from, "to": self.to, "by": self.by, "place": self.place});
        let client = with_parameters(self.connection.client()?, query);
        print_list(&self.connection, COLUMNS, &client.list(&["stats", "places"]).await?)
    }
}

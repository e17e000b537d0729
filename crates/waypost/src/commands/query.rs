//! `waypost query`

use serde_json::{Value, json};

use super::{
    fields::{Places, given},
    records::print_list,
    select::Content,
};
use crate::{
    connection::Connection,
    show::{Column, MAKER, elements, plain, print_table},
    terminal::{say, say_json, warn},
};

const ITEM_COLUMNS: &[Column] = &[
    ("ID", "/id"),
    ("TOPICS", "/topics"),
    ("PLACES", "/places"),
    ("FROM", "/source/id"),
    ("TITLE", "/title"),
    MAKER,
    ("TEXT", "/text"),
];
const VALUE_COLUMNS: &[Column] = &[("COUNT", "/count"), ("VALUE", "/value")];

const EXAMPLES: &str = "Examples:
  waypost query --search 'water lil'
  waypost query --filter \"HAS_WORDS(pub.title, 'harbour')\"
  waypost query --place 'Sea Room' --count
  waypost query --values artists --top 3";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Query {
    /// Words to search for in titles, texts, translations, attributes and ids. The best matches come first
    #[arg(long, short = 'q', value_name = "WORDS")]
    search: Option<String>,
    #[command(flatten)]
    content: Content,
    #[command(flatten)]
    places: Places,
    /// List the first N, up to 1000
    #[arg(long, value_name = "N", default_value_t = 50, conflicts_with = "summary")]
    limit: u64,
    /// List them all
    #[arg(long, conflicts_with_all = ["summary", "limit"])]
    all: bool,
    #[command(flatten)]
    connection: Connection,
}

impl Query {
    pub async fn run(self) -> anyhow::Result<()> {
        let client = self.connection.client()?;
        let mut fields = self.content.json();
        fields["at"] = self.places.json();
        fields["q"] = json!(self.search);
        let mut query = given(fields);
        if self.content.is_summary() {
            return print_summary(&self.connection, &client.post(&["query"], &query).await?);
        }
        if self.all {
            let query = serde_json::from_value(query)?;
            return print_list(&self.connection, ITEM_COLUMNS, &client.query_items(&query).await?);
        }
        query["limit"] = self.limit.into();
        let page = client.post(&["query"], &query).await?;
        let items = elements(&page["items"]);
        print_list(&self.connection, ITEM_COLUMNS, items)?;
        if page["total"].as_u64().is_some_and(|total| total > items.len() as u64) {
            let first = if self.search.is_some() { "best" } else { "newest" };
            warn(format!("the {first} {} of {}; --all lists the rest", items.len(), page["total"]));
        }
        Ok(())
    }
}

fn print_summary(connection: &Connection, summary: &Value) -> anyhow::Result<()> {
    match summary.get("count") {
        _ if connection.json => say_json(summary),
        Some(count) => say(plain(count)),
        None => print_table(VALUE_COLUMNS, elements(&summary["values"])),
    }
}

//! `waypost tour`

use serde_json::{Value, json};

use super::{
    fields::{Languages, given, merged},
    records::{Records, print_list},
    saving::Saving,
};
use crate::{
    connection::Connection,
    show::{Column, elements},
};

const COLUMNS: &[Column] = &[("ID", "/id"), ("TITLE", "/title"), ("TEXT", "/text")];
const STOP_COLUMNS: &[Column] =
    &[("NUMBER", "/number"), ("PUBLICATION", "/item/id"), ("TITLE", "/item/title"), ("PLACES", "/item/places")];
const EXAMPLES: &str = "Examples:
  waypost tour put highlights --title Highlights --stop 1=1987.10 --stop 2=62.19.1 --translation 'fr.title=À voir'
  waypost tour stops highlights";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Tour {
    #[command(subcommand)]
    action: Action,
    #[command(flatten)]
    connection: Connection,
}

#[derive(clap::Subcommand)]
enum Action {
    /// Make a tour, or change what these flags give and keep the rest
    Put {
        /// The tour's id
        id: String,
        /// Its title
        #[arg(long)]
        title: Option<String>,
        /// What it is about
        #[arg(long)]
        text: Option<String>,
        /// A publication, with the number that visitors key in if it has one. Give all stops, in order. Repeatable
        #[arg(long = "stop", value_name = "[NUMBER=]ID")]
        stops: Vec<String>,
        #[command(flatten)]
        languages: Languages,
        #[command(flatten)]
        saving: Saving,
    },
    /// List the tours
    List,
    /// List a tour's stops, in order
    Stops {
        /// The tour's id
        id: String,
    },
    /// Delete a tour. Its publications stay
    Delete {
        /// The tour's id
        id: String,
    },
}

fn stop(text: &str) -> Value {
    match text.split_once('=').and_then(|(number, id)| Some((number.parse::<u32>().ok()?, id))) {
        Some((number, id)) => json!({"publication": id, "number": number}),
        None => json!({"publication": text}),
    }
}

impl Tour {
    pub async fn run(self) -> anyhow::Result<()> {
        let tours = Records { connection: &self.connection, noun: "tour", path: &["tours"] };
        match self.action {
            Action::Put { id, title, text, stops, languages, saving } => {
                let fields = json!({"title": title, "text": text, "stops": Value::from_iter(stops.iter().map(|text| stop(text)))});
                tours.save(&id, given(merged(fields, languages.json())), &saving).await
            }
            Action::List => tours.list(COLUMNS).await,
            Action::Stops { id } => {
                let stops = self.connection.client()?.get(&["tours", &id, "stops"]).await?;
                print_list(&self.connection, STOP_COLUMNS, elements(&stops["items"]))
            }
            Action::Delete { id } => tours.delete(&id).await,
        }
    }
}

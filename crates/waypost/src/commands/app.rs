//! `waypost app`

use std::path::PathBuf;

use serde_json::{Value, json};

use super::{
    fields::{by_language, given, text_in_language, upload},
    saving::Saving,
};
use crate::{
    connection::Connection,
    show::{plain, print_table},
    terminal::say_json,
};

const EXAMPLES: &str = "Examples:
  waypost app --name 'Harbour Museum' --logo logo.png --color '#1d5c63' --language en --language fr
  waypost app --screen here --screen inbox";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct App {
    /// The name in the app's header, tab and icon, and on printed codes
    #[arg(long)]
    name: Option<String>,
    /// A picture to upload. A square one of 192 pixels or more is also the installed app's icon
    #[arg(long, value_name = "FILE")]
    logo: Option<PathBuf>,
    /// The main color, such as '#1d5c63'
    #[arg(long)]
    color: Option<String>,
    /// A language that visitors can choose, in place of the old ones. The first is the default. Repeatable
    #[arg(long = "language", value_name = "TAG")]
    languages: Vec<String>,
    /// A screen that may show, in place of the old ones. Repeatable
    #[arg(long = "screen", value_name = "SCREEN", value_parser = ["here", "explore", "tours", "map", "interests", "feed", "group", "inbox"])]
    screens: Vec<String>,
    /// Add or correct one of the app's own texts. Repeatable
    #[arg(long = "word", value_name = "TAG.KEY=TEXT", value_parser = text_in_language)]
    words: Vec<(String, String, String)>,
    #[command(flatten)]
    saving: Saving,
    #[command(flatten)]
    connection: Connection,
}

impl App {
    pub async fn run(self) -> anyhow::Result<()> {
        let (client, words) = (self.connection.client()?, by_language(self.words));
        let logo = if let Some(path) = &self.logo { Some(upload(&self.connection, path).await?) } else { None };
        let fields = given(json!({
            "name": self.name, "logo": logo, "color": self.color, "languages": self.languages, "screens": self.screens,
            "words": words,
        }));
        let app = if fields == json!({}) && !self.saving.changes_anything() {
            client.get(&["app"]).await?
        } else {
            self.saving.save(&client, &["app"], fields).await?.record
        };
        if self.connection.json {
            return say_json(&app);
        }
        let row = |(name, value): (&String, &Value)| json!({"name": name, "value": plain(value)});
        print_table(
            &[("SETTING", "/name"), ("VALUE", "/value")],
            &Vec::from_iter(app.as_object().into_iter().flatten().map(row)),
        )
    }
}

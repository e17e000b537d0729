//! `waypost alerts` and `waypost estimate`

use serde_json::json;
use waypost_client::types::Reach;

use super::{
    fields::{Subject, given},
    records::print_list,
    shape::Shape,
};
use crate::{
    connection::Connection,
    show::{Column, elements},
    terminal::say,
};

const COLUMNS: &[Column] = &[
    ("ID", "/item/id"),
    ("PRIORITY", "/item/priority"),
    ("TITLE", "/item/title"),
    ("APPLIES", "/applies"),
    ("ADDRESS", "/address"),
    ("PLACE", "/place"),
    ("EXPIRES", "/item/expires_at"),
];

#[derive(clap::Args)]
pub struct Alerts {
    #[command(flatten)]
    subject: Subject,
    #[command(flatten)]
    connection: Connection,
}

impl Alerts {
    pub async fn run(self) -> anyhow::Result<()> {
        let alerts = self.connection.client()?.get(&["users", &self.subject.user, "alerts"]).await?;
        print_list(&self.connection, COLUMNS, elements(&alerts["items"]))
    }
}

#[derive(clap::Args)]
pub struct Estimate {
    /// A place to count in. Repeatable. With neither this nor an area, everyone counts
    #[arg(long = "place", value_name = "ID", conflicts_with_all = ["shape", "radius"])]
    places: Vec<String>,
    #[command(flatten, next_help_heading = "Area")]
    area: Shape,
    #[command(flatten)]
    connection: Connection,
}

impl Estimate {
    pub async fn run(self) -> anyhow::Result<()> {
        let question = given(json!({"places": self.places, "area": self.area.json()?}));
        let answer = self.connection.client()?.post(&["estimate"], &question).await?;
        self.connection.print(&answer, |reach: Reach| {
            say(match (reach.people, reach.exact) {
                (None, _) => "too few people to estimate".to_owned(),
                (Some(1), true) => "1 person".to_owned(),
                (Some(people), true) => format!("{people} people"),
                (Some(people), false) => format!("about {people} people"),
            })
        })
    }
}

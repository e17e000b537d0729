//! `waypost where`

use super::records::print_list;
use crate::connection::Connection;
use crate::show::{Column, elements};

const COLUMNS: &[Column] = &[
    ("USER", "/user"),
    ("PLACES", "/places"),
    ("LAT", "/lat"),
    ("LON", "/lon"),
    ("ACCURACY_M", "/accuracy_m"),
    ("LEVEL", "/level"),
    ("AT", "/at"),
];

const PROBLEM_COLUMNS: &[Column] = &[
    ("RECEIVED", "/received_at"),
    ("POINTS", "/count"),
    ("OUTCOME", "/outcome"),
    ("CAUSE", "/cause"),
    ("TOKEN", "/token"),
    ("DETAIL", "/detail"),
];

#[derive(clap::Args)]
pub struct Where {
    /// Whom to look for; `me` is the token's own user. Default: everyone whom the token may see
    user: Option<String>,
    /// Only the members of this group
    #[arg(long, conflicts_with = "user")]
    group: Option<String>,
    /// List the user's recent points that were dropped or corrected, with their causes
    #[arg(long, requires = "user")]
    problems: bool,
    #[command(flatten)]
    connection: Connection,
}

impl Where {
    pub async fn run(self) -> anyhow::Result<()> {
        let client = self.connection.client()?;
        let locations = match self.user {
            Some(user) if self.problems => {
                let answer = client.get(&["users", &user, "location", "problems"]).await?;
                return print_list(&self.connection, PROBLEM_COLUMNS, elements(&answer["items"]));
            }
            Some(user) => {
                let mut location = client.get(&["users", &user, "location"]).await?;
                if let Some(fields) = location.as_object_mut() {
                    fields.entry("user").or_insert(user.into());
                }
                vec![location]
            }
            None => client.with_query(self.group.map(|group| ("group", group))).list(&["locations"]).await?,
        };
        print_list(&self.connection, COLUMNS, &locations)
    }
}

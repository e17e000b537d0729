//! `waypost where`

use super::records::print_list;
use crate::connection::Connection;
use crate::show::Column;

const COLUMNS: &[Column] = &[
    ("USER", "/user"),
    ("PLACES", "/places"),
    ("LAT", "/lat"),
    ("LON", "/lon"),
    ("ACCURACY_M", "/accuracy_m"),
    ("LEVEL", "/level"),
    ("AT", "/at"),
];

#[derive(clap::Args)]
pub struct Where {
    /// Whom to look for; `me` is the token's own user. Default: everyone whom the token may see
    user: Option<String>,
    /// Only the members of this group
    #[arg(long, conflicts_with = "user")]
    group: Option<String>,
    #[command(flatten)]
    connection: Connection,
}

impl Where {
    pub async fn run(self) -> anyhow::Result<()> {
        let client = self.connection.client()?;
        let locations = match self.user {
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

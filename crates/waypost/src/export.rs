//! `waypost export`

use waypost_geofiles::places::to_feature;

use crate::connection::Connection;
use crate::show::plain;
use crate::terminal::{escaped_json, say, say_json};

#[derive(clap::Args)]
pub struct Export {
    #[command(subcommand)]
    what: What,
    #[command(flatten)]
    connection: Connection,
}

#[derive(clap::Subcommand)]
enum What {
    /// Print every place that the token knows as GeoJSON. With --json, one feature to a line
    Places,
}

impl Export {
    pub async fn run(self) -> anyhow::Result<()> {
        let What::Places = self.what;
        let mut places = self.connection.client()?.list(&["places"]).await?;
        // In a steady order and a line each, two exports can be compared with `diff`.
        places.sort_by_cached_key(|place| plain(&place["id"]));
        if self.connection.json {
            return places.iter().try_for_each(|place| say_json(&to_feature(place)));
        }
        say(r#"{"type":"FeatureCollection","features":["#)?;
        for (index, place) in places.iter().enumerate() {
            let comma = if index + 1 < places.len() { "," } else { "" };
            say(escaped_json(&to_feature(place)) + comma)?;
        }
        say("]}")
    }
}

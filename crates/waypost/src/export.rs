//! `waypost export`

use anyhow::ensure;
use waypost_import::geofiles::places::to_feature;

use crate::connection::Connection;
use crate::show::plain;
use crate::terminal::{escaped, escaped_json, say, say_json};

#[derive(clap::Args)]
pub struct Export {
    #[command(subcommand)]
    what: Kind,
    #[command(flatten)]
    connection: Connection,
}

#[derive(clap::Subcommand)]
enum Kind {
    /// Print every place that the token knows as GeoJSON. With --json, one feature to a line
    Places,
    /// Print every record and inbox of the space as JSON Lines
    Space,
    /// Print all that is held on one user as JSON Lines
    User {
        /// Their id, or `me`
        id: String,
    },
}

impl Export {
    pub async fn run(self) -> anyhow::Result<()> {
        match &self.what {
            Kind::Places => self.print_places().await,
            Kind::Space => self.print_lines(&["export"]).await,
            Kind::User { id } => self.print_lines(&["users", id, "export"]).await,
        }
    }

    async fn print_lines(&self, path: &[&str]) -> anyhow::Result<()> {
        let (client, mut unprinted) = (self.connection.client()?, Vec::new());
        let (mut download, mut has_ended) = (client.download(client.url(path)?).await?, false);
        while let Some(chunk) = download.chunk().await? {
            let whole = chunk.iter().rposition(|byte| *byte == b'\n').map(|end| unprinted.len() + end + 1);
            unprinted.extend_from_slice(&chunk);
            for line in str::from_utf8(unprinted.drain(..whole.unwrap_or(0)).as_slice())?.lines() {
                has_ended = line.starts_with(r#"{"type":"end""#);
                if !line.starts_with(r#"{"type":"wait""#) {
                    say(escaped(line))?;
                }
            }
        }
        ensure!(has_ended, "the export was cut short");
        Ok(())
    }

    async fn print_places(&self) -> anyhow::Result<()> {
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

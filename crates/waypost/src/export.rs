//! `waypost export`

use serde_json::Value;
use waypost_geofiles::places::to_feature;

use crate::connection::Connection;
use crate::show::{counted, plain};
use crate::terminal::{escaped_json, say, say_json, warn};

const PICKED_ID_DIGITS: usize = 24;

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
        warn_of_private_places(&places);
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

/// The API does not say whose a place is. An id that the server picked is the only sign that it may be a member's.
fn warn_of_private_places(places: &[Value]) {
    let is_picked = |id: &str| id.len() == PICKED_ID_DIGITS && id.bytes().all(|digit| digit.is_ascii_hexdigit());
    let unlisted = places.iter().filter(|place| place["audience"].is_null());
    let count = unlisted.filter(|place| place["id"].as_str().is_some_and(is_picked)).count();
    if count > 0 {
        warn(format!(
            "warning: {} may be private to a member; imported into another space, such a place has no owner and \
             is known to all",
            counted(count as u64, "place")
        ));
    }
}

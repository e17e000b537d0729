//! Where the visitors go and what they ask for, chosen by querying the museum so that any collection will do.

use std::ops::RangeInclusive;

use anyhow::Context;
use serde_json::{Value, json};
use waypost_client::Client;

use crate::show::{elements, plain};

pub const ART: &str = "art/#";
const ROOMS_TO_VISIT: usize = 3;
const PERIOD_YEARS: i64 = 50;

pub struct Plan {
    pub work_count: u64,
    pub room_count: u64,
    /// The fullest rooms. There is at least one.
    route: Vec<String>,
    /// An artist who is shown on the route, if the collection names any there.
    pub artist: Option<String>,
    /// Years from which the last room has works, if it dates any.
    pub period: Option<RangeInclusive<i64>>,
}

impl Plan {
    pub async fn draw_up(admin: &Client) -> anyhow::Result<Self> {
        let rooms = ranked(admin, "pub.places", json!({"kind": "gallery"})).await?;
        let route: Vec<_> = rooms.iter().take(ROOMS_TO_VISIT).map(plain).collect();
        let last_room = route.last().context("the collection has no work on view, so there is no room to visit")?;
        let artists = ranked(admin, "artists", json!({"places": route})).await?;
        let years = ranked(admin, "year_from", json!({"places": [last_room]})).await?;
        let works = admin.post(&["query"], &json!({"topic": ART, "select": {"as": "count"}})).await?;
        Ok(Self {
            work_count: works["count"].as_u64().unwrap_or_default(),
            room_count: rooms.len() as u64,
            artist: artists.first().map(plain),
            period: years.first().and_then(Value::as_i64).map(period_around),
            route,
        })
    }

    pub fn route(&self) -> &[String] {
        &self.route
    }

    pub fn first_room(&self) -> &str {
        &self.route[0]
    }

    pub fn last_room(&self) -> &str {
        &self.route[self.route.len() - 1]
    }
}

/// The values of one name among the works in some places, the most frequent first.
async fn ranked(admin: &Client, name: &str, at: Value) -> anyhow::Result<Vec<Value>> {
    let answer =
        admin.post(&["query"], &json!({"topic": ART, "at": at, "select": {"as": "values", "of": name}})).await?;
    Ok(elements(&answer["values"]).iter().map(|row| row["value"].clone()).collect())
}

fn period_around(year: i64) -> RangeInclusive<i64> {
    let start = year - year.rem_euclid(PERIOD_YEARS);
    start..=start + PERIOD_YEARS - 1
}

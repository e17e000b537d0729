//! The flags that pick publications and sum them up, for a subscription and for a query alike.

use serde_json::{Value, json};

use super::fields::{given, merged};

#[derive(clap::Args)]
#[group(skip)]
pub struct Selection {
    /// A topic, in which + stands for one level and a last # for any number. Repeatable. Default: all
    #[arg(long = "topic", value_name = "TOPIC")]
    topics: Vec<String>,
    /// A CQL2 condition, such as "year_from < 1900 AND artists = 'Ada Marsh'"
    #[arg(long)]
    filter: Option<String>,
}

impl Selection {
    pub fn json(&self) -> Value {
        json!({"topic": self.topics, "filter": self.filter})
    }
}

#[derive(clap::Args)]
#[group(skip)]
pub struct Content {
    #[command(flatten)]
    selection: Selection,
    /// Give the number of publications instead of listing them
    #[arg(long, group = "summary")]
    count: bool,
    /// Give the number of distinct values of an attribute, of pub.places or of pub.topics
    #[arg(long, value_name = "NAME", group = "summary")]
    count_of: Option<String>,
    /// Give the values of an attribute, of pub.places or of pub.topics, each with its count
    #[arg(long, value_name = "NAME", group = "summary")]
    values: Option<String>,
    #[command(flatten)]
    bounds: Bounds,
}

#[derive(clap::Args)]
#[group(multiple = true, requires = "values", conflicts_with_all = ["count", "count_of"])]
struct Bounds {
    /// With --values: only this value. Repeatable
    #[arg(long, value_name = "VALUE")]
    among: Vec<String>,
    /// With --values: only those counted at least N times
    #[arg(long, value_name = "N")]
    min: Option<u64>,
    /// With --values: only those counted at most N times
    #[arg(long, value_name = "N")]
    max: Option<u64>,
    /// With --values: only the N most frequent, and any that tie with the last
    #[arg(long, value_name = "N")]
    top: Option<u64>,
}

impl Content {
    pub fn is_summary(&self) -> bool {
        self.count || self.count_of.is_some() || self.values.is_some()
    }

    /// An object with `topic`, `filter` and `select`, for the caller to add to.
    pub fn json(&self) -> Value {
        merged(self.selection.json(), json!({"select": self.select()}))
    }

    fn select(&self) -> Option<Value> {
        let Bounds { among, min, max, top } = &self.bounds;
        let among: Vec<Value> = among.iter().flat_map(|text| readings(text)).collect();
        let fields = match &self.values {
            Some(name) => json!({"as": "values", "of": name, "among": among, "min": min, "max": max, "top": top}),
            None => json!({"as": "count", "of": self.count_of}),
        };
        self.is_summary().then(|| given(fields))
    }
}

/// A command line cannot tell the year 1890 from the room "1890", so both are asked for.
fn readings(text: &str) -> impl Iterator<Item = Value> {
    let scalar = serde_json::from_str(text).ok().filter(|value: &Value| value.is_number() || value.is_boolean());
    [Some(text.into()), scalar].into_iter().flatten()
}

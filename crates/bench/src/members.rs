//! Fills a server with members.

use anyhow::Context;
use futures_util::{StreamExt, TryStreamExt, stream};
use serde_json::{Value, json};
use waypost_client::Client;

/// The server syncs once for all the calls that are waiting.
pub const CALLS_IN_FLIGHT: usize = 64;

pub struct Member {
    pub id: String,
    pub record: Value,
    /// The collection, id and body of each record under the member's path.
    pub belongings: Vec<(&'static str, &'static str, Value)>,
}

/// Lifts the members' rate limit too. Returns their tokens, in order.
pub async fn enrol(client: &Client, members: impl Iterator<Item = Member>) -> anyhow::Result<Vec<String>> {
    client.put(&[], &json!({"member_rate_per_s": 0})).await?;
    let enrol_one = async |Member { id, record, belongings }| {
        client.put(&["users", &id], &record).await?;
        for (collection, name, body) in belongings {
            client.put(&["users", &id, collection, name], &body).await?;
        }
        let made = client.post(&["users", &id, "tokens"], &json!({})).await?;
        Ok(made["token"].as_str().context("the server gave no token")?.to_owned())
    };
    stream::iter(members.map(enrol_one)).buffered(CALLS_IN_FLIGHT).try_collect().await
}

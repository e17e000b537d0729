//! What `--fleet` adds to the fences load: history, and a dispatcher's rules about every mover.

use serde_json::json;
use waypost_client::Client;

use super::{waypost::sample, work::Work};

pub const DISPATCHER: &str = "dispatcher";
const RETENTION_S: u32 = 30 * 86_400;
/// Each rule's filter and `for_s`. The first has no wait, so that its result can be checked.
const RULES: [(&str, u32); 10] = [
    ("A_CONTAINS(user.places, ('f0'))", 0),
    ("A_OVERLAPS(user.places, ('f1', 'f2', 'f3'))", 600),
    ("A_CONTAINS(user.place_kinds, ('restricted'))", 0),
    ("NOT A_CONTAINS(user.places, ('f4'))", 43_200),
    ("user.context.speed_mps > 25", 10),
    ("user.context.battery < 15", 0),
    ("user.context.ignition = TRUE AND user.still_s > 300", 0),
    ("user.still_s > 900 AND NOT A_CONTAINS(user.place_kinds, ('depot'))", 0),
    ("user.silent_s > 600", 0),
    ("user.silent_s > 3600", 0),
];

pub async fn set_up(client: &Client) -> anyhow::Result<()> {
    client.patch(&[], &json!({"track_retention_s": RETENTION_S})).await?;
    client.put(&["users", DISPATCHER], &json!({"role": "service"})).await?;
    for (number, (holds, for_s)) in RULES.into_iter().enumerate() {
        let rule = json!({"type": "state", "holds": holds, "for_s": for_s});
        client.put(&["users", DISPATCHER, "subscriptions", &format!("r{number}")], &rule).await?;
    }
    Ok(())
}

/// Whether the first rule holds of just those in the first fence, and a sample of the tracks end where they should.
pub async fn agrees_with(client: &Client, work: &Work) -> anyhow::Result<bool> {
    let inside = (0..work.mover_count()).filter(|mover| work.whereabouts(*mover).1.contains(&0));
    let mut inside = Vec::from_iter(inside.map(|mover| format!("m{mover}")));
    inside.sort_unstable();
    let states = client.list(&["users", DISPATCHER, "states"]).await?;
    let of_first_rule = states.iter().filter(|state| state["subscription"] == "r0");
    let mut found = Vec::from_iter(of_first_rule.filter_map(|state| state["user"].as_str()));
    found.sort_unstable();
    let mut agrees = found == inside;
    for mover in sample(work.mover_count()) {
        let (track, (point, _)) =
            (client.list(&["users", &format!("m{mover}"), "track"]).await?, work.whereabouts(mover));
        agrees &= track.last().is_some_and(|last| last["lon"] == point.lon && last["lat"] == point.lat);
    }
    Ok(agrees)
}

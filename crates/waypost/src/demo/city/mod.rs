//! `waypost demo city`: two vans on their rounds, their dispatcher, customers and a flood warning.

mod map;
mod round;
mod story;

use serde_json::json;
use waypost_client::Client;

use self::map::{CYCLE_LANE, ROSAS_DOOR};
use super::crowd::{Crowd, WalkArea};
use super::geometry::Point;
use super::invitation::{Invitation, Suggestion, get, post};
use super::narrator::Narrator;

const WEEK_S: u32 = 7 * 24 * 3600;

const DANA: &str = "Dana";
const VAN_1: &str = "Van-1";
const VAN_2: &str = "Van-2";
const ROSA: &str = "Rosa";
const OMAR: &str = "Omar";
const PIA: &str = "Pia";
const VANS: &str = "vans";
const OFFICE: &str = "office";

pub async fn show(url: &str, admin: &Client) -> anyhow::Result<(Invitation, Crowd)> {
    admin.patch(&[], &json!({"track_retention_s": WEEK_S})).await?;
    map::lay_out(admin).await?;
    let (narrator, link) = story::perform(url, admin).await?;
    let cyclists =
        Crowd::gather(admin, WalkArea::Rectangles { rectangles: vec![(CYCLE_LANE, None)], speed_m_per_s: 12.0 })
            .await?;
    Ok((Invitation::new(narrator.user(ROSA)?, suggestions(&narrator, link)?), cyclists))
}

fn suggestions(narrator: &Narrator, link: String) -> anyhow::Result<Vec<Suggestion>> {
    let (van, rosa, dana) = (narrator.user(VAN_1)?, narrator.user(ROSA)?, narrator.user(DANA)?);
    let outside = Point(ROSAS_DOOR.0, ROSAS_DOOR.1 - 30);
    let nearest = format!("?kind=depot&lat={}&lon={}", outside.lat(), outside.lon());
    let since_the_story = format!("?after={}", rosa.seq);
    Ok(vec![
        ("Van-1 comes back to Rosa's door".into(), post(van, &["users", "me", "location"], outside.fix())?),
        ("Rosa can now see where it is".into(), get(rosa, &["users", VAN_1, "location"], "")?),
        ("Dana asks where all the vans are".into(), get(dana, &["locations"], &format!("?group={VANS}"))?),
        ("Van-1 looks for the nearest depot".into(), get(van, &["places"], &nearest)?),
        ("Rosa follows her inbox live".into(), get(rosa, &["users", "me", "stream"], &since_the_story)?),
        ("Open Omar's link to Van-1".into(), link),
    ])
}

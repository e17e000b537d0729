//! A morning in the town. Each report carries its own time, and that drives settling and dwelling, so nothing waits.

use anyhow::Context;
use jiff::{SignedDuration, Timestamp};
use serde_json::{Value, json};
use waypost_client::Client;

use super::map::{self, NEAR_HOME, OMARS_DOOR, PIAS_DOOR, PIAS_FATHER, ROSAS_DOOR, TOLL_GATE};
use super::{DANA, OFFICE, OMAR, PIA, ROSA, VAN_1, VAN_2, VANS};
use crate::demo::geometry::Point;
use crate::demo::narrator::{Narrator, why};
use crate::show::{elements, plain};
use crate::terminal::say;

/// The story is over by now, so that no report of the reader's own is older than one of the story's.
const STARTED_AGO: SignedDuration = SignedDuration::from_mins(100);
const WARNING_LASTS: SignedDuration = SignedDuration::from_hours(6);

pub struct Story<'a> {
    pub narrator: Narrator,
    pub admin: &'a Client,
    start: Timestamp,
}

/// Also returns the URL of the customer's link.
pub async fn perform(url: &str, admin: &Client) -> anyhow::Result<(Narrator, String)> {
    let mut story =
        Story { narrator: Narrator::new(url, admin), admin, start: Timestamp::now().checked_sub(STARTED_AGO)? };
    story.introduce().await?;
    story.load_at_the_depot().await?;
    story.deliver().await?;
    story.warn_of_a_flood().await?;
    let link = story.make_the_round().await?;
    Ok((story.narrator, link))
}

impl Story<'_> {
    async fn introduce(&mut self) -> anyhow::Result<()> {
        say("The town has three streets, two depots, a toll gate and a river.")?;
        say("Dana dispatches two vans. Rosa expects a parcel. Omar lives by the river, and Pia on the hill.")?;
        for (name, groups, position) in [
            (DANA, &[OFFICE][..], None),
            (VAN_1, &[VANS], None),
            (VAN_2, &[VANS], Some(Point(3200, 0))),
            (ROSA, &[], Some(ROSAS_DOOR)),
            (OMAR, &[], Some(OMARS_DOOR)),
            (PIA, &[], Some(PIAS_DOOR)),
        ] {
            self.narrator.add_user(name, groups).await?;
            if let Some(position) = position {
                self.report(0, name, position).await?;
            }
        }
        self.ask_about_vans().await?;

        for van in [VAN_1, VAN_2] {
            let share = json!({"groups": [OFFICE], "context": true});
            self.narrator.user(van)?.client.put(&["users", "me", "shares", OFFICE], &share).await?;
        }
        let share = json!({"users": [ROSA], "only_in": [NEAR_HOME]});
        self.narrator.user(VAN_1)?.client.put(&["users", "me", "shares", "parcel"], &share).await?;
        say("  The vans let the office see where they are, and how fast they go.")?;
        say("  Van-1 lets Rosa see where it is, but only within 400 m of her door.")?;

        let reason = "the town subscribed everyone to alerts for the area that they are in";
        self.narrator.subscribe_everyone("alerts", reason, json!({"topic": "alerts/#"})).await?;
        say("  Omar and Pia set nothing up. The town subscribes everyone to its alerts.")
    }

    async fn ask_about_vans(&mut self) -> anyhow::Result<()> {
        let depots =
            |on: &[&str]| json!({"type": "presence", "who": {"group": VANS}, "at": {"kind": "depot"}, "on": on});
        let mut long_stops = depots(&["dwell"]);
        long_stops["dwell_s"] = (20 * 60).into();
        let tolls = json!({"type": "presence", "who": {"group": VANS}, "at": {"places": [TOLL_GATE]}, "on": ["cross"]});
        let her_van = json!({"type": "presence", "who": {"users": [VAN_1]}});
        let at_the_door = json!({"type": "proximity", "who": {"users": [VAN_1]}, "within_m": 100});
        for (name, id, request, subscription) in [
            (DANA, "depots", "to hear when a van enters or leaves a depot", depots(&["enter", "exit"])),
            (DANA, "long-stops", "to hear when a van has been at a depot for 20 minutes", long_stops),
            (DANA, "tolls", "to hear when a van passes the toll gate between two fixes", tolls),
            (ROSA, "van", "to hear when Van-1 enters or leaves any place", her_van),
            (ROSA, "door", "to hear when Van-1 is within 100 m of her", at_the_door),
        ] {
            self.narrator.subscribe(name, id, request, subscription).await?;
        }
        Ok(())
    }

    async fn load_at_the_depot(&mut self) -> anyhow::Result<()> {
        self.drive(0, VAN_1, Point(20, 0), "Van-1 pulls into the West Depot.").await?;
        why("at this depot, entering or leaving counts only once it has stood for 2 minutes")?;
        self.drive(3, VAN_1, Point(90, 0), "Van-1 has parked by the fence.").await?;

        for (minute, east_m) in [(4, 120), (7, 125), (8, 95), (9, 300), (10, 90)] {
            self.report(minute, VAN_1, Point(east_m, 0)).await?;
        }
        self.narrate(10, "Van-1's GPS has drifted 25 m over the fence and back, and once jumped 200 m.").await?;
        why("the drift was within the depot's margin of 40 m, and the jump did not last")?;

        self.drive(25, VAN_1, Point(90, 0), "Van-1 is still loading.").await
    }

    async fn deliver(&mut self) -> anyhow::Result<()> {
        self.report(30, VAN_1, Point(600, 0)).await?;
        self.drive(33, VAN_1, Point(1400, 0), "Van-1 is driving down Mill Street. No fix falls in the toll gate.")
            .await?;
        self.look_for_the_van().await?;
        why("its share with her holds only near her home")?;

        self.drive(36, VAN_1, Point(2000, 500), "Van-1 comes up Orchard Lane.").await?;
        self.look_for_the_van().await?;
        self.drive(38, VAN_1, Point(2000, 760), "Van-1 stops outside Rosa's.").await?;
        self.drive(44, VAN_1, Point(2000, -400), "Van-1 drives on.").await?;
        self.look_for_the_van().await
    }

    async fn look_for_the_van(&self) -> anyhow::Result<()> {
        match self.narrator.user(ROSA)?.client.get(&["users", VAN_1, "location"]).await {
            Ok(seen) => say(format!("  Rosa looks for Van-1, and sees it at {}, {}.", seen["lat"], seen["lon"])),
            Err(error) if error.status() == Some(404) => say("  Rosa looks for Van-1, and cannot see it."),
            Err(error) => Err(error.into()),
        }
    }

    async fn warn_of_a_flood(&mut self) -> anyhow::Result<()> {
        let now = Timestamp::now();
        let message = map::flood_warning(now, now.checked_add(WARNING_LASTS)?);
        let warning =
            self.admin.import_cap(message.into_bytes()).await?.publication.context("the warning was ignored")?;
        self.narrate(50, "The flood office sends a CAP message for both banks of the river.").await?;
        self.drive(52, VAN_2, Point(2700, 0), "Van-2 drives onto the bridge.").await?;

        say("")?;
        say("Minute 53: Pia asks the server why she had no warning.")?;
        let question = json!({"user": PIA, "publication": warning});
        let explanation = self.narrator.user(PIA)?.client.post(&["explain"], &question).await?;
        for verdict in elements(&explanation["subscriptions"]) {
            say(format!("  It explains, of {}: {}", plain(&verdict["id"]), plain(&verdict["detail"])))?;
        }

        let pia = &self.narrator.user(PIA)?.client;
        pia.put(&["users", "me", "addresses", "father"], &json!({"lat": PIAS_FATHER.lat(), "lon": PIAS_FATHER.lon()}))
            .await?;
        self.narrate(54, "Pia adds her father's house, by the river, as an address.").await?;
        self.drive(55, VAN_2, Point(3500, 0), "Van-2 turns back to the East Depot.").await?;
        self.admin.post(&["publications", &warning, "cancel"], &json!({"title": "The river is falling"})).await?;
        self.narrate(59, "The town cancels the warning, and keeps the record of who got it.").await?;
        why("a cancellation goes to all who got the warning, wherever they are now")
    }

    pub async fn drive(&mut self, minute: i64, name: &str, to: Point, action: &str) -> anyhow::Result<()> {
        self.report(minute, name, to).await?;
        self.narrate(minute, action).await
    }

    pub async fn report(&self, minute: i64, name: &str, position: Point) -> anyhow::Result<()> {
        self.track(minute, name, position, Value::Null).await
    }

    /// Reports a position with some values of the context.
    pub async fn track(&self, minute: i64, name: &str, position: Point, context: Value) -> anyhow::Result<()> {
        let mut report = position.fix();
        report["context"] = context;
        report["at"] = self.start.checked_add(SignedDuration::from_mins(minute))?.to_string().into();
        self.narrator.user(name)?.client.post(&["users", "me", "location"], &report).await?;
        Ok(())
    }

    pub async fn narrate(&mut self, minute: i64, action: &str) -> anyhow::Result<()> {
        self.narrator.narrate(&format!("Minute {minute}: {action}")).await
    }
}

//! The vans' round: their own stops, the four usual rules, the nearest free van, a customer's link, and the history.

use jiff::{SignedDuration, Timestamp};
use serde_json::{Value, json};

use super::map::{BOATYARD, OMARS_DOOR, PIAS_DOOR};
use super::story::Story;
use super::{DANA, OFFICE, VAN_1, VAN_2, VANS};
use crate::demo::geometry::Point;
use crate::demo::narrator::why;
use crate::show::{length_of_time, plain};
use crate::terminal::say;

const AWAY_FROM_DEPOTS: &str = "NOT A_CONTAINS(user.place_kinds, ('depot'))";
const EAST_DEPOT: Point = Point(3500, 0);
const LAY_BY: Point = Point(1500, -600);

impl Story<'_> {
    /// Returns the URL of the customer's link.
    pub async fn make_the_round(&mut self) -> anyhow::Result<String> {
        self.plan_the_round().await?;
        self.speed().await?;
        let link = self.send_a_link().await?;
        self.call_at_stops().await?;
        self.fall_silent_and_idle().await?;
        self.find_a_free_van().await?;
        self.close_the_depots().await?;
        self.look_back().await?;
        Ok(link)
    }

    async fn plan_the_round(&mut self) -> anyhow::Result<()> {
        for (id, position, van) in [("Omar's door", OMARS_DOOR, VAN_1), ("Boatyard", BOATYARD, VAN_2)] {
            let stop = json!({
                "kind": "stop", "geometry": position.geometry(), "radius_m": 50, "attrs": {"van": van},
                "audience": {"users": [van], "groups": [OFFICE]},
            });
            self.admin.put(&["places", id], &stop).await?;
        }
        self.track(60, VAN_1, Point(2000, -400), json!({"free": false})).await?;
        self.track(60, VAN_2, EAST_DEPOT, json!({"free": false})).await?;
        self.narrate(60, "Dana plans the next round. Van-1 is to call at Omar's door, and Van-2 at the boatyard.")
            .await?;

        let own_stops = json!({"type": "presence", "who": {"group": VANS}, "filter": "place.van = user.id"});
        let mut speeding = state("user.context.speed_mps > 25");
        (speeding["for_s"], speeding["include"]) = (30.into(), json!(["context"]));
        let idling = state(&format!("user.still_s > 900 AND {AWAY_FROM_DEPOTS}"));
        for (id, request, subscription) in [
            ("own-stops", "to hear when a van reaches or leaves a stop of its own", own_stops),
            ("speeding", "to hear when a van has been over 90 km/h for 30 seconds", speeding),
            ("idling", "to hear when a van has stood for 15 minutes outside a depot", idling),
            ("silence", "to hear when a van has not reported for 10 minutes", state("user.silent_s > 600")),
        ] {
            self.narrator.subscribe(DANA, id, request, subscription).await?;
        }
        Ok(())
    }

    async fn speed(&mut self) -> anyhow::Result<()> {
        self.track(62, VAN_1, Point(700, -900), json!({"speed_mps": 28})).await?;
        self.track(63, VAN_1, Point(2300, -900), json!({"speed_mps": 27})).await?;
        self.narrate(63, "Van-1 races along the south bank.").await?;
        self.track(64, VAN_1, Point(2500, -700), json!({"speed_mps": 9})).await?;
        self.narrate(64, "Van-1 slows down.").await
    }

    async fn send_a_link(&self) -> anyhow::Result<String> {
        let fields = json!({"name": "Omar's parcel", "destination": {"place": "Omar's door"}});
        let link = self.admin.post(&["users", VAN_1, "links"], &fields).await?;
        let view = self.admin.clone().with_token(&plain(&link["token"]))?.view_link().await?;
        say("")?;
        say("Minute 64: The office sends Omar a link, which needs no account.")?;
        say(format!("  Its page shows Van-1 alone, {:.0} m from his door.", view.distance_m.unwrap_or_default()))?;
        Ok(plain(&link["url"]))
    }

    async fn call_at_stops(&mut self) -> anyhow::Result<()> {
        self.drive(65, VAN_2, OMARS_DOOR, "Van-2 sets out, and passes Omar's door.").await?;
        why("that stop is Van-1's, so Dana is not told of it")?;
        self.report(66, VAN_2, Point(2700, -600)).await?;
        self.report(66, VAN_1, OMARS_DOOR).await?;
        self.drive(68, VAN_2, BOATYARD, "Each van has reached its own stop.").await?;
        self.report(73, VAN_1, OMARS_DOOR).await?;
        self.drive(75, VAN_1, LAY_BY, "Van-1 pulls into a lay-by.").await
    }

    async fn fall_silent_and_idle(&mut self) -> anyhow::Result<()> {
        self.drive(82, VAN_2, Point(3200, -500), "Van-2 reports again, after 14 minutes with no signal.").await?;
        why("this story does not wait. In real time, a timer reports the silence at minute 78")?;
        self.report(83, VAN_1, LAY_BY).await?;
        self.drive(91, VAN_1, LAY_BY, "Van-1 is still in the lay-by.").await?;
        self.track(91, VAN_2, EAST_DEPOT, json!({"free": true})).await?;
        self.drive(95, VAN_1, Point(1200, -300), "Van-1 moves off, and Van-2 has finished its round.").await
    }

    async fn find_a_free_van(&self) -> anyhow::Result<()> {
        say("")?;
        say("Minute 96: Pia has a parcel to send, and Dana looks for a van.")?;
        let near_pia = [("lat", PIAS_DOOR.lat()), ("lon", PIAS_DOOR.lon())];
        let dana = self.narrator.user(DANA)?.client.clone().with_query(near_pia).with_query([("group", VANS)]);
        for (which, filter) in [("van", None), ("free van", Some(("filter", "user.context.free = true")))] {
            let nearest = &dana.clone().with_query(filter).get(&["locations"]).await?["items"][0];
            let metres = number(&nearest["distance_m"]);
            say(format!("  The nearest {which} is {}, {metres:.0} m away.", plain(&nearest["user"])))?;
        }
        Ok(())
    }

    /// A schedule goes by the server's clock, so this one opens now.
    async fn close_the_depots(&mut self) -> anyhow::Result<()> {
        let now = Timestamp::now();
        let [from, to] =
            [now, now.checked_add(SignedDuration::from_hours(6))?].map(|time| time.strftime("%H:%M").to_string());
        let mut late = state(AWAY_FROM_DEPOTS);
        late["schedule"] = json!({"windows": [{"from": from, "to": to}], "timezone": "UTC"});
        say("")?;
        say("Minute 97: The shift is ending.")?;
        let request = format!("to hear of any van that is not at a depot by {from} UTC, every day");
        self.narrator.subscribe(DANA, "lateness", &request, late).await?;
        self.narrate(98, "It is closing time.").await
    }

    async fn look_back(&self) -> anyhow::Result<()> {
        let history = async |route| self.admin.list(&["users", VAN_1, route]).await;
        let metres: f64 = history("trips").await?.iter().map(|trip| number(&trip["distance_m"])).sum();
        let fixes = history("track").await?.len();
        say("")?;
        say("Minute 99: The office looks back on Van-1's day. The town keeps a week of history.")?;
        say(format!("  Its track has {fixes} fixes, and it drove {:.1} km.", metres / 1000.0))?;
        for stop in history("stops").await? {
            let places = Some(plain(&stop["places"])).filter(|places| !places.is_empty());
            say(format!("  It stopped for {} at {}.", duration(&stop), places.as_deref().unwrap_or("no known place")))?;
        }
        say("  The timesheet of the stops:")?;
        for visit in self.admin.clone().with_query([("group", VANS), ("kind", "stop")]).list(&["visits"]).await? {
            say(format!("      {} at {}, {}", plain(&visit["user"]), plain(&visit["place"]), duration(&visit)))?;
        }
        Ok(())
    }
}

fn state(holds: &str) -> Value {
    json!({"type": "state", "who": {"group": VANS}, "holds": holds})
}

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap_or_default()
}

fn duration(row: &Value) -> String {
    length_of_time(number(&row["duration_s"]))
}

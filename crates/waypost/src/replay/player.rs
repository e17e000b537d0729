//! Sends the points, and works out the events from the answers.
//!
//! Enters and exits are the differences between one answer's `places` and the next one's. A subscription made for the
//! purpose would leave its notifications in the user's inbox.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use anyhow::Context;
use serde::Serialize;
use serde_json::{Value, json};
use tokio::time::Instant;
use waypost_client::Client;
use waypost_import::geofiles::track::{Track, TrackPoint};

use super::pace::Pace;
use super::printer::{Moment, Printer};
use crate::show::{elements, plain};
use crate::terminal::warn;

/// The wait of a long poll. It is below the 30 s after which many proxies cut an idle request.
const LONG_POLL: Duration = Duration::from_secs(25);

/// What every report says beside its position.
#[derive(Clone, Copy)]
pub struct Fix {
    pub accuracy_m: Option<f64>,
    pub level: Option<f64>,
}

#[derive(Serialize)]
pub struct Totals {
    /// How many points got each `status`.
    pub statuses: BTreeMap<String, usize>,
    /// Where the user is.
    pub places: BTreeSet<String>,
    /// False if the track had to go by the server's clock, faster than it was recorded.
    pub kept_intervals: bool,
}

pub struct Player<'a> {
    client: &'a Client,
    user: &'a str,
    device: Option<&'a str>,
    pace: Pace,
    printer: &'a mut Printer,
    /// The last notification that was printed, or that is older than the replay. The first answer sets it.
    last_seq: Option<u64>,
    moment: Moment,
    totals: Totals,
}

impl<'a> Player<'a> {
    pub async fn new(
        client: &'a Client,
        user: &'a str,
        device: Option<&'a str>,
        pace: Pace,
        printer: &'a mut Printer,
    ) -> anyhow::Result<Self> {
        let places = match client.get(&["users", user, "location"]).await {
            Err(error) if error.status() == Some(404) => BTreeSet::new(),
            location => places_in(&location?),
        };
        if !places.is_empty() {
            warn(format!("{user} starts in {}", Vec::from_iter(places.clone()).join(", ")));
        }
        let totals = Totals { statuses: BTreeMap::new(), places, kept_intervals: true };
        Ok(Self { client, user, device, pace, printer, last_seq: None, moment: Moment::default(), totals })
    }

    pub async fn play(mut self, track: &Track, fix: Fix, ends_gone: bool) -> anyhow::Result<Totals> {
        let started = Instant::now();
        for (index, point) in track.points.iter().enumerate() {
            let offset = Duration::from_millis(point.offset_ms);
            self.listen_until(started + self.pace.due(offset)).await?;
            self.moment = Moment { point: index + 1, offset };
            let status = self.send_point(report(point, fix)).await;
            let status = status.with_context(|| format!("the replay stopped at point {}", index + 1))?;
            *self.totals.statuses.entry(status).or_default() += 1;
        }
        if ends_gone {
            self.send(json!({"gone": true})).await?;
        }
        // An answer holds only so many notifications.
        while self.listen(Duration::ZERO).await? {}
        Ok(self.totals)
    }

    async fn send_point(&mut self, report: Value) -> anyhow::Result<String> {
        if let Some(time) = self.pace.time(self.moment.offset).filter(|_| self.totals.kept_intervals) {
            let mut timed = report.clone();
            timed["at"] = time.to_string().into();
            let status = self.send(timed).await?;
            if status != "stale" {
                return Ok(status);
            }
            self.totals.kept_intervals = false;
            warn(format!(
                "warning: {} has a report later than {time:.0}, the time of point {}, so the track goes on by the \
                 server's clock, and dwell_s, settle_s and cross will not come out as they would have live",
                self.user, self.moment.point,
            ));
            warn("hint: to keep the track's own intervals, play it in real time or for a new user");
        }
        self.send(report).await
    }

    /// Sends a report, and returns its status.
    async fn send(&mut self, mut report: Value) -> anyhow::Result<String> {
        if let Some(last_seq) = self.last_seq {
            report["after"] = last_seq.into();
        }
        if let Some(device) = self.device {
            report["device"] = device.into();
        }
        let answer = self.client.post(&["users", self.user, "location"], &report).await?;
        let places = places_in(&answer);
        for (event, from, to) in [("exit", &self.totals.places, &places), ("enter", &places, &self.totals.places)] {
            from.difference(to).try_for_each(|place| self.printer.movement(self.moment, event, self.user, place))?;
        }
        self.totals.places = places;
        self.last_seq = self.last_seq.or(answer["last_seq"].as_u64());
        self.print(elements(&answer["notifications"]))?;
        Ok(plain(&answer["status"]))
    }

    /// A dwell, or what someone else publishes, falls between two points and should not wait for the next.
    async fn listen_until(&mut self, due: Instant) -> anyhow::Result<()> {
        // The inbox waits for whole seconds.
        while let left @ 1.. = due.saturating_duration_since(Instant::now()).min(LONG_POLL).as_secs()
            && self.last_seq.is_some()
        {
            self.listen(Duration::from_secs(left)).await?;
        }
        if due > Instant::now() {
            tokio::time::sleep_until(due).await;
        }
        Ok(())
    }

    /// Prints the notifications that come within `wait`. Returns whether there were any.
    async fn listen(&mut self, wait: Duration) -> anyhow::Result<bool> {
        let Some(last_seq) = self.last_seq else { return Ok(false) };
        let page = self.client.inbox(self.user, last_seq, wait).await?;
        self.print(&page.notifications)?;
        self.last_seq = Some(page.next);
        Ok(!page.notifications.is_empty())
    }

    fn print(&mut self, notifications: &[Value]) -> anyhow::Result<()> {
        for notification in notifications {
            self.printer.notification(self.moment, notification)?;
            self.last_seq = notification["seq"].as_u64();
        }
        Ok(())
    }
}

fn places_in(answer: &Value) -> BTreeSet<String> {
    elements(&answer["places"]).iter().map(plain).collect()
}

fn report(point: &TrackPoint, fix: Fix) -> Value {
    let given = |fields: &[(&str, Option<f64>)]| -> Value {
        fields.iter().filter_map(|(name, value)| Some((*name, (*value)?))).collect()
    };
    let (lat, lon) = (Some(point.lat), Some(point.lon));
    let (accuracy_m, level) = (fix.accuracy_m.or(point.accuracy_m), fix.level.or(point.level));
    let mut report = given(&[("lat", lat), ("lon", lon), ("accuracy_m", accuracy_m), ("level", level)]);
    if point.speed_mps.or(point.heading_deg).is_some() {
        report["context"] = given(&[("speed_mps", point.speed_mps), ("heading_deg", point.heading_deg)]);
    }
    report
}

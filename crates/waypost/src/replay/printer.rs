//! A replay's events, as a table that grows or as lines of JSON.

use std::time::Duration;

use serde_json::{Value, json};
use waypost_import::geofiles::track::Track;

use super::pace::Pace;
use super::player::Totals;
use crate::show::{NotificationText, counted, plain, presence_verb};
use crate::terminal::{say, say_json};

/// The last point that was sent.
#[derive(Clone, Copy, Default)]
pub struct Moment {
    /// The point's number, from 1.
    pub point: usize,
    /// The time since the track's start.
    pub offset: Duration,
}

pub struct Printer {
    is_json: bool,
    has_heading: bool,
}

impl Printer {
    pub fn new(is_json: bool) -> Self {
        Self { is_json, has_heading: false }
    }

    pub fn movement(&mut self, moment: Moment, event: &str, user: &str, place: &str) -> anyhow::Result<()> {
        if self.is_json {
            return say_json(&line(moment, event, "place", place.into()));
        }
        self.row(moment, &format!("{user} {} {place}", presence_verb(&event.into(), true)))
    }

    pub fn notification(&mut self, moment: Moment, notification: &Value) -> anyhow::Result<()> {
        if self.is_json {
            return say_json(&line(moment, "notification", "notification", notification.clone()));
        }
        let text = NotificationText::new(notification);
        let label = plain(notification.get("subscription").unwrap_or(&notification["type"]));
        self.row(moment, &format!("#{} {label}: {}", notification["seq"], text.headline))?;
        text.details.iter().try_for_each(|detail| say(columns("", "", &format!("    {detail}"))))
    }

    pub fn summary(&self, track: &Track, totals: &Totals) -> anyhow::Result<()> {
        if self.is_json {
            let mut summary = json!(totals);
            summary["type"] = "summary".into();
            summary["points"] = track.points.len().into();
            summary["estimated_times"] = track.estimated_times.into();
            summary["failed"] = json!(track.bad_points);
            return say_json(&summary);
        }
        let statuses: Vec<_> = totals.statuses.iter().map(|(status, count)| format!("{count} {status}")).collect();
        let places = if totals.places.is_empty() { "no place".to_owned() } else { plain(&json!(totals.places)) };
        say(format!("{}: {}; now in {places}", counted(track.points.len() as u64, "point"), statuses.join(", ")))
    }

    pub fn preview(&self, track: &Track, pace: &Pace) -> anyhow::Result<()> {
        say(format!("Read {}.", outline(track, pace)))?;
        for (label, point) in [("starts", track.points.first()), ("ends", track.points.last())] {
            point.map_or(Ok(()), |point| {
                say(format!("It {label} at latitude {}, longitude {}.", point.lat, point.lon))
            })?;
        }
        say("This was a dry run: nothing was sent.")
    }

    fn row(&mut self, moment: Moment, event: &str) -> anyhow::Result<()> {
        if !std::mem::replace(&mut self.has_heading, true) {
            say(columns("TIME", "POINT", "EVENT"))?;
        }
        say(columns(&clock(moment.offset), &moment.point.to_string(), event))
    }
}

pub fn outline(track: &Track, pace: &Pace) -> String {
    let (points, length) = (counted(track.points.len() as u64, "point"), Duration::from_millis(track.duration_ms()));
    match pace.playing_time() {
        Duration::ZERO => format!("{points} that span {}, at once", clock(length)),
        time if time == length => {
            format!("{points} that span {}, in real time (see --speed, --at-once)", clock(length))
        }
        time => format!("{points} that span {}, in {}", clock(length), clock(time)),
    }
}

fn line(moment: Moment, kind: &str, name: &str, value: Value) -> Value {
    json!({"type": kind, "point": moment.point, "offset_s": moment.offset.as_secs_f64(), name: value})
}

/// The widths are fixed, since each row is printed before the next is known.
fn columns(time: &str, point: &str, event: &str) -> String {
    format!("{time:<10}{point:<7}{event}")
}

fn clock(duration: Duration) -> String {
    let seconds = duration.as_secs();
    format!("{}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60)
}

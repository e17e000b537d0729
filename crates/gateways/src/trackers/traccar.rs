//! Traccar's position forwarding, as JSON or in a URL.
//!
//! Traccar retries any answer but a success, from a short queue that all its devices share. So a position that can
//! never be used is counted as dropped, and answered as a success.

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use utoipa::ToSchema;
use waypost_api::{common::json, diagnostics::report_problems::cause_name};
use waypost_engine::{ScanTime, commands};
use waypost_model::{Id, ProblemCause, Refusal};
use waypost_runtime::{
    clock,
    limits::{Rate, Throttle},
    session::Session,
};

use super::{Origin, OriginReports, plain::name_in};
use crate::phones::{
    Reading, cause_of,
    drops::{count_drops, note_drops},
    reading::{KNOT_IN_MPS, flag_in, number_in, point, time},
};

const APP_NAME: &str = "traccar";
const LOG_RATE: Rate = Rate::of(1.0, 3600.0);

/// Limits the log to one line an hour for each unknown device of each space.
static LOGGED: LazyLock<Throttle<(Id, Id)>> = LazyLock::new(Throttle::default);

/// What Traccar posts with `forward.type` `json`. Other fields are ignored.
#[derive(Deserialize, ToSchema)]
pub struct TraccarMessage {
    /// `latitude`, `longitude`, `valid`, `fixTime`, `deviceTime`, `accuracy`, `speed` in knots, `course`, and
    /// `attributes` with `batteryLevel`, `ignition` and `motion`.
    #[schema(value_type = Object)]
    position: Value,
    /// Its `uniqueId` is a device's `external_id`.
    #[schema(value_type = Object)]
    device: Value,
}

#[derive(Serialize, ToSchema)]
pub struct TraccarReceipt {
    result: TraccarResult,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
enum TraccarResult {
    Ok,
    Dropped,
    UnknownDevice,
}

impl TraccarMessage {
    /// Reads the URL form, whose parameters have the names of Traccar's placeholders.
    pub fn from_query(query: &str, max_nesting: usize) -> Self {
        let pairs = form_urlencoded::parse(query.as_bytes()).into_owned();
        let mut position = Value::Object(Map::from_iter(pairs.map(|(name, value)| (name, value.into()))));
        let attributes =
            position["attributes"].as_str().and_then(|text| json::parse(text.as_bytes(), max_nesting).ok());
        position["attributes"] = attributes.unwrap_or_default();
        Self { device: position.clone(), position }
    }

    /// Reports the position, and returns once it is on disk. The caller must have checked that the session is a
    /// service's.
    pub async fn report(&self, session: &Session) -> Result<TraccarReceipt, Refusal> {
        let unique_id = name_in(&self.device["uniqueId"]).and_then(|text| Id::new(&text).ok());
        let unique_id = unique_id.ok_or_else(|| Refusal::invalid("/device/uniqueId", "`uniqueId` must be an id"))?;
        let origin = Origin { user: None, device: Some(unique_id.to_string()) };
        let (reading, view) = (self.reading(), session.view()?);
        let is_invalid = reading.as_ref().is_ok_and(Reading::has_invalid_fix);
        let Ok(OriginReports { user, reports, mut drops }) = origin.reports(&view.catalog, vec![reading], clock::now())
        else {
            count_drops(session, APP_NAME, "unknown_device".to_owned(), 1);
            if LOGGED.take((session.space.id.clone(), unique_id.clone()), LOG_RATE).is_ok() {
                let (space, unique_id) = (session.space.id.as_str(), unique_id.as_str());
                tracing::warn!(space, unique_id, "Traccar forwards a device that no `external_id` matches");
            }
            return Ok(TraccarReceipt { result: TraccarResult::UnknownDevice });
        };
        let results = session.ask(commands::ReportBacklog(reports)).await?;
        drops.extend(results.iter().filter_map(|result| result.as_ref().err()).map(cause_of));
        count_drops(session, APP_NAME, cause_name(ProblemCause::InvalidFix), is_invalid.into());
        let result = if drops.is_empty() { TraccarResult::Ok } else { TraccarResult::Dropped };
        note_drops(session, APP_NAME, &user, drops).await;
        Ok(TraccarReceipt { result })
    }

    pub fn reading(&self) -> Result<Reading, ProblemCause> {
        let (position, attributes) = (&self.position, &self.position["attributes"]);
        let (fixed_at, sent_at) = (time(&position["fixTime"])?, time(&position["deviceTime"]).ok().flatten());
        let (is_invalid, ignition) = (flag_in(&position["valid"]) == Some(false), flag_in(&attributes["ignition"]));
        Ok(Reading {
            point: if is_invalid { None } else { Some(point(&position["latitude"], &position["longitude"])?) },
            at: if is_invalid { sent_at.or(fixed_at) } else { fixed_at },
            // For a message with no fix, such as "ignition off", Traccar repeats the last fix with its old time.
            heard: sent_at.filter(|_| !is_invalid && sent_at > fixed_at).map(ScanTime::At),
            // Traccar gives 0 for an accuracy that the tracker did not send.
            accuracy_m: number_in(&position["accuracy"]).filter(|metres| *metres > 0.0),
            speed_mps: number_in(&position["speed"]).map(|knots| knots * KNOT_IN_MPS),
            heading_deg: number_in(&position["course"]),
            battery_percent: number_in(&attributes["batteryLevel"]),
            ignition,
            // `motion` is false at every red light, but a tracker whose engine runs does not fall silent.
            stopped: flag_in(&attributes["motion"]).map(|is_moving| !is_moving && ignition != Some(true)),
            is_invalid,
            ..Reading::default()
        })
    }
}

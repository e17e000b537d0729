//! Reports of where a user is, and their answers.

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use utoipa::ToSchema;
use waypost_engine::{Destination, Report};
use waypost_model::{self as model, Code, Id, Refusal};

use super::{
    notification::Notification,
    problem::Problem,
    values::{Moment, Name},
};

/// Give one of `place`, `alias` and `gone`.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct ReportFields {
    /// In a batch, and only there.
    user: Option<Name>,
    place: Option<Name>,
    alias: Option<Name>,
    /// The user is nowhere.
    gone: Option<bool>,
    /// When it was so. By default, now.
    at: Option<Moment>,
    /// Answer with the user's notifications past this `seq`, not only with those that the report causes. Not in a batch.
    after: Option<u64>,
}

fn misplaced(field: &str, detail: &str) -> Refusal {
    Refusal::new(Code::UnknownField, format!("`{field}` {detail}")).at(format!("/{field}"))
}

impl ReportFields {
    /// The report, and its `after`.
    pub fn checked(self, user: Id) -> Result<(Report, Option<u64>), Refusal> {
        if self.user.is_some() {
            return Err(misplaced("user", "belongs in a batch; a single report names its user in the path"));
        }
        let to = match (self.place, self.alias, self.gone.unwrap_or(false)) {
            (Some(place), None, false) => Destination::Place(place.0),
            (None, Some(alias), false) => Destination::Alias(alias.0),
            (None, None, true) => Destination::Gone,
            _ => return Err(Refusal::invalid("/place", "a report takes exactly one of `place`, `alias` and `gone`")),
        };
        Ok((Report { user, to, at: self.at.map(|time| time.0) }, self.after))
    }

    pub fn checked_in_batch(mut self) -> Result<Report, Refusal> {
        let user = self.user.take().ok_or_else(|| Refusal::invalid("/user", "`user` is required"))?;
        match self.checked(user.0)? {
            (report, None) => Ok(report),
            (_, Some(_)) => Err(misplaced("after", "has no meaning in a batch, whose answer holds no notifications")),
        }
    }
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct ReportBatch<'a> {
    /// Applied in order of `at`, then as given.
    #[serde(borrow)]
    #[schema(value_type = Vec<ReportFields>)]
    pub reports: Vec<&'a RawValue>,
}

#[derive(Clone, Copy, Serialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum ReportStatus {
    Applied,
    /// It is older than the last one applied, and moved no one.
    Stale,
}

impl From<model::ReportStatus> for ReportStatus {
    fn from(status: model::ReportStatus) -> Self {
        match status {
            model::ReportStatus::Applied => Self::Applied,
            model::ReportStatus::Stale => Self::Stale,
        }
    }
}

#[derive(Serialize, ToSchema)]
pub struct Reported {
    pub status: ReportStatus,
    /// Where the user now is, sorted.
    pub places: Vec<Name>,
    /// At most 1000. If the last one's `seq` is below `last_seq`, the inbox has the rest.
    #[schema(value_type = Vec<Notification>)]
    pub notifications: Vec<Box<RawValue>>,
    /// The end of the user's inbox once the report was applied.
    pub last_seq: u64,
    /// Some notifications right past `after` have expired.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub gap: bool,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "lowercase")]
enum BatchResult {
    Status(ReportStatus),
    Error(Problem),
}

#[derive(Serialize, ToSchema)]
pub struct BatchResults {
    /// One for each report, as they were given.
    results: Vec<BatchResult>,
}

impl From<Vec<Result<model::ReportStatus, Refusal>>> for BatchResults {
    fn from(results: Vec<Result<model::ReportStatus, Refusal>>) -> Self {
        let show = |(index, result): (usize, Result<model::ReportStatus, Refusal>)| match result {
            Ok(status) => BatchResult::Status(status.into()),
            Err(refusal) => {
                let pointer = format!("/reports/{index}{}", refusal.pointer.as_deref().unwrap_or_default());
                BatchResult::Error(refusal.at(pointer).into())
            }
        };
        Self { results: results.into_iter().enumerate().map(show).collect() }
    }
}

#[derive(Serialize, ToSchema)]
pub struct Location {
    /// Those that the caller may see the user in, sorted.
    pub places: Vec<Name>,
    /// The time of the last report that was applied.
    pub at: Moment,
}

//! Parses a batch of reports. A fast parser handles well-formed batches, and a slow parser handles the rest.

use waypost_engine::Report;
use waypost_model::{Code, Refusal};

use super::location::{ReportBatch, ReportFields, WellFormedBatch};
use crate::common::{
    json::{self, Object},
    limits::Limits,
};

/// The fast parser can count the reports only after it has parsed them all, and an empty report takes a hundred times
/// its text in memory. So it takes only small bodies.
const MAX_ONE_PASS_BYTES: usize = 256 << 10;

/// One result for each report, because a bad report does not fail the others.
pub type Batch = Vec<Result<Report, Refusal>>;

pub fn read(body: &[u8], limits: &Limits) -> Result<Batch, Refusal> {
    read_in_one_pass(body, limits).unwrap_or_else(|| read_each_alone(body, limits))
}

/// The fast parser. Returns `None` if the batch is large or has a part that can't be parsed. Otherwise it gives the
/// same result as [`read_each_alone`].
pub fn read_in_one_pass(body: &[u8], limits: &Limits) -> Option<Result<Batch, Refusal>> {
    let text = str::from_utf8(body).ok().filter(|_| body.len() <= MAX_ONE_PASS_BYTES)?;
    let Object(WellFormedBatch { reports }) = waypost_json::from_str(text).ok()?;
    // The batch adds two levels of nesting around each report.
    reports.iter().all(|report| report.0.nesting() + 2 <= limits.max_nesting).then(|| {
        check_size(reports.len(), limits)?;
        Ok(reports.into_iter().map(|report| report.0.checked_in_batch()).collect())
    })
}

pub fn read_each_alone(body: &[u8], limits: &Limits) -> Result<Batch, Refusal> {
    let ReportBatch { reports } = json::parse(body, limits.max_nesting)?;
    check_size(reports.len(), limits)?;
    let read = |text: &str| json::parse::<ReportFields>(text.as_bytes(), limits.max_nesting)?.checked_in_batch();
    Ok(reports.iter().map(|report| read(report.get())).collect())
}

fn check_size(reports: usize, limits: &Limits) -> Result<(), Refusal> {
    let limit = limits.max_batch_reports;
    if reports <= limit {
        return Ok(());
    }
    Err(Refusal::new(Code::TooLarge, format!("over the limit of {limit} reports in a batch")).at("/reports"))
}

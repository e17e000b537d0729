//! Reports of location that wait until the server can be reached.

use std::collections::VecDeque;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use reqwest::Method;
use ring::digest;
use serde::{Deserialize, Serialize};

use crate::transport::random_key;
use crate::types::{BatchResult, BatchResults, Moment, ReportBatch, ReportFields, ReportStatus};
use crate::{Client, Error, Problem};

const BATCH_SIZE: usize = 500;

/// A bounded backlog of reports, in order of time. To keep it across a restart, serialize it.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct ReportQueue {
    /// `None` in a service's queue.
    user: Option<String>,
    capacity: usize,
    waiting: VecDeque<QueuedReport>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
struct QueuedReport {
    report: ReportFields,
    /// A call's idempotency key is made from those of its reports.
    key: String,
    /// Later reports stay out of its batch, which thus keeps its key.
    was_tried: bool,
}

/// What came of [`ReportQueue::flush`].
#[derive(Debug, Default)]
#[must_use = "it may hold an error, or reports that were refused"]
#[non_exhaustive]
pub struct Flushed {
    /// How many reports the server took.
    pub sent: usize,
    /// How many of those moved no one, being stale, vague or held.
    pub ignored: usize,
    /// The reports that the server refused. They have left the queue, since they would be refused again.
    pub refused: Vec<RefusedReport>,
    /// Why some reports still wait.
    pub error: Option<Error>,
}

/// A report that the server will never take.
#[derive(Debug, Clone)]
pub struct RefusedReport {
    pub report: ReportFields,
    pub problem: Problem,
}

impl ReportQueue {
    /// A queue for one user's reports, which are sent one by one. `user` is an id, or `me`.
    pub fn for_user(user: &str, capacity: usize) -> Self {
        Self { user: Some(user.to_owned()), capacity, waiting: VecDeque::new() }
    }

    /// A queue for a service's reports, each of which names its `user`. They are sent in batches.
    pub fn for_service(capacity: usize) -> Self {
        Self { user: None, capacity, waiting: VecDeque::new() }
    }

    /// How many reports wait.
    pub fn len(&self) -> usize {
        self.waiting.len()
    }

    /// Whether no report waits.
    pub fn is_empty(&self) -> bool {
        self.waiting.is_empty()
    }

    /// Adds a report, stamped with the present time unless it has an `at`. If the queue was full, it drops the oldest
    /// report and gives it back. It fails if a number is not finite.
    pub fn push(&mut self, mut report: ReportFields) -> Result<Option<ReportFields>, Error> {
        // One such report would keep the whole queue from being saved or sent.
        serde_json::to_writer(std::io::sink(), &report).map_err(Error::unsendable)?;
        report.at.get_or_insert_with(Moment::now);
        let position = self.waiting.partition_point(|each| each.report.at <= report.at);
        self.waiting.insert(position, QueuedReport { report, key: random_key(), was_tried: false });
        let oldest = if self.waiting.len() > self.capacity { self.waiting.pop_front() } else { None };
        Ok(oldest.map(|oldest| oldest.report))
    }

    /// Sends what waits, until the queue is empty or a call fails. If the future is dropped, the rest still waits.
    pub async fn flush(&mut self, client: &Client) -> Flushed {
        let mut flushed = Flushed::default();
        let mut most = if self.user.is_some() { 1 } else { BATCH_SIZE };
        while let Some(first) = self.waiting.front() {
            let count = self.waiting.iter().take(most).take_while(|each| each.was_tried == first.was_tried).count();
            self.waiting.range_mut(..count).for_each(|each| each.was_tried = true);
            match self.send(client, count).await {
                Ok(results) => self.settle(results, &mut flushed),
                // Only a call that was applied keeps its key, so these went through under an earlier token.
                Err(error) if error.code() == Some("idempotency_key_reused") => {
                    flushed.sent += self.waiting.drain(..count).len();
                }
                Err(Error::Refused(problem)) if blames_reports(&problem) && count > 1 => most = count / 2,
                Err(Error::Refused(problem)) if blames_reports(&problem) => self.settle([Err(problem)], &mut flushed),
                Err(error) => return Flushed { error: Some(error), ..flushed },
            }
        }
        flushed
    }

    async fn send(&self, client: &Client, count: usize) -> Result<Vec<ReportResult>, Error> {
        let mut keys = digest::Context::new(&digest::SHA256);
        self.waiting.range(..count).for_each(|each| keys.update(each.key.as_bytes()));
        let key = BASE64_STANDARD.encode(keys.finish());
        let post = |path: &[&str]| client.call(Method::POST, path).idempotency_key(key);
        let results = match &self.user {
            // Its answer has a `status`, as a batch's result does.
            Some(user) => vec![post(&["users", user, "location"]).json(&self.waiting[0].report).answer().await?],
            None => {
                let batch = ReportBatch::new(self.waiting.range(..count).map(|each| each.report.clone()));
                post(&["locations"]).json(&batch).answer::<BatchResults>().await?.results
            }
        };
        if results.len() != count {
            return Err(Error::BadAnswer(format!("it has {} results for {count} reports", results.len())));
        }
        results.into_iter().map(report_result).collect()
    }

    fn settle(&mut self, results: impl IntoIterator<Item = ReportResult>, flushed: &mut Flushed) {
        for (result, QueuedReport { report, .. }) in
            results.into_iter().zip(std::iter::from_fn(|| self.waiting.pop_front()))
        {
            match result {
                Ok(is_applied) => {
                    flushed.sent += 1;
                    flushed.ignored += usize::from(!is_applied);
                }
                Err(problem) => flushed.refused.push(RefusedReport { report, problem }),
            }
        }
    }
}

/// Whether the report was applied, or why it was refused.
type ReportResult = Result<bool, Problem>;

fn report_result(result: BatchResult) -> Result<ReportResult, Error> {
    match result {
        BatchResult::Status(taken) => Ok(Ok(taken.status == ReportStatus::Applied)),
        BatchResult::Error(refused) => Ok(Err(refused.error)),
        BatchResult::Unknown(_) => Err(Error::BadAnswer("a report has neither a status nor an error".to_owned())),
    }
}

/// Whether a refusal is the reports' fault. A refusal of the token or the user is not, nor is a 400 from a proxy.
fn blames_reports(problem: &Problem) -> bool {
    problem.status == 413 || (problem.status == 400 && !problem.code.is_empty())
}

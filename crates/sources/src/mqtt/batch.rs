//! Turns a batch of messages into reports, and commits them.

use std::sync::Arc;

use rumqttc::Publish;
use waypost_api::diagnostics::report_problems::cause_in_words;
use waypost_engine::{Catalog, Report, commands};
use waypost_gateways::{
    phones::owntracks,
    trackers::{OriginReports, plain},
};
use waypost_model::{PositionFormat, Refusal, RefusedEntry};
use waypost_runtime::clock;

use super::{Subscriber, template::Template};
use crate::{Context, shortened};

/// A long batch is applied in parts, which lets other commands in.
const REPORTS_PER_COMMAND: usize = 512;
/// Far more than a position needs.
const MAX_NESTING: usize = 16;

#[derive(Default)]
struct Batch {
    reports: Vec<Report>,
    /// The topic of each report.
    topics: Vec<Arc<str>>,
    refused: Vec<RefusedEntry>,
}

/// Returns once all the reports are on disk, with what could not be used. After an error, call it again: a report that
/// was already applied is then stale.
pub async fn commit(subscriber: &Subscriber, messages: &[Publish]) -> Result<Vec<RefusedEntry>, Refusal> {
    let Context { host, space, .. } = &subscriber.context;
    let (catalog, source, format, messages) =
        (space.catalog(), subscriber.source.clone(), subscriber.format, messages.to_vec());
    let read = move || {
        let mut batch = Batch::default();
        messages.iter().for_each(|message| batch.add(&catalog, Template(&source.record.address), format, message));
        Ok(batch)
    };
    let Batch { reports, topics, mut refused } = host.scan(read).await?;
    for (part, topics) in reports.chunks(REPORTS_PER_COMMAND).zip(topics.chunks(REPORTS_PER_COMMAND)) {
        let results = space.submit(host, commands::ReportBacklog(part.to_vec()))?.reply(host).await?;
        let failures = results.iter().zip(topics).filter_map(|(result, topic)| Some((topic, result.as_ref().err()?)));
        refused.extend(failures.map(|(topic, refusal)| refused_entry(topic, &refusal.detail)));
    }
    Ok(refused)
}

impl Batch {
    fn add(&mut self, catalog: &Catalog, template: Template<'_>, format: PositionFormat, message: &Publish) {
        // An empty message only clears a retained one.
        if message.payload.is_empty() {
            return;
        }
        let topic: Arc<str> = String::from_utf8_lossy(&message.topic).into();
        let (origin, payload) = (template.origin(&topic), &message.payload);
        let by_origin = match format {
            PositionFormat::OwnTracks => {
                Ok([(origin.unwrap_or_default(), owntracks::read(payload, MAX_NESTING))].into())
            }
            PositionFormat::Json => plain::read(payload, MAX_NESTING, origin.as_ref()),
        };
        let by_origin = match by_origin {
            Ok(by_origin) => by_origin,
            Err(cause) => return self.refused.push(refused_entry(&topic, cause_in_words(cause))),
        };
        for (origin, readings) in by_origin.into_iter().filter(|(_, readings)| !readings.is_empty()) {
            match origin.reports(catalog, readings, clock::now()) {
                Ok(OriginReports { reports, drops, .. }) => {
                    self.reports.extend(reports);
                    self.topics.resize(self.reports.len(), topic.clone());
                    self.refused.extend(drops.into_iter().map(|cause| refused_entry(&topic, cause_in_words(cause))));
                }
                Err(cause) => self.refused.push(refused_entry(&topic, &cause)),
            }
        }
    }
}

fn refused_entry(topic: &str, cause: &str) -> RefusedEntry {
    RefusedEntry { address: shortened(topic), cause: shortened(cause) }
}

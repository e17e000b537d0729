//! A publication's delivery report: who received it, and through which channels.

use std::collections::BTreeMap;

use serde::Serialize;
use serde_with::skip_serializing_none;
use utoipa::ToSchema;
use waypost_engine::{Catalog, Publication, Viewer};
use waypost_model::{Evidence, SendResult, Time, UserDelivery};

use super::{
    deliveries::ChannelOutcome,
    noise::{self, Noise},
};
use crate::common::values::WireTime;

/// Blurred figures move on only this long after a revision, and then each time its age has doubled. So no one can watch
/// them for one person's arrival.
const FIRST_STEP_US: u64 = 5_000_000;

/// How many users received and read a publication. Unless the caller is a service, deliveries that would reveal where
/// someone was are not counted.
#[derive(Serialize, ToSchema)]
pub struct DeliveryReport {
    /// How many users were notified.
    notified: usize,
    /// How many of those users have read the notification.
    read: usize,
    /// The results for each type of channel. Absent if the publication went to no channel.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    channels: BTreeMap<&'static str, Outcomes>,
    /// For a standing publication, oldest first.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    revisions: Vec<RevisionReport>,
}

/// The figures of one revision. A blurred figure is absent if it is under 20.
#[skip_serializing_none]
#[derive(Serialize, ToSchema)]
struct RevisionReport {
    revision: u32,
    revised_at: WireTime,
    /// The revision is the cancellation.
    cancelled: Option<bool>,
    notified: Option<usize>,
    read: Option<usize>,
    /// How many of the users a channel has sent it to.
    sent: Option<usize>,
    /// The figures count hidden users too, and so are blurred and rounded to 10.
    approximate: Option<bool>,
    /// The time up to which blurred figures count.
    as_of: Option<WireTime>,
}

/// The number of channels with each result. Each channel counts once, under its best result.
#[derive(Default, Serialize, ToSchema)]
struct Outcomes {
    sent: usize,
    failed: usize,
    /// Not sent, because the notification was read in time, the publication was withdrawn, or the channel was deleted.
    skipped: usize,
    waiting: usize,
}

impl DeliveryReport {
    /// `deliveries` are those that the caller may count.
    pub fn new(catalog: &Catalog, publication: &Publication, deliveries: &[UserDelivery]) -> Self {
        let mut report = Self { notified: 0, read: 0, channels: BTreeMap::new(), revisions: Vec::new() };
        for own in deliveries.chunk_by(|one, next| one.receipt.user == next.receipt.user) {
            let Some(user) = catalog.users.get(own[0].receipt.user) else { continue };
            report.notified += 1;
            report.read += usize::from(own.iter().any(|each| each.is_read));
            let mut best = Vec::from_iter(own.iter().flat_map(|each| &each.outcomes).map(|(outcome, _)| outcome));
            best.sort_unstable();
            best.dedup_by_key(|outcome| outcome.channel);
            for outcome in best {
                let outcomes = report.channels.entry(outcome.kind.name()).or_default();
                *match ChannelOutcome::of(user, outcome) {
                    ChannelOutcome::Sent => &mut outcomes.sent,
                    ChannelOutcome::Failed => &mut outcomes.failed,
                    ChannelOutcome::Waiting => &mut outcomes.waiting,
                    ChannelOutcome::Skipped => &mut outcomes.skipped,
                } += 1;
            }
        }
        report.revisions = RevisionReport::all_of(catalog, publication, deliveries, |_| Time::MAX);
        report
    }

    /// Whether the viewer gets blurred figures of all deliveries, in place of exact ones of those that they may see.
    pub fn is_blurred_for(viewer: Viewer<'_>, publication: &Publication) -> bool {
        let record = &publication.record;
        viewer.is_staff() && !viewer.is_service() && record.is_public_alert() && !record.is_broadcast()
    }

    /// `deliveries` are those that staff could not have aimed at a few people.
    pub fn blur_revisions(
        &mut self,
        catalog: &Catalog,
        publication: &Publication,
        deliveries: &[UserDelivery],
        noise: &Noise,
        now: Time,
    ) {
        let as_of = |revised_at: Time| {
            let doublings = (now.micros_since(revised_at) / FIRST_STEP_US).checked_ilog2();
            Time(revised_at.0 + doublings.map_or(0, |doublings| FIRST_STEP_US << doublings).cast_signed())
        };
        self.revisions = RevisionReport::all_of(catalog, publication, deliveries, as_of);
        for report in &mut self.revisions {
            let until = as_of(report.revised_at.0);
            for (figure, count) in (0..).zip([&mut report.notified, &mut report.read, &mut report.sent]) {
                let question = [publication.key.0, report.revision.into(), until.0.cast_unsigned(), figure];
                *count = count.and_then(|count| noise::rounded(count as f64 + noise.for_question(&question)));
            }
            (report.read, report.sent) = (report.read.min(report.notified), report.sent.min(report.notified));
            (report.approximate, report.as_of) = (Some(true), Some(WireTime(until)));
        }
    }
}

impl RevisionReport {
    /// Counts what had happened by the time that `as_of` gives for the time of each revision.
    fn all_of(
        catalog: &Catalog,
        publication: &Publication,
        deliveries: &[UserDelivery],
        as_of: impl Fn(Time) -> Time,
    ) -> Vec<Self> {
        let rows = catalog.earlier_revisions(publication.key).map(|each| &**each).chain([publication]);
        let states = Vec::from_iter(rows.filter_map(|row| row.standing.as_deref()));
        let mut counts = vec![[0; 3]; states.len()];
        for delivery in deliveries {
            let Ok(index) = states.binary_search_by_key(&delivery.receipt.revision(), |each| each.revision) else {
                continue;
            };
            let until = as_of(states[index].revised_at);
            let is_past = |evidence: Option<&Evidence>| evidence.is_some_and(|evidence| evidence.at <= until);
            if is_past(delivery.receipt.evidence.as_deref()) {
                let mut sent = delivery.outcomes.iter().filter(|(outcome, _)| outcome.result == SendResult::Sent);
                let facts = [true, delivery.is_read, sent.any(|(_, evidence)| is_past(evidence.as_deref()))];
                counts[index].iter_mut().zip(facts).for_each(|(count, holds)| *count += usize::from(holds));
            }
        }
        let reports = states.into_iter().zip(counts).map(|(standing, [notified, read, sent])| Self {
            revision: standing.revision,
            revised_at: WireTime(standing.revised_at),
            cancelled: standing.cancellation.is_some().then_some(true),
            notified: Some(notified),
            read: Some(read),
            sent: Some(sent),
            approximate: None,
            as_of: None,
        });
        reports.collect()
    }
}

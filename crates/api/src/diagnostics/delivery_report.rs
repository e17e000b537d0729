//! A publication's delivery report: who received it, and through which channels.

use std::collections::BTreeMap;

use serde::Serialize;
use utoipa::ToSchema;
use waypost_engine::Catalog;
use waypost_model::{SendOutcome, SendResult, UserKey};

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
    pub fn new(catalog: &Catalog, notified: usize, read: usize, outcomes: &[(UserKey, SendOutcome)]) -> Self {
        let mut channels = BTreeMap::<_, Outcomes>::new();
        for (user, outcome) in outcomes {
            let outcomes = channels.entry(outcome.kind.name()).or_default();
            let mut owned = catalog.users.get(*user).into_iter().flat_map(|user| user.channels.values());
            *match outcome.result {
                SendResult::Sent => &mut outcomes.sent,
                SendResult::Failed => &mut outcomes.failed,
                SendResult::Waiting if owned.any(|row| row.key == outcome.channel) => &mut outcomes.waiting,
                SendResult::Waiting | SendResult::Skipped => &mut outcomes.skipped,
            } += 1;
        }
        Self { notified, read, channels }
    }
}

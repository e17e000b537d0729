use std::collections::BTreeMap;

use serde::Serialize;
use utoipa::ToSchema;
use waypost_engine::Catalog;
use waypost_model::{SendOutcome, SendResult, UserKey};

/// Anyone but a service is not told of deliveries that would betray where someone was.
#[derive(Serialize, ToSchema)]
pub struct DeliveryReport {
    /// Users.
    notified: usize,
    /// Users.
    read: usize,
    /// By type of channel. Absent if it went to none.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    channels: BTreeMap<&'static str, Outcomes>,
}

/// Each channel counts once, under the best that it did.
#[derive(Default, Serialize, ToSchema)]
struct Outcomes {
    sent: usize,
    failed: usize,
    /// It was read in time or withdrawn, or the channel was deleted.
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

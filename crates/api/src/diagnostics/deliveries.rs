//! The record of who got a publication, when, and by which channels.

use serde::Serialize;
use serde_with::skip_serializing_none;
use utoipa::ToSchema;
use waypost_engine::{Catalog, User};
use waypost_model::{ChannelRow, SendOutcome, SendResult, Time, UserDelivery};

use crate::common::values::{Name, WireTime};

/// One revision of a publication in one user's inbox. Only a standing publication has revisions and times.
#[skip_serializing_none]
#[derive(Serialize, ToSchema)]
pub struct Delivery {
    pub user: Name,
    pub revision: Option<u32>,
    pub notified_at: Option<WireTime>,
    pub read_at: Option<WireTime>,
    pub channels: Vec<ChannelDelivery>,
}

#[skip_serializing_none]
#[derive(Serialize, ToSchema)]
pub struct ChannelDelivery {
    /// Absent if the channel was deleted.
    pub id: Option<Name>,
    #[serde(rename = "type")]
    pub kind: &'static str,
    pub outcome: ChannelOutcome,
    /// When that came about.
    pub at: Option<WireTime>,
    /// The revision whose words were sent, if the publication changed while the send waited.
    pub sent_revision: Option<u32>,
}

/// `sent` means that the provider took the message. `skipped` means that it was read in time, that a later revision
/// took its place, that the publication ended, or that the channel was deleted.
#[derive(Clone, Copy, PartialEq, Serialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum ChannelOutcome {
    Sent,
    Failed,
    Skipped,
    Waiting,
}

fn channel_of<'a>(user: &'a User, outcome: &SendOutcome) -> Option<&'a ChannelRow> {
    user.channels.values().find(|row| row.key == outcome.channel).map(|row| &**row)
}

impl ChannelOutcome {
    pub fn of(user: &User, outcome: &SendOutcome) -> Self {
        match outcome.result {
            SendResult::Sent => Self::Sent,
            SendResult::Failed => Self::Failed,
            SendResult::Waiting if channel_of(user, outcome).is_some() => Self::Waiting,
            SendResult::Waiting | SendResult::Skipped => Self::Skipped,
        }
    }
}

impl Delivery {
    /// `None` if the user was deleted. The rows themselves stay until the next purge.
    pub fn new(catalog: &Catalog, delivery: &UserDelivery, read_at: Option<Time>) -> Option<Self> {
        let (user, evidence) = (catalog.users.get(delivery.receipt.user)?, delivery.receipt.evidence.as_deref());
        let channels = delivery.outcomes.iter().map(|(outcome, evidence)| ChannelDelivery {
            id: channel_of(user, outcome).map(|row| Name::from(&row.id)),
            kind: outcome.kind.name(),
            outcome: ChannelOutcome::of(user, outcome),
            at: evidence.as_ref().map(|evidence| WireTime(evidence.at)),
            sent_revision: evidence.as_ref().and_then(|evidence| evidence.sent_revision),
        });
        Some(Self {
            user: Name::from(&user.id),
            revision: evidence.map(|evidence| evidence.revision),
            notified_at: evidence.map(|evidence| WireTime(evidence.at)),
            read_at: read_at.map(WireTime),
            channels: channels.collect(),
        })
    }
}

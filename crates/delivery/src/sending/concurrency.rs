//! Limits the number of concurrent sends.
//!
//! Each type of channel has its own limit, and its failing channels share a separate, smaller one. So neither a slow
//! provider nor receivers that hang can hold up the other channels.

use tokio::sync::{Semaphore, SemaphorePermit};
use waypost_model::ChannelKind;

pub struct ConcurrencyLimits([[Semaphore; 2]; ChannelKind::ALL.len()]);

impl Default for ConcurrencyLimits {
    fn default() -> Self {
        Self(ChannelKind::ALL.map(|kind| {
            let limit = match kind {
                ChannelKind::Webhook => 2048,
                ChannelKind::WebPush | ChannelKind::Ntfy => 1024,
                ChannelKind::Fcm | ChannelKind::Apns => 256,
                ChannelKind::Email | ChannelKind::Sms => 16,
            };
            [Semaphore::new(limit), Semaphore::new(limit / 4)]
        }))
    }
}

impl ConcurrencyLimits {
    pub async fn acquire(&self, kind: ChannelKind, is_failing: bool) -> Option<SemaphorePermit<'_>> {
        self.0[kind as usize][usize::from(is_failing)].acquire().await.ok()
    }
}

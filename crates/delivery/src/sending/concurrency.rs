//! Limits the number of concurrent sends.
//!
//! Each type of channel has its own limit, and its failing channels share a separate, smaller one. So neither a slow
//! provider nor receivers that hang can hold up the other channels. Critical sends have the same limits again,
//! and no other send starts while one of them waits.

use tokio::sync::{Semaphore, SemaphorePermit};
use waypost_model::ChannelKind;

/// By type of channel, by whether the send is critical, and by whether the channel is failing.
pub struct ConcurrencyLimits([[[Semaphore; 2]; 2]; ChannelKind::ALL.len()]);

impl Default for ConcurrencyLimits {
    fn default() -> Self {
        Self(ChannelKind::ALL.map(|kind| {
            let limit = match kind {
                ChannelKind::Webhook => 2048,
                ChannelKind::WebPush | ChannelKind::Ntfy => 1024,
                ChannelKind::Fcm | ChannelKind::Apns | ChannelKind::Mqtt | ChannelKind::Nats => 256,
                ChannelKind::Email | ChannelKind::Sms => 16,
            };
            [(); 2].map(|()| [Semaphore::new(limit), Semaphore::new(limit / 4)])
        }))
    }
}

impl ConcurrencyLimits {
    pub async fn acquire(&self, kind: ChannelKind, is_failing: bool, is_critical: bool) -> Option<SemaphorePermit<'_>> {
        let [ordinary, critical] = &self.0[kind as usize];
        if is_critical {
            return critical[usize::from(is_failing)].acquire().await.ok();
        }
        let permit = ordinary[usize::from(is_failing)].acquire().await.ok();
        drop(critical[0].acquire().await);
        permit
    }
}

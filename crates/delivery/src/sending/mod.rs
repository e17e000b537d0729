//! A channel that has work gets a task, which is a cursor over its user's inbox. The cursor itself is the engine's, so
//! it is stored with everything else, and a restart goes on from it.

mod backoff;
mod direct;
mod lanes;
mod message;
mod pacing;
mod round;
mod sender;

use std::{panic::AssertUnwindSafe, sync::Arc, time::Duration};

use futures_util::FutureExt;
use tokio::sync::mpsc;
use waypost_api::renderings::Renderings;
use waypost_channels::{ChannelSettings, Outlets, SetupError};
use waypost_runtime::{
    Deployment, Runtime,
    host::{Host, SenderLease},
};

use self::{direct::Codes, lanes::Lanes, pacing::NtfyServers, sender::Sender};
use crate::wording::Vocabulary;

const PAUSE_AFTER_PANIC: Duration = Duration::from_secs(60);

pub struct Config {
    pub channels: ChannelSettings,
    /// The base of the link by which a mail's reader unsubscribes.
    pub public_url: Option<String>,
    pub send_first_retry: Duration,
    pub send_give_up: Duration,
    pub max_codes_per_hour: usize,
    pub vocabulary: Vocabulary,
}

/// What all senders share. [`run`](Self::run) sends what is in the inboxes, and the other methods send at once.
pub struct Delivery {
    pub outlets: Outlets,
    config: Config,
    host: Arc<Host>,
    deployment: Arc<dyn Deployment>,
    renderings: Arc<Renderings>,
    lanes: Lanes,
    ntfy_servers: NtfyServers,
    codes: Codes,
}

impl Delivery {
    pub fn new(runtime: &Runtime, renderings: Arc<Renderings>, config: Config) -> Result<Self, SetupError> {
        let folder = runtime.host.config.store_folder();
        Ok(Self {
            outlets: Outlets::new(&config.channels, &folder, config.public_url.as_deref())?,
            config,
            host: runtime.host.clone(),
            deployment: runtime.deployment.clone(),
            renderings,
            lanes: Lanes::default(),
            ntfy_servers: NtfyServers::default(),
            codes: Codes::default(),
        })
    }

    /// Starts a sender for each lease, until the server stops.
    pub async fn run(self: Arc<Self>, mut leases: mpsc::UnboundedReceiver<SenderLease>) {
        while let Some(Some(lease)) = self.host.stopping.run_until_cancelled(leases.recv()).await {
            self.host.tasks.spawn(serve(self.clone(), lease));
        }
    }
}

async fn serve(delivery: Arc<Delivery>, summons: SenderLease) {
    delivery.host.metrics.senders.inc();
    while AssertUnwindSafe(Sender::new(&delivery, &summons).run()).catch_unwind().await.is_err() {
        delivery.host.note_panic("a send");
        if summons.until.run_until_cancelled(tokio::time::sleep(PAUSE_AFTER_PANIC)).await.is_none() {
            break;
        }
    }
    delivery.host.metrics.senders.dec();
}

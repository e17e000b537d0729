//! Runs one sender task for each channel that has work. The task is a cursor over the user's inbox. The engine owns and
//! stores the cursor, so sending resumes from it after a restart.

mod backoff;
mod concurrency;
mod direct;
mod message;
mod pacing;
mod round;
mod sender;

use std::{panic::AssertUnwindSafe, sync::Arc, time::Duration};

use futures_util::FutureExt;
use tokio::sync::mpsc;
use waypost_api::inbox::render_cache::RenderCache;
use waypost_channels::{ChannelSettings, Providers, SetupError};
use waypost_runtime::{
    Deployment, Runtime,
    host::{Host, SenderLease, Wakeups},
};

use self::{concurrency::ConcurrencyLimits, direct::CodeLimits, pacing::NtfyServers, sender::Sender};
use crate::wording::Vocabulary;

const WAKEUPS_PER_TURN: usize = 64;
const PAUSE_AFTER_PANIC: Duration = Duration::from_secs(60);

pub struct Config {
    pub channels: ChannelSettings,
    /// The base URL of the unsubscribe link in emails.
    pub public_url: Option<String>,
    pub send_first_retry: Duration,
    pub send_give_up: Duration,
    pub max_codes_per_hour: usize,
    pub vocabulary: Vocabulary,
}

/// Sends notifications to channels, and holds the state that all senders share.
///
/// The server creates one, and spawns [`run`](Self::run) with the runtime's queue of channels that have work.
/// `run` starts a task for each, which ends when the channel has caught up.
///
/// Handlers call the other methods for messages that bypass the inbox: [`admit_code`](Self::admit_code) and then
/// [`send_code`](Self::send_code) to verify an address, and [`send_test`](Self::send_test).
pub struct Delivery {
    pub providers: Providers,
    config: Config,
    host: Arc<Host>,
    deployment: Arc<dyn Deployment>,
    render_cache: Arc<RenderCache>,
    concurrency: ConcurrencyLimits,
    ntfy_servers: NtfyServers,
    codes: CodeLimits,
}

impl Delivery {
    pub fn new(runtime: &Runtime, render_cache: Arc<RenderCache>, config: Config) -> Result<Self, SetupError> {
        let folder = runtime.host.config.store_folder();
        Ok(Self {
            providers: Providers::new(&config.channels, &folder, config.public_url.as_deref())?,
            config,
            host: runtime.host.clone(),
            deployment: runtime.deployment.clone(),
            render_cache,
            concurrency: ConcurrencyLimits::default(),
            ntfy_servers: NtfyServers::default(),
            codes: CodeLimits::default(),
        })
    }

    /// Wakes or starts the sender of each channel that gets work, until the server stops.
    pub async fn run(self: Arc<Self>, mut queue: mpsc::UnboundedReceiver<Wakeups>) {
        while let Some(Some(wakeups)) = self.host.stopping.run_until_cancelled(queue.recv()).await {
            // A long list gets its own task, so that it holds up no later one.
            if wakeups.count() > WAKEUPS_PER_TURN {
                self.host.tasks.spawn(self.clone().wake(wakeups));
            } else {
                self.clone().wake(wakeups).await;
            }
        }
    }

    /// Yields now and then, so that the first senders of a crowd send before the last have started.
    async fn wake(self: Arc<Self>, wakeups: Wakeups) {
        for (index, lease) in wakeups.steps().enumerate() {
            if let Some(lease) = lease {
                self.host.tasks.spawn(serve(self.clone(), lease));
            }
            if (index + 1).is_multiple_of(WAKEUPS_PER_TURN) {
                tokio::task::yield_now().await;
            }
        }
    }
}

async fn serve(delivery: Arc<Delivery>, lease: SenderLease) {
    delivery.host.metrics.senders.inc();
    while AssertUnwindSafe(Sender::new(&delivery, &lease).run()).catch_unwind().await.is_err() {
        delivery.host.note_panic("a send");
        if lease.until.run_until_cancelled(tokio::time::sleep(PAUSE_AFTER_PANIC)).await.is_none() {
            break;
        }
    }
    delivery.host.metrics.senders.dec();
}

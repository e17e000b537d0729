//! Reads each source on the one server that owns its space, and records its health. Internal to Waypost.

mod cap;
mod mqtt;

use std::{sync::Arc, time::Duration};

use foldhash::HashMap;
use tokio::{
    task::JoinHandle,
    time::{MissedTickBehavior, interval},
};
use waypost_delivery::Delivery;
use waypost_engine::{Poll, commands};
use waypost_model::{SourceKind, SourceRow};
use waypost_runtime::host::{Host, SpaceHandle};

pub use cap::read_cap;
pub use mqtt::{check_mqtt_topic, require_mqtt_access};

/// How soon a new, changed or deleted source is noticed.
const CHECK_EVERY: Duration = Duration::from_secs(1);
const MAX_REFUSED_SHOWN: usize = 20;
const MAX_CHARS_SHOWN: usize = 500;

/// What a source's reader works with.
#[derive(Clone)]
struct Context {
    host: Arc<Host>,
    delivery: Arc<Delivery>,
    space: Arc<SpaceHandle>,
}

impl Context {
    /// Records the source's health, and logs the first failure of a run.
    async fn note(&self, source: &SourceRow, poll: Poll, was_failing: &mut bool) {
        let Self { host, space, .. } = self;
        if let (Poll::Failed(cause), false) = (&poll, *was_failing) {
            tracing::warn!(space = %space.id, source = %source.id, cause, "a source can't be read");
        }
        *was_failing = matches!(poll, Poll::Failed(_));
        let note = commands::NotePoll { id: source.id.clone(), record: Box::new(source.record.clone()), poll };
        // If the space is too busy, the next note records the health.
        _ = async { space.submit(host, note)?.reply(host).await }.await;
    }
}

/// The task that reads one source. Dropping it stops the task.
struct Reader {
    context: Context,
    source: Arc<SourceRow>,
    task: JoinHandle<()>,
}

impl Reader {
    fn start(context: Context, source: Arc<SourceRow>) -> Self {
        let task = match source.record.kind {
            SourceKind::Cap => tokio::spawn(keep_polling(context.clone(), source.clone())),
            SourceKind::Mqtt(format) => {
                tokio::spawn(mqtt::Subscriber::new(context.clone(), source.clone(), format).run())
            }
        };
        Self { context, source, task }
    }

    /// Stops a reader whose source was changed or deleted, or whose space has another owner.
    fn retire(self) {
        if matches!(self.source.record.kind, SourceKind::Mqtt(_)) {
            tokio::spawn(mqtt::end_unused_session(self.context.clone(), self.source.clone()));
        }
    }
}

impl Drop for Reader {
    fn drop(&mut self) {
        self.task.abort();
    }
}

/// Keeps a reader running for each source of the spaces that this server owns, until it stops.
pub async fn run(host: Arc<Host>, delivery: Arc<Delivery>) {
    let (mut running, mut checks) = (HashMap::<_, Reader>::default(), interval(CHECK_EVERY));
    checks.set_missed_tick_behavior(MissedTickBehavior::Delay);
    while host.stopping.run_until_cancelled(checks.tick()).await.is_some() {
        let (mut before, mut stale) = (std::mem::take(&mut running), 0);
        for space in host.spaces().into_iter().filter(|space| space.senders.has_term() && !space.is_deleted()) {
            for source in space.catalog().sources.values() {
                let key = (space.key, source.key);
                let reader = match before.remove(&key) {
                    Some(reader) if reader.source.record == source.record && !reader.task.is_finished() => reader,
                    old => {
                        old.into_iter().for_each(Reader::retire);
                        let context = Context { host: host.clone(), delivery: delivery.clone(), space: space.clone() };
                        Reader::start(context, source.clone())
                    }
                };
                running.insert(key, reader);
                stale += i64::from(source.health.is_stale);
            }
        }
        before.into_values().for_each(Reader::retire);
        host.metrics.stale_sources.set(stale);
    }
}

async fn keep_polling(context: Context, source: Arc<SourceRow>) {
    let (mut feed, mut was_failing) = (cap::Feed::default(), false);
    let mut polls = interval(Duration::from_secs_f64(source.record.every_s));
    polls.set_missed_tick_behavior(MissedTickBehavior::Delay);
    loop {
        polls.tick().await;
        let poll = feed.poll(&context, &source.record.address).await;
        context.note(&source, poll, &mut was_failing).await;
        if feed.has_untried_entries() {
            polls.reset_immediately();
        }
    }
}

fn shortened(text: &str) -> String {
    text.chars().take(MAX_CHARS_SHOWN).collect()
}

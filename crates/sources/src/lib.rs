//! Polls each source on the one server that owns its space, and records its health. Internal to Waypost.

mod cap;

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

/// How soon a new, changed or deleted source is noticed.
const CHECK_EVERY: Duration = Duration::from_secs(1);

/// What a poller works with.
struct Context {
    host: Arc<Host>,
    delivery: Arc<Delivery>,
    space: Arc<SpaceHandle>,
}

/// A running poller. Dropping it stops the task.
struct Poller {
    source: Arc<SourceRow>,
    task: JoinHandle<()>,
}

impl Drop for Poller {
    fn drop(&mut self) {
        self.task.abort();
    }
}

/// Keeps a poller running for each source of the spaces that this server owns, until it stops.
pub async fn run(host: Arc<Host>, delivery: Arc<Delivery>) {
    let (mut running, mut checks) = (HashMap::<_, Poller>::default(), interval(CHECK_EVERY));
    checks.set_missed_tick_behavior(MissedTickBehavior::Delay);
    while host.stopping.run_until_cancelled(checks.tick()).await.is_some() {
        let (mut before, mut stale) = (std::mem::take(&mut running), 0);
        for space in host.spaces().into_iter().filter(|space| space.senders.has_term() && !space.is_deleted()) {
            for source in space.catalog().sources.values() {
                let start = || {
                    let context = Context { host: host.clone(), delivery: delivery.clone(), space: space.clone() };
                    Poller { source: source.clone(), task: tokio::spawn(keep_polling(context, source.clone())) }
                };
                let is_current = |poller: &Poller| poller.source.record == source.record && !poller.task.is_finished();
                let key = (space.key, source.key);
                running.insert(key, before.remove(&key).filter(is_current).unwrap_or_else(start));
                stale += i64::from(source.health.is_stale);
            }
        }
        host.metrics.stale_sources.set(stale);
    }
}

async fn keep_polling(context: Context, source: Arc<SourceRow>) {
    let (Context { host, space, .. }, record) = (&context, &source.record);
    let mut feed = match record.kind {
        SourceKind::Cap => cap::Feed::default(),
    };
    let (mut polls, mut was_failing) = (interval(Duration::from_secs_f64(record.every_s)), false);
    polls.set_missed_tick_behavior(MissedTickBehavior::Delay);
    loop {
        polls.tick().await;
        let poll = feed.poll(&context, &record.url).await;
        if let (Poll::Failed(cause), false) = (&poll, was_failing) {
            tracing::warn!(space = %space.id, source = %source.id, cause, "a source can't be read");
        }
        was_failing = matches!(poll, Poll::Failed(_));
        let note = commands::NotePoll { id: source.id.clone(), record: Box::new(record.clone()), poll };
        // If the space is too busy, the next poll records the health.
        _ = async { space.submit(host, note)?.reply(host).await }.await;
        if feed.has_untried_entries() {
            polls.reset_immediately();
        }
    }
}

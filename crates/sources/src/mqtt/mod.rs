//! Reads positions from the operator's MQTT broker. A message is acknowledged only once its reports are on disk, or
//! once it is known to be of no use.

mod batch;
mod session;
mod template;

use std::{convert::Infallible, sync::Arc, time::Duration};

use rumqttc::{AsyncClient, Event, EventLoop, Packet, Publish, QoS, RetainForwardRule, SubscribeFilterInput};
use tokio::{
    sync::{mpsc, watch},
    time::{sleep, timeout},
};
use waypost_channels::{MqttBroker, mqtt_failure};
use waypost_engine::{Poll, Viewer};
use waypost_model::{Id, PositionFormat, Refusal, RefusedEntry, SourceKind, SourceRecord, SourceRow};

use self::{session::WINDOW, template::Template};
use crate::{Context, MAX_REFUSED_SHOWN};

/// The shortest time between tries, and between two records of the health.
const PAUSE: Duration = Duration::from_secs(1);
const LONGEST_PAUSE: Duration = Duration::from_secs(8);

pub fn check_mqtt_topic(topic: &str, format: PositionFormat) -> Result<(), Refusal> {
    Template(topic).check(format)
}

/// All spaces share the broker, so only the administrator may give a source a new topic outside its space's prefix.
pub fn require_mqtt_access(
    broker: &MqttBroker,
    space: &Id,
    viewer: Viewer<'_>,
    topic: &str,
    old: Option<&SourceRecord>,
) -> Result<(), Refusal> {
    let prefix = broker.prefix_of(space);
    let is_kept = old.is_some_and(|old| matches!(old.kind, SourceKind::Mqtt(_)) && old.address == topic);
    if matches!(viewer, Viewer::Administrator) || topic.starts_with(&prefix) || is_kept {
        return Ok(());
    }
    Err(Refusal::forbidden(format!("only the administrator may read topics outside `{prefix}`")).at("/topic"))
}

/// Ends the session of a source that has been deleted, or now has another filter.
pub(crate) async fn end_unused_session(Context { delivery, space, .. }: Context, old: Arc<SourceRow>) {
    let Ok(broker) = delivery.providers.mqtt() else { return };
    let session_of = |source: &SourceRow| session::client_id(broker, &space.id, source);
    let is_unused = space.catalog().sources.get(&old.id).is_none_or(|source| session_of(source) != session_of(&old));
    // Only the owner's catalog is sure to be whole.
    if is_unused && space.senders.has_term() {
        session::end(broker, &session_of(&old)).await;
    }
}

/// What the source's health is made from.
struct Tally {
    /// `None` until the first connection has succeeded or failed.
    outcome: Option<Result<(), String>>,
    messages: u64,
    dropped: u64,
    /// Newest first, with each topic and cause once.
    refused: Vec<RefusedEntry>,
}

impl Tally {
    fn add(&mut self, messages: usize, refused: Vec<RefusedEntry>) {
        self.outcome = Some(Ok(()));
        self.messages += messages as u64;
        self.dropped += refused.len() as u64;
        for entry in refused {
            self.refused.retain(|earlier| *earlier != entry);
            self.refused.insert(0, entry);
            self.refused.truncate(MAX_REFUSED_SHOWN);
        }
    }

    fn poll(&self) -> Option<Poll> {
        let read =
            |()| Poll::Read { entries: self.messages, refused: self.refused.clone(), dropped: Some(self.dropped) };
        Some(self.outcome.clone()?.map_or_else(Poll::Failed, read))
    }
}

pub(crate) struct Subscriber {
    context: Context,
    source: Arc<SourceRow>,
    format: PositionFormat,
    tally: watch::Sender<Tally>,
}

impl Subscriber {
    pub fn new(context: Context, source: Arc<SourceRow>, format: PositionFormat) -> Self {
        let health = &source.health;
        let (messages, dropped) = (health.entries, health.dropped.unwrap_or(0));
        let tally = watch::Sender::new(Tally { outcome: None, messages, dropped, refused: health.refused.clone() });
        Self { context, source, format, tally }
    }

    pub async fn run(self) {
        tokio::join!(self.keep_connected(), self.keep_noting_health());
    }

    async fn keep_connected(&self) {
        let mut pause = PAUSE;
        loop {
            let Err(cause) = self.read().await;
            let was_working = self.tally.borrow().outcome == Some(Ok(()));
            pause = if was_working { PAUSE } else { LONGEST_PAUSE.min(2 * pause) };
            self.set_outcome(Err(cause));
            sleep(pause).await;
        }
    }

    async fn keep_noting_health(&self) {
        let (mut tally, every) = (self.tally.subscribe(), Duration::from_secs_f64(self.source.record.every_s));
        let mut was_failing = false;
        loop {
            let poll = tally.borrow_and_update().poll();
            if let Some(poll) = poll {
                self.context.note(&self.source, poll, &mut was_failing).await;
                sleep(PAUSE).await;
            }
            _ = timeout(every.saturating_sub(PAUSE), tally.changed()).await;
        }
    }

    fn set_outcome(&self, outcome: Result<(), String>) {
        self.tally.send_modify(|tally| tally.outcome = Some(outcome));
    }

    /// Reads over one connection until it fails. The broker then sends again what was not acknowledged.
    async fn read(&self) -> Result<Infallible, String> {
        let broker = self.context.delivery.providers.mqtt().map_err(|refusal| refusal.detail)?;
        let (client, mut events) =
            session::open(broker, &session::client_id(broker, &self.context.space.id, &self.source))?;
        events.poll().await.map_err(|error| mqtt_failure(&error))?;
        let (arrived, waiting) = mpsc::channel(2 * WINDOW);
        let (never, ..) =
            tokio::try_join!(receive(&mut events, arrived), self.subscribe(&client), self.apply(&client, waiting))?;
        Ok(never)
    }

    async fn subscribe(&self, client: &AsyncClient) -> Result<(), String> {
        // A retained message may be of any age, and would come again with each connection.
        let filter = SubscribeFilterInput::new(Template(&self.source.record.address).filter(), QoS::AtLeastOnce)
            .retain_forward_rule(RetainForwardRule::Never);
        let notice = client.subscribe_many_tracked([filter]).await.map_err(|error| error.to_string())?;
        notice.wait_completion_async().await.map_err(|error| format!("the subscription failed: {error}"))?;
        self.set_outcome(Ok(()));
        Ok(())
    }

    async fn apply(&self, client: &AsyncClient, mut waiting: mpsc::Receiver<Publish>) -> Result<(), String> {
        let mut messages = Vec::new();
        while waiting.recv_many(&mut messages, WINDOW).await > 0 {
            let refused = loop {
                match batch::commit(self, &messages).await {
                    Ok(refused) => break refused,
                    Err(refusal) => self.set_outcome(Err(format!("positions can't be stored: {}", refusal.detail))),
                }
                sleep(PAUSE).await;
            };
            self.tally.send_modify(|tally| tally.add(messages.len(), refused));
            for message in messages.drain(..) {
                client.ack(&message).await.map_err(|error| error.to_string())?;
            }
        }
        Ok(())
    }
}

/// Drives the connection. It waits for room only under a flood of QoS 0 messages, which the window does not limit.
async fn receive(events: &mut EventLoop, arrived: mpsc::Sender<Publish>) -> Result<Infallible, String> {
    loop {
        if let Event::Incoming(Packet::Publish(message)) = events.poll().await.map_err(|error| mqtt_failure(&error))? {
            _ = arrived.send(message).await;
        }
    }
}

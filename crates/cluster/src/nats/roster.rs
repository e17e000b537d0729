//! Who is alive, and a way to ask one of them something. No wall clock has a part in it.
//!
//! A node counts as dead once it has been silent for the time-out, throughout which this node has heard itself.

use std::{collections::BTreeMap, sync::Arc, time::Duration};

use async_nats::{
    Request, Subject,
    jetstream::{message::PublishMessage, stream::Config},
};
use futures_util::{Stream, StreamExt};
use minicbor::{Decode, Encode};
use parking_lot::Mutex;
use tokio::{
    sync::Notify,
    time::{Instant, sleep},
};

use super::{Census, ClusterError, Nats, NodeId, NodeState, Report, connection::encode, log::Log};

/// A node with no other write to make makes one this often, to learn whether NATS has a quorum.
const PULSE: Duration = Duration::from_secs(1);
const DEAD_FORGOTTEN: Duration = Duration::from_secs(600);

pub struct Roster {
    nats: Nats,
    pub me: NodeId,
    timeout: Duration,
    started: Instant,
    heard: Mutex<Heard>,
    /// Rung when the others should have this node's report at once.
    pub report_wanted: Notify,
}

#[derive(Default)]
struct Heard {
    /// Each with when it came.
    reports: BTreeMap<NodeId, (Arc<Report>, Instant)>,
    /// Since when this node has heard itself with no break.
    listening_since: Option<Instant>,
}

/// Something that another node wants of this one.
pub struct Asked<Q> {
    pub question: Result<Q, ClusterError>,
    reply_to: Subject,
}

impl Roster {
    pub async fn open(nats: &Nats, me: NodeId, timeout: Duration) -> Result<Self, ClusterError> {
        let (name, subjects) = (nats.stream_name("pulse"), vec![nats.subject("pulse")]);
        nats.ensure_stream(Config { name, subjects, max_messages: 1, ..Config::default() }).await?;
        Ok(Self {
            nats: nats.clone(),
            me,
            timeout,
            started: Instant::now(),
            heard: Mutex::default(),
            report_wanted: Notify::new(),
        })
    }

    pub fn between_reports(&self) -> Duration {
        self.timeout / 6
    }

    pub fn uptime_ms(&self) -> u64 {
        self.started.elapsed().as_millis() as u64
    }

    /// As of its last report.
    pub fn uptime_ms_of(&self, node: NodeId) -> u64 {
        self.heard.lock().reports.get(&node).map_or(0, |(report, _)| report.uptime_ms)
    }

    pub async fn announce(&self, report: &Report) {
        _ = self.nats.client.publish(self.nats.subject("reports"), encode(report).into()).await;
    }

    /// Until all that was announced has left this process.
    pub async fn flush(&self) {
        _ = self.nats.client.flush().await;
    }

    /// Returns the work of taking in reports, which ends only with the connection.
    pub async fn listen(self: Arc<Self>) -> Result<impl Future<Output = ()>, ClusterError> {
        let subscribed = self.nats.client.subscribe(self.nats.subject("reports")).await;
        let mut messages = subscribed.map_err(ClusterError::unreachable)?;
        Ok(async move {
            while let Some(message) = messages.next().await {
                minicbor::decode(&message.payload).into_iter().for_each(|report| self.note(report));
            }
        })
    }

    fn note(&self, report: Report) {
        if report.is_nats_full == Some(true) && self.nats.untouched_for() > 2 * PULSE {
            self.nats.note_full();
        }
        let (mut heard, now, node) = (self.heard.lock(), Instant::now(), report.node);
        heard.reports.retain(|_, (_, at)| now - *at < DEAD_FORGOTTEN);
        let silence = heard.reports.insert(node, (Arc::new(report), now)).map(|(_, at)| now - at);
        if silence.is_none_or(|silence| silence > self.timeout / 2) {
            if node == self.me {
                heard.listening_since = Some(now);
            } else {
                self.report_wanted.notify_one();
            }
        }
    }

    /// It never ends.
    pub async fn keep_pulse(&self) {
        let log = Log { nats: self.nats.clone(), name: self.nats.stream_name("pulse") };
        loop {
            if self.nats.untouched_for() >= PULSE {
                _ = log.publish(&self.nats.subject("pulse"), PublishMessage::build()).await;
            }
            sleep(PULSE / 4).await;
        }
    }

    pub fn census(&self) -> Census {
        let (heard, now) = (self.heard.lock(), Instant::now());
        let hears_itself = heard.reports.get(&self.me).is_some_and(|(_, at)| now - *at <= self.timeout / 2);
        let listened_for = heard.listening_since.filter(|_| hears_itself).map_or(Duration::ZERO, |since| now - since);
        let (live, dead): (Vec<_>, Vec<_>) = (heard.reports.values().map(|(report, at)| (report.clone(), now - *at)))
            .partition(|(report, silence)| report.state != NodeState::Gone && *silence < self.timeout);
        Census::new(self.me, live, dead, listened_for, self.timeout)
    }

    fn subject_of(&self, node: NodeId) -> String {
        self.nats.subject(format_args!("nodes.{node}"))
    }

    pub async fn ask<A: for<'b> Decode<'b, ()>>(
        &self,
        node: NodeId,
        question: &impl Encode<()>,
        patience: Duration,
    ) -> Result<A, ClusterError> {
        let subject = self.subject_of(node);
        let request = Request::new().payload(self.nats.seal(&subject, question)).timeout(Some(patience));
        let answer = self.nats.client.send_request(subject, request).await;
        self.nats.open("answer", &answer.map_err(ClusterError::unreachable)?.payload)
    }

    pub async fn questions<Q: for<'b> Decode<'b, ()>>(
        &self,
    ) -> Result<impl Stream<Item = Asked<Q>> + use<Q>, ClusterError> {
        let (nats, subject) = (self.nats.clone(), self.subject_of(self.me));
        let messages = nats.client.subscribe(subject.clone()).await.map_err(ClusterError::unreachable)?;
        Ok(messages.filter_map(move |message| {
            let question = nats.open(&subject, &message.payload);
            std::future::ready(message.reply.map(|reply_to| Asked { question, reply_to }))
        }))
    }

    pub async fn answer<Q>(&self, asked: Asked<Q>, answer: &impl Encode<()>) {
        _ = self.nats.client.publish(asked.reply_to, self.nats.seal("answer", answer)).await;
    }
}

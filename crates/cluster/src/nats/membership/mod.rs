//! Tracks which nodes are alive, and carries requests between nodes. It uses no wall clock.
//!
//! A node counts as dead once it has been silent for the timeout, provided that this node has heard its own reports
//! throughout.

pub mod balance;
mod clocks;
mod report;
mod view;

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

use crate::nats::{ClusterError, Nats, connection::encode, fenced_stream::FencedStream};

pub use clocks::{CLOCK_TOLERANCE, Clocks};
pub use report::{CopyReport, NodeId, NodeReport, NodeState, OwnerStats};
pub use view::ClusterView;

/// A node that has nothing else to write writes a probe this often, to learn whether NATS has a quorum.
const PROBE_INTERVAL: Duration = Duration::from_secs(1);
const DEAD_FORGOTTEN: Duration = Duration::from_secs(600);

pub struct Membership {
    nats: Nats,
    pub me: NodeId,
    timeout: Duration,
    started: Instant,
    heard: Mutex<Heard>,
    /// Notify this to have this node's report sent at once.
    pub report_wanted: Notify,
}

#[derive(Default)]
struct Heard {
    /// Each node's last report, with the time at which it arrived.
    reports: BTreeMap<NodeId, (Arc<NodeReport>, Instant)>,
    /// Since when this node has received its own reports without a gap.
    listening_since: Option<Instant>,
}

/// A request from another node.
pub struct IncomingRequest<Q> {
    pub question: Result<Q, ClusterError>,
    reply_to: Subject,
}

impl Membership {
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

    /// A node's uptime, as of its last report.
    pub fn uptime_ms_of(&self, node: NodeId) -> u64 {
        self.heard.lock().reports.get(&node).map_or(0, |(report, _)| report.uptime_ms)
    }

    pub async fn announce(&self, report: &NodeReport) {
        _ = self.nats.client.publish(self.nats.subject("reports"), encode(report).into()).await;
    }

    /// Waits until all announced reports have left this process.
    pub async fn flush(&self) {
        _ = self.nats.client.flush().await;
    }

    /// Subscribes to the nodes' reports. Returns the future that receives them, which ends only with the connection.
    pub async fn listen(self: Arc<Self>) -> Result<impl Future<Output = ()>, ClusterError> {
        let subscribed = self.nats.client.subscribe(self.nats.subject("reports")).await;
        let mut messages = subscribed.map_err(ClusterError::unreachable)?;
        Ok(async move {
            while let Some(message) = messages.next().await {
                minicbor::decode(&message.payload).into_iter().for_each(|report| self.note(report));
            }
        })
    }

    fn note(&self, report: NodeReport) {
        if report.is_nats_full == Some(true) && self.nats.since_last_contact() > 2 * PROBE_INTERVAL {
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

    /// Writes a probe whenever NATS has not been heard from for a while. Never returns.
    pub async fn probe_quorum(&self) {
        let log = FencedStream { nats: self.nats.clone(), name: self.nats.stream_name("pulse") };
        loop {
            if self.nats.since_last_contact() >= PROBE_INTERVAL {
                _ = log.publish(&self.nats.subject("pulse"), PublishMessage::build()).await;
            }
            sleep(PROBE_INTERVAL / 4).await;
        }
    }

    pub fn view(&self) -> ClusterView {
        let (heard, now) = (self.heard.lock(), Instant::now());
        let hears_itself = heard.reports.get(&self.me).is_some_and(|(_, at)| now - *at <= self.timeout / 2);
        let listened_for = heard.listening_since.filter(|_| hears_itself).map_or(Duration::ZERO, |since| now - since);
        let (live, dead): (Vec<_>, Vec<_>) = (heard.reports.values().map(|(report, at)| (report.clone(), now - *at)))
            .partition(|(report, silence)| report.state != NodeState::Gone && *silence < self.timeout);
        ClusterView::new(self.me, live, dead, listened_for, self.timeout)
    }

    fn subject_of(&self, node: NodeId) -> String {
        self.nats.subject(format_args!("nodes.{node}"))
    }

    pub async fn ask<A: for<'b> Decode<'b, ()>>(
        &self,
        node: NodeId,
        question: &impl Encode<()>,
        time_limit: Duration,
    ) -> Result<A, ClusterError> {
        let subject = self.subject_of(node);
        let request = Request::new().payload(self.nats.seal(&subject, question)).timeout(Some(time_limit));
        let answer = self.nats.client.send_request(subject, request).await;
        self.nats.open("answer", &answer.map_err(ClusterError::unreachable)?.payload)
    }

    pub async fn questions<Q: for<'b> Decode<'b, ()>>(
        &self,
    ) -> Result<impl Stream<Item = IncomingRequest<Q>> + use<Q>, ClusterError> {
        let (nats, subject) = (self.nats.clone(), self.subject_of(self.me));
        let messages = nats.client.subscribe(subject.clone()).await.map_err(ClusterError::unreachable)?;
        Ok(messages.filter_map(move |message| {
            let question = nats.open(&subject, &message.payload);
            std::future::ready(message.reply.map(|reply_to| IncomingRequest { question, reply_to }))
        }))
    }

    pub async fn answer<Q>(&self, incoming: IncomingRequest<Q>, answer: &impl Encode<()>) {
        _ = self.nats.client.publish(incoming.reply_to, self.nats.seal("answer", answer)).await;
    }
}

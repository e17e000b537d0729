//! One stream, with fenced appends. Every read goes to its leader, since a replica may lag or hang.

use async_nats::jetstream::{
    context::PublishErrorKind,
    message::{PublishMessage, StreamMessage},
    stream::{LastRawMessageError, LastRawMessageErrorKind, State, Stream},
};
use bytes::Bytes;
use tokio::time::{Instant, sleep};

use super::{
    ClusterError, Nats, PATIENCE,
    connection::{PAUSE_BETWEEN_TRIES, persist},
};

#[derive(Clone)]
pub struct Log {
    pub nats: Nats,
    pub name: String,
}

/// What stands at a sequence.
pub enum Slot {
    Holds(Bytes),
    /// The stream ends at this one, before it.
    PastEnd(u64),
    Trimmed,
    /// It was removed from among others.
    Hole,
}

impl Log {
    pub async fn stream(&self) -> Result<Stream<()>, ClusterError> {
        self.nats.jetstream.get_stream_no_info(&self.name).await.map_err(ClusterError::unreachable)
    }

    pub async fn state(&self) -> Result<State, ClusterError> {
        let info = self.stream().await?.get_info().await.map_err(ClusterError::unreachable)?;
        // Then any replica answers, with what it happens to have.
        if info.cluster.is_some_and(|cluster| cluster.leader.is_none_or(|leader| leader.is_empty())) {
            return Err(ClusterError::unreachable("the stream has no leader"));
        }
        Ok(info.state)
    }

    /// The library's own account of a stream leaves out the time at which the server gave it.
    pub async fn time_us(&self) -> Result<i64, ClusterError> {
        let asked = self.nats.jetstream.request(format!("STREAM.INFO.{}", self.name), &()).await;
        let info: serde_json::Value = asked.map_err(ClusterError::unreachable)?;
        let time = info["ts"].as_str().and_then(|time| time.parse::<jiff::Timestamp>().ok());
        time.map(jiff::Timestamp::as_microsecond).ok_or_else(|| ClusterError::unreachable(&info["error"]))
    }

    pub async fn last(&self, subject: &str) -> Result<Option<StreamMessage>, ClusterError> {
        found(self.stream().await?.get_last_raw_message_by_subject(subject).await)
    }

    /// The first with this subject, at or past a sequence.
    pub async fn next(&self, subject: &str, from: u64) -> Result<Option<StreamMessage>, ClusterError> {
        found(self.stream().await?.get_first_raw_message_by_subject(subject, from).await)
    }

    pub async fn read(&self, seq: u64) -> Result<Slot, ClusterError> {
        let stream = self.stream().await?;
        if let Some(message) = found(stream.get_raw_message(seq).await)? {
            return Ok(Slot::Holds(message.payload));
        }
        let state = self.state().await?;
        Ok(if seq > state.last_sequence {
            Slot::PastEnd(state.last_sequence)
        } else if seq < state.first_sequence {
            Slot::Trimmed
        } else {
            // It may have come between the two requests.
            found(stream.get_raw_message(seq).await)?.map_or(Slot::Hole, |message| Slot::Holds(message.payload))
        })
    }

    /// Puts a message right after `after`. Returns false if another stands there, or stood there and is gone.
    ///
    /// One that timed out may still land, so the same bytes are sent under the same fence until NATS says which. That
    /// has no time limit.
    pub async fn append(&self, subject: &str, after: u64, payload: Bytes) -> Result<bool, ClusterError> {
        let (seq, began) = (after + 1, Instant::now());
        let (mut short_since, mut has_warned) = (None, false);
        loop {
            let message = PublishMessage::build().payload(payload.clone()).expected_last_sequence(after);
            match async { self.nats.jetstream.send_publish(subject.to_owned(), message).await?.await }.await {
                Ok(ack) if ack.sequence == seq => {
                    self.nats.note_touch();
                    return Ok(true);
                }
                Ok(ack) => {
                    return Err(ClusterError::broken_at(ack.sequence, format_args!("NATS was to store it as {seq}")));
                }
                Err(error) if error.kind() == PublishErrorKind::WrongLastSequence => match self.read(seq).await {
                    Ok(Slot::Holds(stored)) => return Ok(stored == payload),
                    Ok(Slot::Trimmed | Slot::Hole) => return Ok(false),
                    // A new leader may take a moment to show all that it has.
                    Ok(Slot::PastEnd(last)) if last < after => {
                        if short_since.get_or_insert_with(Instant::now).elapsed() > PATIENCE {
                            return Err(ClusterError::broken_at(last + 1, "NATS has lost what it acknowledged"));
                        }
                    }
                    Ok(Slot::PastEnd(_)) | Err(_) => short_since = None,
                },
                Err(error) => {
                    short_since = None;
                    let error = self.nats.write_failed(&error);
                    if began.elapsed() > PATIENCE && !std::mem::replace(&mut has_warned, true) {
                        tracing::warn!(stream = self.name, %error, "NATS does not take a write");
                    }
                }
            }
            sleep(PAUSE_BETWEEN_TRIES).await;
        }
    }

    /// With no fence. Returns its sequence.
    pub async fn publish(&self, subject: &str, message: PublishMessage) -> Result<u64, ClusterError> {
        let sent = async { self.nats.jetstream.send_publish(subject.to_owned(), message).await?.await };
        let ack = sent.await.map_err(|error| self.nats.write_failed(&error))?;
        self.nats.note_touch();
        Ok(ack.sequence)
    }

    pub async fn remove_before(&self, seq: u64) -> Result<(), ClusterError> {
        self.stream().await?.purge().sequence(seq).await.map(drop).map_err(ClusterError::unreachable)
    }

    pub async fn remove_subject(&self, subject: &str) -> Result<(), ClusterError> {
        let remove = || async { self.stream().await?.purge().filter(subject).await.map_err(ClusterError::unreachable) };
        persist(remove).await.map(drop)
    }
}

fn found(read: Result<StreamMessage, LastRawMessageError>) -> Result<Option<StreamMessage>, ClusterError> {
    match read {
        Ok(message) => Ok(Some(message)),
        Err(error) if error.kind() == LastRawMessageErrorKind::NoMessageFound => Ok(None),
        Err(error) => Err(ClusterError::unreachable(error)),
    }
}

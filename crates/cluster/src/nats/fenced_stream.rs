//! A JetStream stream with fenced appends: each append names the message that it must follow. Every read goes to the
//! stream's leader, since a replica may lag or hang.

use async_nats::jetstream::{
    context::PublishErrorKind,
    message::{PublishMessage, StreamMessage},
    stream::{LastRawMessageError, LastRawMessageErrorKind, State, Stream},
};
use bytes::Bytes;
use tokio::time::{Instant, sleep};

use super::{
    CALL_TIMEOUT, ClusterError, Nats,
    connection::{PAUSE_BETWEEN_TRIES, retry},
};

#[derive(Clone)]
pub struct FencedStream {
    pub nats: Nats,
    pub name: String,
}

/// What a stream holds at one sequence number.
pub enum AtSequence {
    Holds(Bytes),
    /// Nothing yet: the stream ends at this earlier sequence number.
    PastEnd(u64),
    Trimmed,
    /// The message was removed, though earlier ones remain.
    Hole,
}

impl FencedStream {
    pub async fn stream(&self) -> Result<Stream<()>, ClusterError> {
        self.nats.jetstream.get_stream_no_info(&self.name).await.map_err(ClusterError::unreachable)
    }

    pub async fn state(&self) -> Result<State, ClusterError> {
        let info = self.stream().await?.get_info().await.map_err(ClusterError::unreachable)?;
        // Without a leader any replica may answer, with a state that may be out of date.
        if info.cluster.is_some_and(|cluster| cluster.leader.is_none_or(|leader| leader.is_empty())) {
            return Err(ClusterError::unreachable("the stream has no leader"));
        }
        Ok(info.state)
    }

    /// The clock of the NATS server. This uses a raw request, since the client library leaves the timestamp out of a
    /// stream's info.
    pub async fn time_us(&self) -> Result<i64, ClusterError> {
        let incoming = self.nats.jetstream.request(format!("STREAM.INFO.{}", self.name), &()).await;
        let info: serde_json::Value = incoming.map_err(ClusterError::unreachable)?;
        let time = info["ts"].as_str().and_then(|time| time.parse::<jiff::Timestamp>().ok());
        time.map(jiff::Timestamp::as_microsecond).ok_or_else(|| ClusterError::unreachable(&info["error"]))
    }

    pub async fn last(&self, subject: &str) -> Result<Option<StreamMessage>, ClusterError> {
        found(self.stream().await?.get_last_raw_message_by_subject(subject).await)
    }

    /// The first message with this subject, at or after the sequence number `from`.
    pub async fn next(&self, subject: &str, from: u64) -> Result<Option<StreamMessage>, ClusterError> {
        found(self.stream().await?.get_first_raw_message_by_subject(subject, from).await)
    }

    pub async fn read(&self, seq: u64) -> Result<AtSequence, ClusterError> {
        let stream = self.stream().await?;
        if let Some(message) = found(stream.get_raw_message(seq).await)? {
            return Ok(AtSequence::Holds(message.payload));
        }
        let state = self.state().await?;
        Ok(if seq > state.last_sequence {
            AtSequence::PastEnd(state.last_sequence)
        } else if seq < state.first_sequence {
            AtSequence::Trimmed
        } else {
            // The message may have been stored between the two requests.
            found(stream.get_raw_message(seq).await)?
                .map_or(AtSequence::Hole, |message| AtSequence::Holds(message.payload))
        })
    }

    /// Appends a message right after the sequence number `after`. Returns false if another message is there, or was
    /// there and has been removed.
    ///
    /// An append that timed out may still be stored. So the same bytes are sent again with the same fence, with no time
    /// limit, until NATS says which message is there.
    pub async fn append(&self, subject: &str, after: u64, payload: Bytes) -> Result<bool, ClusterError> {
        let (seq, began) = (after + 1, Instant::now());
        let (mut short_since, mut has_warned) = (None, false);
        loop {
            let message = PublishMessage::build().payload(payload.clone()).expected_last_sequence(after);
            match async { self.nats.jetstream.send_publish(subject.to_owned(), message).await?.await }.await {
                Ok(ack) if ack.sequence == seq => {
                    self.nats.note_contact();
                    return Ok(true);
                }
                Ok(ack) => {
                    return Err(ClusterError::broken_at(ack.sequence, format_args!("NATS was to store it as {seq}")));
                }
                Err(error) if error.kind() == PublishErrorKind::WrongLastSequence => match self.read(seq).await {
                    Ok(AtSequence::Holds(stored)) => return Ok(stored == payload),
                    Ok(AtSequence::Trimmed | AtSequence::Hole) => return Ok(false),
                    // A new leader may take a moment to show all that it has.
                    Ok(AtSequence::PastEnd(last)) if last < after => {
                        if short_since.get_or_insert_with(Instant::now).elapsed() > CALL_TIMEOUT {
                            return Err(ClusterError::broken_at(last + 1, "NATS has lost what it acknowledged"));
                        }
                    }
                    Ok(AtSequence::PastEnd(_)) | Err(_) => short_since = None,
                },
                Err(error) => {
                    short_since = None;
                    let error = self.nats.write_failed(&error);
                    if began.elapsed() > CALL_TIMEOUT && !std::mem::replace(&mut has_warned, true) {
                        tracing::warn!(stream = self.name, %error, "NATS does not take a write");
                    }
                }
            }
            sleep(PAUSE_BETWEEN_TRIES).await;
        }
    }

    /// Appends a message with no fence. Returns its sequence number.
    pub async fn publish(&self, subject: &str, message: PublishMessage) -> Result<u64, ClusterError> {
        let sent = async { self.nats.jetstream.send_publish(subject.to_owned(), message).await?.await };
        let ack = sent.await.map_err(|error| self.nats.write_failed(&error))?;
        self.nats.note_contact();
        Ok(ack.sequence)
    }

    pub async fn remove_before(&self, seq: u64) -> Result<(), ClusterError> {
        self.stream().await?.purge().sequence(seq).await.map(drop).map_err(ClusterError::unreachable)
    }

    pub async fn remove_subject(&self, subject: &str) -> Result<(), ClusterError> {
        let remove = || async { self.stream().await?.purge().filter(subject).await.map_err(ClusterError::unreachable) };
        retry(remove).await.map(drop)
    }
}

fn found(read: Result<StreamMessage, LastRawMessageError>) -> Result<Option<StreamMessage>, ClusterError> {
    match read {
        Ok(message) => Ok(Some(message)),
        Err(error) if error.kind() == LastRawMessageErrorKind::NoMessageFound => Ok(None),
        Err(error) => Err(ClusterError::unreachable(error)),
    }
}

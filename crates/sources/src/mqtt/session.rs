//! A source's session on the broker. It keeps the subscription, and every message that is not yet acknowledged, while
//! no server is connected.

use std::{future::ready, pin::Pin};

use rumqttc::{
    AckMode, AsyncClient, EventLoop, PersistedAckMode, PersistedSession, SessionStore, SessionStoreError,
    SessionStoreKey,
};
use sha2::{Digest, Sha256};
use waypost_channels::MqttBroker;
use waypost_model::SourceRow;

use super::template::Template;

/// The most messages that the broker may send ahead of their acknowledgements.
pub const WINDOW: usize = 256;
/// The broker discards a larger message.
const MAX_PACKET_BYTES: u32 = 256 << 10;
const EXPIRES_AFTER_S: u32 = 7 * 86_400;

/// The same on every node, so that a new owner takes the session over. Another filter gets another session.
pub fn client_id(broker: &MqttBroker, space: &str, source: &SourceRow) -> String {
    let filter = Template(&source.record.address).filter();
    let digest = Sha256::digest(format!("{}\0{}\0{}\0{filter}", broker.prefix_of(space), source.key.0, source.id));
    format!("waypost-{}", String::from_iter(digest[..12].iter().map(|byte| format!("{byte:02x}"))))
}

/// A client that starts or resumes the session, once its event loop is polled.
pub fn open(broker: &MqttBroker, client_id: &str) -> Result<(AsyncClient, EventLoop), String> {
    let mut options = broker.options(client_id);
    options.set_clean_start(false).set_session_expiry_interval(Some(EXPIRES_AFTER_S)).set_session_store(NoState);
    options.set_ack_mode(AckMode::Manual).set_receive_maximum(Some(WINDOW as u16));
    options.set_max_packet_size(Some(MAX_PACKET_BYTES));
    // The window bounds the acknowledgements that can wait.
    AsyncClient::builder(options).unbounded().try_build().map_err(|error| error.to_string())
}

/// Has the broker drop the session, by a clean start that leaves none. If that fails, the session expires.
pub async fn end(broker: &MqttBroker, client_id: &str) {
    _ = EventLoop::new(broker.options(client_id), 1).poll().await;
}

/// Tells the client that it has nothing in flight, which is true of one that only receives with QoS 1. Without a store,
/// it would refuse to subscribe in a resumed session, and the first subscription may never have reached the broker.
#[derive(Debug)]
struct NoState;

type Stored<'a, T> = Pin<Box<dyn Future<Output = Result<T, SessionStoreError>> + Send + 'a>>;

impl SessionStore for NoState {
    fn load<'a>(&'a self, key: &'a SessionStoreKey) -> Stored<'a, Option<PersistedSession>> {
        Box::pin(ready(Ok(Some(PersistedSession {
            format_version: 1,
            client_id: key.client_id().to_owned(),
            clean_start: false,
            session_expiry_interval: Some(EXPIRES_AFTER_S),
            outgoing_inflight_upper_limit: None,
            ack_mode: PersistedAckMode::Manual,
            last_pkid: 0,
            last_puback: 0,
            replay: Vec::new(),
            incoming_qos2: Vec::new(),
        }))))
    }

    fn save<'a>(&'a self, _: &'a SessionStoreKey, _: &'a PersistedSession) -> Stored<'a, ()> {
        Box::pin(ready(Ok(())))
    }

    fn clear<'a>(&'a self, _: &'a SessionStoreKey) -> Stored<'a, ()> {
        Box::pin(ready(Ok(())))
    }
}

//! MQTT 5. Unlike 3.1.1, it tells a publisher when the broker has refused a message.

use std::{sync::Arc, time::Duration};

use rumqttc::{
    AsyncClient, ConnectionError, Event, MqttOptions, NetworkOptions, Packet, PublishNoticeError, PublishOptions,
    PublishProperties, TlsConfiguration, Transport,
};
use rustls::ClientConfig;
use tokio::sync::{Mutex, watch};
use url::{Host, Url};

use super::{check_path, decoded, headers, only_notification, too_large};
use crate::{
    error::{SendError, SetupError},
    http::{cause_of, urls::escaped},
    message::Message,
    settings::ChannelSettings,
};

const URL_FORM: &str = "must be mqtt://HOST or mqtts://HOST, with an optional USER:PASSWORD@ and :PORT";
const KEEP_ALIVE_S: u16 = 15;
const MAX_QUEUED_PUBLISHES: usize = 256;
/// More than a packet needs besides its topic, its properties' values and its payload.
const PACKET_OVERHEAD_BYTES: usize = 128;

/// The broker at `--mqtt-url`. All channels share one connection, which opens at the first send.
pub struct MqttBroker {
    host: String,
    port: u16,
    login: Option<(String, Option<String>)>,
    tls: Option<Arc<ClientConfig>>,
    prefix: String,
    timeout: Duration,
    connection: Mutex<Option<Connection>>,
}

#[derive(Clone)]
struct Connection {
    client: AsyncClient,
    max_packet_bytes: usize,
    /// Why the connection ended, once it has.
    ended: watch::Receiver<Option<String>>,
}

impl MqttBroker {
    pub(crate) fn new(settings: &ChannelSettings, tls: &ClientConfig) -> Result<Option<Self>, SetupError> {
        check_path(&settings.mqtt_prefix, '/').map_err(|fault| SetupError::new("--mqtt-prefix", fault))?;
        let Some(url) = &settings.mqtt_url else { return Ok(None) };
        let malformed = || SetupError::new("--mqtt-url", URL_FORM);
        let url = Url::parse(url.trim()).map_err(|_| malformed())?;
        let (usual_port, tls) = match url.scheme() {
            _ if !matches!(url.path(), "" | "/") || url.query().or(url.fragment()).is_some() => return Err(malformed()),
            "mqtt" => (1883, None),
            "mqtts" => (8883, Some(Arc::new(tls.clone()))),
            _ => return Err(malformed()),
        };
        Ok(Some(Self {
            host: match url.host().ok_or_else(malformed)? {
                Host::Ipv6(address) => address.to_string(),
                host => host.to_string(),
            },
            port: url.port().unwrap_or(usual_port),
            login: (!url.username().is_empty()).then(|| (decoded(url.username()), url.password().map(decoded))),
            tls,
            prefix: settings.mqtt_prefix.clone(),
            timeout: settings.send_timeout,
            connection: Mutex::default(),
        }))
    }

    /// The start of every topic that belongs to a space, with its last `/`.
    pub fn prefix_of(&self, space: &str) -> String {
        format!("{}/{}/", self.prefix, escaped(space))
    }

    /// The options for a new connection. With an empty `client_id`, the broker chooses one.
    pub fn options(&self, client_id: &str) -> MqttOptions {
        let (mut options, mut network) =
            (MqttOptions::new(client_id, (self.host.clone(), self.port)), NetworkOptions::new());
        network.set_tcp_nodelay(true);
        options.set_network_options(network).set_keep_alive(KEEP_ALIVE_S).set_connect_timeout(self.timeout);
        match self.login.clone() {
            Some((user, Some(password))) => _ = options.set_credentials(user, password),
            Some((user, None)) => _ = options.set_username(user),
            None => {}
        }
        if let Some(tls) = &self.tls {
            options.set_transport(Transport::tls_with_config(TlsConfiguration::Rustls(tls.clone())));
        }
        options
    }

    /// Publishes with QoS 1, and waits for the broker's acknowledgement.
    pub(crate) async fn send(&self, topic: &str, message: &Message) -> Result<(), SendError> {
        let (payload, topic) = (only_notification(message)?.json.clone(), self.prefix_of(&message.space) + topic);
        let user_properties = Vec::from(headers(message).map(|(name, value)| (name.to_owned(), value)));
        let Connection { client, max_packet_bytes, mut ended } = self.connect().await.map_err(SendError::retry)?;
        // A packet over the limit would end the connection for every channel.
        let property_bytes: usize = user_properties.iter().map(|(_, value)| value.len()).sum();
        if topic.len() + property_bytes + payload.len() + PACKET_OVERHEAD_BYTES > max_packet_bytes {
            return Err(too_large());
        }
        let content_type = Some("application/json".to_owned());
        let properties = PublishProperties { user_properties, content_type, ..PublishProperties::default() };
        let publish = async {
            let options = PublishOptions::at_least_once().properties(properties);
            Some(client.publish_tracked(topic, payload, options).await.ok()?.wait_completion_async().await)
        };
        let outcome = tokio::select! {
            biased;
            outcome = publish => outcome,
            _ = ended.wait_for(Option::is_some) => None,
        };
        match outcome {
            Some(Ok(())) => Ok(()),
            Some(Err(PublishNoticeError::V5PubAck(reason))) => {
                Err(SendError::retry(format!("the broker refused the message: {reason:?}")))
            }
            _ => Err(SendError::retry(ended.borrow().as_deref().unwrap_or("the broker did not take the message"))),
        }
    }

    /// The open connection, or a new one. One that fails is dropped with its messages, since the caller retries them.
    async fn connect(&self) -> Result<Connection, String> {
        let mut kept = self.connection.lock().await;
        if let Some(connection) = kept.as_ref().filter(|connection| connection.ended.borrow().is_none()) {
            return Ok(connection.clone());
        }
        let builder = AsyncClient::builder(self.options("")).capacity(MAX_QUEUED_PUBLISHES);
        let (client, mut events) = builder.try_build().map_err(|error| error.to_string())?;
        let limit = match events.poll().await.map_err(|error| mqtt_failure(&error))? {
            Event::Incoming(Packet::ConnAck(accepted)) => accepted.properties.and_then(|given| given.max_packet_size),
            _ => None,
        };
        let (end, ended) = watch::channel(None);
        tokio::spawn(async move {
            loop {
                if let Err(error) = events.poll().await {
                    break end.send_replace(Some(mqtt_failure(&error)));
                }
            }
        });
        Ok(kept.insert(Connection { client, max_packet_bytes: limit.unwrap_or(u32::MAX) as usize, ended }).clone())
    }
}

/// Why a connection failed, without the broker's address or any text from it.
pub fn mqtt_failure(error: &ConnectionError) -> String {
    match error {
        ConnectionError::ConnectionRefused(code) => format!("the broker refused the connection: {code:?}"),
        ConnectionError::Timeout(_) => "the broker did not answer".to_owned(),
        _ => format!("the connection to the broker failed: {}", cause_of(error)),
    }
}

//! [`Providers`]: the providers that the settings configure, and the choice among them for each send.

mod apns;
pub(crate) mod brokers;
mod check;
mod credential;
mod fcm;
pub(crate) mod fetch;
mod keys;
pub(crate) mod mail;
pub(crate) mod ntfy;
mod twilio;
mod webhook;
pub(crate) mod webpush;

use std::{path::Path, time::Duration};

use bytes::Bytes;
use reqwest::Method;
use tokio::time::timeout;
use waypost_model::{Address, ChannelKind, Code, Refusal};

use self::{
    apns::Apns,
    brokers::{mqtt::MqttBroker, nats::NatsBroker},
    check::not_configured,
    fcm::Fcm,
    mail::Mailer,
    ntfy::NtfyTopic,
    twilio::Twilio,
    webhook::Webhook,
    webpush::{PushSubscription, Vapid},
};
use crate::{
    error::{SendError, SetupError},
    http::{Http, guard::Guard, tls, urls},
    message::Message,
    settings::ChannelSettings,
};

/// Every provider that the server can send through. Create one at start-up, and share it.
///
/// Before a channel is saved, pass its address to [`check`](Self::check), and store the result. To send, call
/// [`send`](Self::send) with that address and a [`Message`]. It makes one attempt, and its [`SendError`] says whether
/// to retry, to give the message up, or to end the channel.
///
/// Webhooks, Web Push and ntfy are always available. [`offers`](Self::offers) says whether the others are configured.
pub struct Providers {
    pub(crate) http: Http,
    pub(crate) ntfy_url: String,
    timeout: Duration,
    vapid: Vapid,
    mailer: Option<Mailer>,
    twilio: Option<Twilio>,
    fcm: Option<Fcm>,
    apns: Option<Apns>,
    mqtt: Option<MqttBroker>,
    nats: Option<NatsBroker>,
}

impl Providers {
    /// Sets up the providers, without connecting to any. `data_folder` must exist, unless `--vapid-key-file` is set.
    pub fn new(settings: &ChannelSettings, data_folder: &Path, public_url: Option<&str>) -> Result<Self, SetupError> {
        Self::with_vapid(settings, public_url, || Vapid::new(settings, data_folder, public_url))
    }

    /// Makes the same checks as `new`, but writes no file.
    pub fn check_settings(
        settings: &ChannelSettings,
        data_folder: &Path,
        public_url: Option<&str>,
    ) -> Result<(), SetupError> {
        Self::with_vapid(settings, public_url, || Vapid::without_saving(settings, data_folder, public_url)).map(drop)
    }

    fn with_vapid(
        settings: &ChannelSettings,
        public_url: Option<&str>,
        vapid: impl FnOnce() -> Result<Vapid, SetupError>,
    ) -> Result<Self, SetupError> {
        let extra_roots = match &settings.outbound_ca_file {
            Some(path) => keys::read_roots("--outbound-ca-file", path)?,
            None => Vec::new(),
        };
        let tls = tls::config(extra_roots.clone()).map_err(|error| SetupError::new("--outbound-ca-file", error))?;
        Ok(Self {
            mailer: Mailer::new(settings, public_url, &extra_roots)?,
            twilio: Twilio::new(settings)?,
            fcm: Fcm::new(settings)?,
            apns: Apns::new(settings)?,
            mqtt: MqttBroker::new(settings, &tls)?,
            nats: NatsBroker::new(settings, &tls)?,
            ntfy_url: urls::base(&settings.ntfy_url).map_err(|fault| SetupError::new("--ntfy-url", fault))?,
            http: Http::new(Guard { allowed: settings.outbound_allow.clone().unwrap_or_default() }, &tls)?,
            timeout: settings.send_timeout,
            // This may write a key file, so it comes last. A bad setting then leaves the folder unchanged.
            vapid: vapid()?,
        })
    }

    pub fn offers(&self, kind: ChannelKind) -> bool {
        match kind {
            ChannelKind::Webhook | ChannelKind::WebPush | ChannelKind::Ntfy => true,
            ChannelKind::Email => self.mailer.is_some(),
            ChannelKind::Sms => self.twilio.is_some(),
            ChannelKind::Fcm => self.fcm.is_some(),
            ChannelKind::Apns => self.apns.is_some(),
            ChannelKind::Mqtt => self.mqtt.is_some(),
            ChannelKind::Nats => self.nats.is_some(),
        }
    }

    pub fn mqtt(&self) -> Result<&MqttBroker, Refusal> {
        self.mqtt.as_ref().ok_or_else(|| Refusal::new(Code::NotConfigured, not_configured(ChannelKind::Mqtt)))
    }

    /// A browser's `applicationServerKey`, in base64url.
    pub fn vapid_public_key(&self) -> &str {
        &self.vapid.public_key
    }

    /// Fetches a URL that a user gave, under the same guard as a send.
    pub async fn fetch(&self, url: &str, max_bytes: usize) -> Result<Bytes, String> {
        let get = async {
            let call = self.http.call_guarded(Method::GET, url, |request| request);
            let mut response = call.await.map_err(|error| error.to_string())?;
            if response.is_success() { response.body(max_bytes).await } else { Err(response.reason("")) }
        };
        timeout(self.timeout, get).await.unwrap_or_else(|_| Err(self.timed_out()))
    }

    /// Makes one attempt to send, within `--send-timeout-s`. A message that timed out may still have arrived.
    pub async fn send(&self, address: &Address, message: &Message) -> Result<(), SendError> {
        let sent = timeout(self.timeout, self.dispatch(address, message)).await;
        sent.unwrap_or_else(|_| Err(SendError::retry(self.timed_out())))
    }

    async fn dispatch(&self, address: &Address, message: &Message) -> Result<(), SendError> {
        let http = &self.http;
        // The provider was configured when the channel was made. Retry, because the operator can restore it.
        let missing = || SendError::retry(not_configured(address.kind()));
        // All futures but the webhook's are boxed, so that a webhook send does not take as much memory as the largest.
        match address {
            Address::Webhook { url, secret, cloud_events, batch } => {
                let webhook = Webhook { url, secret, cloud_events: *cloud_events, is_batched: batch.is_some() };
                webhook.send(http, message).await
            }
            Address::WebPush { endpoint, p256dh, auth } => {
                let subscription = PushSubscription { endpoint: &endpoint.0, p256dh, auth: &auth.0 };
                Box::pin(subscription.send(http, &self.vapid, message)).await
            }
            Address::Email { address } => {
                Box::pin(self.mailer.as_ref().ok_or_else(missing)?.send(address, message)).await
            }
            Address::Sms { number } => {
                Box::pin(self.twilio.as_ref().ok_or_else(missing)?.send(http, number, message)).await
            }
            Address::Fcm { token } => {
                Box::pin(self.fcm.as_ref().ok_or_else(missing)?.send(http, &token.0, message)).await
            }
            Address::Apns { token } => {
                Box::pin(self.apns.as_ref().ok_or_else(missing)?.send(http, &token.0, message)).await
            }
            Address::Ntfy { url, topic, token } => {
                let topic = NtfyTopic { url, is_trusted: *url == self.ntfy_url, name: &topic.0, token: token.as_ref() };
                Box::pin(topic.send(http, message)).await
            }
            Address::Mqtt { topic } => Box::pin(self.mqtt.as_ref().ok_or_else(missing)?.send(topic, message)).await,
            Address::Nats { subject, jetstream } => {
                Box::pin(self.nats.as_ref().ok_or_else(missing)?.send(subject, *jetstream, message)).await
            }
        }
    }

    fn timed_out(&self) -> String {
        format!("there was no answer within {} s", self.timeout.as_secs_f64())
    }
}

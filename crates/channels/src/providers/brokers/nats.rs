//! NATS, with or without JetStream.

use std::{fmt::Display, fs, path::Path, time::Duration};

use async_nats::{
    Client, ConnectOptions, Event, HeaderMap, ServerAddr,
    connection::State,
    header::NATS_MESSAGE_ID,
    jetstream::{self, context::PublishErrorKind},
};
use bytes::Bytes;
use futures_util::StreamExt;
use rustls::ClientConfig;
use tokio::sync::{
    OnceCell,
    broadcast::{self, error::RecvError},
};

use super::{check_path, decoded, headers, only_notification, too_large};
use crate::{
    error::{SendError, SetupError},
    http::urls::escaped,
    message::Message,
    settings::ChannelSettings,
};

const PING_INTERVAL: Duration = Duration::from_secs(10);
const MAX_UNREAD_ERRORS: usize = 1024;
/// More than the names of a message's headers and its second id need.
const HEADER_OVERHEAD_BYTES: usize = 192;

/// NATS servers, and how to log in to them.
pub struct NatsLogin {
    /// These have no user or password, because the client logs its addresses.
    pub addresses: Vec<ServerAddr>,
    pub options: ConnectOptions,
}

impl NatsLogin {
    /// Reads URLs that are separated by commas. An error never quotes a URL, which may hold a password.
    pub fn from_urls(flag: &str, urls: &str) -> Result<Self, String> {
        let (mut addresses, mut login) = (Vec::new(), None);
        for (number, url) in (1..).zip(urls.split(',')) {
            let malformed = || format!("URL {number} in {flag} is not nats://HOST:PORT");
            let address: ServerAddr = url.trim().parse().map_err(|_| malformed())?;
            login = login.or_else(|| Some((decoded(address.username()?), address.password().map(decoded))));
            let mut url = address.into_inner();
            url.set_password(None).and(url.set_username("")).map_err(|()| malformed())?;
            addresses.push(ServerAddr::from_url(url).map_err(|_| malformed())?);
        }
        let options = match login {
            Some((user, Some(password))) => ConnectOptions::with_user_and_password(user, password),
            Some((token, None)) => ConnectOptions::with_token(token),
            None => ConnectOptions::new(),
        };
        Ok(Self { addresses, options })
    }

    /// Adds a `.creds` file, or a file with an NKey's seed. An error starts with the file's path.
    pub fn with_credentials(self, path: Option<&Path>) -> Result<Self, String> {
        let Some(path) = path else { return Ok(self) };
        let unusable = |error| format!("{}: {error}", path.display());
        let text = fs::read_to_string(path).map_err(unusable)?;
        let options = match text.trim() {
            seed if seed.starts_with("SU") => self.options.nkey(seed.to_owned()),
            _ => self.options.credentials(&text).map_err(unusable)?,
        };
        Ok(Self { options, ..self })
    }
}

/// The servers at `--channel-nats-url`. All channels share one connection, which opens at the first send.
pub(crate) struct NatsBroker {
    login: NatsLogin,
    prefix: String,
    timeout: Duration,
    /// The errors that the server sends, in lower case. They are not tied to a message, but they quote its subject.
    errors: broadcast::Sender<String>,
    connection: OnceCell<(Client, jetstream::Context)>,
}

impl NatsBroker {
    pub fn new(settings: &ChannelSettings, tls: &ClientConfig) -> Result<Option<Self>, SetupError> {
        let prefix = settings.channel_nats_prefix.clone();
        check_path(&prefix, '.').map_err(|fault| SetupError::new("--channel-nats-prefix", fault))?;
        let (flag, credentials) = ("--channel-nats-url", settings.channel_nats_credentials.as_deref());
        if settings.channel_nats_url.is_none() && credentials.is_none() {
            return Ok(None);
        }
        let urls = crate::error::required(settings.channel_nats_url.as_deref(), flag, "NATS")?;
        let login = NatsLogin::from_urls("the list", urls).map_err(|fault| SetupError::new(flag, fault))?;
        let NatsLogin { addresses, options } = login
            .with_credentials(credentials)
            .map_err(|fault| SetupError::new("--channel-nats-credentials", fault))?;
        let errors = broadcast::Sender::new(MAX_UNREAD_ERRORS);
        let sender = errors.clone();
        let options = options.name("waypost channels").ping_interval(PING_INTERVAL).tls_client_config(tls.clone());
        // With a TLS configuration, the client would otherwise require TLS of a `nats://` server too.
        let options = if addresses.iter().any(ServerAddr::tls_required) { options } else { options.tls_optional() };
        let options = options.event_callback(move |event| {
            if let Event::ServerError(error) = event {
                _ = sender.send(error.to_string().to_lowercase());
            }
            std::future::ready(())
        });
        let (login, timeout) = (NatsLogin { addresses, options }, settings.send_timeout);
        Ok(Some(Self { login, prefix, timeout, errors, connection: OnceCell::new() }))
    }

    /// Publishes, and waits until a stream has stored the message, or else until the server has passed it on.
    pub async fn send(&self, subject: &str, is_stored: bool, message: &Message) -> Result<(), SendError> {
        let space = escaped(&message.space).to_string().replace('.', "%2E");
        let (subject, payload) = (format!("{}.{space}.{subject}", self.prefix), &only_notification(message)?.json);
        let (client, streams) = self.connection.get_or_try_init(|| self.connect()).await?;
        if client.connection_state() != State::Connected {
            return Err(SendError::retry("the connection to NATS is lost"));
        }
        let (mut map, mut bytes) = (HeaderMap::new(), payload.len() + HEADER_OVERHEAD_BYTES);
        for (name, value) in headers(message) {
            bytes += value.len();
            map.insert(name, value);
        }
        map.insert(NATS_MESSAGE_ID, message.id.as_str());
        if bytes > client.server_info().max_payload {
            return Err(too_large());
        }
        let forbidden = until_forbidden(self.errors.subscribe(), &subject);
        let publish = async {
            if is_stored {
                store(streams, subject.clone(), map, payload.clone()).await
            } else {
                pass_on(client, subject.clone(), map, payload.clone()).await
            }
        };
        tokio::select! {
            outcome = publish => outcome,
            () = forbidden => Err(SendError::retry("NATS does not permit this server to use the subject")),
        }
    }

    async fn connect(&self) -> Result<(Client, jetstream::Context), SendError> {
        let connected = self.login.options.clone().connect(&self.login.addresses).await;
        let client = connected.map_err(|error| failed(error.kind()))?;
        let mut streams = jetstream::new(client.clone());
        streams.set_timeout(self.timeout);
        Ok((client, streams))
    }
}

async fn store(streams: &jetstream::Context, subject: String, map: HeaderMap, payload: Bytes) -> Result<(), SendError> {
    match async { streams.publish_with_headers(subject, map, payload).await?.await }.await {
        Ok(_) => Ok(()),
        Err(error) if error.kind() == PublishErrorKind::StreamNotFound => {
            Err(SendError::retry("no JetStream stream takes the subject"))
        }
        Err(error) => Err(failed(error.kind())),
    }
}

/// Core NATS acknowledges nothing, and the client's `flush` only empties its own buffer. So this subscribes to the
/// subject, and waits for the message to come back.
async fn pass_on(client: &Client, subject: String, map: HeaderMap, payload: Bytes) -> Result<(), SendError> {
    let id = map.get(NATS_MESSAGE_ID).cloned();
    let mut echoes = client.subscribe(subject.clone()).await.map_err(|error| failed(error.kind()))?;
    client.publish_with_headers(subject, map, payload).await.map_err(|error| failed(error.kind()))?;
    while let Some(echo) = echoes.next().await {
        if echo.headers.as_ref().and_then(|map| map.get(NATS_MESSAGE_ID)) == id.as_ref() {
            return Ok(());
        }
    }
    Err(failed("the connection closed"))
}

async fn until_forbidden(mut errors: broadcast::Receiver<String>, subject: &str) {
    let quoted = format!("\"{}\"", subject.to_lowercase());
    loop {
        match errors.recv().await {
            Ok(error) if error.contains("permissions violation") && error.contains(&quoted) => return,
            Err(RecvError::Closed) => std::future::pending().await,
            Ok(_) | Err(RecvError::Lagged(_)) => {}
        }
    }
}

fn failed(cause: impl Display) -> SendError {
    SendError::retry(format!("NATS did not take the message: {cause}"))
}

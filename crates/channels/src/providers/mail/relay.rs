//! The operator's mail server, and how a session with it is opened.

use std::sync::OnceLock;

use lettre::transport::smtp::{
    authentication::{Credentials, DEFAULT_MECHANISMS},
    client::{AsyncSmtpConnection, Certificate, TlsParameters},
    extension::ClientId,
};
use percent_encoding::percent_decode_str;
use rustls::pki_types::CertificateDer;
use url::Url;

use super::reason;
use crate::error::SendError;

#[derive(Clone, Copy, PartialEq)]
enum Security {
    Tls,
    StartTls,
    Plain,
}

pub struct Relay {
    host: String,
    port: u16,
    security: Security,
    credentials: Option<Credentials>,
    hello: ClientId,
    extra_roots: Vec<CertificateDer<'static>>,
    /// Built at the first send, because building it reads the system's certificates.
    tls: OnceLock<Option<TlsParameters>>,
}

impl Relay {
    pub fn new(url: &str, own_domain: &str, extra_roots: &[CertificateDer<'static>]) -> Result<Self, &'static str> {
        let url = Url::parse(url).map_err(|_| "is not a URL; percent-encode its user name and password")?;
        let (security, default_port) = match (url.scheme(), url.query(), url.path(), url.fragment()) {
            ("smtps", None, "" | "/", None) => (Security::Tls, 465),
            ("smtp", None | Some("tls=required"), "" | "/", None) => (Security::StartTls, 587),
            ("smtp", Some("tls=none"), "" | "/", None) => (Security::Plain, 25),
            _ => return Err("must be smtps://HOST, smtp://HOST for STARTTLS, or smtp://HOST?tls=none"),
        };
        let decoded = |text| percent_decode_str(text).decode_utf8_lossy().into_owned();
        let credentials = match (url.username(), url.password()) {
            ("", None) => None,
            (user, Some(password)) => Some(Credentials::new(decoded(user), decoded(password))),
            (_, None) => return Err("has a user name but no password"),
        };
        Ok(Self {
            host: url.host_str().ok_or("has no host")?.trim_matches(['[', ']']).to_owned(),
            port: url.port().unwrap_or(default_port),
            security,
            credentials,
            hello: ClientId::Domain(own_domain.to_owned()),
            extra_roots: extra_roots.to_vec(),
            tls: OnceLock::new(),
        })
    }

    /// Opens a session. A failure here is the operator's to fix and is not the message's fault, so it is always
    /// retried.
    pub async fn open(&self) -> Result<AsyncSmtpConnection, SendError> {
        let failed = |step| move |error| SendError::retry(reason(step, &error));
        let tls = if self.security == Security::Tls { Some(self.tls()?) } else { None };
        let connect =
            AsyncSmtpConnection::connect_tokio1((self.host.as_str(), self.port), None, &self.hello, tls, None);
        let mut session = connect.await.map_err(failed("the connection"))?;
        if self.security == Security::StartTls {
            if !session.can_starttls() {
                return Err(SendError::retry("the mail server does not offer TLS"));
            }
            session.starttls(self.tls()?, &self.hello).await.map_err(failed("STARTTLS"))?;
        }
        if let Some(credentials) = &self.credentials {
            session.auth(DEFAULT_MECHANISMS, credentials).await.map_err(failed("the login"))?;
        }
        Ok(session)
    }

    fn tls(&self) -> Result<TlsParameters, SendError> {
        let make = || {
            let mut builder = TlsParameters::builder(self.host.clone());
            for root in &self.extra_roots {
                builder = builder.add_root_certificate(Certificate::from_der(root.to_vec()).ok()?);
            }
            builder.build_rustls().ok()
        };
        let tls = self.tls.get_or_init(make).clone();
        tls.ok_or_else(|| SendError::retry("this server has no certificates to check TLS with"))
    }
}

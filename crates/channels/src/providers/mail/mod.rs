//! Email, by SMTP.
//!
//! This module sends the SMTP commands itself. lettre's transport does not say at which step a server refused, and
//! would return a session to its pool after a timeout had interrupted it.

mod address;
mod email;
mod relay;

use std::{
    error::Error as _,
    time::{Duration, Instant},
};

pub use address::mailbox_of;
pub(crate) use address::normal_address;
use lettre::{
    message::Mailbox,
    transport::smtp::{
        Error,
        client::AsyncSmtpConnection,
        commands::{Data, Mail, Rcpt},
    },
};
use parking_lot::Mutex;
use relay::Relay;
use rustls::pki_types::CertificateDer;
use tokio::sync::Semaphore;

use crate::{
    error::{SendError, SetupError, required},
    http::cause_of,
    message::Message,
    settings::ChannelSettings,
};

/// The limit on open sessions. Mail servers refuse a client that opens many.
const MAX_SESSIONS: usize = 16;
const IDLE_TIMEOUT: Duration = Duration::from_secs(30);
/// RFC 3463 and 7505: no such mailbox or domain, a bad address, a mailbox that moved, a domain that takes no mail.
const NO_MAILBOX: [&str; 5] = ["5.1.1", "5.1.2", "5.1.3", "5.1.6", "5.1.10"];

/// An ambiguous address, and a mailbox that is disabled or full. After `DATA`, Exchange uses these codes for the
/// sender's mailbox.
const BAD_MAILBOX: [&str; 3] = ["5.1.4", "5.2.1", "5.2.2"];

/// Words in a policy refusal that show that it is about the operator's account, and not about one email.
const ACCOUNT_WORDS: [&str; 12] = [
    "account",
    "authenticat",
    "authori",
    "daily",
    "from address",
    "permission",
    "quota",
    "rate limit",
    "relay",
    "sender address",
    "sending limit",
    "verif",
];
/// Words in a refusal with no enhanced code that show that it is about the email's content.
const CONTENT_WORDS: [&str; 7] = ["spam", "unsolicited", "virus", "malware", "phish", "content", "size"];

pub(crate) struct Mailer {
    relay: Relay,
    from: Mailbox,
    sessions: Semaphore,
    idle: Mutex<Vec<(AsyncSmtpConnection, Instant)>>,
}

impl Mailer {
    pub fn new(
        settings: &ChannelSettings,
        public_url: Option<&str>,
        extra_roots: &[CertificateDer<'static>],
    ) -> Result<Option<Self>, SetupError> {
        if settings.smtp_url.is_none() && settings.smtp_from.is_none() {
            return Ok(None);
        }
        let url = required(settings.smtp_url.as_ref(), "--smtp-url", "mail")?;
        let from = required(settings.smtp_from.as_ref(), "--smtp-from", "mail")?;
        required(public_url, "--public-url", "mail, for its unsubscribe link")?;
        let from = from.parse().ok().filter(|from: &Mailbox| AsRef::<str>::as_ref(&from.email).is_ascii());
        let from = from.ok_or_else(|| SetupError::new("--smtp-from", "must be an address, or `Name <address>`"))?;
        let relay = Relay::new(url, from.email.domain(), extra_roots);
        let relay = relay.map_err(|fault| SetupError::new("--smtp-url", fault))?;
        Ok(Some(Self { relay, from, sessions: Semaphore::new(MAX_SESSIONS), idle: Mutex::default() }))
    }

    pub async fn send(&self, address: &str, message: &Message) -> Result<(), SendError> {
        let to = address.parse().map_err(|_| SendError::Gone("the address is not a mail address".to_owned()))?;
        let email = email::write(&self.from, &to, message);
        let email = email.ok_or_else(|| SendError::Rejected("the mail could not be written".to_owned()))?;
        let _permit = self.sessions.acquire().await;
        let mut session = self.session().await?;
        let sender = session.command(Mail::new(Some(self.from.email.clone()), Vec::new())).await;
        sender.map_err(|error| SendError::retry(reason("the sender", &error)))?;
        session.command(Rcpt::new(to, Vec::new())).await.map_err(|error| recipient_failure(&error))?;
        session.command(Data).await.map_err(|error| email_failure(&error))?;
        session.message(&email).await.map_err(|error| content_failure(&error))?;
        self.idle.lock().push((session, Instant::now()));
        Ok(())
    }

    async fn session(&self) -> Result<AsyncSmtpConnection, SendError> {
        if let Some(mut session) = self.take_idle()
            && session.test_connected().await
        {
            return Ok(session);
        }
        self.relay.open().await
    }

    fn take_idle(&self) -> Option<AsyncSmtpConnection> {
        let mut idle = self.idle.lock();
        idle.retain(|(_, since)| since.elapsed() < IDLE_TIMEOUT);
        idle.pop().map(|(session, _)| session)
    }
}

fn recipient_failure(error: &Error) -> SendError {
    let (reason, detail) = (reason("the recipient", error), enhanced_code(error).unwrap_or_default());
    match detail.as_str() {
        code if error.is_permanent() && NO_MAILBOX.contains(&code) => SendError::Gone(reason),
        code if error.is_permanent() && (BAD_MAILBOX.contains(&code) || is_about_the_email(code)) => {
            SendError::Rejected(reason)
        }
        _ => SendError::retry(reason),
    }
}

fn email_failure(error: &Error) -> SendError {
    let (reason, detail) = (reason("the message", error), enhanced_code(error).unwrap_or_default());
    let is_final = error.is_permanent() && (is_about_the_email(&detail) || NO_MAILBOX.contains(&detail.as_str()));
    if is_final { SendError::Rejected(reason) } else { SendError::retry(reason) }
}

/// Classifies a refusal after the content was sent, which is when a spam filter responds. The same codes are used for
/// problems with the account, so the reply's text decides.
fn content_failure(error: &Error) -> SendError {
    let prose = error.source().map(|text| text.to_string().to_lowercase()).unwrap_or_default();
    let mentions = |words: &[&str]| words.iter().any(|word| prose.contains(word));
    let is_filtered = match enhanced_code(error).as_deref() {
        Some("5.7.0" | "5.7.1" | "5.7.7") => true,
        None | Some("5.0.0") => mentions(&CONTENT_WORDS),
        Some(_) => false,
    };
    if error.is_permanent() && is_filtered && !mentions(&ACCOUNT_WORDS) {
        SendError::Rejected(reason("the message", error))
    } else {
        email_failure(error)
    }
}

/// Whether the code is about the email's size or content. Any other 5xx may be about the operator's account: Gmail
/// gives 5.4.5 or 5.7.1 for a used-up quota, Exchange gives 5.2.0, and SES gives a plain 554 for an unverified sender.
fn is_about_the_email(code: &str) -> bool {
    matches!(code, "5.2.3" | "5.3.4") || code.starts_with("5.6.")
}

/// The reason for a failure. It has the server's codes but not its text, which can name the operator's account.
fn reason(step: &str, error: &Error) -> String {
    match (error.status(), enhanced_code(error)) {
        (Some(code), Some(detail)) => format!("the mail server refused {step} with {code} {detail}"),
        (Some(code), None) => format!("the mail server refused {step} with {code}"),
        (None, _) if error.is_client() => format!("the mail server does not support {step}"),
        (None, _) => format!("the mail server failed at {step}: {}", cause_of(error)),
    }
}

/// The enhanced status code at the start of a reply's text, such as `5.1.1`.
fn enhanced_code(error: &Error) -> Option<String> {
    let text = error.source()?.to_string();
    let word = text.split_whitespace().next()?;
    let is_number = |part: &str| (1..=3).contains(&part.len()) && part.bytes().all(|byte| byte.is_ascii_digit());
    (word.split('.').count() == 3 && word.split('.').all(is_number)).then(|| word.to_owned())
}

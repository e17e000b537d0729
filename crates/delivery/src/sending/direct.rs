//! Test messages and verification codes. They are sent at once, and are not stored.

use waypost_api::common::{text::JsonText, values::WireTime};
use waypost_channels::{Message, OutgoingNotification, mailbox_of};
use waypost_model::{Address, ChannelRow, ChannelState, Id, Refusal, Secret, UserKey};
use waypost_runtime::{
    clock,
    limits::{Rate, Throttle},
    secrets,
    session::Session,
};

use super::{Delivery, message, pacing::Pacer};
use crate::wording::MessageText;

const HOUR_S: f64 = 3600.0;
const CODES_PER_USER_PER_HOUR: f64 = 5.0;
const CODES_PER_ADDRESS_PER_DAY: f64 = 3.0;
const TESTS_PER_MEMBER_PER_HOUR: f64 = 20.0;

/// The rate limits on verification codes that apply across users and spaces. A limit for each user is not enough,
/// because a guest can always sign up again.
#[derive(Default)]
pub struct CodeLimits {
    by_address: Throttle<String>,
    in_all: Throttle<()>,
}

impl Delivery {
    /// Counts a verification code against the limits for a user, an address and the server.
    pub fn admit_code(&self, session: &Session, user: UserKey, address: &Address) -> Result<(), Refusal> {
        let recipient = match address {
            Address::Email { address } => mailbox_of(address),
            Address::Sms { number } => number.clone(),
            _ => return Ok(()),
        };
        let in_all = self.config.max_codes_per_hour as f64;
        let over = |limit: f64, what: &'static str| {
            move |wait| Refusal::rate_limited(format_args!("{limit} codes {what}"), wait)
        };
        let by_user = session.space.members.codes.take(user, Rate::of(CODES_PER_USER_PER_HOUR, HOUR_S));
        by_user.map_err(over(CODES_PER_USER_PER_HOUR, "an hour for one user"))?;
        let by_address = self.codes.by_address.take(recipient, Rate::of(CODES_PER_ADDRESS_PER_DAY, 24.0 * HOUR_S));
        by_address.map_err(over(CODES_PER_ADDRESS_PER_DAY, "a day to one address"))?;
        self.codes.in_all.take((), Rate::of(in_all, HOUR_S)).map_err(over(in_all, "an hour from this server"))
    }

    /// Sends a verification code. The text is fixed, so that no one can use it to send their own text to a stranger.
    pub async fn send_code(
        &self,
        session: &Session,
        user: &Id,
        channel: &ChannelRow,
        code: &Secret,
    ) -> Result<(), String> {
        if !matches!(&channel.state, ChannelState::Unverified { code: awaited, .. } if awaited == code) {
            return Ok(());
        }
        let line = "It is good for an hour. If you did not ask for it, ignore it, and you will get nothing else.";
        let words = MessageText { title: format!("Your Waypost code is {}", code.0), line: line.to_owned() };
        let message = message::bare(self, &session.space.id, user, channel, fresh_id(), words);
        // No unsubscribe link: it would contain ids that the user chose.
        send(self, channel, &Message { unsubscribe_url: None, ..message }).await
    }

    /// Counts a manual test or retry against the member's limit. These are limited because they ignore any pause that
    /// the receiver asked for.
    pub fn admit_try(&self, session: &Session, channel: &ChannelRow) -> Result<(), Refusal> {
        channel.require_active()?;
        if let Some(member) = session.view()?.member() {
            let admitted = session.space.members.tests.take(member, Rate::of(TESTS_PER_MEMBER_PER_HOUR, HOUR_S));
            admitted.map_err(|wait| {
                Refusal::rate_limited(
                    format_args!("{TESTS_PER_MEMBER_PER_HOUR} tests and retries an hour per member"),
                    wait,
                )
            })?;
        }
        Ok(())
    }

    pub async fn send_test(
        &self,
        session: &Session,
        user: &Id,
        channel: &ChannelRow,
    ) -> Result<Result<(), String>, Refusal> {
        self.admit_try(session, channel)?;
        let (id, at) = (fresh_id(), clock::now());
        let json = JsonText::of(&serde_json::json!({"type": "test", "at": WireTime(at)})).into();
        let words = MessageText {
            title: "A test from Waypost".to_owned(),
            line: "Notifications will reach you here.".to_owned(),
        };
        let message = message::bare(self, &session.space.id, user, channel, id.clone(), words);
        Ok(send(
            self,
            channel,
            &Message { notifications: vec![OutgoingNotification { id, seq: 0, kind: "test", at, json }], ..message },
        )
        .await)
    }
}

fn fresh_id() -> String {
    secrets::send_id(&secrets::new_key(), &[])
}

async fn send(delivery: &Delivery, channel: &ChannelRow, message: &Message) -> Result<(), String> {
    let address = &channel.record.address;
    let mut pacer = Pacer::of(delivery, address, false);
    if let Some(pacer) = &mut pacer {
        let turn = tokio::time::timeout(delivery.config.channels.send_timeout, pacer.take_for_test()).await;
        turn.map_err(|_| "the ntfy server's limit on sends is used up for now; try again later")?;
    }
    // The receiver's health is unknown, so use the limit for failing channels.
    let _permit = delivery.concurrency.acquire(address.kind(), true, false).await;
    let sent = message::send(delivery, channel, message).await;
    pacer.iter().for_each(|pacer| pacer.record_response(&sent));
    sent.map_err(|error| error.to_string())
}

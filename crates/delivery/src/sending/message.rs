//! Builds the message for a notification. It is rendered at the time of sending, so it leaves out what the reader may
//! no longer see.

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use tracing::Instrument;
use waypost_api::{common::text::JsonText, inbox::notification::NotificationRenderer};
use waypost_channels::{Message, OutgoingNotification, SendError};
use waypost_engine::{Catalog, Comments, Receiver, Recipient, User, Viewer};
use waypost_model::{Body, ChannelKind, ChannelRow, Id, Notification, Priority, Time};
use waypost_runtime::{clock, secrets};

use super::Delivery;
use crate::wording::{self, MessageText};

pub struct Rendered {
    pub notification: OutgoingNotification,
    pub words: MessageText,
    pub expires_at: Option<Time>,
    pub priority: Priority,
    /// The standing publication that the notification is about.
    pub publication: Option<Id>,
    /// The revision that is sent, if it is later than the notification's.
    pub later_revision: Option<u32>,
}

/// Returns `None` if no part of the notification may be sent.
pub fn render(
    delivery: &Delivery,
    catalog: &Arc<Catalog>,
    user: &User,
    channel: &ChannelRow,
    notification: &Notification,
    comments: &Comments,
    now: Time,
) -> Option<Rendered> {
    let recipient = Recipient { catalog, viewer: Viewer::User(user), now, comments };
    let is_for_program = channel.record.address.kind().is_for_programs();
    let receiver = if is_for_program { Receiver::Program } else { Receiver::Person };
    if !recipient.may_be_sent(notification, receiver) {
        return None;
    }
    let reworded = recipient.reworded(notification);
    let notification = reworded.as_ref().unwrap_or(notification);
    let (reader, expires_at) = (
        NotificationRenderer { recipient, render_cache: &delivery.render_cache },
        recipient.expiry(notification, receiver),
    );
    let (mut json, mut words) = (JsonText::default(), MessageText::default());
    if is_for_program {
        reader.show(notification, &mut json);
    } else {
        words = wording::message_text(&reader, &delivery.config.vocabulary, notification)?;
    }
    let Notification { seq, order, at, body, .. } = notification;
    let id = secrets::send_id(&channel.unsubscribe_key, &[*seq, order.0.cast_unsigned()]);
    let alert = if let Body::Alert(alert) = &**body { Some(alert) } else { None };
    Some(Rendered {
        notification: OutgoingNotification { id, seq: *seq, kind: type_of(body), at: *at, json: json.into() },
        words,
        expires_at,
        priority: notification.priority(),
        publication: alert.map(|alert| alert.publication_id.clone()),
        later_revision: alert.filter(|_| reworded.is_some()).map(|alert| alert.revision),
    })
}

fn type_of(body: &Body) -> &'static str {
    match body {
        Body::Items { .. } | Body::Count { .. } | Body::Values { .. } => "content",
        Body::Presence { .. } | Body::Passing { .. } => "presence",
        Body::Occupancy { .. } => "occupancy",
        Body::Proximity { .. } => "proximity",
        Body::State { .. } => "state",
        Body::Comment { .. } => "comment",
        Body::Alert(alert) if alert.update.is_none() => "content",
        Body::Update { .. } | Body::Alert(_) => "update",
        Body::Source { .. } => "source",
        Body::Related(_) => "related",
        Body::SharesPaused(_) => "share",
        Body::Joined { .. } => "group",
    }
}

/// Builds one message from rendered notifications. Only a webhook gets several at once, and it uses no title or line.
pub fn of<'a>(
    delivery: &Delivery,
    space: &Id,
    user: &Id,
    channel: &ChannelRow,
    rendered: impl Iterator<Item = &'a Rendered>,
) -> Message {
    let (mut notifications, mut words, mut expires_at) = (Vec::new(), MessageText::default(), None);
    let (mut priority, mut publication) = (Priority::Normal, None);
    for each in rendered {
        (priority, publication) = (priority.max(each.priority), each.publication.as_ref().map(Id::to_string));
        let OutgoingNotification { id, seq, kind, at, json } = &each.notification;
        notifications.push(OutgoingNotification { id: id.clone(), seq: *seq, kind, at: *at, json: json.clone() });
        (words, expires_at) = (each.words.clone(), each.expires_at);
    }
    let id = match &notifications[..] {
        [only] => only.id.clone(),
        all => {
            let numbers = Vec::from_iter(
                all.iter().flat_map(|notification| [notification.seq, notification.at.0.cast_unsigned()]),
            );
            secrets::send_id(&channel.unsubscribe_key, &numbers)
        }
    };
    let time_left = expires_at.map(|time| Duration::from_micros(time.micros_since(clock::now())));
    let deadline = time_left.and_then(|left| Instant::now().checked_add(left));
    Message { notifications, deadline, priority, publication, ..bare(delivery, space, user, channel, id, words) }
}

pub fn bare(
    delivery: &Delivery,
    space: &Id,
    user: &Id,
    channel: &ChannelRow,
    id: String,
    words: MessageText,
) -> Message {
    let base = delivery.config.public_url.as_ref().filter(|_| channel.record.address.kind() == ChannelKind::Email);
    let unsubscribe_url = base.map(|base| {
        let space = waypost_channels::escaped(space);
        let pairs = [("user", user.as_str()), ("channel", &channel.id), ("key", &channel.unsubscribe_key.0)];
        let query = form_urlencoded::Serializer::new(String::new()).extend_pairs(pairs).finish();
        format!("{base}/v1/spaces/{space}/unsubscribe?{query}")
    });
    let (space, user, MessageText { title, line }) = (space.to_string(), user.to_string(), words);
    Message {
        id,
        space,
        user,
        title,
        line,
        notifications: Vec::new(),
        unsubscribe_url,
        deadline: None,
        priority: Priority::Normal,
        publication: None,
    }
}

/// Makes one try, in a span of its own. The span names neither the address nor the user.
pub async fn send(delivery: &Delivery, channel: &ChannelRow, message: &Message) -> Result<(), SendError> {
    let address = &channel.record.address;
    let span =
        tracing::debug_span!("send", channel_type = address.kind().name(), notifications = message.notifications.len());
    let outcome = delivery.providers.send(address, message).instrument(span.clone()).await;
    tracing::debug!(parent: &span, is_sent = outcome.is_ok(), "tried");
    outcome
}

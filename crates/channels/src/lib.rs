//! Sends messages to webhooks, push services, email, SMS and brokers. Internal to Waypost.
//!
//! Start at [`Providers`], which validates an address and makes one attempt to send. The caller decides when to send
//! and when to retry. `providers` has one module for each type of channel, and `http` has the clients that they share.

mod error;
mod http;
mod message;
mod providers;
mod settings;
mod text;

pub use error::{SendError, SetupError};
pub use http::{guard::Networks, urls::escaped};
pub use message::{Message, OutgoingNotification};
pub use providers::fetch::{Conditions, Document};
pub use providers::{
    Providers,
    brokers::{
        mqtt::{MqttBroker, mqtt_failure},
        nats::NatsLogin,
    },
    mail::mailbox_of,
    ntfy::ntfy_server_of,
    webpush::{VAPID_KEY_FILE, new_vapid_key},
};
pub use settings::ChannelSettings;
pub use text::balance_isolates;

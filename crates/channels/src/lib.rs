//! Sends messages to webhooks, push services, email and SMS. Internal to Waypost.
//!
//! Start at [`Outlets`], which validates an address and makes one attempt to send. The caller decides when to send and
//! when to retry. `providers` has one module for each type of channel, and `http` has the clients that they share.

mod apns;
mod check;
mod credential;
mod error;
mod fcm;
mod guard;
mod http;
mod keys;
mod mail;
mod message;
mod ntfy;
mod outlets;
mod settings;
mod text;
mod twilio;
mod urls;
mod webhook;
mod webpush;

pub use error::{SendError, SetupError};
pub use guard::Networks;
pub use mail::mailbox_of;
pub use message::{Message, Note};
pub use ntfy::ntfy_server_of;
pub use outlets::Outlets;
pub use settings::ChannelSettings;
pub use text::balance_isolates;
pub use webpush::{VAPID_KEY_FILE, new_vapid_key};

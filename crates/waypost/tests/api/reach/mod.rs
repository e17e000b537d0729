//! Channels, from a notification to its receiver. Each provider's wire is tested in `waypost-channels`.

mod failing;
mod people;
mod routing;
#[path = "../../../../channels/tests/senders/servers.rs"]
pub mod servers;

use serde_json::{Value, json};

use crate::{
    support::{REACHING, Receiver, wait_until},
    venue::Venue,
};

/// Ann's default channel, `hook`, sends to `/hook`.
fn venue_with_hook(flags: &[&str], fields: Value) -> (Venue, Receiver) {
    let (venue, receiver) = (Venue::open_with(&[&REACHING, flags].concat()), Receiver::start());
    let mut fields = receiver.webhook("/hook", fields);
    fields["default"] = json!(true);
    venue.ann.call("PUT", "/users/me/channels/hook", fields);
    (venue, receiver)
}

/// The channel, once it has nothing left to send.
#[track_caller]
fn at_rest(venue: &Venue, id: &str) -> Value {
    let channel = || venue.ann.get(&format!("/users/me/channels/{id}"));
    wait_until("the channel is at rest", || channel()["waiting"] == false);
    channel()
}

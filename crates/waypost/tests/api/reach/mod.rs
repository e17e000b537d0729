//! Channels, from a notification to its receiver. Each provider's wire is tested in `waypost-channels`.

mod batches;
mod brokers;
mod expiry;
mod failing;
mod pacing;
mod people;
mod routing;
mod spans;

pub use waypost_fixtures::servers;

use jiff::{Timestamp, ToSpan};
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

/// A schedule that opens in two hours.
fn closed() -> Value {
    let clock = |hours: i64| (Timestamp::now() + hours.hours()).to_string()[11..16].to_owned();
    json!({"windows": [{"from": clock(2), "to": clock(3)}]})
}

/// Lets a channel that was `closed` send.
fn open(venue: &Venue, id: &str) {
    venue.ann.call("PATCH", &format!("/users/me/channels/{id}"), json!({"schedule": null}));
}

/// The channel, once it has nothing left to send.
#[track_caller]
fn at_rest(venue: &Venue, id: &str) -> Value {
    let channel = || venue.ann.get(&format!("/users/me/channels/{id}"));
    wait_until("the channel is at rest", || channel()["waiting"] == false);
    channel()
}

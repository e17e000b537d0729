//! Each sender against a real server or a mock, on loopback.

#![allow(clippy::unwrap_used, reason = "helpers of tests")]

mod addresses;
mod apns;
mod fcm;
mod guard;
mod mail;
mod mock;
mod ntfy;
mod pools;
mod settings;
mod support;
mod twilio;
mod webhook;
mod webpush;

use waypost_fixtures::servers;

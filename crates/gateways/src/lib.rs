//! Gateways for devices and apps that do not speak Waypost's API. Internal to Waypost.
//!
//! A gateway is one folder. It reads its protocol's messages, and sends typed commands through a
//! [`Session`](waypost_runtime::session::Session). The server gives it the bytes and the session.

pub mod phones;
pub mod trackers;

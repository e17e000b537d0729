//! The gateway for systems that pass on many trackers' positions: Traccar, and an MQTT broker. They are trusted as a
//! service is, so a message says whose position it is.

mod origin;
pub mod plain;
pub mod traccar;

pub use origin::{Origin, OriginReports};

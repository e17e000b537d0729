//! Sends notifications to their channels: at least once, and in order for each channel. Internal to Waypost.
//!
//! `sending` decides when to send, and `wording` puts a notification into words for a person. One try of one message
//! is the job of the `channels` crate.

mod sending;
mod wording;

pub use sending::{Config, Delivery};
pub use wording::{Vocabulary, check_templates};

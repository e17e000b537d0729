//! Sends notifications to their channels: at least once, and in order for each channel. Internal to Waypost.
//!
//! Start at [`Delivery`]. `sending` decides when to send, and `wording` writes the text that a person reads. The
//! `channels` crate makes each attempt to send a message.

mod sending;
mod wording;

pub use sending::{Config, Delivery};
pub use wording::{Vocabulary, check_templates};

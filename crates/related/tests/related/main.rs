//! Reading texts, and the index against a fresh one. Lists and suggestions are tested through the API.

#![allow(clippy::unwrap_used, reason = "a panic is how a test fails")]

mod indexing;
mod meaning;
mod reading;

use waypost_model::PublicationRecord;

fn record(text: &str) -> PublicationRecord {
    PublicationRecord { text: Some(text.to_owned()), ..PublicationRecord::default() }
}

//! Reading texts, and the index against a fresh one. Lists and suggestions are tested through the API.

#![allow(clippy::unwrap_used, reason = "a panic is how a test fails")]

mod indexing;
mod meaning;
mod reading;

use waypost_model::PublicationRecord;
use waypost_related::AttributeRoles;

const ROLES: &AttributeRoles = &AttributeRoles {
    creators: "artists",
    credit: "attribution",
    year: "year_from",
    language: "language",
    ignored: &["accession_number", "credit_line", "dated", "department", "dimensions", "id", "imported_as"],
};

fn keywords(record: &PublicationRecord) -> Vec<&str> {
    waypost_related::keywords(record, ROLES)
}

fn record(text: &str) -> PublicationRecord {
    PublicationRecord { text: Some(text.to_owned()), ..PublicationRecord::default() }
}

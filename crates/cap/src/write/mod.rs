//! Writes a space's own alerts as CAP 1.2, and an Atom index of them.

mod areas;
mod info;
mod markup;

use url::form_urlencoded::byte_serialize;
use waypost_model::{CapFeed, PlaceRecord, PublicationRow, Time};

use self::markup::Markup;
use crate::dates;

/// The present revision of a publication.
pub struct OwnAlert<'a> {
    pub row: &'a PublicationRow,
    /// The earlier revisions that were public, and their times.
    pub earlier: Vec<(u32, Time)>,
    /// The row's places.
    pub places: Vec<&'a PlaceRecord>,
}

pub fn write(feed: &CapFeed, alert: &OwnAlert) -> String {
    let row = alert.row;
    let msg_type = match row.cancellation() {
        Some(_) => "Cancel",
        None if alert.earlier.is_empty() => "Alert",
        None => "Update",
    };
    let references = alert
        .earlier
        .iter()
        .map(|&(revision, sent)| format!("{},{},{}", feed.sender, identifier(row, revision), dates::for_cap(sent)));
    let references = Vec::from_iter(references).join(" ");
    Markup::document("alert", "urn:oasis:names:tc:emergency:cap:1.2", |xml| {
        xml.text("identifier", &identifier(row, row.revision()));
        xml.text("sender", &feed.sender);
        xml.text("sent", &dates::for_cap(row.revised_at()));
        xml.text("status", if row.record.is_drill() { "Exercise" } else { "Actual" });
        xml.text("msgType", msg_type);
        xml.text("scope", "Public");
        xml.optional("references", Some(&references));
        info::write_all(xml, feed, alert);
    })
}

/// Each entry is the URL of a message, and its publication. `now` dates an index that has none.
pub fn write_index(feed: &CapFeed, feed_url: &str, entries: &[(String, &PublicationRow)], now: Time) -> String {
    let name = feed.name.as_deref().unwrap_or(&feed.sender);
    Markup::document("feed", "http://www.w3.org/2005/Atom", |xml| {
        xml.text("id", feed_url);
        xml.text("title", name);
        xml.text("updated", &entries.iter().map(|(_, row)| row.revised_at()).max().unwrap_or(now).to_string());
        xml.parent("author", |xml| xml.text("name", name));
        xml.link("self", "application/atom+xml", feed_url);
        for (url, row) in entries {
            let title = row.record.title.as_deref().unwrap_or(info::UNTITLED);
            let cancelled = if row.cancellation().is_some() { "Cancelled: " } else { "" };
            xml.parent("entry", |xml| {
                xml.text("id", &format!("{feed_url}#{}", identifier(row, row.revision())));
                xml.text("title", &format!("{cancelled}{title}"));
                xml.text("updated", &row.revised_at().to_string());
                xml.link("alternate", "application/cap+xml", url);
            });
        }
    })
}

/// `created_at` sets apart the publications that have had the same id. CAP allows no space, comma, `<` or `&`.
fn identifier(row: &PublicationRow, revision: u32) -> String {
    format!("{}-{}-{revision}", row.created_at.0, String::from_iter(byte_serialize(row.id.as_bytes())))
}

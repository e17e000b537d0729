//! Reads an Atom or RSS index of alerts.

use std::collections::HashSet;

use url::Url;
use waypost_import::geofiles::xml::Element;

use crate::document::{self, field};
use crate::{CapError, dates, warnings::Warnings};

const DATES: [&str; 5] = ["updated", "pubDate", "date", "published", "sent"];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    /// Where the CAP document is.
    pub url: String,
    /// It changes when the entry does.
    pub version: String,
}

/// The entries, oldest first, and each URL once. `base_url` is where the index came from.
pub fn read_index(bytes: &[u8], base_url: &str) -> Result<Vec<Entry>, CapError> {
    let root = document::parse(bytes, &mut Warnings::default())?;
    if !document::is_index(&root) {
        return Err(document::mistaken(&root, "an Atom or RSS index"));
    }
    let own_url = Url::parse(base_url).ok();
    let base = rebased(own_url.as_ref(), &root);
    let lists = std::iter::once(&root).chain(root.all("channel"));
    let items = Vec::from_iter(lists.flat_map(|list| &list.children).filter(|it| it.is("entry") || it.is("item")));
    // Indexes put the newest first, and that order decides where the dates don't.
    let mut linked = Vec::from_iter(items.iter().rev().filter_map(|item| Some((link(item, base.as_ref())?, *item))));
    if linked.is_empty() && !items.is_empty() {
        return Err(CapError::NoLinks);
    }
    // Some indexes say "no alerts" in an entry that links to the index itself.
    linked.retain(|(url, _)| Some(url) != own_url.as_ref());
    linked.sort_by_cached_key(|(_, item)| {
        let time = |text: String| dates::with_offset(&text).or_else(|| dates::as_utc(&text));
        DATES.iter().find_map(|name| field(item, name).and_then(time))
    });
    let mut seen = HashSet::new();
    let latest = linked.iter().rev().filter(|(url, _)| seen.insert(url));
    let mut entries = Vec::from_iter(latest.map(|(url, item)| Entry { url: url.to_string(), version: version(item) }));
    entries.reverse();
    Ok(entries)
}

fn version(item: &Element) -> String {
    let date = DATES.iter().find_map(|name| field(item, name));
    let name = ["id", "guid", "title"].iter().find_map(|name| field(item, name));
    Vec::from_iter(date.into_iter().chain(name)).join(" ")
}

/// Follows an element's `xml:base`.
fn rebased(base: Option<&Url>, element: &Element) -> Option<Url> {
    element.attribute("base").and_then(|own| Url::options().base_url(base).parse(own).ok()).or_else(|| base.cloned())
}

/// The link that is the likeliest to lead to CAP.
fn link(item: &Element, base: Option<&Url>) -> Option<Url> {
    let base = rebased(base, item);
    let ranked = item.children.iter().filter_map(|child| {
        let is_name = child.is("guid") || child.is("id");
        let target = match child {
            _ if child.is("link") => child.attribute("href").map(str::to_owned).or_else(|| child.text()),
            _ if child.is("enclosure") => child.attribute("url").map(str::to_owned),
            _ if child.is("content") => child.attribute("src").map(str::to_owned),
            _ if is_name && child.attribute("isPermaLink") != Some("false") => child.text(),
            _ => None,
        };
        let base = rebased(base.as_ref(), child).filter(|_| !is_name);
        let mut url = Url::options().base_url(base.as_ref()).parse(&target.filter(|it| !it.is_empty())?).ok()?;
        url.set_fragment(None);
        let media_type = child.attribute("type").unwrap_or_default().to_ascii_lowercase();
        let is_main = child.is("link") && child.attribute("rel").is_none_or(|rel| rel == "alternate");
        let rank = match media_type {
            _ if media_type.contains("cap+xml") || media_type.contains("common-alerting-protocol") => 0,
            _ if is_name => 4,
            _ if media_type.contains("/xml") || [".xml", ".cap"].iter().any(|end| url.path().ends_with(end)) => {
                2 - u8::from(is_main)
            }
            _ if is_main => 3,
            _ => return None,
        };
        matches!(url.scheme(), "http" | "https").then_some((rank, url))
    });
    ranked.min_by_key(|(rank, _)| *rank).map(|(_, url)| url)
}

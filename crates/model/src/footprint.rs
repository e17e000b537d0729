//! Roughly how much memory a member's record takes. Its size as JSON can be a hundredth of that.

use serde_json::{Map, Value};

use crate::{Area, Attrs, Id, Listing, PlaceKey, PlaceRecord, PublicationRecord, Source, SourcePlace, SourceShare};

/// A node of a B-tree, which has room for eleven fields however few it holds.
const OBJECT_BYTES: usize = 640;
/// With its share of the tree of edges.
const VERTEX_BYTES: usize = 64;
/// For each byte of a filter's text, once it is parsed.
const FILTER_BYTES: usize = 16;

impl PublicationRecord {
    pub fn footprint(&self, author: Option<&Source>) -> usize {
        let filters: usize = self.conditions().map(|condition| condition.text().len() * FILTER_BYTES).sum();
        let texts = text(self.title.as_deref()) + text(self.text.as_deref());
        let names = ids(&self.topics) + ids(&self.places) + ids(&self.attachments);
        let people = listing(&self.audience.listing) + author.map_or(0, source);
        size_of::<Self>() + filters + texts + names + people + attrs(&self.attrs) + area(self.area.as_ref())
    }
}

impl PlaceRecord {
    pub fn footprint(&self) -> usize {
        let names = text(self.name.as_deref()) + ids(&self.aliases) + listing(&self.audience);
        size_of::<Self>() + names + attrs(&self.attrs) + area(self.shape.as_ref())
    }
}

/// Each publication has its own copy of who could see its author.
fn source(source: &Source) -> usize {
    let place = |place: &SourcePlace| size_of::<SourcePlace>() + listing(&place.audience);
    let share = |share: &SourceShare| {
        size_of::<SourceShare>() + listing(&share.with) + share.shows.len() * size_of::<PlaceKey>()
    };
    ids(&source.groups) + source.places.iter().map(place).chain(source.shares.iter().map(share)).sum::<usize>()
}

fn text(text: Option<&str>) -> usize {
    text.map_or(0, str::len)
}

fn ids(ids: &[Id]) -> usize {
    ids.iter().map(|id| size_of::<Id>() + id.len()).sum()
}

fn listing(listing: &Listing) -> usize {
    listing.users.iter().chain(&listing.groups).map(|listed| ids(listed)).sum()
}

fn area(area: Option<&Area>) -> usize {
    area.map_or(0, |area| area.vertex_count() * VERTEX_BYTES)
}

fn attrs(attrs: &Attrs) -> usize {
    attrs.as_map().map_or(0, object)
}

fn object(fields: &Map<String, Value>) -> usize {
    OBJECT_BYTES + fields.iter().map(|(name, field)| size_of::<String>() + name.len() + value(field)).sum::<usize>()
}

/// Twice its own size, since lists and trees keep spare room.
fn value(json: &Value) -> usize {
    2 * size_of::<Value>()
        + match json {
            Value::String(text) => text.len(),
            Value::Array(elements) => elements.iter().map(value).sum(),
            Value::Object(fields) => object(fields),
            _ => 0,
        }
}

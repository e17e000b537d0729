//! Roughly how much memory a member's record takes. Its size as JSON can be a hundredth of that.

use serde_json::{Map, Value};

use crate::{
    Area, Attrs, Condition, Id, Included, Listing, PlaceEdits, PlaceKey, PlaceRecord, PlaceSelector, PublicationRecord,
    Row, Scalar, Scope, Selection, ShareRecord, Source, SourcePlace, SourceShare, SubscriptionKind, SubscriptionRecord,
    Translations, UserKey, Who,
};

/// A node of a B-tree, which has room for eleven fields however few it holds.
const OBJECT_BYTES: usize = 640;
/// One vertex of a shape, with its share of the tree of edges.
const VERTEX_BYTES: usize = 64;
/// The least that any record takes: its row and its entries in the indexes.
pub const ROW_BYTES: usize = 256;
/// One name in a list that the engine indexes.
const INDEXED_NAME_BYTES: usize = 160;

impl Row {
    /// The user who made the row by a call of their own, and the row's memory. `None` for kinds of row that members
    /// don't make.
    pub fn holder_and_footprint(&self) -> Option<(Option<UserKey>, usize)> {
        let own = |user: UserKey, by_another: Option<bool>| (by_another != Some(true)).then_some(user);
        Some(match self {
            Self::Publication(row) | Self::Revision(row) => {
                match row.author().and_then(|author| own(author, row.by_staff)) {
                    Some(author) => (Some(author), row.record.footprint(row.source.as_ref())),
                    None => (None, 0),
                }
            }
            Self::Place(row) => (row.owner, row.owner.map_or(0, |_| row.record.footprint(row.edits.as_deref()))),
            Self::Subscription(row) => (own(row.user, row.by_service), row.record.footprint()),
            Self::Share(row) => (own(row.user, row.by_service), row.record.footprint()),
            Self::Channel(row) => (Some(row.user), ROW_BYTES + stored_bytes(&row.record)),
            Self::Group(row) => (row.members.first().copied(), ROW_BYTES + 2 * stored_bytes(&**row)),
            Self::Token(row) => (Some(row.user), ROW_BYTES + row.name().map_or(0, str::len)),
            Self::Address(row) => (Some(row.user), ROW_BYTES + stored_bytes(&row.record)),
            Self::Device(row) => (Some(row.user), ROW_BYTES),
            Self::Rating(row) => (Some(row.user), ROW_BYTES),
            Self::Commenter(_, user, _) => (Some(*user), ROW_BYTES),
            Self::Flag(row) => (Some(row.by), ROW_BYTES + text(row.reason.as_deref())),
            Self::Attachment(row) => (row.owner, ROW_BYTES),
            Self::Tombstone(row) => (row.author, ROW_BYTES),
            _ => return None,
        })
    }
}

/// The size of a record's CBOR. For a record that is mostly text, that is close to its memory.
pub fn stored_bytes(record: &impl minicbor::Encode<()>) -> usize {
    minicbor::to_vec(record).map_or(0, |bytes| bytes.len())
}

impl Attrs {
    pub fn footprint(&self) -> usize {
        attrs(self)
    }
}

impl Included {
    pub fn footprint(&self) -> usize {
        let places = self.places.iter().flatten().map(|place| text(place.name.as_deref()) + attrs(&place.attrs));
        size_of::<Self>() + self.context.as_ref().map_or(0, attrs) + places.sum::<usize>()
    }
}

impl ShareRecord {
    pub fn footprint(&self) -> usize {
        let lists = self.with.users.iter().chain(&self.with.groups).map(|listed| &listed[..]);
        ROW_BYTES + size_of::<Self>() + lists.chain(self.only_in.as_deref()).map(indexed).sum::<usize>()
    }
}

impl SubscriptionRecord {
    pub fn footprint(&self) -> usize {
        let who = |who: &Who| if let Who::Users(users) = who { indexed(users) } else { 0 };
        let at = |at: &PlaceSelector| if let PlaceSelector::Places(places) = at { indexed(places) } else { 0 };
        let kind = match &self.kind {
            SubscriptionKind::Content(wanted) => selection(wanted),
            SubscriptionKind::Related(related) => selection(&related.selection),
            SubscriptionKind::Visits(watch) => who(&watch.who) + at(&watch.at),
            SubscriptionKind::Proximity(proximity) => who(&proximity.who),
            SubscriptionKind::State(state) => who(&state.who),
        };
        let scope = match &self.scope {
            Scope::From(from) => at(from),
            Scope::FromArea(from) => area(Some(from)),
            Scope::Here | Scope::Within(_) => 0,
        };
        let rest = self.when.as_ref().map_or(0, Condition::footprint) + self.channels.as_deref().map_or(0, ids);
        let user_filter = self.user_filter().map_or(0, |(filter, _)| filter.footprint());
        2 * ROW_BYTES + size_of::<Self>() + kind + scope + rest + user_filter
    }
}

/// The index of subscriptions holds its filter's values once more.
fn selection(selection: &Selection) -> usize {
    let topics = selection
        .topics
        .iter()
        .map(|topic| INDEXED_NAME_BYTES * topic.as_id().split('/').count() + topic.as_id().len());
    let among = selection.bounds().into_iter().flat_map(|(_, bounds)| bounds.among.iter().flatten());
    let among = among.map(|value| size_of::<Scalar>() + if let Scalar::Text(text) = value { text.len() } else { 0 });
    topics.chain(among).sum::<usize>() + 2 * selection.filter.as_ref().map_or(0, Condition::footprint)
}

fn indexed(names: &[Id]) -> usize {
    ids(names) + INDEXED_NAME_BYTES * names.len()
}

impl PublicationRecord {
    pub fn footprint(&self, author: Option<&Source>) -> usize {
        let filters: usize = self.conditions().map(Condition::footprint).sum();
        // The server keeps the publication's JSON too, and filters keep an NFC copy of any text that was saved in
        // another form.
        let copies = self.composed_texts().into_iter().flatten().map(|copy| copy.len());
        let texts = 2 * (text(self.title.as_deref()) + text(self.text.as_deref())) + copies.sum::<usize>();
        // Each translation has JSON of its own, which repeats whatever it does not replace.
        let as_json = self.translated().map(|_| ROW_BYTES + texts + attrs(&self.attrs) + indexed(&self.attachments));
        let texts = texts + as_json.sum::<usize>() + translations(self.translations.as_deref());
        let names = ids(&self.topics) + indexed(&self.places) + ids(&self.attachments);
        let people = listing(&self.audience.listing) + author.map_or(0, source);
        2 * ROW_BYTES
            + size_of::<Self>()
            + filters
            + texts
            + names
            + people
            + attrs(&self.attrs)
            + area(self.area.as_ref())
    }
}

impl PlaceRecord {
    pub fn footprint(&self, edits: Option<&PlaceEdits>) -> usize {
        let earlier: usize = edits.iter().flat_map(|edits| &edits.shapes).map(|each| area(each.shape.as_ref())).sum();
        let names = text(self.name.as_deref())
            + translations(self.translations.as_deref())
            + ids(&self.aliases)
            + listing(&self.audience);
        ROW_BYTES + size_of::<Self>() + earlier + names + attrs(&self.attrs) + area(self.shape.as_ref())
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

fn translations<T: minicbor::Encode<()>>(all: Option<&Translations<T>>) -> usize {
    all.map_or(0, |all| OBJECT_BYTES + ROW_BYTES * all.others.len() + 2 * stored_bytes(all))
}

fn text(text: Option<&str>) -> usize {
    text.map_or(0, str::len)
}

fn ids(ids: &[Id]) -> usize {
    ids.iter().map(|id| size_of::<Id>() + id.len()).sum()
}

fn listing(listing: &Listing) -> usize {
    listing.users.iter().chain(&listing.groups).map(|listed| indexed(listed)).sum()
}

fn area(area: Option<&Area>) -> usize {
    area.map_or(0, |area| area.vertex_count() * VERTEX_BYTES)
}

fn attrs(attrs: &Attrs) -> usize {
    attrs.forms().map(object).sum()
}

fn object(fields: &Map<String, Value>) -> usize {
    OBJECT_BYTES + fields.iter().map(|(name, field)| size_of::<String>() + name.len() + value(field)).sum::<usize>()
}

/// A JSON value counts twice its own size, since lists and trees keep spare room.
fn value(json: &Value) -> usize {
    2 * size_of::<Value>()
        + match json {
            Value::String(text) => 2 * text.len(),
            Value::Array(elements) => elements.iter().map(value).sum(),
            Value::Object(fields) => object(fields),
            _ => 0,
        }
}

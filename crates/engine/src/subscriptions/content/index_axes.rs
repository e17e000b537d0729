//! The axes of the filter index: what a subscription needs of a publication's topics, attributes and places, and what a
//! publication offers.

use waypost_filter::index::{Aspect, Need, Needs, Offer, Token};
use waypost_model::{Area, Id, Name, PlaceKey, PlaceSelector, Scope, Selection, SubscriptionRow, TopicPattern};

use crate::catalog::{Catalog, FilterInputs, Publication, Viewer};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Axis {
    IsBroadcast,
    Topic,
    /// This many of a topic's first levels.
    TopicStart(usize),
    TopicLevel(usize),
    Name(Name, Aspect),
    /// A key of one of the publication's places or their ancestors.
    Place,
    Kind,
    Longitude,
    Latitude,
}

/// From where a subscription receives what is matched once, as far as the index tells that apart.
#[derive(Debug, PartialEq, Eq, Hash)]
pub(super) enum IndexedScope {
    Broadcasts,
    Anywhere,
    Places(Vec<PlaceKey>),
    Kind(Id),
    /// The bounding boxes of an area, as the bits of their sides.
    Boxes(Vec<[u64; 4]>),
}

impl IndexedScope {
    pub fn of(row: &SubscriptionRow) -> Self {
        match &row.record.scope {
            Scope::Here | Scope::Within(_) => Self::Broadcasts,
            Scope::From(PlaceSelector::Everywhere) => Self::Anywhere,
            Scope::From(PlaceSelector::Places(_)) => Self::Places(row.places.clone()),
            Scope::From(PlaceSelector::Kind(kind)) => Self::Kind(kind.clone()),
            Scope::FromArea(area) => Self::Boxes(area.boxes().map(|sides| sides.map(f64::to_bits)).collect()),
        }
    }

    /// These needs only narrow the search. Each subscription that is found must still check its scope.
    fn needs(&self) -> Needs<Axis> {
        let only = |axis, need| Needs::all([(axis, need)]);
        match self {
            Self::Broadcasts | Self::Anywhere => Needs::all([]),
            Self::Places(places) => only(Axis::Place, Need::one_of(places.iter().map(Token::of))),
            Self::Kind(kind) => only(Axis::Kind, Need::Is(Token::of(kind.as_str()))),
            Self::Boxes(boxes) => {
                let overlap = |[west, south, east, north]: [f64; 4]| {
                    vec![(Axis::Longitude, Need::Between(west, east)), (Axis::Latitude, Need::Between(south, north))]
                };
                let alternatives = boxes.iter().map(|sides| overlap(sides.map(f64::from_bits))).collect();
                Needs { alternatives, is_exact: true }
            }
        }
    }
}

/// What a publication needs to fit. If the needs are exact, a publication that meets them fits the topics and the
/// filter.
pub(super) fn needs(selection: &Selection, scope: &IndexedScope) -> Needs<Axis> {
    let kind = Needs::all([(Axis::IsBroadcast, Need::Is(Token::of(*scope == IndexedScope::Broadcasts)))]);
    let filter = selection.filter.iter().map(|filter| filter.needs(|name, aspect| Axis::Name(name.clone(), aspect)));
    [topic_needs(&selection.topics), scope.needs()].into_iter().chain(filter).fold(kind, Needs::and)
}

/// A pattern needs its levels up to the first wildcard as one, and each later level by itself.
fn topic_needs(patterns: &[TopicPattern]) -> Needs<Axis> {
    let is_wildcard = |level: &str| level == "+" || level == "#";
    let (mut alternatives, mut whole) = (Vec::new(), Vec::new());
    for pattern in patterns.iter().map(TopicPattern::as_id) {
        let Some(count) = pattern.split('/').position(is_wildcard) else {
            whole.push(Token::of(pattern.as_str()));
            continue;
        };
        let start = start_of(pattern, count).map(|start| (Axis::TopicStart(count), Need::Is(Token::of(start))));
        let later = pattern.split('/').enumerate().skip(count).filter(|(_, level)| !is_wildcard(level));
        let later = later.map(|(index, level)| (Axis::TopicLevel(index), Need::Is(Token::of(level))));
        alternatives.push(start.into_iter().chain(later).collect());
    }
    alternatives.extend((!whole.is_empty()).then(|| vec![(Axis::Topic, Need::one_of(whole))]));
    // With `+` the needs are not exact: they don't count levels, and levels from different topics could meet them
    // together.
    Needs { alternatives, is_exact: !patterns.iter().any(|pattern| pattern.as_id().contains('+')) }
}

/// The topic's first `levels` levels. `None` if it has fewer, or `levels` is zero.
fn start_of(topic: &str, levels: usize) -> Option<&str> {
    let mut ends = topic.match_indices('/').map(|(index, _)| index).chain([topic.len()]);
    Some(&topic[..ends.nth(levels.checked_sub(1)?)?])
}

pub(super) fn offer(catalog: &Catalog, publication: &Publication, axis: &Axis) -> Offer {
    let topics = publication.record.topics.iter().map(Id::as_str);
    let lines = publication.places.iter().flat_map(|place| catalog.lineage(*place));
    let boxes = || shapes(catalog, publication).into_iter().flat_map(|shape| shape.boxes());
    match axis {
        Axis::IsBroadcast => Offer::tokens([Token::of(publication.record.is_broadcast())]),
        Axis::Topic => Offer::tokens(topics.map(Token::of)),
        Axis::TopicStart(levels) => Offer::tokens(topics.filter_map(|topic| start_of(topic, *levels)).map(Token::of)),
        Axis::TopicLevel(index) => {
            Offer::tokens(topics.filter_map(|topic| topic.split('/').nth(*index)).map(Token::of))
        }
        Axis::Name(name, aspect) => {
            Offer::of(&FilterInputs::new(catalog, Viewer::Administrator).about(publication).value(name), *aspect)
        }
        Axis::Place => Offer::tokens(lines.map(|place| Token::of(place.key))),
        Axis::Kind => Offer::tokens(lines.filter_map(|place| place.record.kind.as_deref()).map(Token::of)),
        Axis::Longitude => span(boxes().map(|[west, _, east, _]| (west, east))),
        Axis::Latitude => span(boxes().map(|[_, south, _, north]| (south, north))),
    }
}

/// One span that covers all the spans, since a search would combine each longitude with each latitude.
fn span(spans: impl Iterator<Item = (f64, f64)>) -> Offer {
    let around = spans.reduce(|(low, high), (from, to)| (low.min(from), high.max(to)));
    around.map(|(from, to)| Offer::span(from, to)).unwrap_or_default()
}

/// The shapes that a `from` area is tested against: the publication's area, and for each place, the shapes up its
/// lineage to the first that every reader knows.
fn shapes<'a>(catalog: &'a Catalog, publication: &'a Publication) -> Vec<&'a Area> {
    let mut shapes: Vec<&Area> = publication.record.area.iter().collect();
    for &place in &publication.places {
        for place in catalog.lineage(place) {
            shapes.extend(&place.record.shape);
            if place.record.shape.is_some() && place.owner.is_none() && place.record.audience.is_open() {
                break;
            }
        }
    }
    shapes
}

//! Turns matching publications into a content notification. No items, no notification.

use std::sync::Arc;

use waypost_model::{Body, Id, PublicationKeys, Reads, Scalar, Select};

use super::{Draft, inbox::Items, matching::Venue};
use crate::{
    Catalog, Publication, Summary, Viewer,
    catalog::FilterInputs,
    state::{Delivery, Listener},
};

/// Of items or of values.
const MAX_LISTED: usize = 1000;
/// Of the values that one notification stores.
const MAX_VALUE_BYTES: usize = 256 << 10;
/// The store keeps each distinct group. Breaks at fixed keys leave most as they were when one publication comes or goes.
const GROUP_BREAK: u64 = 64;

impl Delivery {
    /// `publications` are in order of id.
    pub(crate) fn of_items(catalog: &Catalog, place: Option<&Id>, publications: &[&Arc<Publication>]) -> Option<Self> {
        publications.first()?;
        let items: PublicationKeys = publications.iter().map(|publication| publication.key).collect();
        let listed = if items.len() > MAX_LISTED { first_listed(catalog, publications) } else { items.clone() };
        let mut tracked: Vec<_> = publications.iter().filter(|publication| publication.record.track).collect();
        tracked.sort_by_key(|publication| (publication.author(), publication.key));
        // Areas go singly, since a subscriber may be in one and only near another.
        let groups = tracked.chunk_by(|one, next| {
            place.is_some() && one.author() == next.author() && !next.key.0.is_multiple_of(GROUP_BREAK)
        });
        Some(Self {
            body: Arc::new(Body::Items { place: place.cloned(), total: items.len() as u64, items: listed }),
            tracked: groups.map(|group| group.iter().map(|publication| publication.key).collect()).collect(),
            has_repeat: publications.iter().any(|publication| publication.record.repeat.is_some()),
            items,
        })
    }

    /// A publication by itself, under each of its places.
    pub(crate) fn in_each_venue<'a>(catalog: &'a Catalog, publication: &Arc<Publication>) -> Vec<(Venue<'a>, Self)> {
        let alone = |venue: Venue<'a>| {
            Some((venue, Self::of_items(catalog, venue.place.map(|place| &place.id), &[publication])?))
        };
        catalog.venues(publication).into_iter().filter_map(alone).collect()
    }
}

/// Members' publications get only the room that staff's leave.
fn first_listed(catalog: &Catalog, publications: &[&Arc<Publication>]) -> PublicationKeys {
    let is_note = |each: &Publication| catalog.member_author(each).is_some();
    let mut room = MAX_LISTED.saturating_sub(publications.iter().filter(|each| !is_note(each)).count());
    let listed =
        publications.iter().filter(|each| !is_note(each) || room.checked_sub(1).inspect(|left| room = *left).is_some());
    listed.take(MAX_LISTED).map(|each| each.key).collect()
}

pub(crate) fn package(
    catalog: &Catalog,
    viewer: Viewer<'_>,
    select: &Select,
    place: &Id,
    publications: &[&Arc<Publication>],
) -> Option<Delivery> {
    let scenes = publications.iter().map(|publication| FilterInputs::new(catalog, viewer).about(publication));
    match Summary::of(select, scenes) {
        Some(summary) => summarise(place, summary),
        None => Delivery::of_items(catalog, Some(place), publications),
    }
}

pub(crate) fn summarise(place: &Id, summary: Summary) -> Option<Delivery> {
    let body = match summary {
        Summary::Count(0) => return None,
        Summary::Count(count) => Body::Count { place: place.clone(), count },
        Summary::Values { values, .. } if values.is_empty() => return None,
        Summary::Values { of, mut values } => {
            let total = values.len() as u64;
            let mut bytes = 0;
            values.truncate(MAX_LISTED);
            values.retain(|each| {
                bytes += if let Scalar::Text(text) = &each.value { text.len() } else { 0 };
                bytes <= MAX_VALUE_BYTES
            });
            Body::Values { place: place.clone(), of, total, values }
        }
    };
    Some(Delivery {
        body: Arc::new(body),
        items: PublicationKeys::default(),
        tracked: Arc::default(),
        has_repeat: false,
    })
}

pub(crate) fn draft(listener: &Listener, delivery: Delivery, venue: Venue<'_>) -> Draft {
    let Delivery { body, items: all, tracked, has_repeat } = delivery;
    let (place, is_telling) = (venue.place.map(|place| place.key), listener.reads.intersects(Reads::SITUATION));
    let items = (!all.is_empty()).then_some(Items { all, tracked, has_repeat, place, is_telling });
    Draft { items, ..Draft::to(listener.row.clone(), body, venue.depth) }
}

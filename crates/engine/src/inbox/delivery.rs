//! Packs matching publications into the body of a content notification. With nothing to list there is no notification.

use std::sync::Arc;

use waypost_model::{Body, Id, Priority, PublicationKeys, Scalar, Select};

use crate::catalog::{Catalog, FilterInputs, Publication, Summary, Viewer};

/// The most items or values that one notification lists.
const MAX_LISTED: usize = 1000;
/// The most bytes of values that one notification stores.
const MAX_VALUE_BYTES: usize = 256 << 10;
/// Groups of tracked items break at keys that are multiples of this. The store keeps each distinct group, and fixed
/// breaks leave most groups as they were when one publication comes or goes.
const GROUP_BREAK: u64 = 64;

/// A content notification, ready for any number of subscribers.
#[derive(Clone, Debug)]
pub struct Delivery {
    pub body: Arc<Body>,
    /// Every item, including those that the body has no room to list. Empty for a summary.
    pub items: PublicationKeys,
    /// The items that have `track`, in groups whose receipts have the same witnesses.
    pub tracked: Arc<[PublicationKeys]>,
    /// Some item has a `repeat`.
    pub has_repeat: bool,
    /// The highest of its items'.
    pub priority: Priority,
}

impl Delivery {
    /// The publications themselves or their summary, as `select` asks.
    pub fn selecting(
        catalog: &Catalog,
        viewer: Viewer<'_>,
        select: &Select,
        place: &Id,
        publications: &[&Arc<Publication>],
    ) -> Option<Self> {
        let inputs = publications.iter().map(|publication| FilterInputs::new(catalog, viewer).about(publication));
        match Summary::of(select, inputs) {
            Some(summary) => Self::of_summary(place, summary),
            None => Self::of_items(catalog, Some(place), publications),
        }
    }

    /// `publications` are in order of id.
    pub fn of_items(catalog: &Catalog, place: Option<&Id>, publications: &[&Arc<Publication>]) -> Option<Self> {
        publications.first()?;
        let items: PublicationKeys = publications.iter().map(|publication| publication.key).collect();
        let listed = if items.len() > MAX_LISTED { first_listed(catalog, publications) } else { items.clone() };
        let mut tracked: Vec<_> = publications.iter().filter(|publication| publication.record.track).collect();
        tracked.sort_by_key(|publication| (publication.author(), publication.key));
        // Each area is a group of its own, since a subscriber may be in one and only near another.
        let groups = tracked.chunk_by(|one, next| {
            place.is_some() && one.author() == next.author() && !next.key.0.is_multiple_of(GROUP_BREAK)
        });
        Some(Self {
            body: Arc::new(Body::Items { place: place.cloned(), total: items.len() as u64, items: listed }),
            tracked: groups.map(|group| group.iter().map(|publication| publication.key).collect()).collect(),
            has_repeat: publications.iter().any(|publication| publication.record.repeat.is_some()),
            priority: publications.iter().map(|publication| publication.record.priority()).max().unwrap_or_default(),
            items,
        })
    }

    pub fn of_summary(place: &Id, summary: Summary) -> Option<Self> {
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
        Some(Self {
            body: Arc::new(body),
            items: PublicationKeys::default(),
            tracked: Arc::default(),
            has_repeat: false,
            priority: Priority::Normal,
        })
    }
}

/// Members' publications get only the room that staff's leave.
fn first_listed(catalog: &Catalog, publications: &[&Arc<Publication>]) -> PublicationKeys {
    let is_staffs = |each: &Publication| catalog.member_author(each).is_none();
    let mut room = MAX_LISTED.saturating_sub(publications.iter().filter(|each| is_staffs(each)).count());
    let listed = publications
        .iter()
        .filter(|each| is_staffs(each) || room.checked_sub(1).inspect(|left| room = *left).is_some());
    listed.take(MAX_LISTED).map(|each| each.key).collect()
}

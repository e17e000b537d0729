//! Turns matching publications into a content notification. No items, no notification.

use std::sync::Arc;

use waypost_model::{Body, Id, PlaceKey, PublicationKeys, Select};

use super::{Draft, receipts::Tracking};
use crate::{
    Catalog, Publication, Summary, Viewer,
    catalog::Scene,
    state::{Delivery, Listener},
};

/// Of items or of values.
const MAX_LISTED: usize = 1000;

impl Delivery {
    /// `publications` are in order of id.
    pub(crate) fn of_items(place: Option<&Id>, publications: &[&Arc<Publication>]) -> Option<Self> {
        publications.first()?;
        let items: PublicationKeys = publications.iter().map(|publication| publication.key).collect();
        let listed =
            if items.len() > MAX_LISTED { items[..MAX_LISTED].iter().copied().collect() } else { items.clone() };
        let tracked = publications.iter().filter(|publication| publication.record.track);
        Some(Self {
            body: Arc::new(Body::Items { place: place.cloned(), total: items.len() as u64, items: listed }),
            tracked: tracked.map(|publication| publication.key).collect(),
            items,
        })
    }
}

pub(crate) fn package(
    catalog: &Catalog,
    viewer: Viewer<'_>,
    select: &Select,
    place: &Id,
    publications: &[&Arc<Publication>],
) -> Option<Delivery> {
    let scenes = publications.iter().map(|publication| Scene { catalog, viewer, visits: &[], publication });
    let body = match Summary::of(select, scenes) {
        None => return Delivery::of_items(Some(place), publications),
        Some(Summary::Count(0)) => return None,
        Some(Summary::Count(count)) => Body::Count { place: place.clone(), count },
        Some(Summary::Values { values, .. }) if values.is_empty() => return None,
        Some(Summary::Values { of, mut values }) => {
            let total = values.len() as u64;
            values.truncate(MAX_LISTED);
            Body::Values { place: place.clone(), of, total, values }
        }
    };
    Some(Delivery { body: Arc::new(body), items: PublicationKeys::default(), tracked: PublicationKeys::default() })
}

pub(crate) fn draft(listener: &Listener, delivery: &Delivery, place: Option<PlaceKey>, depth: u32) -> Draft {
    let tracking = (!delivery.tracked.is_empty()).then(|| Tracking {
        items: delivery.tracked.clone(),
        place,
        reads_whereabouts: listener.reads().whereabouts,
    });
    Draft { tracking, ..Draft::to(&listener.row, delivery.body.clone(), depth) }
}

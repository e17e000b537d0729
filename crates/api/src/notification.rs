//! Notifications. Each is rendered when it is read, against what its reader may see then.

use std::{ops::Deref, sync::Arc};

use bytes::Bytes;
use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;
use utoipa::ToSchema;
use waypost_engine::Recipient;
use waypost_model::{
    self as model, Body, OccupancyEvent, PassingEvent, PresenceEvent, ProximityEvent, PublicationKey, UpdateEvent,
};

use super::{
    comment::Comment,
    publication::{ListedItem, Withdrawn},
    query::ValueCount,
    related::{Recommendation, RelatedItem},
    text::Hole,
    values::{Amount, Moment, Name},
    watching::Event,
};
use crate::{renderings::Renderings, text::Text};

/// Of the items or values in one notification.
pub const MAX_LIST_BYTES: usize = 4 << 20;

#[derive(Serialize, ToSchema)]
pub struct Notification<'a> {
    #[serde(flatten)]
    #[schema(inline)]
    heading: Heading,
    #[serde(flatten)]
    news: News<'a>,
}

#[skip_serializing_none]
#[derive(Serialize, ToSchema)]
struct Heading {
    /// 1, 2, 3… in one user's inbox.
    seq: u64,
    /// Of the command that caused it. It rises strictly within a space, and is not a time.
    order: i64,
    /// The server's time.
    at: Moment,
    /// A shared one has `@` before its id. Absent for a comment, an update or a share.
    #[schema(value_type = Option<String>)]
    subscription: Option<Name>,
}

#[skip_serializing_none]
#[derive(Serialize, ToSchema)]
#[serde(tag = "type", rename_all = "lowercase")]
enum News<'a> {
    /// It has one of `items`, `count` and `values`, as its subscription selects.
    Content {
        /// Absent for a broadcast or an area.
        place: Option<Name>,
        /// How many items there are, of which 1000, or 4 MiB, are listed at most. With `values`, only if some were left out.
        total: Option<u64>,
        items: Option<Vec<ListedItem<'a>>>,
        count: Option<u64>,
        values: Option<Vec<ValueCount>>,
    },
    Presence {
        event: Event,
        user: Name,
        place: Name,
        /// Of an enter or an exit.
        cause: Option<Cause>,
        /// The report's time.
        occurred_at: Moment,
        /// Of the visit that an exit ends, as far as the subscriber saw it. A `lost` one ends at the last report.
        duration_s: Option<Amount>,
        /// Of a `lost` exit, for a service: the time of the user's last report.
        last_seen_at: Option<Moment>,
    },
    Occupancy {
        event: Event,
        place: Name,
        count: u64,
    },
    Proximity {
        event: Nearness,
        user: Name,
        /// Absent if either was lost.
        distance_m: Option<Amount>,
    },
    Update {
        event: Revision,
        publication: Name,
        /// The publication, if it changed.
        items: Option<Vec<ListedItem<'a>>>,
    },
    Related {
        /// One, with its `score` and `because`.
        items: Vec<RelatedItem>,
    },
    Comment {
        publication: Name,
        user: Option<Name>,
        text: Option<String>,
        /// In place of `user` and `text`, once the comment is gone or is no longer the reader's to see.
        withdrawn: Option<bool>,
    },
    /// The server was restored from a backup, and the reader's shares show nothing until they are saved again.
    Share {
        event: ShareEvent,
        /// The first 100, by id.
        shares: Vec<Name>,
    },
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
enum Cause {
    Moved,
    PlaceChanged,
    Appeared,
    Lost,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "lowercase")]
enum Nearness {
    Near,
    Far,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "lowercase")]
enum Revision {
    Changed,
    Cancelled,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "lowercase")]
enum ShareEvent {
    Paused,
}

/// Turns notifications into JSON. What each may show is for the [`Recipient`] to say.
pub struct Reader<'a> {
    pub recipient: Recipient<'a>,
    pub renderings: &'a Renderings,
}

impl<'a> Deref for Reader<'a> {
    type Target = Recipient<'a>;

    fn deref(&self) -> &Recipient<'a> {
        &self.recipient
    }
}

impl<'a> Reader<'a> {
    pub fn show(&self, notification: &model::Notification, text: &mut Text) {
        let model::Notification { seq, order, at, subscription, body, .. } = notification;
        let subscription = subscription.as_ref().map(Name::from);
        let heading = Heading { seq: *seq, order: order.0, at: Moment(*at), subscription };
        match self.common_news(body) {
            Some(news) => text.push_joined(&heading, &news),
            None => text.push_json(&Notification { heading, news: self.news(body) }),
        }
    }

    /// The text of a list that others were sent too, if every reader sees the same in it.
    fn common_news(&self, body: &Arc<Body>) -> Option<Bytes> {
        let items: &[PublicationKey] = match &**body {
            Body::Items { items, .. } => items,
            Body::Values { .. } => &[],
            _ => return None,
        };
        // The inbox has one reference, and this read another.
        if Arc::strong_count(body) <= 2 {
            return None;
        }
        let render = || Bytes::from(Text::of(&self.news(body)));
        let is_common = || items.iter().all(|key| self.catalog.looks_the_same_to_all(*key));
        let text = self.renderings.get(self.catalog, body, || is_common().then(render))?;
        // So every test that reads an inbox holds this shortcut against the long way.
        debug_assert_eq!(text, render());
        Some(text)
    }

    fn news(&self, body: &Body) -> News<'a> {
        match body {
            Body::Items { place, total, items } => News::Content {
                place: place.as_ref().map(Name::from),
                total: Some(*total),
                items: Some(self.items(items)),
                count: None,
                values: None,
            },
            Body::Count { place, count } => {
                News::Content { place: Some(place.into()), total: None, items: None, count: Some(*count), values: None }
            }
            Body::Values { place, of, total, values } => {
                let values = ValueCount::list(self.catalog, of, values, MAX_LIST_BYTES);
                News::Content {
                    place: Some(place.into()),
                    total: Some(*total).filter(|total| *total > values.len() as u64),
                    items: None,
                    count: None,
                    values: Some(values),
                }
            }
            Body::Presence { event, user, place, cause, occurred_at, duration_us, last_seen_at } => News::Presence {
                event: match event {
                    PresenceEvent::Enter => Event::Enter,
                    PresenceEvent::Exit => Event::Exit,
                },
                user: user.into(),
                place: place.into(),
                cause: Some(match cause {
                    model::Cause::Moved => Cause::Moved,
                    model::Cause::PlaceChanged => Cause::PlaceChanged,
                    model::Cause::Appeared => Cause::Appeared,
                    model::Cause::Lost => Cause::Lost,
                }),
                occurred_at: Moment(*occurred_at),
                duration_s: duration_us.map(|micros| Amount(micros as f64 / 1e6)),
                last_seen_at: self.last_seen_at(*last_seen_at).map(Moment),
            },
            Body::Passing { event, user, place, occurred_at } => News::Presence {
                event: match event {
                    PassingEvent::Dwell => Event::Dwell,
                    PassingEvent::Cross => Event::Cross,
                },
                user: user.into(),
                place: place.into(),
                cause: None,
                occurred_at: Moment(*occurred_at),
                duration_s: None,
                last_seen_at: None,
            },
            Body::Proximity { event, user, distance_m } => News::Proximity {
                event: match event {
                    ProximityEvent::Near => Nearness::Near,
                    ProximityEvent::Far => Nearness::Far,
                },
                user: user.into(),
                distance_m: distance_m.map(Amount::metres),
            },
            Body::Update { event: UpdateEvent::Changed, publication, publication_id } => {
                let items = Some(vec![self.item(*publication)]);
                News::Update { event: Revision::Changed, publication: publication_id.into(), items }
            }
            Body::Update { event: UpdateEvent::Cancelled, publication_id, .. } => {
                News::Update { event: Revision::Cancelled, publication: publication_id.into(), items: None }
            }
            Body::Occupancy { event, place, count } => News::Occupancy {
                event: match event {
                    OccupancyEvent::Reached => Event::Reached,
                    OccupancyEvent::Dropped => Event::Dropped,
                },
                place: place.into(),
                count: *count,
            },
            Body::Related(likeness) => {
                let item = self.recommendation(likeness).map(|item| RelatedItem::Recommended(Box::new(item)));
                let withdrawn = || RelatedItem::Withdrawn(Withdrawn::new(self.catalog, likeness.publication));
                News::Related { items: vec![item.unwrap_or_else(withdrawn)] }
            }
            Body::SharesPaused(shares) => {
                News::Share { event: ShareEvent::Paused, shares: shares.iter().map(Name::from).collect() }
            }
            Body::Comment { publication, publication_id, comment } => {
                let comment = self.comment(*publication, *comment).and_then(|(_, row)| Comment::new(self.catalog, row));
                let withdrawn = comment.is_none().then_some(true);
                let (user, text) = comment.map_or((None, None), |comment| (comment.user, Some(comment.text)));
                News::Comment { publication: publication_id.into(), user, text, withdrawn }
            }
        }
    }

    /// As many as fit, and at least one. Members' publications get only the room that staff's leave.
    fn items(&self, keys: &[PublicationKey]) -> Vec<ListedItem<'a>> {
        let is_note = |key: PublicationKey| {
            self.catalog.publications.get(key).is_some_and(|each| self.catalog.member_author(each).is_some())
        };
        let (notes, staffs): (Vec<_>, Vec<_>) = keys.iter().copied().enumerate().partition(|(_, key)| is_note(*key));
        let (mut listed, mut bytes) = (Vec::with_capacity(keys.len()), 0);
        for (index, key) in staffs.into_iter().chain(notes) {
            let item = self.item(key);
            bytes += item.bytes();
            if bytes > MAX_LIST_BYTES && !listed.is_empty() {
                break;
            }
            listed.push((index, item));
        }
        listed.sort_by_key(|(index, _)| *index);
        listed.into_iter().map(|(_, item)| item).collect()
    }

    fn item(&self, key: PublicationKey) -> ListedItem<'a> {
        match self.recipient.publication(key) {
            Some(publication) => ListedItem::of(self.catalog, self.viewer, publication),
            None => ListedItem::Withdrawn(Withdrawn::new(self.catalog, key)),
        }
    }

    /// `None` if it was withdrawn.
    pub fn recommendation(&self, likeness: &model::Likeness) -> Option<Recommendation> {
        let publication = self.publication(likeness.publication)?;
        Some(Recommendation::new(self.catalog, self.viewer, publication, likeness, self.now))
    }
}

#[derive(Serialize, ToSchema)]
pub struct InboxPage {
    #[schema(value_type = Vec<Notification>)]
    pub notifications: Hole,
    /// The `after` to send next.
    pub next: u64,
    /// Some notifications right past `after` have expired, or the inbox was rewound.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub gap: bool,
    /// The inbox was restored from a backup that is older than the cursor. `next` may be below `after`.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub rewound: bool,
    /// The end of the inbox.
    pub last_seq: u64,
    /// How far the user has read.
    pub read_seq: u64,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct ReadMark {
    /// All up to here is read. The mark never moves back.
    pub seq: u64,
}

//! Notifications. Each is rendered when it is read, and shows only what its reader may see at that time.

use std::{borrow::Cow, ops::Deref, sync::Arc};

use bytes::Bytes;
use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;
use utoipa::ToSchema;
use waypost_engine::{Publication, Recipient};
use waypost_model::{
    self as model, AlertBody, Body, OccupancyEvent, PassingEvent, PresenceEvent, ProximityEvent, PublicationKey,
    UpdateEvent,
};

use super::{
    included::{PlaceDetails, Shown},
    render_cache::RenderCache,
};
use crate::{
    common::values::Attributes,
    common::{
        page::raw,
        text::{JsonText, Placeholder},
        values::{Amount, Name, WireTime},
    },
    fields::watching::Event,
    locations::history::TimedFix,
    records::{
        comment::Comment,
        publication::{Item, ListedItem, Withdrawn},
        standing::Priority,
    },
    search::{
        query::ValueCount,
        recommendation::{Recommendation, RelatedItem},
    },
};

/// The size limit on the items or values in one notification.
pub const MAX_LIST_BYTES: usize = 4 << 20;

#[derive(Serialize, ToSchema)]
pub struct Notification<'a> {
    #[serde(flatten)]
    #[schema(inline)]
    heading: Heading,
    #[serde(flatten)]
    body: NotificationBody<'a>,
}

#[skip_serializing_none]
#[derive(Serialize, ToSchema)]
struct Heading {
    /// The notification's number in the user's inbox: 1, 2, 3 and so on.
    seq: u64,
    /// The position of the command that caused the notification. It increases with each command in a space. It is not a
    /// time.
    order: i64,
    /// When the notification was created, by the server's clock.
    at: WireTime,
    /// The subscription's id. The id of a shared subscription starts with `@`. Absent for a comment, an update, a
    /// group or a share.
    #[schema(value_type = Option<String>)]
    subscription: Option<Name>,
}

#[skip_serializing_none]
#[derive(Serialize, ToSchema)]
#[serde(tag = "type", rename_all = "lowercase")]
// The OpenAPI document and the SDKs call this type `News`.
#[schema(as = News)]
enum NotificationBody<'a> {
    /// Publications that match a subscription. It has one of `items`, `count` and `values`, depending on the
    /// subscription's `select`.
    Content {
        /// The place where the publications are. Absent for a broadcast or an area.
        place: Option<Name>,
        /// The reader's address that a standing publication covers.
        address: Option<Name>,
        /// The total number of items. At most 1000 items, or 4 MiB, are listed. With `values`, this is present only if
        /// some values were left out.
        total: Option<u64>,
        items: Option<Vec<ListedItem<'a>>>,
        count: Option<u64>,
        values: Option<Vec<ValueCount>>,
    },
    Presence {
        event: Event,
        user: Name,
        place: Name,
        /// What caused an enter or an exit.
        cause: Option<Cause>,
        /// The time of the report.
        occurred_at: WireTime,
        /// For an exit: how long the visit lasted, as far as the subscriber could see it. With the cause `lost`, the
        /// visit ends at the last report.
        duration_s: Option<Amount>,
        /// For an exit with the cause `lost`: the time of the user's last report. Only services get it.
        last_seen_at: Option<WireTime>,
        /// With `include`: the user's fix when the event happened.
        #[schema(value_type = Option<TimedFix>)]
        fix: Option<Box<TimedFix>>,
        /// With `include`: the user's context then.
        context: Option<Attributes>,
        /// With `include`: the place then.
        place_details: Option<PlaceDetails>,
    },
    /// A state subscription's `holds` has become true of a user, or is true no longer.
    State {
        event: Event,
        user: Name,
        /// Only `lost`: the state has ended because the subscriber no longer sees the user.
        cause: Option<Cause>,
        /// When `holds` became true, or ceased to be.
        occurred_at: WireTime,
        /// For `ended`: how long `holds` was true.
        duration_s: Option<Amount>,
        /// With `include`: the user's fix when the notification was made.
        #[schema(value_type = Option<TimedFix>)]
        fix: Option<Box<TimedFix>>,
        /// With `include`: the user's context then.
        context: Option<Attributes>,
        /// With `include`: the places that the user was then in, outermost first.
        places: Option<Vec<PlaceDetails>>,
    },
    Occupancy {
        event: Event,
        place: Name,
        count: u64,
    },
    Proximity {
        event: Nearness,
        user: Name,
        /// The distance between the two users. Absent if the location of either was lost.
        distance_m: Option<Amount>,
    },
    Update {
        event: Revision,
        publication: Name,
        /// The publication, if it changed. For a cancellation with an all-clear, the publication in those words.
        items: Option<Vec<ListedItem<'a>>>,
        /// The reader's address that a standing publication covered.
        address: Option<Name>,
        /// The title of what was cancelled.
        cancels: Option<String>,
        /// How urgently the update of a standing publication was sent. Absent for `normal`.
        priority: Option<Priority>,
    },
    Related {
        /// One publication, with its `score` and `because`.
        items: Vec<RelatedItem>,
    },
    Comment {
        publication: Name,
        user: Option<Name>,
        text: Option<String>,
        /// Replaces `user` and `text` once the comment is deleted, or the reader may no longer see it.
        withdrawn: Option<bool>,
    },
    /// Someone joined a group that the reader made.
    Group {
        event: GroupEvent,
        group: Name,
        user: Name,
        /// The user's name, while the two share a group.
        name: Option<String>,
    },
    /// The server was restored from a backup. The reader's shares are paused until they are saved again.
    Share {
        event: ShareEvent,
        /// The ids of the first 100 paused shares, sorted.
        shares: Vec<Name>,
    },
    /// For staff and services: a source has gone stale, or has recovered.
    Source {
        event: SourceEvent,
        source: Name,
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

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "lowercase")]
enum GroupEvent {
    Joined,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "lowercase")]
enum SourceEvent {
    Stale,
    Recovered,
}

/// Renders notifications as JSON for one reader. The [`Recipient`] decides what that reader may see.
pub struct NotificationRenderer<'a> {
    pub recipient: Recipient<'a>,
    pub render_cache: &'a RenderCache,
}

impl<'a> Deref for NotificationRenderer<'a> {
    type Target = Recipient<'a>;

    fn deref(&self) -> &Recipient<'a> {
        &self.recipient
    }
}

impl<'a> NotificationRenderer<'a> {
    pub fn show(&self, notification: &model::Notification, text: &mut JsonText) {
        let model::Notification { seq, order, at, subscription, body, .. } = notification;
        let subscription = subscription.as_ref().map(Name::from);
        let heading = Heading { seq: *seq, order: order.0, at: WireTime(*at), subscription };
        match self.shared_body_json(body) {
            Some(json) => text.push_joined(&heading, &json),
            None => text.push_json(&Notification { heading, body: self.render_body(body) }),
        }
    }

    /// The cached JSON of a body that several inboxes share. `None` if it is not shared, or readers may see it
    /// differently.
    fn shared_body_json(&self, body: &Arc<Body>) -> Option<Bytes> {
        let items: &[PublicationKey] = match &**body {
            Body::Items { items, .. } => items,
            Body::Values { .. } => &[],
            _ => return None,
        };
        // An unshared body has two references: one from the inbox, and one from this read.
        if Arc::strong_count(body) <= 2 {
            return None;
        }
        let render = || Bytes::from(JsonText::of(&self.render_body(body)));
        let is_common = || items.iter().all(|key| self.catalog.looks_the_same_to_all(*key));
        let text = self.render_cache.get(self.catalog, body, self.viewer.language(), || is_common().then(render))?;
        // In debug builds, every read of an inbox checks the cache against a fresh rendering.
        debug_assert_eq!(text, render());
        Some(text)
    }

    fn render_body(&self, body: &Body) -> NotificationBody<'a> {
        let Shown { fix, context, places } = self.included(body.included()).map(Shown::from).unwrap_or_default();
        match body {
            Body::Items { place, total, items } => NotificationBody::Content {
                place: place.as_ref().map(Name::from),
                address: None,
                total: Some(*total),
                items: Some(self.items(items)),
                count: None,
                values: None,
            },
            Body::Count { place, count } => NotificationBody::Content {
                place: Some(place.into()),
                address: None,
                total: None,
                items: None,
                count: Some(*count),
                values: None,
            },
            Body::Values { place, of, total, values } => {
                let values = ValueCount::list(self.catalog, of, values, MAX_LIST_BYTES);
                NotificationBody::Content {
                    place: Some(place.into()),
                    address: None,
                    total: Some(*total).filter(|total| *total > values.len() as u64),
                    items: None,
                    count: None,
                    values: Some(values),
                }
            }
            Body::Presence { event, user, place, cause, occurred_at, duration_us, last_seen_at, .. } => {
                NotificationBody::Presence {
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
                    occurred_at: WireTime(*occurred_at),
                    duration_s: duration_us.map(|micros| Amount(micros as f64 / 1e6)),
                    last_seen_at: self.last_seen_at(*last_seen_at).map(WireTime),
                    fix,
                    context,
                    place_details: places.and_then(|mut places| places.pop()),
                }
            }
            Body::Passing { event, user, place, occurred_at, .. } => NotificationBody::Presence {
                event: match event {
                    PassingEvent::Dwell => Event::Dwell,
                    PassingEvent::Cross => Event::Cross,
                },
                user: user.into(),
                place: place.into(),
                cause: None,
                occurred_at: WireTime(*occurred_at),
                duration_s: None,
                last_seen_at: None,
                fix,
                context,
                place_details: places.and_then(|mut places| places.pop()),
            },
            Body::State { event, user, occurred_at, duration_us, .. } => NotificationBody::State {
                event: if *event == model::StateEvent::Began { Event::Began } else { Event::Ended },
                user: user.into(),
                cause: (*event == model::StateEvent::Lost).then_some(Cause::Lost),
                occurred_at: WireTime(*occurred_at),
                duration_s: duration_us.map(|micros| Amount(micros as f64 / 1e6)),
                fix,
                context,
                places,
            },
            Body::Proximity { event, user, distance_m } => NotificationBody::Proximity {
                event: match event {
                    ProximityEvent::Near => Nearness::Near,
                    ProximityEvent::Far => Nearness::Far,
                },
                user: user.into(),
                distance_m: distance_m.map(Amount::metres),
            },
            Body::Update { event: UpdateEvent::Changed, publication, publication_id } => {
                let items = Some(vec![self.item(*publication)]);
                NotificationBody::Update {
                    event: Revision::Changed,
                    publication: publication_id.into(),
                    items,
                    address: None,
                    cancels: None,
                    priority: None,
                }
            }
            Body::Update { event: UpdateEvent::Cancelled, publication, publication_id } => NotificationBody::Update {
                event: Revision::Cancelled,
                publication: publication_id.into(),
                items: None,
                address: None,
                cancels: self.cancelled_title(*publication).map(str::to_owned),
                priority: None,
            },
            Body::Alert(alert) => self.render_alert(alert),
            Body::Source { event, source } => NotificationBody::Source {
                event: match event {
                    model::SourceEvent::Stale => SourceEvent::Stale,
                    model::SourceEvent::Recovered => SourceEvent::Recovered,
                },
                source: source.into(),
            },
            Body::Occupancy { event, place, count } => NotificationBody::Occupancy {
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
                NotificationBody::Related { items: vec![item.unwrap_or_else(withdrawn)] }
            }
            Body::Joined { group, user } => {
                let name = self.catalog.users.named(user).and_then(|user| self.catalog.name_of(self.viewer, user));
                NotificationBody::Group {
                    event: GroupEvent::Joined,
                    group: group.into(),
                    user: user.into(),
                    name: name.map(str::to_owned),
                }
            }
            Body::SharesPaused(shares) => {
                NotificationBody::Share { event: ShareEvent::Paused, shares: shares.iter().map(Name::from).collect() }
            }
            Body::Comment { publication, publication_id, comment } => {
                let comment = self.comment(*publication, *comment).and_then(|(_, row)| Comment::new(self.catalog, row));
                let withdrawn = comment.is_none().then_some(true);
                let (user, text) = comment.map_or((None, None), |comment| (comment.user, Some(comment.text)));
                NotificationBody::Comment { publication: publication_id.into(), user, text, withdrawn }
            }
        }
    }

    fn render_alert(&self, alert: &AlertBody) -> NotificationBody<'a> {
        let revision = self.revision(alert);
        let items = || Some(vec![self.item_of(alert.publication, revision)]);
        let (publication, priority) = (Name::from(&alert.publication_id), Priority::shown(alert.priority));
        let address = alert.address.as_ref().map(Name::from);
        match alert.update {
            None => NotificationBody::Content {
                place: alert.place.as_ref().map(Name::from),
                address,
                total: Some(1),
                items: items(),
                count: None,
                values: None,
            },
            Some(UpdateEvent::Changed) => NotificationBody::Update {
                event: Revision::Changed,
                publication,
                items: items(),
                address,
                cancels: None,
                priority,
            },
            Some(UpdateEvent::Cancelled) => {
                let all_clear = revision.and_then(Publication::as_all_clear);
                let item = all_clear.map(|words| raw(&Item::new(self.catalog, self.viewer, &words)));
                let items = item.map(|json| vec![ListedItem::Rendered(Cow::Owned(json))]);
                let cancels = self.cancelled_title(alert.publication).map(str::to_owned);
                NotificationBody::Update { event: Revision::Cancelled, publication, items, address, cancels, priority }
            }
        }
    }

    /// As many items as fit, and at least one. Staff's publications come first, and members' get the room that is left.
    fn items(&self, keys: &[PublicationKey]) -> Vec<ListedItem<'a>> {
        let is_by_member = |key: PublicationKey| {
            self.catalog.publications.get(key).is_some_and(|each| self.catalog.member_author(each).is_some())
        };
        let (by_members, by_staff): (Vec<_>, Vec<_>) =
            keys.iter().copied().enumerate().partition(|(_, key)| is_by_member(*key));
        let (mut listed, mut bytes) = (Vec::with_capacity(keys.len()), 0);
        for (index, key) in by_staff.into_iter().chain(by_members) {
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
        self.item_of(key, self.recipient.publication(key))
    }

    fn item_of(&self, key: PublicationKey, readable: Option<&'a Publication>) -> ListedItem<'a> {
        match readable {
            Some(publication) => ListedItem::of(self.catalog, self.viewer, publication),
            None => ListedItem::Withdrawn(Withdrawn::new(self.catalog, key)),
        }
    }

    /// Returns `None` if the publication was withdrawn.
    pub fn recommendation(&self, likeness: &model::Likeness) -> Option<Recommendation> {
        let publication = self.publication(likeness.publication)?;
        Some(Recommendation::new(self.catalog, self.viewer, publication, likeness, self.now))
    }
}

#[derive(Serialize, ToSchema)]
pub struct InboxPage {
    #[schema(value_type = Vec<Notification>)]
    pub notifications: Placeholder,
    /// The value to send as `after` in the next call.
    pub next: u64,
    /// Some notifications that directly follow `after` have expired, or the inbox was rewound.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub gap: bool,
    /// The inbox was restored from a backup that is older than the cursor. `next` may then be below `after`.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub rewound: bool,
    /// The last `seq` in the inbox.
    pub last_seq: u64,
    /// The `seq` up to which the user has marked the inbox as read.
    pub read_seq: u64,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct ReadMark {
    /// Marks all notifications up to this `seq` as read. The mark never moves back.
    pub seq: u64,
}

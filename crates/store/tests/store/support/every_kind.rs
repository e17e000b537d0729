//! One of each kind of row and of notification, with the optional fields filled.

use std::sync::Arc;

use serde_json::json;
use waypost_model::*;

use super::rows::{self, id, second};

const USER: UserKey = UserKey(1);
const PLACE: PlaceKey = PlaceKey(2);
const SUBSCRIPTION: SubscriptionKey = SubscriptionKey(3);
const PUBLICATION: PublicationKey = PublicationKey(1);

fn ids() -> IdSet {
    [id("class"), id("café")].into_iter().collect()
}

fn listing() -> Listing {
    Listing { users: Some(IdSet::default()), groups: Some(ids()) }
}

fn attrs() -> Attrs {
    json!({"year": -30, "ratio": 0.1, "artists": ["Monet"], "frame": {"gilt": null}})
        .as_object()
        .unwrap()
        .clone()
        .into()
}

fn condition() -> Option<Condition> {
    Some(Condition::parse("me.clearance >= 3", Default::default()).unwrap())
}

/// All that a space loads, bar the inbox's head, which notifications imply.
pub fn loaded_rows() -> Vec<Row> {
    let (user, place, subscription) = (USER, PLACE, SUBSCRIPTION);
    let visits = vec![Visit { place, depth: 1, order: second(4), entered_at: Time(-1) }];
    let (reported_at, heard_at) = (Some(second(4)), Some(second(5)));
    let publications = [PUBLICATION].into_iter().collect();
    let record = PlaceRecord {
        name: Some("Hall".into()),
        kind: Some(id("gallery")),
        parent: Some(id("floor")),
        aliases: ids(),
        attrs: attrs(),
        audience: listing(),
    };
    let others = [
        rows::space(60.0),
        rows::clock(1, 2),
        Row::Place(Arc::new(PlaceRow { key: place, id: id("hall"), record, parent: Some(place), owner: Some(user) })),
        Row::Entity(Arc::new(EntityRow { key: Key(4), attribute: id("artists"), value: id("Monet"), attrs: attrs() })),
        publication(),
        Row::Grave(Arc::new(GraveRow { key: PublicationKey(2), id: id("gone"), deleted_at: second(3) })),
        Row::Commenter(PUBLICATION, user),
        Row::Appearance(AppearanceRow { subscription, user, place, at: second(6) }),
        Row::Position(PositionRow { user, named: Some(place), visits, reported_at, heard_at }),
        Row::Delivered(DeliveredRow { user, slot: 7, subscription, place, publications }),
        rows::read_mark(user.0, 1),
    ];
    others.into_iter().chain(people()).chain(subscriptions()).chain(answers()).collect()
}

fn people() -> [Row; 3] {
    let record = UserRecord {
        name: Some("Ann".into()),
        role: Role::Staff,
        groups: ids(),
        attrs: attrs(),
        timezone: Some("Europe/Berlin".into()),
        presence_ttl_s: Some(0.5),
    };
    let past = vec![PastStanding { until: second(2), role: Role::Member, groups: ids() }];
    let share =
        ShareRecord { public: true, with: listing(), only_in: Some(vec![id("hall")]), expires_at: Some(second(9)) };
    let (user, hash, only_in) = (USER, TokenHash([7; 32]), Some(vec![PLACE]));
    [
        Row::User(Arc::new(UserRow { key: user, id: id("ann"), record, past, past_known_from: Some(second(1)) })),
        Row::Token(Arc::new(TokenRow { key: Key(5), user, id: id("phone"), hash, created_at: second(1) })),
        Row::Share(Arc::new(ShareRow { key: Key(6), user, id: id("class"), record: share, only_in, expired: true })),
    ]
}

fn publication() -> Row {
    let record = PublicationRecord {
        topics: vec![id("art/oil")],
        title: Some("Nymphéas".into()),
        text: Some("Water".into()),
        attrs: attrs(),
        places: vec![id("hall")],
        audience: Audience { listing: listing(), policy: condition() },
        starts_at: Some(second(1)),
        expires_at: Some(second(99)),
        anonymous: true,
        track: true,
    };
    let source = Source {
        user: USER,
        id: id("ann"),
        groups: ids(),
        places: vec![SourcePlace { key: PLACE, owner: Some(USER), audience: listing() }],
        shares: vec![SourceShare { public: false, with: listing(), shows: vec![PLACE] }],
    };
    Row::Publication(Arc::new(PublicationRow {
        key: PUBLICATION,
        id: id("007"),
        record,
        places: vec![PLACE],
        source: Some(source),
        created_at: second(1),
        was_live: true,
        was_conditional: true,
    }))
}

fn subscriptions() -> impl Iterator<Item = Row> {
    let among = Some(vec![Scalar::Bool(true), Scalar::Number(1.5), Scalar::Text("Monet".into())]);
    let bounds = ValueBounds { among, min: Some(1), max: Some(9), top: Some(2) };
    let selects = [Select::Items, Select::Count, Select::CountOf(id("year")), Select::Values(id("artists"), bounds)];
    let content = selects.map(|select| {
        let topics = vec![TopicPattern::everything()];
        SubscriptionKind::Content(Arc::new(Selection { topics, filter: condition(), select }))
    });
    let presence = WatchKind::Presence { enter: true, exit: false };
    let occupancy = WatchKind::Occupancy { at_least: 3, reached: false, dropped: true };
    let watches = [
        (presence, PlaceSelector::Everywhere, Who::Everyone),
        (presence, PlaceSelector::Places(vec![id("hall")]), Who::Users(ids())),
        (occupancy, PlaceSelector::Kind(id("gallery")), Who::Group(id("class"))),
    ];
    let watches = watches.map(|(kind, at, who)| SubscriptionKind::Watch(WatchRecord { kind, at, who }));
    (10..).zip(content.into_iter().chain(watches)).map(|(key, kind)| {
        Row::Subscription(Arc::new(SubscriptionRow {
            key: SubscriptionKey(key),
            user: USER,
            id: id(&format!("subscription{key}")),
            record: SubscriptionRecord { kind, expires_at: Some(second(99)) },
            places: vec![PLACE],
            created_at: second(2),
        }))
    })
}

fn answers() -> impl Iterator<Item = Row> {
    let reported =
        Reported { user: USER, status: ReportStatus::Stale, places: vec![id("hall")], seq_before: 1, seq_after: 2 };
    let answers = [
        Remembered::Done,
        Remembered::Place(PLACE),
        Remembered::Publication(PUBLICATION),
        Remembered::Comment(CommentKey(8), id("comment")),
        Remembered::Token(id("phone"), TokenSeed([9; 32])),
        Remembered::Reported(reported),
        Remembered::Batch(vec![Ok(ReportStatus::Applied), Err(Refusal::invalid("/place", "unknown"))]),
    ];
    (20..).zip(answers).map(|(key, answer)| {
        let retry = Retry { key: [1; 16], call: [2; 16] };
        Row::Answer(Arc::new(AnswerRow { key: Key(key), caller: Some(USER), retry, at: second(3), answer }))
    })
}

pub fn notifications() -> Vec<Notification> {
    let place = || id("hall");
    let bodies = [
        Body::Items { place: None, total: 1001, items: [PUBLICATION].into_iter().collect() },
        Body::Count { place: place(), count: 30 },
        Body::clone(&rows::notification(1, "Monet").body),
        Body::Presence {
            event: PresenceEvent::Exit,
            user: id("bob"),
            place: place(),
            cause: Cause::Lost,
            occurred_at: second(1),
            duration_us: Some(5),
        },
        Body::Occupancy { event: OccupancyEvent::Dropped, place: place(), count: 0 },
        Body::Comment { publication: PUBLICATION, publication_id: id("007"), comment: CommentKey(8) },
    ];
    let number = |(seq, body)| Notification { seq, order: second(seq), subscription: None, body: Arc::new(body) };
    (1..).zip(bodies).map(number).collect()
}

//! One of each kind of row and of notification, with the optional fields filled.

use std::sync::Arc;

use serde_json::json;
use waypost_geo::{Point, Shape};
use waypost_model::*;

use super::rows::{self, id, second};

const USER: UserKey = UserKey(1);
const PLACE: PlaceKey = PlaceKey(2);
const SUBSCRIPTION: SubscriptionKey = SubscriptionKey(3);
const CHANNEL: ChannelKey = ChannelKey(30);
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

fn area() -> Area {
    Area(Shape::circle(Point { lon: 4.9, lat: 52.4 }, 30.0))
}

fn schedule() -> Option<Schedule> {
    let windows = vec![Window { days: 0b1_0001, from_minute: 1320, to_minute: 360 }];
    Some(Schedule { timezone: Some("Europe/Berlin".into()), windows })
}

/// All that a space loads, bar the inbox's head, which notifications imply.
pub fn loaded_rows() -> Vec<Row> {
    let (user, place) = (USER, PLACE);
    let record = PlaceRecord {
        name: Some("Hall".into()),
        kind: Some(id("gallery")),
        parent: Some(id("floor")),
        aliases: ids(),
        attrs: attrs(),
        audience: listing(),
        shape: Some(area()),
        level: Some(-1.5),
        exclusive: true,
        exit_margin_m: Some(10.0),
        settle_s: Some(30.0),
        expires_at: Some(second(99)),
    };
    let others = [
        rows::space(60.0),
        rows::clock(1, 2),
        Row::Place(Arc::new(PlaceRow {
            key: place,
            id: id("hall"),
            record,
            parent: Some(place),
            owner: Some(user),
            edits: Some(Box::new(PlaceEdits {
                parent_since: Some(second(1)),
                aliases_since: vec![(id("qr"), second(2))],
                shapes: vec![EarlierShape { until: second(3), shape: None, level: Some(1.0) }],
            })),
            lapsed: None,
        })),
        Row::Entity(Arc::new(EntityRow { key: Key(4), attribute: id("artists"), value: id("Monet"), attrs: attrs() })),
        publication(),
        Row::Tombstone(Arc::new(TombstoneRow {
            key: PublicationKey(2),
            id: id("gone"),
            deleted_at: second(3),
            author: Some(user),
        })),
        Row::Commenter(PUBLICATION, user, Some(140)),
        Row::Rating(RatingRow { user, publication: PUBLICATION, liked: true, at: second(1) }),
        Row::ProfileStart(InboxMark { user, seq: 1 }),
        Row::Analysed(second(2)),
        rows::read_mark(user.0, 1),
    ];
    others
        .into_iter()
        .chain(movements())
        .chain(people())
        .chain(subscriptions())
        .chain(answers())
        .chain(reach())
        .collect()
}

fn movements() -> [Row; 10] {
    let (user, place, subscription, at) = (USER, PLACE, SUBSCRIPTION, second(6));
    let held = HeldFix {
        fix: Fix { lon: 4.9, lat: 52.4, accuracy_m: Some(12.5), level: Some(2.0) },
        at,
        newer: Newer::Both,
        shapes: vec![place].into(),
        settling: vec![Settling {
            place,
            cause: Cause::Moved,
            occurred_at: second(5),
            received_at: at,
            is_passing: true,
        }],
        areas: vec![PUBLICATION],
        unseen: Default::default(),
    };
    let position = PositionRow {
        user,
        named: Some(place),
        visits: vec![Visit { place, depth: 1, order: second(4), entered_at: Time(-1), number: 2 }].into(),
        reported_at: Some(second(4)),
        heard_at: Some(second(5)),
        held: Some(held.clone()),
        named_since: Some(Time::MAX),
        timed_out: None,
        state: Some(Box::new(ReportState {
            stale_before: Some(at),
            seen_at: Some(at),
            is_stopped: true,
            last_fix: Some((held.fix, at)),
            jump: Some(Jump { fix: Fix { lon: 5.0, lat: 9.0, accuracy_m: None, level: None }, at, had_name: true }),
        })),
    };
    let dwell = Some(Dwell::Counting { by_server: at, by_reports: second(5) });
    let (publications, withheld) = ([PUBLICATION].into_iter().collect(), Some(Withheld::MaxPer));
    [
        Row::Position(Arc::new(position)),
        Row::Reporting(Arc::new(ReportingRow {
            user,
            clock_offsets: vec![(Some(id("phone")), -5)],
            problems: vec![ReportProblem {
                cause: ProblemCause::Jump,
                token: None,
                count: 2,
                first_received_at: at,
                received_at: at,
                at: Some(at),
                measure: Some(6000.0),
                last_applied_at: None,
            }],
        })),
        Row::Appearance(AppearanceRow { subscription, user, place, at, dwell }),
        Row::Delivered(DeliveredRow { user, slot: 7, subscription, place: Some(place), publications, withheld }),
        Row::Context(ContextRow { user, context: attrs() }),
        Row::VisitCount(VisitCountRow { user, place, count: 2, stamp: Some(at) }),
        Row::Repeat(RepeatRow { publication: PUBLICATION, user, stamp: at }),
        Row::Sent(SentRow { user, subscription, seq: 1, stamp: at }),
        Row::Dropped(DroppedRow { user, subscription, count: 3, latest: vec![PUBLICATION] }),
        Row::Near(subscription, user),
    ]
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
    let past = vec![PastAccess { until: second(2), role: Role::Member, groups: ids() }];
    let share =
        ShareRecord { public: true, with: listing(), only_in: Some(vec![id("hall")]), expires_at: Some(second(9)) };
    let (user, hash, only_in) = (USER, TokenHash([7; 32]), Some(vec![PLACE]));
    [
        Row::User(Arc::new(UserRow {
            key: user,
            id: id("ann"),
            record,
            past,
            past_known_from: Some(second(1)),
            origin: Some(Origin::Guest { active_at: second(2) }),
        })),
        Row::Token(Arc::new(TokenRow {
            key: Key(5),
            user,
            id: id("phone"),
            hash,
            created_at: second(1),
            record: None,
            ended: None,
        })),
        Row::Share(Arc::new(ShareRow {
            key: Key(6),
            user,
            id: id("class"),
            record: share,
            only_in,
            expired: true,
            by_service: None,
            paused: None,
            agreed_at: Some(vec![second(2)]),
        })),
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
        area: Some(area()),
        when: condition(),
        schedule: schedule(),
        repeat: Some(Repeat::Once),
        attachments: vec![id("photo")],
        comments: None,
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
        first_live: Some(second(2)),
        was_conditional: true,
        by_staff: None,
        made_at: Some(second(1)),
        ended: None,
        first_live_at: None,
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
    let presence = VisitsKind::Presence { enter: true, exit: false, cross: true, dwell: true, dwell_s: Some(60.0) };
    let occupancy = VisitsKind::Occupancy { at_least: 3, reached: false, dropped: true };
    let watches = [
        (presence, PlaceSelector::Everywhere, Who::Everyone),
        (presence, PlaceSelector::Places(vec![id("hall")]), Who::Users(ids())),
        (occupancy, PlaceSelector::Kind(id("gallery")), Who::Group(id("class"))),
    ];
    let watches = watches.map(|(kind, at, who)| SubscriptionKind::Visits(VisitsRecord { kind, at, who }));
    let proximity = SubscriptionKind::Proximity(ProximityRecord { who: Who::Everyone, within_m: 50.0 });
    let selection = Selection { topics: vec![TopicPattern::everything()], filter: condition(), select: Select::Items };
    let related = SubscriptionKind::Related(Arc::new(RelatedRecord { selection, threshold: Some(0.3) }));
    let scopes =
        [Scope::Here, Scope::Within(9.0), Scope::From(PlaceSelector::Kind(id("wing"))), Scope::FromArea(area())];
    let kinds = content.into_iter().chain(watches).chain([proximity, related]);
    (10..).zip(kinds.zip(scopes.into_iter().cycle())).flat_map(|(key, (kind, scope))| {
        let record = SubscriptionRecord {
            kind,
            expires_at: Some(second(99)),
            when: condition(),
            schedule: schedule(),
            max_per: Some(MaxPer { count: 2, window_s: 60.0 }),
            scope,
            channels: Some(ids()),
            repeat: Some(Repeat::AfterSeconds(5.0)),
        };
        let (id, key, places) = (id(&format!("subscription{key}")), SubscriptionKey(key), vec![PLACE]);
        let shared = SharedRow { key, id, record, places, created_at: second(2), who: Who::Users(ids()) };
        [Row::Subscription(Arc::new(shared.copy_for(USER))), Row::Shared(Arc::new(shared))]
    })
}

fn reach() -> [Row; 4] {
    let (user, at, secret) = (USER, second(1), || Secret("hush".into()));
    let address =
        Address::Webhook { url: "https://a.example".into(), secret: secret(), cloud_events: true, batch: Some(9) };
    let record = ChannelRecord { address, is_default: true, schedule: schedule(), unless_read_s: Some(60.0) };
    let state = ChannelState::Unverified { code: secret(), expires_at: at, tries_left: 5 };
    let channel = ChannelRow { key: CHANNEL, user, id: id("hook"), record, state, unsubscribe_key: secret() };
    let cursor = CursorRow {
        resend: Some(Stretch { after: 1, since: at, through: Some(2) }),
        trouble: Some(Trouble { since: at, tries: 3, next_try_at: second(9) }),
        last_error: Some((at, "refused".into())),
        ..CursorRow::new(&channel)
    };
    let file = || FileFacts { media_type: "image/png".into(), bytes: 99 };
    let record = AttachmentRecord {
        file: file(),
        image: Some(ImageFacts { width: 4, height: 3, thumbnail: file() }),
        is_screened: None,
    };
    let invitations = vec![Invitation { id: id("code"), hash: TokenHash([3; 32]), from: user, expires_at: at }];
    [
        Row::Channel(Arc::new(channel)),
        Row::Cursor(Arc::new(cursor)),
        Row::Attachment(Arc::new(AttachmentRow {
            key: Key(31),
            id: id("photo"),
            owner: Some(user),
            record,
            released_at: at,
        })),
        Row::Group(Arc::new(GroupRow {
            key: Key(32),
            id: id("~a"),
            name: Some("Us".into()),
            members: vec![user],
            invitations,
        })),
    ]
}

fn answers() -> impl Iterator<Item = Row> {
    let reported =
        Reported { user: USER, status: ReportStatus::Stale, places: vec![id("hall")], seq_before: 1, seq_after: 2 };
    let answers = [
        Remembered::Done,
        Remembered::Place(PLACE),
        Remembered::Publication(PUBLICATION),
        Remembered::Comment(CommentKey(8), id("comment"), Some(second(8))),
        Remembered::Token(id("phone"), TokenSeed([9; 32])),
        Remembered::Reported(reported),
        Remembered::Batch(vec![Ok(ReportStatus::Applied), Err(Refusal::invalid("/place", "unknown"))]),
    ];
    (20..).zip(answers).map(|(key, answer)| {
        let retry = Retry { key: [1; 16], call: [2; 16] };
        Row::Answer(Arc::new(AnswerRow { key: Key(key), caller: Some(USER), retry, stamp: second(3), answer }))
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
            last_seen_at: Some(second(0)),
        },
        Body::Occupancy { event: OccupancyEvent::Dropped, place: place(), count: 0 },
        Body::Comment { publication: PUBLICATION, publication_id: id("007"), comment: CommentKey(8) },
        Body::Passing { event: PassingEvent::Cross, user: id("bob"), place: place(), occurred_at: second(1) },
        Body::Proximity { event: ProximityEvent::Far, user: id("bob"), distance_m: Some(42.5) },
        Body::Update { event: UpdateEvent::Cancelled, publication: PUBLICATION, publication_id: id("007") },
        Body::Related(Likeness {
            publication: PUBLICATION,
            score: 0.5,
            because: vec!["kiln".into()],
            like: Some(PUBLICATION),
        }),
    ];
    let tracked = vec![([PUBLICATION].into_iter().collect(), Witnesses::Anyone)];
    let route = Arc::new(Route { channels: vec![CHANNEL].into(), tracked });
    let number = |(seq, body)| {
        let route = (seq % 2 == 1).then(|| route.clone());
        Notification {
            seq,
            order: second(seq),
            subscription: None,
            body: Arc::new(body),
            route,
            at: second(seq / 2 * 2),
        }
    };
    (1..).zip(bodies).map(number).collect()
}

//! Short ways to make rows and changes.

use std::sync::Arc;

use waypost_model::*;

pub fn id(text: &str) -> Id {
    Id::new(text).unwrap()
}

pub fn second(number: u64) -> Time {
    Time(number.cast_signed() * 1_000_000)
}

pub fn settings(inbox_retention_s: f64) -> SpaceRow {
    let record = SpaceRecord { inbox_retention_s, ..SpaceRecord::default() };
    SpaceRow {
        id: id("museum"),
        record,
        expired_before: Time::MIN,
        deleted: false,
        jwt: None,
        timeline: Default::default(),
    }
}

pub fn space(inbox_retention_s: f64) -> Row {
    Row::Space(Arc::new(settings(inbox_retention_s)))
}

pub fn deleted_space() -> Row {
    Row::Space(Arc::new(SpaceRow { deleted: true, ..settings(1e9) }))
}

pub fn clock(last_user: u64, last_publication: u64) -> Row {
    Row::Clock(ClockRow { order: second(1 << 32), last_user, last_publication, ..ClockRow::default() })
}

pub fn user(key: u64, name: &str) -> Row {
    let record = UserRecord { name: Some(name.into()), ..UserRecord::default() };
    let id = id(&format!("user{key}"));
    Row::User(Arc::new(UserRow {
        key: UserKey(key),
        id,
        record,
        past: Vec::new(),
        past_known_from: None,
        origin: None,
    }))
}

/// What the engine writes of the user's own rows.
pub fn delete_user(key: u64) -> [Change; 4] {
    [RowKey::Position, RowKey::ReadMark, RowKey::InboxHead, RowKey::User].map(|row| Change::Delete(row(UserKey(key))))
}

pub fn publication(key: u64, text: &str) -> Row {
    Row::Publication(Arc::new(PublicationRow {
        key: PublicationKey(key),
        id: id(&format!("publication{key}")),
        record: PublicationRecord { text: Some(text.into()), ..PublicationRecord::default() },
        places: Vec::new(),
        source: None,
        created_at: second(key),
        first_live: Some(second(key)),
        was_conditional: false,
        by_staff: None,
        made_at: None,
        ended: None,
        first_live_at: None,
    }))
}

pub fn delete_publication(key: u64) -> Change {
    Change::Delete(RowKey::Publication(PublicationKey(key)))
}

pub fn position(user: u64, place: u64) -> Row {
    let visits =
        vec![Visit { place: PlaceKey(place), depth: 1, order: second(1), entered_at: second(1), number: 1 }].into();
    Row::Position(Arc::new(PositionRow { named: Some(PlaceKey(place)), visits, ..PositionRow::nowhere(UserKey(user)) }))
}

pub fn inbox_head(user: u64, seq: u64) -> Row {
    Row::InboxHead(InboxMark { user: UserKey(user), seq })
}

pub fn read_mark(user: u64, seq: u64) -> Row {
    Row::ReadMark(InboxMark { user: UserKey(user), seq })
}

pub fn comment(publication: u64, key: u64, writer: u64, text: &str) -> Row {
    Row::Comment(Arc::new(CommentRow {
        publication: PublicationKey(publication),
        key: CommentKey(key),
        id: id(&format!("comment{key}")),
        writer: Some(UserKey(writer)),
        text: text.into(),
        at: None,
    }))
}

pub fn receipt(publications: &[u64], user: u64, seq: u64, witnesses: Witnesses) -> Change {
    let publications = publications.iter().copied().map(PublicationKey).collect();
    Change::Receive(publications, Receipt { user: UserKey(user), seq, witnesses, outcome: None })
}

/// It is made at second `seq`.
pub fn notification(seq: u64, text: &str) -> Notification {
    let values = vec![ValueCount { value: Scalar::Text(text.into()), count: seq }];
    let body = Arc::new(Body::Values { place: id("hall"), of: id("artists"), total: 1, values });
    Notification { seq, order: second(seq), subscription: Some(id("art")), body, route: None, at: second(seq / 2) }
}

pub fn notify(user: u64, notification: Notification) -> Change {
    Change::Notify(Notice { user: UserKey(user), notification })
}

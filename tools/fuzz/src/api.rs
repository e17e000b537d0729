//! The API's and the gateways' parsers. Each reads and checks as its route does, with the default limits.

use std::sync::LazyLock;

use bytes::Bytes;
use serde::Deserialize;
use waypost_api::{
    Limits,
    common::{
        json,
        page::{Paging, checked_limit},
        values::WireTime,
    },
    fields::timing,
    frames::{ClientFrame, ServerFrame},
    import::{CollectionChoices, PlacesChoices},
    locations::{batch, location::ReportFields},
    records::{
        channel::ChannelFields,
        comment::CommentFields,
        place::PlaceFields,
        publication::PublicationFields,
        space::SpaceFields,
        subscription::SubscriptionFields,
        user::{ShareFields, UserFields},
    },
    search::{query::QueryFields, recommendation::RecommendationParams},
};
use waypost_engine::{Query, Report};
use waypost_gateways::{
    phones::{self, Readings},
    trackers,
};
use waypost_model::{
    ChannelRecord, Id, PlaceRecord, PublicationRecord, Refusal, Schedule, ShareRecord, SpaceRecord, SubscriptionRecord,
    Time, UserRecord, Who,
};

static LIMITS: LazyLock<Limits> = LazyLock::new(Limits::default);

fn parse<'a, T: Deserialize<'a>>(body: &'a [u8]) -> Result<T, Refusal> {
    json::parse(body, LIMITS.max_nesting)
}

/// The body of a socket's message, or else the reply that refuses it.
pub fn frame(message: &[u8]) -> Result<Option<&str>, Vec<u8>> {
    let (id, frame) = ClientFrame::read(message, LIMITS.max_nesting);
    let reply = |refusal| Bytes::from(ServerFrame::reply(id, Err(refusal))).into();
    frame.map(|frame| frame.body.map(|body| body.get())).map_err(reply)
}

pub fn channel(body: &[u8]) -> Result<ChannelRecord, Refusal> {
    parse::<ChannelFields>(body)?.checked("https://ntfy.example")
}

pub fn comment(body: &[u8]) -> Result<String, Refusal> {
    parse::<CommentFields>(body)?.checked()
}

pub fn place(body: &[u8]) -> Result<PlaceRecord, Refusal> {
    parse::<PlaceFields>(body)?.checked()
}

pub fn publication(body: &[u8]) -> Result<PublicationRecord, Refusal> {
    parse::<PublicationFields>(body)?.checked(&LIMITS)
}

pub fn query(body: &[u8]) -> Result<Query, Refusal> {
    parse::<QueryFields>(body)?.checked(&LIMITS).map(|(query, ..)| query)
}

pub fn report(body: &[u8]) -> Result<Report, Refusal> {
    parse::<ReportFields>(body)?.checked(Id::from_static("ann")).map(|(report, _)| report)
}

/// It panics if the fast way reads a batch differently from the slow way.
pub fn reports(body: &[u8]) -> Result<Vec<Report>, Refusal> {
    let slow = batch::read_each_alone(body, &LIMITS);
    if let Some(fast) = batch::read_in_one_pass(body, &LIMITS) {
        assert_eq!(format!("{fast:?}"), format!("{slow:?}"));
    }
    slow?.into_iter().collect()
}

pub fn share(body: &[u8]) -> Result<ShareRecord, Refusal> {
    parse::<ShareFields>(body)?.checked()
}

pub fn space(body: &[u8]) -> Result<SpaceRecord, Refusal> {
    parse::<SpaceFields>(body)?.checked(waypost_delivery::check_templates)
}

pub fn subscription(body: &[u8]) -> Result<SubscriptionRecord, Refusal> {
    parse::<SubscriptionFields>(body)?.checked(&LIMITS)
}

pub fn shared_subscription(body: &[u8]) -> Result<(SubscriptionRecord, Who), Refusal> {
    parse::<SubscriptionFields>(body)?.checked_as_shared(&LIMITS)
}

pub fn show_subscription(record: &SubscriptionRecord) -> serde_json::Result<Vec<u8>> {
    serde_json::to_vec(&SubscriptionFields::from(record))
}

pub fn user(body: &[u8]) -> Result<UserRecord, Refusal> {
    parse::<UserFields>(body).map(UserRecord::from)
}

/// Whether some route takes it, of those that do more with a query string than deserialise it.
pub fn takes_query_string(text: &str) -> bool {
    [
        json::parse_query(text).and_then(|paging: Paging| checked_limit(paging.limit).and(paging.after_id())).is_ok(),
        json::parse_query(text).and_then(|wish: RecommendationParams| wish.checked(&LIMITS)).is_ok(),
        json::parse_query(text).and_then(|choices: CollectionChoices| choices.options()).is_ok(),
        json::parse_query(text).and_then(|choices: PlacesChoices| choices.options()).is_ok(),
    ]
    .contains(&true)
}

pub fn time(text: &str) -> Option<Time> {
    serde_json::from_value(text.into()).ok().map(|WireTime(time)| time)
}

pub fn show_time(time: Time) -> serde_json::Result<serde_json::Value> {
    serde_json::to_value(WireTime(time))
}

pub fn schedule(body: &[u8]) -> Result<Schedule, Refusal> {
    parse::<timing::Schedule>(body)?.checked()
}

pub fn show_schedule(schedule: &Schedule) -> serde_json::Result<Vec<u8>> {
    serde_json::to_vec(&timing::Schedule::from(schedule))
}

/// With the token that it carries.
pub fn osmand(query: &str, body: &[u8]) -> (Option<String>, Vec<Report>) {
    let message = phones::osmand::Message::new(query, body, LIMITS.max_nesting);
    (message.token().map(str::to_owned), sound(message.readings()))
}

pub fn overland(body: &[u8]) -> Vec<Report> {
    sound(phones::overland::read(body, LIMITS.max_nesting))
}

pub fn owntracks(body: &[u8]) -> Vec<Report> {
    sound(phones::owntracks::read(body, LIMITS.max_nesting))
}

pub fn plain(body: &[u8]) -> Vec<Report> {
    trackers::plain::read(body, LIMITS.max_nesting, None)
        .into_iter()
        .flatten()
        .flat_map(|(_, each)| sound(each))
        .collect()
}

pub fn traccar(query: &str) -> Vec<Report> {
    sound(vec![trackers::traccar::TraccarMessage::from_query(query, LIMITS.max_nesting).reading()])
}

fn sound(readings: Readings) -> Vec<Report> {
    phones::reports(readings, &Id::from_static("ann"), None, waypost_model::Time(1_600_000_000_000_000)).0
}

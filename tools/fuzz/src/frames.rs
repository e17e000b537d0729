//! A socket's frames, and the bodies that they and HTTP carry. Whatever is accepted must be storable.

use crate::api;
use minicbor::{Decode, Encode};
use serde_json::Value;
use waypost_model::Refusal;

use crate::{Parser, records::assert_storable, texts};

pub const PARSERS: &[Parser] = &[
    Parser { check: frame, seeds: || texts(FRAMES) },
    Parser { check: subscription, seeds: || texts(SUBSCRIPTIONS) },
    Parser { check: |body| stored(api::shared_subscription(body)), seeds: || texts(&[r#"{"for":{"group":"g"}}"#]) },
    Parser { check: |body| stored(api::publication(body)), seeds: || texts(PUBLICATIONS) },
    Parser { check: |body| stored(api::place(body)), seeds: || texts(&[PLACE]) },
    Parser { check: |body| stored(api::report(body)), seeds: || texts(REPORTS) },
    Parser { check: |body| stored(api::reports(body)), seeds: || texts(&[BATCH]) },
    Parser { check: |body| stored(api::channel(body)), seeds: || texts(CHANNELS) },
    Parser { check: |body| stored(api::space(body)), seeds: || texts(&[SPACE]) },
    Parser { check: |body| stored(api::user(body)), seeds: || texts(&[USER]) },
    Parser { check: |body| stored(api::share(body)), seeds: || texts(&[SHARE]) },
    Parser { check: |body| stored(api::comment(body)), seeds: || texts(&[r#"{"text":"Hi"}"#]) },
    Parser { check: |body| accepted(api::query(body)).map(drop), seeds: || texts(&[QUERY]) },
    Parser {
        check: |text| api::takes_query_string(str::from_utf8(text).ok()?).then_some(()),
        seeds: || texts(QUERY_STRINGS),
    },
];

const FRAMES: &[&str] = &[
    r#"{"op":"auth","id":"a","token":"t"}"#,
    r#"{"op":"listen","id":1,"user":"me","after":7,"marks":true}"#,
    r#"{"op":"report","key":"k","body":{"place":"hall","context":{"a":[1]}}}"#,
    r#"{"op":"unpublish","id":2.5,"publication":"p","notify":true}"#,
];
const SUBSCRIPTIONS: &[&str] = &[
    r#"{"type":"content","topic":["a/+","b/#"],"filter":"n > 1","select":{"as":"values","of":"x","among":["a",1,true],
        "min":1,"max":9,"top":3},"within_m":50,"channels":["c"],"expires_at":"2031-05-04T10:00:00Z"}"#,
    r#"{"type":"content","from":{"geometry":{"type":"Point","coordinates":[1,2]},"radius_m":5},"repeat":{"after_s":9},
        "max_per":{"count":2,"window_s":60},"schedule":{"timezone":"UTC","windows":[{"days":["mon"],
        "from":"09:00"}]}}"#,
    r#"{"type":"presence","at":{"kind":"room"},"who":{"users":["bo"]},"on":["enter","dwell"],"dwell_s":5,
        "when":"me.a = 1"}"#,
    r#"{"type":"occupancy","at":{"places":["hall"]},"at_least":3,"on":["reached"]}"#,
    r#"{"type":"proximity","who":{"group":"g"},"within_m":20}"#,
    r#"{"type":"related","topic":"a","threshold":0.5}"#,
];
const PUBLICATIONS: &[&str] = &[
    r#"{"topics":["a/b"],"title":"T","text":"é","attrs":{"a":{"z":1,"b":[-0.0,1e308]}},"attachments":["f"],
        "places":["hall"],
        "audience":{"users":["bo"],"groups":["g"],"where":"me.a = 1"},"repeat":"once","anonymous":true,"track":true}"#,
    r#"{"topics":["a"],"area":{"geometry":{"type":"LineString","coordinates":[[1,2],[3,4]]},"radius_m":5},
        "when":"context.a = 1","starts_at":"2031-05-04T10:00:00Z","expires_at":"9999-12-31T00:00:00Z"}"#,
];
const PLACE: &str = r#"{"name":"N","kind":"room","parent":"p","aliases":["a"],"attrs":{"a":{}},
    "audience":{"users":["u"]},
    "geometry":{"type":"Polygon","coordinates":[[[0,0],[4,0],[4,4],[0,0]]]},"level":1,"exit_margin_m":2,"settle_s":3}"#;
const REPORTS: &[&str] = &[
    r#"{"alias":"a","lat":1,"lon":2,"accuracy_m":3,"level":0,"context":{"a":null},"at":"2031-05-04T10:00:00Z",
        "after":1}"#,
    r#"{"gone":true}"#,
];
const BATCH: &str = r#"{"reports":[{"user":"a","place":"hall"},{"user":"b","lat":1,"lon":2,"context":{"a":{"b":1}}}]}"#;
const CHANNELS: &[&str] = &[
    r#"{"type":"webhook","url":"https://a.example","secret":"whsec_","cloud_events":true,"batch":5,"unless_read_s":9}"#,
    r#"{"type":"webpush","endpoint":"https://a.example","keys":{"p256dh":"a","auth":"b"},"expirationTime":null}"#,
    r#"{"type":"ntfy","topic":"t","token":"k","default":true}"#,
];
const SPACE: &str = r#"{"timezone":"Europe/Berlin","max_accuracy_m":50,"guests":true,"guest_idle_s":60,
    "templates":{"item":{"title":"{title}[ in {place}] \\{","line":"{text}"}},
    "topic_rules":[{"topic":"a/#","groups":["g"]}]}"#;
const USER: &str =
    r#"{"name":"Ann","role":"staff","groups":["g"],"attrs":{"a":1},"timezone":"UTC","presence_ttl_s":9}"#;
const SHARE: &str = r#"{"groups":["g"],"users":["u"],"only_in":["hall"],"expires_at":"2031-05-04T10:00:00Z"}"#;
const QUERY: &str =
    r#"{"topic":"a/#","filter":"n = 1","at":{"kind":"room"},"select":{"as":"items"},"limit":5,"cursor":"MQ"}"#;
const QUERY_STRINGS: &[&str] = &[
    "limit=5&cursor=ImEi",
    "topic=a%2F%23&filter=n+%3D+1&place=hall&variety=0.5",
    "id_from=a&kind=room&radius_m=5&attr=b&encoding=latin1&merge=true",
];

/// A refusal may quote a little of what it refuses.
const MAX_DETAIL_CHARS: usize = 1500;

fn accepted<T>(outcome: Result<T, Refusal>) -> Option<T> {
    if let Err(refusal) = &outcome {
        let is_pointer = refusal.pointer.as_ref().is_none_or(|pointer| pointer.is_empty() || pointer.starts_with('/'));
        let is_short = refusal.detail.chars().count() <= MAX_DETAIL_CHARS;
        assert!(is_pointer && is_short && (400..500).contains(&refusal.code.status()), "{refusal:?}");
    }
    outcome.ok()
}

fn stored<T: Encode<()> + for<'b> Decode<'b, ()>>(outcome: Result<T, Refusal>) -> Option<()> {
    accepted(outcome).map(|record| assert_storable(&record))
}

fn frame(message: &[u8]) -> Option<()> {
    match api::frame(message) {
        Ok(body) => {
            stored(api::report(body.unwrap_or_default().as_bytes()));
            Some(())
        }
        Err(reply) => {
            assert_eq!(serde_json::from_slice::<Value>(&reply).expect("a reply is JSON")["type"], "reply");
            None
        }
    }
}

fn subscription(body: &[u8]) -> Option<()> {
    let record = accepted(api::subscription(body))?;
    assert_storable(&record);
    let shown = api::show_subscription(&record).expect("a subscription can be shown");
    assert_eq!(api::subscription(&shown).as_ref().ok(), Some(&record), "{}", shown.escape_ascii());
    Some(())
}

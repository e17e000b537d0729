//! A cataloguer's dates, and the API's times and schedules.

use crate::api;
use waypost_model::Time;

use crate::{Parser, texts};

pub const PARSERS: &[Parser] = &[
    Parser { check: catalogued, seeds: || texts(CATALOGUED) },
    Parser { check: time, seeds: || texts(TIMES) },
    Parser { check: schedule, seeds: || texts(SCHEDULES) },
];

const CATALOGUED: &[&str] = &[
    "c. 1570–75",
    "late 19th-early 20th century",
    "Ming dynasty (1368–1644), second half of the 16th century",
    "2nd millennium BCE - 30 A.D.",
    "May 4, 1931 (printed 1950s?)",
    "before 1900; after 12/03/1850",
];

const TIMES: &[&str] =
    &["2031-05-04T10:00:00.25+02:00", "9999-12-31T23:59:59Z", "0000-01-01T00:00:00Z", "1969-12-31 23:59:59.9999999z"];

/// Each begins with four bytes for the time.
const SCHEDULES: &[&str] = &[
    r#"aaaa{"timezone":"Europe/Berlin","windows":[{"days":["sat","sun"],"from":"22:00","to":"02:30"},{"to":"24:00"}]}"#,
    r#"zzzz{"windows":[{"days":["mon"]}]}"#,
];

fn catalogued(input: &[u8]) -> Option<()> {
    let years = waypost_import::collection::read_date(str::from_utf8(input).ok()?)?;
    assert!(years.from <= years.to, "{years:?}");
    Some(())
}

fn time(input: &[u8]) -> Option<()> {
    let time = api::time(str::from_utf8(input).ok()?)?;
    let shown = api::show_time(time).expect("a time can be shown");
    assert_eq!(shown.as_str().and_then(api::time), Some(time), "{shown}");
    Some(())
}

fn schedule(input: &[u8]) -> Option<()> {
    // A zone whose clocks change by half an hour.
    const OWNERS_ZONE: &str = "Australia/Lord_Howe";
    let (second, body) = input.split_first_chunk()?;
    let (now, schedule) = (Time(i64::from(u32::from_be_bytes(*second)) * 1_000_000), api::schedule(body).ok()?);
    let shown = api::show_schedule(&schedule).expect("a schedule can be shown");
    assert_eq!(api::schedule(&shown).ok().as_ref(), Some(&schedule));

    let turn = schedule.next_turn(now, OWNERS_ZONE).expect("a schedule has a window");
    assert!(turn > now);
    for before in [Time(now.0.midpoint(turn.0)), Time(turn.0 - 1)] {
        assert_eq!(schedule.is_open(before, OWNERS_ZONE), schedule.is_open(now, OWNERS_ZONE), "{now} and {before}");
    }
    Some(())
}

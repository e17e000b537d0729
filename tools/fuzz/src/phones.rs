//! What stock phone apps and trackers send.

use crate::api;
use waypost_engine::Report;
use waypost_geo::Point;

use crate::{Parser, halves, records::assert_storable, texts};

pub const PARSERS: &[Parser] = &[
    Parser { check: osmand, seeds: || texts(OSMAND) },
    Parser { check: |body| check(api::overland(body)), seeds: || texts(OVERLAND) },
    Parser { check: |body| check(api::owntracks(body)), seeds: || texts(OWNTRACKS) },
    Parser { check: |query| check(api::traccar(str::from_utf8(query).ok()?)), seeds: || texts(TRACCAR) },
    // Its `context` may hold any value.
    Parser { check: |body| api::plain(body).iter().map(assert_storable).reduce(|(), ()| ()), seeds: || texts(PLAIN) },
];

/// A query string, and then a body.
const OSMAND: &[&str] = &[
    "id=t&lat=48.8&lon=2.3&timestamp=1600000000&accuracy=5&speed=3&speed_unit=mph&bearing=90&valid=true",
    "deviceid=t\x0clocation=1,2&timestamp=2020-09-13+14:26:40+02:00&wifi=a:b:c:d:e:f,-60&wifi=00-11-22-33-44-55",
    "\x0c{\"device_id\":\"t\",\"location\":{\"timestamp\":\"2020-09-13T12:26:40.000Z\",\
     \"coords\":{\"latitude\":1,\"longitude\":2,\"accuracy\":5,\"speed\":-1,\"heading\":360}}}",
];

const OVERLAND: &[&str] = &[r#"{"locations":[{"geometry":{"coordinates":[2.3,48.8]},"properties":{"wifi":"Café",
    "timestamp":"2020-09-13T05:26:40-0700","horizontal_accuracy":5,"speed":1,
    "course":9}},{"properties":{"type":"trip"}}]}"#];

const OWNTRACKS: &[&str] = &[
    r#"{"_type":"location","lat":48.8,"lon":"2.3","tst":1600000000,"acc":5,"vel":3,"cog":9,
        "BSSID":"a:b:c:d:e:f","ssid":"x"}"#,
    r#"{"_type":"beacon","uuid":"CA271EAE-5FA8","major":1,"minor":2,"tst":1600000000000}"#,
];

const TRACCAR: &[&str] = &[r#"uniqueId=1&latitude=1.5&longitude=2&valid=true&fixTime=1600000000000&speed=3&course=9
&deviceTime=1600000001000&accuracy=5&attributes={"batteryLevel":80,"ignition":true,"motion":false}"#];

const PLAIN: &[&str] = &[r#"[{"device":1,"lat":1,"lon":"2","at":1600000000,"battery":5,"context":{"door":[1]}}]"#];

fn osmand(input: &[u8]) -> Option<()> {
    let (query, body) = halves(input);
    let (token, reports) = api::osmand(str::from_utf8(query).ok()?, body);
    check(reports).and(token).map(drop)
}

fn check(reports: Vec<Report>) -> Option<()> {
    for report in &reports {
        assert_storable(report);
        assert!(report.at.is_none_or(|at| at.0.checked_mul(4).is_some()), "{report:?}");
        if let Some(fix) = report.fix {
            let is_accuracy = fix.slack_m().is_finite() && fix.slack_m() >= 0.0;
            assert!(is_accuracy && Point::new(fix.lon, fix.lat).is_ok(), "{report:?}");
        }
        let mut measures = report
            .context
            .as_map()
            .into_iter()
            .flat_map(|context| context.values())
            .filter(|value| !value.is_boolean());
        assert!(measures.all(|measure| measure.as_f64().is_some_and(|measure| measure >= 0.0)), "{report:?}");
    }
    reports.first().map(drop)
}

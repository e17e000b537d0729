//! A filter, and then the values of its names as a JSON object.

use std::sync::LazyLock;

use serde_json::{Value as Json, json};
use waypost_filter::{
    Filter, Limits, Value,
    index::{Index, Offer},
};
use waypost_model::Condition;

use crate::{Parser, halves, texts};

pub const PARSERS: &[Parser] = &[Parser { check, seeds: || texts(SEEDS) }];

/// For an input that has no values of its own.
static USUAL_VALUES: LazyLock<Json> = LazyLock::new(|| {
    json!({
        "a": ["Ada", 2, null, [true], {}], "b": true, "d": "2031-05-04", "n": 3.5, "s": "Café oil, Straße",
        "t": "2031-05-04T10:00:00.25+02:00", "p": {"type": "Point", "coordinates": [2, 3]},
        "g": {"type": "Polygon", "coordinates": [[[0, 0], [4, 0], [4, 4], [0, 4], [0, 0]]]},
    })
});

const SEEDS: &[&str] = &[
    "n >= 1 AND n < 9 AND (s = 'it''s' OR NOT b = TRUE) AND \"on view\" IS NOT NULL",
    "-n ^ 2 * 3 / .5 + 7 DIV 2 - 1e6 % 4 NOT BETWEEN 1 AND SIZE(a)",
    r"CASEI(ACCENTI(s)) LIKE CASEI('c_fe%\%') OR HAS_WORDS(s, 'oil CAFE') OR a IN ('Ada', 2, n)",
    "A_CONTAINS(a, ('Ada', 2)) AND A_OVERLAPS((1, (2, 3)), a) OR A_EQUALS(a, ()) OR A_CONTAINEDBY(n, a)",
    "t > TIMESTAMP('2031-05-04T10:00:00.123456789Z') OR d = DATE('2031-05-04')",
    "T_DURING(INTERVAL(d, t), INTERVAL('1950-01-01', '..')) OR T_MEETS(t, DATE('9999-12-31'))",
    "S_WITHIN(p, BBOX(170, -4, 3, 49)) AND S_TOUCHES(g, LINESTRING Z (4 0 1, 9 9 1))",
    "S_OVERLAPS(g, MULTIPOLYGON(((1 1, 6 6, 6 1, 1 6, 1 1), (2 3, 3 3, 2 4, 2 3)), ((5 5, 7 5, 7 7, 5 5))))",
    "S_EQUALS(POLYGON((0 0, 5 0, 5 5, 0 0)), GEOMETRYCOLLECTION(POINT(2 3), MULTIPOINT((1 1)), POLYGON EMPTY))",
    "S_CROSSES(MULTILINESTRING((0 0, 5 5), (1 4, 4 1, 1 1)), POLYGON((1 1, 3 1, 3 3, 1 3, 1 1)))",
    "me.id = source.id AND pub.topics = 'x' AND context.budget > visit.count AND place.kind <> me.x",
    "x LIKE y AND z BETWEEN -1 AND 2\x0c{\"x\": [\"abab\"], \"y\": \"%a_\", \"z\": 1e-3}",
    "S_CONTAINS(x, y)\x0c{\"x\": {\"type\": \"MultiPolygon\", \"coordinates\": [[[[0,0],[4,0],[4,4],[0,0]]]]}, \
     \"y\": {\"type\": \"GeometryCollection\", \"geometries\": [{\"type\": \"LineString\", \
     \"coordinates\": [[2,1],[3,1]]}]}}",
];

fn check(input: &[u8]) -> Option<()> {
    let (text, values) = halves(input);
    let (text, values) = (str::from_utf8(text).ok()?, waypost_json::from_slice::<Json>(values).ok());
    let values = values.as_ref().unwrap_or(&USUAL_VALUES);
    let filter = match Filter::parse(text, Limits::default()) {
        Ok(filter) => filter,
        Err(error) => {
            assert!((1..=text.chars().count() + 1).contains(&error.position), "{error}");
            return None;
        }
    };
    let value = |index: usize| Value::from(&values[&filter.names()[index].name]);
    let (holds, failure) = (filter.holds(&value), filter.failure(&value));
    assert_eq!(holds, failure.is_none());
    if let Some(failure) = failure {
        let part = Filter::parse(&text[failure.span], Limits::default()).expect("the part to blame is a filter");
        assert!(!part.holds(&|index| Value::from(&values[&part.names()[index].name])), "the part to blame holds");
    }

    let mut index = Index::default();
    let handle = index.insert(filter.needs(&|_| true), ());
    let found = index.search(|(name, aspect)| Offer::of(&value(*name), *aspect));
    let is_certain = found.first().map(|found| found.is_certain);
    assert!(if holds { is_certain.is_some() } else { is_certain != Some(true) }, "the index disagrees");
    assert!(index.remove(handle).is_some() && index.is_empty());
    <Condition>::parse(text, Limits::default()).ok().map(drop)
}

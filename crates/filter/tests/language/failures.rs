//! Which part of a filter is blamed, and how the values that it read are shown.

use serde_json::json;
use waypost_filter::{Filter, Limits, Value};

use crate::check::failure;

#[test]
fn the_smallest_part_is_blamed() {
    let values = json!({"a": 1, "é": 2});
    let cases: [(&str, &str, &[&str]); 9] = [
        (" é = 1 ", "é = 1", &["é"]),
        ("é = 2 AND a = 2 AND a = 3", "a = 2", &["a"]),
        ("missing = 1 AND a = 2", "missing = 1", &["missing"]),
        ("a = 1 AND (é = 2 AND ((é + a) < \"é\"))", "(é + a) < \"é\"", &["é", "a"]),
        ("a = 1 AND (é = 1 OR a = 1 AND a = 2)", "é = 1 OR a = 1 AND a = 2", &["é", "a"]),
        ("a = 1 AND NOT (é = 2 AND TRUE)", "NOT (é = 2 AND TRUE)", &["é"]),
        ("é = 2 AND a NOT IN (1)", "a NOT IN (1)", &["a"]),
        ("a = 1 AND A_EQUALS(a, 2)", "A_EQUALS(a, 2)", &["a"]),
        ("a = 1 AND FALSE AND é = 2", "FALSE", &[]),
    ];
    for (text, part, names) in cases {
        let filter = Filter::parse(text, Limits::default()).unwrap();
        let found = failure(&filter, &values).unwrap();
        let read: Vec<_> = found.names.iter().map(|index| filter.names()[*index].name.as_str()).collect();
        assert_eq!((&text[found.span], &read[..]), (part, names));
    }
}

#[test]
fn whole_numbers_are_shown_without_decimals() {
    let json = json!([2.0, -0.0, -2.5, 1e300, "x", true, null, {"k": [3.0]}]);
    assert_eq!(Value::from(&json).to_json(), json!([2, 0, -2.5, 1e300, "x", true, null, {"k": [3]}]));
    assert_eq!(Value::List(vec![Value::Number(7.0), Value::Number(f64::NAN)]).to_json().to_string(), "[7,null]");
}

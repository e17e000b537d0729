//! How names are written, and what the caller is told of them.

use serde_json::json;
use waypost_filter::{Filter, Limits, Value};

use crate::check::Outcome::*;
use crate::check::check;

#[test]
fn plain_names_are_case_sensitive() {
    let cases = [
        ("year = 1", True),
        ("Year = 1", Null),
        ("a.b = 2", True),
        ("dc:title = 3", True),
        ("_größe2 = 4", True),
        ("作者 = 5", True),
        ("android = 6", True),
    ];
    check(&json!({"year": 1, "a.b": 2, "dc:title": 3, "_größe2": 4, "作者": 5, "android": 6}), &cases);
}

#[test]
fn a_function_name_alone_is_a_name() {
    let cases =
        [("size = SIZE(size)", True), ("date = 'x' AND date LIKE 'x'", True), ("point = z AND point IN (2)", True)];
    check(&json!({"size": 1, "date": "x", "point": 2, "z": 2}), &cases);
}

#[test]
fn quotes_make_anything_a_name() {
    let cases = [
        (r#""year" = year"#, True),
        (r#""on view" = TRUE"#, True),
        (r#""in" IN (2)"#, True),
        (r#""1st-(it's)" = 3"#, True),
        (r#""TRUE" IS NULL"#, True),
    ];
    check(&json!({"year": 1, "on view": true, "in": 2, "1st-(it's)": 3}), &cases);
}

#[test]
fn names_are_listed_once_with_their_first_position() {
    let filter = Filter::parse(r#"é = 'b' OR "me.id" = é OR SIZE(c) IN (me.id)"#, Limits::default()).unwrap();
    let names: Vec<_> = filter.names().iter().map(|used| (used.name.as_str(), used.position)).collect();
    assert_eq!(names, [("é", 1), ("me.id", 12), ("c", 32)]);
}

#[test]
fn a_caller_may_give_any_kind_of_list() {
    let text = "a = 'y' AND a IN ('y') AND a LIKE 'y' AND SIZE(a) = 2 AND A_EQUALS(a, ('y', 'x'))";
    let filter = Filter::parse(text, Limits::default()).unwrap();
    let (items, json) = (["x".into(), "y".into()], json!(["x", "y"]));
    for list in [Value::List(items.to_vec()), Value::BorrowedList(&items), Value::from(&json)] {
        assert!(filter.holds(&|_| list.clone()), "{list:?}");
    }
}

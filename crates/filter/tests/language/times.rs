//! Dates, timestamps, intervals and the temporal functions.

use serde_json::json;

use crate::check::Outcome::*;
use crate::check::check;

#[test]
fn text_is_read_as_the_type_that_it_is_compared_with() {
    let values = json!({
        "day": "2031-05-04", "at": "2031-05-04T10:00:00.250000Z", "local": "2031-05-04T10:00:00",
        "east": "2031-05-05T01:00:00+02:00", "days": ["2031-05-04", "2031-06-01"], "old": "1969-12-31T23:59:59Z",
    });
    let cases = [
        ("day = DATE('2031-05-04')", True),
        ("DATE('2031-05-03') < day", True),
        ("day < DATE('2031-05-03')", False),
        ("day < DATE('9999-12-31')", True),
        ("at = DATE('2031-05-04')", True),
        ("at > DATE('2031-05-04')", False),
        ("old = DATE('1969-12-31')", True),
        ("at = TIMESTAMP('2031-05-04T10:00:00.25Z')", True),
        ("at > TIMESTAMP('2031-05-04T10:00:00Z')", True),
        ("local = TIMESTAMP('2031-05-04T10:00:00Z')", True),
        ("east = TIMESTAMP('2031-05-04T23:00:00Z')", True),
        ("east = DATE('2031-05-04')", True),
        ("day = TIMESTAMP('2031-05-04T00:00:00Z')", True),
        ("day < TIMESTAMP('2031-05-04T00:00:01Z')", True),
        ("at BETWEEN DATE('2031-05-01') AND DATE('2031-05-04')", True),
        ("day IN (DATE('2031-05-03'), DATE('2031-05-04'))", True),
        ("DATE('2031-05-04') IN ('2031-05-03', '2031-05-04')", True),
        ("DATE('2031-05-04') IN ('2031-05-03', 'soon')", Null),
        ("days = DATE('2031-06-01')", True),
        ("SIZE((DATE('2031-05-04'), DATE('2031-05-04'), DATE('2031-05-05'), day)) = 3", True),
    ];
    check(&values, &cases);
}

#[test]
fn what_is_not_a_time_is_null() {
    for value in
        [json!(null), json!(2031), json!("2031"), json!("2031-02-30"), json!("2031-05-04T25:00:00Z"), json!("é")]
    {
        let filters = ["x < DATE('2040-01-01')", "T_DISJOINT(x, DATE('2040-01-01'))", "T_EQUALS(INTERVAL(x, '..'), x)"];
        check(&json!({"x": value}), &filters.map(|filter| (filter, Null)));
    }
    let cases = [
        ("DATE('2031-05-04') = TIMESTAMP('2031-05-04T00:00:00Z')", Null),
        ("INTERVAL(a, b) = INTERVAL(a, b)", Null),
        ("T_AFTER('..', a)", Null),
        ("INTERVAL(b, a) IS NULL", True),
        ("INTERVAL(a, b) IS NULL", False),
        ("date IS NULL AND interval IS NULL", True),
    ];
    check(&json!({"a": "2031-05-04", "b": "2031-05-05"}), &cases);
}

#[test]
fn each_of_the_thirteen_arrangements_has_one_function() {
    let arrangements = [
        ("BEFORE", 1, 2),
        ("MEETS", 1, 3),
        ("OVERLAPS", 1, 4),
        ("FINISHEDBY", 1, 6),
        ("CONTAINS", 1, 7),
        ("STARTS", 3, 4),
        ("EQUALS", 3, 6),
        ("STARTEDBY", 3, 7),
        ("DURING", 4, 5),
        ("FINISHES", 4, 6),
        ("OVERLAPPEDBY", 4, 7),
        ("METBY", 6, 7),
        ("AFTER", 7, 8),
    ];
    for (name, start, end) in arrangements {
        let call = |function| format!("T_{function}(INTERVAL(start, end), INTERVAL('2031-05-03', '2031-05-06'))");
        let is_apart = matches!(name, "BEFORE" | "AFTER");
        let mut cases = vec![(call("DISJOINT"), is_apart.into()), (call("INTERSECTS"), (!is_apart).into())];
        cases.extend(arrangements.map(|(function, ..)| (call(function), (function == name).into())));
        check(&json!({"start": format!("2031-05-0{start}"), "end": format!("2031-05-0{end}")}), &cases);
    }
}

#[test]
fn open_ends_instants_and_whole_days() {
    let cases = [
        ("T_DURING(at, INTERVAL('..', '..'))", True),
        ("T_STARTS(INTERVAL('..', at), INTERVAL('..', '9999-12-31'))", True),
        ("T_FINISHES(INTERVAL(at, open), INTERVAL(DATE('0000-01-01'), '..'))", True),
        ("T_MEETS(INTERVAL(at, '..'), INTERVAL('..', at))", False),
        ("T_INTERSECTS(at, INTERVAL('2031-05-01', '2031-05-04'))", True),
        ("T_DURING(at, INTERVAL('2031-05-01', '2031-05-04'))", False),
        ("T_AFTER(at, DATE('2031-05-04'))", False),
        ("T_AFTER(at, '2031-05-04T09:59:59.999999999Z')", True),
    ];
    check(&json!({"at": "2031-05-04T10:00:00Z", "open": ".."}), &cases);
}

//! Text that is not a filter, and where it goes wrong.

use serde_json::json;
use waypost_filter::{Filter, Limits};

use crate::check::Outcome::*;
use crate::check::check;

#[test]
fn bad_tokens() {
    let cases = [
        ("a = 'x", Refused(5, "unclosed string")),
        ("a = 'x''", Refused(5, "unclosed string")),
        (r#""a = 1"#, Refused(1, "unclosed name")),
        (r#""" = 1"#, Refused(1, "empty name")),
        ("a = 1e", Refused(5, "malformed number")),
        ("a = .", Refused(5, "malformed number")),
        ("a < 1e999", Refused(5, "number out of range")),
        ("a > -1e999", Refused(6, "number out of range")),
        ("a != 1", Refused(3, "expected `<>`, found `!=`")),
        ("a = 1 && b = 2", Refused(7, "unexpected character '&'")),
        ("a = ‘x’", Refused(5, "unexpected character '‘'")),
        ("a IN [1]", Refused(6, "unexpected character '['")),
    ];
    check(&json!({}), &cases);
}

#[test]
fn bad_grammar() {
    let cases = [
        ("", Refused(1, "expected a value, found the end")),
        ("year >", Refused(7, "expected a value, found the end")),
        ("a == 1", Refused(4, "expected a value, found `=`")),
        ("a = NULL", Refused(5, "expected a value, found `NULL`")),
        ("a = 1 AND", Refused(10, "expected a value, found the end")),
        ("(a = 1", Refused(7, "expected `)`, found the end")),
        ("a = 1)", Refused(6, "expected an operator or the end, found `)`")),
        ("a = 1 b = 2", Refused(7, "expected an operator or the end, found `b`")),
        ("1 < a < 3", Refused(7, "expected an operator or the end, found `<`")),
        ("2 ^ 3 ^ 2 = a", Refused(7, "expected an operator or the end, found `^`")),
        ("NOT NOT a = 1", Refused(5, "expected a value, found `NOT`")),
        ("a IS TRUE", Refused(6, "expected `NULL`, found `TRUE`")),
        ("a NOT = 1", Refused(7, "expected `LIKE`, `BETWEEN` or `IN`, found `=`")),
        ("a BETWEEN 1 OR 2", Refused(13, "expected `AND`, found `OR`")),
        ("a IN 1", Refused(6, "expected `(`, found `1`")),
        ("a IN ()", Refused(7, "expected a value, found `)`")),
        ("a IN (1,)", Refused(9, "expected a value, found `)`")),
    ];
    check(&json!({}), &cases);
}

#[test]
fn a_value_is_not_a_condition() {
    let cases = [
        ("on_view", Refused(1, "expected a condition, found a value")),
        ("SIZE(a)", Refused(1, "expected a condition, found a value")),
        ("NOT a", Refused(5, "expected a condition, found a value")),
        ("a = 1 OR 2", Refused(10, "expected a condition, found a value")),
        ("a + 1 AND TRUE", Refused(1, "expected a condition, found a value")),
        ("(TRUE, TRUE)", Refused(1, "expected a condition, found a value")),
    ];
    check(&json!({}), &cases);
}

#[test]
fn bad_calls() {
    let cases = [
        ("a = lower(b)", Refused(5, "unknown function `lower`")),
        ("size() = 1", Refused(1, "SIZE takes 1 argument, found 0")),
        ("CASEI(a, b) = 1", Refused(1, "CASEI takes 1 argument, found 2")),
        ("HAS_WORDS(a)", Refused(1, "HAS_WORDS takes 2 arguments, found 1")),
        ("A_CONTAINS(a, 1, 2)", Refused(1, "A_CONTAINS takes 2 arguments, found 3")),
    ];
    check(&json!({}), &cases);
}

#[test]
fn bad_times() {
    let cases = [
        ("a > date('2031-02-29')", Refused(5, "expected a date such as '2031-05-04', found `2031-02-29`")),
        ("a > DATE('20310504')", Refused(5, "expected a date such as '2031-05-04', found `20310504`")),
        (
            "a > DATE('2031-05-04T10:00Z')",
            Refused(5, "expected a date such as '2031-05-04', found `2031-05-04T10:00Z`"),
        ),
        ("a > DATE(b)", Refused(5, "expected a date such as '2031-05-04', found something other than a string")),
        ("a > DATE '2031-05-04'", Refused(10, "expected `(`, found `'2031-05-04'`")),
        (
            "a > TIMESTAMP('2031-05-04')",
            Refused(5, "expected a timestamp such as '2031-05-04T10:00:00Z', found `2031-05-04`"),
        ),
        ("T_DURING(a, INTERVAL(b, 'soon'))", Refused(13, "expected a date, a timestamp or '..', found `soon`")),
        ("T_DURING(a, INTERVAL('2031-05-04', '2031-05-03'))", Refused(13, "the interval ends before it starts")),
        ("T_DURING(a, INTERVAL('..'))", Refused(13, "INTERVAL takes 2 arguments, found 1")),
        ("T_AFTER(a)", Refused(1, "T_AFTER takes 2 arguments, found 1")),
        ("date after 'x'", Refused(6, "expected an operator or the end, found `after`")),
    ];
    check(&json!({}), &cases);
}

#[test]
fn bad_geometries() {
    let latitude = "a latitude must be from -90 to 90, and comes after the longitude";
    let cases = [
        ("POINT(180.00001 0)", Refused(7, "a longitude must be from -180 to 180")),
        ("LINESTRING(0 0, 35 139)", Refused(17, latitude)),
        ("POINT(1, 2)", Refused(8, "expected a number, found `,`")),
        ("POINT(1 2 3 4)", Refused(13, "expected `)`, found `4`")),
        ("POINT M (1 2 3)", Refused(7, "expected `(`, found `M`")),
        ("POINT(x y)", Refused(7, "expected a number, found `x`")),
        ("LINESTRING(0 0)", Refused(11, "a line needs at least 2 positions")),
        ("POLYGON((0 0, 1 0, 1 1, 0 1))", Refused(9, "a ring must end where it starts")),
        ("POLYGON((0 0, 1 0, 0 0))", Refused(9, "a ring needs at least 4 positions")),
        ("POLYGON((0 0, 1 1, 2 2, 0 0))", Refused(1, "the polygon encloses no area")),
        ("GEOMETRYCOLLECTION(a)", Refused(20, "expected a geometry, found `a`")),
        ("BBOX(0, 0, 1)", Refused(5, "BBOX takes 4 or 6 numbers, found 3")),
        ("BBOX(0, 1, 1, 0)", Refused(5, "the south of a BBOX must not exceed its north")),
        ("BBOX(0, 0, 1, 91)", Refused(5, latitude)),
        ("POINT(1 2)", Refused(1, "expected a condition, found a value")),
    ];
    check(&json!({}), &cases);
}

#[test]
fn positions_count_characters() {
    let cases = [
        ("é = '😀' AND", Refused(12, "expected a value, found the end")),
        ("a = 1\nAND\u{3000}?", Refused(11, "unexpected character '?'")),
    ];
    check(&json!({}), &cases);
}

#[test]
fn a_long_token_is_cut_short_between_characters() {
    let message = format!("expected an operator or the end, found `'{}…`", "é".repeat(19));
    check(&json!({}), &[(format!("a '{}'", "é".repeat(1_000)), Refused(3, &message))]);
}

#[test]
fn an_error_prints_with_its_position() {
    let error = Filter::parse("year >", Limits::default()).unwrap_err();
    assert_eq!(error.to_string(), "expected a value, found the end at position 7");
}

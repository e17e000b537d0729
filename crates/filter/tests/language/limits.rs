//! Bounds on length, nesting and memory.

use serde_json::json;
use waypost_filter::Limits;

use crate::check::Outcome::*;
use crate::check::{LOOSEST, check, check_within};

const MAX_BYTES: usize = 16 * 1024;

fn nested(open: &str, inner: &str, close: &str, depth: usize) -> String {
    format!("{}{inner}{}", open.repeat(depth), close.repeat(depth))
}

/// As many links as the default length allows.
fn chain(link: &str, end: &str) -> String {
    link.repeat((MAX_BYTES - end.len()) / link.len()) + end
}

/// The stack of a tokio worker, whatever `RUST_MIN_STACK` says.
fn on_a_2_mib_stack(test: fn()) {
    std::thread::Builder::new().stack_size(2 * 1024 * 1024).spawn(test).unwrap().join().unwrap();
}

#[test]
fn length_is_limited_in_bytes() {
    let cases = [
        (format!("{:MAX_BYTES$}", "TRUE"), True),
        (format!("{:MAX_BYTES$} ", "TRUE"), Refused(MAX_BYTES + 1, "over the length limit of 16384 bytes")),
    ];
    check(&json!({}), &cases);
    let cases = [("a='éé'", Null), ("a='ééé'", Refused(6, "over the length limit of 8 bytes"))];
    check_within(Limits { max_bytes: 8, ..Limits::default() }, &json!({}), &cases);
}

#[test]
fn nesting_counts_every_open_parenthesis() {
    let over = "over the nesting limit of 64";
    let cases = [
        (nested("(", "n = 1", ")", 64), True),
        (nested("(", "n = 1", ")", 65), Refused(65, over)),
        (nested("(", "n IN (1)", ")", 64), Refused(70, over)),
        (nested("(", "SIZE(n) = 1", ")", 64), Refused(69, over)),
        (chain("(", ""), Refused(65, over)),
        (chain("(n = 1) AND ", "TRUE"), True),
        (format!("'{}' LIKE '(%'", "(".repeat(100)), True),
    ];
    check(&json!({"n": 1}), &cases);
}

#[test]
fn no_setting_allows_nesting_beyond_128() {
    check_within(
        LOOSEST,
        &json!({}),
        &[(nested("(", "TRUE", ")", 129), Refused(129, "over the nesting limit of 128"))],
    );
}

#[test]
fn the_deepest_filters_fit_the_stack() {
    on_a_2_mib_stack(|| {
        let cases = [
            nested("(", "n = 1", ")", 128),
            nested("NOT (", "n = 1", ")", 128),
            nested("n = 2 OR n = 1 AND NOT (", "n = 1", ")", 128),
            nested("CASEI(", "s", ")", 128) + " = 'x'",
            nested("0 + 1 * 1 ^ -(", "n", ")", 128) + " = 1",
            nested("TRUE IN (", "n = 1", ")", 128),
            nested("A_CONTAINS(TRUE, ", "n = 1", ")", 128),
            format!("A_EQUALS({0}, {0})", nested("(1, ", "n", ")", 127)),
            format!("A_EQUALS({0}, {0})", nested("(1, ", "1", ")", 127)),
            nested("GEOMETRYCOLLECTION(", "POINT(1 2)", ")", 127) + " IS NOT NULL",
            nested("INTERVAL('..', ", "n", ")", 128) + " IS NULL",
            // Every rule of the grammar at every level.
            nested("n = 2 OR n = 1 AND NOT n NOT BETWEEN 0 AND 0 + 1 * 1 ^ -SIZE(", "n", ")", 128),
            nested("n = 2 OR n = 1 AND NOT s NOT LIKE 0 + 1 * 1 ^ -(1, ", "1", ")", 128) + " OR TRUE",
            nested("n = 2 OR n = 1 AND NOT n NOT IN (0 + 1 * 1 ^ -A_EQUALS(1, ", "n", "))", 64) + " OR TRUE",
        ];
        check_within(LOOSEST, &json!({"n": 1, "s": "X"}), &cases.map(|text| (text, True)));
    });
}

#[test]
fn the_longest_chains_fit_the_stack() {
    on_a_2_mib_stack(|| {
        let cases = [
            (chain("n=1 AND ", "n=2"), False),
            (chain("n=2 OR ", "n=1"), True),
            (chain("n=1 AND n=2 OR ", "n=1"), True),
            (chain("n+", "n=8190"), True),
            (chain("1+", "1=8190"), True),
            (chain("n*", "n=1"), True),
            (chain("--", "n=1"), True),
            (format!("n IN ({}1)", "0,".repeat(8_000)), True),
            (chain("NOT ", "TRUE"), Refused(5, "expected a value, found `NOT`")),
            (chain("n^", "n=1"), Refused(4, "expected an operator or the end, found `^`")),
        ];
        check(&json!({"n": 1}), &cases);
    });
}

#[test]
fn arrays_cannot_hold_copies_of_a_value_without_bound() {
    let over = "over the limit of 64 names and calls in arrays";
    let array = |item: &str, count| format!("({})", vec![item; count].join(","));
    let cases = [
        (format!("SIZE({}) = 1", array("CASEI(s)", 64)), True),
        (format!("SIZE({}) = 1", array("CASEI(s)", 65)), Refused(6, over)),
        (format!("SIZE({}) = 1", array("(s)", 65)), Refused(6, over)),
        (format!("SIZE({}) = 1", array("(s,s)", 33)), Refused(199, over)),
        (format!("SIZE(({})) = 1", array("s", 64)), True),
        (format!("SIZE({}) = 1", array("CASEI('X')", 1_000)), True),
        (format!("'x' IN {}", array("CASEI(s)", 1_000)), True),
    ];
    check(&json!({"s": "X"}), &cases);
}

#[test]
fn a_pattern_read_from_a_name_is_null_when_over_16_kib() {
    let values = json!({"longest": "%".repeat(MAX_BYTES), "over": "%".repeat(MAX_BYTES + 1)});
    check(&values, &[("'x' LIKE longest", True), ("'x' LIKE over", Null)]);
}

//! AND, OR and NOT over three values.

use serde_json::json;

use crate::check::Outcome::*;
use crate::check::check;

#[test]
fn truth_tables_are_those_of_sql() {
    let operands = ["n = 1", "n = 2", "missing = 1"];
    let and = [[True, False, Null], [False, False, False], [Null, False, Null]];
    let or = [[True, True, True], [True, False, Null], [True, Null, Null]];
    let not = [False, True, Null];
    let mut cases = Vec::new();
    for (row, left) in operands.iter().enumerate() {
        cases.push((format!("NOT {left}"), not[row]));
        for (column, right) in operands.iter().enumerate() {
            cases.push((format!("{left} AND {right}"), and[row][column]));
            cases.push((format!("{left} OR {right}"), or[row][column]));
        }
    }
    check(&json!({"n": 1}), &cases);
}

#[test]
fn not_binds_tighter_than_and_and_that_than_or() {
    let cases = [
        ("TRUE OR TRUE AND FALSE", True),
        ("(TRUE OR TRUE) AND FALSE", False),
        ("FALSE AND FALSE OR TRUE", True),
        ("NOT FALSE AND FALSE", False),
        ("NOT TRUE OR TRUE", True),
        ("NOT (NOT TRUE)", True),
        ("NOT missing IS NULL", False),
    ];
    check(&json!({}), &cases);
}

#[test]
fn keywords_take_any_case_and_spacing() {
    let cases = [
        ("n iN (1) aNd not n Is nUlL or false", True),
        ("size(n)=1AND(n)between(0)and(2)", True),
        ("\n\tn\u{A0}=\r\n1\u{3000}", True),
    ];
    check(&json!({"n": 1}), &cases);
}

//! The examples in the manual give the results that it states.

use crate::check::Outcome::*;
use crate::check::check;

const MANUAL: &str = include_str!("../../../../docs/reference/filters.md");

#[test]
fn examples_are_right() {
    let (_, section) = MANUAL.split_once("## Examples").unwrap();
    let section = section.split("\n## ").next().unwrap();
    let (attrs, table) = section.split_once("```json").unwrap().1.split_once("```").unwrap();
    let rows = table.lines().filter_map(|line| line.strip_prefix("| `")?.split_once("` | "));
    let cases: Vec<_> = rows
        .map(|(filter, rest)| match rest.split(' ').next().unwrap() {
            "TRUE" => (filter, True),
            "FALSE" => (filter, False),
            "NULL" => (filter, Null),
            other => panic!("`{other}` is not a result"),
        })
        .collect();
    assert!(!cases.is_empty());
    check(&serde_json::from_str(attrs).unwrap(), &cases);
}

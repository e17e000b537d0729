//! LIKE.

use serde_json::json;

use crate::check::Outcome::*;
use crate::check::check;

#[test]
fn wildcards_cover_the_whole_text() {
    let cases = [
        ("s LIKE 'Water Lilies'", True),
        ("s LIKE 'Water'", False),
        ("s LIKE 'water%'", False),
        ("s LIKE 'Water%'", True),
        ("s LIKE '%Lilies'", True),
        ("s LIKE '%er L%'", True),
        ("s LIKE 'W%%t_r%l_e%'", True),
        ("s LIKE '%Lil%Wat%'", False),
        ("s LIKE 'Water Lilies_'", False),
        ("s NOT LIKE '_'", True),
        ("empty LIKE '' AND empty LIKE '%'", True),
        ("empty LIKE '_'", False),
        ("lines LIKE 'a_b'", True),
        ("'aba' LIKE 'ab%ba'", False),
        ("'é😀' LIKE '__'", True),
        ("s LIKE 'W.*'", False),
        ("CASEI(s) LIKE CASEI('WATER%')", True),
    ];
    check(&json!({"s": "Water Lilies", "empty": "", "lines": "a\nb"}), &cases);
}

#[test]
fn a_backslash_takes_the_next_character_as_it_is() {
    let cases = [
        (r"s LIKE '5\%\_'", True),
        (r"'5ab' LIKE '5\%\_'", False),
        (r"s LIKE '%\%%'", True),
        (r"s LIKE '\5%'", True),
        (r"path LIKE 'a\\b'", True),
        (r"path LIKE 'a\b'", False),
        (r"folder LIKE 'a\'", True),
    ];
    check(&json!({"s": "5%_", "path": "a\\b", "folder": "a\\"}), &cases);
}

#[test]
fn both_sides_must_be_text() {
    let cases = [
        ("s LIKE pattern", True),
        ("n LIKE '12'", Null),
        ("s LIKE n", Null),
        ("s LIKE missing", Null),
        ("missing NOT LIKE '%'", Null),
    ];
    check(&json!({"s": "12", "n": 12, "pattern": "1_"}), &cases);
}

/// The search for a run with `_` works in blocks of 64 characters.
#[test]
fn a_long_run_with_gaps_needs_every_character() {
    for gaps in [61, 62, 63, 64, 126, 127, 200] {
        let filter = format!("s LIKE '%a{}b%'", "_".repeat(gaps));
        for filler in [gaps - 1, gaps, gaps + 1] {
            check(&json!({"s": format!("ba{}ba", "é".repeat(filler))}), &[(&filter, (filler == gaps).into())]);
        }
    }
}

/// A matcher that backtracks would never finish these.
#[test]
fn many_wildcards_do_not_multiply_the_work() {
    let cases = [
        (format!("s LIKE '{}%b%'", "%a".repeat(4_000)), False),
        (format!("s LIKE '{}%b%'", "%a_".repeat(4_000)), False),
        (format!("s LIKE '{}b%'", "%".repeat(16_000)), False),
        (format!("s LIKE '%{}b%'", "a_".repeat(500)), False),
        (format!("s LIKE '{}%'", "%_a".repeat(4_000)), True),
    ];
    check(&json!({"s": "a".repeat(20_000)}), &cases);
}

//! The temporal and spatial parts of CQL2, recognised only so that a refusal can name them.

use super::lexer::Kind;

const TIMES: &str = "DATE TIMESTAMP INTERVAL";
const TEMPORAL_FUNCTIONS: &str = "T_AFTER T_BEFORE T_CONTAINS T_DISJOINT T_DURING T_EQUALS T_FINISHEDBY T_FINISHES \
    T_INTERSECTS T_MEETS T_METBY T_OVERLAPPEDBY T_OVERLAPS T_STARTEDBY T_STARTS";
const GEOMETRIES: &str = "BBOX POINT LINESTRING POLYGON MULTIPOINT MULTILINESTRING MULTIPOLYGON GEOMETRYCOLLECTION";
const SPATIAL_FUNCTIONS: &str = "S_CONTAINS S_CROSSES S_DISJOINT S_EQUALS S_INTERSECTS S_OVERLAPS S_TOUCHES S_WITHIN";
/// What WKT may put between a geometry's type and its coordinates, or in their place.
const GEOMETRY_TAGS: &str = "Z M ZM EMPTY";

/// The refusal of `word(`, if CQL2 defines it.
pub(super) fn call(word: &str) -> Option<String> {
    let word = word.to_ascii_uppercase();
    let what = if is_among(TIMES, &word) {
        "temporal literal"
    } else if is_among(TEMPORAL_FUNCTIONS, &word) {
        "temporal function"
    } else if is_among(GEOMETRIES, word.strip_suffix('Z').unwrap_or(&word)) {
        "spatial literal"
    } else if is_among(SPATIAL_FUNCTIONS, &word) {
        "spatial function"
    } else {
        return None;
    };
    Some(format!("the {what} {word} is not supported"))
}

/// The refusal of `POINT Z (…)` or of SQL's `DATE '…'`. Before anything else, `point` and `date` are ordinary names.
pub(super) fn literal(word: &str, next: &Kind) -> Option<String> {
    let starts_literal = match next {
        Kind::Text(_) => is_among(TIMES, word),
        Kind::Word(tag) => is_among(GEOMETRIES, word) && is_among(GEOMETRY_TAGS, tag),
        _ => false,
    };
    if starts_literal { call(word) } else { None }
}

fn is_among(words: &str, word: &str) -> bool {
    words.split(' ').any(|listed| listed.eq_ignore_ascii_case(word))
}

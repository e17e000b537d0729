//! Holds the date reader against a museum's own year ranges. The export is not part of the project.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::{env, fs};

use serde_json::Value;
use waypost_collection::{Years, read_date};

#[test]
fn dates_agree_with_the_carnegie_museums_own_ranges() {
    let usual = concat!(env!("CARGO_MANIFEST_DIR"), "/../../../shared/data/museum/cmoa-on-view.jsonl");
    let path = env::var_os("TEST_CARNEGIE_EXPORT").map_or(usual.into(), PathBuf::from);
    if !path.exists() {
        return eprintln!("skipped: there is no {}", path.display());
    }
    // A spelling agrees only if it does so for every work that uses it.
    let mut spellings = BTreeMap::new();
    for line in fs::read_to_string(path).unwrap().lines() {
        let work: Value = serde_json::from_str(line).unwrap();
        let year = |column: &str| work[column].as_str().map(|date| date[..date.len() - 6].parse().unwrap());
        if let Some(date) = work["creation_date"].as_str().filter(|date| date.contains(|c: char| c.is_ascii_digit()))
            && let (Some(from), Some(to)) = (year("creation_date_earliest"), year("creation_date_latest"))
        {
            let agrees = read_date(date).is_some_and(|ours| agrees(ours, Years::between(from, to)));
            *spellings.entry(date.to_owned()).or_insert(true) &= agrees;
        }
    }
    let misses: Vec<_> = spellings.iter().filter(|(_, agrees)| !**agrees).map(|(date, _)| date).collect();
    let (hits, all) = (spellings.len() - misses.len(), spellings.len());
    println!("{hits} of {all} spellings agree; these do not: {misses:#?}");
    assert!(all > 0 && hits * 100 >= all * 98);
}

fn agrees(ours: Years, theirs: Years) -> bool {
    let overlaps = ours.from <= theirs.to + 1 && theirs.from <= ours.to + 1;
    overlaps && ours.to - ours.from <= theirs.to - theirs.from + 100
}

//! Holds the date reader against the year ranges in a Carnegie Museum of Art export, given as JSON Lines.

use std::{collections::BTreeMap, env, error::Error, fs};

use serde_json::Value;
use waypost_import::collection::{Years, read_date};

fn main() -> Result<(), Box<dyn Error>> {
    let path = env::args_os().nth(1).ok_or("give the path of the export")?;
    // A spelling agrees only if it does so for every work that uses it.
    let mut spellings = BTreeMap::new();
    for line in fs::read_to_string(path)?.lines() {
        let work: Value = serde_json::from_str(line)?;
        let year = |column: &str| work[column].as_str()?.rsplitn(3, '-').last()?.parse().ok();
        if let Some(date) = work["creation_date"].as_str().filter(|date| date.contains(|c: char| c.is_ascii_digit()))
            && let (Some(from), Some(to)) = (year("creation_date_earliest"), year("creation_date_latest"))
        {
            let agrees = read_date(date).is_some_and(|ours| agrees(ours, Years::between(from, to)));
            *spellings.entry(date.to_owned()).or_insert(true) &= agrees;
        }
    }
    let misses: Vec<_> = spellings.iter().filter(|(_, agrees)| !**agrees).map(|(date, _)| date).collect();
    println!("{} of {} spellings agree; these do not: {misses:#?}", spellings.len() - misses.len(), spellings.len());
    Ok(())
}

fn agrees(ours: Years, theirs: Years) -> bool {
    let overlaps = ours.from <= theirs.to + 1 && theirs.from <= ours.to + 1;
    overlaps && ours.to - ours.from <= theirs.to - theirs.from + 100
}

//! How often each user has visited each place.
//!
//! Every enter changes one, of far more than a checkpoint could read back, and a key for each would cost more than the
//! fix. So a checkpoint only adds a run of the changed ones for each page of users, and a sweep merges the runs.

use fjall::Slice;
use waypost_model::{SpaceKey, VisitCountRow};

use crate::{StoreError, codec, layout, pieces::Pieces, table::Table};

/// So that small runs behind a large one do not pile up either.
const MAX_RUNS: usize = 64;

/// Oldest first, with a count of 0 for one that was deleted.
pub type Counts = Vec<VisitCountRow>;

/// Keeps the latest of each, in order of user and place.
fn settle(counts: &mut Counts) {
    counts.reverse();
    counts.sort_by_key(|row| (row.user, row.place));
    counts.dedup_by_key(|row| (row.user, row.place));
}

pub fn write(
    pieces: &mut Pieces<'_>,
    rows: &Table,
    space: SpaceKey,
    commit: u64,
    mut counts: Counts,
) -> Result<(), StoreError> {
    settle(&mut counts);
    for run in counts.chunk_by(|one, next| layout::user_page(one.user) == layout::user_page(next.user)) {
        let key = layout::key(&[space.0, layout::VISIT_COUNTS, layout::user_page(run[0].user), commit]);
        pieces.insert(rows, key, &codec::encode_page(run)?)?;
    }
    Ok(())
}

/// `counts` are those of all the runs, and then those in memory.
pub fn standing(mut counts: Counts) -> impl Iterator<Item = VisitCountRow> {
    settle(&mut counts);
    counts.into_iter().filter(|row| row.count > 0)
}

/// Merges a page's runs once the later ones outweigh the first, which keeps the work in proportion to the changes.
/// Before a purge it merges them all, since they may hold a deleted user's.
pub fn merge(pieces: &mut Pieces<'_>, rows: &Table, space: SpaceKey, is_purging: bool) -> Result<(), StoreError> {
    for page in layout::numbers_after(rows, &[space.0, layout::VISIT_COUNTS]) {
        let entries = rows.prefix(layout::key(&[space.0, layout::VISIT_COUNTS, page?]));
        let runs: Vec<(Slice, Slice)> = entries.map(|entry| entry.into_inner()).collect::<Result<_, _>>()?;
        let Some(((first_key, first), later)) = runs.split_first() else { continue };
        let later_bytes: usize = later.iter().map(|(_, run)| run.len()).sum();
        if !(is_purging || later_bytes >= first.len() || later.len() >= MAX_RUNS) {
            continue;
        }
        let mut counts = Counts::new();
        for (key, run) in &runs {
            counts.extend(codec::decode_page::<VisitCountRow>(key, run)?);
        }
        // A checkpoint that is done again may write the last key anew, but not the first. And whichever of the later
        // runs a crash leaves are the latest, so they change nothing.
        match codec::encode_page(standing(counts))? {
            run if run.is_empty() => pieces.remove(rows, first_key.clone())?,
            run => pieces.insert(rows, first_key.to_vec(), &run)?,
        }
        later.iter().try_for_each(|(key, _)| pieces.remove(rows, key.clone()))?;
    }
    Ok(())
}

//! How often each user has visited each place.
//!
//! Every entry into a place changes a count. There are too many for a checkpoint to read back, and a key for each would
//! cost more than the fix that caused it. So a checkpoint only adds a run of the changed counts for each page of users,
//! and a sweep merges the runs.

use waypost_model::{SpaceKey, VisitCountRow};

use crate::{
    StoreError,
    encoding::{
        layout::{self, Table},
        page::encode_page,
    },
    tables::{Entry, Snapshot, Writes},
};

/// A page with this many runs is merged even if they are small.
const MAX_RUNS: usize = 64;

/// Changes to counts, oldest first. A count of 0 is a deletion.
pub type Counts = Vec<VisitCountRow>;

/// Keeps the latest of each, in order of user and place.
fn keep_latest(counts: &mut Counts) {
    counts.reverse();
    counts.sort_by_key(|row| (row.user, row.place));
    counts.dedup_by_key(|row| (row.user, row.place));
}

pub fn write(writes: &mut Writes<'_>, space: SpaceKey, commit: u64, mut counts: Counts) -> Result<(), StoreError> {
    keep_latest(&mut counts);
    for run in counts.chunk_by(|one, next| layout::user_page(one.user) == layout::user_page(next.user)) {
        let key = layout::key(&[space.0, layout::VISIT_COUNTS, layout::user_page(run[0].user), commit]);
        writes.insert(Table::Rows, &key, &encode_page(run)?)?;
    }
    Ok(())
}

/// The counts that hold now. `counts` are those of all the runs, and then those in memory.
pub fn current(mut counts: Counts) -> impl Iterator<Item = VisitCountRow> {
    keep_latest(&mut counts);
    counts.into_iter().filter(|row| row.count > 0)
}

/// Merges a page's runs once the later ones outweigh the first, which keeps the work in proportion to the changes.
/// Before a purge it merges them all, since they may hold a deleted user's.
pub fn merge(writes: &mut Writes<'_>, stored: &Snapshot, space: SpaceKey, is_purging: bool) -> Result<(), StoreError> {
    for page in stored.numbers_after(Table::Rows, &[space.0, layout::VISIT_COUNTS]) {
        let runs = stored.prefix(Table::Rows, &layout::key(&[space.0, layout::VISIT_COUNTS, page?]));
        let runs: Vec<Entry<'_>> = runs.collect::<Result<_, _>>()?;
        let Some((first, later)) = runs.split_first() else { continue };
        let later_bytes: usize = later.iter().map(Entry::stored_bytes).sum();
        if !(is_purging || later_bytes >= first.stored_bytes() || later.len() >= MAX_RUNS) {
            continue;
        }
        let mut counts = Counts::new();
        for run in &runs {
            counts.extend(run.page::<VisitCountRow>()?);
        }
        // The merged run takes the first key, since a checkpoint that is done again may write the last key anew. Any
        // later runs that a crash leaves are the latest, so they change nothing.
        writes.set_page(Table::Rows, first.key(), &encode_page(current(counts))?)?;
        later.iter().try_for_each(|run| writes.remove(Table::Rows, run.key()))?;
    }
    Ok(())
}

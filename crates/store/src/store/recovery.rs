//! Checks a folder, replays its log and loads its spaces. It writes only in `scratch/`, so a refused folder is unchanged.

use std::{collections::BTreeSet, panic, sync::Arc};

use foldhash::HashMap;
use waypost_model::{MergedUpdates, Row, RowKey, SpaceKey, VisitCountRow};
use waypost_vault::Vault;

use super::upgrade;
use crate::{
    FORMAT, StoreError,
    encoding::{
        changes::decode_changes,
        layout::{self, Table},
    },
    folder::{
        self, Folder, LOG,
        files::{self, Scratch},
        head::{Head, Progress},
    },
    log::{Durability, Log, LogEnd},
    records::{
        memtable::{Memtables, updated_position},
        visit_counts::{self, Counts},
    },
    tables::{Database, Snapshot, Tables},
};

/// fjall only adds and removes its large files, so a copy of the tables may share those with the original.
const LINK_FROM_BYTES: u64 = 1 << 20;

pub struct Recovered {
    /// The tables that were checked, as a copy or newly made.
    pub stored: Snapshot,
    /// It holds those tables. If `is_newly_made`, they and any log beside them must be moved into the folder.
    pub scratch: Scratch,
    pub is_newly_made: bool,
    pub replayed: Replayed,
}

pub struct Replayed {
    pub last_table_write: u64,
    pub checkpointed: u64,
    pub log_end: LogEnd,
    /// The size of the commits after `checkpointed`.
    pub bytes: usize,
    pub memtables: HashMap<SpaceKey, Memtables>,
}

/// Gives `restore` the rows of every space.
pub fn recover(
    folder: &Folder,
    vault: &Arc<Vault>,
    mut restore: impl FnMut(SpaceKey, Vec<Row>) -> Result<(), String>,
) -> Result<Recovered, StoreError> {
    // fjall asserts things of its files that damage can make false. Some of those panics abort, and are not caught.
    let checked = panic::catch_unwind(panic::AssertUnwindSafe(|| check_and_replay(folder, vault)));
    let mut recovered =
        checked.map_err(|_| StoreError::Damaged("the tables' files contradict each other".into()))??;

    let mut spaces: BTreeSet<SpaceKey> = recovered.stored.spaces().collect::<Result<_, _>>()?;
    spaces.extend(recovered.replayed.memtables.keys());
    for space in spaces {
        let memtables = recovered.replayed.memtables.entry(space).or_default();
        let rows = load_rows(&recovered.stored, space, memtables)?;
        rows.iter().for_each(|row| memtables.note_marks(row));
        restore(space, rows).map_err(|cause| StoreError::damaged(format_args!("space {}", space.0), cause))?;
    }
    Ok(recovered)
}

fn check_and_replay(folder: &Folder, vault: &Arc<Vault>) -> Result<Recovered, StoreError> {
    let data = folder.path();
    let (head, scratch) = (Head::read(data)?, Scratch::create(data)?);
    let is_newly_made = !folder::has_data(data) || folder.format() < FORMAT;
    let log =
        Log::new(if is_newly_made { scratch.path() } else { data }.join(LOG), vault.clone(), Durability::Unsynced);
    let tables_path = Tables::generation_path(scratch.path(), 1);
    let database = if folder.format() < FORMAT {
        upgrade::convert(data, &scratch, &tables_path, &log, vault)?
    } else if is_newly_made {
        let empty = Database::create(&tables_path, 0)?;
        empty.write(0, []).map(|()| empty)?
    } else {
        let original = Tables::generation_path(data, Tables::newest_generation(data)?);
        files::copy_tree(&original, &tables_path, LINK_FROM_BYTES)?;
        Database::open_to_check(&tables_path)?
    };

    let last_table_write = database.check()?;
    if let Some(Progress { last_table_write: made, .. }) = head.filter(|head| head.last_table_write > last_table_write)
    {
        return Err(StoreError::Damaged(format!(
            "write {made} to the tables was synced, but they end at write {last_table_write}"
        )));
    }
    let stored = Snapshot::new(Arc::new(database), vault.clone());
    let checkpointed = stored.number(layout::CHECKPOINTED)?;
    let (mut memtables, mut bytes) = (HashMap::<SpaceKey, Memtables>::default(), 0);
    let log_end = log.replay(checkpointed, head.map(|head| head.last_commit), |space, batch| {
        let memtables = memtables.entry(space).or_default();
        decode_changes(batch)?.into_iter().for_each(|change| memtables.apply(change));
        bytes += batch.len();
        Ok(())
    })?;
    let replayed = Replayed { last_table_write, checkpointed, log_end, bytes, memtables };
    Ok(Recovered { stored, scratch, is_newly_made, replayed })
}

/// A space's rows: those in the tables, changed by those in its memtables.
pub fn load_rows(stored: &Snapshot, space: SpaceKey, memtables: &Memtables) -> Result<Vec<Row>, StoreError> {
    let (mut newer, mut position_updates) = (HashMap::<RowKey, Option<Row>>::default(), HashMap::default());
    for memtable in memtables.oldest_first() {
        for (key, row) in memtable.loaded_rows(&memtable.inbox_heads()) {
            position_updates.remove(&key);
            newer.insert(key, row.cloned());
        }
        for (user, &update) in &memtable.position_updates {
            let merged = position_updates.entry(RowKey::Position(*user));
            merged.and_modify(|earlier: &mut MergedUpdates| earlier.append(update)).or_insert(update);
        }
    }
    let (mut rows, mut counts) = (Vec::new(), Counts::new());
    for entry in stored.prefix(Table::Rows, &layout::key(&[space.0])) {
        let entry = entry?;
        if layout::numbers(entry.key())? == [space.0, layout::VISIT_COUNTS] {
            counts.extend(entry.page::<VisitCountRow>()?);
        } else {
            rows.extend(entry.page::<Row>()?.into_iter().filter(|row| !newer.contains_key(&row.key())));
        }
    }
    rows.extend(newer.into_values().flatten());
    for row in rows.iter_mut().filter(|row| matches!(row, Row::Position(_))) {
        if let Some(update) = position_updates.remove(&row.key()) {
            *row = updated_position(update, Some(row));
        }
    }
    rows.extend(position_updates.into_values().map(|update| updated_position(update, None)));
    counts.extend(memtables.oldest_first().flat_map(|memtable| &memtable.visit_counts));
    rows.extend(visit_counts::current(counts).map(Row::VisitCount));
    Ok(rows)
}

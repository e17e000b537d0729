//! Opening a folder: check it, replay what no checkpoint covers, and load each space's rows.

use std::{collections::BTreeSet, fs, panic, path::Path, sync::Arc};

use fjall::Slice;
use foldhash::HashMap;
use parking_lot::{Mutex, RwLock};
use waypost_model::{Row, RowKey, SpaceKey, VisitCountRow};
use waypost_vault::KeyRing;

use crate::{
    Options, Store, StoreError, checksums, codec,
    commit::Writer,
    database::{Database, Mode},
    folder::{Folder, sync_dir},
    keys::Keys,
    layout,
    recent::{Recent, updated_position},
    trial::Trial,
    visit_counts::{self, Counts},
};

#[derive(Default)]
pub struct Replayed {
    recent: HashMap<SpaceKey, Recent>,
    last_commit: u64,
    bytes: usize,
    keys: Vec<Slice>,
}

impl Store {
    /// Whether this release and these keys suit the folder. It takes no lock, and does not look into the database.
    pub fn check_suits(path: &Path, ring: KeyRing) -> Result<(), StoreError> {
        Folder::check_format(path)?;
        Keys::check(path, !path.join("db").exists(), ring).map(drop)
    }

    /// `restore` is given the rows of every space, deleted ones too. If it or anything else fails, the folder is as it
    /// was.
    pub fn open(
        path: &Path,
        options: Options,
        ring: KeyRing,
        mut restore: impl FnMut(SpaceKey, Vec<Row>) -> Result<(), String>,
    ) -> Result<Self, StoreError> {
        let folder = Folder::lock(path)?;
        let head = folder.read_head()?;
        let keys = Keys::check(folder.path(), !folder.database_path().exists(), ring)?;
        let mut replayed = Replayed::default();
        if folder.database_path().exists() {
            let trial;
            (trial, replayed) = try_copy(&folder, &keys, |database| inspect(database, head, &mut restore))?;
            trial.accept()?;
            keys.record()?;
        } else if head.is_some() {
            return Err(StoreError::Damaged("the folder `db` is missing".into()));
        } else {
            keys.record()?;
            create_database(&folder)?;
        }

        let mode = if options.is_cache { Mode::Cache } else { Mode::Serve };
        let database = Database::open(&folder.database_path(), mode, &keys.vault)?;
        let Replayed { recent, last_commit, bytes, keys: unfolded_keys } = replayed;
        let writer = Writer { head: folder.open_head(last_commit)?, last_commit, unfolded_bytes: bytes, unfolded_keys };
        let recent = recent.into_iter().map(|(space, recent)| (space, Arc::new(RwLock::new(recent)))).collect();
        let (recent, writer) = (RwLock::new(recent), Mutex::new(writer));
        Ok(Self {
            options,
            database,
            keys,
            recent,
            writer,
            checkpoint_failed: Mutex::new(false),
            expired_bytes: Mutex::new(0),
            folder,
        })
    }

    /// A space's rows as of the last commit.
    pub fn load(&self, space: SpaceKey) -> Result<Vec<Row>, StoreError> {
        let _no_checkpoint = self.checkpoint_failed.lock();
        load_rows(&self.database, space, &self.recent(space).read())
    }

    pub fn path(&self) -> &Path {
        self.folder.path()
    }
}

/// It takes its name only when it is whole, so a crash can't leave half of one.
fn create_database(folder: &Folder) -> Result<(), StoreError> {
    let scratch = folder.scratch_path()?;
    drop(Database::open(&scratch, Mode::Create, &Arc::default())?);
    // fjall does not sync the folder that lists its keyspaces.
    sync_dir(&scratch.join("keyspaces"))?;
    fs::rename(&scratch, folder.database_path()).map_err(StoreError::at(&scratch))?;
    sync_dir(folder.path())
}

/// Gives `read` a copy of the database, once that has recovered.
pub fn try_copy<T>(
    folder: &Folder,
    keys: &Keys,
    read: impl FnOnce(&Database) -> Result<T, StoreError>,
) -> Result<(Trial, T), StoreError> {
    checksums::check(folder.path())?;
    let mut trial = Trial::new(folder.database_path(), folder.scratch_path()?)?;
    // fjall asserts things of its files that damage can make false.
    let found = panic::catch_unwind(panic::AssertUnwindSafe(|| read(&trial.open(&keys.vault)?)));
    Ok((trial, found.map_err(|_| StoreError::Damaged("the database's files contradict each other".into()))??))
}

pub fn inspect(
    database: &Database,
    head: Option<u64>,
    restore: &mut impl FnMut(SpaceKey, Vec<Row>) -> Result<(), String>,
) -> Result<Replayed, StoreError> {
    let mut replayed = replay(database)?;
    if let Some(head) = head.filter(|head| *head > replayed.last_commit) {
        let last = replayed.last_commit;
        return Err(StoreError::Damaged(format!("commit {head} was answered, but the journal ends at commit {last}")));
    }
    let mut spaces: BTreeSet<SpaceKey> = replayed.recent.keys().copied().collect();
    for space in layout::numbers_after(&database.rows, &[]) {
        spaces.insert(SpaceKey(space?));
    }
    for space in spaces {
        let recent = replayed.recent.entry(space).or_default();
        let rows = load_rows(database, space, recent)?;
        rows.iter().for_each(|row| recent.note_marks(row));
        restore(space, rows).map_err(|cause| StoreError::damaged(format_args!("space {}", space.0), cause))?;
    }
    Ok(replayed)
}

fn replay(database: &Database) -> Result<Replayed, StoreError> {
    let mut replayed = Replayed { last_commit: database.read_number(layout::FOLDED)?, ..Replayed::default() };
    for entry in database.commits.range(layout::key(&[replayed.last_commit + 1])..layout::stamp_key(0)) {
        let (key, bytes) = entry.into_inner()?;
        let [commit, space] = layout::numbers(&key)?;
        if commit > replayed.last_commit + 1 {
            return Err(StoreError::Damaged(format!("commit {} is missing", replayed.last_commit + 1)));
        }
        let changes = codec::decode_commit(&bytes)
            .map_err(|error| StoreError::damaged(format_args!("commit {commit}"), error))?;
        let recent = replayed.recent.entry(SpaceKey(space)).or_default();
        changes.into_iter().for_each(|change| recent.apply(change));
        replayed.last_commit = commit;
        replayed.bytes += bytes.len();
        replayed.keys.push(Slice::new(&key));
    }
    Ok(replayed)
}

fn load_rows(database: &Database, space: SpaceKey, recent: &Recent) -> Result<Vec<Row>, StoreError> {
    let (mut newer, mut position_updates) = (HashMap::<RowKey, Option<Row>>::default(), HashMap::default());
    for fold in recent.folds() {
        for (key, row) in fold.loaded_rows(&fold.inbox_heads()) {
            position_updates.remove(&key);
            newer.insert(key, row.cloned());
        }
        position_updates.extend(fold.position_updates.values().map(|update| (RowKey::Position(update.user), *update)));
    }
    let (mut rows, mut counts) = (Vec::new(), Counts::new());
    for entry in database.rows.prefix(layout::key(&[space.0])) {
        let (key, page) = entry.into_inner()?;
        if layout::numbers(&key)? == [space.0, layout::VISIT_COUNTS] {
            counts.extend(codec::decode_page::<VisitCountRow>(&key, &page)?);
            continue;
        }
        rows.extend(codec::decode_page::<Row>(&key, &page)?.into_iter().filter(|row| !newer.contains_key(&row.key())));
    }
    rows.extend(newer.into_values().flatten());
    for row in rows.iter_mut().filter(|row| matches!(row, Row::Position(_))) {
        if let Some(update) = position_updates.remove(&row.key()) {
            *row = updated_position(update, Some(row));
        }
    }
    rows.extend(position_updates.into_values().map(|update| updated_position(update, None)));
    counts.extend(recent.folds().flat_map(|fold| &fold.visit_counts));
    rows.extend(visit_counts::standing(counts).map(Row::VisitCount));
    Ok(rows)
}

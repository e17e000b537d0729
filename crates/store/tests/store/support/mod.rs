//! A store on a temporary folder.

pub mod files;

pub use waypost_fixtures::{every_kind, rows};

use std::{collections::BTreeMap, ops::Deref, path::Path};

use tempfile::TempDir;
use waypost_model::{Change, CommentKey, PublicationKey, Row, SpaceKey, Time, UserKey};
use waypost_store::{Batch, InboxPage, InboxQuery, Options, Store, StoreError};
use waypost_vault::KeyRing;

pub const SPACE: SpaceKey = SpaceKey(1);
pub const OTHER_SPACE: SpaceKey = SpaceKey(2);
/// No checkpoint and no purge comes unasked.
pub const MANUAL: Options = Options {
    checkpoint_bytes: usize::MAX,
    purge_interval_s: f64::INFINITY,
    audit_retention_s: f64::INFINITY,
    is_cache: false,
};
/// A sweep purges whenever something was erased.
pub const PURGING: Options = Options { purge_interval_s: 0.0, ..MANUAL };

pub type Spaces = BTreeMap<SpaceKey, Vec<Row>>;

/// The store, and the rows that it restored.
pub fn open(path: &Path, options: Options) -> Result<(Store, Spaces), StoreError> {
    let mut spaces = Spaces::new();
    let store = Store::open(path, options, KeyRing::default(), |space, rows| {
        assert_eq!(spaces.insert(space, sorted(rows)), None);
        Ok(())
    })?;
    Ok((store, spaces))
}

pub fn sorted(mut rows: Vec<Row>) -> Vec<Row> {
    rows.sort_by_key(Row::key);
    rows
}

/// Where a method takes no space, it is [`SPACE`].
pub struct TestStore {
    store: Option<Store>,
    options: Options,
    folder: TempDir,
}

impl TestStore {
    pub fn new(options: Options) -> Self {
        Self::on(files::new_folder(), options).0
    }

    pub fn on(folder: TempDir, options: Options) -> (Self, Spaces) {
        let (store, spaces) = open(folder.path(), options).unwrap();
        (Self::around(store, folder, options), spaces)
    }

    pub fn around(store: Store, folder: TempDir, options: Options) -> Self {
        Self { store: Some(store), options, folder }
    }

    pub fn reopen(&mut self) -> Spaces {
        self.store = None;
        let (store, spaces) = open(self.folder.path(), self.options).unwrap();
        self.store = Some(store);
        spaces
    }

    pub fn close(self) -> TempDir {
        self.folder
    }

    /// The folder's files after a restart, which cuts off the zeros that were written ahead in the log.
    pub fn into_files(mut self) -> files::Files {
        self.reopen();
        files::Files::read(self.close().path())
    }

    pub fn write(&self, changes: impl IntoIterator<Item = Change>) {
        self.write_in(SPACE, changes);
    }

    pub fn write_in(&self, space: SpaceKey, changes: impl IntoIterator<Item = Change>) {
        self.commit(vec![Batch::pack(space, changes.into_iter().collect()).unwrap()], || {}).unwrap();
    }

    pub fn put(&self, rows: impl IntoIterator<Item = Row>) {
        self.write(rows.into_iter().map(Change::Put));
    }

    pub fn rows(&self) -> Vec<Row> {
        sorted(self.load(SPACE).unwrap())
    }

    pub fn page(&self, user: u64, after: u64, limit: usize) -> InboxPage {
        self.inbox(&InboxQuery { limit, ..query(user, after) }).unwrap()
    }

    pub fn comment_texts(&self, publication: u64) -> Vec<String> {
        let all = CommentKey(0)..=CommentKey(u64::MAX);
        let comments = self.comments(SPACE, PublicationKey(publication), all, usize::MAX).unwrap();
        comments.iter().map(|comment| comment.text.clone()).collect()
    }

    /// Checks what was committed wherever it can lie: in memory, replayed, checkpointed, and checkpointed and reopened.
    pub fn at_every_stage(&mut self, check: impl Fn(&Self)) {
        check(self);
        self.reopen();
        check(self);
        self.checkpoint().unwrap();
        check(self);
        self.reopen();
        check(self);
    }
}

impl Deref for TestStore {
    type Target = Store;

    fn deref(&self) -> &Store {
        self.store.as_ref().unwrap()
    }
}

/// All that is past `after`, with nothing expired.
pub fn query(user: u64, after: u64) -> InboxQuery {
    InboxQuery { space: SPACE, user: UserKey(user), after, limit: usize::MAX, horizon: Time::MIN }
}

pub fn seqs(page: &InboxPage) -> Vec<u64> {
    page.notifications.iter().map(|notification| notification.seq).collect()
}

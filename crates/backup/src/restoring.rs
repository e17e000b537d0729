//! Makes a single server's folder from a backup.

use std::{
    collections::BTreeMap,
    fmt::Display,
    fs::File,
    io::BufReader,
    path::{Path, PathBuf},
};

use foldhash::HashMap;
use futures_util::{TryStreamExt, future::Either};
use tokio::runtime::Handle;
use tokio_util::sync::CancellationToken;
use waypost_archive::{Reader, Record};
use waypost_blobs::{BlobError, Blobs, Writer};
use waypost_engine::Space;
use waypost_model::{Change, ClockRow, Row, RowKey, SpaceKey};
use waypost_runtime::{Config, DraftFolder, OpenError, attachments, clock};
use waypost_store::{Batch, FORMAT, Options, Store, StoreError};
use waypost_vault::{InUse, Vault};

use super::{Contents, SECRET_FILES, contents::read_store, run_blocking};

/// What becomes of the shares that members made.
#[derive(Clone, Copy, PartialEq)]
pub enum Shares {
    /// Pause the shares, since their owners may have ended them after the backup was taken.
    Pause,
    Resume,
}

/// Restores a backup into an empty data folder. On an error, or if `interrupted` resolves first, the folder is left as
/// it was.
pub async fn restore(
    backup: PathBuf,
    config: Config,
    shares: Shares,
    interrupted: impl Future<Output = ()>,
) -> Result<Contents, OpenError> {
    if config.is_cache {
        let advice = "restore into a folder with no --nats, and then move that with `waypost cluster import`";
        return Err(OpenError::Unsuited(advice.to_owned()));
    }
    unless_interrupted(interrupted, move |stop| {
        Unpacker::open(&backup, &config, stop)?.into_folder(&config.data, true, shares)
    })
    .await
}

/// Runs blocking work, and cancels it if `interrupted` resolves. Even then, it waits for the work to clean up.
pub async fn unless_interrupted(
    interrupted: impl Future<Output = ()>,
    work: impl FnOnce(CancellationToken) -> Result<Contents, OpenError> + Send + 'static,
) -> Result<Contents, OpenError> {
    let (stop, interrupted) = (CancellationToken::new(), Box::pin(interrupted));
    let token = stop.clone();
    match futures_util::future::select(Box::pin(run_blocking(move || work(token))), interrupted).await {
        Either::Left((done, _)) => done,
        Either::Right(((), running)) => {
            stop.cancel();
            running.await
        }
    }
}

pub struct Unpacker<'a> {
    backup: &'a Path,
    config: &'a Config,
    stop: CancellationToken,
    reader: Reader<BufReader<File>>,
    /// Each space's key in the new store, by its number in the backup.
    keys: BTreeMap<u64, SpaceKey>,
    /// The length of each file that was read completely, by name.
    files: HashMap<String, u64>,
}

struct PartialFile {
    name: String,
    bytes: u64,
    received: u64,
    out: Option<Writer>,
}

fn unusable(backup: &Path, cause: impl Display) -> OpenError {
    OpenError::Unsuited(format!("cannot use the backup {}: {cause}", backup.display()))
}

/// Raises a space's `order` to the present. An overdue timer fires with its own time as its order, and a client's
/// cursor would take its notification for one that it has already seen.
fn order_from_now_on(store: &Store, space: SpaceKey) -> Result<(), StoreError> {
    let Some(Row::Clock(stored)) = store.rows(space, vec![RowKey::Clock])?.remove(&RowKey::Clock) else {
        return Ok(());
    };
    // The server that was backed up went on counting, and its `order` may have been ahead of the clock.
    let now = clock::now();
    let reached = stored.order.plus_micros(now.0.saturating_sub(stored.now.0).max(0));
    let raised = Row::Clock(ClockRow { order: reached.max(now), ..stored });
    store.commit(vec![Batch::pack(space, vec![Change::Put(raised)])?], || ()).map(drop)
}

impl<'a> Unpacker<'a> {
    pub fn open(backup: &'a Path, config: &'a Config, stop: CancellationToken) -> Result<Self, OpenError> {
        let (ring, vault) = (config.key_ring()?, Vault::default());
        vault.set(ring.clone(), &InUse::any_of(&ring));
        let file = File::open(backup).map_err(|error| unusable(backup, error))?;
        let reader = Reader::open(BufReader::new(file), &vault).map_err(|error| unusable(backup, error))?;
        Ok(Self { backup, config, stop, reader, keys: BTreeMap::new(), files: HashMap::default() })
    }

    /// Unpacks the backup into `data`. Without `is_kept` this is only a trial: nothing is synced, and attachments are
    /// read but not written.
    pub fn into_folder(mut self, data: &Path, is_kept: bool, shares: Shares) -> Result<Contents, OpenError> {
        let (draft, ring) = (DraftFolder::begin(data)?, self.config.key_ring()?);
        let store =
            Store::open(&draft.path(), Options { is_cache: !is_kept, ..Options::default() }, ring, |_, _| Ok(()));
        let store = store.map_err(|error| OpenError::Store(data.to_owned(), error))?;
        let blobs = is_kept.then(|| attachments::own_blobs(self.config, &store)).transpose()?;
        let restored = self.fill(&draft, store, blobs.as_ref(), shares).and_then(|paused_shares| {
            let (mut contents, _) = read_store(&draft.path(), self.config).map_err(|error| self.in_backup(error))?;
            contents.find_lost(|name, bytes| Ok(self.files.get(name) == Some(&bytes)))?;
            contents.paused_shares = paused_shares;
            contents.is_encrypted = if is_kept { self.config.key_file.is_some() } else { self.reader.is_encrypted() };
            self.require_not_interrupted()?;
            draft.finish().map(|()| contents)
        });
        if let (Err(_), Some(blobs), Some(_)) = (&restored, &blobs, &self.config.blobs.s3_bucket) {
            _ = Handle::current().block_on(blobs.names().try_for_each(|name| async move { blobs.remove(&name).await }));
        }
        restored
    }

    /// Writes the backup's records and files. Returns how many shares it paused.
    fn fill(
        &mut self,
        draft: &DraftFolder,
        store: Store,
        blobs: Option<&Blobs>,
        shares: Shares,
    ) -> Result<usize, OpenError> {
        match self.next()? {
            Some(Record::Start { store_format: 1..=FORMAT, secrets }) => {
                SECRET_FILES
                    .iter()
                    .try_for_each(|name| secrets.get(*name).map_or(Ok(()), |secret| draft.add_secret(name, secret)))?;
            }
            Some(Record::Start { store_format, .. }) => {
                return Err(unusable(self.backup, StoreError::NewerFormat(store_format)));
            }
            _ => return Err(unusable(self.backup, "it has no start")),
        }
        let (mut file, mut import) = (None, store.begin_import());
        while let Some(record) = self.next()? {
            match (record, file.take()) {
                (Record::File { space, name, bytes }, _) => {
                    let name = format!("{}/{name}", self.key_of(space).0);
                    file = Some(PartialFile { out: blobs.map(|blobs| blobs.write(&name)), name, bytes, received: 0 });
                }
                (Record::Chunk(chunk), Some(partial)) => {
                    file = Handle::current().block_on(self.append(partial, chunk.into()))?
                }
                (Record::Piece { space, bytes }, _) => {
                    let imported = import.add(self.key_of(space), &bytes);
                    imported.map_err(|error| self.in_backup(OpenError::Store(draft.path(), error)))?;
                }
                _ => return Err(unusable(self.backup, "it has a record out of place")),
            }
        }
        import.finish().map_err(|error| OpenError::Store(draft.path(), error))?;
        let prepare = |space: &SpaceKey| {
            order_from_now_on(&store, *space)?;
            if shares == Shares::Pause { self.pause_shares(&store, *space) } else { Ok(0) }
        };
        let paused: Result<usize, StoreError> = self.keys.values().map(prepare).sum();
        paused.map_err(|error| self.in_backup(OpenError::Store(draft.path(), error)))
    }

    fn pause_shares(&self, store: &Store, key: SpaceKey) -> Result<usize, StoreError> {
        let space = Space::restore(store.load(key)?, self.config.quotas);
        let mut space = space.map_err(|error| StoreError::Damaged(error.to_string()))?;
        let (count, changes) = (space.pause_members_shares(clock::now()), space.take_outcome().changes);
        if !changes.is_empty() {
            store.commit(vec![Batch::pack(key, changes)?], || ())?;
        }
        Ok(count)
    }

    /// Adds a chunk to a file. Returns the file while it is incomplete, and `None` once it is finished.
    async fn append(&mut self, mut file: PartialFile, chunk: Vec<u8>) -> Result<Option<PartialFile>, BlobError> {
        file.received += chunk.len() as u64;
        if let Some(out) = &mut file.out {
            out.push(chunk.into()).await?;
        }
        if file.received < file.bytes {
            return Ok(Some(file));
        }
        if let Some(out) = file.out {
            out.finish().await?;
        }
        self.files.insert(file.name, file.received);
        Ok(None)
    }

    fn next(&mut self) -> Result<Option<Record>, OpenError> {
        self.require_not_interrupted()?;
        self.reader.next_record().map_err(|error| unusable(self.backup, error))
    }

    fn require_not_interrupted(&self) -> Result<(), OpenError> {
        if self.stop.is_cancelled() {
            Err(OpenError::Unsuited("interrupted, and nothing was kept".to_owned()))
        } else {
            Ok(())
        }
    }

    fn key_of(&mut self, space: u64) -> SpaceKey {
        let next = SpaceKey(self.keys.len() as u64 + 1);
        *self.keys.entry(space).or_insert(next)
    }

    /// Blames the backup for damage in the new folder's records, since they came from it.
    fn in_backup(&self, error: OpenError) -> OpenError {
        match error {
            OpenError::Store(_, StoreError::Damaged(cause)) => {
                unusable(self.backup, format_args!("it is damaged: {cause}"))
            }
            error => error,
        }
    }
}

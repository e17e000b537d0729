//! Writes a backup while the server keeps running, no faster than the client reads it.

use std::{error::Error, fs, io, sync::Arc};

use bytes::Bytes;
use foldhash::HashMap;
use futures_util::TryStreamExt;
use tokio::{
    runtime::Handle,
    sync::{Mutex, mpsc},
};
use waypost_archive::{Record, Summary, Writer};
use waypost_blobs::BlobError;
use waypost_model::{AttachmentRow, Code, Id, Refusal, SpaceKey};
use waypost_runtime::{Runtime, attachments, clock, deployment::RemoteSpace, secrets::ADMIN_TOKEN_FILE};
use waypost_store::{FORMAT, View};

use super::SECRET_FILES;

const WAITING_FRAMES: usize = 4;
/// The most rounds of copying attachments that were added during the previous round.
const MAX_ROUNDS: usize = 3;
const CHUNK_BYTES: usize = 1 << 20;

type AnyError = Box<dyn Error + Send + Sync>;

/// Takes backups of one server, one at a time.
#[derive(Default)]
pub struct Backups(Arc<Mutex<()>>);

impl Backups {
    /// Starts a backup, and returns its bytes in whole frames. Dropping the receiver ends the backup early.
    pub fn take(&self, runtime: &Arc<Runtime>) -> Result<mpsc::Receiver<Bytes>, Refusal> {
        let busy = |_| Refusal::new(Code::Unavailable, "another backup is under way");
        let (lock, (frames, file)) = (self.0.clone().try_lock_owned().map_err(busy)?, mpsc::channel(WAITING_FRAMES));
        let (writer, start) = Writer::begin(runtime.deployment.vault());
        let out = FrameSender { runtime: runtime.clone(), frames, tokio: Handle::current() };
        let mut backup = Backup { out, writer, copied: HashMap::default(), summary: Summary::default() };
        runtime.host.tasks.spawn_blocking(move || {
            let written = backup.out.send(start).map_err(AnyError::from).and_then(|()| backup.write_all());
            let Backup { out, writer, summary, .. } = backup;
            // Unlock before the last frame, since a client that has read it may ask for the next backup at once.
            drop(lock);
            match written {
                Ok(()) => {
                    if out.send(writer.finish(summary)).is_ok() {
                        if summary.lost_attachments == 0 {
                            out.runtime.host.metrics.last_backup.set(clock::now().0 / 1_000_000);
                        }
                        tracing::info!(summary.spaces, summary.attachments, summary.lost_attachments, "gave a backup");
                    }
                }
                Err(error) => {
                    tracing::warn!(%error, "a backup was not finished");
                    _ = out.send(writer.give_up(&error.to_string()));
                }
            }
        });
        Ok(file)
    }
}

struct FrameSender {
    runtime: Arc<Runtime>,
    frames: mpsc::Sender<Bytes>,
    tokio: Handle,
}

impl FrameSender {
    fn wait<T>(&self, work: impl Future<Output = T>) -> io::Result<T> {
        self.tokio.block_on(async {
            tokio::select! {
                biased;
                () = self.runtime.host.stopping.cancelled() => Err(io::Error::other("the server is stopping")),
                () = self.frames.closed() => Err(io::Error::other("the client has gone")),
                done = work => Ok(done),
            }
        })
    }

    fn send(&self, frame: Vec<u8>) -> io::Result<()> {
        self.wait(self.frames.send(frame.into()))?.map_err(|_| io::Error::other("the client has gone"))
    }
}

/// A space's key in the store, and the number that names it in attachment files and in the backup.
type SpaceIds = (SpaceKey, u64);

struct Backup {
    out: FrameSender,
    writer: Writer,
    /// The attachments copied so far, by space number and id. False if one could not be read.
    copied: HashMap<(u64, Id), bool>,
    summary: Summary,
}

impl Backup {
    fn write_all(&mut self) -> Result<(), AnyError> {
        let runtime = self.out.runtime.clone();
        let is_in_use = |name: &&str| *name != ADMIN_TOKEN_FILE || runtime.host.config.admin_token.is_none();
        let read = |name: &str| Some((name.to_owned(), fs::read_to_string(runtime.host.store.path().join(name)).ok()?));
        self.write(&Record::Start {
            store_format: FORMAT,
            secrets: SECRET_FILES.into_iter().filter(is_in_use).filter_map(read).collect(),
        })?;
        if let Some(spaces) = self.out.wait(runtime.deployment.remote_spaces())?? {
            return self.write_remote(spaces);
        }
        for round in 1..=MAX_ROUNDS {
            let view = runtime.host.store.view()?;
            let spaces = Vec::from_iter(view.spaces()?.into_iter().map(|(key, _)| (key, key.0)));
            if self.try_write(view, &spaces, round)? {
                break;
            }
        }
        Ok(())
    }

    /// Backs up a cluster's spaces one at a time, since a node may not have room for them all.
    fn write_remote(&mut self, spaces: Vec<RemoteSpace>) -> Result<(), AnyError> {
        let runtime = self.out.runtime.clone();
        for RemoteSpace { id, number, load } in spaces {
            for round in 1..=MAX_ROUNDS {
                let copy = self.out.wait(load())?.map_err(|error| format!("the space `{id}`: {error}"))?;
                let Some(copy) = copy else { break };
                let view = runtime.host.store.view()?;
                let is_deleted = !view.spaces()?.iter().any(|(key, _)| *key == copy.key);
                if is_deleted || self.try_write(view, &[(copy.key, number)], round)? {
                    break;
                }
            }
        }
        Ok(())
    }

    /// Copies the attachments that are new in `view`. If there were none, or this is the last round, it also writes the
    /// records and returns true.
    ///
    /// Copying files may take hours, and a file that is deleted meanwhile is gone. So the files go first, and the
    /// records come from a later view.
    fn try_write(&mut self, view: View<'_>, spaces: &[SpaceIds], round: usize) -> Result<bool, AnyError> {
        let mut listed = Vec::new();
        for &(key, number) in spaces {
            listed.extend(view.attachments(key)?.into_iter().map(|row| ((number, row.id.clone()), row)));
        }
        let has_new = listed.iter().any(|(name, _)| !self.copied.contains_key(name));
        let view = (!has_new || round == MAX_ROUNDS).then_some(view);
        for (name, row) in &listed {
            if !self.copied.contains_key(name) {
                let is_whole = self.copy_attachment(name.0, row)?;
                self.copied.insert(name.clone(), is_whole);
            }
        }
        let Some(view) = view else { return Ok(false) };
        for &(key, space) in spaces {
            view.export(key, |piece| self.write(&Record::Piece { space, bytes: piece.to_vec().into() }))?;
        }
        self.summary.spaces += spaces.len() as u64;
        self.summary.attachments += listed.len() as u64;
        self.summary.lost_attachments += listed.iter().filter(|(name, _)| !self.copied[name]).count() as u64;
        Ok(true)
    }

    /// Returns false if a file is missing or damaged, since one bad file must not stop the whole backup.
    fn copy_attachment(&mut self, space: u64, row: &AttachmentRow) -> Result<bool, AnyError> {
        for (name, facts) in attachments::parts_of(space, row) {
            match self.copy_file(space, &name, facts.bytes) {
                Ok(()) => {}
                Err(error) if error.is_loss() => {
                    tracing::warn!(attachment = %row.id, %error, "a backup goes on without an attachment");
                    return Ok(false);
                }
                Err(error) => return Err(format!("the attachment `{}`: {error}", row.id).into()),
            }
        }
        Ok(true)
    }

    fn copy_file(&mut self, space: u64, name: &str, bytes: u64) -> Result<(), BlobError> {
        let runtime = self.out.runtime.clone();
        let mut chunks = self.out.wait(runtime.attachments.blobs.read(name, bytes, 0..bytes))??;
        let below_space = name.split_once('/').map_or(name, |(_, rest)| rest);
        self.write(&Record::File { space, name: below_space.to_owned(), bytes })?;
        let mut gathered = Vec::new();
        while let Some(chunk) = self.out.wait(chunks.try_next())?? {
            gathered.extend_from_slice(&chunk);
            if gathered.len() >= CHUNK_BYTES {
                self.write(&Record::Chunk(std::mem::take(&mut gathered).into()))?;
            }
        }
        Ok(if gathered.is_empty() { Ok(()) } else { self.write(&Record::Chunk(gathered.into())) }?)
    }

    fn write(&mut self, record: &Record) -> io::Result<()> {
        self.out.send(self.writer.record(record)?)
    }
}

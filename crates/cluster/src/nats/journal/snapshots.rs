//! Stores and fetches snapshots. A snapshot is a sequence of pieces, each sealed separately and preceded by its length.
//! It passes through an unnamed temporary file.

use std::{
    fs::File,
    io::{self, BufReader, Read, Seek, Write},
    path::{Path, PathBuf},
    time::{SystemTime, UNIX_EPOCH},
};

use minicbor::bytes::{ByteSlice, ByteVec};
use xxhash_rust::xxh3::Xxh3;

use super::{JournalPosition, SnapshotRef, record::split};
use crate::nats::{ClusterError, Nats, Objects, SpaceNumber};

#[derive(Clone)]
pub struct Snapshots {
    nats: Nats,
    objects: Objects,
    scratch: PathBuf,
}

/// A snapshot that is being written to a temporary file. Its methods block.
pub struct SnapshotWriter {
    nats: Nats,
    space: SpaceNumber,
    tag: u32,
    file: File,
    digest: Xxh3,
    pieces: u64,
    bytes: u64,
}

fn object_name(space: SpaceNumber, snapshot: &SnapshotRef) -> String {
    format!("{space}/{}/{}", snapshot.at.epoch, snapshot.tag)
}

fn seal_name(space: SpaceNumber, tag: u32, piece: u64) -> String {
    format!("snapshot {space} {tag} {piece}")
}

fn now_s() -> u64 {
    SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_secs()
}

impl SnapshotRef {
    /// The snapshot's age. If the clock has been set back, the snapshot counts as old.
    pub fn age_s(&self) -> u64 {
        now_s().abs_diff(self.taken_at_s)
    }
}

impl SnapshotWriter {
    pub fn push(&mut self, piece: &[u8]) -> io::Result<()> {
        let sealed = self.nats.seal(&seal_name(self.space, self.tag, self.pieces), &<&ByteSlice>::from(piece));
        for part in [&(sealed.len() as u64).to_be_bytes()[..], &sealed] {
            self.file.write_all(part)?;
            self.digest.update(part);
            self.bytes += part.len() as u64;
        }
        self.pieces += 1;
        Ok(())
    }
}

impl Snapshots {
    pub async fn open(nats: &Nats, scratch: &Path) -> Result<Self, ClusterError> {
        Ok(Self { nats: nats.clone(), objects: Objects::open(nats, "snapshots").await?, scratch: scratch.to_owned() })
    }

    pub fn draft(&self, space: SpaceNumber) -> io::Result<SnapshotWriter> {
        let (nats, file) = (self.nats.clone(), tempfile::tempfile_in(&self.scratch)?);
        Ok(SnapshotWriter { nats, space, tag: rand::random(), file, digest: Xxh3::new(), pieces: 0, bytes: 0 })
    }

    /// Uploads a snapshot, and reads it back to check it.
    pub async fn store(&self, draft: SnapshotWriter, at: JournalPosition) -> Result<SnapshotRef, ClusterError> {
        let SnapshotWriter { space, tag, file, digest, bytes, .. } = draft;
        let snapshot = SnapshotRef { at, tag, bytes, digest: split(digest.digest128()), taken_at_s: now_s() };
        self.objects.put(&object_name(space, &snapshot), &mut file.into()).await?;
        self.download(space, &snapshot).await?;
        Ok(snapshot)
    }

    async fn download(&self, space: SpaceNumber, snapshot: &SnapshotRef) -> Result<File, ClusterError> {
        let name = object_name(space, snapshot);
        let mut file = tokio::fs::File::from(tempfile::tempfile_in(&self.scratch)?);
        if !self.objects.get(&name, &mut file).await? {
            return Err(ClusterError::Broken(format!("its snapshot {name} is missing")));
        }
        let file = file.into_std().await;
        let (file, digest) = tokio::task::spawn_blocking(|| digest_of(file)).await.map_err(io::Error::other)??;
        if split(digest) != snapshot.digest {
            return Err(ClusterError::Broken(format!("its snapshot {name} is not what was written")));
        }
        Ok(file)
    }

    /// Downloads and checks a snapshot, and returns its pieces. The iterator blocks.
    pub async fn fetch(
        &self,
        space: SpaceNumber,
        snapshot: &SnapshotRef,
    ) -> Result<impl Iterator<Item = Result<Vec<u8>, ClusterError>> + Send + use<>, ClusterError> {
        let mut file = BufReader::new(self.download(space, snapshot).await?);
        let (nats, tag, mut left) = (self.nats.clone(), snapshot.tag, snapshot.bytes);
        let mut read = move |piece: u64| -> Result<Option<Vec<u8>>, ClusterError> {
            if left == 0 {
                return Ok(None);
            }
            let (mut length, mut sealed) = ([0; 8], Vec::new());
            file.read_exact(&mut length)?;
            file.by_ref().take(u64::from_be_bytes(length)).read_to_end(&mut sealed)?;
            left = left.saturating_sub((length.len() + sealed.len()) as u64);
            Ok(Some(nats.open::<ByteVec>(&seal_name(space, tag, piece), &sealed)?.into()))
        };
        Ok((0..).map_while(move |piece| read(piece).transpose()))
    }

    /// Removes a space's snapshots, except those in `kept` and those of later epochs, which belong to a later owner.
    pub async fn remove_others(
        &self,
        space: SpaceNumber,
        kept: &[SnapshotRef],
        epoch: u64,
    ) -> Result<(), ClusterError> {
        for name in self.objects.names_in(&space.to_string()).await? {
            let is_ours =
                name.split('/').nth(1).and_then(|its| its.parse::<u64>().ok()).is_some_and(|its| its <= epoch);
            if is_ours && !kept.iter().any(|snapshot| object_name(space, snapshot) == name) {
                self.objects.remove(&name).await?;
            }
        }
        Ok(())
    }
}

/// Hashes a file, and returns it rewound to its start.
fn digest_of(mut file: File) -> io::Result<(File, u128)> {
    let (mut digest, mut buffer) = (Xxh3::new(), vec![0; 1 << 16]);
    file.rewind()?;
    while let count @ 1.. = file.read(&mut buffer)? {
        digest.update(&buffer[..count]);
    }
    file.rewind()?;
    Ok((file, digest.digest128()))
}

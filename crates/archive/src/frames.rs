//! The outer layer of a backup, which needs no key. A frame is its kind, its length, its body, and a checksum of all
//! frames so far.

use std::io::{BufRead, Read};

use sha2::{Digest, Sha256};

use crate::{ArchiveError, MAGIC, VERSION};

/// A byte that may be sent between frames, to show a client that the server is still working.
pub const FILLER: &[u8] = &[0];
/// The limit on a frame's body, far above any real one. It bounds the memory that a damaged length can make a reader
/// use.
pub const MAX_BODY_BYTES: usize = 512 << 20;

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    /// The seal's header, or nothing.
    Seal = 1,
    Record,
    /// An empty frame after the last record. Its seal proves that no record was cut off.
    Last,
    Summary,
    /// Why the server gave up.
    Failure,
}

pub const KINDS: [Kind; 5] = [Kind::Seal, Kind::Record, Kind::Last, Kind::Summary, Kind::Failure];

/// The running checksum. Each frame's checksum covers the previous one, so no frame can be dropped or moved unnoticed.
#[derive(Default)]
pub struct Chain([u8; 16]);

impl Chain {
    fn advance(&mut self, kind: u8, body: &[u8]) -> [u8; 16] {
        let hash = Sha256::new().chain_update(self.0).chain_update([kind]).chain_update(body).finalize();
        self.0 = std::array::from_fn(|index| hash[index]);
        self.0
    }

    pub fn frame(&mut self, kind: Kind, body: &[u8]) -> Vec<u8> {
        [&[kind as u8][..], &(body.len() as u32).to_be_bytes(), body, &self.advance(kind as u8, body)].concat()
    }
}

pub struct Frames<R> {
    source: R,
    chain: Chain,
    offset: u64,
    /// The offset of the last frame that was read.
    start: u64,
}

impl<R: BufRead> Frames<R> {
    pub fn open(mut source: R) -> Result<Self, ArchiveError> {
        let mut line = Vec::new();
        source.by_ref().take(32).read_until(b'\n', &mut line)?;
        match str::from_utf8(&line).ok().and_then(|line| line.strip_prefix(MAGIC)?.strip_suffix('\n')?.parse().ok()) {
            Some(VERSION) => Ok(Self { source, chain: Chain::default(), offset: line.len() as u64, start: 0 }),
            Some(newer) if newer > VERSION => Err(ArchiveError::NewerFormat(newer)),
            _ => Err(ArchiveError::NotABackup),
        }
    }

    pub fn next(&mut self) -> Result<(Kind, Vec<u8>), ArchiveError> {
        let mut mark = FILLER.to_vec();
        while mark == FILLER {
            (self.start, mark) = (self.offset, self.take(1)?);
        }
        let kind =
            KINDS.into_iter().find(|kind| mark == [*kind as u8]).ok_or_else(|| self.damaged("is of no known kind"))?;
        let length = self.take(4)?.iter().fold(0, |length, byte| length << 8 | usize::from(*byte));
        if length > MAX_BODY_BYTES {
            return Err(self.damaged("is too long"));
        }
        let body = self.take(length)?;
        if self.take(16)? != self.chain.advance(kind as u8, &body) {
            return Err(self.damaged("fails its check"));
        }
        match kind {
            Kind::Failure => Err(ArchiveError::Unfinished(String::from_utf8_lossy(&body).into_owned())),
            Kind::Summary if !self.source.fill_buf()?.is_empty() => {
                Err(self.damaged("is the last, and more follows it"))
            }
            _ => Ok((kind, body)),
        }
    }

    pub fn damaged(&self, fault: &'static str) -> ArchiveError {
        ArchiveError::Damaged { at: self.start, fault }
    }

    fn take(&mut self, length: usize) -> Result<Vec<u8>, ArchiveError> {
        let mut bytes = Vec::new();
        self.offset += self.source.by_ref().take(length as u64).read_to_end(&mut bytes)? as u64;
        if bytes.len() == length { Ok(bytes) } else { Err(ArchiveError::CutShort(self.offset)) }
    }
}

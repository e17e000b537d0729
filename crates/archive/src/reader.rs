//! Reads a backup's records, and checks and decrypts them.

use std::io::BufRead;

use waypost_vault::{FileSeal, Vault};

use crate::{
    ArchiveError, Record, SEAL_NAME, Summary,
    frames::{Frames, Kind, MAX_BODY_BYTES},
};

/// LZ4's highest compression ratio. A frame that claims more is damaged.
const BEST_RATIO: usize = 255;

/// Checks that a backup is complete and undamaged, as far as that is possible without its key.
pub fn check(source: impl BufRead) -> Result<Summary, ArchiveError> {
    let mut frames = Frames::open(source)?;
    loop {
        if let (Kind::Summary, body) = frames.next()? {
            return minicbor::decode(&body).map_err(|_| frames.damaged("can't be read"));
        }
    }
}

pub struct Reader<R> {
    frames: Frames<R>,
    seal: Option<FileSeal>,
    records: u32,
}

impl<R: BufRead> Reader<R> {
    pub fn open(source: R, vault: &Vault) -> Result<Self, ArchiveError> {
        let mut frames = Frames::open(source)?;
        let (Kind::Seal, header) = frames.next()? else { return Err(frames.damaged("is out of place")) };
        let seal = (!header.is_empty()).then(|| vault.open_file(SEAL_NAME, &header)).transpose()?;
        Ok(Self { frames, seal, records: 0 })
    }

    pub fn is_encrypted(&self) -> bool {
        self.seal.is_some()
    }

    /// The next record, or `None` once the file has ended properly.
    pub fn next_record(&mut self) -> Result<Option<Record>, ArchiveError> {
        let (kind, mut body) = self.frames.next()?;
        if let Some(seal) = &self.seal {
            let opened = seal.open(self.records, kind == Kind::Last, &body);
            body = opened.map_err(|_| self.frames.damaged("fails its authentication"))?;
        }
        self.records = self.records.wrapping_add(1);
        match kind {
            Kind::Record => unpack(&body).map(Some).ok_or_else(|| self.frames.damaged("can't be read")),
            Kind::Last if self.frames.next()?.0 == Kind::Summary => Ok(None),
            _ => Err(self.frames.damaged("is out of place")),
        }
    }
}

fn unpack(body: &[u8]) -> Option<Record> {
    let (length, packed) = lz4_flex::block::uncompressed_size(body).ok()?;
    let is_plausible = length <= MAX_BODY_BYTES.min(packed.len().saturating_mul(BEST_RATIO));
    minicbor::decode(&is_plausible.then(|| lz4_flex::decompress(packed, length))?.ok()?).ok()
}

//! Encodes records as the frames of a backup.

use std::io;

use waypost_vault::{FileSeal, Vault};

use crate::{
    MAGIC, Record, SEAL_NAME, Summary, VERSION,
    frames::{Chain, Kind, MAX_BODY_BYTES},
};

/// Call [`begin`](Self::begin), then [`record`](Self::record) for each record, then [`finish`](Self::finish) or
/// [`give_up`](Self::give_up). Each call returns the next bytes of the file.
pub struct Writer {
    chain: Chain,
    seal: Option<FileSeal>,
    records: u32,
}

impl Writer {
    /// Starts a backup, which is sealed with the vault's current key if it has one.
    pub fn begin(vault: &Vault) -> (Self, Vec<u8>) {
        let (mut chain, seal) = (Chain::default(), vault.seal_file(SEAL_NAME));
        let header = chain.frame(Kind::Seal, &seal.as_ref().map(FileSeal::header).unwrap_or_default());
        (Self { chain, seal, records: 0 }, [format!("{MAGIC}{VERSION}\n").into_bytes(), header].concat())
    }

    pub fn record(&mut self, record: &Record) -> io::Result<Vec<u8>> {
        let plain = minicbor::to_vec(record).map_err(io::Error::other)?;
        // The seal's nonce holds the record's number, so that number must never wrap around.
        if plain.len() > MAX_BODY_BYTES / 2 || self.records == u32::MAX {
            return Err(io::Error::other("there is more than a backup can hold"));
        }
        let frame = self.sealed(Kind::Record, &lz4_flex::compress_prepend_size(&plain));
        self.records += 1;
        Ok(frame)
    }

    pub fn finish(mut self, summary: Summary) -> Vec<u8> {
        let summary =
            minicbor::to_vec(Summary { is_encrypted: self.seal.is_some(), ..summary }).expect("it is only numbers");
        [self.sealed(Kind::Last, &[]), self.chain.frame(Kind::Summary, &summary)].concat()
    }

    pub fn give_up(mut self, cause: &str) -> Vec<u8> {
        self.chain.frame(Kind::Failure, cause.as_bytes())
    }

    fn sealed(&mut self, kind: Kind, body: &[u8]) -> Vec<u8> {
        let sealed = self.seal.as_ref().map(|seal| seal.seal(self.records, kind == Kind::Last, body));
        self.chain.frame(kind, sealed.as_deref().unwrap_or(body))
    }
}

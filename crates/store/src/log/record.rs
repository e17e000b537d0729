//! One commit, as the log stores it.
//!
//! A record is three big-endian 64-bit numbers and a payload: the XXH3 checksum of all that follows it, the commit's
//! number, and the payload's length. The payload is a CBOR sequence of a space and its packed batch, for each batch.
//! If there is a key, the payload is sealed under the commit's number.

use minicbor::{Decoder, Encoder, decode};
use waypost_model::SpaceKey;
use waypost_vault::Vault;
use xxhash_rust::xxh3::xxh3_64;

use crate::StoreError;

const CHECKSUM_BYTES: usize = 8;
const HEADER_BYTES: usize = 24;
/// The most that CBOR adds to a batch: its space, and its length.
const BATCH_OVERHEAD_BYTES: usize = 18;

pub fn encode<'a>(
    commit: u64,
    batches: impl Iterator<Item = (SpaceKey, &'a [u8])> + Clone,
    vault: &Vault,
) -> Result<Vec<u8>, StoreError> {
    let payload_bytes: usize = batches.clone().map(|(_, batch)| BATCH_OVERHEAD_BYTES + batch.len()).sum();
    let mut record = Vec::with_capacity(HEADER_BYTES + payload_bytes);
    record.resize(HEADER_BYTES, 0);
    for (space, batch) in batches {
        Encoder::new(&mut record).u64(space.0)?.bytes(batch)?;
    }
    if let Some(sealed) = vault.seal(&commit.to_be_bytes(), &record[HEADER_BYTES..]) {
        record.truncate(HEADER_BYTES);
        record.extend(sealed);
    }
    let numbers = [commit, (record.len() - HEADER_BYTES) as u64].map(u64::to_be_bytes);
    record[CHECKSUM_BYTES..HEADER_BYTES].copy_from_slice(numbers.as_flattened());
    let checksum = xxh3_64(&record[CHECKSUM_BYTES..]);
    record[..CHECKSUM_BYTES].copy_from_slice(&checksum.to_be_bytes());
    Ok(record)
}

pub struct Record<'a> {
    pub commit: u64,
    /// Whether its checksum is right. If not, nothing else about it can be trusted.
    pub is_intact: bool,
    payload: &'a [u8],
}

impl<'a> Record<'a> {
    /// The record at the start of `bytes`, and what follows it. `None` if the bytes end before it does.
    pub fn split_first(bytes: &'a [u8]) -> Option<(Self, &'a [u8])> {
        let [checksum, commit, length] = bytes.as_chunks().0.first_chunk()?.map(u64::from_be_bytes);
        let (payload, rest) = bytes[HEADER_BYTES..].split_at_checked(length.try_into().ok()?)?;
        let is_intact = checksum == xxh3_64(&bytes[CHECKSUM_BYTES..HEADER_BYTES + payload.len()]);
        Some((Self { commit, is_intact, payload }, rest))
    }

    pub fn for_each_batch(
        &self,
        vault: &Vault,
        mut each: impl FnMut(SpaceKey, &[u8]) -> Result<(), decode::Error>,
    ) -> Result<(), StoreError> {
        let name = format_args!("commit {}", self.commit);
        let opened = vault.open(&self.commit.to_be_bytes(), self.payload);
        let opened = opened.map_err(|error| StoreError::unopened(name, error))?;
        let mut decoder = Decoder::new(opened.as_deref().unwrap_or(self.payload));
        while decoder.position() < decoder.input().len() {
            let read = decoder.u64().and_then(|space| each(SpaceKey(space), decoder.bytes()?));
            read.map_err(|error| StoreError::damaged(name, error))?;
        }
        Ok(())
    }
}

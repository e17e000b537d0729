//! fjall's journal files, seen from outside.

use std::{
    fs::{self, File},
    io::{self, Read, Seek, SeekFrom},
    path::{Path, PathBuf},
};

use crate::StoreError;

const BLOCK_BYTES: usize = 64 << 10;

/// The name of the journal that is being written, and those of the older ones.
pub fn names(database: &Path) -> Result<(PathBuf, Vec<PathBuf>), StoreError> {
    let mut numbers: Vec<u64> = Vec::new();
    for entry in fs::read_dir(database).map_err(StoreError::at(database))? {
        let name = entry.map_err(StoreError::at(database))?.file_name();
        numbers.extend(name.to_str().and_then(|name| name.strip_suffix(".jnl")?.parse::<u64>().ok()));
    }
    numbers.sort_unstable();
    let mut names: Vec<PathBuf> = numbers.iter().map(|number| format!("{number}.jnl").into()).collect();
    let newest = names.pop().ok_or_else(|| StoreError::Damaged("the journal, `db/*.jnl`, is missing".into()))?;
    Ok((newest, names))
}

/// The length without the zeros at the end. A new journal is one long hole.
pub fn used_length(path: &Path) -> io::Result<u64> {
    let mut file = File::open(path)?;
    let (mut block, zeros) = (vec![0; BLOCK_BYTES], vec![0; BLOCK_BYTES]);
    let mut end = file.metadata()?.len();
    while end > 0 {
        let start = end.saturating_sub(BLOCK_BYTES as u64);
        let block = &mut block[..(end - start) as usize];
        file.seek(SeekFrom::Start(start))?;
        file.read_exact(block)?;
        if *block != zeros[..block.len()] {
            return Ok(start + block.iter().rposition(|byte| *byte != 0).map_or(0, |last| last as u64 + 1));
        }
        end = start;
    }
    Ok(0)
}

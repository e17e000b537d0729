//! Keeps the blocks just ahead of the journal's end allocated.
//!
//! A new journal is one long hole. A sync that fills a part of one must also write the file's block map, which more
//! than doubles its time. So the zeros ahead are written out in one go, and many commits then overwrite them.

use std::{
    fs::OpenOptions,
    io,
    os::unix::fs::FileExt,
    path::{Path, PathBuf},
};

use rustix::fs::{SeekFrom, seek};

use crate::journals;

const RUNWAY_BYTES: usize = 1 << 20;
/// A larger commit gains less than its zeros cost.
const SMALL_COMMIT_BYTES: usize = 64 << 10;

/// No one may write to the journal during its calls.
pub struct Runway {
    database: PathBuf,
    /// An estimate. If it is wrong, some syncs are slower, or some zeros are written early.
    bytes_left: usize,
}

impl Runway {
    pub fn new(database: &Path) -> Self {
        Self { database: database.to_owned(), bytes_left: 0 }
    }

    /// Before a commit of about this size. It changes no byte, so a failure is left for the commit to meet.
    pub fn prepare(&mut self, bytes: usize) {
        if self.bytes_left < bytes && bytes <= SMALL_COMMIT_BYTES {
            if let Ok((newest, _)) = journals::names(&self.database) {
                _ = fill_first_hole(&self.database.join(newest));
            }
            self.bytes_left += RUNWAY_BYTES;
        }
        self.spend(bytes);
    }

    pub fn spend(&mut self, bytes: usize) {
        self.bytes_left = self.bytes_left.saturating_sub(bytes);
    }
}

/// It writes back what it read, so a file system that is wrong about its holes loses nothing. Nor does the file grow:
/// after a start, fjall appends to the journal that it found.
fn fill_first_hole(path: &Path) -> io::Result<()> {
    let file = OpenOptions::new().read(true).write(true).open(path)?;
    let (start, mut zeros) = (seek(&file, SeekFrom::Hole(0))?, vec![0; RUNWAY_BYTES]);
    let length = file.read_at(&mut zeros, start)?;
    file.write_all_at(&zeros[..length], start)
}

#[cfg(test)]
mod tests {
    use std::{fs, os::unix::fs::MetadataExt};

    use super::*;

    #[test]
    fn it_allocates_blocks_and_changes_no_byte() {
        for (used, length) in [(0, 0), (5000, 5000), (5000, 20_000), (0, 3 << 20), (5000, 3 << 20)] {
            let folder = tempfile::tempdir().unwrap();
            let path = folder.path().join("7.jnl");
            fs::write(&path, vec![1; used]).unwrap();
            OpenOptions::new().write(true).open(&path).unwrap().set_len(length).unwrap();
            let before = fs::read(&path).unwrap();

            Runway::new(folder.path()).prepare(100);
            assert!(fs::read(&path).unwrap() == before);
            assert!(fs::metadata(&path).unwrap().blocks() * 512 >= length.min(RUNWAY_BYTES as u64));
        }
    }
}

//! Checks fjall's manifests and tables before it reads them. It stores a sum for each, but never compares them, and
//! would take a table that a damaged manifest leaves out for litter and delete it.

use std::{
    fs::{self, File},
    io::{self, Read},
    path::{Path, PathBuf},
};

use xxhash_rust::xxh3::Xxh3Default;

use crate::{StoreError, database::KEYSPACES};

/// The sums are XXH3, 128 bits.
const XXH3: u8 = 0;

/// Errors name files as seen from the data folder.
pub fn check(folder: &Path) -> Result<(), StoreError> {
    let files = Files { folder };
    let database = Path::new("db");
    files.read(&database.join("lock"), |path| fs::metadata(path))?;
    files.read(&database.join("version"), |path| fs::metadata(path))?;
    // Number 0 is fjall's own list of the others.
    (0..=KEYSPACES.len()).try_for_each(|number| files.check_keyspace(&database.join(format!("keyspaces/{number}"))))
}

struct Files<'a> {
    folder: &'a Path,
}

impl Files<'_> {
    fn check_keyspace(&self, keyspace: &Path) -> Result<(), StoreError> {
        let current = keyspace.join("current");
        let (version, sum) = self.read(&current, read_current)?;
        let manifest = keyspace.join(format!("v{version}"));
        if self.read(&manifest, sum_of)? != sum {
            return Err(StoreError::Damaged(format!(
                "`{}` does not match `{}`",
                manifest.display(),
                current.display()
            )));
        }
        for (id, sum) in self.read(&manifest, read_tables)? {
            let table = keyspace.join(format!("tables/{id}"));
            if self.read(&table, sum_of)? != sum {
                return Err(fails_its_check(&table));
            }
        }
        Ok(())
    }

    fn read<T>(&self, name: &Path, read: impl FnOnce(&Path) -> io::Result<T>) -> Result<T, StoreError> {
        let path: PathBuf = self.folder.join(name);
        read(&path).map_err(|error| match error.kind() {
            io::ErrorKind::NotFound => StoreError::Damaged(format!("the file `{}` is missing", name.display())),
            _ if error.raw_os_error().is_none() => fails_its_check(name),
            _ => StoreError::at(path)(error),
        })
    }
}

fn fails_its_check(name: &Path) -> StoreError {
    StoreError::Damaged(format!("the file `{}` fails its check", name.display()))
}

/// The number of the manifest that is in force, and its sum.
fn read_current(path: &Path) -> io::Result<(u64, u128)> {
    let mut file = File::open(path)?;
    let current = (u64::from_le_bytes(take(&mut file)?), u128::from_le_bytes(take(&mut file)?));
    if take(&mut file)? == [XXH3] { Ok(current) } else { Err(io::ErrorKind::InvalidData.into()) }
}

/// Each table's number and sum. A manifest lists them by level, and within a level by run.
fn read_tables(path: &Path) -> io::Result<Vec<(u64, u128)>> {
    let manifest = sfa::Reader::new(path).map_err(io::Error::other)?;
    let mut section = manifest.toc().section(b"tables").ok_or(io::ErrorKind::InvalidData)?.buf_reader(path)?;
    let mut tables = Vec::new();
    for _level in 0..u8::from_le_bytes(take(&mut section)?) {
        for _run in 0..u8::from_le_bytes(take(&mut section)?) {
            for _table in 0..u32::from_le_bytes(take(&mut section)?) {
                let id = u64::from_le_bytes(take(&mut section)?);
                let [_sum_kind] = take(&mut section)?;
                tables.push((id, u128::from_le_bytes(take(&mut section)?)));
                let _seqno: [u8; 8] = take(&mut section)?;
            }
        }
    }
    Ok(tables)
}

fn take<const N: usize>(reader: &mut impl Read) -> io::Result<[u8; N]> {
    let mut bytes = [0; N];
    reader.read_exact(&mut bytes).map(|()| bytes)
}

fn sum_of(path: &Path) -> io::Result<u128> {
    let (mut file, mut hasher, mut block) = (File::open(path)?, Xxh3Default::new(), vec![0; 64 << 10]);
    loop {
        match file.read(&mut block)? {
            0 => return Ok(hasher.digest128()),
            length => hasher.update(&block[..length]),
        }
    }
}

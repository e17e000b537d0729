//! The disk under a server: how fast it syncs, and what a folder takes of it.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::os::unix::fs::MetadataExt;
use std::path::Path;
use std::time::Instant;

use serde_json::{Value, json};
use waypost_loopback::new_folder;

const SYNCS: usize = 200;

/// The p50 and p99 of a small append and its `fdatasync`, where data folders are made.
pub fn sync_ms() -> anyhow::Result<Value> {
    let folder = new_folder()?;
    let mut file = File::create(folder.path().join("appends"))?;
    let append = |_| {
        let started = Instant::now();
        file.write_all(&[1; 4096])?;
        file.sync_data().map(|()| started.elapsed().as_micros() as f64 / 1000.0)
    };
    let mut times_ms = (0..SYNCS).map(append).collect::<io::Result<Vec<_>>>()?;
    times_ms.sort_by(f64::total_cmp);
    Ok(json!({"p50": times_ms[SYNCS / 2], "p99": times_ms[SYNCS * 99 / 100]}))
}

/// In blocks that are in use, since a journal is sparse. What a running server removes meanwhile counts as nothing.
pub fn size_mib(path: &Path) -> io::Result<f64> {
    let size = fs::symlink_metadata(path).and_then(|metadata| match metadata.is_dir() {
        true => fs::read_dir(path)?.map(|entry| size_mib(&entry?.path())).sum(),
        false => Ok(metadata.blocks() as f64 / 2048.0),
    });
    size.or_else(|error| if error.kind() == ErrorKind::NotFound { Ok(0.0) } else { Err(error) })
}

//! A folder's files as bytes.

use std::{
    collections::BTreeMap,
    fs,
    path::{Path, PathBuf},
};

/// By their paths within the folder.
pub type Files = BTreeMap<PathBuf, Vec<u8>>;

pub fn read(folder: &Path) -> Files {
    let (mut files, mut unread) = (Files::new(), vec![PathBuf::new()]);
    while let Some(inner) = unread.pop() {
        for entry in fs::read_dir(folder.join(&inner)).unwrap().map(Result::unwrap) {
            let name = inner.join(entry.file_name());
            if entry.path().is_dir() {
                unread.push(name);
            } else {
                files.insert(name, fs::read(entry.path()).unwrap());
            }
        }
    }
    files
}

pub fn copy(from: &Path, to: &Path) {
    for (name, bytes) in read(from) {
        let path = to.join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }
}

pub fn any_holds(folder: &Path, text: &str) -> bool {
    read(folder).values().any(|bytes| {
        // A new journal ends in 64 MiB of zeros, which are slow to search.
        let mut bytes = bytes.as_slice();
        while let Some(rest) = bytes.strip_suffix(&[0; 4096]) {
            bytes = rest;
        }
        bytes.windows(text.len()).any(|window| window == text.as_bytes())
    })
}

//! A folder's files as bytes.

use std::{
    collections::BTreeMap,
    fs,
    path::{Path, PathBuf},
};

/// By their paths within the folder.
pub type Files = BTreeMap<PathBuf, Vec<u8>>;

pub fn names(folder: &Path) -> Vec<PathBuf> {
    let (mut names, mut unread) = (Vec::new(), vec![PathBuf::new()]);
    while let Some(inner) = unread.pop() {
        // A running server may remove a folder meanwhile.
        for entry in fs::read_dir(folder.join(&inner)).into_iter().flatten().flatten() {
            match entry.file_type() {
                Ok(kind) if kind.is_dir() => unread.push(inner.join(entry.file_name())),
                Ok(kind) if kind.is_file() => names.push(inner.join(entry.file_name())),
                _ => {}
            }
        }
    }
    names
}

pub fn read(folder: &Path) -> Files {
    names(folder).into_iter().map(|name| (name.clone(), fs::read(folder.join(name)).unwrap())).collect()
}

pub fn copy(from: &Path, to: &Path) {
    for (name, bytes) in read(from) {
        let path = to.join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }
}

pub fn any_holds(folder: &Path, text: impl AsRef<[u8]>) -> bool {
    read(folder).values().any(|bytes| memchr::memmem::find(bytes, text.as_ref()).is_some())
}

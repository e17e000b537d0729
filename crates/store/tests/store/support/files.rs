//! A folder's files as bytes.

use std::{collections::BTreeMap, fs, path::Path};

use tempfile::TempDir;

/// In memory where there is room, since syncs would take most of the time and no test here can tell them from none.
pub fn new_folder() -> TempDir {
    const MEMORY: &str = "/dev/shm";
    let has_room = rustix::fs::statvfs(MEMORY).is_ok_and(|disk| disk.f_bavail * disk.f_frsize > 1 << 30);
    has_room.then(|| TempDir::new_in(MEMORY).ok()).flatten().unwrap_or_else(|| TempDir::new().unwrap())
}

/// By their paths within the folder. A folder within it is an empty entry whose path ends in `/`.
#[derive(Clone, PartialEq)]
pub struct Files(pub BTreeMap<String, Vec<u8>>);

impl Files {
    /// A file that a running store removes meanwhile is left out.
    pub fn read(folder: &Path) -> Self {
        let (mut files, mut unread) = (BTreeMap::new(), vec![String::new()]);
        while let Some(prefix) = unread.pop() {
            for entry in fs::read_dir(folder.join(&prefix)).unwrap().map(Result::unwrap) {
                let name = format!("{prefix}{}", entry.file_name().display());
                if entry.path().is_dir() {
                    unread.push(format!("{name}/"));
                    files.insert(format!("{name}/"), Vec::new());
                } else if let Ok(bytes) = fs::read(entry.path()) {
                    files.insert(name, bytes);
                }
            }
        }
        Self(files)
    }

    pub fn write(&self) -> TempDir {
        let folder = new_folder();
        for (name, bytes) in &self.0 {
            let path = folder.path().join(name);
            if name.ends_with('/') { fs::create_dir(path) } else { fs::write(path, bytes) }.unwrap();
        }
        folder
    }

    pub fn edited(&self, name: &str, edit: impl FnOnce(&mut Vec<u8>)) -> Self {
        let mut files = self.clone();
        edit(files.0.get_mut(name).unwrap());
        files
    }

    /// Without a file, or a folder and all that it holds.
    pub fn without(&self, name: &str) -> Self {
        let mut files = self.clone();
        files.0.retain(|other, _| if name.ends_with('/') { !other.starts_with(name) } else { other != name });
        files
    }

    /// The name of the log's only segment that holds commits.
    pub fn segment(&self) -> &str {
        let used = self.0.iter().filter(|(name, bytes)| name.ends_with(".log") && !bytes.is_empty());
        let names = Vec::from_iter(used.map(|(name, _)| name));
        assert_eq!(names.len(), 1, "{names:?}");
        names[0]
    }

    /// The names of those that hold the text.
    pub fn holding(&self, text: &str) -> Vec<&str> {
        let holds = |bytes: &[u8]| memchr::memmem::find(bytes, text.as_bytes()).is_some();
        self.0.iter().filter(|(_, bytes)| holds(bytes)).map(|(name, _)| name.as_str()).collect()
    }
}

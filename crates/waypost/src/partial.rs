//! A downloaded file, such as a backup, while it is being written.
//!
//! Where the system allows, it has no name, so a kill leaves nothing. Elsewhere it has a hidden name and is locked, and
//! the next download into that folder removes those that no one has locked.

use std::{
    fs::{self, File},
    io,
    path::{Path, PathBuf},
};

use tempfile::{NamedTempFile, TempPath};

const PREFIX: &str = ".waypost-backup-";

pub struct Partial {
    file: File,
    folder: PathBuf,
    name: Option<TempPath>,
}

impl Partial {
    pub fn beside(target: &Path) -> io::Result<Self> {
        let folder = target.parent().filter(|parent| *parent != Path::new("")).unwrap_or(Path::new(".")).to_owned();
        remove_abandoned(&folder);
        let (file, name) = match unnamed::create(&folder) {
            Ok(file) => (file, None),
            Err(_) => {
                let (file, name) = NamedTempFile::with_prefix_in(PREFIX, &folder)?.into_parts();
                (file, Some(name))
            }
        };
        // On a file system with no locks, no other download can lock the file and take it for abandoned either.
        _ = file.try_lock();
        Ok(Self { file, folder, name })
    }

    pub fn file(&mut self) -> &mut File {
        &mut self.file
    }

    /// Syncs the file, and puts it in place of `target`, which is in the same folder.
    pub fn keep_as(self, target: &Path) -> io::Result<()> {
        self.file.sync_all()?;
        let link = |name: &Path| unnamed::link(&self.file, name);
        let name = match self.name {
            Some(name) => name,
            None => tempfile::Builder::new().prefix(PREFIX).make_in(&self.folder, link)?.into_temp_path(),
        };
        name.persist(target)?;
        File::open(&self.folder)?.sync_all()
    }
}

/// Removes the partial files of downloads that were killed. One that can't be removed, such as another user's, must not
/// stop this download.
fn remove_abandoned(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let is_partial = entry.file_name().as_encoded_bytes().starts_with(PREFIX.as_bytes())
            && entry.file_type().is_ok_and(|kind| kind.is_file());
        if is_partial && File::open(entry.path()).is_ok_and(|file| file.try_lock().is_ok()) {
            _ = fs::remove_file(entry.path());
        }
    }
}

#[cfg(target_os = "linux")]
mod unnamed {
    use std::{fs::File, io, os::fd::AsRawFd, path::Path};

    use rustix::fs::{AtFlags, CWD, Mode, OFlags};

    pub fn create(folder: &Path) -> io::Result<File> {
        let flags = OFlags::TMPFILE | OFlags::RDWR | OFlags::CLOEXEC;
        let file = File::from(rustix::fs::open(folder, flags, Mode::RUSR | Mode::WUSR)?);
        // Without /proc it could never be given a name.
        std::fs::metadata(path_of(&file)).map(|_| file)
    }

    pub fn link(file: &File, name: &Path) -> io::Result<()> {
        Ok(rustix::fs::linkat(CWD, path_of(file), CWD, name, AtFlags::SYMLINK_FOLLOW)?)
    }

    fn path_of(file: &File) -> String {
        format!("/proc/self/fd/{}", file.as_raw_fd())
    }
}

#[cfg(not(target_os = "linux"))]
mod unnamed {
    use std::{fs::File, io, path::Path};

    pub fn create(_: &Path) -> io::Result<File> {
        Err(io::ErrorKind::Unsupported.into())
    }

    pub fn link(_: &File, _: &Path) -> io::Result<()> {
        Err(io::ErrorKind::Unsupported.into())
    }
}

//! A data folder that a restore or a transfer is filling. No server opens it until it is complete.
//!
//! The draft is a subfolder of the data folder, since that may be a mount point, or the only folder that its owner may
//! write to.

use std::{
    ffi::OsString,
    fs::{self, DirBuilder, File, OpenOptions},
    io::{self, Write},
    os::unix::fs::{DirBuilderExt, OpenOptionsExt, PermissionsExt},
    path::{Path, PathBuf},
};

use waypost_store::StoreError;

use crate::error::OpenError;

const UNFINISHED: &str = "unfinished";

/// Call [`begin`](Self::begin), write to [`path`](Self::path), and then [`finish`](Self::finish). Dropping an
/// unfinished draft removes all that it made.
pub struct DraftFolder {
    data: PathBuf,
    /// The folders that did not exist, innermost first.
    made: Vec<PathBuf>,
    /// Files are being moved to their final place. Only the `unfinished` folder now shows that the data is incomplete,
    /// so it must stay.
    is_moving: bool,
    _locked: File,
}

fn names_in(folder: &Path) -> io::Result<Vec<OsString>> {
    let names = fs::read_dir(folder)?.map(|entry| Ok(entry?.file_name()));
    names.filter(|name| !name.as_ref().is_ok_and(|name| name == "lost+found")).collect()
}

fn failed(path: &Path) -> impl Fn(io::Error) -> OpenError {
    |error| OpenError::Unsuited(format!("{}: {error}", path.display()))
}

impl DraftFolder {
    pub fn begin(data: &Path) -> Result<Self, OpenError> {
        let is_missing = |folder: &&Path| !folder.as_os_str().is_empty() && !folder.exists();
        let (made, failed) = (data.ancestors().take_while(is_missing).map(Path::to_owned).collect(), failed(data));
        DirBuilder::new().recursive(true).mode(0o700).create(data).map_err(&failed)?;
        let locked = File::open(data).map_err(&failed)?;
        locked.try_lock().map_err(|_| failed(io::Error::other("another command is filling it")))?;
        let require_empty = || match names_in(data).map_err(&failed)?.iter().all(|name| name == UNFINISHED) {
            true => Ok(()),
            false if File::open(data.join("format")).is_ok_and(|format| format.try_lock_shared().is_err()) => {
                Err(OpenError::Store(data.to_owned(), StoreError::InUse))
            }
            false => Err(OpenError::Unsuited(format!(
                "{} is not an empty folder; name a new one with --data",
                data.display()
            ))),
        };
        require_empty()?;
        let draft = Self { data: data.to_owned(), made, is_moving: false, _locked: locked };
        // Remove any draft that a crash left.
        _ = fs::remove_dir_all(draft.path());
        DirBuilder::new().mode(0o700).create(draft.path()).map_err(&failed)?;
        // Check again, since a server may have started in the folder meanwhile.
        require_empty().map(|()| draft)
    }

    /// Refuses a data folder that holds a draft. A server calls this before it starts.
    pub fn require_none_in(data: &Path) -> Result<(), OpenError> {
        let cause = "is being restored, or that was cut short; if so, empty it and restore again";
        if data.join(UNFINISHED).exists() {
            Err(OpenError::Unsuited(format!("{} {cause}", data.display())))
        } else {
            Ok(())
        }
    }

    /// The folder to create the store in.
    pub fn path(&self) -> PathBuf {
        self.data.join(UNFINISHED)
    }

    pub fn add_secret(&self, name: &str, secret: &str) -> Result<(), OpenError> {
        let file = OpenOptions::new().write(true).create_new(true).mode(0o600).open(self.path().join(name));
        file.and_then(|mut file| file.write_all(secret.as_bytes()).and_then(|()| file.sync_all()))
            .map_err(failed(&self.data))
    }

    /// Moves the draft's files into the data folder. Close the store first.
    pub fn finish(mut self) -> Result<(), OpenError> {
        // A folder that already existed may be readable by others. This may fail if the folder belongs to another user.
        _ = fs::set_permissions(&self.data, fs::Permissions::from_mode(0o700));
        self.is_moving = true;
        let sync = |folder: &Path| File::open(folder)?.sync_all();
        let moved = || {
            for name in names_in(&self.path())? {
                fs::rename(self.path().join(&name), self.data.join(name))?;
            }
            sync(&self.data)?;
            fs::remove_dir(self.path())?;
            sync(&self.data)?;
            self.made.iter().try_for_each(|folder| sync(&folder.join("..")))
        };
        moved().map_err(failed(&self.data))
    }
}

impl Drop for DraftFolder {
    fn drop(&mut self) {
        if !self.is_moving {
            _ = fs::remove_dir_all(self.path());
            self.made.iter().for_each(|folder| _ = fs::remove_dir(folder));
        }
    }
}

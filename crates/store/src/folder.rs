//! The files beside the database: the format's version, which is also the lock, and the number of the last commit.

use std::{
    fs::{self, File, OpenOptions, TryLockError},
    io::{self, Read, Seek, Write},
    path::{Path, PathBuf},
};

use crate::{FORMAT, Store, StoreError};

const FORMAT_PREFIX: &str = "waypost format ";

pub struct Folder {
    path: PathBuf,
    /// It holds the lock.
    format: File,
}

impl Store {
    /// Before a folder of an older format is given rows that its release would misread.
    pub fn raise_format(&self) -> Result<(), StoreError> {
        let (mut file, text) = (&self.folder.format, format!("{FORMAT_PREFIX}{FORMAT}\n"));
        let written = file.rewind().and_then(|()| file.write_all(text.as_bytes())).and_then(|()| file.sync_all());
        written.map_err(StoreError::at(self.folder.path.join("format")))
    }
}

impl Folder {
    /// Makes the folder if there is none, and locks it. An existing one is not written to.
    pub fn lock(path: &Path) -> Result<Self, StoreError> {
        create_private_dir(path).map_err(StoreError::at(path))?;
        let format_path = path.join("format");
        let has_data = has_data(path);
        let opened = OpenOptions::new().read(true).write(true).create(!has_data).truncate(false).open(&format_path);
        let mut file = opened.map_err(|error| unopened(&format_path, error))?;
        file.try_lock().map_err(|error| match error {
            TryLockError::WouldBlock => StoreError::InUse,
            TryLockError::Error(error) => StoreError::at(&format_path)(error),
        })?;

        let mut bytes = Vec::new();
        (&file).take(64).read_to_end(&mut bytes).map_err(StoreError::at(&format_path))?;
        if bytes.is_empty() && !has_data {
            let written = file.write_all(format!("{FORMAT_PREFIX}{FORMAT}\n").as_bytes());
            written.and_then(|()| file.sync_all()).map_err(StoreError::at(&format_path))?;
            sync_dir(path)?;
        } else {
            check_format(&bytes)?;
        }
        Ok(Self { path: path.to_owned(), format: file })
    }

    /// As `lock` does, with no lock taken and nothing made.
    pub fn check_format(path: &Path) -> Result<(), StoreError> {
        let (format_path, mut bytes) = (path.join("format"), Vec::new());
        match File::open(&format_path).and_then(|file| file.take(64).read_to_end(&mut bytes)) {
            Ok(0) if !has_data(path) => Ok(()),
            Ok(_) => check_format(&bytes),
            Err(error) if error.kind() == io::ErrorKind::NotFound && !has_data(path) => Ok(()),
            Err(error) => Err(unopened(&format_path, error)),
        }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn database_path(&self) -> PathBuf {
        self.path.join("db")
    }

    /// For a database that is being made or tried. Whatever a crash left there is removed.
    pub fn scratch_path(&self) -> Result<PathBuf, StoreError> {
        let path = self.path.join("scratch");
        match fs::remove_dir_all(&path) {
            Err(error) if error.kind() != io::ErrorKind::NotFound => Err(StoreError::at(path)(error)),
            _ => Ok(path),
        }
    }

    /// The last commit that may have been answered, if the folder says.
    pub fn read_head(&self) -> Result<Option<u64>, StoreError> {
        let path = self.path.join("head");
        let bytes = match fs::read(&path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
            read => read.map_err(StoreError::at(&path))?,
        };
        match bytes.first_chunk().map(|commit| u64::from_be_bytes(*commit)) {
            None if bytes.is_empty() => Ok(None),
            Some(commit) if bytes == Head::encode(commit) => Ok(Some(commit)),
            _ => Err(StoreError::Damaged("the file `head` fails its check".into())),
        }
    }

    pub fn open_head(&self, commit: u64) -> Result<Head, StoreError> {
        let path = self.path.join("head");
        let file = OpenOptions::new().write(true).create(true).truncate(false).open(&path);
        let mut head = Head(file.map_err(StoreError::at(&path))?);
        head.write(commit)?;
        head.0.sync_all().map_err(StoreError::at(&path))?;
        sync_dir(&self.path)?;
        Ok(head)
    }
}

/// fjall takes a journal that it can't parse for one that a crash cut short, and drops the rest in silence. This file
/// tells the two apart. It is written after each sync and never synced itself, so it may lag, but is never ahead.
pub struct Head(File);

impl Head {
    pub fn write(&mut self, commit: u64) -> Result<(), StoreError> {
        self.0.rewind().and_then(|()| self.0.write_all(&Self::encode(commit))).map_err(StoreError::Disk)
    }

    fn encode(commit: u64) -> Vec<u8> {
        [commit.to_be_bytes(), (!commit).to_be_bytes()].concat()
    }
}

fn has_data(path: &Path) -> bool {
    path.join("db").exists() || path.join("head").exists()
}

fn unopened(format_path: &Path, error: io::Error) -> StoreError {
    match error.kind() {
        io::ErrorKind::NotFound => StoreError::Damaged("the file `format` is missing".into()),
        _ => StoreError::at(format_path)(error),
    }
}

fn check_format(bytes: &[u8]) -> Result<(), StoreError> {
    let version = str::from_utf8(bytes).ok().and_then(|text| text.strip_prefix(FORMAT_PREFIX)?.trim_end().parse().ok());
    match version {
        Some(1..=FORMAT) => Ok(()),
        Some(newer) if newer > FORMAT => Err(StoreError::NewerFormat(newer)),
        _ => Err(StoreError::Damaged("the file `format` does not name a format".into())),
    }
}

/// It will hold where people are, so only its owner may look in.
fn create_private_dir(path: &Path) -> io::Result<()> {
    if path.is_dir() {
        return Ok(());
    }
    let mut builder = fs::DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(path)?;
    File::open(path.join(".."))?.sync_all()
}

pub fn sync_dir(path: &Path) -> Result<(), StoreError> {
    File::open(path).and_then(|dir| dir.sync_all()).map_err(StoreError::at(path))
}

//! A disk that can lose power, fill up, fail, stall and lie. `shim.c` puts it under the server.

mod cuts;

use std::{
    fs::{self, File},
    os::unix::fs::{FileExt, MetadataExt, symlink},
    path::{Path, PathBuf},
    process::Command,
};

use tempfile::TempDir;

pub use self::cuts::cut_at_every_step;
use crate::support::{Server, run};

#[derive(Clone, Copy)]
pub enum Fault {
    /// Writes fail.
    Full,
    /// Syncs fail.
    Failing,
    /// Syncs wait.
    Stalled,
    /// Syncs succeed, and do nothing.
    Lying,
}

impl Fault {
    fn switch(self) -> &'static str {
        match self {
            Self::Full => "full",
            Self::Failing => "failing",
            Self::Stalled => "stalled",
            Self::Lying => "lying",
        }
    }
}

pub struct Disk {
    root: PathBuf,
    state: TempDir,
    environment: [(&'static str, String); 3],
    /// Not in the temporary folder, which may forbid running code.
    _build: TempDir,
}

impl Disk {
    pub fn with_server(flags: &[&str]) -> (Self, Server) {
        let folder = TempDir::new().unwrap();
        let disk = Self::under(folder.path());
        let server = Server::start_in(folder, flags, &disk.environment());
        (disk, server)
    }

    /// It stands in for `folder`, in a process that is given its [`environment`](Self::environment).
    fn under(folder: &Path) -> Self {
        let build = TempDir::new_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
        let shim = build.path().join("shim.so");
        let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/durability/disk/shim.c");
        run(Command::new("cc").args(["-shared", "-fPIC", "-pthread", "-o"]).arg(&shim).arg(source)).success();

        let (root, state) = (folder.canonicalize().unwrap(), TempDir::new().unwrap());
        let environment = [("LD_PRELOAD", &*shim), ("TEST_DISK_ROOT", &root), ("TEST_DISK_STATE", state.path())];
        let environment = environment.map(|(name, path)| (name, path.to_str().unwrap().to_owned()));
        Self { root, state, environment, _build: build }
    }

    pub fn environment(&self) -> [(&str, &str); 3] {
        self.environment.each_ref().map(|(name, value)| (*name, value.as_str()))
    }

    /// It strikes the files whose paths contain `part`.
    pub fn set(&self, fault: Fault, part: &str) {
        symlink(part, self.state.path().join(fault.switch())).unwrap();
    }

    /// The process is killed before its `step`th sync, renaming, removal or overwriting.
    fn kill_at_step(&self, step: usize) {
        symlink(step.to_string(), self.state.path().join("kill_at")).unwrap();
    }

    pub fn clear(&self, fault: Fault) {
        fs::remove_file(self.state.path().join(fault.switch())).unwrap();
    }

    pub fn holds_up_a_sync(&self) -> bool {
        self.state.path().join("waiting").exists()
    }

    /// Puts back what was synced, and clears every fault. The server must have ended.
    pub fn lose_power(&self) {
        fs::remove_dir_all(self.root.join("data")).unwrap();
        self.restore_folder(&self.root.metadata().unwrap().ino().to_string(), &self.root);
        fs::remove_dir_all(self.state.path()).unwrap();
        fs::create_dir(self.state.path()).unwrap();
    }

    /// What has a synced name but was never synced itself is empty.
    fn restore_folder(&self, inode: &str, folder: &Path) {
        let synced = |inode: &str| fs::read(self.state.path().join("synced").join(inode)).unwrap_or_default();
        for line in String::from_utf8(synced(inode)).unwrap().lines() {
            let [kind, inode, name] = line.splitn(3, ' ').collect::<Vec<_>>().try_into().unwrap();
            let path = folder.join(name);
            if kind == "d" {
                fs::create_dir(&path).unwrap();
                self.restore_folder(inode, &path);
            } else {
                write_sparse(&path, &synced(inode));
            }
        }
    }
}

/// A new database has a file of 64 MiB that is all zeros, which is slow to write out.
fn write_sparse(path: &Path, bytes: &[u8]) {
    let (file, mut used) = (File::create(path).unwrap(), bytes);
    while let Some(rest) = used.strip_suffix(&[0; 4096]) {
        used = rest;
    }
    file.write_all_at(used, 0).and_then(|()| file.set_len(bytes.len() as u64)).unwrap();
}

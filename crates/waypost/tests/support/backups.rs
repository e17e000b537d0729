//! Taking a backup, and starting a server from one.

use std::path::{Path, PathBuf};

use serde_json::Value;
use tempfile::TempDir;

use super::{Outcome, Server, run, waypost};

pub fn restore(backup: &Path, data: &Path, flags: &[&str]) -> Outcome {
    run(waypost().arg("restore").arg(backup).arg("--data").arg(data).args(flags))
}

pub fn verify(path: &Path, flags: &[&str]) -> Outcome {
    run(waypost().arg("verify").arg(path).args(flags))
}

impl Server {
    #[track_caller]
    pub fn back_up(&self) -> PathBuf {
        self.run(&["backup", "backup"]).success();
        self.folder().join("backup")
    }

    #[track_caller]
    pub fn restored(backup: &Path, flags: &[&str]) -> Self {
        let folder = TempDir::new().unwrap();
        restore(backup, &folder.path().join("data"), flags).success();
        Self::start_in(folder, flags, &[])
    }

    /// A space's export, but for the first line, which has the time.
    #[track_caller]
    pub fn exported(&self, space: &str) -> Vec<Value> {
        self.run(&["export", "space", "--space", space]).json_lines().split_off(1)
    }
}

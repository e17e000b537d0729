//! Cuts a server's work at every step, by a kill and by a power cut.

use std::{collections::BTreeSet, fs, os::unix::process::ExitStatusExt, path::Path};

use rustix::process::Signal;
use tempfile::TempDir;

use super::Disk;
use crate::{
    files::{self, Files},
    support::{ADMIN_TOKEN, Process, wait_until, waypost},
};

const MAX_STEPS: usize = 1000;

/// Starts a server on a copy of the folder `original` again and again, and kills it one step later each time, until it
/// lives to log `done`.
///
/// `check` is given each distinct state that a kill, or a power cut after it, leaves: a folder that holds `data`, and
/// whether the server had logged `done`. Returns the number of states.
pub fn cut_at_every_step(original: &Path, flags: &[&str], done: &str, mut check: impl FnMut(TempDir, bool)) -> usize {
    let folder = TempDir::new().unwrap();
    let (disk, data, mut states) = (Disk::under(folder.path()), folder.path().join("data"), BTreeSet::new());
    for step in 1..MAX_STEPS {
        files::copy(original, &data);
        disk.kill_at_step(step);
        let mut command = waypost();
        command.args(["serve", "--listen", "127.0.0.1:0", "--admin-token", ADMIN_TOKEN, "--data"]).arg(&data);
        let mut server = Process::spawn(command.args(flags).envs(disk.environment()));
        wait_until("it is killed or done", || server.has_ended() || server.stderr().contains(done));
        assert_eq!(server.stop(Signal::KILL).signal(), Some(Signal::KILL.as_raw()), "{}", server.stderr());
        let is_done = server.stderr().contains(done);
        for loses_power in [false, true] {
            if loses_power {
                disk.lose_power();
            }
            if states.insert((state_of(&data), is_done)) {
                println!("before step {step}, with a power cut: {loses_power}");
                let copy = TempDir::new().unwrap();
                files::copy(&data, &copy.path().join("data"));
                check(copy, is_done);
            }
        }
        if is_done {
            return states.len();
        }
        fs::remove_dir_all(&data).unwrap();
    }
    panic!("the server never logged {done:?}");
}

/// A start removes `scratch` unread, so that is left out. The tables' files and the log have times in them, so a file
/// counts by its size unless it is tiny.
fn state_of(data: &Path) -> Files {
    let state = |name: &Path| match fs::metadata(data.join(name)).unwrap().len() {
        size if size > 32 || name.starts_with("tables") => size.to_be_bytes().to_vec(),
        _ => fs::read(data.join(name)).unwrap(),
    };
    let names = files::names(data).into_iter().filter(|name| !name.starts_with("scratch"));
    names.map(|name| (name.clone(), state(&name))).collect()
}

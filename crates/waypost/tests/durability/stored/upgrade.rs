//! The upgrade of a folder of format 1 survives a kill or a power cut at any step.

use std::{
    collections::BTreeSet,
    fs,
    io::{BufRead, BufReader},
    os::unix::process::ExitStatusExt,
    path::Path,
    process::Stdio,
};

use serde_json::Value;
use tempfile::TempDir;

use super::{check_answers, stored_folder};
use crate::{
    disk::Disk,
    files::{self, Files},
    refusals::refusal,
    support::{Server, waypost},
};

const MAX_STEPS: usize = 1000;
const SIGKILL: i32 = 9;

#[test]
fn a_kill_or_a_power_cut_at_any_step_loses_nothing() {
    let (stored, folder) = (stored_folder("1"), TempDir::new().unwrap());
    let (original, data) = (files::read(&stored.join("data")), folder.path().join("data"));
    let told: Value = serde_json::from_slice(&fs::read(stored.join("told.json")).unwrap()).unwrap();
    let (disk, mut checked) = (Disk::under(folder.path()), BTreeSet::new());
    let mut check = |step: usize| {
        // A start removes `scratch` unread, so folders that differ only there need one check between them.
        let mut left = files::read(&data);
        left.retain(|name, _| !name.starts_with("scratch"));
        if left[Path::new("format")] == original[Path::new("format")] {
            let is_kept = |(name, bytes)| left.get(name) == Some(bytes);
            assert!(original.iter().all(is_kept), "the older release could not go on after step {step}");
        }
        if checked.insert(names_and_sizes(&left)) {
            println!("after step {step}");
            let copy = TempDir::new().unwrap();
            files::copy(&data, &copy.path().join("data"));
            let server = Server::start_in(copy, &[], &[]);
            check_answers(&server, &told);
            assert!(!server.data().join("db").exists() && !server.data().join("scratch").exists());
        }
    };
    let steps = (1..MAX_STEPS).find(|&step| {
        files::copy(&stored.join("data"), &data);
        disk.kill_at_step(step);
        let has_started = starts(&data, &disk);
        check(step);
        disk.lose_power();
        check(step);
        fs::remove_dir_all(&data).unwrap();
        has_started
    });
    assert!(steps.unwrap() > 50 && checked.len() > 10, "{steps:?} steps left {} states", checked.len());
}

/// The tables' files have their time in them, so their bytes differ from run to run.
fn names_and_sizes(files: &Files) -> String {
    let sizes = Vec::from_iter(files.iter().map(|(name, bytes)| (name, bytes.len())));
    format!("{:?} {sizes:?}", files[Path::new("format")])
}

/// Whether the server got as far as listening, before it was killed.
fn starts(data: &Path, disk: &Disk) -> bool {
    let mut command = waypost();
    command
        .args(["serve", "--listen", "127.0.0.1:0", "--admin-token", crate::support::ADMIN_TOKEN, "--data"])
        .arg(data);
    let mut server = command.envs(disk.environment()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let has_started = BufReader::new(server.stdout.take().unwrap()).lines().next().is_some();
    server.kill().unwrap();
    assert_eq!(server.wait().unwrap().signal(), Some(SIGKILL));
    has_started
}

#[test]
fn a_damaged_folder_of_format_1_is_refused_and_not_upgraded() {
    type Edit = fn(&Path);
    let change_the_middle: Edit = |path| {
        let mut bytes = fs::read(path).unwrap();
        let middle = bytes.len() / 2;
        bytes[middle] ^= 1;
        fs::write(path, bytes).unwrap();
    };
    let (remove, empty): (Edit, Edit) = (|path| fs::remove_file(path).unwrap(), |path| fs::write(path, []).unwrap());
    for (name, edit) in [
        ("db/1.jnl", remove),
        ("db/1.jnl", empty),
        ("db/1.jnl", change_the_middle),
        ("db/version", remove),
        ("db/keyspaces/2/current", remove),
        ("db/keyspaces/2/v8", empty),
        ("db/keyspaces/2/tables/5", remove),
        ("db/keyspaces/2/tables/5", change_the_middle),
    ] {
        let folder = TempDir::new().unwrap();
        files::copy(&stored_folder("1").join("data"), folder.path());
        edit(&folder.path().join(name));
        let said = refusal(folder.path(), &[]);
        assert!(said.starts_with("the folder is damaged: "), "{name}: {said}");
    }
}

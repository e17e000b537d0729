//! The upgrade of a folder of format 1 survives a kill or a power cut at any step.

use std::{fs, path::Path};

use serde_json::Value;
use tempfile::TempDir;

use super::{check_answers, stored_folder};
use crate::{
    disk::cut_at_every_step,
    files,
    refusals::refusal,
    support::{Server, run, waypost},
};

#[test]
fn a_kill_or_a_power_cut_at_any_step_loses_nothing() {
    let stored = stored_folder("1");
    let told: Value = serde_json::from_slice(&fs::read(stored.join("told.json")).unwrap()).unwrap();
    let original = files::read(&stored.join("data"));
    let states = cut_at_every_step(&stored.join("data"), &[], r#""message":"ready""#, |folder, is_done| {
        let is_kept =
            |name: &Path| fs::read(folder.path().join("data").join(name)).is_ok_and(|now| now == original[name]);
        if is_kept(Path::new("format")) {
            assert!(!is_done && original.keys().all(|name| is_kept(name)), "the older release could not go on");
        }
        let server = Server::start_in(folder, &[], &[]);
        check_answers(&server, &told);
        assert!(!server.data().join("db").exists() && !server.data().join("scratch").exists());
    });
    assert!(states > 10, "{states}");
}

#[test]
fn an_operators_own_log_folder_is_not_removed() {
    let folder = TempDir::new().unwrap();
    files::copy(&stored_folder("1").join("data"), folder.path());
    fs::create_dir(folder.path().join("log")).unwrap();
    fs::write(folder.path().join("log/server.log"), "started").unwrap();
    let before = files::read(folder.path());
    let error = run(waypost().args(["serve", "--listen", "127.0.0.1:0", "--data"]).arg(folder.path())).failure(1);
    assert!(error.contains("log: Waypost needs this folder, and it holds other files"), "{error}");
    assert!(files::read(folder.path()) == before);
}

#[test]
fn verify_leaves_the_folder_in_its_format() {
    let (stored, folder) = (stored_folder("1").join("data"), TempDir::new().unwrap());
    files::copy(&stored, folder.path());
    run(waypost().arg("verify").arg(folder.path())).success();
    assert!(files::read(folder.path()) == files::read(&stored));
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

//! A folder that must not be opened is refused with its reason, and left as it was.

use std::path::Path;

use waypost_store::{Store, StoreError};

use crate::support::{files::Files, rows::*, *};

#[track_caller]
fn refusal(path: &Path) -> StoreError {
    let before = Files::read(path);
    let error = open(path, MANUAL).err().expect("it was opened");
    assert!(Files::read(path) == before, "the folder was changed on the way to: {error}");
    error
}

fn two_commits() -> Files {
    let store = TestStore::new(MANUAL);
    store.put([user(1, "Ann")]);
    store.put([user(2, "Bob")]);
    store.into_files()
}

#[test]
fn a_second_opener_is_refused_until_the_first_has_closed() {
    let store = TestStore::new(MANUAL);
    store.put([user(1, "Ann")]);
    let in_use = "another Waypost server is using this folder";
    assert_eq!(open(store.path(), MANUAL).err().expect("it was opened").to_string(), in_use);
    store.put([user(2, "Bob")]);

    // An open store may compact its files at any time. So the files are compared while only its lock is held.
    let folder = store.close();
    let lock = std::fs::File::open(folder.path().join("format")).unwrap();
    lock.try_lock().unwrap();
    assert_eq!(refusal(folder.path()).to_string(), in_use);
    drop(lock);
    assert_eq!(TestStore::on(folder, MANUAL).1[&SPACE], [user(1, "Ann"), user(2, "Bob")]);
}

#[test]
fn a_newer_format_is_refused_whatever_else_it_holds() {
    let newer = two_commits().edited("format", |bytes| *bytes = b"waypost format 4\n".into());
    for files in [newer.without("tables/"), newer.without("tables/").without("log/").without("head"), newer] {
        let error = refusal(files.write().path());
        assert_eq!(
            error.to_string(),
            "the folder has format 4, and this release reads up to format 3; use a newer release"
        );
    }
}

#[test]
fn damage_is_named() {
    let sound = two_commits();
    let flip = |name, from_end: usize| sound.edited(name, |bytes| *bytes.iter_mut().nth_back(from_end).unwrap() ^= 1);
    let ann = sound.0["log/1.log"].windows(3).position(|text| text == b"Ann").unwrap();
    for (files, expected) in [
        (sound.without("format"), "the file `format` is missing"),
        (sound.without("format").without("tables/"), "the file `format` is missing"),
        (sound.edited("format", Vec::clear), "the file `format` does not name a format"),
        (flip("format", 2), "the file `format` does not name a format"),
        (flip("head", 0), "the file `head` fails its check"),
        (sound.without("tables/"), "the folder `tables` is missing or empty"),
        (sound.without("tables/").without("head"), "the folder `tables` is missing or empty"),
        (sound.edited("format", |bytes| *bytes = b"waypost format 1\n".into()), "the folder `db` is missing"),
        (sound.without("log/"), "the log, `log/*.log`, is missing"),
        (sound.without("log/1.log"), "commit 2 was answered, but the log ends at commit 0"),
        (sound.edited("log/1.log", Vec::clear), "commit 2 was answered, but the log ends at commit 0"),
        (sound.edited("log/1.log", |bytes| bytes[ann] ^= 1), "the file `log/1.log` fails its check"),
        (flip("log/1.log", 0), "commit 2 was answered, but the log ends at commit 1"),
        (flip("log/1.log", 20), "commit 2 was answered, but the log ends at commit 1"),
    ] {
        assert_eq!(refusal(files.write().path()).to_string(), format!("the folder is damaged: {expected}"));
    }
}

#[test]
fn tables_that_have_lost_their_last_write_are_refused() {
    let older = two_commits();
    let (store, _) = TestStore::on(older.write(), MANUAL);
    store.identity(7).unwrap();
    let head = Files::read(store.close().path()).0.remove("head").unwrap();
    let error = refusal(older.edited("head", |bytes| *bytes = head).write().path());
    assert_eq!(error.to_string(), "the folder is damaged: write 1 to the tables was synced, but they end at write 0");
}

#[test]
fn removing_head_accepts_the_loss_of_the_logs_end_for_good() {
    let sound = two_commits();
    let cut = sound.edited("log/1.log", |bytes| bytes.truncate(bytes.len() - 1));
    let changed = sound.edited("log/1.log", |bytes| bytes[0] ^= 1);
    for (files, kept) in [(cut, vec![user(1, "Ann")]), (changed, vec![])] {
        let (mut store, _) = TestStore::on(files.without("head").write(), MANUAL);
        store.reopen();
        store.put([user(3, "Cy")]);
        store.at_every_stage(|store| assert_eq!(store.rows(), [&kept[..], &[user(3, "Cy")]].concat()));
    }
}

#[test]
fn rows_that_the_caller_can_not_restore_are_damage() {
    let files = two_commits();
    let folder = files.write();
    let error = Store::open(folder.path(), MANUAL, waypost_vault::KeyRing::default(), |_, _| Err("no settings".into()))
        .err()
        .unwrap();
    assert_eq!(error.to_string(), "the folder is damaged: space 1: no settings");
    assert!(Files::read(folder.path()) == files);
}

#[test]
fn a_file_in_the_folders_place_is_named() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let error = open(file.path(), MANUAL).err().unwrap();
    assert!(matches!(&error, StoreError::File { path, .. } if path == file.path()), "{error}");
}

#[test]
fn what_a_crash_leaves_of_a_start_is_no_damage() {
    let with_scratch = |mut files: Files| {
        files.0.extend([("scratch/".to_owned(), Vec::new()), ("scratch/tables".to_owned(), vec![1, 2, 3])]);
        files
    };
    let sound = two_commits();
    let unmade = sound.without("tables/").without("log/").without("head");
    for (files, spaces) in [
        (unmade.edited("format", Vec::clear), 0),
        (with_scratch(unmade), 0),
        (sound.without("log/").without("head"), 0),
        (sound.edited("head", Vec::clear), 1),
        (with_scratch(sound), 1),
    ] {
        let (store, restored) = TestStore::on(files.write(), MANUAL);
        assert_eq!(restored.len(), spaces);
        assert!(!store.path().join("scratch").exists());
    }
}

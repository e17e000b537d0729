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
    Files::read(store.close().path())
}

#[test]
fn a_second_opener_is_refused_until_the_first_has_closed() {
    let store = TestStore::new(MANUAL);
    store.put([user(1, "Ann")]);
    assert_eq!(refusal(store.path()).to_string(), "another Waypost server is using this folder");
    store.put([user(2, "Bob")]);
    assert_eq!(TestStore::on(store.close(), MANUAL).1[&SPACE], [user(1, "Ann"), user(2, "Bob")]);
}

#[test]
fn a_newer_format_is_refused_whatever_else_it_holds() {
    let newer = two_commits().edited("format", |bytes| *bytes = b"waypost format 3\n".into());
    for files in [newer.without("db/"), newer.without("db/").without("head"), newer] {
        let error = refusal(files.write().path());
        assert_eq!(
            error.to_string(),
            "the folder has format 3, and this release reads up to format 2; use a newer release"
        );
    }
}

#[test]
fn damage_is_named() {
    let sound = two_commits();
    let flip = |name, from_end: usize| sound.edited(name, |bytes| *bytes.iter_mut().nth_back(from_end).unwrap() ^= 1);
    let ann = sound.0["db/0.jnl"].windows(3).position(|text| text == b"Ann").unwrap();
    for (files, expected) in [
        (sound.without("format"), "the file `format` is missing"),
        (sound.without("format").without("db/"), "the file `format` is missing"),
        (sound.edited("format", Vec::clear), "the file `format` does not name a format"),
        (flip("format", 2), "the file `format` does not name a format"),
        (flip("head", 0), "the file `head` fails its check"),
        (sound.without("db/"), "the folder `db` is missing"),
        (sound.without("db/version"), "the file `db/version` is missing"),
        (flip("db/version", 0), "the file `db/version` fails its check"),
        (sound.without("db/keyspaces/2/"), "the file `db/keyspaces/2/current` is missing"),
        (flip("db/keyspaces/2/v0", 0), "`db/keyspaces/2/v0` does not match `db/keyspaces/2/current`"),
        (sound.without("db/0.jnl"), "the journal, `db/*.jnl`, is missing"),
        (sound.edited("db/0.jnl", Vec::clear), "a journal is missing, cut short or out of order"),
        (sound.edited("db/0.jnl", |bytes| bytes[ann] ^= 1), "a journal, `db/*.jnl`, fails its check"),
        (flip("db/0.jnl", 0), "commit 2 was answered, but the journal ends at commit 1"),
        (flip("db/0.jnl", 20), "commit 2 was answered, but the journal ends at commit 1"),
    ] {
        assert_eq!(refusal(files.write().path()).to_string(), format!("the folder is damaged: {expected}"));
    }
}

#[test]
fn removing_head_accepts_the_loss_of_the_journals_end() {
    let cut = two_commits().edited("db/0.jnl", |bytes| bytes.truncate(bytes.len() - 1));
    assert_eq!(TestStore::on(cut.without("head").write(), MANUAL).1[&SPACE], [user(1, "Ann")]);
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
        files.0.extend([("scratch/".to_owned(), Vec::new()), ("scratch/0.jnl".to_owned(), vec![1, 2, 3])]);
        files
    };
    let sound = two_commits();
    let unmade = sound.without("db/").without("head");
    for (files, spaces) in [
        (unmade.edited("format", Vec::clear), 0),
        (with_scratch(unmade), 0),
        (sound.edited("head", Vec::clear), 1),
        (with_scratch(sound), 1),
    ] {
        let (store, restored) = TestStore::on(files.write(), MANUAL);
        assert_eq!(restored.len(), spaces);
        assert!(!store.path().join("scratch").exists());
    }
}

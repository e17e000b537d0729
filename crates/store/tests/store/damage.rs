//! Whatever is done to one file, the folder is either refused and left as it was, or opens with nothing lost.

use std::sync::LazyLock;

use waypost_model::{Change, Row};
use waypost_store::{InboxPage, StoreError};

use crate::support::{files::Files, rows::*, *};

type Contents = (Vec<Row>, InboxPage, Vec<String>);

fn contents(store: &TestStore) -> Contents {
    (store.rows(), store.page(1, 0, 100), store.comment_texts(1))
}

fn write_round(store: &TestStore, round: u64) {
    let rows = [user(1, &format!("Ann {round}")), position(round, round), comment(1, round, 1, "hello")];
    store.write(rows.map(Change::Put).into_iter().chain([notify(1, notification(round, "news"))]));
}

/// With tables that were rewritten, two checkpoints on top of them, and two commits in the log.
static SOUND: LazyLock<(Files, Contents)> = LazyLock::new(|| {
    let store = TestStore::new(PURGING);
    store.put([space(1e9), clock(2, 1), user(2, "Bob"), publication(1, "note")]);
    write_round(&store, 1);
    store.write(delete_user(2));
    assert!(store.sweep(second(1)).unwrap());
    for round in 2..=5 {
        write_round(&store, round);
        if round <= 3 {
            store.checkpoint().unwrap();
        }
    }
    let contents = contents(&store);
    (store.into_files(), contents)
});

/// Whether it was refused.
#[track_caller]
fn check(files: &Files, expected: &Contents, what: &str) -> bool {
    let folder = files.write();
    match open(folder.path(), MANUAL) {
        Ok((store, _)) => {
            let store = TestStore::around(store, folder, MANUAL);
            assert_eq!(&contents(&store), expected, "{what}");
            // Damage to the order of writes would show only now.
            store.put([user(1, "later")]);
            store.checkpoint().unwrap();
            assert!(store.rows().contains(&user(1, "later")), "{what}");
            false
        }
        Err(error) => {
            assert!(matches!(error, StoreError::Damaged(_)), "{what}: {error}");
            assert!(Files::read(folder.path()) == *files, "{what}: the folder was changed");
            true
        }
    }
}

#[test]
fn the_sound_folder_opens() {
    assert!(!check(&SOUND.0, &SOUND.1, "nothing"));
}

#[test]
fn any_file_missing_cut_short_or_changed() {
    let (sound, expected) = &*SOUND;
    // Some are not missed, such as `head`.
    let needed: Vec<_> = sound.0.iter().filter(|(name, _)| check(&sound.without(name), expected, name)).collect();
    for kind in ["format", "log/", "tables/"] {
        assert!(needed.iter().any(|(name, bytes)| name.starts_with(kind) && !bytes.is_empty()), "no {kind} was missed");
    }
    // `TEST_EVERY_BYTE=1` takes some minutes.
    let changes_per_file = if std::env::var_os("TEST_EVERY_BYTE").is_some() { usize::MAX } else { 12 };
    for (name, bytes) in needed.into_iter().filter(|(_, bytes)| !bytes.is_empty()) {
        let cut = |length| check(&sound.edited(name, |bytes| bytes.truncate(length)), expected, &format!("{name} cut"));
        assert!(cut(0), "{name} was emptied");
        cut(bytes.len() / 2);
        // A change to a byte that nothing reads does no harm, and `check` has shown that nothing was lost.
        let change = |&(at, bits): &(usize, u8)| {
            check(&sound.edited(name, |bytes| bytes[at] ^= bits), expected, &format!("{name} changed at {at}"))
        };
        // fjall aborts the process on some changes inside its smallest files, so those are changed only at their ends.
        let inside = if bytes.len() > 1000 { 0..bytes.len() } else { 0..0 };
        let inside = inside.step_by(bytes.len().div_ceil(changes_per_file)).map(|at| (at, 1));
        let changes = inside.chain([0, bytes.len() - 1].map(|at| (at, 0x41)));
        assert!(changes.filter(change).count() > 0, "no change to {name} was refused");
    }
}

#[test]
fn the_log_cut_short_or_changed_anywhere() {
    let (sound, expected) = &*SOUND;
    let segment = sound.segment();
    for at in (0..sound.0[segment].len()).step_by(7) {
        assert!(check(&sound.edited(segment, |bytes| bytes.truncate(at)), expected, "cut"), "cut to {at}");
        assert!(check(&sound.edited(segment, |bytes| bytes[at] ^= 0x41), expected, "changed"), "changed at {at}");
    }
}

#[test]
fn an_older_segment_missing_cut_short_or_out_of_order() {
    let mut store = TestStore::new(MANUAL);
    write_round(&store, 1);
    store.reopen();
    write_round(&store, 2);
    let (expected, both) = (contents(&store), store.into_files());
    let swapped = both
        .edited("log/1.log", |bytes| bytes.clone_from(&both.0["log/2.log"]))
        .edited("log/2.log", |bytes| bytes.clone_from(&both.0["log/1.log"]));

    assert!(!check(&both, &expected, "both"));
    for files in [both.clone(), both.without("head")] {
        assert!(check(&files.without("log/1.log"), &expected, "missing"));
        assert!(check(&files.edited("log/1.log", |bytes| bytes.truncate(bytes.len() - 1)), &expected, "cut short"));
    }
    assert!(check(&swapped, &expected, "swapped"));
}

#[test]
fn a_write_that_a_power_cut_tore_is_dropped() {
    const SECTOR: usize = 512;
    let (sound, expected) = &*SOUND;
    let (store, _) = TestStore::on(sound.write(), MANUAL);
    store.put([publication(2, &"never answered ".repeat(150))]);
    let appended = store.into_files().without(sound.segment());

    // It is torn at the end of a segment that has earlier commits. An empty segment follows, as during a checkpoint.
    let (segment, start) = (sound.segment(), sound.0[sound.segment()].len());
    let written = [&sound.0[segment][..], &appended.0[appended.segment()]].concat();
    for sector in (start / SECTOR * SECTOR..written.len()).step_by(SECTOR) {
        let lost = sector.max(start)..written.len().min(sector + SECTOR);
        let (mut holed, cut) = ([&written[..], &[0; 4096]].concat(), written[..lost.start].to_vec());
        holed[lost.clone()].fill(0);
        for torn in [holed, cut] {
            assert!(!check(&sound.edited(segment, |bytes| *bytes = torn), expected, &format!("{lost:?} lost")));
        }
    }
}

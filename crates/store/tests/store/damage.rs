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

/// With tables in every keyspace, and a journal that holds two checkpoints and the commits after them.
static SOUND: LazyLock<(Files, Contents)> = LazyLock::new(|| {
    let mut store = TestStore::new(PURGING);
    store.put([space(1e9), clock(2, 1), user(2, "Bob"), publication(1, "note")]);
    write_round(&store, 1);
    store.write(delete_user(2));
    assert!(store.sweep(second(1)).unwrap());
    // That cuts the new journal's hole off.
    store.reopen();
    for round in 2..=5 {
        write_round(&store, round);
        if round <= 3 {
            store.checkpoint().unwrap();
        }
    }
    let contents = contents(&store);
    (Files::read(store.close().path()), contents)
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
    // Some are not missed, such as a manifest that is no longer in force.
    let needed: Vec<_> = sound.0.iter().filter(|(name, _)| check(&sound.without(name), expected, name)).collect();
    for kind in ["format", ".jnl", "/current", "2/v", "0/tables/", "4/tables/"] {
        assert!(needed.iter().any(|(name, bytes)| name.contains(kind) && !bytes.is_empty()), "no {kind} was missed");
    }
    for (name, bytes) in needed.into_iter().filter(|(name, bytes)| !bytes.is_empty() && *name != sound.journal()) {
        for length in [0, bytes.len() / 2] {
            let what = format!("{name} cut to {length}");
            assert!(check(&sound.edited(name, |bytes| bytes.truncate(length)), expected, &what), "{what}");
        }
        for at in [0, bytes.len() / 3, bytes.len() - 1] {
            let what = format!("{name} changed at {at}");
            assert!(check(&sound.edited(name, |bytes| bytes[at] ^= 0x41), expected, &what), "{what}");
        }
    }
}

#[test]
fn the_journal_cut_short_anywhere() {
    let (sound, expected) = &*SOUND;
    let journal = sound.journal();
    for length in (0..sound.0[journal].len()).step_by(97) {
        let what = format!("cut to {length}");
        assert!(check(&sound.edited(journal, |bytes| bytes.truncate(length)), expected, &what), "{what}");
    }
}

#[test]
fn the_journal_changed_anywhere() {
    let (sound, expected) = &*SOUND;
    let journal = sound.journal();
    let change = |at: usize| check(&sound.edited(journal, |bytes| bytes[at] ^= 0x41), expected, &format!("byte {at}"));
    assert!((0..sound.0[journal].len()).step_by(71).filter(|at| change(*at)).count() > 0);
}

/// fjall's sum of a write leaves out the number that orders it among the others.
#[test]
fn a_write_in_the_journal_moved_earlier_or_later() {
    const TRAILER: &[u8] = b"FJL\x03";
    let (sound, expected) = &*SOUND;
    let journal = sound.journal();
    let bytes = &sound.0[journal];
    let starts = memchr::memmem::find_iter(bytes, TRAILER).map(|at| at + TRAILER.len()).filter(|at| *at < bytes.len());
    let mut refused = 0;
    for (start, number) in starts.flat_map(|start| [0, 1u64 << 40].map(|number| (start, number))) {
        let moved = sound.edited(journal, |bytes| bytes[start + 5..][..8].copy_from_slice(&number.to_le_bytes()));
        refused += usize::from(check(&moved, expected, &format!("the write at {start} as number {number}")));
    }
    assert!(refused > 0);
}

#[test]
fn an_older_journal_missing_or_cut_short() {
    let store = TestStore::new(MANUAL);
    write_round(&store, 1);
    store.checkpoint().unwrap();
    let mut first = Files::read(store.close().path());
    // What a crash leaves right after fjall has started a new journal.
    first.0.insert("db/1.jnl".into(), Vec::new());
    let (store, _) = TestStore::on(first.write(), MANUAL);
    write_round(&store, 2);
    store.checkpoint().unwrap();
    let expected = contents(&store);
    let newer = Files::read(store.close().path());
    // As if nothing of the older one had reached a table yet.
    let both = first.edited("db/1.jnl", |bytes| bytes.clone_from(&newer.0["db/1.jnl"]));

    assert!(!check(&both, &expected, "both"));
    assert!(check(&both.without("db/0.jnl"), &expected, "missing"));
    assert!(check(&both.edited("db/0.jnl", |bytes| bytes.truncate(bytes.len() - 1)), &expected, "cut short"));
}

#[test]
fn a_write_that_a_power_cut_tore_is_dropped() {
    const SECTOR: usize = 512;
    let (sound, expected) = &*SOUND;
    let journal = sound.journal();
    let (store, _) = TestStore::on(sound.write(), MANUAL);
    store.put([publication(2, &"never answered ".repeat(150))]);
    let written = Files::read(store.close().path()).0.remove(journal).unwrap();

    let (start, end) = (sound.0[journal].len(), written.len());
    for sector in (start / SECTOR * SECTOR..end).step_by(SECTOR) {
        let lost = sector.max(start)..end.min(sector + SECTOR);
        let (mut holed, cut) = (written.clone(), written[..lost.start].to_vec());
        holed[lost.clone()].fill(0);
        for torn in [holed, cut] {
            assert!(!check(&sound.edited(journal, |bytes| *bytes = torn), expected, &format!("{lost:?} lost")));
        }
    }
}

//! Checkpoints: when they come, and that neither a reader nor a crash can catch one half done.

use std::{
    sync::{
        Once,
        atomic::{AtomicU64, Ordering},
    },
    thread,
};

use waypost_model::{Change, RowKey, UserKey};
use waypost_store::{Options, StoreError};

use crate::support::{files::Files, rows::*, *};

#[test]
fn one_is_wanted_once_enough_was_committed_and_a_reopening_remembers_that() {
    let mut store = TestStore::new(Options { checkpoint_bytes: 1000, ..MANUAL });
    store.put([publication(1, &"a".repeat(600))]);
    assert!(!store.wants_checkpoint());
    store.put([publication(2, &"a".repeat(600))]);
    assert!(store.wants_checkpoint());
    store.reopen();
    assert!(store.wants_checkpoint());
    store.checkpoint().unwrap();
    assert!(!store.wants_checkpoint());
    store.reopen();
    assert!(!store.wants_checkpoint());
}

#[test]
fn a_commit_makes_one_itself_when_too_much_is_waiting() {
    let store = TestStore::new(Options { checkpoint_bytes: 1000, ..MANUAL });
    for seq in 1..=5 {
        assert!(store.inbox_from_memory(&query(1, 0)).is_some());
        store.write([notify(1, notification(seq, &"a".repeat(1000)))]);
    }
    assert_eq!(store.inbox_from_memory(&query(1, 0)), None);
    assert_eq!(seqs(&store.page(1, 0, 10)), [1, 2, 3, 4, 5]);
}

#[test]
fn rows_that_share_a_page_are_changed_one_by_one() {
    let mut store = TestStore::new(MANUAL);
    store.put([position(1, 10), position(2, 10), position(3, 10), read_mark(2, 0), position(64, 10)]);
    store.checkpoint().unwrap();
    store.put([position(1, 11)]);
    store.write([2, 64].map(|user| Change::Delete(RowKey::Position(UserKey(user)))));
    store.at_every_stage(|store| assert_eq!(store.rows(), [position(1, 11), position(3, 10), read_mark(2, 0)]));
}

#[test]
fn one_that_a_crash_cut_short_is_done_again() {
    let store = TestStore::new(MANUAL);
    let text = "a".repeat(4000);
    store.put([space(1e9), clock(3, 1), user(1, "Ann"), user(2, "Bob"), user(3, "Cy"), publication(1, "note")]);
    store.checkpoint().unwrap();
    store.put([user(1, "Anne"), position(2, 10), comment(1, 1, 2, "hello")]);
    store.write((1..=150).flat_map(|seq| [1, 2, 3].map(|user| notify(user, notification(seq, &text)))));
    let (rows, before) = (store.rows(), Files::read(store.path()));
    let mut pieces = Vec::new();
    let keep = |piece: &[u8]| {
        pieces.push(piece.to_vec());
        Ok(())
    };
    store.export(SPACE, || (), keep).unwrap();
    let mut log_not_removed = Files::read(store.close().path());
    log_not_removed.0.insert(before.segment().to_owned(), before.0[before.segment()].clone());

    // An import of the first pieces leaves what the first writes of a large checkpoint do.
    assert!(pieces.len() > 3);
    let half_written = (0..pieces.len()).map(|count| {
        let (store, _) = TestStore::on(before.write(), MANUAL);
        store.import(SPACE, pieces[..count].iter().cloned().map(Ok::<_, StoreError>)).unwrap();
        Files::read(store.close().path())
    });
    for (cut, files) in half_written.chain([log_not_removed]).enumerate() {
        let (store, restored) = TestStore::on(files.write(), MANUAL);
        assert_eq!(restored[&SPACE], rows);
        // So that the new chunks overlap those that the first try left.
        store.write([1, 2, 3].map(|user| notify(user, notification(151, "late"))));
        store.sweep(second(200)).unwrap();
        for user in 1..=3 {
            assert_eq!(seqs(&store.page(user, 0, 1000)), Vec::from_iter(1..=151), "cut {cut}");
            assert_eq!(seqs(&store.page(user, 149, 1000)), [150, 151], "cut {cut}");
        }
        assert_eq!(store.comment_texts(1), ["hello"]);
    }
}

#[test]
fn readers_miss_nothing_while_commits_checkpoints_and_sweeps_run() {
    const LAST: u64 = 300;
    let store = TestStore::new(MANUAL);
    store.put([space(1e9), clock(1, 1), user(1, "Ann"), publication(1, "note")]);
    let committed = AtomicU64::new(0);
    thread::scope(|scope| {
        let writer = scope.spawn(|| {
            for seq in 1..=LAST {
                store.write([notify(1, notification(seq, "a")), Change::Put(comment(1, seq, 1, &seq.to_string()))]);
                committed.store(seq, Ordering::SeqCst);
            }
        });
        let sweeper = scope.spawn(|| {
            for _ in (0..LAST).take_while(|_| committed.load(Ordering::SeqCst) < LAST) {
                store.sweep(second(LAST)).unwrap();
            }
        });
        while !writer.is_finished() || !sweeper.is_finished() {
            let at_least = committed.load(Ordering::SeqCst);
            let (page, texts) = (store.page(1, 0, 1000), store.comment_texts(1));
            assert!(!page.gap && page.next >= at_least && texts.len() as u64 >= at_least);
            assert_eq!(seqs(&page), Vec::from_iter(1..=page.next));
            assert_eq!(texts, Vec::from_iter((1..=texts.len()).map(|number| number.to_string())));
        }
    });
    assert_eq!(store.page(1, 0, 1000).next, LAST);
}

#[test]
fn old_segments_and_old_versions_go_as_commits_go_on() {
    let mut store = TestStore::new(MANUAL);
    let text = "a".repeat(100_000);
    store.put([comment(1, 1, 1, "early")]);
    for round in 0..300 {
        store.put([publication(1, &text), position(1, round)]);
        store.checkpoint().unwrap();
    }
    assert_eq!(Vec::from_iter(Files::read(&store.path().join("log")).0.into_values()), [b""]);
    assert!(store.disk_bytes().unwrap() < 100 * text.len() as u64);
    assert!(store.reopen()[&SPACE] == [publication(1, &text), position(1, 299)]);
    assert_eq!(store.comment_texts(1), ["early"]);
}

#[test]
fn one_that_is_too_large_for_one_write_is_whole() {
    let mut store = TestStore::new(MANUAL);
    let text = "a".repeat(1 << 20);
    let rows =
        Vec::from_iter([space(1e9), clock(0, 30)].into_iter().chain((1..=30).map(|key| publication(key, &text))));
    store.put(rows.clone());
    store.checkpoint().unwrap();
    assert!(store.reopen()[&SPACE] == rows);
}

#[test]
fn checkpoints_during_a_rewrite_of_the_tables_are_kept() {
    let mut store = TestStore::new(MANUAL);
    store.put([user(1, "Ann"), user(2, "Bob"), user(3, "Cy")]);
    let once = Once::new();
    let is_done = store.reseal(|| {
        once.call_once(|| {
            store.write([Change::Put(user(1, "Anne")), Change::Put(user(4, "Di"))].into_iter().chain(delete_user(3)));
            store.checkpoint().unwrap();
        });
        false
    });
    assert!(is_done.unwrap() && once.is_completed());
    assert!(!store.reseal(|| true).unwrap());
    store.at_every_stage(|store| assert_eq!(store.rows(), [user(1, "Anne"), user(2, "Bob"), user(4, "Di")]));
}

//! Comments, receipts and vectors.

use std::sync::Arc;

use waypost_model::{Change, CommentKey, PublicationKey, Receipt, Row, RowKey, UserKey, VectorRow, Witnesses};

use crate::support::{rows::*, *};

fn counts(store: &TestStore, publication: u64, counts: impl Fn(&Receipt) -> bool) -> (usize, usize) {
    let deliveries = store.deliveries(SPACE, PublicationKey(publication), UserKey::ALL, counts).unwrap();
    (deliveries.len(), deliveries.iter().filter(|each| each.is_read).count())
}

#[test]
fn comments_come_oldest_first_within_their_range() {
    let mut store = TestStore::new(MANUAL);
    store.put([comment(1, 10, 1, "a"), comment(2, 15, 1, "elsewhere"), comment(1, 20, 2, "b")]);
    store.write([receipt(&[1], 1, 1, Witnesses::Anyone)]);
    store.checkpoint().unwrap();
    store.put([comment(1, 30, 1, "c"), comment(1, 40, 2, "d")]);
    store.write([receipt(&[1, 2], 2, 1, Witnesses::Anyone)]);
    store.at_every_stage(|store| {
        for (first, last, limit, expected) in [
            (0, u64::MAX, 10, "abcd"),
            (0, u64::MAX, 3, "abc"),
            (0, u64::MAX, 0, ""),
            (11, u64::MAX, 2, "bc"),
            (20, 20, 10, "b"),
            (30, 39, 10, "c"),
            (41, u64::MAX, 10, ""),
            (41, 40, 10, ""),
        ] {
            let found = store.comments(SPACE, PublicationKey(1), CommentKey(first)..=CommentKey(last), limit).unwrap();
            assert_eq!(String::from_iter(found.iter().map(|row| row.text.as_str())), expected, "{first} to {last}");
        }
        assert_eq!(store.rows(), [], "neither is loaded with its space");
    });
}

#[test]
fn a_deleted_comment_leaves_the_thread_and_a_page_is_still_full() {
    let mut store = TestStore::new(MANUAL);
    store.put([comment(1, 10, 1, "a"), comment(1, 20, 1, "b"), comment(1, 30, 1, "c")]);
    store.checkpoint().unwrap();
    store.put([comment(1, 40, 1, "d"), comment(1, 50, 1, "e"), comment(1, 60, 1, "f")]);
    store.write([10, 20, 40].map(|key| Change::Delete(RowKey::Comment(PublicationKey(1), CommentKey(key)))));
    store.at_every_stage(|store| {
        for (limit, expected) in [(1, "c"), (2, "ce"), (10, "cef")] {
            let found = store.comments(SPACE, PublicationKey(1), CommentKey(0)..=CommentKey(u64::MAX), limit).unwrap();
            assert_eq!(String::from_iter(found.iter().map(|row| row.text.as_str())), expected);
        }
    });
}

#[test]
fn a_user_counts_once_and_has_read_from_their_first_receipt() {
    let mut store = TestStore::new(MANUAL);
    store.write([1, 2, 200].map(|user| receipt(&[1], user, 3, Witnesses::Anyone)));
    store.write([receipt(&[1], 2, 5, Witnesses::Anyone), receipt(&[2], 1, 9, Witnesses::Anyone)]);
    store.checkpoint().unwrap();
    store.write([receipt(&[1], 1, 7, Witnesses::Anyone), receipt(&[1], 3, 1, Witnesses::Anyone)]);
    store.put([read_mark(1, 3), read_mark(2, 3), read_mark(200, 2)]);
    store.at_every_stage(|store| {
        assert_eq!([1, 2, 3].map(|publication| counts(store, publication, |_| true)), [(4, 2), (1, 0), (0, 0)]);
    });
}

#[test]
fn a_reader_counts_only_the_receipts_that_they_witnessed() {
    let mut store = TestStore::new(MANUAL);
    let only = |user| Witnesses::Only(vec![UserKey(user)].into());
    store.write([receipt(&[1], 1, 1, only(8)), receipt(&[1, 2], 2, 1, only(8))]);
    store.put([read_mark(1, 1)]);
    store.checkpoint().unwrap();
    store.write([receipt(&[1], 1, 2, only(9))]);
    store.at_every_stage(|store| {
        let seen_by = |reader| counts(store, 1, |receipt| receipt.witnesses.include(UserKey(reader)));
        assert_eq!([7, 8, 9].map(seen_by), [(0, 0), (2, 1), (1, 0)]);
    });
}

#[test]
fn a_sweep_drops_those_of_a_deleted_publication() {
    let mut store = TestStore::new(MANUAL);
    store.put([space(1e9), clock(1, 2), user(1, "Ann"), publication(1, "goes"), publication(2, "stays")]);
    store.put([1, 2].map(|key| comment(key, key, 1, "a")));
    store.write([receipt(&[1], 1, 1, Witnesses::Anyone), receipt(&[1, 2], 1, 2, Witnesses::Anyone)]);
    store.checkpoint().unwrap();
    store.put([comment(1, 3, 1, "b")]);
    store.write([delete_publication(1)]);
    store.sweep(second(1)).unwrap();
    store.at_every_stage(|store| {
        assert_eq!(
            [1, 2].map(|key| (store.comment_texts(key).len(), counts(store, key, |_| true).0)),
            [(0, 0), (1, 1)]
        );
    });
}

#[test]
fn a_bundle_of_receipts_leaves_the_files_with_its_last_publication() {
    const WITNESS: u64 = 0x5769_746e_6573_7321;
    let store = TestStore::new(PURGING);
    store.put([space(1e9), clock(3, 2), user(1, "Ann"), user(2, "Bo"), user(3, "Cy")]);
    store.put([publication(1, "first"), publication(2, "second")]);
    store.write([receipt(&[1, 2], 1, 1, Witnesses::Only(vec![UserKey(WITNESS)].into()))]);
    store.checkpoint().unwrap();
    for (publication, is_kept) in [(1, true), (2, false)] {
        // Only the deletion of a user brings a purge.
        store.write(delete_user(publication + 1).into_iter().chain([delete_publication(publication)]));
        assert!(store.sweep(second(publication)).unwrap());
        assert_eq!(files::Files::read(store.path()).holding("Witness!").is_empty(), !is_kept);
    }
}

#[test]
fn notices_that_come_and_go_beside_lasting_works_leave_one_receipt() {
    let mut store = TestStore::new(MANUAL);
    store.put([space(1e9), clock(2, 9), user(1, "Ann"), user(2, "Bo"), publication(1, "a"), publication(2, "b")]);
    for notice in 3..=9 {
        store.put([publication(notice, "notice")]);
        store.write([receipt(&[1, 2, notice], 1 + notice % 2, notice, Witnesses::Anyone), delete_publication(notice)]);
    }
    store.put([read_mark(1, 4), read_mark(2, 2)]);
    store.sweep(second(1)).unwrap();
    store.at_every_stage(|store| {
        let seen = std::cell::Cell::new(0);
        assert_eq!([1, 2].map(|work| counts(store, work, |_| seen.replace(seen.get() + 1) < 99)), [(2, 1); 2]);
        assert_eq!(seen.get(), 4);
    });
}

#[test]
fn the_newest_vector_is_read_from_memory_or_from_disk() {
    let mut store = TestStore::new(MANUAL);
    let vector =
        |byte| Arc::new(VectorRow { publication: PublicationKey(1), digest: [byte; 16], bytes: vec![byte; 3] });
    store.put([Row::Vector(vector(1))]);
    store.checkpoint().unwrap();
    store.put([Row::Vector(vector(2))]);
    store.at_every_stage(|store| {
        let found = [1, 2].map(|publication| store.vector(SPACE, PublicationKey(publication)).unwrap());
        assert_eq!((found, store.rows()), ([Some(vector(2)), None], vec![]));
    });
}

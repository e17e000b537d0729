//! A deleted user or space is unreadable at once, and leaves the files at a purge.

use std::{
    sync::atomic::{AtomicBool, Ordering},
    thread,
};

use rand::{RngExt, SeedableRng, distr::Alphanumeric, rngs::StdRng};
use waypost_model::{Change, PlaceKey, Row, UserKey, VisitCountRow};
use waypost_store::{InboxPage, Options};

use crate::support::{files::Files, rows::*, *};

/// Random texts, which compression can't shorten and so leaves as they are.
fn secrets<const N: usize>() -> [String; N] {
    let mut random = StdRng::seed_from_u64(1);
    std::array::from_fn(|_| (0..40).map(|_| char::from(random.sample(Alphanumeric))).collect())
}

/// Compression may fold a text's ends into what is beside it, so this looks for its middle.
fn files_holding<'a>(files: &'a Files, secret: &str) -> Vec<&'a str> {
    files.holding(&secret[12..28])
}

/// A user with a name, a publication, a comment on publication 1 and a notification.
fn person(key: u64, [name, note, remark, news]: &[String; 4]) -> Vec<Change> {
    let rows = [user(key, name), position(key, 1), publication(key, note), comment(1, key, key, remark)];
    rows.map(Change::Put).into_iter().chain([notify(key, notification(1, news))]).collect()
}

fn erase_person(store: &TestStore, key: u64) {
    store.write(delete_user(key).into_iter().chain([delete_publication(key)]));
}

#[test]
fn a_deleted_users_inbox_is_empty_at_once() {
    let mut store = TestStore::new(MANUAL);
    store.put([space(1e9), clock(2, 0), user(1, "Ann"), user(2, "Bob"), read_mark(1, 1), position(1, 1)]);
    store.write([notify(1, notification(1, "on disk")), notify(2, notification(1, "stays"))]);
    store.checkpoint().unwrap();
    store.write([notify(1, notification(2, "in memory"))]);
    store.write(delete_user(1));
    store.at_every_stage(|store| {
        assert_eq!(store.page(1, 0, 10), InboxPage::default());
        assert_eq!(seqs(&store.page(2, 0, 10)), [1]);
        assert_eq!(store.rows(), [space(1e9), clock(2, 0), user(2, "Bob"), inbox_head(2, 1)]);
    });
}

#[test]
fn a_deleted_space_is_restored_as_deleted_until_a_sweep_removes_it() {
    let mut store = TestStore::new(MANUAL);
    for key in [SPACE, OTHER_SPACE] {
        store.write_in(key, [space(1e9), clock(1, 1)].map(Change::Put).into_iter().chain(person(1, &secrets())));
    }
    store.put([deleted_space()]);
    let mut restored = store.reopen();
    assert_eq!(restored.remove(&SPACE).unwrap()[0], deleted_space());

    store.sweep(second(1)).unwrap();
    assert_eq!((store.rows(), store.comment_texts(1), store.page(1, 0, 10)), Default::default());
    assert_eq!(store.reopen(), restored);

    // A server that starts now may give its key to a new space.
    store.put([space(1e9), clock(1, 1), user(1, "New"), publication(1, "new")]);
    store.write([notify(1, notification(1, "new"))]);
    store.at_every_stage(|store| {
        assert_eq!(store.page(1, 0, 10).notifications, [notification(1, "new")]);
        assert!(store.comment_texts(1).is_empty());
    });
}

#[test]
fn a_purge_takes_erased_text_out_of_the_log_and_tables() {
    let all: [String; 16] = secrets();
    let [kept, in_log, in_tables, in_space] = all.as_chunks().0 else { unreachable!() };
    let mut store = TestStore::new(Options { purge_interval_s: 100.0, ..MANUAL });
    let check = |store: &TestStore, present: &[&[String; 4]]| {
        let files = Files::read(store.path());
        for secret in &all {
            let (found, expected) = (files_holding(&files, secret), present.iter().any(|some| some.contains(secret)));
            assert_eq!(!found.is_empty(), expected, "{secret} is in {found:?}");
        }
    };
    store.put([space(1e9), clock(3, 3)]);
    store.write([person(1, kept), person(2, in_log), person(3, in_tables)].concat());
    store.write_in(OTHER_SPACE, [space(1e9), clock(1, 1)].map(Change::Put).into_iter().chain(person(1, in_space)));
    assert!(!store.sweep(second(1000)).unwrap(), "nothing was erased");

    erase_person(&store, 2);
    check(&store, &[kept, in_log, in_tables, in_space]);
    assert!(store.sweep(second(1000)).unwrap());
    check(&store, &[kept, in_tables, in_space]);

    erase_person(&store, 3);
    store.write_in(OTHER_SPACE, [Change::Put(deleted_space())]);
    assert!(!store.sweep(second(1099)).unwrap(), "the last purge was too recent");
    store.reopen();
    assert!(store.sweep(second(1100)).unwrap());
    check(&store, &[kept]);

    assert!(!store.sweep(second(9999)).unwrap(), "nothing more was erased");
    assert_eq!(store.reopen().into_keys().collect::<Vec<_>>(), [SPACE]);
    assert_eq!(store.comment_texts(1), [kept[2].as_str()]);
    assert_eq!(store.page(1, 0, 10).notifications, [notification(1, &kept[3])]);
}

#[test]
fn a_purge_is_whole_beside_readers_and_writers_and_after_the_clock_was_set_back() {
    let all: [String; 8] = secrets();
    let [kept, erased] = all.as_chunks().0 else { unreachable!() };
    let mut store = TestStore::new(Options { checkpoint_bytes: 1000, purge_interval_s: 100.0, ..MANUAL });
    store.put([space(1e9), clock(3, 3), user(3, "Cy")]);
    store.write([person(1, kept), person(2, erased)].concat());
    store.write(delete_user(3));
    assert!(store.sweep(second(1_000_000)).unwrap());
    erase_person(&store, 2);

    let done = AtomicBool::new(false);
    let (purged, last) = thread::scope(|scope| {
        let busy = scope.spawn(|| {
            let seqs = (2..100_000).take_while(|_| !done.load(Ordering::SeqCst));
            seqs.fold(1, |_, seq| {
                store.write([notify(1, notification(seq, "meanwhile"))]);
                assert_eq!(store.comment_texts(1)[0], kept[2]);
                seq
            })
        });
        let purged = store.sweep(second(1));
        done.store(true, Ordering::SeqCst);
        (purged.unwrap(), busy.join().unwrap())
    });
    assert!(purged);
    let files = Files::read(store.path());
    assert_eq!(erased.iter().flat_map(|secret| files_holding(&files, secret)).collect::<Vec<_>>(), [""; 0]);
    store.reopen();
    assert_eq!(seqs(&store.page(1, 0, usize::MAX)), Vec::from_iter(1..=last));
}

#[test]
fn a_purge_takes_a_deleted_users_visits_out_of_the_runs() {
    // Eight bytes of a number that read as a word.
    let place = PlaceKey(u64::from_be_bytes(*b"Hideout!"));
    let count = |user, place| VisitCountRow { user: UserKey(user), place, count: 1, stamp: None };
    let others = (1..100).map(|place| Row::VisitCount(count(2, PlaceKey(place))));
    let (store, visit) = (TestStore::new(PURGING), Row::VisitCount(count(1, place)));
    store.put([space(1e9), clock(2, 0), user(1, "Ann"), user(2, "Bob"), visit.clone()].into_iter().chain(others));
    store.checkpoint().unwrap();
    assert!(!Files::read(store.path()).holding("Hideout!").is_empty());
    store.write(delete_user(1).into_iter().chain([Change::Delete(visit.key())]));
    assert!(store.sweep(second(1)).unwrap());
    assert_eq!(Files::read(store.path()).holding("Hideout!"), [""; 0]);
    assert_eq!(store.rows().len(), 3 + 99);
}

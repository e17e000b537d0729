//! Paging an inbox, and what expiry does to it.

use std::{ops::RangeInclusive, sync::Arc};

use waypost_model::{Notification, Row, SpaceRow};
use waypost_store::{InboxPage, InboxQuery};

use crate::support::{rows::*, *};

/// With texts so long that about eight fill a chunk.
fn send(store: &TestStore, seqs: RangeInclusive<u64>) {
    store.write(seqs.flat_map(|seq| [1, 2].map(|user| notify(user, notification(seq, &"a".repeat(4000))))));
}

/// Two checkpoints hold 1 to 30, and memory holds 31 to 40.
fn forty(retention_s: f64) -> TestStore {
    let store = TestStore::new(MANUAL);
    store.put([space(retention_s), clock(2, 0), user(1, "Ann"), user(2, "Bob")]);
    for seqs in [1..=20, 21..=30] {
        send(&store, seqs);
        store.checkpoint().unwrap();
    }
    send(&store, 31..=40);
    store
}

#[test]
fn every_cursor_and_limit_gives_its_page() {
    forty(1e9).at_every_stage(|store| {
        for (after, limit) in (0..=40).flat_map(|after| [1, 7, 100].map(|limit| (after, limit))) {
            let (page, end) = (store.page(1, after, limit), (after + limit as u64).min(40));
            assert_eq!(seqs(&page), Vec::from_iter(after + 1..=end));
            assert_eq!((page.next, page.gap, page.last), (end, false, 40));
        }
    });
}

#[test]
fn a_cursor_past_the_end_stays_where_it_is() {
    forty(1e9).at_every_stage(|store| {
        for after in [41, u64::MAX] {
            assert_eq!(store.page(1, after, 10), InboxPage { next: after, last: 40, ..InboxPage::default() });
        }
        assert_eq!(store.page(3, 0, 10), InboxPage::default());
    });
}

#[test]
fn a_reader_who_keeps_up_needs_no_disk() {
    let store = forty(1e9);
    assert_eq!(store.inbox_from_memory(&query(1, 29)), None);
    assert_eq!(seqs(&store.inbox_from_memory(&query(1, 30)).unwrap()), Vec::from_iter(31..=40));
    store.checkpoint().unwrap();
    assert_eq!(store.inbox_from_memory(&query(1, 39)), None);
    assert_eq!(store.inbox_from_memory(&query(1, 40)).unwrap().next, 40);
}

#[test]
fn a_page_tells_the_read_mark() {
    let mut store = forty(1e9);
    store.put([read_mark(1, 12)]);
    store.at_every_stage(|store| assert_eq!([1, 2].map(|user| store.page(user, 0, 1).read), [12, 0]));
}

#[test]
fn what_expired_right_after_the_cursor_is_a_gap() {
    forty(1e9).at_every_stage(|store| {
        for (after, horizon_s, expected, next, gap) in [
            (0, 1, vec![1, 2], 2, false),
            (0, 5, vec![5, 6], 6, true),
            (4, 5, vec![5, 6], 6, false),
            (3, 30, vec![30, 31], 31, true),
            (3, 35, vec![35, 36], 36, true),
            (32, 35, vec![35, 36], 36, true),
            (3, 41, vec![], 40, true),
            (40, 41, vec![], 40, false),
        ] {
            let page = store.inbox(&InboxQuery { limit: 2, horizon: second(horizon_s), ..query(1, after) }).unwrap();
            assert_eq!((seqs(&page), page.next, page.gap), (expected, next, gap), "{after}, {horizon_s}");
        }
    });
}

#[test]
fn a_sweep_drops_the_chunks_that_have_expired_whole() {
    let mut store = forty(10.0);
    store.sweep(second(33)).unwrap();
    store.at_every_stage(|store| {
        // Asked with no horizon, a page shows what is still stored. 21 and 22 share a chunk with 23.
        let page = store.page(1, 0, 100);
        assert_eq!((seqs(&page), page.gap), (Vec::from_iter(21..=40), true));
    });
}

#[test]
fn numbering_goes_on_after_all_has_expired() {
    let mut store = forty(10.0);
    store.sweep(second(1000)).unwrap();
    assert!(store.reopen()[&SPACE].contains(&inbox_head(1, 40)));
    assert_eq!(store.page(1, 0, 100), InboxPage { next: 40, gap: true, last: 40, ..InboxPage::default() });
    send(&store, 41..=41);
    store.at_every_stage(|store| {
        let pages = [0, 40].map(|after| store.page(1, after, 100));
        assert_eq!(pages.map(|page| (seqs(&page), page.gap)), [(vec![41], true), (vec![41], false)]);
    });
}

#[test]
fn a_sweep_goes_by_the_latest_settings() {
    let store = forty(1.0);
    store.put([Row::Space(Arc::new(SpaceRow { expired_before: second(21), ..settings(1e9) }))]);
    store.sweep(second(1000)).unwrap();
    assert_eq!(seqs(&store.page(1, 0, 100)), Vec::from_iter(21..=40));
}

#[test]
fn a_long_list_that_many_were_sent_is_stored_once_and_lasts_until_its_last_use_expires() {
    let mut store = TestStore::new(MANUAL);
    store.put([space(100.0), clock(2, 0), user(1, "Ann"), user(2, "Bob")]);
    let list = "a long list ".repeat(50);
    let early = notification(1, &list);
    let late = waypost_model::Notification { order: second(50), ..early.clone() };
    store.write([notify(1, early), notify(2, late.clone())]);
    store.checkpoint().unwrap();
    let files = files::Files::read(store.path());
    let copies: usize = files.0.values().map(|bytes| memchr::memmem::find_iter(bytes, &list).count()).sum();
    assert_eq!(copies, 1);

    store.sweep(second(150)).unwrap();
    store.at_every_stage(|store| assert_eq!(store.page(2, 0, 10).notifications, std::slice::from_ref(&late)));
    assert!(store.page(1, 0, 10).gap);
}

#[test]
fn expired_notifications_give_their_room_back() {
    let store = TestStore::new(PURGING);
    store.put([space(10.0), clock(2, 0), user(1, "Ann"), user(2, "Bo")]);
    for seq in 1..=10 {
        // Text that does not compress.
        let text = String::from_iter((0..65_536_u64).map(|at| format!("{:016x}", (at + (seq << 20)).wrapping_pow(7))));
        store.write([notify(1, notification(seq, &text))]);
    }
    // A purge leaves them all in the lowest level.
    store.write(delete_user(2));
    assert!(store.sweep(second(1)).unwrap());
    let table_bytes = || files::Files::read(&store.path().join("tables")).0.values().map(Vec::len).sum::<usize>();
    assert!(table_bytes() > 6 << 20);
    store.write([notify(1, Notification { order: second(100), ..notification(11, "new") })]);
    assert!(!store.sweep(second(100)).unwrap());
    assert!(table_bytes() < 1 << 20);
    assert_eq!(seqs(&store.page(1, 0, 10)), [11]);
}

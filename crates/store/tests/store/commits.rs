//! What was committed is read back, before and after a reopening.

use std::sync::Arc;

use minicbor::bytes::ByteVec;
use waypost_model::{Change, ContextRow, Row, RowKey, UserKey};
use waypost_store::{Batch, Store, StoreError};

use crate::support::{rows::*, *};

#[test]
fn a_new_folder_is_made_private_and_holds_no_space() {
    let parent = tempfile::tempdir().unwrap();
    let path = parent.path().join("a/data");
    assert_eq!(open(&path, MANUAL).unwrap().1, Spaces::new());
    assert_eq!(open(&path, MANUAL).unwrap().1, Spaces::new());
    assert_eq!(std::fs::read_to_string(path.join("format")).unwrap(), "waypost format 3\n");
    #[cfg(unix)]
    assert_eq!(std::os::unix::fs::MetadataExt::mode(&path.metadata().unwrap()) & 0o777, 0o700);
}

#[test]
fn every_kind_of_row_and_notification_comes_back_as_it_was() {
    let mut store = TestStore::new(MANUAL);
    let notifications = every_kind::notifications();
    store.put(every_kind::loaded_rows());
    store.write(notifications.iter().map(|notification| notify(1, notification.clone())));

    let expected = sorted([every_kind::loaded_rows(), vec![inbox_head(1, notifications.len() as u64)]].concat());
    store.at_every_stage(|store| {
        assert_eq!(store.rows(), expected);
        assert_eq!(store.page(1, 0, 100).notifications, notifications);
    });
    assert_eq!(store.reopen(), [(SPACE, expected)].into());
}

#[test]
fn every_kind_of_row_can_be_deleted_after_its_checkpoint() {
    let mut store = TestStore::new(MANUAL);
    store.put(every_kind::loaded_rows());
    store.checkpoint().unwrap();
    store.write(every_kind::loaded_rows().iter().map(|row| Change::Delete(row.key())));
    store.at_every_stage(|store| assert_eq!(store.rows(), []));
}

#[test]
fn spaces_share_a_commit_and_nothing_else() {
    let mut store = TestStore::new(MANUAL);
    let batch = |space, name| Batch::pack(space, vec![Change::Put(user(1, name))]).unwrap();
    store.commit(vec![batch(SPACE, "Ann"), batch(OTHER_SPACE, "Bob")], || {}).unwrap();
    store.write_in(OTHER_SPACE, [notify(1, notification(1, "for Bob"))]);
    store.at_every_stage(|store| {
        assert_eq!(store.rows(), [user(1, "Ann")]);
        assert_eq!(sorted(store.load(OTHER_SPACE).unwrap()), [user(1, "Bob"), inbox_head(1, 1)]);
        assert_eq!(store.page(1, 0, 10).notifications, []);
    });
}

#[test]
fn two_batches_of_one_space_apply_in_order() {
    let mut store = TestStore::new(MANUAL);
    let first = Batch::pack(SPACE, vec![Change::Put(user(1, "Ann")), Change::Put(user(2, "Bo"))]).unwrap();
    let second = Batch::pack(SPACE, vec![Change::Put(user(2, "Bob"))]).unwrap();
    store.commit(vec![first, second], || {}).unwrap();
    store.at_every_stage(|store| assert_eq!(store.rows(), [user(1, "Ann"), user(2, "Bob")]));
}

#[test]
fn on_durable_runs_once_the_files_hold_the_commit_and_before_readers_see_it() {
    let store = TestStore::new(MANUAL);
    let mut seen = None;
    let batch = Batch::pack(SPACE, vec![notify(1, notification(1, "first"))]).unwrap();
    store.commit(vec![batch], || seen = Some((store.page(1, 0, 10), files::Files::read(store.path())))).unwrap();

    let (page, files) = seen.unwrap();
    assert_eq!(page.notifications, []);
    assert_eq!(seqs(&TestStore::on(files.write(), MANUAL).0.page(1, 0, 10)), [1]);
    assert_eq!(seqs(&store.page(1, 0, 10)), [1]);
}

#[test]
fn a_commit_of_nothing_still_calls_back_and_leaves_no_hole() {
    let mut store = TestStore::new(MANUAL);
    let mut called = false;
    assert_eq!(store.commit(Vec::new(), || called = true).unwrap(), 0);
    assert!(called);
    store.write([]);
    store.checkpoint().unwrap();
    store.put([user(1, "Ann")]);
    store.at_every_stage(|store| assert_eq!(store.rows(), [user(1, "Ann")]));
}

#[test]
fn a_fan_out_stores_its_body_once() {
    let mut store = TestStore::new(MANUAL);
    let shared = notification(1, &"long ".repeat(2000));
    let changes = (1..=100).map(|user| notify(user, shared.clone())).collect();
    let bytes = store.commit(vec![Batch::pack(SPACE, changes).unwrap()], || {}).unwrap();
    assert!((10_000..13_000).contains(&bytes), "{bytes}");

    store.reopen();
    let [first, last] = [1, 100].map(|user| store.page(user, 0, 1).notifications.remove(0));
    assert!(Arc::ptr_eq(&first.body, &last.body));
    assert_eq!(last, shared);
}

#[test]
fn a_context_that_format_1_kept_beside_the_positions_is_read_replaced_and_deleted() {
    let context = |user, mood: &str| {
        let context = serde_json::Map::from_iter([("mood".to_owned(), mood.into())]).into();
        Row::Context(ContextRow { user: UserKey(user), context })
    };
    let page = [1, 2, 3].map(|user| minicbor::to_vec(context(user, "old")).unwrap()).concat();
    let key = [13_u64, 0].map(u64::to_be_bytes).concat();
    let piece = minicbor::to_vec((0_u8, ByteVec::from(key), ByteVec::from(page))).unwrap();
    let mut store = TestStore::new(MANUAL);
    store.import(SPACE, [Ok::<_, StoreError>(piece)].into_iter()).unwrap();
    store.write([Change::Put(context(2, "new")), Change::Delete(RowKey::Context(UserKey(3)))]);
    store.at_every_stage(|store| {
        let keys = Vec::from_iter((1..=3).map(|user| RowKey::Context(UserKey(user))));
        let looked_up = sorted(Store::rows(store, SPACE, keys).unwrap().into_values().collect());
        assert_eq!(looked_up, [context(1, "old"), context(2, "new")]);
        assert_eq!(store.rows(), looked_up);
    });
}

#[test]
fn a_very_large_batch_reads_back_in_order_with_what_came_before_and_after() {
    let mut store = TestStore::new(MANUAL);
    let notify_all = |users: std::ops::Range<u64>, seq| users.map(move |user| notify(user, notification(seq, "a")));
    store.write(notify_all(1..3, 1));
    let receipts = (3..40_000).map(|user| receipt(&[1], user, 1, waypost_model::Witnesses::Anyone));
    store.write(notify_all(1..3, 2).chain(notify_all(3..40_000, 1)).chain(notify_all(1..2, 3)).chain(receipts));
    store.write(notify_all(1..2, 4));
    store.at_every_stage(|store| {
        assert_eq!([1, 2, 39_999].map(|user| seqs(&store.page(user, 0, 10))), [vec![1, 2, 3, 4], vec![1, 2], vec![1]]);
        let deliveries =
            store.deliveries(SPACE, waypost_model::PublicationKey(1), waypost_model::UserKey::ALL, |_| true);
        assert_eq!(deliveries.unwrap().len(), 39_997);
    });
}

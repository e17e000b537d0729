//! What a restart could get wrong between timers. Every other transcript runs with restarts too.

use std::sync::Arc;

use waypost_engine::{Comments, Quotas, Receiver, Recipient, RestoreError, Space, Viewer};
use waypost_model::{Body, Change, Notification, Row, RowKey, UserKey};

use super::in_museum;
use crate::harness::{Driver, Restarts, START, Step, expect};

#[test]
fn publications_that_start_together_are_each_sent_once() {
    in_museum(
        "
        ann: subscribe all
        ann: move yard
        admin: publish a starts=10
        admin: publish b starts=10 in=yard
        admin: publish c starts=10
        wait 10
            at 10:
            ann/all: [a]
            at 10:
            ann/all: yard [b]
            at 10:
            ann/all: [c]
        restart
        ",
    );
}

#[test]
fn a_publication_waits_for_its_own_start_though_a_share_ends_at_that_moment() {
    in_museum(
        r#"
        ann: share s public expires=10
        bob: share s public expires=10
        bob: post note in=yard starts=10
        cat: subscribe s filter="source.places IS NULL"
        cat: move yard
        wait 10
            at 10:
            cat/s: yard [note]
        "#,
    );
}

fn after(transcript: &str) -> Driver {
    let mut driver = Driver::new(Restarts::WhenAsked);
    expect("the engine", super::MUSEUM, transcript, |step| driver.run(step));
    driver
}

#[test]
fn a_call_first_fires_the_timers_that_were_missed() {
    let mut driver = after("ann: share s public expires=10\nann: move yard\nbob: presence w on=exit\nrestart");
    driver.now = START.plus_seconds(60.0);
    assert_eq!(driver.run(&Step::parse("bob: share s public")).lines(false), ["bob/w: exit ann yard lost 0s"]);
}

#[test]
fn time_does_not_go_back_with_the_clock() {
    let mut driver = after("wait 60\nann: move cafe\nrestart");
    driver.now = START;
    driver.run(&Step::parse("ann: move yard"));
    assert_eq!(driver.run(&Step::parse("ann: locate ann")).lines(false), ["= [yard] at=60"]);
}

#[test]
fn a_deleted_publications_id_is_kept_while_an_inbox_may_list_it() {
    let mut driver =
        after("admin: space retention=7200\nadmin: publish vase\nadmin: unpublish vase\nwait 7200\nrestart");
    assert_eq!(driver.catalog.tombstones.values().map(|tombstone| tombstone.id.as_str()).collect::<Vec<_>>(), ["vase"]);
    driver.run(&Step::parse("wait 7200"));
    assert!(driver.catalog.tombstones.is_empty());
    assert_eq!(driver.space.next_deadline(), None);
}

#[test]
fn rows_with_a_part_missing_are_refused() {
    let driver = after("ann: move yard");
    let without = |key: RowKey| {
        let rows: Vec<Row> = driver.disk.rows().filter(|row| row.key() != key).cloned().collect();
        Space::restore(rows, Quotas::default()).unwrap_err()
    };
    let ann: UserKey = driver.catalog.users.named("ann").unwrap().key;
    assert_eq!(without(RowKey::Space), RestoreError::NoSettings);
    assert_eq!(without(RowKey::User(ann)), RestoreError::NoUser(ann));
}

#[test]
fn what_a_wrong_clock_sent_early_is_withheld_from_inboxes_and_channels_alike() {
    let mut driver = after("admin: publish sale starts=600\ndown 86400");
    let is_shown = |driver: &Driver| {
        let (catalog, comments) = (Arc::new(driver.catalog.clone()), Comments::default());
        let viewer = Viewer::User(catalog.users.named("ann").unwrap());
        let recipient = Recipient { catalog: &catalog, viewer, now: driver.now, comments: &comments };
        let key = catalog.publications.named("sale").unwrap().key;
        let body = Arc::new(Body::Items { place: None, total: 1, items: [key].into_iter().collect() });
        let notification = Notification { seq: 1, order: START, at: START, subscription: None, body, route: None };
        (recipient.publication(key).is_some(), recipient.may_be_sent(&notification, Receiver::Person))
    };
    assert_eq!(is_shown(&driver), (true, true));
    driver.run(&Step::parse("clock -86400"));
    assert_eq!(is_shown(&driver), (false, false));
}

#[test]
fn a_stored_dwell_that_its_watcher_no_longer_sees_ends_in_silence() {
    for deletes_the_place in [false, true] {
        let driver = after("ann: share s users=bob\nbob: presence w at=yard on=dwell dwell=100\nann: move yard");
        let rows = driver.disk.rows().filter(|row| !matches!(row, Row::Share(_))).cloned().collect();
        let mut space = Space::restore(rows, Quotas::default()).unwrap();
        if deletes_the_place {
            let Step::Call(request) = Step::parse("admin: delete-place yard") else { unreachable!() };
            space.apply(request, driver.now).unwrap();
        }
        space.advance(driver.now.plus_seconds(200.0));
        let changes = space.take_outcome().changes;
        assert!(changes.iter().any(|change| matches!(change, Change::Put(Row::Appearance(_)))));
        assert!(!changes.iter().any(|change| matches!(change, Change::Notify(_))));
    }
}

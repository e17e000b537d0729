//! Delivery reports and read marks.

use super::in_museum;

#[test]
fn a_report_counts_users_and_those_who_have_read() {
    in_museum(
        "
        bob: subscribe a
        bob: subscribe b
        cat: subscribe a
        ann: post note
            bob/a: [note]
            bob/b: [note]
            cat/a: [note]
        ann: receipts note
            = notified 2, read 0
        bob: mark-read 1
        bob: mark-read 0
        sam: receipts note
            = notified 2, read 1
        bob: receipts note
            ! forbidden
        ",
    );
}

#[test]
fn a_read_mark_does_not_cover_what_is_yet_to_come() {
    in_museum(
        "
        bob: subscribe all
        bob: mark-read 100
        ann: post note
            bob/all: [note]
        ann: receipts note
            = notified 1, read 0
        ",
    );
}

#[test]
fn a_waiting_delivery_counts_only_for_those_who_could_see_it_then() {
    in_museum(
        "
        ann: post note in=g1
        bob: subscribe all
        cat: subscribe all
        bob: share s users=ann
        cat: share s public only_in=cafe
        bob: move g1
            bob/all: g1 [note]
        cat: move g1
            cat/all: g1 [note]
        bob: unshare s
        cat: share s public
        ann: receipts note
            = notified 1, read 0
        sam: receipts note
            = notified 0, read 0
        hub: receipts note
            = notified 2, read 0
        ",
    );
}

#[test]
fn reading_a_hidden_delivery_does_not_show() {
    in_museum(
        "
        ann: post note in=yard
        bob: subscribe all
        bob: move yard
            bob/all: yard [note]
        bob: mark-read 1
        bob: gone
        bob: share s public
        bob: move yard
            bob/all: yard [note]
        ann: receipts note
            = notified 1, read 0
        hub: receipts note
            = notified 1, read 1
        ",
    );
}

#[test]
fn a_witness_must_know_the_place() {
    in_museum(
        "
        ann: post note in=yard
        admin: place yard users=bob
        bob: share s public
        bob: subscribe all
        bob: move yard
            bob/all: yard [note]
        ann: receipts note
            = notified 0, read 0
        sam: receipts note
            = notified 1, read 0
        ",
    );
}

#[test]
fn a_delivery_through_a_filter_on_places_is_for_services_alone() {
    in_museum(
        r#"
        bob: share s public
        bob: subscribe here filter="me.places = 'g1'"
        bob: move g1
        ann: post probe
            bob/here: [probe]
        ann: receipts probe
            = notified 0, read 0
        hub: receipts probe
            = notified 1, read 0
        "#,
    );
}

#[test]
fn a_report_on_what_has_ever_had_a_policy_is_for_services_alone() {
    in_museum(
        r#"
        ann: post probe where="me.age > 60"
        ann: publish probe
        ann: receipts probe
            ! forbidden
        sam: receipts probe
            ! forbidden
        hub: receipts probe
            = notified 0, read 0
        "#,
    );
}

#[test]
fn summaries_and_untracked_deliveries_leave_no_receipt() {
    in_museum(
        "
        admin: publish vase in=yard untracked
        ann: subscribe all
        bob: subscribe n count
        ann: move yard
            ann/all: yard [vase]
        admin: receipts vase
            ! not_tracked
        admin: publish vase in=yard
        bob: move yard
            bob/n: yard count 1
        admin: receipts vase
            = notified 0, read 0
        ",
    );
}

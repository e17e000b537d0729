//! What a delivery report leaves out, since it could betray a place or a context.

use super::on_campus;

#[test]
fn it_leaves_out_subscriptions_that_read_a_place_or_a_context() {
    on_campus(
        r#"
        ann: subscribe s filter="context.mood IS NULL"
        bob: subscribe s when="SIZE(me.places) = 0"
        cat: subscribe s filter="me.id = 'cat'"
        sam: publish news
            ann/s: [news]
            bob/s: [news]
            cat/s: [news]
        sam: receipts news
            = notified 1, read 0
        hub: receipts news
            = notified 3, read 0
        "#,
    );
}

#[test]
fn it_leaves_out_a_rationed_broadcast() {
    on_campus(
        "
        ann: subscribe s repeat=once
        bob: subscribe s max_per=9/60
        cat: subscribe s
        sam: publish a
            ann/s: [a]
            bob/s: [a]
            cat/s: [a]
        sam: receipts a
            = notified 1, read 0
        sam: publish b repeat=once users=cat
            cat/s: [b]
        sam: receipts b
            = notified 0, read 0
        ",
    );
}

#[test]
fn an_area_counts_those_who_were_visible_in_it() {
    on_campus(
        "
        sam: subscribe-all s
        ann: share s public
        ann: fix 500,50
        bob: fix 500,50
        sam: publish alert disc=500,50,20
            ann/@s: [alert]
            bob/@s: [alert]
        bob: share s public
        sam: receipts alert
            = notified 1, read 0
        ",
    );
}

#[test]
fn it_leaves_out_those_who_got_it_from_elsewhere() {
    on_campus(
        "
        ann: share s public
        bob: share s public
        ann: subscribe s within=50
        bob: subscribe s from=yard
        ann: fix 420,50
        sam: publish sign in=yard
            ann/s: yard [sign]
            bob/s: yard [sign]
        sam: receipts sign
            = notified 0, read 0
        hub: receipts sign
            = notified 2, read 0
        ",
    );
}

#[test]
fn one_that_ever_had_a_when_is_for_services_alone() {
    on_campus(
        r#"
        sam: publish news when="context.mood = 1"
        sam: publish news
        sam: receipts news
            ! forbidden
        hub: receipts news
            = notified 0, read 0
        "#,
    );
}

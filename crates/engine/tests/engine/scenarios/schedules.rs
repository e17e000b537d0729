//! Windows that open while the user stands still. Each transcript starts on a Friday at 08:00 UTC.

use super::on_campus;

#[test]
fn a_subscriptions_window_delivers_what_waits() {
    on_campus(
        "
        admin: publish sign in=yard
        ann: subscribe all open=09:00-10:00
        ann: move yard
        admin: publish missed
        until 01-15T09:59
            at 01-15T09:00:
            ann/all: yard [sign]
        until 01-15T10:00
        admin: publish late in=yard
        ",
    );
}

#[test]
fn a_publications_window_delivers_once_a_stay() {
    on_campus(
        "
        admin: space ttl=1000000
        admin: publish lunch in=yard open=12:00-14:00
        ann: subscribe all
        ann: move yard
        ann: query
            = 0: []
        until 01-16T14:00
            at 01-15T12:00:
            ann/all: yard [lunch]
        ann: move attic
        ann: move yard
        until 01-17T12:00
            at 01-17T12:00:
            ann/all: yard [lunch]
        ",
    );
}

#[test]
fn a_broadcast_goes_out_in_its_first_window_only() {
    on_campus(
        "
        ann: subscribe all
        admin: publish news open=09:00-10:00
        until 01-18T00:00
            at 01-15T09:00:
            ann/all: [news]
        ",
    );
}

#[test]
fn one_window_closes_before_the_next_opens() {
    on_campus(
        r#"
        admin: publish breakfast in=yard open=07:00-09:00
        admin: publish brunch in=yard open=09:00-11:00
        ann: subscribe early open=07:00-09:00 filter="pub.id = 'brunch'"
        ann: subscribe late open=09:00-11:00
        ann: move yard
        until 01-15T12:00
            at 01-15T09:00:
            ann/late: yard [brunch]
        "#,
    );
}

#[test]
fn an_overnight_window_belongs_to_the_day_on_which_it_opens() {
    on_campus(
        "
        ann: subscribe night open=22:00-06:00 days=fri
        until 01-16T05:59
        admin: publish a
            ann/night: [a]
        until 01-16T06:00
        admin: publish b
        until 01-16T23:00
        admin: publish c
        ",
    );
}

#[test]
fn a_window_in_the_hour_that_spring_skips_opens_when_the_clocks_change() {
    on_campus(
        r#"
        until 03-27T23:00
        admin: publish sign in=yard
        admin: publish owl in=yard open=02:30-04:00 zone=Europe/Berlin
        ann: subscribe all open=03:30-04:00 zone=Europe/Berlin
        bob: subscribe owls filter="pub.id = 'owl'"
        ann: move yard
        bob: move yard
        until 03-28T03:00
            at 03-28T01:00:
            bob/owls: yard [owl]
            at 03-28T01:30:
            ann/all: yard [owl sign]
        "#,
    );
}

#[test]
fn a_window_in_the_hour_that_autumn_repeats_opens_twice() {
    on_campus(
        "
        until 10-30T23:00
        admin: publish a in=yard
        ann: subscribe all open=02:15-02:45 zone=Europe/Berlin
        ann: move yard
        until 10-31T00:50
            at 10-31T00:15:
            ann/all: yard [a]
        admin: publish b in=yard
        until 10-31T03:00
            at 10-31T01:15:
            ann/all: yard [b]
        ",
    );
}

#[test]
fn a_subscription_follows_its_owners_zone_and_then_the_spaces() {
    on_campus(
        "
        admin: publish sign in=yard
        ann: subscribe all open=09:00-10:00
        bob: subscribe all open=10:00-11:00
        ann: move yard
        bob: move yard
        admin: user ann zone=Europe/Berlin
            ann/all: yard [sign]
        admin: space zone=Europe/Berlin
        until 01-15T12:00
            at 01-15T09:00:
            bob/all: yard [sign]
        ",
    );
}

#[test]
fn a_publication_follows_its_authors_zone() {
    on_campus(
        "
        bob: subscribe all
        bob: move yard
        ann: post note in=yard open=09:00-10:00
        admin: user bob zone=Europe/Berlin
        admin: user ann zone=Europe/Berlin
            bob/all: yard [note]
        admin: user ann zone=Asia/Tokyo
        bob: query
            = 0: []
        ",
    );
}

#[test]
fn events_outside_the_window_are_dropped() {
    on_campus(
        "
        hub: presence w at=yard open=09:00-10:00
        ann: move yard
        until 01-15T09:00
        ann: move attic
            hub/w: exit ann yard moved 3600s
        ",
    );
}

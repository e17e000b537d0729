//! `repeat` and `max_per`.

use super::on_campus;

#[test]
fn once_is_for_ever_and_for_each_user() {
    on_campus(
        "
        admin: space retention=60
        admin: publish sign in=yard repeat=once
        admin: publish tree in=yard
        ann: subscribe all
        bob: subscribe all
        ann: move yard
            ann/all: yard [sign tree]
        wait 100000
        ann: move yard
            ann/all: yard [tree]
        bob: move yard
            bob/all: yard [sign tree]
        ",
    );
}

#[test]
fn after_s_counts_from_the_last_time_and_is_not_tried_again_in_that_stay() {
    on_campus(
        "
        admin: publish sign in=yard repeat=60
        ann: subscribe all
        ann: move yard
            ann/all: yard [sign]
        ann: move attic
        wait 59
        ann: move yard
        wait 1
        admin: publish sign in=yard repeat=60 title=Edited
        ann: move attic
        ann: move yard
            ann/all: yard [sign]
        ",
    );
}

#[test]
fn the_stricter_of_the_two_holds() {
    on_campus(
        "
        admin: publish sign in=yard repeat=10
        ann: subscribe all repeat=60
        ann: move yard
            ann/all: yard [sign]
        ann: move attic
        wait 30
        ann: move yard
        ann: move attic
        wait 30
        ann: move yard
            ann/all: yard [sign]
        ",
    );
}

#[test]
fn only_deliveries_under_a_repeat_count_and_the_first_subscription_gets_it() {
    on_campus(
        "
        admin: publish sign in=yard
        ann: subscribe plain
        ann: move yard
            ann/plain: yard [sign]
        ann: move attic
        ann: subscribe b repeat=once
        ann: subscribe a repeat=once
        ann: move yard
            ann/a: yard [sign]
            ann/plain: yard [sign]
        ",
    );
}

#[test]
fn a_summary_ignores_repeat_and_a_new_publication_has_no_history() {
    on_campus(
        "
        admin: publish sign in=yard repeat=once
        ann: move yard
        ann: subscribe all
            ann/all: yard [sign]
        ann: subscribe sum count
            ann/sum: yard count 1
        admin: unpublish sign
        admin: publish sign in=yard repeat=once
            ann/all: yard [sign]
        ",
    );
}

#[test]
fn max_per_slides_and_counts_what_it_drops() {
    on_campus(
        "
        ann: subscribe all max_per=2/60
        admin: publish a
            ann/all: [a]
        wait 30
        admin: publish b
            ann/all: [b]
        admin: publish c
        wait 30
        admin: publish d
            ann/all: [d]
        admin: publish e
        ann: dropped
            = {all=2}
        ann: unsubscribe all
        ann: subscribe all max_per=2/60
        ann: dropped
            = {}
        ",
    );
}

#[test]
fn what_max_per_dropped_waits_for_the_next_stay_and_uses_up_no_once() {
    on_campus(
        "
        admin: publish a in=campus
        admin: publish b in=hall repeat=once
        ann: subscribe all max_per=1/60
        ann: move hall
            ann/all: campus [a]
        wait 60
        ann: subscribe all max_per=5/60
        ann: move lab
        ann: move hall
            ann/all: hall [b]
        ",
    );
}

#[test]
fn max_per_caps_events_too_and_outlasts_a_replacement() {
    on_campus(
        "
        hub: presence w max_per=1/60
        ann: move hall
            hub/w: enter ann campus moved
        hub: presence w max_per=1/60 users=ann
        ann: move campus
        hub: dropped
            = {w=2}
        ",
    );
}

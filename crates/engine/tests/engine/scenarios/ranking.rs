//! Several devices that report for one user.

use super::on_campus;

#[test]
fn the_highest_device_wins_until_it_is_stale_and_a_switch_crosses_nothing() {
    on_campus(
        "
        ann: device tracker priority=2 stale=100
        hub: presence w at=yard on=enter,exit,cross
        ann: fix 250,50 device=tracker
        wait 99
        ann: fix 350,50 device=phone
            = outranked []
        wait 1
        ann: fix 450,50 device=phone
        ann: fix 250,50 device=phone
            hub/w: cross ann yard
        ann: fix 450,50 device=tracker
        ",
    );
}

#[test]
fn an_outranked_phone_does_not_make_the_trackers_backlog_stale() {
    on_campus(
        "
        ann: device tracker priority=1
        hub: presence w at=yard
        ann: fix 250,50 device=tracker
        wait 200
        ann: fix 600,50 .free=true .battery=5 .speed_mps=3
            = outranked []
        ann: fix 350,50 device=tracker at=100
            hub/w: enter ann yard moved at=100
        ann: get-context
            = {\"free\":true}
        ",
    );
}

#[test]
fn a_device_that_does_not_know_where_it_is_holds_no_one_back() {
    on_campus(
        "
        ann: device tracker priority=1
        ann: fix 250,50 device=tracker accuracy=2000
            = vague []
        ann: fix 350,50 device=phone
        ann: fix 250,50 device=tracker
        ann: gone device=tracker
        ann: fix 350,50 device=phone
        # A person's own act is from no device.
        ann: move attic?
            = applied [attic]
        ",
    );
}

#[test]
fn only_a_service_gives_an_external_id_and_only_once() {
    on_campus(
        "
        ann: device tracker external=123
            ! forbidden /external_id
        hub: device tracker for=ann external=123
        ann: device tracker external=123 priority=4
            ! forbidden
        hub: device tracker for=bob external=123
            ! alias_taken /external_id
        admin: delete-user ann
        hub: device tracker for=bob external=123
        ",
    );
}

#[test]
fn a_parked_tracker_keeps_its_rank_for_a_day() {
    on_campus(
        "
        ann: device tracker priority=1
        ann: fix 5000,50 device=tracker stopped=yes
        wait 86399
        ann: fix 5300,50 device=phone
            = outranked []
        wait 1
        ann: fix 5300,50 device=phone
        ann: fix 5000,50 device=tracker stopped=yes
        ann: fix 5100,50 device=tracker
        wait 300
        ann: fix 5300,50 device=phone
        ",
    );
}

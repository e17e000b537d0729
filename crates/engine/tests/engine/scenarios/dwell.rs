//! `dwell`: once a visit, `dwell_s` after the enter as its watcher saw it.

use super::on_campus;

#[test]
fn it_comes_once_a_visit_by_the_clock() {
    on_campus(
        "
        hub: presence w at=yard on=dwell dwell=30
        ann: fix 350,50
        wait 29
        ann: fix 500,50
        ann: fix 350,50
        wait 100
            at 59:
            hub/w: dwell ann yard
        ann: fix 360,50
        wait 100
        ",
    );
}

#[test]
fn it_comes_by_the_time_of_a_later_report_before_the_exit() {
    on_campus(
        "
        hub: presence w at=yard dwell=30
        wait 100
        ann: move yard at=10
            hub/w: enter ann yard moved at=10
        ann: move attic at=50
            at 100:
            hub/w: dwell ann yard at=40
            at 100:
            hub/w: exit ann yard moved 40s at=50
        wait 100
        ",
    );
}

#[test]
fn it_counts_from_when_the_watcher_was_given_sight() {
    on_campus(
        "
        bob: presence w at=yard on=dwell dwell=30
        ann: move yard
        wait 100
        ann: share s public
        wait 100
            at 130:
            bob/w: dwell ann yard
        ",
    );
}

#[test]
fn it_does_not_come_once_sight_is_gone() {
    on_campus(
        "
        ann: share s public expires=30
        bob: presence w at=yard on=dwell dwell=30
        ann: move yard
        wait 100
        ",
    );
}

#[test]
fn it_counts_from_the_end_of_settling() {
    on_campus(
        "
        admin: place yard box=300,0,400,100 settle=10
        hub: presence w at=yard on=dwell dwell=30
        ann: fix 350,50
        wait 100
            at 40:
            hub/w: dwell ann yard
        ",
    );
}

#[test]
fn a_replacement_goes_on_counting_and_does_not_repeat_it() {
    on_campus(
        "
        hub: presence w at=yard on=dwell dwell=100
        ann: move yard
        wait 20
        hub: presence w at=yard on=dwell dwell=30
        wait 20
            at 30:
            hub/w: dwell ann yard
        hub: presence w at=yard on=dwell dwell=60
        wait 100
        ",
    );
}

#[test]
fn a_replacement_whose_time_has_passed_sends_it_at_once() {
    on_campus(
        "
        hub: presence w at=yard on=exit
        ann: move yard
        wait 50
        hub: presence w at=yard on=dwell dwell=30
            hub/w: dwell ann yard at=30
        wait 100
        ",
    );
}

#[test]
fn one_that_falls_while_the_subscription_is_not_active_is_dropped() {
    on_campus(
        r#"
        hub: presence w at=yard on=dwell dwell=30 when="context.busy IS NULL"
        ann: move yard
        hub: context .busy=true
        wait 40
        hub: context
        wait 100
        "#,
    );
}

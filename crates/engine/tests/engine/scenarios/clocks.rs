//! A system clock that is wrong for a while does no lasting harm.

use super::on_campus;

#[test]
fn expiry_and_embargoes_go_by_the_clock_again_once_it_is_right() {
    for way in ["clock", "down"] {
        on_campus(&format!(
            "
            ann: subscribe s
            {way} 86400
            admin: place meanwhile
            {way} -86400
            admin: publish flood expires=3600
                ann/s: [flood]
            admin: publish later starts=600
            wait 599
            wait 1
                at 600:
                ann/s: [later]
            "
        ));
    }
}

#[test]
fn what_a_jump_sent_early_or_let_expire_is_right_afterwards() {
    on_campus(
        "
        ann: subscribe s
        ann: share s users=bob expires=900
        ann: move attic
        admin: user ann groups=class ttl=1000000
        admin: publish sale starts=600
        down 86400
            at 600:
            ann/s: [sale]
        bob: locate ann
            ! not_found
        admin: publish notice in=attic expires=300
        clock -86400
            at 0:
            ann/s: attic [notice]
        bob: occupants attic
            = [ann]
        wait 1000
            at 600:
            ann/s: [sale]
        bob: locate ann
            ! not_found
        ",
    );
}

#[test]
fn a_clock_that_is_behind_brings_back_no_share_and_costs_no_one_their_place() {
    on_campus(
        "
        ann: share s users=bob expires=10
        hub: presence w at=yard on=exit,dwell dwell=100
        ann: move yard
        wait 60
        clock -1000000000
        bob: locate ann
            ! not_found
        wait 10
        clock 1000000000
        wait 29
        wait 1
            at 100:
            hub/w: dwell ann yard
        ann: move attic at=100
            hub/w: exit ann yard moved 100s
        ",
    );
}

#[test]
fn a_clock_that_is_behind_revives_no_expired_alert() {
    on_campus(
        "
        ann: subscribe s
        admin: publish evacuate in=attic expires=10
        wait 60
        ann: move attic
        clock -3600
        wait 1
        clock 3600
        ",
    );
}

#[test]
fn someone_whom_a_false_jump_timed_out_is_put_back_and_no_one_after_a_real_stop() {
    on_campus(
        "
        ann: move desk fix=120,20
        down 86400
        hub: locate ann
            ! not_found
        down -86400
        hub: occupants desk
            = [ann]
        down 86400
        wait 86401
        clock -86400
        hub: locate ann
            ! not_found
        ",
    );
}

#[test]
fn a_dwell_and_a_cap_that_began_ahead_count_from_the_correction() {
    on_campus(
        "
        hub: presence w at=yard on=dwell dwell=30
        bob: subscribe s max_per=1/60
        clock 86400
        ann: move yard
        admin: publish one
            bob/s: [one]
        clock -86400
        wait 60
            at 30:
            hub/w: dwell ann yard
        admin: publish two
            bob/s: [two]
        ",
    );
}

#[test]
fn after_a_long_gap_nothing_is_erased_until_the_server_has_run_as_long_again() {
    on_campus(
        "
        admin: place fair expires=60 box=500,0,600,100
        ann: share s users=bob only_in=fair
        ann: fix 550,50
        down 7200
        bob: locate ann
            ! not_found
        clock -7200
        bob: occupants fair
            = [ann]
        down 7200
        wait 7199
        admin: occupants fair
            = []
        wait 2
        admin: occupants fair
            ! not_found
        ",
    );
}

#[test]
fn a_visit_count_is_forgotten_after_the_end_of_the_last_visit() {
    on_campus(
        r#"
        admin: space visit_retention=1000
        admin: publish welcome in=attic when="visit.count = 1"
        ann: subscribe s
        ann: move attic
            ann/s: attic [welcome]
        wait 5000
        ann: gone
        wait 999
        ann: move attic
        ann: gone
        wait 1001
        ann: move attic
            ann/s: attic [welcome]
        "#,
    );
}

//! Shapes that are drawn, edited and ended around someone who stands still.

use super::on_campus;

#[test]
fn a_fence_is_drawn_moved_and_expires_around_someone() {
    on_campus(
        "
        ann: fix 500,50
        ann: presence w
        admin: place fair disc=500,50,20
            ann/w: enter ann fair place_changed
        wait 5
        admin: place fair disc=505,50,20 name=Fair
        admin: place fair disc=600,50,20
            ann/w: exit ann fair place_changed 5s
        admin: place fair disc=500,50,20 parent=attic expires=30
            ann/w: enter ann attic place_changed
            ann/w: enter ann fair place_changed
        wait 60
            at 30:
            ann/w: exit ann fair place_changed 25s
            ann/w: exit ann attic place_changed 25s
        ann: get-place fair
            ! not_found
        ",
    );
}

#[test]
fn a_reshaped_fence_keeps_those_within_its_margin() {
    on_campus(
        "
        ann: fix 350,50
        admin: place yard box=360,0,400,100 margin=15
        ann: occupants yard
            = [ann]
        admin: place yard box=360,0,400,100
        ann: occupants yard
            = []
        ",
    );
}

#[test]
fn those_who_had_named_an_expired_place_move_up() {
    on_campus(
        "
        admin: place stand parent=yard expires=10
        admin: place shelf parent=stand
        ann: move stand
        wait 10
        ann: locate ann
            = [yard] at=0
        ann: get-place shelf
            = found in yard
        ",
    );
}

#[test]
fn a_fence_that_grows_delivers_what_waits_in_it() {
    on_campus(
        "
        admin: publish sign in=yard
        ann: subscribe all
        ann: fix 450,50
        admin: place yard box=300,0,500,100
            ann/all: yard [sign]
        ",
    );
}

#[test]
fn a_members_fence_shows_no_one_who_is_hidden() {
    on_campus(
        "
        bob: fix 500,50
        cat: fix 500,50
        cat: share s users=ann
        ann: presence w
        ann: post-place trap disc=500,50,100
            ann/w: enter cat trap place_changed
        ann: occupants trap
            = [cat]
        cat: locate cat
            = [] 500,50 at=0
        ",
    );
}

#[test]
fn a_reference_to_a_deleted_place_does_not_match_a_later_one() {
    on_campus(
        "
        admin: publish sign in=yard
        ann: subscribe all
        ann: presence w at=yard
        admin: delete-place yard
        admin: place yard box=300,0,400,100
        ann: fix 350,50
        ",
    );
}

#[test]
fn members_are_held_to_limits_and_staff_are_not() {
    on_campus(
        "
        quotas vertices=3 within=100 context_bytes=20
        ann: post-place p box=0,0,10,10
            ! over_limit /geometry
        ann: post note box=0,0,10,10
            ! over_limit /area/geometry
        ann: subscribe s box=0,0,10,10
            ! over_limit /from/geometry
        ann: subscribe s within=101
            ! over_limit /within_m
        ann: proximity s within=101
            ! over_limit /within_m
        ann: post-place p disc=0,0,10 exclusive
            ! forbidden /exclusive
        ann: subscribe s within=100
        sam: post-place p box=0,0,10,10
        sam: proximity s within=101
        ann: context .first=12345
        ann: fix 350,50 .second=12345
            ! over_limit /context
        ann: locate ann
            ! not_found
        ",
    );
}

//! A named place beside a fix, and exclusive siblings.

use super::on_campus;

#[test]
fn a_name_stands_for_as_long_as_later_fixes_agree() {
    on_campus(
        "
        ann: scan qr1
        ann: fix 125,25?
            = applied [campus desk lab]
        ann: fix 155,25 accuracy=10?
            = applied [campus desk lab]
        ann: fix 175,25?
            = applied [campus]
        ann: fix 125,25?
            = applied [campus lab]
        ",
    );
}

#[test]
fn a_newer_name_keeps_only_a_fix_that_agrees() {
    on_campus(
        "
        ann: fix 125,25
        ann: move desk
        ann: locate ann
            = [campus desk lab] 125,25 at=0
        ann: move hall
        ann: locate ann
            = [campus hall] at=0
        ",
    );
}

#[test]
fn a_name_with_no_shape_on_its_line_agrees_with_nothing() {
    on_campus(
        "
        ann: fix 350,50
        ann: move attic?
            = applied [attic]
        ann: fix 350,50?
            = applied [yard]
        ",
    );
}

#[test]
fn a_name_and_a_fix_in_one_report_both_stand() {
    on_campus(
        "
        ann: move attic fix=350,50?
            = applied [attic yard]
        ann: move hall fix=350,50 accuracy=900?
            = applied [campus hall]
        ",
    );
}

#[test]
fn a_visit_that_began_by_name_must_pass_the_exit_test() {
    on_campus(
        "
        admin: place yard box=300,0,400,100 margin=20
        ann: move yard
        ann: fix 285,50?
            = applied [yard]
        ann: fix 275,50?
            = applied []
        ",
    );
}

#[test]
fn of_the_beacons_heard_the_first_known_one_counts() {
    on_campus(
        "
        admin: place vault aliases=qr2 users=
        ann: hear other,qr2,qr1?
            = applied [campus desk lab]
        ann: hear other fix=350,50?
            = applied [yard]
        ",
    );
}

#[test]
fn exclusive_siblings_go_by_name_then_by_fix_then_by_occupancy_then_by_id() {
    on_campus(
        "
        admin: place east exclusive box=540,0,600,50 margin=20
        admin: place west exclusive box=500,0,560,50 margin=20
        ann: fix 550,25?
            = applied [east]
        ann: fix 530,25?
            = applied [west]
        ann: fix 550,25?
            = applied [west]
        ann: fix 550,60?
            = applied [west]
        ann: move east fix=510,25?
            = applied [east]
        ",
    );
}

#[test]
fn only_siblings_exclude_each_other() {
    on_campus(
        "
        admin: place yard exclusive box=300,0,400,100
        admin: place bed exclusive parent=attic box=300,0,400,100
        admin: place lawn box=300,0,400,100
        ann: fix 350,50?
            = applied [attic bed lawn yard]
        ",
    );
}

#[test]
fn the_loser_is_entered_when_the_winner_is_deleted() {
    on_campus(
        "
        admin: place east exclusive box=500,0,600,50
        admin: place west exclusive box=500,0,600,50
        ann: fix 550,25
        ann: presence w
            ann/w: enter ann east appeared
        admin: delete-place east
            ann/w: exit ann east place_changed 0s
            ann/w: enter ann west place_changed
        ",
    );
}

#[test]
fn a_place_that_lost_is_not_held_by_its_margin_and_must_settle_anew() {
    on_campus(
        "
        admin: place east exclusive box=550,0,600,50 margin=20 settle=10
        admin: place west exclusive box=500,0,549,50
        ann: fix 560,25
        wait 10
        ann: fix 540,25?
            = applied [west]
        ann: fix 560,25?
            = applied []
        wait 10
        ann: fix 540,25
        admin: delete-place east
        ",
    );
}

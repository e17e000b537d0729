//! `cross`: two fixes, both outside a place, whose line passes through its shape.

use super::on_campus;

#[test]
fn it_needs_a_line_through_the_shape_and_fixes_under_five_minutes_apart() {
    on_campus(
        "
        hub: presence w at=yard on=cross
        ann: fix 250,50
        wait 299
        ann: fix 450,50
            hub/w: cross ann yard
        wait 300
        ann: fix 250,50
        ann: fix 450,400
        ",
    );
}

#[test]
fn a_fix_inside_or_held_by_the_margin_makes_no_cross() {
    on_campus(
        "
        hub: presence w at=yard on=cross
        ann: fix 250,50
        ann: fix 350,50
        ann: fix 405,50 accuracy=10
        ann: fix 250,50
        ",
    );
}

#[test]
fn both_fixes_must_be_on_its_level() {
    on_campus(
        "
        admin: place yard box=300,0,400,100 level=1
        hub: presence w at=yard on=cross
        ann: fix 250,50
        ann: fix 450,50 level=1
        ann: fix 250,50 level=1
            hub/w: cross ann yard
        ann: fix 450,50 level=2
        ",
    );
}

#[test]
fn only_a_place_with_its_own_shape_is_crossed() {
    on_campus(
        "
        admin: place gate parent=attic box=500,0,510,100
        hub: presence w on=cross
        ann: fix 450,50
        ann: fix 550,50
            hub/w: cross ann gate
        ",
    );
}

#[test]
fn gone_breaks_the_line_and_a_vague_fix_does_not() {
    on_campus(
        "
        hub: presence w at=yard on=cross
        ann: fix 250,50
        ann: gone
        ann: fix 450,50
        ann: fix 450,900 accuracy=900
            = vague []
        ann: fix 250,50
            hub/w: cross ann yard
        ",
    );
}

#[test]
fn the_watcher_needs_sight_of_both_fixes() {
    on_campus(
        "
        bob: presence w at=hall,lab on=cross
        ann: share s public only_in=campus
        ann: fix -20,25
        ann: fix 75,25
        ann: fix 175,25
            bob/w: cross ann lab
        ann: fix -20,25
        ",
    );
}

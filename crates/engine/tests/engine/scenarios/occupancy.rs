//! `reached` and `dropped`.

use super::in_museum;

#[test]
fn only_crossing_the_threshold_is_told() {
    in_museum(
        "
        hub: occupancy o at=hall at_least=2
        ann: move g1
        bob: move g2
            hub/o: reached hall 2
        cat: move hall
        bob: move g1
        cat: gone
        ann: move cafe
            hub/o: dropped hall 1
        bob: gone
        ",
    );
}

#[test]
fn each_place_has_its_own_count() {
    in_museum(
        "
        ann: move g1
        bob: move g1
        cat: move g2
        hub: occupancy o kind=gallery at_least=2
            hub/o: reached g1 2
        hub: occupancy up kind=gallery at_least=2 on=reached
            hub/up: reached g1 2
        hub: occupancy down kind=gallery at_least=2 on=dropped
        bob: move g2
            hub/down: dropped g1 1
            hub/o: dropped g1 1
            hub/o: reached g2 2
            hub/up: reached g2 2
        ",
    );
}

#[test]
fn the_watcher_and_the_visible_members_of_who_count() {
    in_museum(
        "
        ann: occupancy o at=yard group=class at_least=2
        cat: share s public
        ann: move yard
        bob: move yard
        cat: move yard
        bob: share s groups=class expires=10
            ann/o: reached yard 2
        wait 10
            at 10:
            ann/o: dropped yard 1
        admin: user cat groups=class
            ann/o: reached yard 2
        ",
    );
}

#[test]
fn one_coming_into_sight_as_another_goes_is_no_change() {
    in_museum(
        "
        ann: share s groups=red
        bob: share s groups=blue
        ann: move yard
        bob: move yard
        admin: user cat groups=red
        cat: occupancy o at_least=1
            cat/o: reached yard 1
        admin: user cat groups=blue
        bob: gone
            cat/o: dropped yard 0
        ",
    );
}

#[test]
fn a_change_of_places_moves_many_at_once() {
    in_museum(
        "
        ann: move g1
        bob: move g1
        cat: move g2
        hub: occupancy o at=yard at_least=2
        admin: place hall parent=yard
            hub/o: reached yard 3
        admin: delete-place yard
            hub/o: dropped yard 0
        ",
    );
}

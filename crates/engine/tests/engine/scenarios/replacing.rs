//! A replaced subscription announces only what is new, and silently forgets the rest.

use super::in_museum;

#[test]
fn content_is_not_repeated() {
    in_museum(
        r#"
        admin: publish old in=g1 .year=1500
        admin: publish new in=g1 .year=1990
        ann: move g1
        ann: subscribe s filter="year < 1900"
            ann/s: g1 [old]
        ann: subscribe s filter="year > 1900"
            ann/s: g1 [new]
        ann: subscribe s
        ann: subscribe s count
            ann/s: g1 count 2
        ann: subscribe s
        ann: unsubscribe s
        ann: subscribe s
            ann/s: g1 [new old]
        "#,
    );
}

#[test]
fn presence_keeps_the_visits_that_it_still_covers() {
    in_museum(
        "
        ann: move g1
        hub: presence w at=museum,hall
            hub/w: enter ann museum appeared
            hub/w: enter ann hall appeared
        wait 10
        hub: presence w at=hall,g1
            hub/w: enter ann g1 appeared
        wait 5
        ann: gone
            hub/w: exit ann g1 lost 5s
            hub/w: exit ann hall lost 15s
        ",
    );
}

#[test]
fn occupancy_tells_only_what_is_newly_reached() {
    in_museum(
        "
        ann: move g1
        bob: move g2
        hub: occupancy o at=hall at_least=2
            hub/o: reached hall 2
        hub: occupancy o at=hall,g1 at_least=1
            hub/o: reached g1 1
        hub: occupancy o at=hall at_least=3
        bob: gone
        hub: occupancy o at=hall at_least=1
            hub/o: reached hall 1
        ",
    );
}

#[test]
fn another_type_starts_afresh() {
    in_museum(
        "
        admin: publish bench in=yard
        ann: move yard
        ann: subscribe s
            ann/s: yard [bench]
        ann: presence s ?
            = s replaced
            ann/s: enter ann yard appeared
        ann: occupancy s at_least=1
            ann/s: reached yard 1
        ann: subscribe s
            ann/s: yard [bench]
        ann: gone
        ",
    );
}

//! The order of a user's notifications within one command.

use super::in_museum;

#[test]
fn exits_then_enters_then_occupancy_then_content() {
    in_museum(
        "
        admin: place shed parent=yard
        admin: publish map in=museum
        admin: publish vase in=g1
        ann: move shed
        ann: subscribe a
        ann: subscribe B count
        ann: occupancy c at=g1,hall,yard at_least=1
            ann/c: reached yard 1
        ann: presence d
            ann/d: enter ann yard appeared
            ann/d: enter ann shed appeared
        ann: move g1
            ann/d: exit ann shed moved 0s
            ann/d: exit ann yard moved 0s
            ann/d: enter ann museum moved
            ann/d: enter ann hall moved
            ann/d: enter ann g1 moved
            ann/c: reached g1 1
            ann/c: reached hall 1
            ann/c: dropped yard 0
            ann/B: museum count 1
            ann/a: museum [map]
            ann/B: g1 count 1
            ann/a: g1 [vase]
        ",
    );
}

#[test]
fn ties_go_by_place_then_user_then_subscription() {
    in_museum(
        "
        admin: user Zoe
        ann: move g2
        bob: move g1
        Zoe: move g2
        cat: presence y kind=gallery
        cat: presence x at=g2
        admin: user cat service
            cat/y: enter bob g1 appeared
            cat/x: enter Zoe g2 appeared
            cat/y: enter Zoe g2 appeared
            cat/x: enter ann g2 appeared
            cat/y: enter ann g2 appeared
        ",
    );
}

#[test]
fn items_go_by_code_point() {
    in_museum(
        "
        admin: publish 😀 in=yard
        admin: publish ａ in=yard
        admin: publish é in=yard
        admin: publish a9 in=yard
        admin: publish a10 in=yard
        admin: publish Z in=yard
        ann: subscribe all
        ann: move yard
            ann/all: yard [Z a10 a9 é ａ 😀]
        ",
    );
}

#[test]
fn what_ends_at_a_moment_is_gone_before_anything_begins() {
    in_museum(
        "
        admin: user ann ttl=10
        admin: publish talk in=yard starts=10
        ann: subscribe all
        bob: subscribe all expires=10
        cat: subscribe all
        hub: batch ann>yard bob>yard cat>yard
            = applied applied applied
        wait 10
            at 10:
            cat/all: yard [talk]
        ",
    );
}

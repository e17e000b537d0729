//! A publication's audience, and its policy.

use super::in_museum;

#[test]
fn lists_name_users_or_groups_and_empty_ones_no_one() {
    in_museum(
        "
        ann: subscribe all
        cat: subscribe all
        hub: subscribe all
        admin: publish class groups=class
            ann/all: [class]
        admin: publish both users=cat groups=class
            ann/all: [both]
            cat/all: [both]
        ann: post none users=
        ",
    );
}

#[test]
fn a_policy_narrows_the_lists_and_only_true_passes() {
    in_museum(
        r#"
        admin: user ann groups=class .clearance=3
        admin: user cat .clearance=5
        admin: publish plan in=yard groups=class where="NOT me.clearance < 3"
        ann: subscribe all
        bob: subscribe all
        cat: subscribe all
        hub: batch cat>yard bob>yard ann>yard
            = applied applied applied
            ann/all: yard [plan]
        admin: user bob groups=class .clearance=4
            bob/all: yard [plan]
        admin: user cat groups=class .clearance=5
            cat/all: yard [plan]
        admin: user cat
        admin: user cat groups=class .clearance=5
        "#,
    );
}

#[test]
fn a_policy_may_not_read_what_users_control() {
    in_museum(
        r#"
        admin: publish plan in=g1 where="me.places = 'g1'"
            ! invalid_filter /audience/where
        ann: post plan where="NOT me.place_kinds = 'gallery'"
            ! invalid_filter /audience/where
        "#,
    );
}

#[test]
fn outside_its_audience_a_publication_does_not_exist() {
    in_museum(
        "
        ann: post note in=g1 users=bob
        admin: publish vase in=g1
        cat: get note
            ! not_found
        cat: comment note hello
            ! not_found
        cat: unpublish note
            ! not_found
        cat: receipts note
            ! not_found
        cat: query count
            = count 1
        bob: subscribe n count
        cat: subscribe n count
        bob: move g1
            bob/n: g1 count 2
        cat: move g1
            cat/n: g1 count 1
        ann: get note
            = found
        sam: get note
            = found
        ",
    );
}

#[test]
fn its_audience_may_read_it_once_it_has_started_and_after_it_expires() {
    in_museum(
        "
        ann: post note starts=10 expires=20
        bob: get note
            ! not_found
        ann: get note
            = found
        wait 30
        bob: get note
            = found
        ",
    );
}

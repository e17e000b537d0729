//! `near` and `far`.

use super::on_campus;

#[test]
fn far_needs_the_range_and_both_accuracies() {
    on_campus(
        "
        bob: share s public
        ann: proximity p within=50
        ann: fix 0,500 accuracy=5
        bob: fix 51,500 accuracy=10
        bob: fix 49,500 accuracy=10
            ann/p: near bob 49m
        bob: fix 64,500 accuracy=10
        ann: fix -2,500 accuracy=5
            ann/p: far bob 66m
        ann: fix 20,500
            ann/p: near bob 44m
        ",
    );
}

#[test]
fn it_counts_only_the_visible_and_never_the_subscriber() {
    on_campus(
        "
        ann: fix 0,500
        bob: fix 10,500
        cat: fix 20,500
        cat: share s groups=class
        ann: proximity p within=50
            ann/p: near cat 20m
        bob: share s public expires=10
            ann/p: near bob 10m
        wait 10
            at 10:
            ann/p: far bob
        admin: user ann
            ann/p: far cat
        ",
    );
}

#[test]
fn either_being_lost_is_far_with_no_distance() {
    on_campus(
        "
        hub: proximity p within=50
        hub: fix 0,500
        ann: fix 10,500
            hub/p: near ann 10m
        ann: move attic
            hub/p: far ann
        ann: fix 10,500
            hub/p: near ann 10m
        hub: gone
            hub/p: far ann
        ",
    );
}

#[test]
fn walking_out_of_only_in_tells_no_distance() {
    on_campus(
        "
        bob: share s public only_in=yard
        ann: proximity p within=50
        ann: fix 310,50
        bob: fix 320,50
            ann/p: near bob 10m
        bob: fix 295,50
            ann/p: far bob
        ",
    );
}

#[test]
fn a_replacement_announces_what_is_new_and_forgets_the_rest() {
    on_campus(
        "
        ann: fix 10,500
        bob: fix 40,500
        hub: fix 0,500
        hub: proximity p within=20
            hub/p: near ann 10m
        hub: proximity p within=50
            hub/p: near bob 40m
        hub: proximity p within=50 users=bob
        ann: fix 900,500
        ann: fix 10,500
        hub: proximity p within=20
            hub/p: near ann 10m
        bob: fix 900,500
        ",
    );
}

#[test]
fn a_listed_user_may_be_made_later_and_made_again() {
    on_campus(
        "
        hub: fix 0,500
        hub: proximity p within=50 users=dan
        admin: user dan
        dan: fix 10,500
            hub/p: near dan 10m
        admin: delete-user dan
            hub/p: far dan
        admin: user dan
        dan: fix 100,500
        hub: fix 80,500
            hub/p: near dan 20m
        ",
    );
}

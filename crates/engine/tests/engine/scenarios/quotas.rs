//! How much one member may keep.

use super::in_museum;

#[test]
fn a_full_quota_refuses_a_new_record_but_not_a_replacement() {
    in_museum(
        "
        quotas subscriptions=1 places=1 shares=1 tokens=2
        ann: subscribe a
        ann: share a public
        ann: post-place den
        ann: token phone
        ann: presence b
            ! quota_exceeded
        hub: subscribe b for=ann
            ! quota_exceeded
        ann: share b public
            ! quota_exceeded
        ann: post-place nook
            ! quota_exceeded
        ann: token tablet
            ! quota_exceeded
        ann: presence a
        ann: share a users=bob
        ann: place den name=Den
        bob: subscribe a
        ",
    );
}

#[test]
fn deleting_makes_room() {
    in_museum(
        "
        quotas subscriptions=1 places=1 publications=1
        ann: subscribe a topic=none
        ann: post-place den
        ann: post a
        ann: unsubscribe a
        ann: delete-place den
        ann: unpublish a
        ann: subscribe b topic=none ?
            = b created
        ann: post-place nook ?
            = nook created
        ann: post b ?
            = b created
        ",
    );
}

#[test]
fn an_expired_publication_counts_only_towards_the_total() {
    in_museum(
        "
        quotas live_publications=1 publications=3
        ann: post a starts=5 expires=10
        ann: post b
            ! quota_exceeded
        wait 10
        ann: post b expires=20
        ann: publish a
            ! quota_exceeded
        ann: publish b expires=15
        wait 10
        ann: post c expires=0
        ann: post d
            ! quota_exceeded
        ",
    );
}

#[test]
fn staff_and_services_have_no_quota() {
    in_museum(
        "
        quotas subscriptions=0 places=0 publications=0 live_publications=0 shares=0
        sam: subscribe a topic=none ?
            = a created
        sam: post-place annex ?
            = annex created
        hub: post news ?
            = news created
        hub: share s public ?
            = s created
        ",
    );
}

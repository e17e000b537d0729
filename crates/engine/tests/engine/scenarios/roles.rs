//! Roles and tokens.

use super::in_museum;

#[test]
fn only_a_service_acts_for_another_or_writes_users_and_settings() {
    in_museum(
        "
        sam: move g1 for=ann
            ! forbidden
        ann: share s public for=bob
            ! forbidden
        ann: subscribe all for=zed
            ! forbidden
        sam: token spy for=ann
            ! forbidden
        sam: delete-user ann
            ! forbidden
        sam: batch sam>g1
            ! forbidden
        ann: user ann service
            ! forbidden
        sam: space ttl=1
            ! forbidden
        hub: move g1 for=zed
            ! not_found
        hub: subscribe all for=ann
        hub: publish news
            ann/all: [news]
        ",
    );
}

#[test]
fn a_revoked_token_is_refused_and_the_others_stand() {
    in_museum(
        "
        ann: token phone
        phone: move yard for=ann ?
            = applied [yard]
        bob: revoke phone
            ! not_found
        ann: revoke phone
        phone: gone for=ann
            ! unauthorized
        phone: query
            ! unauthorized
        ann: locate ann
            = [yard] at=0
        ",
    );
}

#[test]
fn a_deleted_space_answers_and_tells_no_one() {
    in_museum(
        "
        ann: subscribe all
        admin: publish news starts=10
        hub: delete-space
            ! forbidden
        admin: delete-space
        ann: move g1
            ! unauthorized
        admin: place attic
            ! not_found
        wait 20
        ",
    );
}

//! Places that members make, and places with an audience.

use super::in_museum;

#[test]
fn a_members_place_is_known_to_its_owner_those_listed_and_staff() {
    in_museum(
        "
        ann: post-place den users=bob
        ann: post-place nook
        bob: move den ?
            = applied [den]
        sam: get-place nook
            = found
        bob: get-place nook
            ! not_found
        cat: move den
            ! unknown_place /place
        cat: occupants den
            ! not_found
        cat: presence w at=yard,den
            ! unknown_place /at/places/1
        cat: share s public only_in=den
            ! unknown_place /only_in/0
        cat: post note in=den
            ! unknown_place /places/0
        cat: query at=den
            ! unknown_place /at/places/0
        ",
    );
}

#[test]
fn a_members_place_has_no_parent_or_alias_and_is_theirs_to_change() {
    in_museum(
        "
        ann: post-place den parent=hall
            ! forbidden /parent
        ann: post-place den aliases=qr9
            ! forbidden /aliases
        ann: post-place den users=bob
        sam: place den parent=hall
            ! forbidden /parent
        ann: place shed
            ! forbidden
        bob: place den
            ! forbidden
        bob: delete-place den
            ! forbidden
        cat: delete-place den
            ! not_found
        # An edit by staff leaves it the member's.
        sam: place den name=Den
        cat: get-place den
            ! not_found
        ann: delete-place den ?
            = done
        ",
    );
}

#[test]
fn no_answer_or_notification_names_an_unknown_place() {
    in_museum(
        r#"
        admin: place hall parent=museum groups=class
        admin: publish mural in=hall
        admin: publish vase in=hall,g1
        cat: subscribe all
        cat: subscribe n count
        cat: presence w
        cat: share s public
        # Children do not inherit the audience.
        cat: move g1 ?
            = applied [g1 museum]
            cat/w: enter cat museum moved
            cat/w: enter cat g1 moved
            cat/all: g1 [vase]
            cat/n: g1 count 1
        cat: locate cat
            = [g1 museum] at=0
        cat: query values=pub.places
            = {g1=1}
        cat: query filter="me.places = 'hall'"
            = 0: []
        ann: occupants hall
            = [cat]
        "#,
    );
}

#[test]
fn a_service_may_put_a_member_in_a_place_unknown_to_them() {
    in_museum(
        "
        admin: place vault users= aliases=lock
        cat: scan lock
            ! unknown_place /alias
        cat: presence w
        hub: scan lock for=cat ?
            = applied [vault]
        cat: locate cat
            ! not_found
        hub: occupants vault
            = [cat]
        hub: presence v at=vault for=cat
            ! unknown_place /at/places/0
        ",
    );
}

#[test]
fn a_place_that_becomes_unknown_is_forgotten_silently() {
    in_museum(
        "
        ann: presence w at=yard
        ann: occupancy o at=yard at_least=1
        ann: move yard
            ann/w: enter ann yard moved
            ann/o: reached yard 1
        admin: place yard users=bob
        wait 5
        admin: place yard groups=class
            ann/w: enter ann yard appeared
            ann/o: reached yard 1
        admin: user ann
        admin: delete-place yard
        ",
    );
}

#[test]
fn what_waits_in_a_place_comes_when_the_place_becomes_known() {
    in_museum(
        "
        admin: place yard groups=class
        admin: publish bench in=yard
        cat: subscribe all
        hub: move yard for=cat
        admin: user cat groups=class
            cat/all: yard [bench]
        admin: place yard users=
        admin: publish tree in=yard
        admin: place yard
            cat/all: yard [tree]
        ",
    );
}

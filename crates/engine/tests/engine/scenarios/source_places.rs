//! `source.places` needs sight of the author both at publishing and now.

use super::in_museum;

#[test]
fn it_is_missing_if_the_author_was_hidden_then() {
    in_museum(
        r#"
        ann: move g1
        ann: post hidden
        ann: share s public
        ann: post shown
        ann: move yard
        bob: query filter="A_EQUALS(source.places, ('g1', 'hall', 'museum'))"
            = 1: [shown]
        bob: query filter="source.places IS NULL"
            = 1: [hidden]
        hub: query filter="source.places = 'g1'"
            = 2: [shown hidden]
        "#,
    );
}

#[test]
fn it_comes_and_goes_with_sight_now() {
    in_museum(
        r#"
        ann: share s public
        ann: move g1
        ann: post note in=yard
        ann: unshare s
        bob: subscribe s filter="source.places = 'g1'"
        bob: move yard
        ann: share s users=bob
            bob/s: yard [note]
        "#,
    );
}

#[test]
fn a_policy_that_reads_it_looks_again_too() {
    in_museum(
        r#"
        ann: share s public expires=10
        ann: move g1
        ann: post note in=yard where="source.places IS NULL"
        bob: subscribe all
        bob: move yard
        wait 10
            at 10:
            bob/all: yard [note]
        "#,
    );
}

#[test]
fn it_leaves_out_places_that_were_not_shown_or_not_known() {
    in_museum(
        r#"
        admin: place g1 parent=hall users=ann
        ann: share s public only_in=hall
        ann: move g1
        ann: post note
        ann: share s public
        admin: place g1 parent=hall
        bob: query filter="A_EQUALS(source.places, ('hall'))"
            = 1: [note]
        "#,
    );
}

#[test]
fn joining_a_group_later_reveals_nothing() {
    in_museum(
        r#"
        ann: share s groups=class
        ann: move g1
        ann: post note
        admin: user cat groups=class
        admin: user bob
        admin: user bob groups=class
        cat: query filter="source.places IS NULL"
            = 1: [note]
        bob: query filter="source.places = 'g1'"
            = 1: [note]
        "#,
    );
}

#[test]
fn a_user_made_later_was_in_no_group_but_is_of_the_public() {
    in_museum(
        r#"
        ann: share s groups=class
        ann: move g1
        ann: post private
        ann: share s public
        ann: post open
        admin: user dan groups=class
        dan: query filter="source.places = 'g1'"
            = 1: [open]
        "#,
    );
}

#[test]
fn a_share_for_a_deleted_place_shows_nothing() {
    in_museum(
        r#"
        ann: share s public only_in=yard
        ann: move yard
        ann: post note
        admin: delete-place yard
        bob: query filter="source.places IS NULL"
            = 1: [note]
        "#,
    );
}

#[test]
fn a_reader_whose_groups_then_are_forgotten_sees_nothing() {
    let regroup = |count: usize| -> String {
        (0..count).map(|number| format!("        admin: user bob groups=class,club{number}\n")).collect()
    };
    let transcript = format!(
        r#"
        ann: share s groups=class
        ann: move g1
        ann: post note
{}
        bob: query filter="source.places = 'g1'"
            = 1: [note]
{}
        bob: query filter="source.places = 'g1'"
            = 0: []
        "#,
        regroup(32),
        regroup(1),
    );
    crate::harness::check_engine(super::MUSEUM, &transcript);
}

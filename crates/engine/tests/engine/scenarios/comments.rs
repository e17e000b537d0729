//! Who is told of a comment.

use super::in_museum;

#[test]
fn the_author_and_earlier_commenters_are_told_but_not_the_writer() {
    in_museum(
        "
        ann: post note
        ann: comment note first
        bob: comment note second
            ann: bob on note: second
        cat: comment note third
            ann: cat on note: third
            bob: cat on note: third
        ann: comment note fourth
            bob: ann on note: fourth
            cat: ann on note: fourth
        admin: comment note fifth
            ann: admin on note: fifth
            bob: admin on note: fifth
            cat: admin on note: fifth
        ",
    );
}

#[test]
fn one_who_has_left_the_audience_is_not_told() {
    in_museum(
        "
        ann: post note groups=class
        bob: comment note first
            ann: bob on note: first
        admin: user ann
        admin: user bob
        sam: comment note second
            ann: sam on note: second
        ann: comment note third
            sam: ann on note: third
        ",
    );
}

#[test]
fn commenters_do_not_pass_to_a_later_publication_with_the_same_id() {
    in_museum(
        "
        admin: publish vase
        ann: comment vase first
        admin: unpublish vase
        admin: publish vase
        bob: comment vase second
        ",
    );
}

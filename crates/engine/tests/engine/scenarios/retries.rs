//! A call with an `Idempotency-Key` acts once.

use super::in_museum;

#[test]
fn a_retry_gets_the_first_answer_and_does_nothing() {
    in_museum(
        "
        bob: subscribe all
        ann: post first key=a
            bob/all: [first]
        ann: post second key=a
            = first unchanged
        ann: post-place den key=b
        ann: post-place nook key=b
            = den unchanged
        ann: token phone key=c
        ann: token tablet key=c
            = phone unchanged
        bob: comment first hello key=a
            ann: bob on first: hello
        bob: comment first hello key=a
            = comment unchanged
        ",
    );
}

#[test]
fn a_retried_report_moves_no_one() {
    in_museum(
        "
        ann: move yard key=a
        hub: batch bob>yard bob>attic key=a
            = applied unknown_place
        ann: gone
        bob: gone
        ann: move yard key=a ?
            = applied [yard]
        hub: batch bob>yard bob>attic key=a
            = applied unknown_place
        hub: occupants yard
            = []
        ",
    );
}

#[test]
fn a_key_is_for_one_call_and_a_refusal_does_not_use_it_up() {
    in_museum(
        "
        ann: post a in=attic key=k
            ! unknown_place /places/0
        ann: post b in=g1 key=k
        ann: post c in=g2 key=k
            ! idempotency_key_reused
        ann: query
            = 1: [b]
        ",
    );
}

#[test]
fn a_retry_does_not_bring_back_what_was_deleted() {
    in_museum(
        "
        ann: post first key=k
        ann: unpublish first
        ann: post second key=k
            ! not_found
        ",
    );
}

#[test]
fn a_retried_comment_is_not_answered_from_a_later_publication_with_the_same_id() {
    in_museum(
        "
        admin: publish vase
        ann: comment vase hello key=k
        admin: unpublish vase
        admin: publish vase
        ann: comment vase hello key=k
            ! not_found
        ",
    );
}

#[test]
fn a_key_is_kept_for_a_day() {
    in_museum(
        "
        ann: post first key=k
        wait 86400
        ann: post second key=k
            = first unchanged
        wait 3600
        ann: post third key=k ?
            = third created
        ",
    );
}

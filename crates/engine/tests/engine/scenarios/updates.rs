//! `?notify=true`.

use super::on_campus;

#[test]
fn those_who_got_it_as_an_item_are_told_once_wherever_they_are() {
    on_campus(
        "
        admin: publish talk in=yard
        ann: subscribe a
        ann: subscribe b
        bob: subscribe sum count
        cat: subscribe a
        ann: move yard
            ann/a: yard [talk]
            ann/b: yard [talk]
        bob: move yard
            bob/sum: yard count 1
        ann: gone
        admin: publish talk in=yard title=Quiet
        admin: publish talk in=yard title=Loud notify
            ann: talk changed
        admin: publish talk in=yard title=Loud notify
            = talk unchanged
        admin: unpublish talk notify
            ann: talk cancelled
        ",
    );
}

#[test]
fn only_those_still_in_the_audience_are_told() {
    on_campus(
        "
        sam: subscribe-all s users=ann,cat
        admin: publish talk
            ann/@s: [talk]
            cat/@s: [talk]
        admin: publish talk groups=class notify
            ann: talk changed
        admin: user ann
        admin: unpublish talk notify
        ",
    );
}

#[test]
fn an_edit_is_an_update_for_those_who_had_it_and_content_for_the_rest() {
    on_campus(
        "
        admin: publish talk in=yard
        sam: subscribe-all s
        ann: move yard
            ann/@s: yard [talk]
        bob: move attic
        admin: publish talk in=attic notify
            ann: talk changed
            bob/@s: attic [talk]
        ",
    );
}

#[test]
fn it_needs_track_and_the_right_to_change_it() {
    on_campus(
        "
        ann: subscribe s
        admin: publish talk untracked
            ann/s: [talk]
        admin: unpublish talk notify
        admin: publish walk
            ann/s: [walk]
        bob: unpublish walk notify
            ! forbidden
        admin: delete-user ann
        admin: user ann
        admin: unpublish walk notify
        ",
    );
}

//! Shared subscriptions act as if each user had made them.

use super::on_campus;

#[test]
fn it_reaches_those_who_set_nothing_up_and_those_who_come_later() {
    on_campus(
        "
        admin: publish alert in=yard
        ann: move yard
        sam: subscribe-all safety
            ann/@safety: yard [alert]
        sam: subscribe-all safety
            = safety unchanged
        admin: user dan
        dan: move yard
            dan/@safety: yard [alert]
        sam: subscribe-all safety topic=craft
        sam: unsubscribe-all safety
        bob: move yard
        ",
    );
}

#[test]
fn it_follows_the_group_that_it_is_for() {
    on_campus(
        "
        admin: publish alert in=yard
        sam: subscribe-all pupils group=class
        cat: move yard
        admin: user cat groups=class
            cat/@pupils: yard [alert]
        admin: user ann
        admin: publish news
            bob/@pupils: [news]
            cat/@pupils: [news]
        ",
    );
}

#[test]
fn each_user_has_their_own_audience_context_zone_and_cap() {
    on_campus(
        r#"
        admin: user bob groups=class zone=Europe/Berlin
        sam: subscribe-all s open=08:00-09:00 max_per=1/60 when="context.busy IS NULL" users=ann,bob,cat,sam
        sam: context .busy=true
        admin: publish a groups=class
            ann/@s: [a]
        admin: publish b
            cat/@s: [b]
        "#,
    );
}

#[test]
fn it_stands_beside_a_users_own_of_the_same_id() {
    on_campus(
        "
        sam: subscribe-all s users=ann
        ann: subscribe s
        admin: publish a
            ann/@s: [a]
            ann/s: [a]
        ann: unsubscribe s
        admin: publish b
            ann/@s: [b]
        ",
    );
}

#[test]
fn only_staff_write_one() {
    on_campus(
        "
        ann: subscribe-all s
            ! forbidden
        sam: subscribe-all s
        ann: unsubscribe-all s
            ! forbidden
        sam: unsubscribe-all other
            ! not_found
        ",
    );
}

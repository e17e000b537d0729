//! Publications with no place.

use super::in_museum;

#[test]
fn it_is_matched_once_wherever_the_subscribers_are() {
    in_museum(
        "
        ann: subscribe all
        bob: subscribe all
        bob: subscribe n count
        bob: move g1
        ann: post news
            ann/all: [news]
            bob/all: [news]
        cat: subscribe all
        cat: move g1
        ann: publish news title=Edited
        ann: publish news starts=10
        wait 20
        ",
    );
}

#[test]
fn it_is_matched_when_it_starts() {
    in_museum(
        "
        ann: subscribe all
        admin: publish news starts=10
        admin: publish news starts=20
        wait 15
        ann: unsubscribe all
        bob: subscribe all
        wait 15
            at 20:
            bob/all: [news]
        ",
    );
}

#[test]
fn one_that_is_never_live_is_never_sent() {
    in_museum(
        "
        ann: subscribe all
        admin: publish late expires=0
        admin: publish empty starts=10 expires=10
        admin: publish dropped starts=10
        admin: unpublish dropped
        wait 20
        admin: publish late
            ann/all: [late]
        ",
    );
}

#[test]
fn topics_fit_with_wildcards() {
    in_museum(
        "
        ann: subscribe below topic=craft/#
        ann: subscribe child topic=craft/+
        ann: subscribe either topic=+/clay,shop
        admin: publish a topics=craft
            ann/below: [a]
        admin: publish b topics=craft/clay,shop
            ann/below: [b]
            ann/child: [b]
            ann/either: [b]
        admin: publish c topics=craft/clay/cups
            ann/below: [c]
        admin: publish d topics=Art,arts
        ",
    );
}

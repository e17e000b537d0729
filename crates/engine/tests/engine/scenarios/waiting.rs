//! Publications that wait in places.

use super::in_museum;

#[test]
fn it_comes_on_arrival_on_publishing_and_on_subscribing() {
    in_museum(
        "
        admin: publish vase in=g1
        admin: publish bowl in=g1
        admin: publish urn in=g2
        ann: subscribe all
        ann: move hall
        ann: move g1
            ann/all: g1 [bowl vase]
        bob: move g1
        ann: post note in=hall
            ann/all: hall [note]
        bob: subscribe all
            bob/all: hall [note]
            bob/all: g1 [bowl vase]
        ",
    );
}

#[test]
fn it_comes_once_a_stay() {
    in_museum(
        "
        admin: publish mural in=hall
        ann: subscribe all
        ann: move g1
            ann/all: hall [mural]
        ann: move g1
        ann: move g2
        admin: publish mural in=hall title=Mural
        ann: move cafe
        ann: move g2
            ann/all: hall [mural]
        ann: gone
        ann: move hall
            ann/all: hall [mural]
        ",
    );
}

#[test]
fn a_stay_spans_all_its_places_and_it_comes_under_the_outermost() {
    in_museum(
        "
        admin: publish pair in=g1,g2
        admin: publish nested in=g1,hall,hall
        ann: subscribe all
        ann: move g1
            ann/all: hall [nested]
            ann/all: g1 [pair]
        admin: publish later in=g1,museum
            ann/all: museum [later]
        ann: move g2
        ann: move g1
        ann: move hall
        ann: move g2
            ann/all: g2 [pair]
        ",
    );
}

#[test]
fn a_stay_outlasts_an_edit_that_keeps_the_user_within_reach() {
    in_museum(
        "
        admin: publish vase in=g1
        admin: publish bowl in=g1
        ann: subscribe all
        ann: move g1
            ann/all: g1 [bowl vase]
        admin: publish vase in=hall
        admin: publish bowl in=g1 title=Bowl
        ann: move g2
        admin: publish vase in=cafe
        admin: publish vase in=g2
            ann/all: g2 [vase]
        ",
    );
}

#[test]
fn a_stay_outlasts_one_of_its_places() {
    in_museum(
        "
        admin: publish vase in=hall,g1
        ann: subscribe all
        ann: move g1
            ann/all: hall [vase]
        admin: delete-place hall
        ann: move cafe
        ann: move g1
            ann/all: g1 [vase]
        ",
    );
}

#[test]
fn an_edit_that_makes_it_match_delivers_it() {
    in_museum(
        r#"
        admin: publish vase in=g1 .year=1990
        ann: subscribe old filter="year < 1900"
        ann: move g1
        admin: publish vase in=g1 .year=1890
            ann/old: g1 [vase]
        admin: publish vase in=g1 .year=1990
        admin: publish vase in=g1 .year=1890
        "#,
    );
}

#[test]
fn one_made_again_under_a_deleted_id_is_new() {
    in_museum(
        "
        ann: subscribe all
        ann: move g1
        admin: publish vase in=g1
            ann/all: g1 [vase]
        admin: unpublish vase
        bob: subscribe all
        bob: move g1
        admin: publish vase in=g1
            ann/all: g1 [vase]
            bob/all: g1 [vase]
        ",
    );
}

#[test]
fn it_is_live_from_its_start_until_its_expiry() {
    in_museum(
        "
        admin: publish talk in=g1 starts=10 expires=20
        ann: subscribe all
        bob: subscribe all
        cat: subscribe all
        ann: move g1
        wait 19
            at 10:
            ann/all: g1 [talk]
        bob: move g1
            bob/all: g1 [talk]
        wait 1
        cat: move g1
        admin: publish talk in=g1 starts=30
        wait 10
            at 30:
            cat/all: g1 [talk]
        ",
    );
}

#[test]
fn an_expired_subscription_gets_nothing_until_it_is_renewed() {
    in_museum(
        "
        ann: subscribe all expires=10
        ann: move g1
        wait 10
        admin: publish vase in=g1
        admin: publish news
        ann: subscribe all expires=99
            ann/all: g1 [vase]
        ",
    );
}

#[test]
fn a_notification_lists_a_thousand_and_counts_the_rest() {
    use crate::harness::{Driver, Restarts, expect};

    let ids: Vec<String> = (0..1002).map(|number| format!("w{number:04}")).collect();
    let works: String = ids.iter().map(|id| format!("admin: publish {id} in=g1 .code={id}\n")).collect();
    let (items, values) = (ids[..1000].join(" "), ids[..1000].join("=1 "));
    let transcript = format!(
        "
        ann: subscribe all
        ann: subscribe codes values=code
        ann: move g1
            ann/all: g1 [{items}] of 1002
            ann/codes: g1 {{{values}=1}} of 1002
        restart
        # Those that were not listed count as delivered too.
        ann: subscribe all topic=craft
        admin: receipts w1001
            = notified 1, read 0
        "
    );
    let mut driver = Driver::new(Restarts::WhenAsked);
    expect("the engine", &format!("admin: place g1\nadmin: user ann\n{works}"), &transcript, |step| driver.run(step));
}

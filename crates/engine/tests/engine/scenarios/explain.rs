//! Each reason that `explain` gives.

use super::on_campus;

#[test]
fn it_names_the_side_that_fails_and_the_part_to_blame() {
    on_campus(
        r#"
        admin: publish vase in=yard .year=1950
        ann: move yard
        ann: subscribe a topic=notes
        ann: subscribe b filter="year > 1800 AND year < 1900"
        ann: subscribe c expires=0
        ann: subscribe d open=09:00-10:00
        ann: subscribe e when="context.mood = 1"
        ann: presence f on=exit
        ann: explain vase
            = a: fails topic in yard
            = b: fails filter in yard (year < 1900) year=1950
            = c: fails unexpired in yard
            = d: fails schedule in yard
            = e: fails subscription_when in yard (context.mood = 1) context.mood=null
        "#,
    );
}

#[test]
fn a_publications_conditions_are_shown_only_to_those_who_may_change_it() {
    on_campus(
        r#"
        ann: subscribe s
        admin: publish a when="context.code = 7"
        admin: publish b where="me.level > 2"
        ann: explain a
            = s: fails when
        hub: explain a for=ann
            = s: fails when (context.code = 7) context.code=null
        ann: explain b
            ! not_found
        hub: explain b for=ann
            = s: fails audience (me.level > 2) me.level=null
        sam: explain a for=ann
            ! forbidden
        "#,
    );
}

#[test]
fn it_tells_a_place_that_the_user_is_not_in_from_a_time_that_has_passed() {
    on_campus(
        "
        admin: publish vase in=yard expires=10
        ann: subscribe s
        ann: explain vase
            = s: not_in_place
        wait 10
        ann: explain vase
            = s: fails live
        ",
    );
}

#[test]
fn it_never_names_a_place_that_is_unknown_to_the_user() {
    on_campus(
        "
        admin: place vault users= box=300,0,400,100
        admin: publish gold in=vault
        ann: subscribe s
        ann: fix 350,50
        ann: explain gold
            = s: not_in_place
        ",
    );
}

#[test]
fn it_tells_what_became_of_a_match_in_a_place() {
    on_campus(
        "
        admin: publish map in=campus
        admin: publish vase in=hall
        ann: subscribe a repeat=once
        ann: subscribe b repeat=once
        ann: subscribe c max_per=1/60
        ann: subscribe d count
        ann: move hall
            ann/a: campus [map]
            ann/c: campus [map]
            ann/d: campus count 1
            ann/a: hall [vase]
            ann/d: hall count 1
        ann: explain vase
            = a: already_delivered in hall
            = b: repeat in hall
            = c: capped in hall
            = d: summary in hall
        ",
    );
}

#[test]
fn it_tells_what_became_of_a_broadcast() {
    on_campus(
        "
        ann: subscribe a max_per=1/60
        admin: publish first
            ann/a: [first]
        sam: subscribe-all s users=ann
        admin: publish second
            ann/@s: [second]
        ann: explain first
            = @s: subscribed_later
            = a: matched_once
        ann: explain second
            = @s: matched_once
            = a: capped
        ",
    );
}

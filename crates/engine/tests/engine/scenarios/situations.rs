//! Conditions that read a context, a place or a visit.

use super::on_campus;

#[test]
fn a_change_of_context_delivers_what_now_matches() {
    on_campus(
        r#"
        admin: publish tea in=yard .price=3
        admin: publish cake in=yard .price=8
        ann: subscribe cheap filter="price <= context.budget"
        ann: move yard
        ann: context .budget=5
            ann/cheap: yard [tea]
        ann: fix 350,50 .budget=10
            ann/cheap: yard [cake]
        ann: context .budget=1
        ann: context .budget=10
        "#,
    );
}

#[test]
fn a_report_merges_and_a_put_replaces() {
    on_campus(
        r#"
        ann: context .a=1 .b=2
        ann: move yard .b=null .c=3
        ann: get-context
            = {"a":1,"c":3}
        ann: move yard at=-5 .a=9
            = stale [yard]
        ann: context .d=4
        ann: get-context
            = {"d":4}
        bob: get-context for=ann
            ! forbidden
        sam: context for=ann
            ! forbidden
        "#,
    );
}

#[test]
fn a_fix_without_speed_or_heading_clears_them() {
    on_campus(
        r#"
        ann: fix 350,50 .speed_mps=9 .heading_deg=90 .mood=1
        ann: move yard
        ann: get-context
            = {"heading_deg":90,"mood":1,"speed_mps":9}
        ann: fix 350,50 .speed_mps=1
        ann: get-context
            = {"mood":1,"speed_mps":1}
        "#,
    );
}

#[test]
fn the_context_of_a_report_counts_where_it_leads_and_not_where_it_left() {
    on_campus(
        r#"
        admin: publish a in=yard when="context.activity = 'walk'"
        admin: publish b in=attic when="context.activity = 'walk'"
        ann: subscribe all
        ann: move yard
        ann: move attic .activity=walk
            ann/all: attic [b]
        ann: move yard .activity=drive
        ann: fix 350,50 accuracy=900 .activity=walk
            = vague [yard]
            ann/all: yard [a]
        "#,
    );
}

#[test]
fn a_subscription_is_silent_while_its_when_fails() {
    on_campus(
        r#"
        admin: publish map in=campus
        ann: subscribe all when="NOT A_CONTAINS(me.place_kinds, ('wing'))"
        ann: fix 25,25
        admin: publish news
        ann: fix 75,25
            ann/all: campus [map]
        "#,
    );
}

#[test]
fn visit_count_tells_the_second_visit() {
    on_campus(
        r#"
        admin: publish tour in=yard when="visit.count = 2"
        ann: subscribe all
        ann: move yard
        ann: fix 350,50
        ann: gone
        ann: move yard
            ann/all: yard [tour]
        ann: move attic
        ann: move yard
        "#,
    );
}

#[test]
fn place_names_read_the_place_where_it_waits() {
    on_campus(
        r#"
        admin: publish sign in=campus,lab,hall
        ann: subscribe up filter="place.floor = 2"
        ann: subscribe wings filter="place.kind = 'wing' AND place.id <> 'lab'"
        ann: move desk
            ann/up: lab [sign]
        ann: move hall
            ann/wings: hall [sign]
        bob: subscribe up filter="place.floor = 2"
        bob: move hall
        admin: place hall parent=campus kind=wing .floor=2
            bob/up: hall [sign]
        "#,
    );
}

#[test]
fn a_query_reads_the_callers_context_and_each_place() {
    on_campus(
        r#"
        admin: publish tea in=lab .price=3
        admin: publish cake in=hall .price=8
        ann: context .budget=5
        ann: query filter="price <= context.budget"
            = 1: [tea]
        bob: query filter="price <= context.budget"
            = 0: []
        bob: query filter="place.floor IS NULL"
            = 1: [cake]
        "#,
    );
}

#[test]
fn a_policy_may_not_read_what_users_control() {
    on_campus(
        r#"
        admin: publish a where="context.vip = true"
            ! invalid_filter /audience/where
        admin: publish a where="visit.count > 1"
            ! invalid_filter /audience/where
        "#,
    );
}

#[test]
fn a_when_still_reads_the_place_whose_deletion_ends_a_visit() {
    on_campus(
        r#"
        hub: presence w when="place.floor = 2"
        hub: occupancy o at_least=1 when="place.floor = 2"
        ann: move lab
            hub/w: enter ann lab moved
            hub/o: reached lab 1
        admin: delete-place lab
            hub/w: exit ann lab place_changed 0s
            hub/o: dropped lab 0
        "#,
    );
}

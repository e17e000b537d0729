//! State subscriptions, and a presence subscription's `filter`.

use super::on_campus;

#[test]
fn a_state_begins_only_once_it_has_lasted() {
    on_campus(
        r#"
        hub: state fast holds="user.context.speed_mps > 25" lasting=30
        ann: fix 500,0 .speed_mps=30
        wait 20
        ann: fix 900,0 .speed_mps=10
        ann: fix 900,0 .speed_mps=30
        wait 40
            at 50:
            hub/fast: began ann at=20
        ann: fix 2000,0 .speed_mps=31
        ann: fix 2100,0
            hub/fast: ended ann 40s
        "#,
    );
}

#[test]
fn a_threshold_may_be_the_users_own() {
    on_campus(
        r#"
        admin: user ann .idle_min=2
        hub: state idle holds="user.still_s > user.attrs.idle_min * 60"
        ann: fix 500,0
        bob: fix 500,0
        wait 100
        ann: fix 599,0
        wait 1000
            at 120:
            hub/idle: began ann
        admin: user ann .idle_min=20
            hub/idle: ended ann 980s
        wait 100
            at 1200:
            hub/idle: began ann
        ann: fix 601,0
            hub/idle: ended ann 0s
        "#,
    );
}

#[test]
fn silence_outlasts_the_timeout_and_ends_with_any_report() {
    on_campus(
        r#"
        admin: space ttl=1000
        hub: state quiet holds="user.silent_s > 600"
        ann: fix 500,0
        wait 5000
            at 600:
            hub/quiet: began ann
        ann: fix 500,0
            hub/quiet: ended ann 4400s
        wait 700
            at 5600:
            hub/quiet: began ann
        ann: fix 500,0 at=10
            = stale []
            hub/quiet: ended ann 100s
        "#,
    );
}

#[test]
fn a_backlog_does_not_end_what_a_timer_found_if_it_agrees() {
    on_campus(
        r#"
        hub: state idle holds="user.still_s > 900"
        ann: fix 500,0
        wait 2000
            at 900:
            hub/idle: began ann
        ann: fix 505,0 at=600
        ann: fix 505,0 at=1200
        ann: fix 900,0 at=1800
            hub/idle: ended ann 900s at=1800
        "#,
    );
}

#[test]
fn one_report_a_minute_in_a_backlog_is_no_silence_of_more_than_a_minute() {
    on_campus(
        r#"
        hub: state quiet holds="user.silent_s > 60"
        wait 300
        ann: backlog fix 500,0 at=60 | fix 500,0 at=120 | fix 500,0 at=180
            = applied applied applied
        "#,
    );
}

#[test]
fn a_schedule_judges_afresh_at_each_opening() {
    on_campus(
        r#"
        admin: space ttl=1000000
        hub: state late group=class holds="NOT A_CONTAINS(user.places, ('yard'))" open=18:00-22:00
        ann: fix 350,50
        until 01-16T19:00
            at 01-15T18:00:
            hub/late: began bob
            at 01-16T18:00:
            hub/late: began bob
        bob: move yard
            hub/late: ended bob 3600s
        until 01-17T19:00
        "#,
    );
}

#[test]
fn a_window_that_never_closes_still_opens_each_day() {
    on_campus(
        r#"
        hub: state late users=bob holds="SIZE(user.places) = 0" open=07:00-07:00
            hub/late: began bob
        until 01-16T19:00
            at 01-16T07:00:
            hub/late: began bob
        "#,
    );
}

#[test]
fn after_a_start_backlogs_get_five_minutes() {
    on_campus(
        r#"
        hub: state quiet holds="user.silent_s > 600"
        hub: state late users=cat holds="NOT A_CONTAINS(user.places, ('yard'))" open=08:30-09:00
        ann: fix 500,0
        bob: fix 500,0
        cat: fix 500,0
        outage 2000
        wait 100
        ann: fix 500,0
        cat: backlog fix 450,0 at=500 | fix 350,50 at=1000 | fix 350,50 at=1500 | fix 350,50 at=2000
            = applied applied applied applied
        wait 300
            at 2300:
            hub/quiet: began bob
        "#,
    );
}

#[test]
fn a_member_reads_only_what_is_shared_and_none_of_the_past() {
    on_campus(
        r#"
        admin: user ann .load=9
        bob: state idle users=ann holds="user.still_s > 100"
        bob: state load users=ann holds="user.attrs.load > 5 AND user.context.free = TRUE"
        ann: fix 500,0 .free=true
        wait 1000
        ann: share s users=bob
        bob: get-context for=ann
            ! forbidden
        wait 200
            at 1100:
            bob/idle: began ann
        ann: share s users=bob context
            bob/load: began ann
        bob: get-context for=ann
            = {"free":true}
        ann: gone
            bob/idle: lost ann 100s
            bob/load: lost ann 0s
        "#,
    );
}

#[test]
fn a_replacement_announces_only_what_is_new_and_an_erasure_ends_the_state() {
    on_campus(
        r#"
        ann: context .n=1
        bob: context .n=1
        hub: state s users=ann holds="user.context.n > 0"
            hub/s: began ann
        hub: state s group=class holds="user.context.n >= 1"
            hub/s: began bob
        hub: state s users=bob holds="user.context.n >= 1"
        admin: delete-user bob
            hub/s: lost bob 0s
        "#,
    );
}

#[test]
fn a_presence_filter_reads_the_user_and_the_place() {
    on_campus(
        r#"
        admin: place for-ann box=500,0,600,100 .van=ann
        admin: place for-bob box=500,0,600,100 .van=bob
        hub: presence w filter="place.van = user.id"
        ann: fix 550,50
            hub/w: enter ann for-ann moved
        admin: delete-user ann
            hub/w: exit ann for-ann lost 0s
        "#,
    );
}

#[test]
fn a_sender_that_repeats_its_last_time_does_not_stop_the_clock() {
    on_campus(
        r#"
        hub: state idle holds="user.still_s > 100"
        ann: fix 500,0 at=0
        wait 60
        ann: fix 500,0 at=0
        wait 60
            at 100:
            hub/idle: began ann
        "#,
    );
}

//! `alerts/#` and `art/#` are for staff, and an alert takes no comments.

use super::on_campus;

#[test]
fn only_a_rule_for_the_same_pattern_admits_members() {
    on_campus(
        "
        ann: post a topics=notes,alerts
            ! forbidden /topics
        ann: post a topics=art/
            ! forbidden /topics
        ann: post a topics=artists,notes/alerts
        ann: publish a topics=alerts/fire
            ! forbidden /topics
        sam: post b topics=alerts/fire
        admin: space rule=#:* rule=alerts/fire:class rule=art:*
        ann: post c topics=alerts/fire
            ! forbidden /topics
        ann: post c topics=art
            ! forbidden /topics
        admin: space rule=alerts/#:class rule=art/#:* rule=art/old:
        ann: post c topics=alerts/fire
        cat: post d topics=alerts/fire
            ! forbidden /topics
        cat: post d topics=art/new
        cat: post e topics=art/old
            ! forbidden /topics
        ",
    );
}

#[test]
fn what_a_member_stored_under_a_topic_that_is_now_reserved_does_not_go_out() {
    on_campus(
        "
        admin: space rule=alerts/#:*
        ann: post later topics=alerts starts=60
        ann: post waiting topics=alerts in=yard
        sam: post real topics=alerts starts=90
        admin: space
        admin: user sam
        cat: subscribe all topic=alerts/#
        cat: move yard
        wait 70
        cat: query count
            = count 0
        admin: publish waiting topics=alerts in=yard
            cat/all: yard [waiting]
        wait 30
            at 90:
            cat/all: [real]
        ",
    );
}

#[test]
fn an_alert_takes_comments_only_if_it_says_so() {
    on_campus(
        "
        admin: publish flood topics=news,alerts/flood
        ann: comment flood hoax
            ! forbidden
        admin: publish flood topics=alerts/flood comments=on
        ann: comment flood thanks
        admin: publish vase comments=off
        sam: comment vase first
            ! forbidden
        ",
    );
}

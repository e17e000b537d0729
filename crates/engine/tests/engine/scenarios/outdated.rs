//! Records of an earlier release that are put right on loading.

use super::on_campus;

#[test]
fn the_apps_old_subscription_to_notes_gets_only_those_that_are_here_or_addressed() {
    on_campus(
        r#"
        cat: subscribe notes topic=notes/# filter="source.id IS NULL OR source.id <> me.id"
        restart
        cat: move yard
        ann: post everywhere topics=notes
        ann: post policy topics=notes where=TRUE
        ann: post listed topics=notes users=cat
            cat/notes: [listed]
        ann: post room topics=notes in=yard
            cat/notes: yard [room]
        "#,
    );
}

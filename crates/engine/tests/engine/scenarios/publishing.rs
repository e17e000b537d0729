//! Who may publish, edit and delete.

use super::in_museum;

#[test]
fn a_member_changes_only_their_own() {
    in_museum(
        "
        ann: publish note
            ! forbidden
        ann: post note
        ann: publish note title=Mine ?
            = note replaced
        bob: publish note
            ! forbidden
        bob: unpublish note
            ! forbidden
        sam: publish note title=Moderated
        ann: unpublish note ?
            = done
        ann: publish note
            ! forbidden
        ",
    );
}

#[test]
fn every_topic_rule_that_fits_must_admit_a_member() {
    in_museum(
        "
        admin: space rule=news/#:class,press rule=+/urgent:press rule=craft:
        ann: post a topics=news/today ?
            = a created
        cat: post b topics=chat,news
            ! forbidden /topics
        ann: post b topics=news/urgent
            ! forbidden /topics
        ann: publish a topics=craft
            ! forbidden /topics
        cat: post b topics=craft/clay ?
            = b created
        sam: post c topics=craft,news/urgent ?
            = c created
        ",
    );
}

#[test]
fn staff_keep_entities() {
    in_museum(
        r#"
        ann: entity artists Monet .born=1840
            ! forbidden
        sam: entity artists Monet .born=1804
        sam: entity artists Monet .born=1840 ?
            = Monet replaced
        sam: entity artists Manet .born=1832
        ann: delete-entity artists Manet
            ! forbidden
        sam: delete-entity artists Manet
        sam: delete-entity artists Manet
            ! not_found
        ann: get-entity artists Monet
            = {"born":1840}
        ann: get-entity artists Manet
            ! not_found
        "#,
    );
}

#[test]
fn staff_cannot_unmask_an_author() {
    in_museum(
        r#"
        ann: post note anonymous
        sam: publish note title=Tidied
        bob: query filter="source.id = 'ann'" count
            = count 0
        ann: publish note title=Signed
        bob: query filter="source.id = 'ann'" count
            = count 1
        "#,
    );
}

//! What the names in a filter stand for.

use super::in_museum;

#[test]
fn attributes_and_the_publications_own_fields() {
    in_museum(
        r#"
        admin: publish bare
        wait 10
        admin: publish vase in=g1,g2 topics=craft,clay title="Blue vase" text=Glazed .size={"cm":30} .artists=["Ito","Kay"]
        ann: query filter="size.cm = 30 AND artists = 'Kay' AND SIZE(artists) = 2"
            = 1: [vase]
        ann: query filter="pub.id = 'vase' AND HAS_WORDS(pub.title, 'blue') AND pub.text LIKE 'Gl%'"
            = 1: [vase]
        ann: query filter="A_EQUALS(pub.topics, ('clay', 'craft')) AND A_EQUALS(pub.places, ('g1', 'g2'))"
            = 1: [vase]
        ann: query filter="pub.title IS NULL AND pub.places IS NULL AND size.cm IS NULL"
            = 1: [bare]
        ann: query filter="pub.created_at LIKE '2027-01-15T08:00:10.%'"
            = 1: [vase]
        "#,
    );
}

#[test]
fn the_source_is_the_author_when_it_was_published() {
    in_museum(
        r#"
        ann: post note
        admin: publish vase
        admin: user ann groups=alumni
        sam: publish note title=Edited
        bob: query filter="source.id = 'ann' AND A_EQUALS(source.groups, ('class'))"
            = 1: [note]
        bob: query filter="source.id IS NULL"
            = 1: [vase]
        "#,
    );
}

#[test]
fn an_anonymous_publication_has_no_source_even_for_a_service() {
    in_museum(
        r#"
        ann: share s public
        ann: move g1
        hub: subscribe by filter="source.id = 'ann' OR source.groups = 'class' OR source.places = 'g1'"
        hub: subscribe none filter="source.id IS NULL AND source.groups IS NULL AND source.places IS NULL"
        ann: post secret anonymous
            hub/none: [secret]
        ann: post signed
            hub/by: [signed]
        ann: unpublish secret ?
            = done
        "#,
    );
}

#[test]
fn equal_filters_give_each_reader_their_own_answer() {
    in_museum(
        r#"
        admin: user ann .budget=10
        admin: publish cheap in=yard .price=5
        admin: publish gift in=yard .price=50 .to=bob
        ann: subscribe s filter="price <= me.budget OR to = me.id"
        bob: subscribe s filter="price <= me.budget OR to = me.id"
        ann: move yard
            ann/s: yard [cheap]
        bob: move yard
            bob/s: yard [gift]
        admin: publish card in=yard .price=7
            ann/s: yard [card]
        admin: user bob .budget=7
            bob/s: yard [card cheap]
        "#,
    );
}

#[test]
fn a_filter_on_where_the_reader_is_looks_again_on_each_move() {
    in_museum(
        r#"
        admin: publish guide in=museum
        ann: subscribe s filter="NOT A_CONTAINS(me.place_kinds, ('gallery'))"
        bob: subscribe s filter="me.places = 'g2'"
        ann: move g1
        bob: move g1
        admin: publish news
        ann: move hall
            ann/s: museum [guide]
        bob: move g2
            bob/s: museum [guide]
        "#,
    );
}

#[test]
fn groups_and_places_are_empty_and_never_missing() {
    in_museum(
        r#"
        cat: subscribe s filter="SIZE(me.groups) + SIZE(me.places) + SIZE(me.place_kinds) = 0"
        admin: publish news
            cat/s: [news]
        "#,
    );
}

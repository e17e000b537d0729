//! `POST /query`.

use super::in_museum;

#[test]
fn it_lists_live_publications_newest_first_in_pages() {
    in_museum(
        "
        admin: publish b in=g1
        admin: publish c
        admin: publish a in=yard expires=10
        admin: publish d starts=10
        admin: publish b in=g2
        ann: query limit=2
            = 3: [a c] [b]
        wait 10
        ann: query limit=3
            = 3: [d c b]
        ann: query topic=shop
            = 0: []
        ",
    );
}

#[test]
fn at_takes_in_descendants_and_no_broadcasts() {
    in_museum(
        "
        admin: publish vase in=g1,g2
        admin: publish mural in=hall
        admin: publish menu in=cafe
        admin: publish news
        ann: query at=hall
            = 2: [mural vase]
        ann: query at=g1,cafe
            = 2: [menu vase]
        ann: query kind=wing count
            = count 2
        ann: query at=yard count
            = count 0
        ",
    );
}

#[test]
fn an_unknown_place_neither_holds_nor_selects_anything() {
    in_museum(
        "
        admin: publish vase in=g1
        admin: publish mural in=hall
        admin: place hall parent=museum kind=wing groups=class
        cat: query at=museum
            = 1: [vase]
        cat: query kind=wing
            = 0: []
        ",
    );
}

#[test]
fn only_a_service_looks_past_audiences() {
    in_museum(
        "
        ann: post note users=bob
        ann: query count
            = count 0
        sam: query count
            = count 0
        bob: query count
            = count 1
        hub: query count
            = count 1
        ",
    );
}

#[test]
fn it_answers_questions_about_rooms_artists_and_periods() {
    in_museum(
        r#"
        admin: publish a in=g1 .artists=["Monet"] .year=1872
        admin: publish b in=g2 .artists=["Monet","Manet"] .year=1874
        admin: publish c in=g2 .artists=["Monet"] .year=1910
        admin: publish d in=cafe .artists=["Ito","Manet"] .year=1990
        ann: query values=pub.places filter="artists = 'Monet'"
            = {g2=2 g1=1}
        ann: query values=artists filter="year BETWEEN 1800 AND 1899"
            = {Monet=2 Manet=1}
        ann: query values=artists top=1 filter="SIZE(artists) > 1"
            = {Manet=2}
        ann: query distinct=artists
            = count 3
        ann: query values=artists min=4
            = {}
        ann: move g1
        ann: query filter="A_OVERLAPS(pub.places, me.places)"
            = 1: [a]
        "#,
    );
}

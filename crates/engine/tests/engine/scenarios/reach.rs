//! Areas, `within_m` and `from`.

use super::on_campus;

#[test]
fn an_area_is_entered_and_left_as_a_shape_is() {
    on_campus(
        "
        admin: publish alert disc=500,50,20
        ann: subscribe all
        ann: fix 475,50 accuracy=10
        ann: fix 485,50 accuracy=10
            ann/all: [alert]
        ann: fix 475,50 accuracy=10
        ann: fix 485,50
        ann: fix 475,50
        ann: fix 485,50
            ann/all: [alert]
        ",
    );
}

#[test]
fn an_area_reaches_those_who_are_there_and_an_edit_does_not_repeat_it() {
    on_campus(
        "
        ann: subscribe all
        bob: subscribe all
        ann: fix 350,50
        bob: fix 390,50
        admin: publish alert disc=350,50,20
            ann/all: [alert]
        admin: publish alert disc=350,50,50
            bob/all: [alert]
        admin: publish alert in=yard
        admin: publish alert disc=350,50,20
        ",
    );
}

#[test]
fn an_expired_area_reaches_no_one() {
    on_campus(
        "
        admin: publish alert disc=500,50,20 expires=10
        ann: subscribe all
        wait 10
        ann: fix 500,50
        admin: publish alert disc=500,50,20
            ann/all: [alert]
        ",
    );
}

#[test]
fn within_m_takes_in_places_on_any_level_with_their_ancestors_and_areas() {
    on_campus(
        "
        admin: place loft parent=attic level=3 box=500,0,600,100
        admin: publish beam in=attic
        admin: publish lamp in=loft
        admin: publish alert disc=440,50,5
        ann: subscribe wide within=30
        ann: subscribe here
        ann: fix 469,100
        ann: fix 471,50
            ann/wide: [alert]
            ann/wide: attic [beam]
            ann/wide: loft [lamp]
        ann: fix 550,50 level=3
            ann/here: attic [beam]
            ann/here: loft [lamp]
        ann: fix 700,50
        ann: fix 620,50
            ann/wide: attic [beam]
            ann/wide: loft [lamp]
        ",
    );
}

#[test]
fn within_m_hears_what_is_published_or_drawn_nearby() {
    on_campus(
        "
        ann: subscribe wide within=30
        ann: fix 420,50
        admin: publish sign in=yard
            ann/wide: yard [sign]
        admin: publish alert disc=450,50,5
            ann/wide: [alert]
        admin: publish beam in=attic
        admin: place attic disc=420,80,5
            ann/wide: attic [beam]
        ann: occupants yard
            = []
        ",
    );
}

#[test]
fn within_m_with_no_fix_goes_by_the_named_place() {
    on_campus(
        "
        admin: publish sign in=yard
        ann: subscribe wide within=30
        ann: move yard
            ann/wide: yard [sign]
        ",
    );
}

#[test]
fn from_hears_each_publication_once_when_it_first_is_live() {
    on_campus(
        "
        admin: publish old in=lab
        ann: subscribe afar from=lab
        ann: move lab
        ann: move yard
        admin: publish new in=desk
            ann/afar: desk [new]
        admin: publish new in=desk title=Edited
        admin: publish broadcast
        admin: publish here in=yard
        admin: publish here in=lab
        admin: publish later in=lab,desk starts=10
        wait 10
            at 10:
            ann/afar: lab [later]
        ",
    );
}

#[test]
fn from_a_kind_takes_in_later_places_but_none_that_is_unknown() {
    on_campus(
        "
        ann: subscribe afar from_kind=wing
        admin: place annex kind=wing
        admin: place vault kind=wing users=
        admin: publish a in=annex
            ann/afar: annex [a]
        admin: publish b in=vault
        ",
    );
}

#[test]
fn from_an_area_hears_what_touches_it() {
    on_campus(
        "
        ann: subscribe afar box=140,40,310,60
        admin: publish a in=desk
            ann/afar: desk [a]
        admin: publish b in=hall
        admin: publish c disc=320,50,11
            ann/afar: [c]
        admin: publish d disc=320,50,9
        admin: publish e in=attic
        ",
    );
}

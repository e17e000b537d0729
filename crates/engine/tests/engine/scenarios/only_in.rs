//! A share with `only_in` shows what is really inside its places, as they were when it was saved.

use super::on_campus;

#[test]
fn a_margin_an_accuracy_or_a_wait_prolongs_the_visit_and_not_the_sight_of_it() {
    for (fields, fix) in [("margin=500", "600,50"), ("name=Yard", "600,50 accuracy=400"), ("settle=300", "5000,50")] {
        on_campus(&format!(
            "
            admin: place yard box=300,0,400,100 {fields}
            ann: share s users=bob only_in=yard
            ann: fix 350,50
            bob: fix 360,50
            wait 300
            bob: proximity p within=50000
                bob/p: near ann 10m
            ann: fix {fix}
                bob/p: far ann
            bob: locate ann
                ! not_found
            hub: occupants yard
                = [ann bob]
            "
        ));
    }
}

#[test]
fn a_name_shows_its_place_without_a_fix_that_is_outside() {
    on_campus(
        "
        ann: share s users=bob only_in=yard
        ann: move yard fix=9000,50
        bob: locate ann
            = [yard] at=0
        ",
    );
}

#[test]
fn anothers_edit_narrows_a_share_and_never_widens_it() {
    on_campus(
        "
        ann: share s users=bob only_in=yard
        sam: place yard box=340,0,900,100 aliases=home
        sam: place shed parent=yard box=1000,0,1100,100
        ann: fix 350,50
        bob: occupants yard
            = [ann]
        ann: fix 310,50
        bob: locate ann
            ! not_found
        ann: fix 800,50
        bob: locate ann
            ! not_found
        ann: fix 1050,50
        bob: locate ann
            ! not_found
        ann: scan home
        bob: locate ann
            ! not_found
        ann: move shed
        sam: delete-place shed
        bob: locate ann
            ! not_found
        ann: fix 800,50
        ann: share s users=bob only_in=yard
        bob: occupants yard
            = [ann]
        ",
    );
}

#[test]
fn a_services_edit_and_ones_own_apply() {
    on_campus(
        "
        ann: post-place home box=500,0,600,100 users=bob
        ann: share s users=bob only_in=yard,home
        hub: place yard box=300,0,400,900
        ann: fix 350,800
        bob: occupants yard
            = [ann]
        ann: place home box=500,0,600,900 users=bob
        ann: fix 550,800
        bob: occupants home
            = [ann]
        ",
    );
}

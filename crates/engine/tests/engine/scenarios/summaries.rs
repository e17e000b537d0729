//! `select`: counts, and values with their counts.

use super::in_museum;

#[test]
fn each_select_on_arrival() {
    in_museum(
        r#"
        admin: publish a in=g1 .artists=["Monet","Manet"]
        admin: publish b in=g1 .artists=Monet topics=craft,loan
        admin: publish c in=g1,g2 .artists=["Monet","Degas","Degas"]
        admin: publish d in=g1 .artists=["Degas","Ito"]
        admin: publish e in=g1
        ann: subscribe all values=artists
        ann: subscribe among values=artists among=Ito,Monet,Kay
        ann: subscribe artists distinct=artists
        ann: subscribe bounded values=artists min=2 max=2
        ann: subscribe leading values=artists top=1
        ann: subscribe loans count topic=loan
        ann: subscribe places values=pub.places
        ann: subscribe ties values=artists max=2 top=2
        ann: subscribe topics values=pub.topics
        ann: subscribe works count
        ann: move g1
            ann/all: g1 {Monet=3 Degas=2 Ito=1 Manet=1}
            ann/among: g1 {Monet=3 Ito=1}
            ann/artists: g1 count 4
            ann/bounded: g1 {Degas=2}
            ann/leading: g1 {Monet=3}
            ann/loans: g1 count 1
            ann/places: g1 {g1=5 g2=1}
            ann/ties: g1 {Degas=2 Ito=1 Manet=1}
            ann/topics: g1 {craft=5 loan=1}
            ann/works: g1 count 5
        "#,
    );
}

#[test]
fn a_summary_is_of_one_place_and_is_made_on_arrival_and_subscribing_only() {
    in_museum(
        "
        admin: publish vase in=g1
        admin: publish mural in=hall,g1
        ann: move g1
        ann: subscribe n count
            ann/n: hall count 1
            ann/n: g1 count 2
        admin: publish bowl in=g1 expires=10
        admin: user ann groups=club
        ann: move g1
        ann: move g2
        ann: move g1
            ann/n: g1 count 3
        ann: move hall
        wait 10
        ann: move g1
            ann/n: g1 count 2
        ",
    );
}

#[test]
fn an_empty_summary_is_not_sent() {
    in_museum(
        r#"
        admin: publish vase in=g1 .artists=Monet
        ann: subscribe a count filter="artists = 'Ito'"
        ann: subscribe b distinct=year
        ann: subscribe c values=artists min=2
        ann: move g1
        "#,
    );
}

#[test]
fn values_of_different_types_stay_apart() {
    in_museum(
        r#"
        admin: publish a .mark=["b",10,true,null,{"x":1}]
        admin: publish b .mark=["B",2,1,1.0,false]
        ann: query values=mark
            = {false=1 true=1 1=1 2=1 10=1 B=1 b=1}
        "#,
    );
}

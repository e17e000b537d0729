use serde_json::json;
use waypost_import::geofiles::places::{Field, Options};

use super::{check_faults, column, ids, read, read_with, refusal};

#[test]
fn tables_are_read_however_they_were_saved() {
    let expected = json!([{
        "id": "007", "name": "Café", "radius_m": 1500.0, "attrs": {"zip": "01067"},
        "geometry": {"type": "Point", "coordinates": [-0.125, 51.5]},
    }]);
    let files: [&[u8]; 4] = [
        "id,name,lat,lon,radius_m,zip\n007,Café,51.5,-0.125,1500,01067\n".as_bytes(),
        b"Our depots\r\n\r\nID;Name;Latitude;Longitude;Radius (km);zip\r\n007;Caf\xe9;51,5;-0,125;1,500;01067\r\n",
        "X\tY\tid\ttitle\tradius\tzip\n−0.125\t51.5\t007\tCafé\t1.5 km\t01067".as_bytes(),
        "id, name, lat, lng, radius, zip\n007, \"Café\", 51.5° N, 0.125 W, 1 500 m, 01067\n".as_bytes(),
    ];
    for file in files {
        assert_eq!(json!(read(file).places), expected);
    }
}

#[test]
fn a_bad_row_is_named_by_its_line() {
    let read = read(
        "id;lat;lon;radius\na;1;2;5\nb;;;5\nc;51°30';2;5\nd;120;50;5\ne;1.5;2;1,500\nf;1,5;2;1.500\ng;1;2;\nh;1;2\n\
         i;0;0;5\nj;1;2;-5\n",
    );
    assert_eq!(ids(&read), ["a"]);
    check_faults(
        &read,
        &[
            "line 3: it has no latitude",
            "line 4: the latitude \"51°30'\" is not in decimal degrees",
            "line 5: ",
            "line 6: its `radius` \"1,500\" may hold decimals or thousands",
            "line 7: its `radius` \"1.500\" may hold decimals or thousands",
            "line 8: a Point has no area",
            "line 9: it has 3 fields",
            "line 10: it is at (0, 0)",
            "line 11: its `radius` \"-5\" is not a number of 0 or more",
        ],
    );
    assert!(read.bad_rows[2].cause.contains("swapped"), "{}", read.bad_rows[2]);
}

#[test]
fn columns_and_a_default_radius_can_be_chosen() {
    let file = "name,Breite,Länge,radius\na,1,2,\nb,3,4,7\n";
    assert!(refusal(file).contains("no column gives the latitude; name one with --lat-from. The columns are `name`"));
    let options = Options {
        lat_column: Some("breite".to_owned()),
        lon_column: Some("länge".to_owned()),
        fixed: [(Field::RadiusM, json!(50))].into(),
        ..Options::default()
    };
    assert_eq!(column(&read_with(file, &options), "radius_m"), json!([50.0, 7.0]));
}

#[test]
fn a_row_of_totals_is_not_a_place() {
    let rows = "name,lat,lon,radius\na,10,2,5\nb,11,3,5\n";
    assert_eq!(ids(&read(format!("{rows}Total,21,5,10"))), ["a", "b"]);
    assert_eq!(ids(&read(format!("{rows}Total,12,5,10"))), ["a", "b", "Total"]);
}

#[test]
fn eastings_and_northings_are_refused() {
    assert!(refusal("name,easting,northing\na,530000,180000\n").contains("look projected"));
}

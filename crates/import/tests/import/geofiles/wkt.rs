use serde_json::json;

use super::{check_faults, column, ids, read, refusal, square};

const SQUARE: &str = "POLYGON ((0 1, 1 1, 1 2, 0 1))";

#[test]
fn a_table_may_hold_shapes() {
    for file in [
        format!("WKT,name\n\"{SQUARE}\",a\n"),
        format!("name;the_geom\na;SRID=4326;{SQUARE}\n").replace("SRID", "\"SRID").replace("))", "))\""),
        "name\tgeometry\na\tpolygon z((0 1 5,1 1 5,1 2 5,0 1 5))\n".to_owned(),
        format!("name,Boundary,centre\na,\"{SQUARE}\",POINT (0.7 1.3)\n"),
        format!("name,lat,lon,wkt\na,1.3,0.7,\"{SQUARE}\"\n"),
        format!("name,geom\na,\"{}\"\n", square(0.0).to_string().replace('"', "\"\"")),
    ] {
        let read = read(&file);
        assert_eq!((ids(&read), column(&read, "geometry")), (vec!["a"], json!([square(0.0)])), "{file}");
    }
    assert_eq!(column(&read(format!("WKT;zone\n{SQUARE};a\n")), "geometry"), json!([square(0.0)]));
    let beside = read("name,lat,lon,radius,geometry\na,2,1,5,POINT (530000 180000)\n");
    assert_eq!(column(&beside, "geometry")[0]["coordinates"], json!([1.0, 2.0]));
}

#[test]
fn a_bad_shape_spoils_its_row_and_another_system_the_file() {
    let deep = "GEOMETRYCOLLECTION (".repeat(10_000);
    let rows = ["POINT (1 2)", "", "POINT EMPTY", "POINT (1 2) POINT (3 4)", "POINT (1", "0101000000", &deep];
    let file: String = rows.iter().zip('a'..).map(|(wkt, id)| format!("{id},5,{wkt}\n")).collect();
    let read = read(format!("id,radius,WKT\n{file}"));
    assert_eq!(column(&read, "geometry"), json!([{"type": "Point", "coordinates": [1.0, 2.0]}, null, null]));
    let causes: Vec<_> = read.bad_rows.iter().map(|fault| fault.cause.rsplit(": ").next().unwrap()).collect();
    assert_eq!(causes[..2], ["more follows its last bracket", "it is cut short"]);
    assert_eq!((causes.len(), causes[3]), (4, "its brackets nest too deep"));

    assert!(refusal("id,WKT\na,SRID=4277;POINT (1 2)\n").contains("EPSG:4277"));
    assert!(refusal("id,WKT\na,POINT (530000 180000)\n").contains("look projected"));
}

#[test]
fn traccar_puts_the_latitude_first() {
    let areas = ["CIRCLE (50 -1, 40)", "POLYGON ((1 0, 1 1, 2 1))", "LINESTRING (50 1, 51 2)", "LINESTRING (5 1, 6 2)"];
    let attributes = [json!({"color": "red"}), json!({}), json!({}), json!({"polylineDistance": 60})];
    let fences = areas.iter().zip(attributes).zip(1..).map(|((area, attributes), id)| {
        json!({"id": id, "name": "A", "description": "", "calendarId": 0, "area": area, "attributes": attributes})
    });
    let all = read(json!(Vec::from_iter(fences)).to_string());
    assert_eq!(ids(&all), ["1", "2", "3", "4"]);
    assert_eq!(column(&all, "radius_m"), json!([40.0, null, 25.0, 60.0]));
    assert_eq!(column(&all, "attrs"), json!([{"color": "red"}, {}, {}, {}]));
    let shapes = column(&all, "geometry");
    assert_eq!((&shapes[0]["coordinates"], &shapes[1]), (&json!([-1.0, 50.0]), &square(0.0)));
    assert_eq!(shapes[2]["coordinates"], json!([[1.0, 50.0], [2.0, 51.0]]));

    let dump = read(format!("id,name,area,attributes\n2,A,\"{}\",{{}}\n", areas[1]));
    assert_eq!(column(&dump, "geometry"), json!([square(0.0)]));
    check_faults(&read(format!("id,name,area\n2,A,\"{SQUARE}\"\n")), &["line 2: its `area` may be Traccar's"]);
}

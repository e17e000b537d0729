use serde_json::json;

use super::{check_faults, column, ids, read, refusal, square, zipped};

pub const KML: &str = r#"<?xml version="1.0" encoding="UTF-8"?>
<kml xmlns="http://www.opengis.net/kml/2.2"><Document><name>Ours</name>
<Folder><name>North</name><Folder><name>Yards</name>
  <Placemark id="k1"><name>Tea &amp; Caf&#233;</name><description><![CDATA[<b>Open</b>]]></description>
    <ExtendedData><Data name="id"><value>tea</value></Data>
      <SchemaData><SimpleData name="bays">4</SimpleData></SchemaData></ExtendedData>
    <MultiGeometry><Point><coordinates>0.5,1.2</coordinates></Point><Polygon>
      <outerBoundaryIs><LinearRing><coordinates>0,0,9 4,0,9
        4, 4, 9</coordinates></LinearRing></outerBoundaryIs>
      <innerBoundaryIs><LinearRing><coordinates>2,1 3,1 3,2 2,1</coordinates></LinearRing></innerBoundaryIs>
    </Polygon></MultiGeometry></Placemark>
</Folder></Folder>
<Placemark id="k2"><ExtendedData><Data name="Radius"><value>20 m</value></Data></ExtendedData>
  <LineString><coordinates>1,2 3,4</coordinates></LineString></Placemark>
</Document></kml>"#;

#[test]
fn placemarks_become_places() {
    let read = read(KML);
    let outer = json!([[0.0, 0.0], [4.0, 0.0], [4.0, 4.0], [0.0, 0.0]]);
    let expected = json!([
        {
            "id": "tea", "name": "Tea & Café", "radius_m": null,
            "attrs": {"folder": "North/Yards", "description": "Open", "bays": "4"},
            "geometry": {"type": "Polygon", "coordinates": [outer, square(2.0)["coordinates"][0]]},
        },
        {
            "id": "k2", "radius_m": 20.0, "attrs": {},
            "geometry": {"type": "LineString", "coordinates": [[1.0, 2.0], [3.0, 4.0]]},
        },
    ]);
    assert_eq!(json!(read.places), expected);
}

#[test]
fn what_is_not_a_place_is_named() {
    let extra = "<NetworkLink/><Placemark><gx:Track/></Placemark></Document>";
    let read = read(KML.replace("1,2 3,4", "1,2 3;4").replace("</Document>", extra));
    assert_eq!(ids(&read), ["tea"]);
    check_faults(
        &read,
        &[
            "line 13, feature 2: \"3;4\" is not a longitude and a latitude",
            "line 15, feature 3: it links to another file",
            "line 15, feature 4: a Track has no area",
        ],
    );
}

#[test]
fn a_file_that_is_cut_short_gives_its_whole_placemarks() {
    let read = read(&KML[..KML.find("<LineString>").unwrap()]);
    assert_eq!(ids(&read), ["tea"]);
    check_faults(&read, &["line 14: it is not valid XML from here on: the file is cut short"]);
}

#[test]
fn the_declared_encoding_is_used() {
    let file = b"<?xml version='1.0' encoding='windows-1251'?><Placemark><name>\xc4\xee\xec</name></Placemark>";
    assert_eq!(ids(&read(file)), ["Дом"]);
}

#[test]
fn entities_are_not_expanded_and_depth_is_bounded() {
    let file = r#"<!DOCTYPE kml [<!ENTITY big "many">]><kml><Placemark><name>&big; R&D</name></Placemark></kml>"#;
    assert_eq!(column(&read(file), "name"), json!(["&big; R&D"]));
    check_faults(&read("<Folder>".repeat(100_000)), &["line 1: it is not valid XML from here on: elements nest"]);
}

#[test]
fn a_kmz_is_unpacked() {
    let kmz = zipped(&[("doc.kml", KML), ("files/legend.csv", "a,b"), ("__MACOSX/._doc.kml", "\0")]);
    assert_eq!(read(&kmz).places, read(KML).places);
    assert!(refusal(zipped(&[("notes.txt", KML)])).contains("a zip archive with no GeoJSON"));
    assert!(refusal(&kmz[..200]).contains("can't be unpacked"));
}

#[test]
fn a_kmz_may_link_to_its_own_layers() {
    let link = |href| format!("<NetworkLink><Link><href>{href}</href></Link></NetworkLink>");
    let links = ["layers/our%20yards.kml", "https://example.org/our yards.kml", "gone.kml"].map(link).join("\n");
    let read = read(zipped(&[("doc.kml", &*format!("<kml>{links}</kml>")), ("layers/our yards.kml", KML)]));
    assert_eq!(ids(&read), ["tea", "k2"]);
    check_faults(&read, &["doc.kml, line 2, feature 1: it links to another", "doc.kml, line 3, feature 2: it links"]);
}

#[test]
fn a_converters_row_numbers_are_not_ids() {
    for (layer, [first, second], is_kept) in [
        ("<Document id='yards'>", ["yards.4", "yards.7"], false),
        ("<Document><name>Our yards</name>", ["Our_yards.0", "Our_yards.2"], false),
        ("<Document><name>Renamed</name>", ["yards.1", "yards.2"], false),
        ("<Document>", ["ID_00000", "ID_00001"], false),
        ("<Document>", ["1", "2"], false),
        ("<Document><name>Yards</name>", ["sql_statement.0", "sql_statement.1"], false),
        ("<Document><name>Dépôts</name>", ["D_p_ts.1", "D_p_ts.3"], false),
        ("<Document>", ["placemark-7", "pm2"], false),
        ("<Document id='rooms'>", ["G1", "room-12"], true),
    ] {
        let placemark = |id, name| format!("<Placemark id='{id}'><name>{name}</name></Placemark>");
        let read = read(format!("<kml>{layer}{}{}</Document></kml>", placemark(first, "A"), placemark(second, "B")));
        assert_eq!(ids(&read), if is_kept { [first, second] } else { ["A", "B"] });
    }
}

#[test]
fn a_description_is_text_however_its_html_is_written() {
    for html in ["<b>Open</b> <i>daily</i><br/>at 9", "&lt;b&gt;Open&lt;/b&gt; daily&lt;br&gt;at 9"] {
        let read = read(format!("<Placemark id='a'><description>{html}</description></Placemark>"));
        assert_eq!(column(&read, "attrs"), json!([{"description": "Open daily\nat 9"}]));
    }
}

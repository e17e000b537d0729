use std::f64::consts::TAU;

use rand::{RngExt, SeedableRng, rngs::StdRng};

use super::*;

fn with_areas(areas: &[&str]) -> String {
    alert(&info("en", "A", &String::from_iter(areas.iter().map(|area| format!("<area>{area}</area>")))))
}

fn record(areas: &[&str]) -> (PublicationRecord, String) {
    let (mut records, warnings) = records(with_areas(areas));
    (records.remove(0), warnings)
}

fn polygon(text: &str) -> String {
    format!("<polygon>{text}</polygon>")
}

fn ring_text(ring: &[[f64; 2]]) -> String {
    Vec::from_iter(ring.iter().map(|[lat, lon]| format!("{lat},{lon}"))).join(" ")
}

#[test]
fn a_flawed_polygon_is_repaired_with_a_warning() {
    for (text, warning, inside, outside) in [
        ("0,0 0,4 2,4 2,0", "was closed", [1.0, 3.0], [3.0, 1.0]),
        ("0,0 4,4 0,4 4,0 0,0", "crosses or touches", [2.0, 3.5], [0.5, 2.0]),
        ("[[0,0],[0,4],[2,4],[2,0],[0,0]]", "brackets", [1.0, 3.0], [3.0, 1.0]),
        ("0,(0 0,4 2,4 2,0 0),0", "brackets", [1.0, 3.0], [3.0, 1.0]),
        ("0,0 0,1 1,1 0),0 5,(5 5,6 6,6 5),5 0,(9 0,8 1,8 0,9", "several rings", [5.2, 5.8], [2.0, 5.0]),
        ("0, 0 0, 4 2, 4 2, 0 0, 0", "spaces", [1.0, 3.0], [3.0, 1.0]),
        ("0,0,9 0,4,9 2,4,9 2,0,9 0,0,9", "third", [1.0, 3.0], [3.0, 1.0]),
        ("0 0 0 4 2 4 2 0 0 0", "two at a time", [1.0, 3.0], [3.0, 1.0]),
        ("50,8 50,9 -1.0,-1.0 51,9 51,8 50,8", "stray", [50.5, 8.5], [25.0, 3.95]),
        ("0,170 0,190 5,190 5,170 0,170", "past 180", [1.0, -175.0], [1.0, 0.0]),
        ("0,200 0,210 5,210 5,200 0,200", "past 180", [1.0, -155.0], [1.0, 180.0]),
        ("0,170 0,-170 5,-170 5,170 0,170", "antimeridian", [1.0, 180.0], [1.0, 0.0]),
        ("0,170 0,180 0,-180 0,-170 5,-170 5,-180 5,180 5,170 0,170", "antimeridian", [1.0, -175.0], [1.0, 0.0]),
        ("80,0 80,120 80,-120 80,0", "pole", [85.0, 170.0], [75.0, 0.0]),
    ] {
        let (record, warnings) = record(&[&polygon(text)]);
        assert!(warnings.contains(warning), "{text}: {warnings}");
        assert!(covers(&record, inside) && !covers(&record, outside), "{text}");
    }
}

#[test]
fn a_sound_polygon_is_kept_as_it_is() {
    let (band, warnings) = record(&[&polygon("-90,-180 -90,180 -80,180 -80,-180 -90,-180")]);
    assert!(covers(&band, [-85.0, 10.0]) && !covers(&band, [-75.0, 10.0]) && warnings.is_empty());
    let area = record(&[&polygon("0.1,0.2 0.1,4 2,4 0.1,0.2")]).0.area.unwrap();
    assert_eq!(area.to_geojson()["coordinates"].to_string(), "[[[0.2,0.1],[4.0,0.1],[4.0,2.0],[0.2,0.1]]]");
}

#[test]
fn an_area_that_cannot_be_found_is_refused_with_the_cause() {
    let square = "0,0 0,4 4,4 4,0 0,0";
    for (area, cause) in [
        ("<areaDesc>Coast</areaDesc><polygon/>".to_owned(), "no polygon, circle or geocode"),
        (pair("geocode", "ZONE", "8 9"), "no place has the alias ZONE:8, ZONE:9"),
        (polygon("120,10 121,10 121,11 120,10"), "swapped"),
        (polygon("1,1 1,1 1,1 1,1"), "three corners"),
        (polygon("1,1 2,2 3,3 1,1"), "encloses nothing"),
        (polygon("1,1 NaN,2 3,4 1,1"), "not a number"),
        ("<circle>1,1 25000</circle>".to_owned(), "radius"),
        (polygon(square) + &pair("geocode", "EXCLUDE_POLYGON", square), "holes cover all"),
    ] {
        let refusal = refusal(with_areas(&[&area]));
        assert!(refusal.contains(cause), "{refusal}");
    }
}

#[test]
fn geocodes_count_where_nothing_is_drawn() {
    let [one, two, unknown] = ["1", "2", "9"].map(|code| pair("geocode", "ZONE", code));
    let (named, warnings) = record(&[&format!("<polygon/>{one}{unknown}"), &two, &one]);
    assert_eq!(named.places, ["one", "two"].map(Id::from_static));
    assert!(warnings.contains("ZONE:9"), "{warnings}");

    assert_eq!(record(&[&format!("<circle>1,2 0</circle>{one}")]).0.radius_m(), Some(0.0));
    let (mixed, warnings) = record(&["<circle>1,2 0</circle>", &one, &two]);
    assert_eq!([[1.0, 2.0], [50.05, 50.0], [50.1, 50.0]].map(|at| covers(&mixed, at)), [true, true, false]);
    assert!(warnings.contains("the place two has no shape"), "{warnings}");
}

#[test]
fn a_hole_spares_an_island_and_other_areas() {
    let drawn = polygon("0,0 0,9 9,9 9,0 0,0") + &polygon("4,4 4,5 5,5 5,4 4,4");
    let [geocode, parameter] = ["geocode", "parameter"].map(|it| pair(it, "EXCLUDE_POLYGON", "2,2 2,7 7,7 7,2 2,2"));
    let points = [[1.0, 1.0], [3.0, 3.0], [4.5, 4.5], [6.5, 6.5]];
    let holed = record(&[&format!("{drawn}{geocode}"), &polygon("6,6 6,8 8,8 8,6 6,6")]).0;
    assert_eq!(points.map(|at| covers(&holed, at)), [true, false, true, true]);
    let holed = &records(alert(&info("en", "A", &format!("{parameter}<area>{drawn}</area>")))).0[0];
    assert_eq!(points.map(|at| covers(holed, at)), [true, false, true, false]);
}

fn winds_around(ring: &[[f64; 2]], [y, x]: [f64; 2]) -> bool {
    let angle = |[lat, lon]: [f64; 2]| (lat - y).atan2(lon - x);
    let turn = |at: usize| (angle(ring[(at + 1) % ring.len()]) - angle(ring[at]) + 1.5 * TAU) % TAU - TAU / 2.0;
    (0..ring.len()).map(turn).sum::<f64>().abs() > 1.0
}

#[test]
fn random_rings_and_a_hole_cover_what_brute_force_says() {
    let mut random = StdRng::seed_from_u64(17);
    for round in 0..150 {
        let middle = [0.0, 180.0, -175.0][round % 3];
        // Whole degrees make edges that touch and overlap.
        let grain = if round % 5 == 0 { 1.0 } else { 1e4 };
        let mut point = || [random.random_range(-10.0..10.0), middle + random.random_range(-10.0..10.0_f64)];
        let rings =
            [9, 7, 5].map(|count| Vec::from_iter((0..count).map(|_| point().map(|it| (it * grain).round() / grain))));
        let wrapped = |[lat, lon]: [f64; 2]| [lat, (lon + 540.0) % 360.0 - 180.0];
        let [one, two, hole] = rings.each_ref().map(|ring| match round % 2 {
            0 => ring_text(ring),
            _ => ring_text(&Vec::from_iter(ring.iter().copied().map(wrapped))),
        });
        let frame = [[-11.0, middle - 11.0], [-11.0, middle + 11.0], [11.0, middle + 11.0], [11.0, middle - 11.0]];
        let union = record(&[&(polygon(&one) + &polygon(&two))]).0;
        let holed = record(&[&(polygon(&ring_text(&frame)) + &pair("geocode", "EXCLUDE_POLYGON", &hole))]).0;
        for at in (0..100).map(|_| point()) {
            let [in_one, in_two, in_hole] = rings.each_ref().map(|ring| winds_around(ring, at));
            assert_eq!(covers(&union, wrapped(at)), in_one || in_two, "{at:?} in {one} and {two}");
            assert_eq!(covers(&holed, wrapped(at)), !in_hole, "{at:?} in {hole}");
        }
    }
}

#[test]
fn a_circle_in_a_union_is_covered_from_outside() {
    let mut random = StdRng::seed_from_u64(17);
    for (lat, lon, km) in [
        (10.0, 20.0, 2.0),
        (-17.0, 179.9, 80.0),
        (88.0, 5.0, 500.0),
        (85.0, -170.0, 550.0),
        (-90.0, 0.0, 300.0),
        (20.0, 100.0, 8000.0),
    ] {
        let union = record(&[&format!("<circle>{lat},{lon} {km}</circle><circle>-40,-60 0</circle>")]).0;
        let circle = geo::Point::new(lon, f64::max(lat, -89.999_999));
        for _ in 0..300 {
            let bearing = random.random_range(0.0..360.0);
            for (share, is_covered) in [(0.3, true), (1.0, true), (1.011, false)] {
                let at = geo::Destination::destination(&geo::Haversine, circle, bearing, km * 1000.0 * share);
                assert_eq!(covers(&union, [at.y(), at.x()]), is_covered, "{at:?} for {lat},{lon} {km}");
            }
        }
    }
}

#[test]
fn a_long_coast_is_repaired() {
    let vertex = |at: u32| {
        let (angle, radius) = (f64::from(at) / 95_000.0 * TAU, 1.0 + 0.01 * (f64::from(at) / 50.0).sin());
        [50.0 + radius * angle.sin(), 180.0 + radius * angle.cos()]
    };
    let mut ring = Vec::from_iter((0..95_000).map(vertex));
    ring.swap(100, 200);
    let (coast, warnings) = record(&[&polygon(&ring_text(&ring))]);
    assert!(warnings.contains("crosses or touches"), "{warnings}");
    assert_eq!([[50.0, 179.1], [50.0, -179.1], [50.9, 179.1]].map(|at| covers(&coast, at)), [true, true, false]);
}

#[test]
fn a_scribble_is_refused_before_its_crossings_are_worked_out() {
    let mut random = StdRng::seed_from_u64(17);
    let ring = Vec::from_iter((0..5000).map(|_| [(); 2].map(|()| random.random_range(0.0..10.0))));
    assert!(refusal(with_areas(&[&polygon(&ring_text(&ring))])).contains("limit on the work"));
}

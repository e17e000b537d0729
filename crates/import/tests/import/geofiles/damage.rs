//! Whatever is done to a file, it is read or refused, and a loss is never silent.

use serde_json::json;
use waypost_import::geofiles::places::Options;

use super::{kml, squares, tracks, try_read, zipped};

#[test]
fn a_file_that_is_cut_anywhere_says_so() {
    for file in
        [squares(json!([{"id": "é"}, {"id": "b"}])).into_bytes(), kml::KML.into(), zipped(&[("doc.kml", kml::KML)])]
    {
        for end in 0..file.len() {
            let read = try_read(&[("", &file[..end])], &Options::default());
            assert!(read.is_err() || read.is_ok_and(|it| it.places.len() == 2 || !it.bad_rows.is_empty()), "{end}");
        }
    }
}

#[test]
fn a_changed_byte_never_gives_a_place_without_an_id_or_a_track_that_goes_back() {
    let table = "id,lat,lon,radius\né,1.5,2,3 m\n";
    for file in [&squares(json!([{"name": "é"}, {}])), kml::KML, table, &tracks::gpx("00:00 - 00:20 | 00:30")] {
        for (index, byte) in (0..file.len()).zip(b"\"<[9\xff\n,}&".iter().cycle()) {
            let mut bytes = file.as_bytes().to_vec();
            bytes[index] = *byte;
            let places = try_read(&[("", &bytes)], &Options::default()).unwrap_or_default().places;
            assert!(places.iter().all(|place| !place.id.is_empty()));
            let points = tracks::try_read(&bytes).map(|track| track.points).unwrap_or_default();
            assert!(points.is_sorted_by_key(|point| point.offset_ms));
        }
    }
}

use std::time::Duration;

use waypost_import::files::Source;
use waypost_import::geofiles::Error;
use waypost_import::geofiles::track::{self, Options, Track};

pub fn try_read(file: impl AsRef<[u8]>) -> Result<Track, Error> {
    let options = Options { interval: Duration::from_secs(5), max_pause: Duration::from_secs(7200), encoding: None };
    track::read(Source::Bytes(file.as_ref()), &options)
}

/// Segments are parted by `|`. A time is minutes and seconds, `-` for none, or else stands as written.
pub fn gpx(times: &str) -> String {
    let point = |time: &str| match time {
        "|" => "</trkseg></trk><trk><trkseg>".to_owned(),
        "-" => "<trkpt lat='1' lon='2'/>\n".to_owned(),
        _ if time.len() == 5 => format!("<trkpt lat='1' lon='2'><time>2020-01-01T10:{time}Z</time></trkpt>\n"),
        _ => format!("<trkpt lat='1' lon='2'><time>{time}</time></trkpt>\n"),
    };
    format!("<gpx><trk><trkseg>{}</trkseg></trk></gpx>", times.split(' ').map(point).collect::<String>())
}

#[test]
fn good_times_are_kept_and_the_others_estimated() {
    for (times, offsets_s, estimated) in [
        ("00:00 00:07 01:00", &[0, 7, 60][..], 0),
        ("- - -", &[0, 5, 10], 3),
        ("- 00:00 - noon 00:30 -", &[0, 5, 15, 25, 35, 40], 4),
        ("00:00 00:00 00:00", &[0, 5, 10], 3),
        ("00:00 00:00 00:02", &[0, 1, 2], 1),
        ("1901-12-13T20:45:52.207Z 1901-12-13T20:45:52.209Z", &[0, 5], 2),
        ("00:00 2099-01-01T00:00:00Z 00:20 00:30", &[0, 10, 20, 30], 1),
        ("10:00 10:10 00:00 10:30", &[0, 10, 20, 30], 1),
        ("00:00 2020-01-01T11:00:10+01:00 2020-01-01T10:00:20", &[0, 10, 20], 0),
        ("00:00 00:10 | 05:00 05:10", &[0, 10, 300, 310], 0),
        ("05:00 05:10 | 00:00 00:20", &[0, 10, 15, 35], 0),
        ("- - | | 00:00 00:20", &[0, 5, 10, 30], 2),
        ("00:00 2099-01-01T00:00:00Z", &[0, 7200], 0),
    ] {
        let track = try_read(gpx(times)).unwrap();
        let found: Vec<_> = track.points.iter().map(|point| point.offset_ms / 1000).collect();
        assert_eq!((found.as_slice(), track.estimated_times), (offsets_s, estimated), "{times}");
    }
}

#[test]
fn routes_are_played_only_if_there_is_no_track() {
    let route = "<wpt lat='9' lon='9'/><rte><rtept lat='3' lon='4'/><rtept lat='5' lon='6'/></rte>";
    let lats = |file: String| try_read(file).unwrap().points.iter().map(|point| point.lat).collect::<Vec<_>>();
    assert_eq!(lats(format!("<gpx>{route}<trk/></gpx>")), [3.0, 5.0]);
    assert_eq!(lats(gpx("-").replace("<trk>", &format!("{route}<trk>"))), [1.0]);
    assert!(matches!(try_read("<gpx><wpt lat='9' lon='9'/></gpx>"), Err(Error::NoTrack)));
    assert_eq!(try_read("<kml/>").unwrap_err().to_string(), "it is not GPX, GeoJSON or CSV");
}

#[test]
fn a_table_and_point_features_give_the_same_track_as_gpx() {
    let expected = try_read(
        "<gpx><trk><trkseg><trkpt lat='1.5' lon='-2'><time>2020-01-01T08:00:00Z</time><speed>3</speed></trkpt>\
         <trkpt lat='1.25' lon='-2'><time>2020-01-01T08:01:30Z</time></trkpt></trkseg></trk></gpx>",
    );
    let expected = expected.unwrap().points;
    for text in [
        "\u{feff}at,lat,lon,speed_mps\n2020-01-01T09:00:00+01:00,1.5,-2,3\n2020-01-01T09:01:30+01:00,1.25,-2,\n",
        "Latitude;Longitude;Time;speed_mps\r\n1,5;-2;2020-01-01 08:00;3\r\n1,25;-2;2020-01-01 08:01:30;\r\n;;;\r\n",
        r#"{"at": "2020-01-01T08:00:00Z", "lat": 1.5, "lon": -2, "speed_mps": 3}
{"at": "2020-01-01T08:01:30Z", "lat": 1.25, "lon": -2}"#,
        r#"{"type": "FeatureCollection", "features": [
            {"geometry": {"type": "Point", "coordinates": [-2, 1.5]}, "properties": {"at": "2020-01-01T08:00:00Z", "speed_mps": 3}},
            {"geometry": {"type": "Point", "coordinates": [-2, 1.25]}, "properties": {"time": "2020-01-01T08:01:30Z"}}]}"#,
    ] {
        let track = try_read(text).unwrap();
        assert_eq!((&track.points, track.estimated_times, track.bad_points.len()), (&expected, 0, 0), "{text}");
    }
}

#[test]
fn a_table_that_is_no_track_says_why() {
    for (text, cause) in [
        ("at,lat,lon\n", "no track"),
        (r#"{"type": "FeatureCollection", "features": []}"#, "no track"),
        ("id,name\n1,Ann\n", "line 2: the point has no `lat`"),
        ("lat,lon\n91,2\n", "line 2"),
        (r#"{"type": "Feature", "geometry": {"type": "LineString", "coordinates": [[1, 2], [3, 4]]}}"#, "not a Point"),
    ] {
        let error = try_read(text).unwrap_err().to_string();
        assert!(error.contains(cause), "{text}: {error}");
    }
}

#[test]
fn bad_points_are_named_and_the_rest_kept() {
    let track = try_read(
        "<gpx><trk><trkseg>\n<trkpt lat='1,5' lon='2'><extensions><x:speed>3.5</x:speed></extensions>\
         <course>90</course></trkpt>\n<trkpt lat='0' lon='0'/>\n<trkpt lon='2'/>\n<trkpt lat='91' lon='200'/>\n<trkpt",
    )
    .unwrap();
    let kept: Vec<_> = track.points.iter().map(|point| (point.lat, point.speed_mps, point.heading_deg)).collect();
    assert_eq!(kept, [(1.5, Some(3.5), Some(90.0))]);
    assert_eq!(track.bad_points.iter().map(|fault| fault.origin.line).collect::<Vec<_>>(), [3, 4, 5, 6]);
}

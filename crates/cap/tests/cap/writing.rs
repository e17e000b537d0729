use serde_json::json;
use waypost_cap::{OwnAlert, read_index, write, write_index};
use waypost_model::{AllClear, CapFeed, PlaceRecord, Priority, PublicationRow};

use super::samples::{row, shape};
use super::*;

fn feed() -> CapFeed {
    CapFeed { sender: "office@example.org".into(), name: Some("County".into()) }
}

/// With the first revision as an earlier one, unless this is the first.
fn written(row: &PublicationRow, places: &[PlaceRecord]) -> String {
    let earlier = Vec::from_iter((1..row.revision()).map(|revision| (revision, row.created_at)));
    write(&feed(), &OwnAlert { row, earlier, places: places.iter().collect() })
}

#[test]
fn elements_come_in_the_order_of_the_schema() {
    let document = written(&row(), &[]);
    let starts = document.split('<').filter(|tag| tag.starts_with(char::is_alphabetic));
    let names = Vec::from_iter(starts.filter_map(|tag| tag.split([' ', '>']).next())).join(" ");
    let expected = "alert identifier sender sent status msgType scope references info language category event \
        responseType urgency severity certainty eventCode valueName value effective onset expires senderName headline \
        description instruction web contact parameter valueName value parameter valueName value area areaDesc circle info";
    assert!(names.starts_with(expected), "{names}");
    assert!(document.contains("<sent>2030-01-01T01:00:00-00:00</sent>"), "{document}");
    assert!(document.contains("<identifier>1893456000000000-fire%2C+%3Ceast%3E+%26+west-2<"), "{document}");
}

#[test]
fn what_is_written_reads_back() {
    for priority in [None, Some(Priority::High), Some(Priority::Critical)] {
        let mut row = row();
        row.record.priority = priority;
        let (records, warnings) = records(written(&row, &[]));
        let [read] = &records[..] else { panic!("{records:?}") };
        let (title, attrs) = (Some("Fire & smoke < 2 km".into()), read.attrs.clone());
        assert_eq!((read, &*warnings), (&PublicationRecord { title, attrs, track: true, ..row.record }, ""));
    }
}

#[test]
fn an_update_and_a_cancel_refer_to_what_came_before() {
    let [first, second, third] = [1, 2, 3].map(|revision| {
        let mut row = row();
        let standing = row.standing.as_mut().unwrap();
        standing.revision = revision;
        standing.cancellation = (revision == 3).then(|| AllClear { title: Some("Over".into()), ..AllClear::default() });
        read(written(&row, &[])).unwrap().message.unwrap()
    });
    assert_eq!(
        [first.references, second.references, third.references],
        [vec![], vec![first.id], vec![first.id, second.id]]
    );
    let CapContent::Cancel(clear) = third.content else { panic!("it is no Cancel") };
    assert_eq!(Vec::from_iter(clear.all_texts()), ["Over"]);
}

#[test]
fn a_drill_is_an_exercise() {
    let mut row = row();
    row.record.drill = Some(true);
    assert_eq!(read(written(&row, &[])).unwrap().message, None);
}

#[test]
fn holes_and_corridors_keep_their_reach() {
    let square = |from: i32, to: i32| json!([[from, from], [to, from], [to, to], [from, to], [from, from]]);
    let holed = json!({"type": "MultiPolygon", "coordinates": [[square(0, 9), square(2, 7)], [square(6, 8)]]});
    let road = json!({"type": "LineString", "coordinates": [[175, 60], [179.9, 64], [179.9, 66]]});
    for (area, [west, south]) in [(shape(&holed, None), [-0.5, -0.5]), (shape(&road, Some(50_000.0)), [173.0, 58.0])] {
        let mut row = row();
        row.record.area.clone_from(&area);
        let (area, read) = (area.unwrap(), records(written(&row, &[])).0.remove(0));
        for step in 0..6400 {
            let lon = (west + f64::from(step % 80) * 0.123 + 180.0) % 360.0 - 180.0;
            let at = Point { lon, lat: south + f64::from(step / 80) * 0.123 };
            let is_covered = covers(&read, [at.lat, at.lon]);
            assert!(if is_covered { area.is_within(at, 2000.0) } else { !area.holds(at) }, "{at:?}");
        }
    }
}

#[test]
fn places_give_their_shapes_and_geocodes() {
    let mut row = row();
    let aliases = ["ZONE:2", "hall"].map(Id::from_static).into_iter().collect();
    let mut place = PlaceRecord { aliases, ..PlaceRecord::default() };
    let area = row.record.area.take();
    assert_eq!(records(written(&row, std::slice::from_ref(&place))).0[0].places, [Id::from_static("two")]);
    place.shape.clone_from(&area);
    assert_eq!(records(written(&row, &[place])).0[0].area, area);
}

#[test]
fn an_index_reads_back_and_changes_with_each_revision() {
    let url = "https://example.org/cap/fire?a=1&b=2";
    let [before, after] = [2, 3].map(|revision| {
        let mut row = row();
        row.standing.as_mut().unwrap().revision = revision;
        let index = write_index(&feed(), "https://example.org/cap", &[(url.to_owned(), &row)], Time(0));
        read_index(index.as_bytes(), "https://example.org/cap").unwrap().remove(0)
    });
    assert_eq!([&before.url, &after.url], [url; 2]);
    assert_ne!(before.version, after.version);
}

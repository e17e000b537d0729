use serde_json::json;

use super::{T0, post};
use crate::{support::Api, venue::Venue};

fn get(venue: &Venue, query: &str) {
    Api::anonymous(&venue.server).get(&format!("/phones/osmand?deviceid={}&{query}", venue.anns_token));
}

#[test]
fn the_query_and_the_form_are_merged() {
    let venue = Venue::open();
    let form = format!(
        "id={}&lat=1.5&timestamp={T0}&accuracy=7.0&speed=10.0&bearing=360&batt=80&ignition=1",
        venue.anns_token
    );
    assert_eq!(post(&Api::anonymous(&venue.server), "osmand?lon=2.5", form).status, 200);
    assert_eq!(
        venue.anns("location"),
        json!({"places": [], "lat": 1.5, "lon": 2.5, "accuracy_m": 7, "at": "2020-09-13T12:26:40Z"})
    );
    assert_eq!(venue.anns("context"), json!({"speed_mps": 5.144, "heading_deg": 0, "battery": 80, "ignition": true}));
}

#[test]
fn the_url_may_name_the_unit_of_speed() {
    let venue = Venue::open();
    for (unit, speed) in [("mps", json!(36)), ("kmh", json!(10)), ("mph", json!(16.093)), ("furlongs", json!(null))] {
        get(&venue, &format!("location=1.5,2.5&speed=36&heading=45.5&speed_unit={unit}"));
        let context = venue.anns("context");
        assert_eq!((&context["speed_mps"], &context["heading_deg"]), (&speed, &json!(45.5)));
    }
}

#[test]
fn json_has_its_speed_in_metres_a_second() {
    let venue = Venue::open();
    let coords = json!({"latitude": 1.5, "longitude": 2.5, "speed": 10, "heading": -1});
    let location = json!({"timestamp": "2020-09-13T12:26:40.000Z", "coords": coords, "is_moving": true, "battery": {"level": 0.57}});
    let body = json!({"device_id": venue.anns_token, "location": location});
    Api::anonymous(&venue.server).call("POST", "/phones/osmand", body);
    assert_eq!(
        venue.anns("location"),
        json!({"places": [], "lat": 1.5, "lon": 2.5, "accuracy_m": 0, "at": "2020-09-13T12:26:40Z"})
    );
    assert_eq!(venue.anns("context"), json!({"speed_mps": 10, "battery": 57}));
}

#[test]
fn a_heartbeat_an_invalid_fix_and_a_late_one_change_nothing() {
    let venue = Venue::open();
    get(&venue, &format!("lat=1&lon=2&speed=3&timestamp={T0}000"));
    let before = (venue.anns("location"), venue.anns("context"));
    for query in ["speed=9", "lat=&lon=", "lat=5&lon=6&valid=false", "lat=5&lon=6&timestamp=2020-09-13+12:26:39"] {
        get(&venue, query);
        assert_eq!((venue.anns("location"), venue.anns("context")), before, "{query}");
    }
    assert_eq!(venue.drops("osmand", "invalid_fix"), 1.0);
    for query in ["batt=50&ignition=false", "batt=-1", "batt=255&ignition=maybe"] {
        get(&venue, query);
        assert_eq!(venue.anns("context"), json!({"speed_mps": 1.543, "battery": 50, "ignition": false}), "{query}");
    }
    for query in ["lat=5", "lat=NaN&lon=6", "location=5"] {
        get(&venue, query);
    }
    assert_eq!(venue.drops("osmand", "bad_coordinates"), 3.0);
}

#[test]
fn the_strongest_known_access_point_names_the_place() {
    let venue = Venue::open();
    venue.put_aliased("far", "00:00:00:00:00:01");
    venue.put_aliased("near", "00:00:00:00:00:02");
    get(&venue, "wifi=00-00-00-00-00-01,-80&wifi=00-00-00-00-00-02,-60&wifi=00-00-00-00-00-03,-40");
    assert_eq!(venue.anns("location")["places"], json!(["near"]));
}

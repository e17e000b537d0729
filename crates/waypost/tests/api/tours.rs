//! Tours and their stops.

use serde_json::{Value, json};

use crate::venue::Venue;

#[test]
fn a_reader_gets_the_stops_that_she_may_read_and_a_number_names_one_work() {
    let mut venue = Venue::open();
    ["a", "b", "c"].into_iter().for_each(|id| venue.broadcast(id));
    let stops = json!([{"publication": "c", "number": 7}, {"publication": "a"}, {"publication": "b", "number": 8}]);
    venue.admin.call(
        "PUT",
        "/tours/t",
        json!({"title": "Tour", "stops": stops, "translations": {"fr": {"title": "Visite"}}}),
    );
    venue.admin.call("PATCH", "/publications/b", json!({"audience": {"users": []}}));
    venue.admin.call("PATCH", "/publications/c", json!({"translations": {"fr": {"title": "Cé"}}}));
    venue.ann.call("PUT", "/users/me/language", json!({"language": "fr"}));
    venue.restart();

    let tour = &venue.ann.list("/tours")[0];
    assert_eq!((&tour["stops"], &tour["reader_language"]), (&json!([stops[0], stops[1]]), &json!("fr")));
    let first = &venue.ann.get("/tours/t/stops")["items"][0];
    assert_eq!(json!([first["number"], first["item"]["title"]]), json!([7, "Cé"]));

    let other = |id, number| json!({"title": "Other", "stops": [{"publication": id, "number": number}]});
    assert_eq!(venue.admin.refusal("PUT", "/tours/u", other("a", 7)), "400 invalid_field /stops/0/number");
    assert_eq!(venue.admin.refusal("PUT", "/tours/u", other("none", 9)), "400 invalid_field /stops/0/publication");
    venue.admin.call("PUT", "/tours/u", other("c", 7));

    venue.admin.call("DELETE", "/publications/c", Value::Null);
    assert_eq!(venue.ann.get("/tours/u")["stops"], json!([]));
    venue.broadcast("c");
    assert_eq!(venue.ann.get("/tours/u")["stops"][0]["number"], 7);
}

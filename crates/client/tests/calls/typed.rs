//! The generated types and methods.

use futures_util::TryStreamExt;
use serde_json::json;
use waypost_client::Error;
use waypost_client::types::{Event, ListPlacesParams, News, PlaceFields};

use crate::scripted::{Scripted, answer};

#[tokio::test]
async fn what_a_newer_server_adds_is_no_error() {
    let at = "2030-01-01T00:00:00Z";
    let page = json!({"next": 2, "last_seq": 2, "read_seq": 0, "novel": 1, "notifications": [
        {"seq": 1, "order": 1, "at": at, "type": "occupancy", "event": "halved", "place": "a", "count": 2, "new": 1},
        {"seq": 2, "order": 2, "at": at, "type": "weather", "rain": true},
    ]});
    let told = Scripted::start([answer(200, &page)]).await.client.get_inbox("me").await.unwrap().notifications;
    assert!(matches!(&told[0].news, News::Occupancy(news) if news.event == Event::Unknown("halved".to_owned())));
    assert_eq!(told[1].news, News::Unknown(json!({"type": "weather", "rain": true})));
    assert_eq!(json!(told[1]), page["notifications"][1]);
}

#[tokio::test]
async fn a_pager_keeps_its_parameters_and_goes_on_past_an_empty_page() {
    let pages = [json!({"items": [], "cursor": "a"}), json!({"items": [{"id": "b"}], "cursor": null})];
    let server = Scripted::start(pages.map(|page| answer(200, page))).await;
    let pager = server.client.list_places_with(&ListPlacesParams::new().with_kind("a&b").with_lat(1.5));
    let ids = pager.with_page_size(7).into_stream().map_ok(|place| place.id);
    assert_eq!(tokio::spawn(ids.try_collect::<Vec<_>>()).await.unwrap().unwrap(), ["b"]);
    assert_eq!(server.asked()[1].uri, "/v1/spaces/zoo/places?kind=a%26b&lat=1.5&limit=7&cursor=a");
}

#[tokio::test]
async fn a_number_that_json_cannot_hold_is_refused_and_not_left_out() {
    let client = Scripted::start([answer(200, "{}"), answer(200, "{}")]).await.client;
    let error = client.put_place("hall", &PlaceFields::new().with_radius_m(f64::INFINITY)).await.unwrap_err();
    assert_eq!(error.to_string(), "cannot send the call: inf is not a finite number");
    let mut places = client.list_places_with(&ListPlacesParams::new().with_lat(f64::NAN));
    assert!(matches!(places.next().await, Err(Error::Unsendable(_))));
}

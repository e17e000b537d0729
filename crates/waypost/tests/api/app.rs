//! The settings of the visitor's app.

use serde_json::json;

use crate::support::{Api, photos, wait_until};
use crate::venue::Venue;

#[test]
fn anyone_reads_the_settings_and_a_missing_space_looks_like_one_with_none() {
    let mut venue = Venue::open();
    assert_eq!(Api::anonymous(&venue.server).get("/app"), json!({}));
    assert_eq!(Api::anonymous(&venue.server).below("/v1/spaces/nowhere").get("/app"), json!({}));
    let words = json!({"fr": {"nav.here": "Ici"}});
    let fields = json!({"name": "Harbour", "color": "#1D5C63", "languages": ["EN", "pt_br"], "screens": ["map"], "words": words});
    venue.admin.call("PUT", "/app", fields);
    venue.restart();
    let anyone = Api::anonymous(&venue.server);
    let saved = json!({"name": "Harbour", "color": "#1d5c63", "languages": ["en", "pt-BR"], "screens": ["map"], "words": words});
    assert_eq!(anyone.get("/app"), saved);
    assert_eq!(
        [&anyone.get("/app/manifest")["name"], &anyone.get("/app/manifest")["theme_color"]],
        ["Harbour", "#1d5c63"]
    );
    for (field, value) in
        [("color", json!("red;}")), ("name", json!(" ")), ("screens", json!([])), ("logo", json!("none"))]
    {
        assert_eq!(venue.admin.refusal("PATCH", "/app", json!({field: value})), format!("400 invalid_field /{field}"));
    }
}

#[test]
fn the_logo_is_the_callers_own_image_and_lapses_only_once_it_is_replaced() {
    let mut venue = Venue::open();
    let photo = photos::jpeg_with_gps(1);
    let [old, logo] = [(); 2].map(|()| venue.admin.upload(&photo));
    for other in [venue.ann.upload(&photo), venue.admin.upload(b"words")] {
        assert_eq!(venue.admin.refusal("PUT", "/app", json!({"logo": other})), "400 invalid_field /logo");
    }
    [&old, &logo].into_iter().for_each(|id| _ = venue.admin.call("PUT", "/app", json!({"logo": id})));
    venue.server.add_flags(&["--unlisted-attachment-s", "0.01"]);
    venue.restart();
    wait_until("the old logo has lapsed", || venue.admin.download(&format!("/attachments/{old}")).0.status == 404);
    let (answer, bytes) = Api::anonymous(&venue.server).download("/app/logo");
    assert_eq!((answer.header("content-type"), image::load_from_memory(&bytes).is_ok()), (Some("image/jpeg"), true));
}

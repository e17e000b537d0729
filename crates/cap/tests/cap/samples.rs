//! What the tests of the writer start from.

use serde_json::{Value, json};
use waypost_model::{Area, Language, PublicationKey, PublicationRow, PublicationTexts, Standing, Translations};

use super::*;

pub fn shape(geometry: &Value, radius_m: Option<f64>) -> Option<Area> {
    Some(Area(Shape::from_geojson(geometry, radius_m).expect("a shape")))
}

/// The second revision of an alert in English and French.
pub fn row() -> PublicationRow {
    let language = |tag| Language::parse(tag).expect("a tag");
    let french = PublicationTexts { title: Some("Feu".into()), text: Some("Partez".into()), attachments: None };
    let attrs = json!({
        "severity": "Minor", "certainty": "observed", "response_type": ["Evacuate", "Run"], "instruction": "Go north",
        "web": "https://example.org/a b?c[]=1", "contact": "112", "onset": "2030-01-01T03:00:00Z",
        "event_codes": {"SAME": "FRW"}, "parameters": {"block": ["a", "b"]},
    });
    let record = PublicationRecord {
        topics: vec![Id::from_static("alerts/fire")],
        title: Some("Fire & smoke\u{1}\u{ffff} < 2 km".into()),
        text: Some("It spreads.\n\nGo north".into()),
        translations: Some(Box::new(Translations {
            original: Some(language("en")),
            others: [(language("fr"), french)].into(),
        })),
        attrs: attrs.as_object().expect("an object").clone().into(),
        starts_at: Some(time("2030-01-01T02:00Z")),
        expires_at: Some(time("2030-01-02T00:00Z")),
        area: shape(&json!({"type": "Point", "coordinates": [20, 10]}), Some(2500.0)),
        ..PublicationRecord::default()
    };
    let standing = Standing {
        began: 1,
        revision: 2,
        revised_at: time("2030-01-01T01:00:00.5Z"),
        announced: 2,
        cancellation: None,
        is_from_cap: false,
    };
    PublicationRow {
        key: PublicationKey(1),
        id: Id::from_static("fire, <east> & west"),
        record,
        places: Vec::new(),
        source: None,
        created_at: time("2030-01-01T00:00Z"),
        first_live: None,
        was_conditional: false,
        made_at: None,
        first_live_at: None,
        ended: None,
        by_staff: Some(true),
        in_review: None,
        standing: Some(Box::new(standing)),
    }
}

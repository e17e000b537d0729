//! Tours and their stops.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use serde_with::skip_serializing_none;
use utoipa::ToSchema;
use waypost_engine::{Catalog, Viewer};
use waypost_model::{self as model, Code, Refusal, Time, TourRecord, TourRow, TourTexts};

use super::publication::{Item, ListedItem};
use crate::{
    common::{
        edit::Shown,
        json::nested_object,
        page::raw,
        values::{Language, Name, require_visible},
    },
    fields::translations,
};

const MAX_STOPS: usize = 200;

#[skip_serializing_none]
#[derive(Deserialize, Serialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct TourFields {
    #[schema(min_length = 1)]
    title: String,
    text: Option<String>,
    /// The language of `title` and `text`.
    language: Option<Language>,
    /// The title and text in other languages, by language tag.
    #[schema(value_type = Option<BTreeMap<String, TourTranslation>>)]
    translations: Option<BTreeMap<Language, TourTranslation>>,
    /// The stops, in order. A reader gets only those whose publications they may read.
    #[schema(max_items = 200)]
    stops: Vec<Stop>,
}

#[skip_serializing_none]
#[derive(Deserialize, Serialize, ToSchema)]
#[serde(deny_unknown_fields, remote = "Self")]
struct TourTranslation {
    title: Option<String>,
    text: Option<String>,
}

#[skip_serializing_none]
#[derive(Deserialize, Serialize, ToSchema)]
#[serde(deny_unknown_fields, remote = "Self")]
struct Stop {
    publication: Name,
    /// The number that a visitor keys in. It must name the same publication in all of a space's tours.
    number: Option<u32>,
}

nested_object!(TourTranslation);
nested_object!(Stop);

#[skip_serializing_none]
#[derive(Serialize, ToSchema)]
pub struct Tour {
    id: Name,
    #[serde(flatten)]
    fields: TourFields,
    /// The key in `translations` that suits the caller's language. Absent if the original does.
    reader_language: Option<Language>,
}

impl Shown for Tour {
    const VOLATILE: &[&str] = &["reader_language"];
}

impl TourFields {
    pub fn checked(self) -> Result<TourRecord, Refusal> {
        require_visible(&self.title, "title")?;
        if self.stops.len() > MAX_STOPS {
            return Err(
                Refusal::new(Code::OverLimit, format!("over the limit of {MAX_STOPS} stops in a tour")).at("/stops")
            );
        }
        let texts = |TourTranslation { title, text }| Ok(TourTexts { title, text });
        Ok(TourRecord {
            title: self.title,
            text: self.text,
            translations: translations::checked(self.language, self.translations, texts)?,
            stops: self
                .stops
                .into_iter()
                .map(|stop| model::Stop { publication: stop.publication.0, number: stop.number })
                .collect(),
        })
    }

    pub fn new<'a>(record: &TourRecord, stops: impl Iterator<Item = &'a model::Stop>) -> Self {
        let (all, show) = (record.translations.as_deref(), |texts: &TourTexts| TourTranslation {
            title: texts.title.clone(),
            text: texts.text.clone(),
        });
        Self {
            title: record.title.clone(),
            text: record.text.clone(),
            language: translations::original(all),
            translations: translations::others(all, show),
            stops: stops.map(|stop| Stop { publication: Name::from(&stop.publication), number: stop.number }).collect(),
        }
    }
}

impl Tour {
    pub fn new(catalog: &Catalog, viewer: Viewer<'_>, row: &TourRow, now: Time) -> Self {
        Self {
            id: Name::from(&row.id),
            fields: TourFields::new(&row.record, catalog.known_stops(viewer, row, now).map(|(stop, _)| stop)),
            reader_language: translations::best(row.record.translations.as_deref(), viewer),
        }
    }
}

#[derive(Serialize, ToSchema)]
pub struct TourStops {
    /// The stops, in order.
    items: Vec<TourStop>,
}

#[skip_serializing_none]
#[derive(Serialize, ToSchema)]
struct TourStop {
    number: Option<u32>,
    #[schema(value_type = Item)]
    item: Box<RawValue>,
}

impl TourStops {
    pub fn new(catalog: &Catalog, viewer: Viewer<'_>, row: &TourRow, now: Time) -> Self {
        let stops = catalog.known_stops(viewer, row, now);
        Self {
            items: stops
                .map(|(stop, each)| TourStop { number: stop.number, item: raw(&ListedItem::of(catalog, viewer, each)) })
                .collect(),
        }
    }
}

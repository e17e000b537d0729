//! The plain baseline: Waypost's own topics, filters and shapes, tried one after another.

use waypost_filter::Value;
use waypost_model::{Area, Name, PublicationRecord, Scope, Selection, SubscriptionKind};

use super::engine::{self, Engine};
use super::tally::Matcher;
use waypost_bench::filters::work::Item;

pub struct Scan(Vec<(Selection, Option<Area>)>);

impl Scan {
    pub fn of(engine: &Engine) -> Self {
        let filters = engine.rows.iter().filter_map(|row| {
            let SubscriptionKind::Content(selection) = &row.record.kind else { return None };
            let from = if let Scope::FromArea(area) = &row.record.scope { Some(area.clone()) } else { None };
            Some((Selection::clone(selection), from))
        });
        Self(filters.collect())
    }
}

impl Matcher for Scan {
    type Publication = PublicationRecord;
    type Found<'a> = Vec<u32>;

    fn prepare(&self, item: &Item) -> anyhow::Result<PublicationRecord> {
        engine::publication(item)
    }

    fn find(&self, record: &PublicationRecord) -> anyhow::Result<Vec<u32>> {
        let value = |name: &Name| match name {
            Name::Attribute(path) => record.attrs.at(path).map_or(Value::Null, Value::from),
            Name::PubTitle => record.title.as_deref().map_or(Value::Null, Value::from),
            _ => Value::Null,
        };
        let matching = (0..).zip(&self.0).filter(|(_, (selection, from))| {
            from.is_some() == record.area.is_some()
                && selection.topics.iter().any(|pattern| pattern.fits_any(&record.topics))
                && from.as_ref().zip(record.area.as_ref()).is_none_or(|(from, area)| from.touches(area))
                && selection.filter.as_ref().is_none_or(|filter| filter.holds(value))
        });
        Ok(matching.map(|(number, _)| number).collect())
    }

    fn numbers(&self, found: Vec<u32>) -> Vec<u32> {
        found
    }
}

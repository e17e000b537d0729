//! Tours, which staff make.

use std::sync::Arc;

use foldhash::HashMap;
use waypost_model::{Code, Id, Refusal, Row, TourRecord, TourRow};

use crate::{
    catalog::{Catalog, Viewer},
    command::Saved,
    rules::Rules,
    transaction::Transaction,
};

const MAX_TOURS: usize = 1000;

pub fn put(
    rules: &mut Rules,
    tx: &mut Transaction,
    viewer: Viewer<'_>,
    id: Id,
    record: TourRecord,
) -> Result<Saved<TourRow>, Refusal> {
    viewer.require_staff("save a tour")?;
    let old = rules.catalog().tours.get(&id).map(|old| old.key);
    if old.is_none() && rules.catalog().tours.size() >= MAX_TOURS {
        return Err(Refusal::new(Code::OverLimit, format!("over the limit of {MAX_TOURS} tours in a space")));
    }
    check_stops(rules.catalog(), &id, &record)?;
    let row = Arc::new(TourRow { key: old.unwrap_or_else(|| tx.new_key()), id, record });
    rules.store(tx, Row::Tour(row.clone()));
    Ok(Saved { row, created: old.is_none() })
}

fn check_stops(catalog: &Catalog, id: &Id, record: &TourRecord) -> Result<(), Refusal> {
    let others = catalog.tours.values().filter(|tour| tour.id != *id).flat_map(|tour| &tour.record.stops);
    let mut numbered = HashMap::from_iter(others.filter_map(|stop| Some((stop.number?, &stop.publication))));
    numbered.retain(|_, publication| catalog.publications.named(publication).is_some());
    for (index, stop) in record.stops.iter().enumerate() {
        if catalog.publications.named(&stop.publication).is_none() {
            let detail = format!("there is no publication `{}`", stop.publication);
            return Err(Refusal::invalid(format!("/stops/{index}/publication"), detail));
        }
        if let Some(number) = stop.number
            && let Some(other) = numbered.insert(number, &stop.publication).filter(|other| **other != stop.publication)
        {
            return Err(Refusal::invalid(
                format!("/stops/{index}/number"),
                format!("stop {number} is already `{other}`"),
            ));
        }
    }
    Ok(())
}

pub fn delete(rules: &mut Rules, tx: &mut Transaction, viewer: Viewer<'_>, id: &Id) -> Result<(), Refusal> {
    viewer.require_staff("delete a tour")?;
    let row = rules.catalog().find_tour(id)?.clone();
    rules.delete(tx, Row::Tour(row));
    Ok(())
}

//! What each selection matches in each place, so that the next subscriber who arrives there evaluates no filter.

use std::sync::Arc;

use foldhash::HashMap;
use waypost_model::{PlaceKey, PlaceRow, Priority, Reads, Select, Selection};

use super::selections::SelectionId;
use crate::{
    catalog::{Author, Catalog, FilterInputs, Publication, Summary, Tally, Viewer},
    inbox::Delivery,
    rules::PlaceContent,
};

/// The cache is emptied when it weighs more than this. A listed publication weighs 1.
const MAX_WEIGHT: usize = 2_000_000;
const ENTRY_WEIGHT: usize = 16;
const VALUE_WEIGHT: usize = 8;

/// What a selection finds in a place, as far as that is the same for every reader.
#[derive(Debug)]
pub struct Matched {
    /// In order of id.
    pub candidates: Vec<Arc<Publication>>,
    /// The candidates that are staff's. `None` if all are.
    of_staff: Option<Vec<Arc<Publication>>>,
    /// No audience, `when` or filter tells readers apart, so `for_everyone` is the whole answer.
    pub same_for_everyone: bool,
    pub for_everyone: Option<Delivery>,
    /// The selected values, if they are the same for everyone.
    pub tally: Tally,
    /// Some candidate waits in another place too, where a subscriber may already have had it.
    pub any_in_several_places: bool,
    /// Some candidate passes a subscription's schedule.
    pub any_critical: bool,
    /// What the candidates' own conditions read.
    pub reads: Reads,
}

impl Matched {
    /// `of_staff` are in order of id.
    fn new(
        catalog: &Catalog,
        place: &PlaceRow,
        selection: &Selection,
        of_staff: Vec<&Arc<Publication>>,
        of_members: Vec<&Arc<Publication>>,
    ) -> Arc<Self> {
        let anyone = FilterInputs::new(catalog, Viewer::Administrator);
        let only_staffs = (!of_members.is_empty()).then(|| of_staff.iter().copied().cloned().collect());
        let mut candidates = [of_staff, of_members].concat();
        if only_staffs.is_some() {
            candidates.sort_by_key(|each| &each.id);
        }
        let same_for_everyone = !Reads::of(&selection.filter).intersects(Reads::READER)
            && !Summary::differs_by_reader(&selection.select)
            && candidates.iter().all(|each| catalog.is_for_everyone(each) && each.record.when.is_none());
        let for_everyone = || Delivery::selecting(catalog, anyone.viewer, &selection.select, &place.id, &candidates);
        let tally = match (&selection.select, same_for_everyone) {
            (Select::Values(of, _), true) => Tally::of(of, candidates.iter().map(|each| anyone.about(each))),
            _ => Tally::default(),
        };
        Arc::new(Self {
            tally,
            of_staff: only_staffs,
            same_for_everyone,
            for_everyone: same_for_everyone.then(for_everyone).flatten(),
            any_in_several_places: candidates.iter().any(|each| each.places.len() > 1),
            any_critical: candidates.iter().any(|each| each.record.priority() == Priority::Critical),
            reads: Reads::of(candidates.iter().flat_map(|each| each.record.conditions())),
            candidates: candidates.into_iter().cloned().collect(),
        })
    }

    pub fn of_staff(&self) -> &[Arc<Publication>] {
        self.of_staff.as_ref().unwrap_or(&self.candidates)
    }

    fn weight(&self) -> usize {
        ENTRY_WEIGHT
            + self.candidates.len()
            + self.of_staff.as_ref().map_or(0, Vec::len)
            + VALUE_WEIGHT * self.tally.len()
    }
}

#[derive(Debug, Default)]
pub struct MatchCache {
    places: HashMap<PlaceKey, PlaceMatches>,
    weight: usize,
}

#[derive(Debug, Default)]
struct PlaceMatches {
    /// The version of staff's publications that all entries are right for.
    staff_version: u64,
    /// Each with the version of members' publications that it is right for, if any.
    entries: HashMap<SelectionId, (Arc<Matched>, Option<u64>)>,
}

impl MatchCache {
    /// Evaluates only what the cache lacks. A result that a spent budget has cut short is not kept, since other
    /// subscribers would find it there.
    pub fn find(
        &mut self,
        anyone: FilterInputs<'_>,
        place: &PlaceRow,
        waiting: &PlaceContent,
        (id, selection): &(SelectionId, Arc<Selection>),
    ) -> Arc<Matched> {
        let cached = self.places.get(&place.key).filter(|cached| cached.staff_version == waiting.staff_version());
        let known = match cached.and_then(|cached| cached.entries.get(id)).cloned() {
            Some((matched, version)) if version == Some(waiting.members_version()) => return matched,
            cached => cached.map(|(matched, _)| matched),
        };
        let overruns = || [Author::Staff, Author::Member].map(|author| Some(anyone.reader.account?.overruns(author)));
        // A standing publication counts in a summary, but is delivered by rules of its own.
        let counts = |each: &Publication| !each.is_standing() || selection.select != Select::Items;
        let (before, fits) =
            (overruns(), |each: &&Arc<Publication>| counts(each) && anyone.about(each).fits_anyone(selection));
        let of_members = Vec::from_iter(waiting.of_members().take_while(|_| overruns()[1] == before[1]).filter(fits));
        let catalog = anyone.catalog;
        let matched = match known {
            Some(known) if of_members.is_empty() && known.of_staff.is_none() => known,
            Some(known) => Matched::new(catalog, place, selection, known.of_staff().iter().collect(), of_members),
            None => Matched::new(catalog, place, selection, waiting.of_staff().filter(fits).collect(), of_members),
        };
        let after = overruns();
        if after[0] == before[0] {
            let members_version = (after == before).then_some(waiting.members_version());
            self.insert((place.key, waiting.staff_version()), *id, (matched.clone(), members_version));
        }
        matched
    }

    fn insert(&mut self, (place, staff_version): (PlaceKey, u64), id: SelectionId, entry: (Arc<Matched>, Option<u64>)) {
        if self.weight > MAX_WEIGHT {
            *self = Self::default();
        }
        let cached = self.places.entry(place).or_default();
        if std::mem::replace(&mut cached.staff_version, staff_version) != staff_version {
            self.weight -= std::mem::take(&mut cached.entries).values().map(|(old, _)| old.weight()).sum::<usize>();
        }
        self.weight += entry.0.weight();
        self.weight -= cached.entries.insert(id, entry).map_or(0, |(old, _)| old.weight());
    }
}

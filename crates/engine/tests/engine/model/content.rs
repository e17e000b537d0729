//! What a content subscription is due.

use std::collections::BTreeMap;

use waypost_model::{Select, Selection};

use super::{
    matching::reads_situation,
    telling::{Delivery, Memory, Telling, Turn},
    world::{Publication, Serial},
};
use crate::harness::{Answer, Event};

const MAX_LISTED: usize = 1000;

impl Turn<'_> {
    pub fn content(&self, selection: &Selection, memory: &mut Memory) -> Vec<Telling> {
        let world = self.after;
        let mut here = world.places_of(self.user);
        here.sort_by_key(|place| (world.depth(*place), &world.places[place].id));
        let mut due: BTreeMap<Option<Serial>, Vec<&Publication>> = BTreeMap::new();

        for publication in world.publications.values() {
            let stay = (self.subscription.serial, publication.serial);
            let met_in: Vec<Serial> = here.iter().copied().filter(|place| publication.places.contains(place)).collect();
            if met_in.is_empty() {
                memory.had.remove(&stay);
            }
            let known = world.known(self.user, &met_in);
            let under: Vec<Option<Serial>> = if selection.select != Select::Items {
                known.into_iter().filter(|place| self.arrives_in(*place)).map(Some).collect()
            } else if publication.places.is_empty() {
                Vec::from_iter((!memory.has_been_live.contains(&publication.serial)).then_some(None))
            } else {
                known.into_iter().take(1).filter(|_| !memory.had.contains(&stay)).map(Some).collect()
            };
            for place in under.into_iter().filter(|_| self.matches(selection, publication)) {
                due.entry(place).or_default().push(publication);
                memory.had.extend((selection.select == Select::Items && place.is_some()).then_some(stay));
            }
        }
        due.into_iter().filter_map(|(place, publications)| self.package(selection, place, publications)).collect()
    }

    fn matches(&self, selection: &Selection, publication: &Publication) -> bool {
        let world = self.after;
        world.in_audience(self.user, publication)
            && world.is_live(publication)
            && world.fits(selection, self.user, publication)
            && world.is_active(self.subscription)
    }

    /// Subscribing counts as an arrival.
    fn arrives_in(&self, place: Serial) -> bool {
        self.was_just_saved() || !self.was_in(self.user.serial, place)
    }

    fn package(&self, selection: &Selection, place: Option<Serial>, mut due: Vec<&Publication>) -> Option<Telling> {
        let world = self.after;
        let (id, depth) =
            (place.map(|place| world.places[&place].id.clone()), place.map_or(0, |place| world.depth(place)));
        match world.summary(&selection.select, self.user, &due) {
            Some(Answer::Count(count)) if count > 0 => Some(self.tell(depth, Event::Count { place: id?, count })),
            Some(Answer::Values(mut values)) if !values.is_empty() => {
                let total = values.len() as u64;
                values.truncate(MAX_LISTED);
                Some(self.tell(depth, Event::Values { place: id?, total, values }))
            }
            Some(_) => None,
            None => {
                due.sort_by_key(|publication| &publication.id);
                let items = due.iter().take(MAX_LISTED).map(|publication| publication.id.clone()).collect();
                let mut telling = self.tell(depth, Event::Items { place: id, total: due.len() as u64, items });
                let betrays_situation = selection.filter.as_ref().is_some_and(reads_situation);
                for publication in due.iter().filter(|publication| publication.record.track) {
                    telling.deliveries.push(Delivery { publication: publication.serial, place, betrays_situation });
                }
                Some(telling)
            }
        }
    }
}

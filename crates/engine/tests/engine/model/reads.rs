//! Calls that change nothing.

use std::collections::BTreeSet;

use waypost_engine::{Caller, Query};
use waypost_model::{Code, Id, PlaceSelector, Role};

use super::{
    Model, Outcome, found, require,
    telling::Receipt,
    world::{Publication, User, World},
};
use crate::harness::{Answer, Ask, Observed};

impl Model {
    pub(super) fn ask(&self, caller: Caller, ask: &Ask) -> Outcome {
        let (world, reader) = (&self.world, &*self.world.authenticate(caller)?);
        match ask {
            Ask::Query(query) => world.query(reader, query),
            Ask::Place(id) => {
                let parent = world.find_place(reader, id)?.record.parent.clone();
                Ok(Answer::Place { parent: parent.filter(|parent| world.find_place(reader, parent).is_ok()) })
            }
            Ask::Publication(id) => world.find_publication(reader, id).map(|_| Answer::Publication),
            Ask::Entity(attribute, value) => {
                found(world.entities.get(&(attribute.clone(), value.clone()))).map(Answer::attrs)
            }
            Ask::DeliveryReport(id) => self.delivery_report(reader, &*world.find_publication(reader, id)?),
        }
    }

    fn delivery_report(&self, reader: &User, publication: &Publication) -> Outcome {
        require(reader.manages(publication) && (reader.is_service() || !publication.had_policy), Code::Forbidden)?;
        require(publication.record.track, Code::NotTracked)?;
        let counted = self.memory.receipts.iter().filter(|receipt| {
            receipt.delivery.publication == publication.serial
                && self.world.users.contains_key(&receipt.user)
                && (reader.is_service() || witnessed(reader, publication, receipt))
        });
        let read = counted.clone().filter(|receipt| receipt.seq <= self.memory.inboxes[&receipt.user].read);
        let notified: BTreeSet<_> = counted.map(|receipt| receipt.user).collect();
        let read: BTreeSet<_> = read.map(|receipt| receipt.user).collect();
        Ok(Answer::DeliveryReport { notified: notified.len(), read: read.len() })
    }
}

/// Of those who saw a delivery, only the ones who might ask are noted. So someone who has become staff since counts
/// their own deliveries and those that anyone could see.
fn witnessed(reader: &User, publication: &Publication, receipt: &Receipt) -> bool {
    let then = &receipt.then;
    let saw = |reader: &User| {
        let sight = then.sight(reader, &then.users[&receipt.user]).unwrap_or_default();
        receipt.delivery.place.is_none_or(|place| sight.contains(&place))
    };
    let noted = then.users.get(&reader.serial).filter(|reader| {
        reader.record.role == Role::Staff || publication.author == Some(reader.serial) || reader.serial == receipt.user
    });
    !receipt.delivery.betrays_situation && (saw(&User::stranger()) || noted.is_some_and(|reader| saw(reader)))
}

impl World {
    pub fn locate(&self, reader: &User, id: &Id) -> Outcome {
        let user = found(self.user_named(id))?;
        let places = found(self.sight(reader, user).filter(|places| !places.is_empty()))?;
        Ok(Answer::Location {
            places: self.place_ids(places),
            fix_m: None,
            at_s: Observed::seconds(user.reported_at.unwrap()),
        })
    }

    pub fn occupants(&self, reader: &User, id: &Id) -> Outcome {
        let place = self.find_place(reader, id)?.serial;
        let seen = self.users.values().filter(|user| self.sight(reader, user).unwrap_or_default().contains(&place));
        let ids: BTreeSet<Id> = seen.map(|user| user.id.clone()).collect();
        Ok(Answer::Occupants(ids.into_iter().collect()))
    }

    fn query(&self, reader: &User, query: &Query) -> Outcome {
        let listed = match &query.at {
            PlaceSelector::Places(ids) => self.name_places(reader, ids, "/at/places")?,
            _ => Vec::new(),
        };
        let is_there = |publication: &Publication| {
            let lines = self.known(reader, &publication.places).into_iter().map(|place| self.line(place));
            let mut around = lines.flat_map(|line| self.known(reader, &line));
            query.at == PlaceSelector::Everywhere || around.any(|place| self.selects(&query.at, &listed, place))
        };
        let newest_first = self.publications.values().rev().map(|publication| &**publication);
        let hits: Vec<&Publication> = newest_first
            .filter(|each| self.is_live(each) && (reader.is_service() || self.in_audience(reader, each)))
            .filter(|each| is_there(each) && self.fits(&query.selection, reader, each))
            .collect();
        Ok(self.summary(&query.selection.select, reader, &hits).unwrap_or_else(|| {
            let ids: Vec<Id> = hits.iter().map(|hit| hit.id.clone()).collect();
            let pages =
                if ids.is_empty() { vec![Vec::new()] } else { ids.chunks(query.limit).map(Vec::from).collect() };
            Answer::Items { total: ids.len(), pages }
        }))
    }
}

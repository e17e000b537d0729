//! Saving and deleting publications and entities, and comments.

use std::{collections::BTreeSet, rc::Rc};

use waypost_engine::Target;
use waypost_model::{Attrs, Code, Id, PublicationRecord};

use super::{
    Model, Outcome,
    calls::saved,
    found, require, require_at,
    telling::Telling,
    world::{Publication, User, World},
};
use crate::harness::{Answer, Event, Saved};

impl Model {
    pub(super) fn save_publication(&mut self, caller: &User, target: Target, mut record: PublicationRecord) -> Outcome {
        let (Target::Named(id) | Target::Picked(id)) = target.clone();
        let old = self.world.publication_named(&id).cloned();
        if let Target::Named(_) = target {
            require(old.as_ref().map_or(!caller.is_member(), |old| caller.manages(old)), Code::Forbidden)?;
        }
        if old.as_ref().is_some_and(|old| old.record.anonymous && old.author != Some(caller.serial)) {
            record.anonymous |= !caller.is_service();
        }
        let policy = record.audience.policy.as_ref();
        require_at(!policy.is_some_and(super::matching::reads_situation), Code::InvalidFilter, "/audience/where")?;
        let places = self.world.name_places(caller, &record.places, "/places")?;
        for rule in self.world.settings.topic_rules.iter().filter(|rule| rule.topic.fits_any(&record.topics)) {
            require_at(!caller.is_member() || caller.is_in_any(&rule.groups), Code::Forbidden, "/topics")?;
        }
        self.check_quotas(caller, old.as_deref(), &record)?;

        let answer = saved(id.clone(), old.as_ref().map(|old| (&old.record, &old.places)), &(&record, &places));
        let started = record.starts_at.is_none_or(|starts_at| starts_at <= self.world.now);
        let had_policy = policy.is_some() || old.as_ref().is_some_and(|old| old.had_policy);
        let publication = match old {
            Some(old) => Publication { record, places, started, had_policy, ..Publication::clone(&old) },
            None => Publication {
                serial: self.new_serial(),
                id,
                record,
                places,
                author: (!caller.is_administrator()).then_some(caller.serial),
                published_in: Rc::new(self.world.clone()),
                started,
                had_policy,
                commenters: BTreeSet::new(),
            },
        };
        self.world.publications.insert(publication.serial, publication.into());
        Ok(answer)
    }

    fn check_quotas(&self, caller: &User, old: Option<&Publication>, record: &PublicationRecord) -> Outcome<()> {
        let own = || self.world.publications.values().filter(|each| each.author == Some(caller.serial));
        require(old.is_some() || caller.has_room(own().count(), self.quotas.publications), Code::QuotaExceeded)?;
        let expired = |record: &PublicationRecord| self.world.now.has_reached(record.expires_at);
        let adds_one = !expired(record) && old.is_none_or(|old| expired(&old.record));
        let unexpired = own().filter(|each| !expired(&each.record)).count();
        require(!adds_one || caller.has_room(unexpired, self.quotas.live_publications), Code::QuotaExceeded)
    }

    pub(super) fn delete_publication(&mut self, caller: &User, id: &Id) -> Outcome {
        let publication = self.world.find_publication(caller, id)?;
        require(caller.manages(&publication), Code::Forbidden)?;
        self.world.publications.remove(&publication.serial);
        Ok(Answer::Done)
    }

    pub(super) fn comment(&mut self, caller: &User, on: &Id, id: Id, text: &str) -> Outcome {
        let publication = self.world.find_publication(caller, on)?;
        let writer = (!caller.is_administrator()).then(|| caller.id.clone());
        let event = Event::Comment { publication: on.clone(), writer, text: text.to_owned() };
        let told = self.world.users.values().filter(|user| {
            let involved = publication.author == Some(user.serial) || publication.commenters.contains(&user.serial);
            involved && user.serial != caller.serial && self.world.may_read(user, &publication)
        });
        self.send(told.map(|user| Telling::new(user, None, 0, event.clone())).collect());
        self.world.publication_mut(publication.serial).commenters.insert(caller.serial);
        Ok(Answer::Saved(id, Saved::Created))
    }

    pub(super) fn put_entity(&mut self, caller: &User, name: (Id, Id), attrs: Attrs) -> Outcome {
        require(!caller.is_member(), Code::Forbidden)?;
        Ok(saved(name.1.clone(), self.world.entities.insert(name, attrs.clone()), &attrs))
    }

    pub(super) fn delete_entity(&mut self, caller: &User, name: &(Id, Id)) -> Outcome {
        require(!caller.is_member(), Code::Forbidden)?;
        found(self.world.entities.remove(name)).map(|_| Answer::Done)
    }
}

impl World {
    pub fn find_publication(&self, reader: &User, id: &Id) -> Outcome<Rc<Publication>> {
        found(self.publication_named(id).filter(|publication| self.may_read(reader, publication)).cloned())
    }

    pub fn may_read(&self, reader: &User, publication: &Publication) -> bool {
        reader.manages(publication) || (publication.started && self.in_audience(reader, publication))
    }
}

impl User {
    pub fn manages(&self, publication: &Publication) -> bool {
        !self.is_member() || publication.author == Some(self.serial)
    }
}

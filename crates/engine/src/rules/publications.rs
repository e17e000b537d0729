//! A publication's life: saved, live, expired, deleted.

use std::sync::Arc;

use waypost_model::{Code, GraveRow, Id, PublicationKey, PublicationRecord, PublicationRow, Refusal, Row, RowKey};

use crate::{Publication, Reply, Space, Target, Viewer, state::Timer};

impl Space {
    /// An edit keeps the first author, with where they then were.
    pub(crate) fn save_publication(
        &mut self,
        viewer: Viewer<'_>,
        target: Target,
        mut record: PublicationRecord,
    ) -> Result<Reply, Refusal> {
        let (id, old) = match target {
            Target::Named(id) => {
                let old = self.catalog.publications.named(&id).cloned();
                if !old.as_ref().is_some_and(|old| viewer.manages(old)) {
                    viewer.require_staff("PUT a publication that is not their own; a member makes one by POST")?;
                }
                (id, old)
            }
            Target::Picked(id) => (id, None),
        };
        // Staff are not shown the author, and must not be able to show them.
        record.anonymous |= old
            .as_ref()
            .is_some_and(|old| old.record.anonymous && !viewer.is_service() && viewer.key() != old.author());
        check_policy(&record)?;
        let places = self.catalog.resolve_places(viewer, &record.places, "/places")?;
        self.check_topic_rules(viewer, &record)?;
        if let Some(old) = old.as_ref().filter(|old| old.record == record && old.places == places) {
            return Ok(Reply::Publication { publication: old.clone(), created: false });
        }
        self.check_publication_quotas(viewer, old.as_deref(), &record)?;

        let was_conditional = record.audience.policy.is_some() || old.as_ref().is_some_and(|old| old.was_conditional);
        let (key, source, created_at, was_live) = match &old {
            Some(old) => (old.key, old.source.clone(), old.created_at, old.was_live),
            None => {
                let source = viewer.user().map(|author| self.catalog.source_of(author, self.visits(author.key)));
                (self.journal.new_publication_key(), source, self.journal.order(), false)
            }
        };
        let row = PublicationRow { key, id, record, places, source, created_at, was_live, was_conditional };
        let publication = self.store_publication(old.as_deref(), row);
        Ok(Reply::Publication { publication, created: old.is_none() })
    }

    /// Every rule that fits one of the topics must admit a member.
    fn check_topic_rules(&self, viewer: Viewer<'_>, record: &PublicationRecord) -> Result<(), Refusal> {
        let Some(member) = viewer.user().filter(|_| !viewer.is_staff()) else { return Ok(()) };
        let mut rules = self.catalog.space.record.topic_rules.iter();
        match rules.find(|rule| rule.topic.fits_any(&record.topics) && !rule.groups.overlaps(&member.record.groups)) {
            Some(rule) => {
                let detail = format!("only staff and some groups may publish to `{}`", rule.topic.as_id());
                Err(Refusal::forbidden(detail).at("/topics"))
            }
            None => Ok(()),
        }
    }

    fn check_publication_quotas(
        &self,
        viewer: Viewer<'_>,
        old: Option<&Publication>,
        record: &PublicationRecord,
    ) -> Result<(), Refusal> {
        let Some(member) = viewer.key().filter(|_| !viewer.is_staff()) else { return Ok(()) };
        let kept = self.authored.count(&member);
        if old.is_none() {
            viewer.check_quota("publications, expired ones included,", kept, self.quotas.publications)?;
        }
        let unexpired = |record: &PublicationRecord| !self.now.has_reached(record.expires_at);
        let adds_one = unexpired(record) && !old.is_some_and(|old| unexpired(&old.record));
        if adds_one && kept >= self.quotas.live_publications {
            let theirs = self.authored.of(&member).filter_map(|key| self.catalog.publications.get(key));
            let live = theirs.filter(|publication| unexpired(&publication.record)).count();
            viewer.check_quota("live publications", live, self.quotas.live_publications)?;
        }
        Ok(())
    }

    /// Stores a version, and delivers it to those whom it now matches.
    fn store_publication(&mut self, old: Option<&Publication>, mut row: PublicationRow) -> Arc<Publication> {
        let is_live = row.record.is_live(self.now);
        let first_live = is_live && !row.was_live;
        row.was_live |= is_live;
        let publication = Publication::new(Arc::new(row));
        self.journal.put(Row::Publication(publication.row.clone()));
        if let Some(old) = old {
            self.unindex_publication(old);
        }
        self.index_publication(publication.clone());
        if let Some(old) = old.filter(|old| old.places != publication.places) {
            self.move_stays(old, &publication.places);
        }
        if is_live && !publication.record.places.is_empty() {
            self.offer(&publication, first_live);
        } else if first_live {
            self.broadcast(&publication);
        }
        publication
    }

    pub(crate) fn start_publication(&mut self, key: PublicationKey) {
        let Some(old) = self.catalog.publications.get(key).cloned() else { return };
        if old.was_live || !old.record.is_live(self.now) {
            // Its row stays as it is. So a start that a restart fires again stores nothing.
            self.index_publication(old.clone());
            if old.record.is_live(self.now) {
                self.offer(&old, false);
            }
        } else {
            self.store_publication(Some(&old), PublicationRow::clone(&old));
        }
    }

    pub(crate) fn expire_publication(&mut self, key: PublicationKey) {
        if let Some(publication) = self.catalog.publications.get(key).cloned() {
            self.stop_waiting(&publication);
        }
    }

    pub(crate) fn delete_publication(&mut self, viewer: Viewer<'_>, id: &Id) -> Result<Reply, Refusal> {
        let publication = self.catalog.find_publication(viewer, id, self.now)?;
        if !viewer.manages(publication) {
            return Err(Refusal::forbidden("only its author and staff may delete a publication"));
        }
        self.remove_publication(publication.key);
        Ok(Reply::Done)
    }

    /// The store drops its comments and receipts once it finds it gone.
    pub(crate) fn remove_publication(&mut self, key: PublicationKey) {
        let Some(publication) = self.catalog.publications.get(key).cloned() else { return };
        self.unindex_publication(&publication);
        self.move_stays(&publication, &[]);
        for commenter in self.commenters.take(&key) {
            self.remove_commenter(key, commenter);
        }
        self.catalog.publications.remove(key, &publication.id);
        self.journal.delete(RowKey::Publication(key));

        let grave = Arc::new(GraveRow { key, id: publication.id.clone(), deleted_at: self.now });
        self.journal.put(Row::Grave(grave.clone()));
        self.catalog.graves.insert_mut(key, grave);
        self.arm_tidy();
    }

    pub(crate) fn index_publication(&mut self, publication: Arc<Publication>) {
        let (key, record, now) = (publication.key, &publication.record, self.now);
        if record.is_live(now) {
            for place in &publication.places {
                if let Some(site) = self.sites.get_mut(place) {
                    site.waiting.insert(publication.id.clone(), publication.clone());
                    self.matches.forget(*place);
                }
            }
        }
        self.timers.set(record.starts_at.filter(|time| *time > now), Timer::PublicationStarts(key));
        self.timers.set(record.expires_at.filter(|time| *time > now), Timer::PublicationExpires(key));
        if let Some(author) = publication.author() {
            self.authored.add(author, key);
        }
        if publication.places.len() > 1 {
            self.spanning.insert(key);
        }
        if record.audience.policy.as_ref().is_some_and(|policy| policy.reads().sight) {
            self.sight_policies.insert(key);
        }
        self.catalog.publications.put(key, &publication.id.clone(), publication);
    }

    fn unindex_publication(&mut self, publication: &Publication) {
        let key = publication.key;
        self.stop_waiting(publication);
        self.timers.cancel(publication.record.starts_at, Timer::PublicationStarts(key));
        self.timers.cancel(publication.record.expires_at, Timer::PublicationExpires(key));
        if let Some(author) = publication.author() {
            self.authored.remove(&author, key);
        }
        self.spanning.remove(&key);
        self.sight_policies.remove(&key);
    }

    pub(crate) fn stop_waiting(&mut self, publication: &Publication) {
        for place in &publication.places {
            if let Some(site) = self.sites.get_mut(place)
                && site.waiting.remove(&publication.id).is_some()
            {
                self.matches.forget(*place);
            }
        }
    }
}

/// A user chooses where they say they are, so a policy that read it would keep no one out.
fn check_policy(record: &PublicationRecord) -> Result<(), Refusal> {
    if record.audience.policy.as_ref().is_some_and(|policy| policy.reads().whereabouts) {
        let detail = "a policy may not use `me.places` or `me.place_kinds`, which users control";
        return Err(Refusal::new(Code::InvalidFilter, detail).at("/audience/where"));
    }
    Ok(())
}

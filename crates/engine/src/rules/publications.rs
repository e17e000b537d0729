//! Saving and deleting publications.

use std::sync::Arc;

use waypost_model::{
    Code, Id, PublicationKey, PublicationRecord, PublicationRow, Reads, Refusal, Row, RowKey, TombstoneRow,
    UpdateEvent, UserKey,
};

use crate::{Publication, Reply, Space, Target, Viewer, quotas::check_overlap};

impl Space {
    /// An edit keeps the first author, with where they then were.
    pub(crate) fn save_publication(
        &mut self,
        viewer: Viewer<'_>,
        target: Target,
        mut record: PublicationRecord,
        recipients: &[UserKey],
        keeps_places: bool,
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
        self.check_publication_sizes(viewer, old.as_deref(), &record)?;
        let places = match &old {
            Some(old) if keeps_places && old.record.places == record.places => old.places.clone(),
            _ => self.catalog.resolve_places(viewer, &record.places, "/places")?,
        };
        self.check_topic_rules(viewer, &record)?;
        self.check_attachments(viewer, &record.attachments, old.as_deref())?;
        if let Some(old) = old.as_ref().filter(|old| {
            old.record == record && old.places == places && old.ended.is_none() && !self.catalog.is_held(old)
        }) {
            return Ok(Reply::Publication { publication: old.clone(), created: false });
        }
        self.check_publication_quotas(viewer, old.as_deref(), &record)?;
        let source = match &old {
            Some(old) => old.source.clone(),
            None => viewer.user().map(|author| self.catalog.source_of(author, &self.visitors[&author.key].position)),
        };
        let replaced = old.as_ref().map(|old| RowKey::Publication(old.key));
        self.check_room(viewer, replaced, record.footprint(source.as_ref()))?;

        let was_conditional =
            record.conditions().next().is_some() || old.as_ref().is_some_and(|old| old.was_conditional);
        let (key, created_at, first_live) = match &old {
            Some(old) => (old.key, old.created_at, old.first_live),
            None => (self.journal.new_publication_key(), self.journal.order(), None),
        };
        let by_staff = Some(viewer.is_staff());
        let made_at = old.as_ref().map_or(Some(self.now), |old| old.made_at);
        let row = PublicationRow {
            key,
            first_live_at: old.as_ref().and_then(|old| old.first_live_at),
            ended: None,
            made_at,
            id,
            record,
            places,
            source,
            created_at,
            first_live,
            was_conditional,
            by_staff,
        };
        let publication = self.store_publication(old.as_deref(), row);
        self.draft_updates(&publication, UpdateEvent::Changed, recipients);
        Ok(Reply::Publication { publication, created: old.is_none() })
    }

    /// What an edit leaves as it was is taken, so that an older publication can still be changed.
    fn check_publication_sizes(
        &self,
        viewer: Viewer<'_>,
        old: Option<&Publication>,
        record: &PublicationRecord,
    ) -> Result<(), Refusal> {
        let was = old.map(|old| &old.record);
        if was.is_none_or(|was| (&was.title, &was.text) != (&record.title, &record.text)) {
            self.check_text(viewer, [&record.title, &record.text].into_iter().flatten().map(String::len).sum())?;
        }
        self.check_authors_condition(viewer, record.audience.policy.as_ref(), "/audience/where")?;
        self.check_authors_condition(viewer, record.when.as_ref(), "/when")?;
        if was.is_none_or(|was| was.area != record.area) {
            self.check_shape(viewer, record.area.as_ref(), "/area/geometry")?;
        }
        if was.is_none_or(|was| (&was.area, was.expires_at) != (&record.area, record.expires_at)) {
            check_overlap(viewer, &self.maps.areas, old.map(|old| old.key), record.area.as_ref(), "/area")?;
        }
        Ok(())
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
    pub(crate) fn store_publication(&mut self, old: Option<&Publication>, mut row: PublicationRow) -> Arc<Publication> {
        let is_live = self.catalog.is_live(&row, self.now);
        let is_news = is_live && row.first_live.is_none();
        if is_news {
            (row.first_live, row.first_live_at) = (Some(self.journal.order()), Some(self.now));
        }
        let publication = Publication::new(Arc::new(row));
        self.journal.put(Row::Publication(publication.row.clone()));
        if let Some(old) = old {
            self.unindex_publication(old);
            self.release_attachments(old, &publication.record.attachments);
        }
        self.list_attachments(publication.key, &publication.record.attachments);
        self.index_publication(publication.clone());
        self.follow_publication(publication.key, old);
        if is_live {
            self.offer(&publication);
        }
        if is_news {
            self.broadcast(&publication);
        }
        publication
    }

    pub(crate) fn delete_publication(
        &mut self,
        viewer: Viewer<'_>,
        id: &Id,
        recipients: &[UserKey],
    ) -> Result<Reply, Refusal> {
        let publication = self.catalog.find_publication(viewer, id, self.now)?.clone();
        if !viewer.manages(&publication) {
            return Err(Refusal::forbidden("only its author and staff may delete a publication"));
        }
        self.draft_updates(&publication, UpdateEvent::Cancelled, recipients);
        self.remove_publication(publication.key);
        Ok(Reply::Done)
    }

    /// The store drops its comments and receipts once it finds it gone.
    pub(crate) fn remove_publication(&mut self, key: PublicationKey) {
        let Some(publication) = self.catalog.publications.get(key).cloned() else { return };
        self.unindex_publication(&publication);
        self.release_attachments(&publication, &[]);
        self.forget_repeats_of(key);
        self.remove_ratings_of(key);
        for commenter in self.commenters.take(&key) {
            self.remove_commenter(key, commenter);
        }
        self.catalog.publications.remove(key, &publication.id);
        self.journal.delete(RowKey::Publication(key));
        self.follow_publication(key, Some(&publication));

        let tombstone = Arc::new(TombstoneRow {
            key,
            id: publication.id.clone(),
            deleted_at: self.stamp(),
            author: self.catalog.member_author(&publication),
        });
        self.journal.put(Row::Tombstone(tombstone.clone()));
        self.catalog.tombstones.insert_mut(key, tombstone);
        self.arm_tidy();
    }
}

/// A user chooses where they say they are, so a policy that read it would keep no one out.
fn check_policy(record: &PublicationRecord) -> Result<(), Refusal> {
    if Reads::of(&record.audience.policy).intersects(Reads::SITUATION) {
        let detail = "a policy may not read a place or a context, which users control";
        return Err(Refusal::new(Code::InvalidFilter, detail).at("/audience/where"));
    }
    Ok(())
}

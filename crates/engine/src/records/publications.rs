//! Saving and deleting publications, and what happens when one becomes live or ceases to be.

use std::sync::Arc;

use waypost_model::{
    Code, Id, PublicationKey, PublicationRecord, PublicationRow, Reads, Refusal, Row, RowKey, Time, Titles,
    TombstoneRow, UpdateEvent, UserKey,
};

use super::{Editor, arm_cleanup, attachments, moderation, standing, topics, updates::Update};
use crate::{
    catalog::{Publication, Viewer},
    command::{FromDisk, Saved, Target},
    rules::{Rules, check_overlap},
    subscriptions::Event,
};

/// How a publication is saved.
#[derive(Clone, Copy)]
pub struct Save<'a> {
    /// Tell those who got it. A rise in its priority does so anyway.
    pub notify: bool,
    /// It has the publication's deliveries, if [`Save::needs_deliveries`].
    pub disk: &'a FromDisk,
    pub keeps_places: bool,
    pub is_from_cap: bool,
}

impl<'a> Save<'a> {
    pub fn quiet(disk: &'a FromDisk) -> Self {
        Self { notify: false, disk, keeps_places: false, is_from_cap: false }
    }

    pub fn needs_deliveries(old: &Publication, new: &PublicationRecord, notify: bool) -> bool {
        notify || new.priority() > old.record.priority() || (new.asks_to_stand() && !old.is_standing())
    }
}

impl Editor<'_> {
    /// An edit keeps the first author, and where they then were.
    pub fn save_publication(
        &mut self,
        viewer: Viewer<'_>,
        target: Target,
        mut record: PublicationRecord,
        Save { notify, disk, keeps_places, is_from_cap }: Save<'_>,
    ) -> Result<Saved<Publication>, Refusal> {
        let (rules, catalog, now) = (&*self.rules, self.rules.catalog(), self.tx.now());
        let (id, old) = match target {
            Target::Named(id) => {
                let old = catalog.publications.named(&id).cloned();
                if !old.as_ref().is_some_and(|old| viewer.manages(old)) {
                    viewer.require_staff("PUT a publication that is not their own; a member makes one by POST")?;
                }
                (id, old)
            }
            Target::Picked(id) => (id, None),
        };
        // Staff are not shown an anonymous author, and must not be able to reveal one by an edit.
        record.anonymous |= old
            .as_ref()
            .is_some_and(|old| old.record.anonymous && !viewer.is_service() && viewer.key() != old.author());
        standing::check(rules, viewer, old.as_deref(), &mut record)?;
        check_policy(&record)?;
        check_sizes(rules, viewer, old.as_deref(), &record)?;
        let places = match &old {
            Some(old) if keeps_places && old.record.places == record.places => old.places.clone(),
            _ => catalog.resolve_places(viewer, &record.places, "/places")?,
        };
        topics::check_rules(rules.settings(), viewer, &record)?;
        attachments::check_listed(catalog, viewer, &record, old.as_deref())?;
        let is_unchanged = |old: &&Arc<Publication>| {
            old.record == record
                && old.places == places
                && old.ended.is_none()
                && !catalog.is_held(old)
                && old.is_standing() == record.asks_to_stand()
                && !(notify && old.standing.as_ref().is_some_and(|each| each.announced < each.revision && record.track))
        };
        if let Some(old) = old.as_ref().filter(is_unchanged) {
            return Ok(Saved { row: old.clone(), created: false });
        }
        check_counts(rules, viewer, old.as_deref(), &record, now)?;
        let is_public = moderation::is_public(&record.audience.listing, viewer.user());
        let in_review = moderation::needs_review(rules.settings(), viewer, is_public)?.then_some(true);
        let source = match &old {
            Some(old) => old.source.clone(),
            None => {
                viewer.user().map(|author| catalog.source_of(author, self.partition.users()[author.key].position()))
            }
        };
        // A standing publication keeps the version that this one replaces.
        let replaced = old.as_ref().filter(|old| !old.is_standing()).map(|old| RowKey::Publication(old.key));
        rules.check_room(viewer, replaced, record.footprint(source.as_ref()))?;

        let was_conditional =
            record.conditions().next().is_some() || old.as_ref().is_some_and(|old| old.was_conditional);
        let (key, created_at, made_at, first_live, first_live_at) = match &old {
            Some(old) => (old.key, old.created_at, old.made_at, old.first_live, old.first_live_at),
            None => (self.tx.new_publication_key(), self.tx.order(), Some(now), None, None),
        };
        let mut row = PublicationRow {
            key,
            id,
            record,
            places,
            source,
            created_at,
            made_at,
            first_live,
            first_live_at,
            ended: None,
            was_conditional,
            by_staff: Some(viewer.is_staff()),
            in_review,
            standing: None,
        };
        let (earlier_priority, deliveries) = (old.as_ref().map(|old| old.record.priority()), disk.deliveries_of(key));
        let has_risen = earlier_priority.is_some_and(|earlier| earlier < row.record.priority());
        let mut is_announced = notify || has_risen;
        if row.record.asks_to_stand() {
            is_announced = self.revise(old.as_deref(), &mut row, notify, deliveries);
            row.standing.iter_mut().for_each(|standing| standing.is_from_cap |= is_from_cap);
        }
        let publication = self.store_publication(old.as_deref(), row);
        if let Some(earlier_priority) = earlier_priority.filter(|_| is_announced) {
            self.notify_recipients(
                &publication,
                Update { viewer, event: UpdateEvent::Changed, earlier_priority, deliveries },
            );
        }
        Ok(Saved { row: publication, created: old.is_none() })
    }

    /// Stores a version, and delivers it to those whom it now matches.
    pub(super) fn store_publication(&mut self, old: Option<&Publication>, mut row: PublicationRow) -> Arc<Publication> {
        let (key, is_live) = (row.key, self.catalog().is_live(&row, self.tx.now()));
        let is_first_time = is_live && row.first_live.is_none();
        if is_first_time {
            (row.first_live, row.first_live_at) = (Some(self.tx.order()), Some(self.tx.now()));
        }
        self.rules.store(self.tx, Row::Publication(Arc::new(row)));
        if let Some(old) = old {
            attachments::release(self.rules, self.tx, old.record.all_attachments());
        }
        let publication = self.catalog().publications[key].clone();
        self.partition.publication_changed(self.rules, self.tx, key, old);
        if is_live {
            self.partition.publish(self.rules, self.tx, &publication, is_first_time);
        }
        publication
    }

    pub fn delete_publication(&mut self, viewer: Viewer<'_>, id: &Id, disk: &FromDisk) -> Result<(), Refusal> {
        let publication = self.catalog().find_publication(viewer, id, self.tx.now())?.clone();
        if !viewer.manages(&publication) {
            return Err(Refusal::forbidden("only its author and staff may delete a publication"));
        }
        // The recipients of a cancelled publication have been told already.
        let deliveries = if publication.cancellation().is_none() { disk.deliveries_of(publication.key) } else { &[] };
        let (event, earlier_priority) = (UpdateEvent::Cancelled, publication.record.priority());
        self.notify_recipients(&publication, Update { viewer, event, earlier_priority, deliveries });
        let is_announced = !deliveries.is_empty() || publication.cancellation().is_some();
        let is_named = is_announced && self.catalog().member_author(&publication).is_none();
        self.replace_with_tombstone(publication.key, publication.record.titles().filter(|_| is_named));
        Ok(())
    }

    pub(super) fn remove_publication(&mut self, key: PublicationKey) {
        self.replace_with_tombstone(key, None);
    }

    /// The store drops the publication's comments and receipts once it finds the publication gone.
    fn replace_with_tombstone(&mut self, key: PublicationKey, titles: Option<Titles>) {
        let publication = self.catalog().publications[key].clone();
        self.remove_revisions(key);
        self.partition.inbox_mut().repeats.remove_publication(self.tx, key);
        self.records.ratings.remove_publication(self.rules, self.tx, key);
        self.records.comments.remove_publication(self.tx, key);
        self.records.flags.remove_publication(self.rules, self.tx, key);
        self.rules.delete(self.tx, Row::Publication(publication.row.clone()));
        attachments::release(self.rules, self.tx, publication.record.all_attachments());
        self.partition.publication_changed(self.rules, self.tx, key, Some(&publication));

        let (deleted_at, author) =
            (self.rules.timeline().stamp(self.tx.now()), self.catalog().member_author(&publication));
        let tombstone =
            TombstoneRow { key, id: publication.id.clone(), deleted_at, author, titles: titles.map(Box::new) };
        self.rules.store(self.tx, Row::Tombstone(Arc::new(tombstone)));
        arm_cleanup(self.tx);
    }

    /// Handles a time at which the publication may have become live, or ceased to be.
    pub(super) fn update_liveness(&mut self, key: PublicationKey) {
        let publication = self.catalog().publications[key].clone();
        self.partition.set_cause(self.rules, self.tx, self.rules.catalog().member_author(&publication));
        let is_live = self.catalog().is_live(&publication, self.tx.now());
        if is_live && publication.first_live.is_none() {
            self.store_publication(Some(&publication), PublicationRow::clone(&publication));
            return;
        }
        // The row stays as it is, so nothing is stored when a restart does this again.
        self.rules.reindex_publication(self.tx, &publication);
        if is_live {
            self.partition.publish(self.rules, self.tx, &publication, false);
        }
    }

    /// Indexes an author's publications again, after a change in how they count or who may get them.
    pub(super) fn reindex_publications_of(&mut self, author: UserKey) {
        for key in Vec::from_iter(self.rules.publications().by_author(author)) {
            let publication = self.catalog().publications[key].clone();
            self.rules.reindex_publication(self.tx, &publication);
        }
    }

    /// Checks every schedule again after a change of one user's time zone, or with `None`, of the space's.
    pub(super) fn reconsider_schedules(&mut self, owner: Option<UserKey>) {
        let scheduled = self.rules.publications().scheduled().map(|key| self.catalog().publications[key].clone());
        for publication in Vec::from_iter(scheduled.filter(|each| owner.is_none() || each.author() == owner)) {
            self.rules.reconsider_publication(self.tx, &publication);
        }
        for user in owner.map_or_else(|| self.partition.users().keys(), |owner| vec![owner]) {
            self.handle(Event::ScheduleUncertain(user));
        }
    }
}

/// A user chooses where they say they are, so a policy that read their place would keep no one out.
fn check_policy(record: &PublicationRecord) -> Result<(), Refusal> {
    if Reads::of(&record.audience.policy).intersects(Reads::SITUATION) {
        let detail = "a policy may not read a place or a context, which users control";
        return Err(Refusal::new(Code::InvalidFilter, detail).at("/audience/where"));
    }
    Ok(())
}

/// A text or an area that an edit leaves alone is not checked, so that a publication from before a limit can be edited.
fn check_sizes(
    rules: &Rules,
    viewer: Viewer<'_>,
    old: Option<&Publication>,
    record: &PublicationRecord,
) -> Result<(), Refusal> {
    let was = old.map(|old| &old.record);
    if was.is_none_or(|was| was.all_texts().ne(record.all_texts())) {
        rules.check_text(viewer, record.all_texts().map(String::len).sum())?;
    }
    rules.check_authors_condition(viewer, record.audience.policy.as_ref(), "/audience/where")?;
    rules.check_authors_condition(viewer, record.when.as_ref(), "/when")?;
    if was.is_none_or(|was| was.area != record.area) {
        rules.check_shape(viewer, record.area.as_ref(), "/area/geometry")?;
    }
    if was.is_none_or(|was| (&was.area, was.expires_at) != (&record.area, record.expires_at)) {
        check_overlap(viewer, rules.publications().areas(), old.map(|old| old.key), record.area.as_ref(), "/area")?;
    }
    Ok(())
}

/// Checks how many publications a member keeps, and how many of them have not expired.
fn check_counts(
    rules: &Rules,
    viewer: Viewer<'_>,
    old: Option<&Publication>,
    record: &PublicationRecord,
    now: Time,
) -> Result<(), Refusal> {
    let Some(member) = viewer.member() else { return Ok(()) };
    let (kept, quotas) = (rules.publications().count_by_author(member), rules.quotas());
    if old.is_none() {
        viewer.check_quota("publications, expired ones included,", kept, quotas.publications)?;
    }
    let is_unexpired = |record: &PublicationRecord| !now.has_reached(record.expires_at);
    let adds_one = is_unexpired(record) && !old.is_some_and(|old| is_unexpired(&old.record));
    if adds_one && kept >= quotas.live_publications {
        let theirs = rules.publications().by_author(member).map(|key| &rules.catalog().publications[key]);
        let live = theirs.filter(|publication| is_unexpired(&publication.record)).count();
        viewer.check_quota("live publications", live, quotas.live_publications)?;
    }
    Ok(())
}

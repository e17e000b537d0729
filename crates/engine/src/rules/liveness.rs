//! A publication waits while it is live: from `starts_at` until `expires_at`, within its schedule.

use std::sync::Arc;

use waypost_model::{PublicationKey, PublicationRow, Reads, UserKey};

use crate::{Publication, Space, state::Timer};

impl Space {
    /// At a time when it may have become live, or ceased to be.
    pub(crate) fn turn_publication(&mut self, key: PublicationKey) {
        let Some(old) = self.catalog.publications.get(key).cloned() else { return };
        self.set_cause(self.catalog.member_author(&old));
        let is_live = self.catalog.is_live(&old, self.now);
        if is_live && old.first_live.is_none() {
            self.store_publication(Some(&old), PublicationRow::clone(&old));
            return;
        }
        // Its row stays as it is. So a turn that a restart takes again stores nothing.
        self.unindex_publication(&old);
        self.index_publication(old.clone());
        if is_live {
            self.offer(&old);
        }
    }

    /// Has it turn in a command of its own. Until then it does not wait, lest an earlier command deliver it too.
    pub(crate) fn reconsider_publication(&mut self, publication: &Publication) {
        self.stop_waiting(publication);
        self.timers.set(Some(self.now), Timer::PublicationMayOpen(publication.key));
    }

    /// After a change of one user's time zone, or with `None`, of the space's.
    pub(crate) fn reconsider_schedules(&mut self, owner: Option<UserKey>) {
        let scheduled = self.scheduled.iter().filter_map(|key| self.catalog.publications.get(*key));
        let theirs = scheduled.filter(|publication| owner.is_none() || publication.author() == owner);
        for publication in theirs.cloned().collect::<Vec<_>>() {
            self.reconsider_publication(&publication);
        }
        for user in owner.map_or_else(|| self.all_users(), |owner| vec![owner]) {
            self.reconsider_windows(user);
        }
    }

    pub(crate) fn index_publication(&mut self, publication: Arc<Publication>) {
        let (key, record) = (publication.key, &publication.record);
        let is_live = self.catalog.is_live(&publication, self.now);
        let member = self.catalog.member_author(&publication);
        for place in publication.places.iter().filter(|_| is_live) {
            // It may name a place twice.
            if let Some(site) = self.sites.get_mut(place).filter(|site| !site.has(&publication)) {
                site.conditional += usize::from(record.when.is_some());
                match member {
                    Some(author) => site.add_note(author, publication.clone()),
                    None => {
                        site.waiting.insert(publication.id.clone(), publication.clone());
                        self.matches.forget(*place);
                    }
                }
            }
        }
        if let Some(area) = record.area.as_ref().filter(|_| !self.now.has_reached(record.expires_at)) {
            self.maps.areas.insert(key, area.0.clone(), member, record.audience.listing.users.as_ref());
            self.follow_shapes_of(member);
        }
        let timer = if is_live { Timer::PublicationMayClose(key) } else { Timer::PublicationMayOpen(key) };
        self.timers.set(self.catalog.next_turn(&publication, self.now), timer);
        if let Some(author) = publication.author() {
            self.authored.add(author, key);
        }
        self.spanning.extend((publication.places.len() > 1).then_some(key));
        self.scheduled.extend(record.schedule.is_some().then_some(key));
        self.sight_policies.extend(Reads::of(record.conditions()).contains(Reads::SIGHT).then_some(key));
        self.catalog.publications.put(key, &publication.id.clone(), publication);
    }

    pub(crate) fn unindex_publication(&mut self, publication: &Publication) {
        let key = publication.key;
        self.stop_waiting(publication);
        self.maps.areas.remove(key);
        self.follow_shapes_of(publication.author().filter(|_| publication.record.area.is_some()));
        self.timers.cancel(Timer::PublicationMayOpen(key));
        if let Some(author) = publication.author() {
            self.authored.remove(&author, key);
        }
        for set in [&mut self.spanning, &mut self.scheduled, &mut self.sight_policies] {
            set.remove(&key);
        }
    }

    fn stop_waiting(&mut self, publication: &Publication) {
        self.timers.cancel(Timer::PublicationMayClose(publication.key));
        for place in &publication.places {
            let Some(site) = self.sites.get_mut(place) else { continue };
            let was_staffs = site.waiting.remove(&publication.id).is_some();
            if was_staffs {
                self.matches.forget(*place);
            }
            if was_staffs || site.remove_note(publication.key) {
                site.conditional -= usize::from(publication.record.when.is_some());
            }
        }
    }
}

//! What waits in places and areas, from the publication's side: it goes to those who are there when it becomes live.

use std::sync::Arc;

use foldhash::HashMap;
use waypost_model::UserKey;

use super::delivery::draft;
use crate::{
    Publication, Space, Viewer,
    catalog::Scene,
    state::{Delivery, Spot},
};

impl Space {
    /// Those who have a subscription that may reach it, each once.
    pub(crate) fn users_around(&self, publication: &Publication) -> Vec<UserKey> {
        let area = publication.record.area.as_ref().map(|_| Spot::Area(publication.key));
        let spots = publication.places.iter().copied().map(Spot::Place).chain(area);
        let mut users: Vec<UserKey> = spots.flat_map(|spot| self.users_at(spot)).collect();
        users.sort_unstable();
        users.dedup();
        users
    }

    pub(crate) fn offer(&mut self, publication: &Arc<Publication>) {
        let users = self.users_around(publication);
        if users.is_empty() {
            return;
        }
        let venues = Delivery::in_each_venue(&self.catalog, publication);
        let anyone = Scene::new(&self.catalog, Viewer::Administrator).about(publication);
        let mut fits_by_selection = HashMap::default();
        for user in users.into_iter().filter_map(|user| self.catalog.users.get(user)) {
            let Some(visitor) = self.visitors.get_mut(&user.key) else { continue };
            for index in 0..visitor.listeners.len() {
                let listener = &visitor.listeners[index];
                let fits = || anyone.fits_anyone(&listener.selection);
                if !listener.wants_items()
                    || listener.row.record.scope.is_distant()
                    || !*fits_by_selection.entry(listener.selection_id).or_insert_with(fits)
                {
                    continue;
                }
                let scene = Scene { viewer: Viewer::User(user), situation: visitor.situation(), ..anyone };
                if let Some((venue, delivery)) = scene.first_match(listener, &visitor.position, &venues, self.now)
                    && visitor.stay(listener.row.key, publication.key).is_none()
                {
                    self.drafts.push(draft(listener, delivery.clone(), *venue));
                    let place = venue.place.map(|place| place.key);
                    visitor.note_delivery(&mut self.journal, listener.row.key, place, delivery.items.clone());
                }
            }
        }
    }
}

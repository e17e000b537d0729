//! What waits in places and areas, from the publication's side: it goes to those who are there when it becomes live.

use std::sync::Arc;

use foldhash::HashMap;
use waypost_model::UserKey;

use super::{
    budgets::{LISTENER_STEPS, steps_for},
    delivery::draft,
};
use crate::{
    Publication, Space, Viewer,
    catalog::FilterInputs,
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
        self.note_publisher();
        let users = self.users_around(publication);
        if users.is_empty() {
            return;
        }
        let venues = Delivery::in_each_venue(&self.catalog, publication);
        let anyone = FilterInputs::new(&self.catalog, Viewer::Administrator).about(publication);
        let (mut fits_by_selection, steps) = (HashMap::default(), steps_for(publication));
        for user in users.into_iter().filter(|user| self.may_leave_for(*user)).collect::<Vec<_>>() {
            let (Some(reader), Some(visitor)) = (self.scene_of(user), self.visitors.get(&user)) else { continue };
            if visitor.listeners.is_empty() || !reader.about(publication).in_audience() {
                continue;
            }
            let (open, mut due) = (self.open_account(user, steps), Vec::new());
            for listener in
                visitor.listeners.iter().filter(|each| each.wants_items() && !each.row.record.scope.is_distant())
            {
                let anyone = anyone.paid_by(listener, open.as_ref());
                if !anyone.affords(LISTENER_STEPS) {
                    continue;
                }
                let fits = fits_by_selection
                    .get(&listener.selection_id)
                    .copied()
                    .or_else(|| anyone.surely_fits(&listener.selection));
                fits_by_selection.extend(fits.map(|fits| (listener.selection_id, fits)));
                let inputs = reader.about(publication).paid_by(listener, open.as_ref());
                if fits == Some(true)
                    && let Some((venue, delivery)) = inputs.first_match(listener, &visitor.position, &venues, self.now)
                    && visitor.stay(listener.row.key, publication.key).is_none()
                {
                    let place = venue.place.map(|place| place.key);
                    due.push((
                        draft(listener, delivery.clone(), *venue),
                        listener.row.key,
                        place,
                        delivery.items.clone(),
                    ));
                }
            }
            self.close_account(open);
            let Some(visitor) = self.visitors.get_mut(&user) else { continue };
            for (draft, subscription, place, items) in due {
                self.drafts.push(draft);
                visitor.note_delivery(&mut self.journal, subscription, place, items);
            }
        }
    }
}

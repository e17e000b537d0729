//! What is matched once, when it first becomes live, wherever the subscribers are: a broadcast, and for subscriptions
//! with `from`, a publication that waits somewhere.

use std::sync::Arc;

use super::delivery::draft;
use crate::{Publication, Space, Viewer, catalog::Scene, state::Delivery};

impl Space {
    pub(crate) fn broadcast(&mut self, publication: &Arc<Publication>) {
        let interests = self.interests.candidates(&self.catalog, publication);
        if interests.is_empty() {
            return;
        }
        let venues = Delivery::in_each_venue(&self.catalog, publication);
        let anyone = Scene::new(&self.catalog, Viewer::Administrator).about(publication);
        let mut drafts = Vec::new();
        for interest in interests.into_iter().filter(|interest| anyone.fits_anyone(&interest.selection)) {
            drafts.extend(interest.subscribers.iter().filter_map(|&(user, subscription)| {
                let (scene, visitor) = (self.scene_of(user)?.about(publication), self.visitors.get(&user)?);
                let listener = visitor.listener(subscription)?;
                let (venue, delivery) = scene.first_match(listener, &visitor.position, &venues, self.now)?;
                Some(draft(listener, delivery.clone(), *venue))
            }));
        }
        self.drafts.append(&mut drafts);
    }
}

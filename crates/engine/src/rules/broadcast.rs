//! A publication with no places is matched once, when it first becomes live, wherever the subscribers are.

use std::sync::Arc;

use waypost_model::Select;

use super::delivery::draft;
use crate::{Publication, Space, Viewer, catalog::Scene, state::Delivery};

impl Space {
    pub(crate) fn broadcast(&mut self, publication: &Arc<Publication>) {
        let Some(delivery) = Delivery::of_items(None, &[publication]) else { return };
        let anyone = Scene { catalog: &self.catalog, viewer: Viewer::Administrator, visits: &[], publication };
        for (selection, subscribers) in self.selections.all() {
            let (filter_for_each, filter_for_all) = match selection.filter.as_ref() {
                Some(filter) if filter.reads().reader => (Some(filter), None),
                filter => (None, filter),
            };
            if selection.select != Select::Items || !anyone.fits_topics(selection) || !anyone.holds(filter_for_all) {
                continue;
            }
            for &(user, subscription) in subscribers {
                let (Some(visitor), Some(user)) = (self.visitors.get(&user), self.catalog.users.get(user)) else {
                    continue;
                };
                let Ok(listener) = visitor.listener_index(subscription).map(|index| &visitor.listeners[index]) else {
                    continue;
                };
                let scene = Scene { viewer: Viewer::User(user), visits: &visitor.position.visits, ..anyone };
                if listener.is_active(self.now) && scene.in_audience() && scene.holds(filter_for_each) {
                    self.drafts.push(draft(listener, &delivery, None, 0));
                }
            }
        }
    }
}

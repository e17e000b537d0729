//! `?notify=true`: those who got a publication are told that it changed or was cancelled.

use std::sync::Arc;

use waypost_model::{Body, UpdateEvent, UserKey};

use super::Draft;
use crate::{Publication, Space, Viewer};

impl Space {
    pub(crate) fn draft_updates(&mut self, publication: &Publication, event: UpdateEvent, recipients: &[UserKey]) {
        if recipients.is_empty() || !publication.record.track {
            return;
        }
        let body = Body::Update { event, publication: publication.key, publication_id: publication.id.clone() };
        let body = Arc::new(body);
        for user in recipients.iter().filter_map(|user| self.catalog.users.get(*user)) {
            if self.catalog.in_audience(Viewer::User(user), publication) {
                self.drafts.push(Draft::direct(user.key, body.clone()));
            }
        }
    }
}

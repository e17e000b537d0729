//! `?notify=true`: those who got a publication are told that it changed or was cancelled.

use std::sync::Arc;

use waypost_model::{Body, PublicationKey, UpdateEvent, UserKey};

use super::Draft;
use crate::{Command, Publication, Request, Space, Target, Viewer};

impl Space {
    /// Receipts are on disk. For a request that needs them, the caller stores all that is pending, reads who has one
    /// for this publication, and passes them to [`Space::apply_knowing`] with no command or timer in between.
    pub fn needs_recipients(&self, request: &Request) -> Option<PublicationKey> {
        let (Command::SavePublication { target: Target::Named(id), notify: true, .. }
        | Command::DeletePublication { id, notify: true }) = &request.command
        else {
            return None;
        };
        let (viewer, publication) = (self.catalog.viewer(request.caller).ok()?, self.catalog.publications.named(id)?);
        viewer.manages(publication).then_some(publication.key)
    }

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

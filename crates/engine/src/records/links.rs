//! Making and revoking links. A link is stored as a share that names no one.

use waypost_model::{Code, Id, Link, Refusal, Row, ShareRecord, ShareRow};

use super::{Editor, shares::resolve_only_in};
use crate::{catalog::Viewer, subscriptions::VisibilityChange};

/// A fix is tested against each of its user's links that has `only_in`, so this binds every role.
const MAX_LINKS: usize = 1000;

impl Editor<'_> {
    /// It also deletes the user's links that have ended.
    pub fn make_link(
        &mut self,
        viewer: Viewer<'_>,
        user: &Id,
        id: Id,
        record: ShareRecord,
        link: Box<Link>,
    ) -> Result<(), Refusal> {
        let (user, now) = (self.catalog().acting_for(viewer, user)?.clone(), self.tx.now());
        if now.has_reached(record.expires_at) {
            return Err(Refusal::invalid("/expires_at", format!("`expires_at` has passed: it is now {now}")));
        }
        let only_in = resolve_only_in(self.catalog(), viewer, &record)?;
        let count = user.links(now).count();
        viewer.check_quota("links", count, self.rules.quotas().shares)?;
        if count >= MAX_LINKS {
            return Err(Refusal::new(Code::QuotaExceeded, format!("over the limit of {MAX_LINKS} links per user")));
        }
        self.rules.check_room(viewer, None, record.footprint())?;
        let erasure_time = self.rules.timeline().erasure_time(now);
        let has_ended = |share: &ShareRow| share.is_paused() || erasure_time.has_reached(share.record.expires_at);
        for old in user.shares.values().filter(|share| share.link.is_some() && has_ended(share)) {
            self.rules.delete(self.tx, Row::Share(old.clone()));
        }
        let row = ShareRow {
            key: self.tx.new_key(),
            user: user.key,
            id,
            agreed_at: only_in.as_ref().map(|places| vec![self.tx.order(); places.len()]),
            record,
            only_in,
            expired: false,
            by_service: Some(viewer.is_service()),
            paused: None,
            history_since: None,
            context_since: None,
            link: Some(link),
        };
        self.change_visibility(VisibilityChange::Shares(user.key), |editor| editor.store_share(row));
        Ok(())
    }

    pub fn delete_link(&mut self, viewer: Viewer<'_>, user: &Id, id: &Id) -> Result<(), Refusal> {
        let link = self.catalog().acting_for(viewer, user)?.shares.get(id).filter(|share| share.link.is_some());
        self.remove_share(link.cloned().ok_or_else(|| Refusal::not_found("link", id))?);
        Ok(())
    }
}

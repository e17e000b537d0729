//! Links: shares whose reader is whoever has a token. That token is no user's, so it opens no session.

use std::sync::Arc;

use waypost_model::{Id, Refusal, ShareRow, Time};

use super::{Caller, Catalog, LastPosition, Location, User};

impl User {
    /// The shares that are not links.
    pub fn plain_shares(&self) -> impl Iterator<Item = &Arc<ShareRow>> {
        self.shares.values().filter(|share| share.link.is_none())
    }

    pub fn find_share(&self, id: &Id) -> Result<&Arc<ShareRow>, Refusal> {
        self.shares.get(id).filter(|share| share.link.is_none()).ok_or_else(|| Refusal::not_found("share", id))
    }

    /// The links that still work.
    pub fn links(&self, now: Time) -> impl Iterator<Item = &Arc<ShareRow>> {
        self.shares.values().filter(move |share| share.link.is_some() && works(share, now))
    }
}

fn works(link: &ShareRow, now: Time) -> bool {
    link.is_current() && !now.has_reached(link.record.expires_at)
}

impl Catalog {
    /// The link whose token the caller has.
    pub fn find_link(&self, caller: Caller, now: Time) -> Result<&Arc<ShareRow>, Refusal> {
        let Caller::Token(hash) = caller else { return Err(Refusal::unauthorized()) };
        self.links.get(&hash).filter(|link| works(link, now) && !self.space.deleted).ok_or_else(Refusal::unauthorized)
    }

    /// What a link shows of a position: the fix, and no place but those in its `only_in`.
    pub fn location_by_link(&self, link: &ShareRow, position: &LastPosition) -> Option<Location> {
        let shown = link.only_in.is_some().then(|| self.shown_by(link, position));
        let listed = link.only_in.iter().flatten().filter(|key| shown.iter().any(|shown| shown.places.contains(key)));
        let mut places = Vec::from_iter(listed.filter_map(|key| Some(self.places.get(*key)?.id.clone())));
        places.sort_unstable();
        let fix = position.fix.filter(|_| shown.is_none_or(|shown| shown.has_fix));
        (fix.is_some() || !places.is_empty()).then_some(Location { places, fix, at: position.at })
    }
}

//! Who subscribes to related publications, and what may be suggested to them.

use std::sync::Arc;

use waypost_model::{Id, RelatedRecord, SubscriptionKind, SubscriptionRow};

use super::{Account, Catalog, FilterInputs, Publication, User, Viewer};

impl User {
    /// In order of id.
    pub fn related_subscriptions(&self) -> impl Iterator<Item = (&Arc<SubscriptionRow>, &RelatedRecord)> {
        self.subscriptions.values().filter_map(|row| match &row.record.kind {
            SubscriptionKind::Related(related) => Some((row, &**related)),
            _ => None,
        })
    }
}

impl Catalog {
    pub fn has_related_subscriptions(&self) -> bool {
        !self.related_subscriptions.is_empty()
    }

    /// Makes the checks on a suggestion that need neither the time nor the user's places and context.
    pub fn may_suggest(
        &self,
        user: &User,
        subscription: &Id,
        publication: &Publication,
        account: Option<&Account>,
    ) -> bool {
        let Some(row) = user.subscriptions.get(subscription) else { return false };
        let SubscriptionKind::Related(related) = &row.record.kind else { return false };
        let inputs = FilterInputs::new(self, Viewer::User(user)).about(publication).charged_to(account);
        publication.first_live.is_some_and(|first_live| first_live > row.created_at)
            && publication.author() != Some(user.key)
            && !user.ratings.contains_key(&publication.key)
            && inputs.in_audience()
            && inputs.fits_anyone(&related.selection)
    }
}

//! Likes and dislikes, from which a user's profile is made.

use waypost_model::{Id, InboxMark, PublicationKey, ROW_BYTES, RatingRow, Refusal, Row, RowKey, UserKey};

use crate::{
    catalog::{User, Viewer},
    inbox::Inbox,
    rules::Rules,
    support::Relation,
    transaction::Transaction,
};

/// Who has rated each publication. The ratings themselves are in the catalog, by user.
#[derive(Debug, Default)]
pub struct Ratings {
    raters: Relation<PublicationKey, UserKey>,
}

impl Ratings {
    /// `liked` is `None` to take a rating back.
    pub fn rate(
        &mut self,
        rules: &mut Rules,
        tx: &mut Transaction,
        viewer: Viewer<'_>,
        (user, id): (&Id, &Id),
        liked: Option<bool>,
    ) -> Result<(), Refusal> {
        let (catalog, limit) = (rules.catalog(), rules.quotas().ratings);
        let user = catalog.acting_for(viewer, user)?;
        let old = catalog.publications.named(id).and_then(|publication| user.ratings.get(&publication.key)).copied();
        // A rating can be taken back even when the user may no longer read its publication.
        if let (Some(old), None) = (old, liked) {
            self.remove(rules, tx, old);
            return Ok(());
        }
        let publication = catalog.find_publication(Viewer::User(user), id, tx.now())?.key;
        if let Some(liked) = liked.filter(|liked| old.is_none_or(|old| old.liked != *liked)) {
            if old.is_none() && user.ratings.size() >= limit {
                return Err(Refusal::over_quota("ratings", limit));
            }
            rules.check_room(viewer, Some(RowKey::Rating(user.key, publication)), ROW_BYTES)?;
            let row = RatingRow { user: user.key, publication, liked, at: tx.order() };
            self.index(row);
            rules.store(tx, Row::Rating(row));
        }
        Ok(())
    }

    /// Deletes the user's ratings. What they have been sent until now ceases to count for their profile too.
    pub fn reset_profile(
        &mut self,
        rules: &mut Rules,
        tx: &mut Transaction,
        inbox: &Inbox,
        viewer: Viewer<'_>,
        user: &Id,
    ) -> Result<(), Refusal> {
        let user = rules.catalog().acting_for(viewer, user)?.clone();
        user.ratings.values().for_each(|row| self.remove(rules, tx, *row));
        let seq = inbox.last_seq(user.key);
        if seq > user.profile_start_seq {
            rules.store(tx, Row::ProfileStart(InboxMark { user: user.key, seq }));
        }
        Ok(())
    }

    pub fn index(&mut self, row: RatingRow) {
        self.raters.add(row.publication, row.user);
    }

    fn remove(&mut self, rules: &mut Rules, tx: &mut Transaction, row: RatingRow) {
        self.raters.remove(&row.publication, row.user);
        rules.delete(tx, Row::Rating(row));
    }

    pub(super) fn remove_publication(&mut self, rules: &mut Rules, tx: &mut Transaction, publication: PublicationKey) {
        for user in self.raters.take(&publication) {
            let row = rules.catalog().users[user].ratings[&publication];
            rules.delete(tx, Row::Rating(row));
        }
    }

    pub(super) fn remove_user(&mut self, rules: &mut Rules, tx: &mut Transaction, user: &User) {
        user.ratings.values().for_each(|row| self.remove(rules, tx, *row));
        if user.profile_start_seq > 0 {
            rules.delete(tx, Row::ProfileStart(InboxMark { user: user.key, seq: user.profile_start_seq }));
        }
    }
}

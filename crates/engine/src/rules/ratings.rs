//! Likes and dislikes, from which a user's profile is made.

use waypost_model::{Id, InboxMark, PublicationKey, ROW_BYTES, RatingRow, Refusal, Row, RowKey, UserKey};

use crate::{Reply, Space, User, Viewer};

impl Space {
    pub(crate) fn rate(
        &mut self,
        viewer: Viewer<'_>,
        user: &Id,
        id: &Id,
        liked: Option<bool>,
    ) -> Result<Reply, Refusal> {
        let user = self.catalog.acting_for(viewer, user)?;
        let old =
            self.catalog.publications.named(id).and_then(|publication| user.ratings.get(&publication.key)).copied();
        // A rating can be taken back even once its publication is no longer the user's to read.
        let publication = match old.filter(|_| liked.is_none()) {
            Some(old) => old.publication,
            None => self.catalog.find_publication(Viewer::User(user), id, self.now)?.key,
        };
        match liked {
            _ if old.map(|old| old.liked) == liked => {}
            Some(_) if old.is_none() && user.ratings.size() >= self.quotas.ratings => {
                return Err(Refusal::over_quota("ratings", self.quotas.ratings));
            }
            Some(liked) => {
                self.check_room(viewer, Some(RowKey::Rating(user.key, publication)), ROW_BYTES)?;
                let row = RatingRow { user: user.key, publication, liked, at: self.journal.order() };
                self.journal.put(Row::Rating(row));
                self.index_rating(row);
            }
            None => self.remove_rating(user.key, publication),
        }
        Ok(Reply::Done)
    }

    /// What was sent until now ceases to count too.
    pub(crate) fn reset_profile(&mut self, viewer: Viewer<'_>, user: &Id) -> Result<Reply, Refusal> {
        let user = self.catalog.acting_for(viewer, user)?.clone();
        self.remove_ratings_by(&user);
        let seq = self.visitors.get(&user.key).map_or(0, |visitor| visitor.last_seq);
        if seq > user.profile_start_seq {
            let mark = InboxMark { user: user.key, seq };
            self.journal.put(Row::ProfileStart(mark));
            self.catalog.start_profile_at(mark);
        }
        Ok(Reply::Done)
    }

    pub(crate) fn index_rating(&mut self, row: RatingRow) {
        self.raters.add(row.publication, row.user);
        self.catalog.put_rating(row);
    }

    fn remove_rating(&mut self, user: UserKey, publication: PublicationKey) {
        self.raters.remove(&publication, user);
        self.catalog.remove_rating(user, publication);
        self.journal.delete(RowKey::Rating(user, publication));
    }

    pub(crate) fn remove_ratings_of(&mut self, publication: PublicationKey) {
        self.raters.take(&publication).into_iter().for_each(|user| self.remove_rating(user, publication));
    }

    fn remove_ratings_by(&mut self, user: &User) {
        user.ratings.keys().for_each(|publication| self.remove_rating(user.key, *publication));
    }

    pub(crate) fn erase_profile(&mut self, user: &User) {
        self.remove_ratings_by(user);
        if user.profile_start_seq > 0 {
            self.journal.delete(RowKey::ProfileStart(user.key));
        }
    }
}

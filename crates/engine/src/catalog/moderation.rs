//! What flags, blocks and bans let each user see and do.

use std::{ops::Bound, sync::Arc};

use waypost_model::{Ban, Code, CommentRow, FlagRow, Id, Refusal, Role, Time, UserRow};

use super::{Catalog, FilterInputs, Publication, User, Viewer};

impl Viewer<'_> {
    pub(crate) fn require_not_banned(self) -> Result<(), Refusal> {
        let is_banned = !self.is_staff() && self.user().is_some_and(|user| !user.bans().is_empty());
        if is_banned { Err(Refusal::new(Code::Banned, "staff have banned this user from posting")) } else { Ok(()) }
    }
}

impl Catalog {
    /// The author's id, if readers can block them. A block hides nothing of staff's, such as an alert. Nor does it hide
    /// an anonymous publication, since that would reveal its author.
    fn blockable_author<'a>(&self, publication: &'a Publication) -> Option<&'a Id> {
        publication.shown_author().filter(|_| self.member_author(publication).is_some())
    }

    /// Whether a review, a block or its being a drill keeps the publication from a user whom its audience takes in.
    pub(super) fn is_kept_from(&self, user: &User, publication: &Publication) -> bool {
        (publication.is_in_review() && !Viewer::User(user).manages(publication))
            || (publication.record.is_drill() && user.record.role == Role::Member)
            || (!user.blocked().is_empty() && self.blockable_author(publication).is_some_and(|id| user.has_blocked(id)))
    }

    /// A publication that the viewer may flag: one that they may read, or could if they had not blocked its author.
    pub fn find_flaggable(&self, viewer: Viewer<'_>, id: &Id, now: Time) -> Result<&Arc<Publication>, Refusal> {
        let is_for_viewer = |publication: &Publication| {
            let inputs = FilterInputs::new(self, viewer).about(publication);
            publication.record.has_started(now) && inputs.in_audience_unless(|_, found| found.is_in_review())
        };
        let found = self.publications.named(id).filter(|found| viewer.manages(found) || is_for_viewer(found));
        found.ok_or_else(|| Refusal::not_found("publication", id))
    }

    /// Whether every user is in the publication's audience, so that no one needs to be checked.
    pub fn is_for_everyone(&self, publication: &Publication) -> bool {
        let is_blocked = || self.blockable_author(publication).is_some_and(|id| self.blocked.contains_key(id));
        publication.record.audience.is_everyone()
            && !publication.is_in_review()
            && !publication.record.is_drill()
            && (self.blocked.is_empty() || !is_blocked())
    }

    /// Whether the comment's writer still exists, and is not a member whom the viewer has blocked.
    pub fn shows_comment(&self, viewer: Viewer<'_>, comment: &CommentRow) -> bool {
        comment.writer.is_none_or(|writer| self.users.get(writer).is_some_and(|writer| !self.hides(viewer, writer)))
    }

    pub(crate) fn hides(&self, viewer: Viewer<'_>, writer: &User) -> bool {
        viewer.user().is_some_and(|user| user.has_blocked(&writer.id)) && self.is_member(writer.key)
    }

    /// The open flags, in the order in which they were made.
    pub fn open_flags(&self, viewer: Viewer<'_>) -> Result<impl Iterator<Item = &Arc<FlagRow>> + use<'_>, Refusal> {
        viewer.require_staff("list the flags").map(|()| self.flags.all())
    }

    /// The bans in order of id, each with its user if the viewer may know who that is.
    pub fn bans_after(
        &self,
        viewer: Viewer<'_>,
        id: Option<Id>,
    ) -> Result<impl Iterator<Item = (&Ban, Option<&Id>)> + use<'_>, Refusal> {
        viewer.require_staff("list the bans")?;
        let bans = self.bans.range::<Id, _>((id.map_or(Bound::Unbounded, Bound::Excluded), Bound::Unbounded));
        Ok(bans.filter_map(|(id, user)| {
            let user = &self.users[*user];
            user.bans().iter().find(|ban| ban.id == *id).map(|ban| (ban, (!ban.is_anonymous).then_some(&user.id)))
        }))
    }

    pub(super) fn index_moderation(&mut self, row: &UserRow) {
        for id in row.blocked() {
            self.blocked.insert_mut(id.clone(), self.blocked.get(id).map_or(1, |count| count + 1));
        }
        row.bans().iter().for_each(|ban| self.bans.insert_mut(ban.id.clone(), row.key));
    }

    pub(super) fn unindex_moderation(&mut self, row: &UserRow) {
        for id in row.blocked() {
            match self.blocked[id] {
                1 => _ = self.blocked.remove_mut(id),
                count => self.blocked.insert_mut(id.clone(), count - 1),
            }
        }
        row.bans().iter().for_each(|ban| _ = self.bans.remove_mut(&ban.id));
    }
}

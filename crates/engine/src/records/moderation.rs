//! Approving publications that are held, and blocking and banning users.

use waypost_model::{
    Ban, Id, Listing, Moderation, PublicPosts, PublicationRow, Refusal, SpaceRecord, UserKey, UserRow,
};

use super::Editor;
use crate::{
    catalog::{Publication, User, Viewer},
    command::{BanTarget, Saved},
};

const MAX_BLOCKED: usize = 100;

/// Whether an audience takes in people whom its author neither named nor shares one of its groups with.
pub(super) fn is_public(audience: &Listing, author: Option<&User>) -> bool {
    let is_outside = |group: &Id| author.is_some_and(|author| !author.record.groups.has(group));
    audience.is_open() || audience.groups.as_ref().is_some_and(|groups| groups.iter().any(is_outside))
}

/// Whether what the viewer posts must wait for staff. It is refused if it is public and public posts are off.
pub(super) fn needs_review(settings: &SpaceRecord, viewer: Viewer<'_>, is_public: bool) -> Result<bool, Refusal> {
    let is_members_public = !viewer.is_staff() && is_public;
    match settings.public_posts.filter(|_| is_members_public).unwrap_or_default() {
        PublicPosts::Open => Ok(false),
        PublicPosts::Review => Ok(true),
        PublicPosts::Off => Err(Refusal::forbidden("this space takes no public posts or comments from members")),
    }
}

impl Editor<'_> {
    pub fn approve(&mut self, viewer: Viewer<'_>, id: &Id) -> Result<Saved<Publication>, Refusal> {
        viewer.require_staff("approve a publication")?;
        let old = self.catalog().find_publication(viewer, id, self.tx.now())?.clone();
        if !self.catalog().is_held(&old) {
            return Ok(Saved { row: old, created: false });
        }
        let mut row = PublicationRow { in_review: None, ..PublicationRow::clone(&old) };
        // One that is held for its topic becomes staff's, as when they save it.
        if self.catalog().is_held(&row) {
            row.by_staff = Some(true);
        }
        Ok(Saved { row: self.store_publication(Some(&old), row), created: false })
    }

    pub fn block(&mut self, viewer: Viewer<'_>, user: &Id, other: Id, is_blocked: bool) -> Result<(), Refusal> {
        let user = self.catalog().acting_for(viewer, user)?.row.clone();
        if user.has_blocked(&other) == is_blocked {
            return Ok(());
        }
        if user.id == other {
            return Err(Refusal::forbidden("a user can't block themself"));
        }
        if is_blocked && user.blocked().len() >= MAX_BLOCKED {
            return Err(Refusal::over_quota("blocked users", MAX_BLOCKED));
        }
        let is_first = !self.catalog().blocked.contains_key(&other);
        let blocked =
            user.blocked().iter().filter(|id| **id != other).chain(is_blocked.then_some(&other)).cloned().collect();
        self.change_moderation(user.key, |moderation| moderation.blocked = blocked);
        // Caches hold that this author's publications are the same for every reader.
        if let Some(author) = self.rules.user_key(&other).filter(|_| is_first) {
            self.reindex_publications_of(author);
        }
        Ok(())
    }

    /// Takes an erased user's id out of everyone's list of blocked users.
    pub(super) fn remove_blocks_of(&mut self, erased: &Id) {
        let count = self.catalog().blocked.get(erased).map_or(0, |count| *count as usize);
        let blockers = self.catalog().users.all().filter(|user| user.has_blocked(erased)).take(count);
        for blocker in Vec::from_iter(blockers.map(|user| user.key)) {
            self.change_moderation(blocker, |Moderation { blocked, .. }| {
                *blocked = blocked.iter().filter(|id| *id != erased).cloned().collect();
            });
        }
    }

    pub fn ban(&mut self, viewer: Viewer<'_>, id: Id, target: &BanTarget) -> Result<(), Refusal> {
        viewer.require_staff("ban a user")?;
        let (user, is_anonymous) = match target {
            BanTarget::User(id) => {
                (Some(self.rules.user_key(id).ok_or_else(|| Refusal::not_found("user", id))?), false)
            }
            BanTarget::AuthorOf(id) => {
                let publication = self.catalog().find_publication(viewer, id, self.tx.now())?;
                (publication.author(), publication.record.anonymous)
            }
        };
        let user = user.filter(|user| self.catalog().is_member(*user));
        let (user, at) = (user.ok_or_else(|| Refusal::forbidden("only a member can be banned"))?, self.tx.now());
        self.change_moderation(user, |Moderation { bans, .. }| {
            if is_anonymous || bans.iter().all(|ban| ban.is_anonymous) {
                bans.push(Ban { id, at, is_anonymous });
            }
        });
        Ok(())
    }

    pub fn lift_ban(&mut self, viewer: Viewer<'_>, id: &Id) -> Result<(), Refusal> {
        viewer.require_staff("lift a ban")?;
        let user = self.catalog().bans.get(id).copied().ok_or_else(|| Refusal::not_found("ban", id))?;
        self.change_moderation(user, |moderation| moderation.bans.retain(|ban| ban.id != *id));
        Ok(())
    }

    fn change_moderation(&mut self, user: UserKey, change: impl FnOnce(&mut Moderation)) {
        let mut row = UserRow::clone(&self.catalog().users[user]);
        change(row.moderation.get_or_insert_default());
        row.moderation.take_if(|moderation| **moderation == Moderation::default());
        self.store_user(row);
    }
}

//! Groups that members make, and join by invitation.

use std::sync::Arc;

use waypost_model::{
    Body, Code, GroupRow, Id, Invitation, ROW_BYTES, Refusal, Row, Time, TokenHash, UserKey, UserRecord,
};

use super::Editor;
use crate::{
    catalog::{User, Viewer},
    command::{GroupAction, GroupReply, Saved},
    inbox::Draft,
};

const MAX_MEMBERS: usize = 1000;
/// How many invitations to one group a member may have open. A further one replaces the oldest.
const MAX_INVITATIONS: usize = 10;
const USUAL_INVITATION_S: f64 = 86_400.0;
const LONGEST_INVITATION_S: f64 = 30.0 * 86_400.0;

fn own_user(viewer: Viewer<'_>) -> Result<&User, Refusal> {
    viewer.user().ok_or_else(|| Refusal::forbidden("the administrator is not a user, and so is in no group"))
}

fn require_maker(viewer: Viewer<'_>, group: &GroupRow, action: &str) -> Result<(), Refusal> {
    if viewer.is_service() || viewer.key() == group.members.first().copied() {
        return Ok(());
    }
    Err(Refusal::forbidden(format!("only a group's maker may {action}")))
}

impl Editor<'_> {
    pub fn change_group(&mut self, viewer: Viewer<'_>, id: Id, action: GroupAction) -> Result<GroupReply, Refusal> {
        let group = self.catalog().find_group(viewer, &id).map(|row| GroupRow::clone(row));
        match action {
            GroupAction::Make { name } => {
                let maker = self.check_room_to_join(viewer)?;
                self.rules.check_room(viewer, None, 4 * ROW_BYTES)?;
                let key = self.tx.new_key();
                let row = self.store_group(GroupRow { key, id, name, members: vec![maker], invitations: Vec::new() });
                self.set_membership(maker, &row.id, true);
                return Ok(GroupReply::Saved(Saved { row, created: true }));
            }
            GroupAction::Rename { name } => {
                let group = group?;
                require_maker(viewer, &group, "rename it")?;
                return Ok(GroupReply::Saved(Saved {
                    row: self.store_group(GroupRow { name, ..group }),
                    created: false,
                }));
            }
            GroupAction::Invite { id, hash, seed, expires_at } => {
                self.rules.check_room(viewer, None, ROW_BYTES)?;
                let expires_at = self.invite(viewer, group?, id.clone(), hash, expires_at)?;
                return Ok(GroupReply::Invitation { id, seed, expires_at });
            }
            GroupAction::Delete => {
                let group = Arc::new(group?);
                require_maker(viewer, &group, "delete it")?;
                self.rules.delete(self.tx, Row::Group(group.clone()));
                group.members.iter().for_each(|member| self.set_membership(*member, &id, false));
            }
            GroupAction::Disinvite { id } => {
                let mut group = group?;
                let index = group.invitations.iter().position(|invitation| invitation.id == id);
                let from = group.invitations.remove(index.ok_or_else(|| Refusal::not_found("invitation", &id))?).from;
                if Some(from) != viewer.key() {
                    require_maker(viewer, &group, "take back another's invitation")?;
                }
                self.store_group(group);
            }
            GroupAction::Remove { user } => {
                let group = group?;
                let member = self.rules.user_key(&user).filter(|key| group.members.contains(key));
                let member = member.ok_or_else(|| Refusal::not_found("member", &user))?;
                let is_expelled = Some(member) != viewer.key();
                if is_expelled {
                    require_maker(viewer, &group, "remove someone else")?;
                }
                self.remove_from_group(&id, member, is_expelled);
                self.set_membership(member, &id, false);
            }
        }
        Ok(GroupReply::Done)
    }

    fn check_room_to_join(&self, viewer: Viewer<'_>) -> Result<UserKey, Refusal> {
        let user = own_user(viewer)?;
        viewer.check_quota("groups", user.joined_groups().count(), self.rules.quotas().groups)?;
        Ok(user.key)
    }

    fn invite(
        &mut self,
        viewer: Viewer<'_>,
        mut group: GroupRow,
        id: Id,
        hash: TokenHash,
        expires_at: Option<Time>,
    ) -> Result<Time, Refusal> {
        let (from, now) = (viewer.key().filter(|user| group.members.contains(user)), self.tx.now());
        let from = from.ok_or_else(|| Refusal::forbidden("only those in a group may invite to it"))?;
        let expires_at = expires_at.unwrap_or(now.plus_seconds(USUAL_INVITATION_S));
        if expires_at <= now || expires_at > now.plus_seconds(LONGEST_INVITATION_S) {
            return Err(Refusal::invalid("/expires_at", "`expires_at` must be within the next 30 days"));
        }
        group.invitations.retain(|invitation| invitation.expires_at > self.rules.timeline().erasure_time(now));
        let own = Vec::from_iter((0..group.invitations.len()).filter(|index| group.invitations[*index].from == from));
        if own.len() >= MAX_INVITATIONS {
            group.invitations.remove(own[0]);
        }
        group.invitations.push(Invitation { id, hash, from, expires_at });
        self.store_group(group);
        Ok(expires_at)
    }

    pub fn join_group(&mut self, viewer: Viewer<'_>, hash: TokenHash) -> Result<GroupReply, Refusal> {
        let is_open = |invitation: &Invitation| invitation.hash == hash && invitation.expires_at > self.tx.now();
        let group = self.catalog().invitations.get(&hash).and_then(|id| self.catalog().groups.get(id));
        let wrong = || Refusal::new(Code::WrongCode, "no invitation has this code, or it has expired").at("/code");
        let mut row = group.filter(|group| group.invitations.iter().any(is_open)).ok_or_else(wrong)?.clone();
        if !row.members.contains(&own_user(viewer)?.key) {
            let user = self.check_room_to_join(viewer)?;
            if row.members.len() >= MAX_MEMBERS {
                let detail = format!("over the limit of {MAX_MEMBERS} people in a group");
                return Err(Refusal::new(Code::QuotaExceeded, detail));
            }
            row = self.store_group(GroupRow { members: [&row.members[..], &[user]].concat(), ..GroupRow::clone(&row) });
            self.set_membership(user, &row.id, true);
            let joined = Body::Joined { group: row.id.clone(), user: self.catalog().users[user].id.clone() };
            self.partition.notify(Draft::direct(row.members[0], Arc::new(joined)));
        }
        Ok(GroupReply::Saved(Saved { row, created: false }))
    }

    /// The user's invitations go with them. Someone who is expelled may know any code, so then all invitations go.
    pub(super) fn remove_from_group(&mut self, id: &Id, user: UserKey, is_expelled: bool) {
        let old = self.catalog().groups.get(id).expect("a members' group exists while it has members").clone();
        let mut group = GroupRow::clone(&old);
        group.members.retain(|member| *member != user);
        group.invitations.retain(|invitation| invitation.from != user && !is_expelled);
        if group.members.is_empty() {
            self.rules.delete(self.tx, Row::Group(old));
        } else {
            self.store_group(group);
        }
    }

    fn store_group(&mut self, row: GroupRow) -> Arc<GroupRow> {
        let row = Arc::new(row);
        if self.catalog().groups.get(&row.id) != Some(&row) {
            self.rules.store(self.tx, Row::Group(row.clone()));
        }
        row
    }

    fn set_membership(&mut self, user: UserKey, group: &Id, is_member: bool) {
        let old = self.catalog().users[user].row.clone();
        let others = old.record.groups.iter().filter(|id| *id != group);
        let groups = others.chain(is_member.then_some(group)).cloned().collect();
        self.change_user(&old, UserRecord { groups, ..old.record.clone() });
        self.end_shares_with_left_groups(user);
    }
}

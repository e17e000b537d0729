//! Groups that members make, and join by invitation.

use std::sync::Arc;

use waypost_model::{
    Code, GroupRow, Id, Invitation, ROW_BYTES, Refusal, Row, RowKey, Time, TokenHash, UserKey, UserRecord,
};

use crate::{GroupAction, Reply, Space, User, Viewer};

const MAX_MEMBERS: usize = 1000;
/// Of one member's, to one group. A further one replaces the oldest.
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

impl Space {
    pub(crate) fn change_group(&mut self, viewer: Viewer<'_>, id: Id, action: GroupAction) -> Result<Reply, Refusal> {
        let group = self.catalog.find_group(viewer, &id).map(|row| GroupRow::clone(row));
        match action {
            GroupAction::Make { name } => {
                let maker = self.check_room_to_join(viewer)?;
                self.check_room(viewer, None, 4 * ROW_BYTES)?;
                let key = self.journal.new_key();
                let row = self.store_group(GroupRow { key, id, name, members: vec![maker], invitations: Vec::new() });
                self.set_membership(maker, &row.id, true);
                return Ok(Reply::Group { row, created: true });
            }
            GroupAction::Rename { name } => {
                let group = group?;
                require_maker(viewer, &group, "rename it")?;
                return Ok(Reply::Group { row: self.store_group(GroupRow { name, ..group }), created: false });
            }
            GroupAction::Invite { id, hash, seed, expires_at } => {
                self.check_room(viewer, None, ROW_BYTES)?;
                let expires_at = self.invite(viewer, group?, id.clone(), hash, expires_at)?;
                return Ok(Reply::Invitation { id, seed, expires_at });
            }
            GroupAction::Delete => {
                let group = group?;
                require_maker(viewer, &group, "delete it")?;
                self.catalog.remove_group(&id);
                self.journal.delete(RowKey::Group(group.key));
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
                let member =
                    self.catalog.users.named(&user).map(|user| user.key).filter(|key| group.members.contains(key));
                let member = member.ok_or_else(|| Refusal::not_found("member", &user))?;
                let is_expelled = Some(member) != viewer.key();
                if is_expelled {
                    require_maker(viewer, &group, "remove someone else")?;
                }
                self.strike_from_group(&id, member, is_expelled);
                self.set_membership(member, &id, false);
            }
        }
        Ok(Reply::Done)
    }

    fn check_room_to_join(&self, viewer: Viewer<'_>) -> Result<UserKey, Refusal> {
        let user = own_user(viewer)?;
        viewer.check_quota("groups", user.joined_groups().count(), self.quotas.groups)?;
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
        let from = viewer.key().filter(|user| group.members.contains(user));
        let from = from.ok_or_else(|| Refusal::forbidden("only those in a group may invite to it"))?;
        let expires_at = expires_at.unwrap_or(self.now.plus_seconds(USUAL_INVITATION_S));
        if expires_at <= self.now || expires_at > self.now.plus_seconds(LONGEST_INVITATION_S) {
            return Err(Refusal::invalid("/expires_at", "`expires_at` must be within the next 30 days"));
        }
        group.invitations.retain(|invitation| invitation.expires_at > self.timeline().erasure_time(self.now));
        let own = Vec::from_iter((0..group.invitations.len()).filter(|index| group.invitations[*index].from == from));
        if own.len() >= MAX_INVITATIONS {
            group.invitations.remove(own[0]);
        }
        group.invitations.push(Invitation { id, hash, from, expires_at });
        self.store_group(group);
        Ok(expires_at)
    }

    pub(crate) fn join_group(&mut self, viewer: Viewer<'_>, hash: TokenHash) -> Result<Reply, Refusal> {
        let is_open = |invitation: &Invitation| invitation.hash == hash && invitation.expires_at > self.now;
        let group = self.catalog.invitations.get(&hash).and_then(|id| self.catalog.groups.get(id));
        let wrong = || Refusal::new(Code::WrongCode, "no invitation has this code, or it has expired").at("/code");
        let mut row = group.filter(|group| group.invitations.iter().any(is_open)).ok_or_else(wrong)?.clone();
        if !row.members.contains(&own_user(viewer)?.key) {
            let user = self.check_room_to_join(viewer)?;
            if row.members.len() >= MAX_MEMBERS {
                return Err(Refusal::new(
                    Code::QuotaExceeded,
                    format!("over the limit of {MAX_MEMBERS} people in a group"),
                ));
            }
            row = self.store_group(GroupRow { members: [&row.members[..], &[user]].concat(), ..GroupRow::clone(&row) });
            self.set_membership(user, &row.id, true);
        }
        Ok(Reply::Group { row, created: false })
    }

    /// Their invitations go with them. One who is expelled may know any code, so then all do.
    pub(crate) fn strike_from_group(&mut self, id: &Id, user: UserKey, is_expelled: bool) {
        let Some(mut group) = self.catalog.groups.get(id).map(|row| GroupRow::clone(row)) else { return };
        group.members.retain(|member| *member != user);
        group.invitations.retain(|invitation| invitation.from != user && !is_expelled);
        if group.members.is_empty() {
            self.catalog.remove_group(id);
            self.journal.delete(RowKey::Group(group.key));
        } else {
            self.store_group(group);
        }
    }

    fn store_group(&mut self, row: GroupRow) -> Arc<GroupRow> {
        let row = Arc::new(row);
        if self.catalog.groups.get(&row.id) != Some(&row) {
            self.journal.put(Row::Group(row.clone()));
            self.catalog.put_group(row.clone());
        }
        row
    }

    fn set_membership(&mut self, user: UserKey, group: &Id, is_member: bool) {
        let Some(old) = self.catalog.users.get(user).map(|user| user.row.clone()) else { return };
        let others = old.record.groups.iter().filter(|id| *id != group);
        let groups = others.chain(is_member.then_some(group)).cloned().collect();
        self.change_user(&old, UserRecord { groups, ..old.record.clone() });
        self.end_shares_with_left_groups(user);
    }
}

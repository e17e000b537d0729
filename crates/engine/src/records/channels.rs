//! A user's channels: saving, verifying and ending them.

use std::sync::Arc;

use waypost_model::{
    ChannelKey, ChannelRecord, ChannelRow, ChannelState, Code, Correction, Id, ROW_BYTES, Refusal, Row, RowKey, Secret,
    Stretch, Trouble, stored_bytes,
};

use crate::{
    catalog::{User, Viewer},
    command::{Channel, ChannelAction, ChannelReply, Progress},
    inbox::Inbox,
    rules::Rules,
    transaction::Transaction,
};

const CODE_LASTS_S: f64 = 3600.0;
const TRIES_FOR_A_CODE: u8 = 5;

fn changed_meanwhile() -> Refusal {
    Refusal::new(Code::ChannelInactive, "another call changed the channel meanwhile; try again")
}

/// Changes channels' records, and keeps their cursors in step.
pub struct ChannelEditor<'a> {
    pub rules: &'a mut Rules,
    pub inbox: &'a mut Inbox,
    pub tx: &'a mut Transaction,
}

impl ChannelEditor<'_> {
    pub fn change(
        &mut self,
        viewer: Viewer<'_>,
        user: &Id,
        id: Id,
        action: ChannelAction,
    ) -> Result<ChannelReply, Refusal> {
        let user = self.rules.catalog().acting_for(viewer, user)?.clone();
        let old = user.channels.get(&id).ok_or_else(|| Refusal::not_found("channel", &id));
        match action {
            ChannelAction::Put { record, is_verified, code, unsubscribe_key } => {
                if is_verified {
                    viewer.require_service("vouch for an address").map_err(|refusal| refusal.at("/verified"))?;
                }
                if record.address.kind().is_broker() && !old.as_ref().is_ok_and(|old| old.stands_for(&record.address)) {
                    viewer.require_service("publish on the server's broker").map_err(|refusal| refusal.at("/type"))?;
                }
                let state = match old.as_ref().ok().filter(|old| old.stands_for(&record.address)) {
                    _ if is_verified || !record.address.kind().needs_verifying() => ChannelState::Active,
                    Some(old) => old.state.clone(),
                    None => self.awaiting(code.ok_or_else(changed_meanwhile)?),
                };
                let replaced = old.ok().map(|old| RowKey::Channel(old.key));
                self.rules.check_room(viewer, replaced, ROW_BYTES + stored_bytes(&*record))?;
                self.put(&user, id, *record, state, unsubscribe_key)
            }
            ChannelAction::Delete => {
                self.remove(old?);
                Ok(ChannelReply::Done)
            }
            ChannelAction::RenewCode(code, address) => match old? {
                old if old.awaits_code() && old.record.address == *address => {
                    Ok(self.set_state(old, self.awaiting(code)))
                }
                _ => Err(changed_meanwhile()),
            },
            ChannelAction::Verify(given) => self.verify(old?, &given),
            ChannelAction::Unsubscribe(key) => match old? {
                old if old.unsubscribe_key == key => {
                    Ok(self.set_state(old, ChannelState::Ended("its reader unsubscribed".to_owned())))
                }
                _ => Err(Refusal::not_found("channel", &id)),
            },
            ChannelAction::Resend(first, last) => self.resend(old?, first, last),
            ChannelAction::Retry => self.retry(old?),
            ChannelAction::Recover => {
                self.inbox.cursors.edit(self.tx, old?.key, |cursor| cursor.trouble = None);
                Ok(ChannelReply::Done)
            }
        }
    }

    fn put(
        &mut self,
        user: &User,
        id: Id,
        record: ChannelRecord,
        state: ChannelState,
        unsubscribe_key: Secret,
    ) -> Result<ChannelReply, Refusal> {
        let old = user.channels.get(&id);
        if old.is_none() {
            Viewer::User(user).check_quota("channels", user.channels.size(), self.rules.quotas().channels)?;
        }
        // A new address gets a new key, so that an unsubscribe link sent to the old address can't end the channel.
        let keeps_key = |old: &&Arc<ChannelRow>| {
            old.record.address == record.address || !old.record.address.kind().needs_verifying()
        };
        let unsubscribe_key = old.filter(keeps_key).map_or(unsubscribe_key, |old| old.unsubscribe_key.clone());
        let key = old.map_or_else(|| ChannelKey(self.tx.new_key().0), |old| old.key);
        let row = ChannelRow { key, user: user.key, id, record, state, unsubscribe_key };
        if old.is_none_or(|old| **old != row) {
            self.store(row);
            self.inbox.cursors.edit(self.tx, key, |cursor| cursor.trouble = None);
        }
        Ok(ChannelReply::Saved { channel: self.inbox.cursors.channel(key), created: old.is_none() })
    }

    fn awaiting(&self, code: Secret) -> ChannelState {
        let expires_at = self.tx.now().plus_seconds(CODE_LASTS_S);
        ChannelState::Unverified { code, expires_at, tries_left: TRIES_FOR_A_CODE }
    }

    fn verify(&mut self, row: &ChannelRow, given: &Secret) -> Result<ChannelReply, Refusal> {
        match row.state.clone() {
            ChannelState::Unverified { code, expires_at, tries_left }
                if tries_left > 0 && self.tx.now() < expires_at =>
            {
                if code == *given {
                    return Ok(self.set_state(row, ChannelState::Active));
                }
                self.set_state(row, ChannelState::Unverified { code, expires_at, tries_left: tries_left - 1 });
                Ok(ChannelReply::WrongCode)
            }
            ChannelState::Unverified { .. } => {
                let detail = "the code has expired or was tried too often; ask for a new one";
                Err(Refusal::new(Code::WrongCode, detail).at("/code"))
            }
            ChannelState::Active => Ok(self.set_state(row, ChannelState::Active)),
            ChannelState::Ended(_) => row.require_active().map(|()| ChannelReply::Done),
        }
    }

    /// Merges the range with any resend that is under way, and ends the wait for the next try.
    fn resend(&mut self, row: &ChannelRow, first: u64, last: u64) -> Result<ChannelReply, Refusal> {
        row.require_active()?;
        let (after, since) = (first.saturating_sub(1), self.tx.order());
        let last = last.min(self.inbox.cursors.last_routed(row.key));
        self.inbox.cursors.edit(self.tx, row.key, |cursor| {
            let (after, last) =
                cursor.resend.map_or((after, last), |old| (old.after.min(after), old.through.unwrap_or(0).max(last)));
            cursor.resend = Some(Stretch { after, since, through: Some(last) });
        });
        self.retry(row)
    }

    /// Ends the wait for the next try. The channel counts as failing until a try works.
    fn retry(&mut self, row: &ChannelRow) -> Result<ChannelReply, Refusal> {
        row.require_active()?;
        let now = self.tx.now();
        self.inbox.cursors.edit(self.tx, row.key, |cursor| {
            cursor.trouble = cursor.trouble.map(|trouble| Trouble { tries: 0, next_try_at: now, ..trouble });
        });
        Ok(ChannelReply::Done)
    }

    /// Records a sender's progress. The reply has the channel with its new cursor, unless the channel has been deleted.
    pub fn note_sends(&mut self, viewer: Viewer<'_>, progress: Progress) -> Result<Vec<Channel>, Refusal> {
        if viewer.user().is_some() {
            return Err(Refusal::forbidden("only the server may say what it has sent"));
        }
        let Some(row) = self.inbox.cursors.get(progress.channel).map(|channel| channel.row.clone()) else {
            return Ok(Vec::new());
        };
        let is_current = progress.version.as_ref() == Some(&row);
        let ending = (progress.has_ended && is_current).then(|| progress.error.clone().unwrap_or_default());
        self.inbox.cursors.note_progress(self.tx, self.rules.timeline(), progress, is_current);
        if let Some(reason) = ending {
            self.set_state(&row, ChannelState::Ended(reason));
        }
        Ok(vec![self.inbox.cursors.channel(row.key)])
    }

    /// Corrects the channels' times after a step of the clock. A failing channel is tried again at once.
    pub(super) fn correct_times(&mut self, correction: Correction) {
        let now = self.tx.now();
        for row in Vec::from_iter(self.inbox.cursors.all().map(|channel| channel.row.clone())) {
            let correct = |old: Trouble| Trouble { since: correction.apply(old.since), next_try_at: now, ..old };
            self.inbox.cursors.edit(self.tx, row.key, |cursor| cursor.trouble = cursor.trouble.map(correct));
            if let ChannelState::Unverified { code, expires_at, tries_left } = row.state.clone() {
                let expires_at = correction.apply(expires_at.plus_seconds(-CODE_LASTS_S)).plus_seconds(CODE_LASTS_S);
                self.set_state(&row, ChannelState::Unverified { code, expires_at, tries_left });
            }
        }
    }

    fn set_state(&mut self, row: &ChannelRow, state: ChannelState) -> ChannelReply {
        if row.state != state {
            self.store(ChannelRow { state, ..row.clone() });
        }
        ChannelReply::Saved { channel: self.inbox.cursors.channel(row.key), created: false }
    }

    fn store(&mut self, row: ChannelRow) {
        let row = Arc::new(row);
        self.rules.store(self.tx, Row::Channel(row.clone()));
        self.inbox.put_channel(row);
    }

    pub(super) fn remove(&mut self, row: &Arc<ChannelRow>) {
        self.inbox.cursors.remove(self.tx, row.key);
        self.rules.delete(self.tx, Row::Channel(row.clone()));
    }
}

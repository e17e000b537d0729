//! Users who let themselves in: guests, and those whose app signs a JWT for them.

use waypost_model::{Id, JwtRecord, Origin, Refusal, Role, SpaceRow, Time, TokenHash, UserKey, UserRecord, UserRow};

use super::{Editor, tokens};
use crate::{catalog::Viewer, command::Saved, transaction::Timer};

impl Editor<'_> {
    pub fn admit_guest(
        &mut self,
        viewer: Viewer<'_>,
        id: Id,
        record: UserRecord,
        token: (Id, TokenHash),
    ) -> Result<Saved<UserRow>, Refusal> {
        viewer.require_service("admit a guest")?;
        if !self.rules.settings().guests || self.rules.user_key(&id).is_some() {
            return Err(Refusal::no_guests());
        }
        let row = self.create_user(id, record, Some(self.active_guest()));
        tokens::add(self.rules, self.tx, row.key, token, None);
        self.arm_guest(row.key);
        Ok(Saved { row, created: true })
    }

    /// Records that the calling guest is still active.
    pub fn touch(&mut self, viewer: Viewer<'_>) {
        if let Some(user) = viewer.user().filter(|user| user.is_due_a_touch(&self.catalog().space, self.tx.now())) {
            self.store_user(UserRow { origin: Some(self.active_guest()), ..UserRow::clone(user) });
        }
    }

    fn active_guest(&self) -> Origin {
        Origin::Guest { active_at: self.rules.timeline().stamp(self.tx.now()) }
    }

    /// When a guest is erased unless they are active again. `None` for any other user.
    pub(super) fn idles_at(&self, user: UserKey) -> Option<Time> {
        let Origin::Guest { active_at } = self.catalog().users[user].origin? else { return None };
        let settings = self.rules.settings();
        Some(self.rules.timeline().time_of(active_at).plus_seconds(settings.guest_idle_s() + settings.guest_step_s()))
    }

    pub(super) fn arm_guest(&mut self, user: UserKey) {
        let due = self.idles_at(user);
        self.tx.timers.set_no_later(due, Timer::GuestIdles(user));
    }

    pub(super) fn erase_guest_if_idle(&mut self, user: UserKey) {
        let (now, guest) = (self.tx.now(), self.catalog().users[user].clone());
        // A resident signs up once, and may not come back until there is an alert.
        let awaits_alerts =
            !guest.addresses.is_empty() && guest.channels.values().any(|row| row.require_active().is_ok());
        if !now.has_reached(self.idles_at(user)) {
            self.arm_guest(user);
        } else if awaits_alerts {
            self.tx.timers.set(Some(now.plus_seconds(self.rules.settings().guest_idle_s())), Timer::GuestIdles(user));
        } else {
            self.erase_user(&guest);
        }
    }

    pub fn put_jwt(&mut self, viewer: Viewer<'_>, record: Option<JwtRecord>) -> Result<(), Refusal> {
        viewer.require_service("say whose JWTs a space takes")?;
        if self.catalog().space.jwt.as_ref().map(|(old, _)| old) != record.as_ref() {
            let jwt = record.map(|record| (record, self.tx.order()));
            self.store_settings(SpaceRow { jwt, ..SpaceRow::clone(&self.catalog().space) });
        }
        Ok(())
    }

    pub fn admit_signed(&mut self, viewer: Viewer<'_>, id: Id, name: Option<String>) -> Result<(), Refusal> {
        viewer.require_service("admit a user")?;
        if self.rules.user_key(&id).is_none() {
            self.create_user(id, UserRecord { name, role: Role::Member, ..UserRecord::default() }, Some(Origin::Jwt));
        }
        Ok(())
    }
}

//! The locations that the caller may see: as a list, and as a live map.

use std::{
    collections::BTreeMap,
    sync::{Arc, Weak},
};

use foldhash::HashMap;
use waypost_engine::{Catalog, LastPosition, Location, User, commands};
use waypost_model::{Id, Refusal, UserKey};

use super::{Session, View};
use crate::readers::Positions;

/// The committed positions, as one caller may see them. Reading many belongs in a [scan](Session::scan).
pub struct PositionReader {
    view: View,
    positions: Positions,
    group: Option<Id>,
}

impl Session {
    /// Where one user is. The snapshot answers, unless a timer is due: a share must show nothing once it has expired.
    pub async fn locate(&self, id: Id) -> Result<Location, Refusal> {
        if self.space.may_lack_timers() {
            return self.ask(commands::Locate { user: id }).await;
        }
        let PositionReader { view, positions, .. } = self.position_reader(None)?;
        view.catalog.locate(view.viewer(), &id, |user| positions.by_user.get(user).map(|position| &**position))
    }

    /// Takes a snapshot of the positions. With a `group`, it shows only that group's members.
    pub fn position_reader(&self, group: Option<Id>) -> Result<PositionReader, Refusal> {
        let positions = self.space.positions();
        Ok(PositionReader { view: self.view_of(positions.catalog.clone())?, positions, group })
    }
}

impl PositionReader {
    /// The first `limit` other users, by id, who have a fix that the caller may see. Only those who share with the
    /// caller are examined.
    pub fn friends(&self, limit: usize) -> Vec<(&User, Location)> {
        let (catalog, viewer) = (&self.view.catalog, self.view.viewer());
        let lists: Vec<Box<dyn Iterator<Item = &User>>> = match viewer.user().filter(|_| !viewer.is_service()) {
            Some(reader) => catalog.sharing_with(reader).map(|list| Box::new(list) as _).collect(),
            None => vec![Box::new(catalog.users.after(None).map(|user| &**user))],
        };
        let mut friends = BTreeMap::new();
        for list in lists {
            let mut last = None;
            let others = list.filter(|user| last.replace(user.key) != Some(user.key) && Some(user.key) != viewer.key());
            let located = others.filter_map(|user| self.find(user)).filter(|(_, location)| location.fix.is_some());
            friends.extend(located.take(limit).map(|friend| (&friend.0.id, friend)));
        }
        friends.into_values().take(limit).collect()
    }

    fn find<'a>(&self, user: &'a User) -> Option<(&'a User, Location)> {
        Some((user, self.locate(user, self.positions.by_user.get(user.key)?)?))
    }

    fn locate(&self, user: &User, position: &LastPosition) -> Option<Location> {
        let is_asked_for = self.group.as_ref().is_none_or(|group| user.record.groups.has(group));
        is_asked_for.then(|| self.view.catalog.location(self.view.viewer(), user, position))?
    }
}

/// The locations that one client was last shown.
#[derive(Default)]
pub struct LiveMap {
    catalog: Weak<Catalog>,
    shown: HashMap<UserKey, Shown>,
}

struct Shown {
    user: Id,
    location: Location,
    /// The position that `location` was computed from.
    position: Arc<LastPosition>,
}

impl LiveMap {
    /// The changes since the last call, in order of id. `None` means that the user is now hidden, nowhere or deleted.
    pub fn catch_up(&mut self, position_reader: &PositionReader) -> Vec<(Id, Option<Location>)> {
        let catalog = &position_reader.view.catalog;
        let has_same_records = std::mem::replace(&mut self.catalog, Arc::downgrade(catalog)).ptr_eq(&self.catalog);
        let (mut before, mut changes) = (std::mem::take(&mut self.shown), Vec::new());
        for position in position_reader.positions.by_user.values() {
            let key = &position.user;
            let was = before.remove(key);
            if has_same_records && was.as_ref().is_some_and(|was| Arc::ptr_eq(&was.position, position)) {
                self.shown.extend(was.map(|was| (*key, was)));
                continue;
            }
            let user = catalog.users.get(*key);
            match user.and_then(|user| Some((user.id.clone(), position_reader.locate(user, position)?))) {
                Some((user, location)) => {
                    if was.is_none_or(|was| was.location != location) {
                        changes.push((user.clone(), Some(location.clone())));
                    }
                    self.shown.insert(*key, Shown { user, location, position: position.clone() });
                }
                None => changes.extend(was.map(|was| (was.user, None))),
            }
        }
        changes.extend(before.into_values().map(|was| (was.user, None)));
        // A new user may have a deleted user's id, so the removal must come first.
        changes.sort_unstable_by(|a, b| (&a.0, a.1.is_some()).cmp(&(&b.0, b.1.is_some())));
        changes
    }
}

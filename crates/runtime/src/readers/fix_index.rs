//! Users by where their fixes are, for readers.
//!
//! A search brings the index up to date first, from the difference between two snapshots. So a commit never waits for
//! it, and a space that is never searched pays nothing.

use parking_lot::{MappedRwLockReadGuard, RwLock, RwLockReadGuard, RwLockWriteGuard};
use waypost_engine::KeyMap;
use waypost_geo::PointIndex;
use waypost_model::UserKey;

use super::Positions;

/// A quick search catches up with no more changes than this.
const QUICK_CHANGES: u64 = 2048;

#[derive(Default)]
pub struct FixIndex(RwLock<Option<Indexed>>);

pub struct Indexed {
    pub positions: Positions,
    pub fixes: PointIndex<UserKey>,
}

impl FixIndex {
    /// The index as of `wanted` or later. With `is_quick`, `None` if that would mean waiting or much work.
    pub fn as_of(&self, wanted: &Positions, is_quick: bool) -> Option<MappedRwLockReadGuard<'_, Indexed>> {
        let behind = |index: &Option<Indexed>| {
            index.as_ref().map(|index| wanted.changes.saturating_sub(index.positions.changes))
        };
        let mut index = if is_quick { self.0.try_read()? } else { self.0.read() };
        if behind(&index) != Some(0) {
            if is_quick && behind(&index)? > QUICK_CHANGES {
                return None;
            }
            drop(index);
            let mut stale = if is_quick { self.0.try_write()? } else { self.0.write() };
            if behind(&stale) != Some(0) {
                *stale = Some(caught_up(stale.take(), wanted.clone()));
            }
            index = RwLockWriteGuard::downgrade(stale);
        }
        RwLockReadGuard::try_map(index, Option::as_ref).ok()
    }
}

fn caught_up(old: Option<Indexed>, positions: Positions) -> Indexed {
    let (before, mut fixes) =
        old.map_or_else(|| (KeyMap::default(), PointIndex::default()), |old| (old.positions.by_user, old.fixes));
    for user in positions.by_user.differences(&before).into_iter().map(UserKey) {
        fixes.set(user, positions.by_user.get(user).and_then(|position| Some(position.fix?.point())));
    }
    Indexed { positions, fixes }
}

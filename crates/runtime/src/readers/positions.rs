//! The snapshot of users' positions that readers use.

use std::{hint::black_box, sync::Arc};

use waypost_engine::{Catalog, KeyMap, LastPosition};
use waypost_model::{Change, PositionUpdate, Row, RowKey, UserKey};

/// Everyone's committed position, with the catalog of the same commit, which says who may see it.
///
/// A clone is cheap, so a read of many positions runs beside the engine and delays no report.
#[derive(Clone)]
pub struct Positions {
    pub catalog: Arc<Catalog>,
    pub by_user: KeyMap<UserKey, LastPosition>,
}

pub enum PositionChange {
    To(LastPosition),
    /// A new fix that leaves the user in the same places.
    Updated(PositionUpdate),
    /// The user is now nowhere, or was deleted.
    Gone(UserKey),
}

impl PositionChange {
    pub fn of(change: &Change) -> Option<Self> {
        match change {
            Change::Put(Row::Position(row)) => Some(LastPosition::of(row).map_or(Self::Gone(row.user), Self::To)),
            Change::PositionUpdate(update) => Some(Self::Updated(*update)),
            Change::Delete(RowKey::Position(user)) => Some(Self::Gone(*user)),
            _ => None,
        }
    }

    fn user(&self) -> UserKey {
        match self {
            Self::To(LastPosition { user, .. }) | Self::Updated(PositionUpdate { user, .. }) | Self::Gone(user) => {
                *user
            }
        }
    }
}

impl Positions {
    pub(crate) fn apply(&mut self, position_changes: Vec<PositionChange>) {
        // Prefetch the old positions, so that the cache misses overlap.
        position_changes
            .iter()
            .for_each(|each| _ = black_box(self.by_user.get(each.user()).map(|old| (old.at, old.fix))));
        for change in position_changes {
            self.by_user.edit(change.user(), |slot| match (slot.as_mut().map(Arc::make_mut), change) {
                (Some(old), PositionChange::To(new)) => *old = new,
                (Some(old), PositionChange::Updated(update)) => old.apply(update),
                (None, PositionChange::To(new)) => *slot = Some(Arc::new(new)),
                (None, PositionChange::Updated(update)) => {
                    *slot = LastPosition::of(&update.applied_to(None)).map(Arc::new)
                }
                (_, PositionChange::Gone(_)) => *slot = None,
            });
        }
    }
}

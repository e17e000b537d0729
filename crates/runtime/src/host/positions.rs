use std::{hint::black_box, sync::Arc};

use waypost_engine::{Catalog, KeyMap, LastPosition};
use waypost_model::{Change, PositionUpdate, Row, RowKey, UserKey};

/// Everyone's committed position, with the catalog of the same commit, which says who may see it.
///
/// A copy is cheap, so a read of many positions runs beside the engine and holds up no move.
#[derive(Clone)]
pub struct Whereabouts {
    pub catalog: Arc<Catalog>,
    pub positions: KeyMap<UserKey, LastPosition>,
}

pub enum Movement {
    To(LastPosition),
    /// In the same places.
    Updated(PositionUpdate),
    /// Nowhere, or deleted.
    Gone(UserKey),
}

impl Movement {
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

impl Whereabouts {
    pub(super) fn apply(&mut self, movements: Vec<Movement>) {
        // Read ahead, so that the waits for memory overlap.
        movements.iter().for_each(|each| _ = black_box(self.positions.get(each.user()).map(|old| (old.at, old.fix))));
        for movement in movements {
            self.positions.edit(movement.user(), |slot| match (slot.as_mut().map(Arc::make_mut), movement) {
                (Some(old), Movement::To(new)) => *old = new,
                (Some(old), Movement::Updated(update)) => old.apply(update),
                (None, Movement::To(new)) => *slot = Some(Arc::new(new)),
                (None, Movement::Updated(update)) => *slot = LastPosition::of(&update.applied_to(None)).map(Arc::new),
                (_, Movement::Gone(_)) => *slot = None,
            });
        }
    }
}

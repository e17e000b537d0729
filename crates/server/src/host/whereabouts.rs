use std::sync::Arc;

use waypost_engine::{Catalog, KeyMap};
use waypost_model::{Change, PositionRow, Row, RowKey, UserKey};

/// Everyone's committed position, with the catalog of the same commit, which says who may see it.
///
/// A copy is cheap, so a read of many positions runs beside the engine and holds up no move.
#[derive(Clone)]
pub struct Whereabouts {
    pub catalog: Arc<Catalog>,
    pub positions: KeyMap<UserKey, PositionRow>,
}

/// `None` for a user who was deleted.
pub type Movement = (UserKey, Option<Arc<PositionRow>>);

pub fn movement(change: &Change) -> Option<Movement> {
    match change {
        Change::Put(Row::Position(row)) => Some((row.user, Some(row.clone()))),
        Change::Delete(RowKey::Position(user)) => Some((*user, None)),
        _ => None,
    }
}

impl Whereabouts {
    pub(super) fn apply(&mut self, movements: impl IntoIterator<Item = Movement>) {
        movements.into_iter().for_each(|(user, row)| self.positions.set(user, row));
    }
}

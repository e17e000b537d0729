use std::sync::Arc;

use archery::ArcTK;
use rpds::HashTrieMap;
use waypost_engine::Catalog;
use waypost_model::{Change, PositionRow, Row, RowKey, UserKey};

/// Everyone's committed position, with the catalog of the same commit, which says who may see it.
///
/// A copy is cheap, so a read of many positions runs beside the engine and holds up no move.
#[derive(Clone)]
pub struct Whereabouts {
    pub catalog: Arc<Catalog>,
    pub positions: HashTrieMap<UserKey, Arc<PositionRow>, ArcTK, foldhash::quality::RandomState>,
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
        for (user, row) in movements {
            match row {
                Some(row) => self.positions.insert_mut(user, row),
                None => _ = self.positions.remove_mut(&user),
            }
        }
    }
}

//! The snapshot of users' positions that readers use.

use std::{hint::black_box, sync::Arc};

use waypost_engine::{Catalog, KeyMap, LastPosition};
use waypost_model::{Attrs, Change, PositionRow, PositionUpdate, Row, RowKey, UserKey};

/// Everyone's committed position and context, with the catalog of the same commit, which says who may see it.
///
/// A clone is cheap, so a read of many positions runs beside the engine and delays no report.
#[derive(Clone)]
pub struct Positions {
    pub catalog: Arc<Catalog>,
    pub by_user: KeyMap<UserKey, LastPosition>,
    pub contexts: KeyMap<UserKey, Attrs>,
    /// Counts the changes, so that of two snapshots the later has more.
    pub(crate) changes: u64,
}

pub enum PositionChange {
    To(LastPosition),
    /// A new fix that leaves the user in the same places.
    Updated(PositionUpdate),
    /// The user is now nowhere, or was deleted.
    Gone(UserKey),
    /// `None` for an empty context.
    Context(UserKey, Option<Attrs>),
}

impl PositionChange {
    pub fn of(change: &Change) -> Option<Self> {
        match change {
            Change::Put(Row::Position(row)) => Some(LastPosition::of(row).map_or(Self::Gone(row.user), Self::To)),
            Change::PositionUpdate(update) => Some(Self::Updated(*update)),
            Change::Delete(RowKey::Position(user)) => Some(Self::Gone(*user)),
            Change::Put(Row::Context(row)) => Some(Self::Context(row.user, Some(row.context.clone()))),
            Change::Delete(RowKey::Context(user)) => Some(Self::Context(*user, None)),
            _ => None,
        }
    }

    pub fn is_move(&self) -> bool {
        !matches!(self, Self::Context(..))
    }

    fn user(&self) -> UserKey {
        match self {
            Self::To(LastPosition { user, .. })
            | Self::Updated(PositionUpdate { user, .. })
            | Self::Gone(user)
            | Self::Context(user, _) => *user,
        }
    }
}

impl Positions {
    pub fn new<'a>(
        catalog: Catalog,
        rows: impl Iterator<Item = &'a PositionRow>,
        contexts: impl Iterator<Item = (UserKey, &'a Attrs)>,
    ) -> Self {
        let mut positions =
            Self { catalog: Arc::new(catalog), by_user: KeyMap::default(), contexts: KeyMap::default(), changes: 0 };
        for position in rows.filter_map(LastPosition::of) {
            positions.by_user.set(position.user, Some(Arc::new(position)));
        }
        contexts.for_each(|(user, context)| positions.contexts.set(user, Some(Arc::new(context.clone()))));
        positions
    }

    pub(crate) fn apply(&mut self, position_changes: Vec<PositionChange>) {
        // Prefetch the old positions, so that the cache misses overlap.
        position_changes
            .iter()
            .for_each(|each| _ = black_box(self.by_user.get(each.user()).map(|old| (old.at, old.fix))));
        self.changes += 1 + position_changes.len() as u64;
        for change in position_changes {
            if let PositionChange::Context(user, context) = change {
                self.contexts.set(user, context.map(Arc::new));
                continue;
            }
            self.by_user.edit(change.user(), |slot| match (slot.as_mut().map(Arc::make_mut), change) {
                (Some(old), PositionChange::To(new)) => *old = new,
                (Some(old), PositionChange::Updated(update)) => old.apply(update),
                (None, PositionChange::To(new)) => *slot = Some(Arc::new(new)),
                (None, PositionChange::Updated(update)) => {
                    *slot = LastPosition::of(&update.applied_to(None)).map(Arc::new)
                }
                (_, PositionChange::Gone(_) | PositionChange::Context(..)) => *slot = None,
            });
        }
    }
}

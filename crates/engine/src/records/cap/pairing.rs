//! Decides which part of an update continues which part of the alert before it.

use waypost_model::PublicationRecord;

use crate::catalog::{Catalog, share_covered};

/// A part continues another only if it covers this much of it. Otherwise its words would reach people elsewhere.
const LEAST_COVERED: f64 = 0.9;

/// What becomes of one part of the earlier alert.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Fate {
    /// It is updated to the new part with this index.
    Becomes(usize),
    /// New parts cover some of its area.
    Replaced,
    /// The update leaves its area out.
    Dropped,
}

/// The fate of each old part. An alert that has one part before and after is always updated, however it moves.
pub fn pair(catalog: &Catalog, old: &[&PublicationRecord], new: &[PublicationRecord]) -> Vec<Fate> {
    if (old.len(), new.len()) == (1, 1) {
        return vec![Fate::Becomes(0)];
    }
    let (mut fates, mut pairs, event) = (vec![Fate::Dropped; old.len()], Vec::new(), ["event".to_owned()]);
    for (old_index, old) in old.iter().enumerate() {
        for (new_index, new) in new.iter().enumerate() {
            let covered = share_covered(catalog, old, new);
            if covered > 0.0 {
                fates[old_index] = Fate::Replaced;
            }
            if covered >= LEAST_COVERED {
                let is_same_event = old.attrs.at(&event) == new.attrs.at(&event);
                let likeness = covered + share_covered(catalog, new, old) + 2.0 * f64::from(is_same_event);
                pairs.push((likeness, old_index, new_index));
            }
        }
    }
    pairs.sort_by(|one, other| other.0.total_cmp(&one.0));
    for (_, old_index, new_index) in pairs {
        if fates[old_index] == Fate::Replaced && !fates.contains(&Fate::Becomes(new_index)) {
            fates[old_index] = Fate::Becomes(new_index);
        }
    }
    fates
}

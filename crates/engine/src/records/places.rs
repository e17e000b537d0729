//! Saving and deleting places.

use std::sync::Arc;

use waypost_model::{Code, Id, PlaceKey, PlaceRecord, PlaceRow, Refusal, Row, RowKey, UserKey};

use super::{Editor, place_edits};
use crate::{
    catalog::{Catalog, Viewer},
    command::{Saved, Target},
    rules::{Rules, check_overlap},
    subscriptions::VisibilityChange,
};

/// A move walks a place's ancestors, so their number needs a bound.
const MAX_DEPTH: usize = 64;

impl Editor<'_> {
    pub fn save_place(
        &mut self,
        viewer: Viewer<'_>,
        target: Target,
        record: PlaceRecord,
    ) -> Result<Saved<PlaceRow>, Refusal> {
        let rules = &*self.rules;
        let (id, old, owner) = match target {
            Target::Named(id) => {
                let old = rules.catalog().places.named(&id).cloned();
                if !old.as_ref().is_some_and(|old| viewer.manages_place(old)) {
                    viewer.require_staff("PUT a place that is not their own; a member makes one by POST")?;
                }
                let owner = old.as_ref().and_then(|old| old.owner);
                (id, old, owner)
            }
            Target::Picked(id) => {
                let owned = viewer.member().map_or(0, |owner| rules.places().owned_by(owner).count());
                viewer.check_quota("places", owned, rules.quotas().places)?;
                (id, None, viewer.member())
            }
        };
        if owner.is_some() {
            check_members_place(&record)?;
        }
        let old_key = old.as_ref().map(|old| old.key);
        if old.as_ref().is_none_or(|old| old.record.shape != record.shape) {
            rules.check_shape(viewer, record.shape.as_ref(), "/geometry")?;
            check_overlap(viewer, rules.places().shapes(), old_key, record.shape.as_ref(), "/geometry")?;
        }
        let parent = record.parent.as_ref().map(|parent| check_parent(rules, old_key, parent)).transpose()?;
        check_aliases(rules.catalog(), old_key, &record)?;

        if let Some(old) = old.as_ref().filter(|old| old.record == record) {
            return Ok(Saved { row: old.clone(), created: false });
        }
        let edits = place_edits::edits_after(rules, (viewer, self.tx.order()), old.as_deref(), &record);
        rules.check_room(viewer, old_key.map(RowKey::Place), record.footprint(edits.as_deref()))?;

        let (key, now) = (old_key.unwrap_or_else(|| PlaceKey(self.tx.new_key().0)), self.tx.now());
        let lapsed = now.has_reached(record.expires_at).then_some(true);
        let row = Arc::new(PlaceRow { key, id, lapsed, record, parent, owner, edits });
        if !rules.timeline().erasure_time(now).has_reached(row.record.expires_at) {
            self.replace_place(viewer.key(), old.as_deref(), row.clone());
        } else if old.is_some() {
            self.close_place(key);
        }
        Ok(Saved { row, created: old.is_none() })
    }

    /// `saved_by` is the user who has edited it, if any.
    fn replace_place(&mut self, saved_by: Option<UserKey>, old: Option<&PlaceRow>, new: Arc<PlaceRow>) {
        // These fields affect no one's visits.
        let bare = |place: &PlaceRow| PlaceRecord {
            name: None,
            aliases: Default::default(),
            expires_at: None,
            ..place.record.clone()
        };
        if old.is_some_and(|old| old.lapsed == new.lapsed && bare(old) == bare(&new)) {
            return self.rules.store(self.tx, Row::Place(new));
        }
        let mut users = self.partition.users_touched_by(self.rules, new.key);
        users.extend(new.record.shape.iter().flat_map(|shape| self.partition.users_near(shape)));
        let key = new.key;
        if old.is_none() && users.is_empty() {
            self.rules.store(self.tx, Row::Place(new));
            return self.offer_alerts_around(key);
        }
        self.rules.replaced_place = old.cloned();
        self.change_places_around(users, |editor| {
            if let Some((user, old)) = saved_by.zip(old) {
                for share in place_edits::own_shares_after(editor.rules, (user, editor.tx.order()), old, &new) {
                    editor.store_share(share);
                }
            }
            editor.rules.store(editor.tx, Row::Place(new));
        });
        self.rules.replaced_place = None;
        self.offer_alerts_around(key);
    }

    fn offer_alerts_around(&mut self, place: PlaceKey) {
        self.relink_addresses(&self.catalog().places[place].clone());
        self.partition.place_changed(self.rules, self.tx, place);
    }

    pub fn delete_place(&mut self, viewer: Viewer<'_>, id: &Id) -> Result<(), Refusal> {
        let place = self.catalog().find_place(viewer, id)?;
        if !viewer.manages_place(place) {
            return Err(Refusal::forbidden("only its maker and staff may delete a place"));
        }
        self.close_place(place.key);
        Ok(())
    }

    /// A place lapses when it expires while erasing is held. It then holds no one, but its row stays.
    pub(super) fn set_lapsed(&mut self, place: &PlaceRow, has_lapsed: bool) {
        let new = Arc::new(PlaceRow { lapsed: has_lapsed.then_some(true), ..place.clone() });
        self.replace_place(None, Some(place), new);
    }

    /// Removes a place that is deleted or has expired, and ends the visits to it.
    pub(super) fn close_place(&mut self, key: PlaceKey) {
        self.change_places_around(self.partition.users_touched_by(self.rules, key), |editor| editor.remove_place(key));
    }

    /// Makes an edit to places that can affect only these users' visits, and has those visits follow.
    pub(super) fn change_places_around(&mut self, mut users: Vec<UserKey>, edit: impl FnOnce(&mut Self)) {
        users.sort_unstable();
        users.dedup();
        self.change_visibility(VisibilityChange::Places(&users), edit);
    }

    /// The place's children move up to its parent. Call it within [`change_places_around`](Self::change_places_around).
    pub(super) fn remove_place(&mut self, key: PlaceKey) {
        let place = self.catalog().places[key].clone();
        for child in Vec::from_iter(self.rules.places().children_of(key)) {
            let mut child = PlaceRow::clone(&self.catalog().places[child]);
            child.parent = place.parent;
            if place.parent_since() > child.parent_since() {
                child.edits.get_or_insert_default().parent_since = place.parent_since();
            }
            child.record.parent = place.record.parent.clone();
            self.rules.store(self.tx, Row::Place(Arc::new(child)));
        }
        self.partition.users_mut().remove_place(self.rules, self.tx, &place);
        self.rules.delete(self.tx, Row::Place(place));
    }
}

fn check_parent(rules: &Rules, place: Option<PlaceKey>, parent: &Id) -> Result<PlaceKey, Refusal> {
    let (catalog, refuse) = (rules.catalog(), |code, detail: String| Err(Refusal::new(code, detail).at("/parent")));
    let Some(key) = catalog.places.named(parent).map(|parent| parent.key) else {
        return refuse(Code::UnknownPlace, format!("unknown parent `{parent}`"));
    };
    if catalog.lineage(key).any(|ancestor| Some(ancestor.key) == place) {
        return refuse(Code::ParentCycle, format!("with the parent `{parent}` the place would be its own ancestor"));
    }
    let is_unmoved = place.is_some_and(|place| catalog.places[place].parent == Some(key));
    if !is_unmoved && catalog.lineage(key).count() + place.map_or(1, |place| height(rules, place)) > MAX_DEPTH {
        return refuse(Code::OverLimit, format!("over the limit of {MAX_DEPTH} levels of places"));
    }
    Ok(key)
}

/// 1 for a place with no children.
fn height(rules: &Rules, place: PlaceKey) -> usize {
    1 + rules.places().children_of(place).map(|child| height(rules, child)).max().unwrap_or(0)
}

fn check_aliases(catalog: &Catalog, place: Option<PlaceKey>, record: &PlaceRecord) -> Result<(), Refusal> {
    let is_taken = |alias: &&Id| catalog.aliases.get(*alias).is_some_and(|holder| Some(*holder) != place);
    match record.aliases.iter().find(is_taken) {
        Some(alias) => {
            Err(Refusal::new(Code::AliasTaken, format!("another place has the alias `{alias}`")).at("/aliases"))
        }
        None => Ok(()),
    }
}

fn check_members_place(record: &PlaceRecord) -> Result<(), Refusal> {
    let field = match record {
        PlaceRecord { parent: Some(_), .. } => "parent",
        PlaceRecord { aliases, .. } if !aliases.is_empty() => "aliases",
        PlaceRecord { exclusive: true, .. } => "exclusive",
        _ => return Ok(()),
    };
    Err(Refusal::forbidden(format!("a member's place can have no `{field}`")).at(format!("/{field}")))
}

//! Places, and what changing one does to those who are in it.

use std::sync::Arc;

use waypost_model::{Cause, Code, Id, PlaceKey, PlaceRecord, PlaceRow, Refusal, Row, RowKey, UserKey};

use super::{waiting::Recheck, whereabouts::Occasion};
use crate::{
    Reply, Space, Target, Viewer,
    quotas::check_overlap,
    state::{Spot, Timer},
};

/// A move walks a place's ancestors, so their number needs a bound.
const MAX_DEPTH: usize = 64;

impl Space {
    pub(crate) fn save_place(
        &mut self,
        viewer: Viewer<'_>,
        target: Target,
        record: PlaceRecord,
    ) -> Result<Reply, Refusal> {
        let (id, old, owner) = match target {
            Target::Named(id) => {
                let old = self.catalog.places.named(&id).cloned();
                if !old.as_ref().is_some_and(|old| viewer.manages_place(old)) {
                    viewer.require_staff("PUT a place that is not their own; a member makes one by POST")?;
                }
                let owner = old.as_ref().and_then(|old| old.owner);
                (id, old, owner)
            }
            Target::Picked(id) => {
                let owner = viewer.key().filter(|_| !viewer.is_staff());
                let owned = owner.map_or(0, |owner| self.owned_places.count(&owner));
                viewer.check_quota("places", owned, self.quotas.places)?;
                (id, None, owner)
            }
        };
        if owner.is_some() {
            check_members_place(&record)?;
        }
        let old_key = old.as_ref().map(|old| old.key);
        if old.as_ref().is_none_or(|old| old.record.shape != record.shape) {
            self.check_shape(viewer, record.shape.as_ref(), "/geometry")?;
            check_overlap(viewer, &self.maps.places, old_key, record.shape.as_ref(), "/geometry")?;
        }
        let parent = record.parent.as_ref().map(|parent| self.check_parent(old_key, parent)).transpose()?;
        self.check_aliases(old_key, &record)?;

        if let Some(old) = old.as_ref().filter(|old| old.record == record) {
            return Ok(Reply::Place { row: old.clone(), created: false });
        }
        let edits = self.edits_after(viewer, old.as_deref(), &record);
        self.check_room(viewer, old_key.map(RowKey::Place), record.footprint(edits.as_deref()))?;

        let key = old_key.unwrap_or_else(|| PlaceKey(self.journal.new_key().0));
        let row = Arc::new(PlaceRow {
            key,
            id,
            lapsed: self.now.has_reached(record.expires_at).then_some(true),
            record,
            parent,
            owner,
            edits,
        });
        if self.timeline().erasure_time(self.now).has_reached(row.record.expires_at) {
            self.close_place(key);
        } else {
            self.replace_place(viewer.key(), old.as_deref(), row.clone());
        }
        Ok(Reply::Place { row, created: old.is_none() })
    }

    fn replace_place(&mut self, editor: Option<UserKey>, old: Option<&PlaceRow>, new: Arc<PlaceRow>) {
        // No rule reads these.
        let bare = |place: &PlaceRow| PlaceRecord {
            name: None,
            aliases: Default::default(),
            expires_at: None,
            ..place.record.clone()
        };
        if old.is_some_and(|old| old.lapsed == new.lapsed && bare(old) == bare(&new)) {
            return self.store_place(new);
        }
        let mut users = self.users_touched_by(new.key);
        users.extend(new.record.shape.iter().flat_map(|shape| self.maps.users_near(shape)));
        if old.is_none() && users.is_empty() {
            return self.store_place(new);
        }
        self.change_places_around(users, |space| {
            if let Some((editor, old)) = editor.zip(old) {
                space.agree_to_own_edit(editor, old, &new);
            }
            space.store_place(new);
        });
    }

    pub(crate) fn delete_place(&mut self, viewer: Viewer<'_>, id: &Id) -> Result<Reply, Refusal> {
        let place = self.catalog.find_place(viewer, id)?;
        if !viewer.manages_place(place) {
            return Err(Refusal::forbidden("only its maker and staff may delete a place"));
        }
        self.close_place(place.key);
        Ok(Reply::Done)
    }

    pub(crate) fn set_lapsed(&mut self, place: &PlaceRow, has_lapsed: bool) {
        self.replace_place(
            None,
            Some(place),
            Arc::new(PlaceRow { lapsed: has_lapsed.then_some(true), ..place.clone() }),
        );
    }

    /// When it is deleted, or expires.
    pub(crate) fn close_place(&mut self, key: PlaceKey) {
        self.change_places_around(self.users_touched_by(key), |space| space.remove_place(key));
    }

    fn check_parent(&self, place: Option<PlaceKey>, parent: &Id) -> Result<PlaceKey, Refusal> {
        let refuse = |code, detail: String| Err(Refusal::new(code, detail).at("/parent"));
        let Some(key) = self.catalog.places.named(parent).map(|parent| parent.key) else {
            return refuse(Code::UnknownPlace, format!("unknown parent `{parent}`"));
        };
        if self.catalog.lineage(key).any(|ancestor| Some(ancestor.key) == place) {
            return refuse(
                Code::ParentCycle,
                format!("with the parent `{parent}` the place would be its own ancestor"),
            );
        }
        let unmoved = place.and_then(|place| self.catalog.places.get(place)).is_some_and(|old| old.parent == Some(key));
        if !unmoved && self.catalog.lineage(key).count() + place.map_or(1, |place| self.height(place)) > MAX_DEPTH {
            return refuse(Code::OverLimit, format!("over the limit of {MAX_DEPTH} levels of places"));
        }
        Ok(key)
    }

    fn height(&self, place: PlaceKey) -> usize {
        1 + self.children.of(&place).map(|child| self.height(child)).max().unwrap_or(0)
    }

    fn check_aliases(&self, place: Option<PlaceKey>, record: &PlaceRecord) -> Result<(), Refusal> {
        let taken = |alias: &&Id| self.catalog.aliases.get(*alias).is_some_and(|holder| Some(*holder) != place);
        match record.aliases.iter().find(taken) {
            Some(alias) => {
                Err(Refusal::new(Code::AliasTaken, format!("another place has the alias `{alias}`")).at("/aliases"))
            }
            None => Ok(()),
        }
    }

    /// Those who are in it or near it, or would be in it but for `settle_s`, a level or an exclusive sibling.
    pub(crate) fn users_touched_by(&self, place: PlaceKey) -> Vec<UserKey> {
        let (mut users, mut unvisited) = (self.users_at(Spot::Place(place)), vec![place]);
        while let Some(next) = unvisited.pop() {
            let shape = self.catalog.places.get(next).and_then(|place| place.record.shape.as_ref());
            users.extend(shape.into_iter().flat_map(|shape| self.maps.fixes.within(shape, 0.0)));
            unvisited.extend(self.children.of(&next));
        }
        users
    }

    /// Makes a change to places that can affect only these users' visits, and tells everyone what it did.
    pub(crate) fn change_places_around(&mut self, mut users: Vec<UserKey>, change: impl FnOnce(&mut Self)) {
        users.sort_unstable();
        users.dedup();
        let (before, occasion) = (self.sightings_of_all(&users), Occasion::at(self.now, Cause::PlaceChanged));
        change(self);
        for &user in &users {
            let moved = self.revisit(user, occasion, &[]);
            self.match_waiting(user, &moved.arrivals, Recheck::All);
        }
        self.announce(before, self.sightings_of_all(&users), occasion);
        for user in users {
            self.follow_proximity(user);
        }
        self.recheck_sight_conditions(None);
    }

    fn store_place(&mut self, row: Arc<PlaceRow>) {
        if let Some(old) = self.catalog.places.get(row.key).cloned() {
            self.unindex_place(&old);
        }
        self.journal.put(Row::Place(row.clone()));
        self.index_place(row);
    }

    pub(crate) fn index_place(&mut self, row: Arc<PlaceRow>) {
        if let Some(parent) = row.parent {
            self.children.add(parent, row.key);
        }
        if let Some(owner) = row.owner {
            self.owned_places.add(owner, row.key);
        }
        if let Some(shape) = row.record.shape.as_ref().filter(|_| !row.has_lapsed()) {
            self.maps.places.insert(row.key, shape.0.clone(), row.owner, row.record.audience.users.as_ref());
            self.follow_shapes_of(row.owner);
        }
        self.arm_place(&row);
        self.sites.entry(row.key).or_default();
        self.catalog.put_place(row);
    }

    pub(crate) fn follow_shapes_of(&mut self, member: Option<UserKey>) {
        if let Some(member) = member.and_then(|member| self.catalog.users.get(member)) {
            self.maps.follow_groups(member);
        }
    }

    pub(crate) fn arm_place(&mut self, row: &PlaceRow) {
        self.timers.set(row.record.expires_at, Timer::PlaceExpires(row.key));
    }

    fn unindex_place(&mut self, row: &PlaceRow) {
        if let Some(parent) = row.parent {
            self.children.remove(&parent, row.key);
        }
        if let Some(owner) = row.owner {
            self.owned_places.remove(&owner, row.key);
        }
        self.maps.places.remove(row.key);
        self.follow_shapes_of(row.owner);
        self.timers.cancel(Timer::PlaceExpires(row.key));
    }

    /// Its children, and those who had named it, move up to its parent. The caller then has them follow.
    pub(crate) fn remove_place(&mut self, key: PlaceKey) {
        let Some(place) = self.catalog.places.get(key).cloned() else { return };
        for child in self.children.take(&key) {
            let Some(mut child) = self.catalog.places.get(child).map(|child| PlaceRow::clone(child)) else { continue };
            child.parent = place.parent;
            if place.parent_since() > child.parent_since() {
                child.edits.get_or_insert_default().parent_since = place.parent_since();
            }
            child.record.parent = place.record.parent.clone();
            self.store_place(Arc::new(child));
        }
        let site = self.sites.remove(&key).unwrap_or_default();
        for user in site.visit_counts.into_keys() {
            self.journal.delete(RowKey::VisitCount(user, key));
        }
        for occupant in site.occupants {
            if let Some(visitor) = self.visitors.get_mut(&occupant)
                && visitor.position.named == Some(key)
            {
                visitor.position.named = place.parent;
                visitor.position.named_since = visitor.position.named_since.max(place.parent_since());
            }
        }
        self.matches.forget(key);
        self.unindex_place(&place);
        self.catalog.remove_place(key);
        self.journal.delete(RowKey::Place(key));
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

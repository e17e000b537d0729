//! What one watcher sees of one user, and what the names in a filter about that user stand for.

use waypost_filter::{Budget, Value};
use waypost_model::{
    Attrs, Few, Fix, Include, Included, PlaceKey, PlaceRow, PlaceSummary, Time, UserCondition, UserKey, UserName,
    UserRow,
};

use super::{
    Catalog, Placed, User, Viewer,
    filter_inputs::{list, or_null},
    visibility::needing_share,
};

/// The steps allowed for one evaluation of a member's filter about a user.
const FILTER_STEPS: u64 = 2_000_000;

#[derive(Clone, Debug)]
pub struct Sight {
    /// The places that the user is seen in. One may come twice.
    pub places: Few<PlaceKey>,
    pub fix: Option<Fix>,
    /// The watcher may read the user's context and attributes.
    pub has_context: bool,
    /// The watcher needs no share, and so may know what came before any share.
    pub is_whole: bool,
    /// The watcher, if a member.
    member: Option<UserKey>,
}

impl Sight {
    /// What a watcher has of a user who is hidden.
    pub(crate) fn of_hidden(viewer: Viewer<'_>) -> Self {
        let member = viewer.key().filter(|_| !viewer.is_staff());
        Self { places: Few::default(), fix: None, has_context: false, is_whole: false, member }
    }

    /// Staff know every member's place, and any member can draw one of any kind around anyone. So staff's filters
    /// read none of them.
    fn is_read_by_filters(&self, place: &PlaceRow) -> bool {
        place.owner.is_none() || self.member.is_some()
    }
}

impl Catalog {
    /// `None` if the user is hidden. To a watcher who needs a share, one who is nowhere is hidden too.
    pub fn sight(&self, viewer: Viewer<'_>, user: &User, position: &impl Placed) -> Option<Sight> {
        let shown = self.shown_to(viewer, user, position);
        let fix = position.last_fix().filter(|_| shown.as_ref().is_none_or(|shown| shown.has_fix));
        let mut places = shown.map_or_else(|| position.visited().collect(), |shown| shown.places);
        if !viewer.is_staff() {
            places.retain(|key| self.known_place(viewer, *key).is_some());
        }
        let is_whole = needing_share(viewer, user).is_none();
        let has_context =
            is_whole || self.sees_by(viewer, user, |share| share.record.context && self.holds(share, position));
        let is_seen = is_whole || fix.is_some() || !places.is_empty();
        is_seen.then(|| Sight { places, fix, has_context, is_whole, ..Sight::of_hidden(viewer) })
    }
}

/// All that a filter about a user can read. What the watcher may not see is NULL.
#[derive(Clone, Copy)]
pub struct WatchedUser<'a> {
    pub catalog: &'a Catalog,
    pub user: &'a UserRow,
    pub sight: &'a Sight,
    pub context: Option<&'a Attrs>,
    pub still_s: Option<f64>,
    pub silent_s: Option<f64>,
    /// The place of a presence event.
    pub place: Option<&'a PlaceRow>,
}

impl<'a> WatchedUser<'a> {
    /// Leaves the times NULL, and has no place.
    pub fn new(catalog: &'a Catalog, user: &'a UserRow, sight: &'a Sight, context: Option<&'a Attrs>) -> Self {
        let context = context.filter(|_| sight.has_context);
        Self { catalog, user, sight, context, still_s: None, silent_s: None, place: None }
    }

    /// Sets the times as they are just after `at`, so that `> 60` is true at the moment when a minute has passed.
    pub fn timed(self, at: Time, still_since: Option<Time>, last_seen_at: Option<Time>) -> Self {
        let seconds = |since: Time| (at.micros_since(since) as f64 + 0.5) / 1e6;
        Self { still_s: still_since.map(seconds), silent_s: last_seen_at.map(seconds), ..self }
    }

    /// Whether the condition holds, and the steps that it took. Only a member's steps are counted, and a condition
    /// that runs out of them does not hold.
    pub fn passes(self, condition: &'a UserCondition, watcher: Viewer<'_>) -> (bool, u64) {
        if watcher.is_staff() {
            return (condition.holds(|name| self.value(name)), 0);
        }
        let budget = Budget::new(FILTER_STEPS);
        (condition.holds_within(|name| self.value(name), &budget) == Ok(true), FILTER_STEPS - budget.left())
    }

    pub fn value(&self, name: &UserName) -> Value<'a> {
        let (record, sight) = (&self.user.record, self.sight);
        let places = || self.places().filter(|place| sight.is_read_by_filters(place));
        let place = self.place.filter(|place| sight.is_read_by_filters(place));
        match name {
            UserName::Id => self.user.id.as_str().into(),
            UserName::Groups => {
                let member = sight.member.filter(|_| !sight.has_context).map(|member| &self.catalog.users[member]);
                list(record.groups.iter().filter(|group| member.is_none_or(|member| member.record.groups.has(group))))
            }
            UserName::Attribute(path) => or_null(record.attrs.at(path).filter(|_| self.sight.has_context)),
            UserName::Context(path) => or_null(self.context.and_then(|context| context.at(path))),
            UserName::Places => list(places().map(|place| &place.id)),
            UserName::PlaceKinds => list(places().filter_map(|place| place.record.kind.as_ref())),
            UserName::Still => or_null(self.still_s.map(Value::Number)),
            UserName::Silent => or_null(self.silent_s.map(Value::Number)),
            UserName::PlaceId => or_null(place.map(|place| place.id.as_str())),
            UserName::PlaceKind => or_null(place.and_then(|place| place.record.kind.as_deref())),
            UserName::PlaceAttribute(path) => or_null(place.and_then(|place| place.record.attrs.at(path))),
        }
    }

    fn places(&self) -> impl Iterator<Item = &'a PlaceRow> + use<'a> {
        let (catalog, keys) = (self.catalog, &self.sight.places);
        let distinct = keys.iter().enumerate().filter(|(index, key)| !keys[..*index].contains(key));
        distinct.filter_map(|(_, key)| Some(&**catalog.places.get(*key)?))
    }

    /// What a notification includes. `fixed_at` is the time of the user's fix.
    pub(crate) fn included(self, include: Include, fixed_at: Option<Time>) -> Option<Box<Included>> {
        let places = || match self.place {
            Some(place) => vec![place.into()],
            None => self.places().map(PlaceSummary::from).collect(),
        };
        (include != Include::default()).then(|| {
            Box::new(Included {
                user: self.user.key,
                fix: self.sight.fix.zip(fixed_at).filter(|_| include.fix),
                context: self.context.filter(|_| include.context).cloned(),
                places: include.place.then(places),
            })
        })
    }
}

//! Finds users by where they are and by a filter, among those whom the caller may see.

use std::{hint::black_box, sync::Arc};

use waypost_engine::{Location, User, Viewer, WatchedUser};
use waypost_geo::{BoundingBox, Point, PointIndex};
use waypost_model::{Attrs, Code, Id, Refusal, Time, UserCondition, UserKey};

use super::{Session, View};
use crate::readers::Positions;

/// A search that looks at no more users than this runs on the thread of its request.
const QUICK_USERS: usize = 400;
/// It must also have no filter that may take more steps than this on short texts.
const QUICK_FILTER_STEPS: u64 = 2000;
/// A member who sees no more users than this goes through them, and not through a hidden crowd.
const FEW_SHARERS: usize = 256;
/// The steps that a member's filter may take in one search.
const MEMBER_STEPS: u64 = 200_000_000;

/// The distance and the id of the last user of a page. Without a point to search from, every distance is 0.
pub type SearchCursor = (f64, Id);

pub struct LocationSearch {
    pub group: Option<Id>,
    /// The users come nearest to this point first, and otherwise in order of id.
    pub near: Option<Point>,
    pub within_m: Option<f64>,
    pub in_box: Option<BoundingBox>,
    pub filter: Option<UserCondition>,
    pub max_age_s: Option<f64>,
    pub wants_context: bool,
    pub after: Option<SearchCursor>,
    /// How many users are enough.
    pub count: usize,
}

pub struct FoundUser {
    pub id: Id,
    pub location: Location,
    pub distance_m: Option<f64>,
    /// The user's context and attributes, if they are wanted and the caller may read them.
    pub context: Option<(Attrs, Attrs)>,
    pub still_s: Option<f64>,
}

impl FoundUser {
    fn rank(&self) -> (f64, &Id) {
        (self.distance_m.unwrap_or(0.0), &self.id)
    }
}

impl Session {
    pub async fn search_locations(&self, search: LocationSearch) -> Result<Vec<FoundUser>, Refusal> {
        let is_cheap = search.filter.as_ref().is_none_or(|filter| filter.cost(32) <= QUICK_FILTER_STEPS);
        if is_cheap
            && search.in_box.is_none()
            && let Some(found) = self.try_search(&search, true)?
        {
            return Ok(found);
        }
        let session = self.clone();
        self.scan(move |_| Ok(session.try_search(&search, false)?.unwrap_or_default())).await
    }

    /// `None` only if it `is_quick`, and would take too long.
    fn try_search(&self, search: &LocationSearch, is_quick: bool) -> Result<Option<Vec<FoundUser>>, Refusal> {
        let positions = self.space.positions();
        let view = self.view_of(positions.catalog.clone())?;
        let most = if is_quick { QUICK_USERS } else { usize::MAX };
        if search.near.is_none() && search.in_box.is_none() {
            let users = view.catalog.users.after(search.after.clone().map(|(_, id)| id));
            return Finder::new(search, &view, &positions, most).in_order(users.map(|user| (0.0, user)));
        }
        if let Some(users) = few_sharers(&view) {
            return Finder::new(search, &view, &positions, most).in_any_order(users);
        }
        let Some(index) = self.space.fix_index.as_of(&positions, is_quick) else { return Ok(None) };
        let view = self.view_of(index.positions.catalog.clone())?;
        Finder::new(search, &view, &index.positions, most).in_index(&index.fixes)
    }
}

/// All whom a caller who needs shares might see, if they are few.
fn few_sharers(view: &View) -> Option<Vec<UserKey>> {
    let reader = view.viewer().user().filter(|_| !view.viewer().is_service())?;
    let sharers = view.catalog.sharing_with(reader).flatten().take(FEW_SHARERS + 1);
    let mut keys = Some(Vec::from_iter(sharers.map(|user| user.key))).filter(|keys| keys.len() <= FEW_SHARERS)?;
    keys.push(reader.key);
    keys.sort_unstable();
    keys.dedup();
    Some(keys)
}

struct Finder<'a> {
    search: &'a LocationSearch,
    positions: &'a Positions,
    viewer: Viewer<'a>,
    now: Time,
    /// How many users it may look at.
    most: usize,
    steps: u64,
}

type Found = Result<Option<Vec<FoundUser>>, Refusal>;

impl<'a> Finder<'a> {
    fn new(search: &'a LocationSearch, view: &'a View, positions: &'a Positions, most: usize) -> Self {
        Self { search, positions, viewer: view.viewer(), now: view.now(), most, steps: 0 }
    }

    fn in_index(self, fixes: &PointIndex<UserKey>) -> Found {
        let users = &self.positions.catalog.users;
        match (self.search.in_box, self.search.near) {
            (Some(area), _) => self.in_any_order(fixes.in_box(area)),
            (None, point) => {
                let mut nearest = point.into_iter().flat_map(|point| fixes.nearest_first(point));
                let first = Vec::from_iter(nearest.by_ref().take(self.search.count.min(self.most)));
                self.prefetch(&first);
                self.in_order(
                    first.into_iter().chain(nearest).filter_map(|(metres, key)| Some((metres, users.get(key)?))),
                )
            }
        }
    }

    /// Loads the users into the processor's cache, each step for all of them at once.
    fn prefetch(&self, nearest: &[(f64, UserKey)]) {
        let Positions { catalog, by_user, .. } = self.positions;
        let found =
            Vec::from_iter(nearest.iter().filter_map(|(_, key)| catalog.users.get(*key).zip(by_user.get(*key))));
        let rows = Vec::from_iter(found.iter().map(|(user, position)| (&user.row, position.at, position.fix)));
        black_box(&rows).iter().for_each(|(row, ..)| _ = black_box((row.key, row.id.len())));
    }

    fn in_any_order(self, keys: Vec<UserKey>) -> Found {
        let Positions { catalog, by_user, .. } = self.positions;
        let measure = |key| {
            let point = by_user.get(key)?.fix?.point();
            Some((self.search.near.map_or(0.0, |near| near.metres_to(point)), catalog.users.get(key)?))
        };
        let mut users = Vec::from_iter(keys.into_iter().filter_map(measure));
        users.sort_unstable_by(|one, other| one.0.total_cmp(&other.0).then_with(|| one.1.id.cmp(&other.1.id)));
        self.in_order(users.into_iter())
    }

    /// `users` come in order of distance. Those at one distance may come in any order if there is a point.
    fn in_order(mut self, users: impl Iterator<Item = (f64, &'a Arc<User>)>) -> Found {
        let (search, mut found) = (self.search, Vec::<FoundUser>::new());
        for (index, (metres, user)) in users.enumerate() {
            let is_tie = found.last().is_some_and(|last| last.distance_m == Some(metres));
            if (found.len() >= search.count && !is_tie) || search.within_m.is_some_and(|within_m| metres > within_m) {
                break;
            } else if index >= self.most {
                return Ok(None);
            } else if search.after.as_ref().is_none_or(|(after_m, id)| (metres, &user.id) > (*after_m, id)) {
                found.extend(self.find(user, search.near.map(|_| metres)));
            }
            if self.steps > MEMBER_STEPS {
                let detail = format!("over the limit of {MEMBER_STEPS} steps for a member's filters in one call");
                return Err(Refusal::new(Code::OverLimit, detail).at("/filter"));
            }
        }
        found.sort_by(|one, other| one.rank().partial_cmp(&other.rank()).expect("a distance is a number"));
        found.truncate(search.count);
        Ok(Some(found))
    }

    fn find(&mut self, user: &User, distance_m: Option<f64>) -> Option<FoundUser> {
        let (search, Positions { catalog, by_user, contexts, .. }) = (self.search, self.positions);
        let position = &**by_user.get(user.key)?;
        if search.group.as_ref().is_some_and(|group| !user.record.groups.has(group))
            || search.max_age_s.is_some_and(|age_s| position.at < self.now.plus_seconds(-age_s))
        {
            return None;
        }
        let sight = catalog.sight(self.viewer, user, position)?;
        let is_placed = |point| search.in_box.is_none_or(|area| area.contains(point));
        if (search.near.is_some() || search.in_box.is_some()) && !is_placed(sight.fix?.point()) {
            return None;
        }
        let still_since = sight.fix.filter(|_| sight.is_whole).map(|_| position.still_since);
        let context = (search.wants_context || search.filter.is_some()).then(|| contexts.get(user.key)).flatten();
        let watched = WatchedUser::new(catalog, user, &sight, context.map(|context| &**context));
        let watched = watched.timed(position.clock.time(self.now), still_since, Some(position.clock.last_seen_at));
        let (passes, steps) = search.filter.as_ref().map_or((true, 0), |filter| watched.passes(filter, self.viewer));
        self.steps += steps;
        if !passes {
            return None;
        }
        let context = (search.wants_context && sight.has_context)
            .then(|| (watched.context.cloned().unwrap_or_default(), user.record.attrs.clone()));
        let location = catalog.location_in(&sight, position)?;
        Some(FoundUser { id: user.id.clone(), location, distance_m, context, still_s: watched.still_s })
    }
}

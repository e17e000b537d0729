//! Where a standing publication concerns a user: at an address, where they are, or where a subscription listens.

use std::cell::OnceCell;

use waypost_geo::Point;
use waypost_model::{AddressRow, Few, Fix, Id, PlaceKey, PlaceRow, Role, UserKey};

use crate::{
    catalog::{DeliveryPlace, FilterInputs, Publication},
    rules::Rules,
    subscriptions::{View, content::subscription::Subscription},
    tracking::is_on_level,
};

#[derive(Clone, Copy, Default)]
pub struct Site<'a> {
    /// One of the publication's places. `None` for an area or a broadcast.
    pub place: Option<&'a PlaceRow>,
    pub address: Option<&'a Id>,
    /// The user's own position is there.
    pub is_in_person: bool,
}

/// The sites of one publication.
pub struct Sites<'a> {
    view: View<'a>,
    publication: &'a Publication,
    places: OnceCell<Vec<DeliveryPlace<'a>>>,
}

/// The places whose shapes hold a point that is no one's position, and their ancestors.
pub fn places_around(rules: &Rules, user: UserKey, fix: Fix) -> impl Iterator<Item = PlaceKey> {
    let catalog = rules.catalog();
    let mut holding = rules.places().shapes().holding(fix.point(), || rules.contacts_of(user));
    holding.retain(|place| is_on_level(&catalog.places[*place], fix));
    catalog.with_ancestors(holding).into_iter().map(|(_, place)| place.key)
}

/// The middle of the place that a user has named, which stands for their position if they have no fix.
pub fn named_point(view: View<'_>, user: UserKey) -> Option<Point> {
    let position = view.users[user].position();
    view.catalog().middle_of(position.named.filter(|place| position.is_in(*place))?)
}

pub fn bare_fix(Point { lon, lat }: Point) -> Fix {
    Fix { lon, lat, accuracy_m: None, level: None }
}

impl<'a> Sites<'a> {
    pub fn new(view: View<'a>, publication: &'a Publication) -> Self {
        Self { view, publication, places: OnceCell::new() }
    }

    fn places(&self) -> &[DeliveryPlace<'a>] {
        self.places.get_or_init(|| self.view.catalog().delivery_places(self.publication))
    }

    /// The sites that count for each of the user's subscriptions without `from`. Addresses come first, so that a
    /// notification names one even if its user is there.
    pub(super) fn of_user(&self, key: UserKey) -> Few<Site<'a>> {
        let (record, user, mut sites) = (&self.publication.record, &self.view.catalog().users[key], Few::new());
        if record.reaches_anywhere() {
            sites.extend((!record.is_drill() || user.record.role == Role::Staff).then(Site::default));
            return sites;
        }
        if !user.addresses.is_empty() {
            user.addresses.values().for_each(|row| self.add_address(&mut sites, row));
        }
        let (state, in_person) = (&self.view.users[key], Site { is_in_person: true, ..Site::default() });
        match &record.area {
            Some(area) => match state.position().fix() {
                Some(fix) => sites.extend(area.holds(fix.point()).then_some(in_person)),
                None => sites
                    .extend(named_point(self.view, key).filter(|point| area.holds(*point)).map(|_| Site::default())),
            },
            None => self.add_places(&mut sites, key, state.position().places(), in_person),
        }
        if let Some(fix) = state.vague_fix() {
            self.add_point(&mut sites, key, fix, Site::default());
        }
        sites
    }

    /// `inputs` are about this publication, and `own` is what [`of_user`](Self::of_user) gave.
    pub(super) fn of_subscription(
        &self,
        subscription: &Subscription,
        inputs: FilterInputs<'_>,
        own: &[Site<'a>],
    ) -> Few<Site<'a>> {
        let (user, record) = (subscription.row.user, &self.publication.record);
        if subscription.is_here() {
            return Few::from_slice(own);
        }
        let position = self.view.users[user].position();
        let Some(within_m) = subscription.within_m() else {
            let is_for_user = !record.is_drill() || !own.is_empty();
            let heard =
                |at: &&DeliveryPlace<'a>| is_for_user && subscription.receives(inputs.delivered_in(**at), position);
            let site = |at: &DeliveryPlace<'a>| Site { place: at.place.map(|place| &**place), ..Site::default() };
            return self.places().iter().filter(heard).map(site).collect();
        };
        let mut sites = Few::from_slice(own);
        match &record.area {
            _ if record.is_drill() => {}
            Some(area) => {
                sites.extend(
                    position.fix().filter(|fix| area.is_within(fix.point(), within_m)).map(|_| Site::default()),
                );
            }
            None => self.add_places(&mut sites, user, subscription.coverage(position).places(), Site::default()),
        }
        sites
    }

    /// The places in which the subscription receives the publication, for `explain`.
    pub fn received_in(&self, subscription: &Subscription, inputs: FilterInputs<'a>) -> Vec<Option<&'a PlaceRow>> {
        let own = self.of_user(subscription.row.user);
        self.of_subscription(subscription, inputs, &own).iter().map(|site| site.place).collect()
    }

    fn add_address(&self, sites: &mut Few<Site<'a>>, row: &'a AddressRow) {
        let site = Site { address: Some(&row.id), ..Site::default() };
        if let Some(point) = row.point() {
            return self.add_point(sites, row.user, bare_fix(point), site);
        }
        let Some(place) = row.place.and_then(|key| self.view.catalog().known_place(self.view.viewer(row.user), key))
        else {
            return;
        };
        match &self.publication.record.area {
            Some(_) => sites.extend(self.covers(place).then_some(site)),
            None => self.add_places(sites, row.user, self.places_covering(place), site),
        }
    }

    /// Whether the publication covers an address at this place.
    pub(super) fn covers(&self, site: &PlaceRow) -> bool {
        match &self.publication.record.area {
            Some(area) => self.view.catalog().shape_of(site.key).is_some_and(|shape| area.touches(shape)),
            None => self.places_covering(site).next().is_some(),
        }
    }

    fn places_covering(&self, site: &PlaceRow) -> impl Iterator<Item = PlaceKey> {
        let places = self.places().iter().filter_map(|at| at.place);
        places.filter(|place| self.view.catalog().place_covers(place, site)).map(|place| place.key)
    }

    fn add_point(&self, sites: &mut Few<Site<'a>>, user: UserKey, fix: Fix, site: Site<'a>) {
        match &self.publication.record.area {
            Some(area) => sites.extend(area.holds(fix.point()).then_some(site)),
            None => self.add_places(sites, user, places_around(self.view.rules, user, fix), site),
        }
    }

    /// Adds a site for each of these places that is the publication's, and that the user knows.
    fn add_places(
        &self,
        sites: &mut Few<Site<'a>>,
        user: UserKey,
        places: impl Iterator<Item = PlaceKey>,
        site: Site<'a>,
    ) {
        let listed = places.filter(|place| self.publication.places.contains(place));
        let known = listed.filter_map(|place| self.view.catalog().known_place(self.view.viewer(user), place));
        sites.extend(known.map(|place| Site { place: Some(place), ..site }));
    }
}

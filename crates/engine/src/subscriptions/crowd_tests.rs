//! In a crowd where everyone follows a friend, the indexes propose the friends and not the crowd.

use waypost_model::{
    Fix, Id, Listing, PlaceRecord, PlaceSelector, ProximityRecord, Scope, ShareRecord, SpaceRecord, SubscriptionKind,
    SubscriptionRecord, Time, UserRecord, VisitsKind, VisitsRecord, Who,
};

use crate::{Caller, Command, Quotas, Report, Request, Space, Target};

const CROWD: usize = 100;

fn id(text: impl ToString) -> Id {
    Id::new(&text.to_string()).unwrap()
}

/// All are at one spot, and each is shown to the next. `kind_for` is given the one who is shown to the subscriber.
fn crowd(kind_for: impl Fn(Id) -> SubscriptionKind) -> Space {
    let mut space = Space::create(id("city"), SpaceRecord::default(), Quotas::default(), Time(0));
    let mut run = |command| {
        space.apply(Request { caller: Caller::Administrator, command, retry: None, basis: None }, Time(0)).unwrap()
    };
    run(Command::SavePlace { target: Target::Named(id("square")), record: PlaceRecord::default().into() });
    for number in 0..CROWD {
        let (user, kind) = (id(number), kind_for(id((number + CROWD - 1) % CROWD)));
        let with = Listing { users: Some([id((number + 1) % CROWD)].into_iter().collect()), groups: None };
        let share = ShareRecord { with, ..ShareRecord::default() };
        let subscription = SubscriptionRecord {
            kind,
            expires_at: None,
            when: None,
            schedule: None,
            max_per: None,
            channels: None,
            scope: Scope::Here,
            repeat: None,
        };
        let fix = Some(Fix { lon: 10.0, lat: 50.0, accuracy_m: None, level: None });
        run(Command::PutUser { id: user.clone(), record: UserRecord::default().into() });
        run(Command::PutShare { user: user.clone(), id: id("s"), record: share.into() });
        run(Command::PutSubscription { user: user.clone(), id: id("s"), record: subscription.into() });
        run(Command::Report(Report { fix, ..Report::of(user) }));
    }
    space
}

#[test]
fn a_visit_looks_only_at_the_subscriptions_of_those_who_may_see_it() {
    let kind = VisitsKind::Presence { enter: true, exit: true, cross: false, dwell: false, dwell_s: None };
    let space = crowd(|_| {
        SubscriptionKind::Visits(VisitsRecord {
            kind,
            at: PlaceSelector::Everywhere,
            who: Who::Everyone,
            filter: None,
            include: Default::default(),
        })
    });
    let (subscriptions, view) = space.parts();
    let catalog = view.catalog();
    let watches = subscriptions
        .presence
        .index()
        .covering(catalog.users.named("7").unwrap(), catalog.places.named("square").unwrap());
    let watchers: Vec<_> = watches.map(|watch| catalog.users.get(watch.row.user).unwrap().id.as_str()).collect();
    assert_eq!(watchers, ["7", "8"]);
}

#[test]
fn a_fix_looks_only_at_the_pairs_that_are_listed() {
    let space = crowd(|friend| {
        SubscriptionKind::Proximity(ProximityRecord {
            who: Who::Users([friend].into_iter().collect()),
            within_m: 50_000.0,
        })
    });
    let (subscriptions, view) = space.parts();
    let [friend, user] = ["7", "8"].map(|id| view.catalog().users.named(id).unwrap());
    let (proximity, key) = (&subscriptions.proximity, user.subscriptions["s"].key);
    let (mut keys, mut users) = (proximity.subscriptions_around(view, friend.key), proximity.users_around(view, key));
    keys.dedup();
    users.dedup();
    assert_eq!((keys, users), (vec![key], vec![friend.key]));
}

//! Random changes that keep the engine's habits: keys are never used again, and `seq` and `order` only rise.

use rand::{RngExt, rngs::StdRng, seq::IndexedRandom};
use waypost_model::{
    AppearanceRow, Change, ClockRow, Fix, FixOutcome, Id, Notification, PastVisit, PlaceKey, PositionUpdate, Row,
    RowKey, SubscriptionKey, TrackPoint, UserKey, VisitCountRow, Witnesses,
};

use super::model::Model;
use crate::support::rows::*;

pub const RETENTION_S: f64 = 150.0;

#[derive(Default)]
pub struct RandomSpace {
    pub model: Model,
    pub users: Vec<u64>,
    pub deleted_users: Vec<u64>,
    pub publications: Vec<u64>,
    last_user: u64,
    last_publication: u64,
}

impl RandomSpace {
    /// One command's changes at second `now_s`. The model has them already.
    pub fn command(&mut self, random: &mut StdRng, now_s: u64) -> Vec<Change> {
        let mut changes = match (self.users.choose(random), self.publications.choose(random)) {
            (Some(&user), Some(&publication)) => self.act(random, now_s, user, publication),
            _ => vec![Change::Put(space_with_history()), self.new_user(random), self.new_publication()],
        };
        let Row::Clock(clock) = clock(self.last_user, self.last_publication) else { unreachable!() };
        changes.extend(
            self.users
                .first()
                .into_iter()
                .chain(self.users.last())
                .flat_map(|user| history(random, UserKey(*user), now_s)),
        );
        changes.push(Change::Put(Row::Clock(ClockRow { order: clock.order.plus_seconds(now_s as f64), ..clock })));
        changes.iter().for_each(|change| self.model.apply(change));
        changes
    }

    fn act(&mut self, random: &mut StdRng, now_s: u64, key: u64, on: u64) -> Vec<Change> {
        let (subscription, place) = (SubscriptionKey(random.random_range(1..3)), PlaceKey(random.random_range(1..3)));
        let appearance = AppearanceRow { subscription, user: UserKey(key), place, at: second(now_s), dwell: None };
        vec![match random.random_range(0..30) {
            0 | 1 => self.new_user(random),
            2 | 3 => self.new_publication(),
            4 => {
                self.users.retain(|other| *other != key);
                self.deleted_users.push(key);
                return delete_user(key).into();
            }
            5 => {
                self.publications.retain(|other| *other != on);
                delete_publication(on)
            }
            6 => Change::Put(user(key, &format!("renamed at {now_s}"))),
            7..=9 => Change::Put(position(key, now_s)),
            10 => Change::Delete(RowKey::Position(UserKey(key))),
            11 => Change::Put(Row::Appearance(appearance)),
            12 => Change::Delete(Row::Appearance(appearance).key()),
            13 | 14 => Change::Put(read_mark(key, random.random_range(0..=self.model.last_seq(key)))),
            15 | 16 => Change::Put(comment(on, now_s, key, &format!("said at {now_s}"))),
            17..=19 => {
                let fix = Fix { lon: now_s as f64, lat: 1.0, accuracy_m: None, level: None };
                let before = self.model.rows.get(&RowKey::Position(UserKey(key)));
                let is_still = matches!(before, Some(Row::Position(row)) if row.current.is_some()) && random.random();
                Change::PositionUpdate(PositionUpdate {
                    user: UserKey(key),
                    fix,
                    at: second(now_s),
                    heard_after_us: 5,
                    is_still,
                })
            }
            20 | 21 => {
                Change::Put(Row::VisitCount(VisitCountRow { user: UserKey(key), place, count: now_s, stamp: None }))
            }
            22 => Change::Delete(RowKey::VisitCount(UserKey(key), place)),
            _ => return self.fan_out(random, now_s, on),
        }]
    }

    fn fan_out(&self, random: &mut StdRng, now_s: u64, publication: u64) -> Vec<Change> {
        let shared = notification(now_s, &"a".repeat(*[1, 100, 12_000].choose(random).unwrap()));
        let mut changes = Vec::new();
        for &user in &self.users {
            for seq in (self.model.last_seq(user) + 1..).take(random.random_range(0..3)) {
                let witnesses =
                    if random.random() { Witnesses::Anyone } else { Witnesses::Only(vec![UserKey(user)].into()) };
                changes.push(notify(user, Notification { seq, ..shared.clone() }));
                let others = self.publications.iter().copied().filter(|other| *other != publication);
                let list = Vec::from_iter(others.take(random.random_range(0..3)).chain([publication]));
                changes.push(receipt(&list, user, seq, witnesses));
            }
        }
        changes
    }

    /// Keys skip ahead, so that users both share pages and lie on different ones.
    fn new_user(&mut self, random: &mut StdRng) -> Change {
        self.last_user += random.random_range(1..40);
        self.users.push(self.last_user);
        Change::Put(user(self.last_user, "new"))
    }

    fn new_publication(&mut self) -> Change {
        self.last_publication += 1;
        self.publications.push(self.last_publication);
        Change::Put(publication(self.last_publication, "new"))
    }
}

fn space_with_history() -> Row {
    let mut row = settings(RETENTION_S);
    row.record.track_retention_s = Some(1e12);
    Row::Space(row.into())
}

/// Entries in any order, over several periods. Some replace an earlier one.
fn history(random: &mut StdRng, user: UserKey, now_s: u64) -> Vec<Change> {
    let at = second(random.random_range(0..200) * 1000).plus_micros(*[0, 0, 1, 500_000].choose(random).unwrap());
    let mut numbers = [(); 6].map(|()| [None, Some(0), Some(1000), Some(random.random())][random.random_range(0..4)]);
    numbers[0] = Some(now_s as i32);
    let device = [None, Some("phone"), Some("été")].choose(random).unwrap().map(Id::from_static);
    let (place, place_id, name) = (PlaceKey(1), Id::from_static("depot"), Some(now_s.to_string()));
    let visit = PastVisit {
        from: second(0),
        to: at,
        is_lost: false,
        place,
        place_id,
        kind: None,
        name,
        was_open: true,
        was_known: true,
    };
    let outcome = *[FixOutcome::Applied, FixOutcome::Late, FixOutcome::Outranked].choose(random).unwrap();
    vec![Change::Track(user, TrackPoint { at, numbers, device, outcome }), Change::Visit(user, visit.into())]
}

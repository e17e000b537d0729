//! Seeded random commits, checkpoints, sweeps, reopenings and moves, compared with a plain model after every step.

mod changes;
mod model;

use std::collections::BTreeMap;

use rand::{RngExt, SeedableRng, rngs::StdRng, seq::IndexedRandom};
use waypost_model::{
    Change, CommentKey, PastVisit, PublicationKey, Receipt, Row, SpaceKey, TrackPoint, UserKey, Witnesses,
};
use waypost_store::{Batch, InboxQuery, Options, StoreError};

use self::changes::{RETENTION_S, RandomSpace};
use crate::support::{rows::*, *};

const STEPS: usize = 150;

/// `TEST_SEEDS` asks for more.
#[test]
fn the_store_agrees_with_the_model() {
    let seeds = std::env::var("TEST_SEEDS").map_or(4, |seeds| seeds.parse().unwrap());
    for seed in 0..seeds {
        println!("seed {seed}");
        let mut run = Run::new(seed);
        for _ in 0..STEPS {
            run.step();
            run.compare();
        }
    }
}

struct Run {
    random: StdRng,
    store: TestStore,
    options: Options,
    spaces: BTreeMap<SpaceKey, RandomSpace>,
    now_s: u64,
}

impl Run {
    fn new(seed: u64) -> Self {
        let checkpoint_bytes = if seed.is_multiple_of(2) { usize::MAX } else { 20_000 };
        // A purge is slow, so only some runs have one. From then on they work on tables.
        let purge_interval_s = if seed % 5 == 3 { 300.0 } else { f64::INFINITY };
        let options = Options { checkpoint_bytes, purge_interval_s, ..Options::default() };
        let spaces = [SPACE, OTHER_SPACE].map(|key| (key, RandomSpace::default())).into();
        Self { random: StdRng::seed_from_u64(seed), store: TestStore::new(options), options, spaces, now_s: 0 }
    }

    fn step(&mut self) {
        match self.random.random_range(0..100) {
            0..10 => self.store.checkpoint().unwrap(),
            10..17 => drop(self.store.sweep(second(self.now_s)).unwrap()),
            17..22 => self.reopen(),
            22 => self.replace_a_space(),
            23..25 => self.move_to_a_new_store(),
            _ => self.commit(),
        }
    }

    fn commit(&mut self) {
        let mut batches = Vec::new();
        for (&key, space) in &mut self.spaces {
            let mut changes = Vec::new();
            for _ in 0..self.random.random_range(0..5) {
                self.now_s += 1;
                changes.extend(space.command(&mut self.random, self.now_s));
            }
            batches.push(Batch::pack(key, changes).unwrap());
        }
        self.store.commit(batches, || {}).unwrap();
    }

    fn replace_a_space(&mut self) {
        let (key, _) = self.spaces.pop_first().unwrap();
        self.store.write_in(key, [Change::Put(deleted_space())]);
        self.spaces.insert(SpaceKey(key.0 + 2), RandomSpace::default());
    }

    /// Each space takes a new key there.
    fn move_to_a_new_store(&mut self) {
        let new = TestStore::new(self.options);
        for (key, space) in std::mem::take(&mut self.spaces) {
            let (mut pieces, new_key) = (Vec::new(), SpaceKey(key.0 + 2));
            self.store
                .export(
                    key,
                    || (),
                    |piece| {
                        pieces.push(piece.to_vec());
                        Ok(())
                    },
                )
                .unwrap();
            new.import(new_key, pieces.into_iter().map(Ok::<_, StoreError>)).unwrap();
            self.spaces.insert(new_key, space);
        }
        self.store = new;
    }

    fn reopen(&mut self) {
        let mut restored = self.store.reopen();
        for (key, space) in &self.spaces {
            assert_eq!(restored.remove(key).unwrap_or_default(), Vec::from_iter(space.model.rows.values().cloned()));
        }
        assert!(restored.values().flat_map(|rows| rows.first()).all(|row| *row == deleted_space()));
    }

    fn compare(&mut self) {
        let Self { random, store, spaces, now_s, .. } = self;
        for (&key, space) in &*spaces {
            let model = &space.model;
            assert_eq!(sorted(store.load(key).unwrap()), Vec::from_iter(model.rows.values().cloned()));

            for &user in space.users.sample(random, 3).chain(space.deleted_users.last()) {
                let query = InboxQuery {
                    space: key,
                    user: UserKey(user),
                    after: random.random_range(0..=model.last_seq(user) + 1),
                    limit: random.random_range(1..20),
                    horizon: settings(RETENTION_S).inbox_horizon(second(*now_s)),
                };
                let expected = model.inbox(&query);
                assert!(store.inbox(&query).unwrap() == expected, "{query:?}");
                assert!(store.inbox_from_memory(&query).is_none_or(|page| page == expected), "{query:?}");
            }

            for user in space.users.first().into_iter().chain(space.users.choose(random)).map(|user| UserKey(*user)) {
                let times = second(random.random_range(0..100_000))..=second(random.random_range(90_000..200_000));
                let (fixes, visits) = model.history(user, &times);
                assert_eq!(store.history::<PastVisit>(key, user, times.clone(), usize::MAX).unwrap(), visits);
                assert_eq!(
                    store.last_in_history::<TrackPoint>(key, user, times.clone()).unwrap(),
                    fixes.last().map(|last| last.at)
                );
                let first = store.history::<TrackPoint>(key, user, times.clone(), 3).unwrap();
                let next = first.last().map_or(*times.start(), |last| last.at.plus_micros(1));
                assert!(first.len() >= fixes.len().min(3));
                assert_eq!([first, store.history(key, user, next..=*times.end(), usize::MAX).unwrap()].concat(), fixes);
            }
            let Some(&publication) = space.publications.choose(random) else { continue };
            // A deleted user's comments stay until a purge, and readers leave them out.
            let by_the_living =
                |row: &Row| matches!(row, Row::Comment(row) if space.users.contains(&row.writer.unwrap().0));
            let all = CommentKey(0)..=CommentKey(u64::MAX);
            let comments = store.comments(key, PublicationKey(publication), all, usize::MAX).unwrap();
            assert_eq!(
                Vec::from_iter(comments.into_iter().map(Row::Comment).filter(by_the_living)),
                Vec::from_iter(model.comments(publication).into_iter().filter(by_the_living)),
            );

            let sees_all: bool = random.random();
            let counts = |receipt: &Receipt| sees_all || receipt.witnesses == Witnesses::Anyone;
            let deliveries = store.deliveries(key, PublicationKey(publication), UserKey::ALL, counts).unwrap();
            let counted = (deliveries.len(), deliveries.iter().filter(|each| each.is_read).count());
            assert_eq!(counted, model.delivery_counts(publication, counts));
        }
    }
}

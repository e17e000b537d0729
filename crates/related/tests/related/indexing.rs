use std::collections::BTreeMap;

use rand::{RngExt, SeedableRng, rngs::StdRng};
use waypost_engine::{Caller, Command, Quotas, Request, Space, Target, Viewer};
use waypost_model::{Id, PublicationKey, SpaceRecord, Time};
use waypost_related::{Backlog, Document, Index, Vector};

use crate::record;

const WORDS: [&str; 9] = ["bowl", "glaze", "kiln", "the", "harbour", "boats", "glazes", "stoneware", "stones"];

fn follow(index: &mut Index, backlog: &mut Backlog, space: &Space, limit: usize, has_vectors: bool) {
    backlog.follow(&space.snapshot());
    for (key, publication) in backlog.take(limit) {
        let count =
            |word| publication.as_ref().map_or(0, |each| each.record.text.as_ref().unwrap().matches(word).count());
        let vector = has_vectors.then(|| Vector::unit(&WORDS.map(|word| count(word) as f32 - 0.3)));
        index.set(key, publication.map(|publication| Document::new(publication, vector, crate::ROLES)));
    }
}

fn by_key(scores: Vec<(&Document, f32)>) -> BTreeMap<PublicationKey, f32> {
    scores.into_iter().map(|(document, score)| (document.publication.key, score)).collect()
}

#[test]
fn after_any_edits_and_deletions_the_index_scores_as_a_scan_of_a_fresh_one_does() {
    for seed in 0..6 {
        let (mut dice, has_vectors, now) = (StdRng::seed_from_u64(seed), seed % 2 == 1, Time(1));
        let mut space = Space::create(Id::from_static("s"), SpaceRecord::default(), Quotas::default(), now);
        let (mut index, mut backlog, mut compared) = (Index::default(), Backlog::default(), 0);
        for step in 1..=300 {
            let id = Id::new(&dice.random_range(0..12).to_string()).unwrap();
            let mut record =
                record(&Vec::from_iter((0..4).map(|_| WORDS[dice.random_range(0..WORDS.len())])).join(" "));
            record.audience.listing.users = dice.random_bool(0.2).then(Default::default);
            let command = match dice.random_bool(0.3) {
                true => Command::DeletePublication { id, notify: false },
                false => Command::SavePublication { target: Target::Named(id), record: record.into(), notify: false },
            };
            _ = space.apply(Request { caller: Caller::Administrator, command, retry: None, basis: None }, now);
            let limit = if step % 30 == 0 { usize::MAX } else { dice.random_range(0..2) };
            follow(&mut index, &mut backlog, &space, limit, has_vectors);
            if step % 30 == 0 {
                let (mut fresh, catalog) = (Index::default(), space.snapshot());
                follow(&mut fresh, &mut Backlog::default(), &space, usize::MAX, has_vectors);
                for seed in catalog.publications.all() {
                    let profile = |index: &Index| index.profile_of(&catalog, Viewer::Administrator, seed.key, now);
                    let expected = by_key(fresh.scores_by_scan(&profile(&fresh)));
                    assert_eq!(by_key(index.scores(&profile(&index))), expected);
                    compared += expected.len();
                }
            }
        }
        assert!(compared > 200);
    }
}

//! The index against a scan of all its filters.

use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use serde_json::{Value as Json, json};
use waypost_filter::index::{Alternatives, Aspect, Index, Offer};
use waypost_filter::{Filter, Limits, Value};

use crate::check::holds;

type Filters = Index<(String, Aspect), usize>;

const NUMBERS: [f64; 12] = [-1e308, -40.0, -1.0, -0.0, 0.0, 1e-300, 0.5, 1.0, 3.0, 4.0, 1e17, 1e308];
const TEXTS: [&str; 6] = ["red", "Rouge É", "red rouge", "e", "2031-05-04", ""];
/// `N` stands for a name, `#` for a number, `L` for a literal, `W` for a text and `C` for a condition.
const FORMS: &str = "N = L;L = N;N = L;N <> L;N < #;N >= #;# < N;# >= N;N between # and #;N > # and N <= #;N < L;\
    N in (L, L, L);N in (L, N);N not in (L);a_overlaps(N, (L, L));a_overlaps((L, (L, L)), N);a_overlaps(N, ());\
    a_contains(N, (L, L));a_contains(N, ());a_equals(N, (L));a_containedby(N, (L, L));has_words(N, W);N is null;\
    N = (L, L);N + 1 = #;(C) and (C);(C) and (C) and (C);(C) and (C);(C) or (C);((C) or (C)) and ((C) or (C));not (C)";

fn condition(random: &mut StdRng, depth: u32) -> String {
    let forms: Vec<_> = FORMS.split(';').filter(|form| depth > 0 || !form.contains('C')).collect();
    let form = forms.choose(random).unwrap();
    let expand = |c| match (c, random.random_range(0..8)) {
        ('C', _) => condition(random, depth - 1),
        ('N', _) => ["a", "b", "c", "unknown"].choose(random).unwrap().to_string(),
        ('#', _) | ('L', 0..3) => format!("{:e}", NUMBERS.choose(random).unwrap()),
        ('W', _) | ('L', 3..6) => format!("'{}'", TEXTS.choose(random).unwrap()),
        ('L', 6) => "true".to_owned(),
        ('L', _) => "date('2031-05-04')".to_owned(),
        _ => c.to_string(),
    };
    form.chars().map(expand).collect()
}

fn value(random: &mut StdRng) -> Json {
    match random.random_range(0..10) {
        0..4 => json!(NUMBERS.choose(random)),
        4..7 => json!(TEXTS.choose(random)),
        7 => json!([Some(true), None].choose(random)),
        _ => json!([value(random), value(random)]),
    }
}

/// A search does not know the name `unknown`.
fn needs(filter: &Filter) -> Alternatives<(String, Aspect)> {
    let name = |index: usize| filter.names()[index].name.clone();
    let named =
        |needs: Vec<_>| needs.into_iter().map(|((index, aspect), need)| ((name(index), aspect), need)).collect();
    filter.needs(&|index| name(index) != "unknown").into_iter().map(named).collect()
}

fn candidates(index: &Filters, values: &Json) -> Vec<usize> {
    index.candidates(|(name, aspect)| {
        assert_ne!(name, "unknown");
        Offer::of(&Value::from(&values[name]), *aspect)
    })
}

#[test]
fn it_misses_no_filter_that_holds_and_forgets_those_removed() {
    for seed in 0..6 {
        let random = &mut StdRng::seed_from_u64(seed);
        let texts: Vec<String> = (0..1500).map(|_| condition(random, 2)).collect();
        let parsed = texts.iter().map(|text| Filter::parse(text, Limits::default()).ok());
        let mut filters: Vec<_> = parsed.enumerate().filter_map(|(key, filter)| Some((key, filter?))).collect();
        assert!(filters.len() > 1000);
        let mut index = Filters::default();
        filters.iter().for_each(|(key, filter)| index.insert(*key, needs(filter)));
        while !filters.is_empty() {
            for _ in 0..15 {
                let values =
                    json!({"a": value(random), "b": value(random), "c": value(random), "unknown": value(random)});
                let found = candidates(&index, &values);
                assert!(found.iter().all(|key| filters.binary_search_by_key(key, |(key, _)| *key).is_ok()));
                for (key, _) in filters.iter().filter(|(_, filter)| holds(filter, &values)) {
                    assert!(found.binary_search(key).is_ok(), "seed {seed}: missed {} for {values}", texts[*key]);
                }
            }
            for (key, filter) in filters.extract_if(.., |_| random.random()) {
                index.remove(key, needs(&filter));
            }
        }
        assert!(index.is_empty());
    }
}

#[test]
fn equalities_ranges_and_words_narrow_it_to_the_matches() {
    let mut index = Filters::default();
    let text = |key: usize| match key % 4 {
        0 => format!("shop = {} AND price BETWEEN {key} AND {key} + 5", key % 40),
        1 => format!("HAS_WORDS(title, 'Word{key} common')"),
        2 => format!("price > {key} AND price < {key} + 3"),
        _ => format!("tags IN ('a{key}', 'b{key}') OR shop = -{key}"),
    };
    (0..4000).for_each(|key| index.insert(key, needs(&Filter::parse(&text(key), Limits::default()).unwrap())));
    let values = json!({"shop": 0, "price": 2003, "title": "A common word17.", "tags": ["x", "b7"]});
    assert_eq!(candidates(&index, &values), [7, 17, 2000, 2002]);
}

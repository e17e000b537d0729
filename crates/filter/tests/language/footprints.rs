//! The memory of a parsed filter, and of its entries in the index.

use allocation_counter::measure;
use rand::SeedableRng;
use rand::rngs::StdRng;
use waypost_filter::index::{Index, Offer};
use waypost_filter::{Filter, Limits, Value};

use crate::random::expand;

fn joined(count: u32, item: &str, separator: &str) -> String {
    Vec::from_iter((0..count).map(|n| item.replace('#', &n.to_string()))).join(separator)
}

#[test]
fn the_footprint_is_somewhat_over_what_is_allocated() {
    let corner = |n: u32| (f64::from(n % 500) / 500.0 * std::f64::consts::TAU).sin_cos();
    let ring = Vec::from_iter((0..=500).map(corner).map(|(x, y)| format!("{x:.5} {y:.5}"))).join(",");
    let long = [
        format!("S_WITHIN(at, POLYGON(({ring})))"),
        format!("S_WITHIN(at, MULTIPOINT({}))", joined(1_000, "1.# 2", ",")),
        format!("S_WITHIN(at, MULTIPOLYGON({}))", joined(80, "((# 0, #.5 0, # 1, # 0))", ",")),
        format!("s LIKE '{}'", joined(1_000, "%é_#", "")),
        format!("HAS_WORDS(s, '{}')", joined(2_000, "w#", " ")),
        format!("s IN ({})", joined(1_000, "'t#'", ",")),
        joined(1_000, "n# = 1", " OR "),
    ];
    let random = (0..500).map(|seed| expand(&mut StdRng::seed_from_u64(seed), "C", 4));
    for text in random.chain(long) {
        let mut filter = None;
        let held = measure(|| filter = Filter::parse(&text, Limits::default()).ok()).bytes_current as usize;
        if let Some(footprint) = filter.as_ref().map(Filter::footprint) {
            assert!((held..=4 * held).contains(&footprint), "{footprint} for {held} bytes of {text:.200}");
        }
    }
}

#[test]
fn alternatives_do_not_multiply_long_lists_in_the_index() {
    let alternatives = joined(16, "a# = 1", " OR ");
    for (rest, max_places) in [
        (format!("n IN ({})", joined(3_000, "#", ",")), usize::MAX),
        (format!("HAS_WORDS(s, '{}')", joined(2_000, "w#", " ")), usize::MAX),
        (format!("n IN ({})", joined(200, "#", ",")), 16),
    ] {
        let filter = Filter::parse(&format!("({alternatives}) AND {rest}"), Limits::default()).unwrap();
        let (mut index, needs) = (Index::default(), || filter.needs(&|_| true).filed_in_at_most(max_places));
        assert!(needs().alternatives.iter().all(|needs| needs.len() <= 64));
        let bytes = measure(|| (0..12).for_each(|number| _ = index.insert(needs(), number))).bytes_current;
        assert!(bytes < 12 * 20_000, "{bytes} for {rest:.20}");
        let words = joined(2_000, "w#", " ");
        let value =
            |name: usize| if filter.names()[name].name == "s" { Value::from(&*words) } else { Value::Number(1.0) };
        assert_eq!(index.search(|(name, aspect)| Offer::of(&value(*name), *aspect)).len(), 12);
    }
}

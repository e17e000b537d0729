//! Seeded random input.

use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use serde_json::json;
use waypost_filter::{Filter, Limits};

use crate::check::{LOOSEST, check, failure, holds};

/// In a form, `V` stands for a value and `C` for a condition.
const CONDITIONS: &str = "V = V;V <> V;V < V;V like V;V between V and V;V not in (V, V);V is null;a_equals(V, V);\
    a_contains(V, V);a_overlaps(V, V);has_words(V, V);t_during(V, V);s_within(V, V);s_touches(V, V);\
    C and C;C or C;not (C)";
const VALUES: &str = "V + V;V / V;V % V;V div V;(V) ^ V;-V;(V, V);(C);size(V);casei(V);accenti(V);interval(s, day)";
const LEAVES: &str = "n;s;list;object;missing;\"s\";0;2.5;1e308;'';'%é_%';'it''s';true;();day;spot;\
    date('2031-05-04');timestamp('2031-05-04T10:00:00Z');point(1 2);bbox(170,0,-170,5);polygon((0 0,4 0,0 4,0 0))";
const DAMAGE: &str = "';\";\\;\\';(;);,;.;e;1e;-; not ;é;😀;\u{301};\u{0};\u{A0};point z;date(";

pub fn values() -> serde_json::Value {
    json!({"n": -3, "s": "Aé ß\\", "list": [1, "é", null, [2, {"k": 1}], {}], "object": {"k": []},
        "day": "2031-05-04", "spot": {"type": "Point", "coordinates": [1, 2]}})
}

fn pick(random: &mut StdRng, choices: &'static str) -> &'static str {
    choices.split(';').collect::<Vec<_>>().choose(random).unwrap()
}

pub fn expand(random: &mut StdRng, form: &str, depth: u32) -> String {
    let mut text = String::new();
    for c in form.chars() {
        let form = match c {
            'C' if depth == 0 => "V = V",
            'C' => pick(random, CONDITIONS),
            'V' if depth == 0 || random.random_bool(0.5) => pick(random, LEAVES),
            'V' => pick(random, VALUES),
            _ => {
                text.push(c);
                continue;
            }
        };
        text += &expand(random, form, depth.saturating_sub(1));
    }
    text
}

fn damage(random: &mut StdRng, text: &mut String) {
    let start = text.floor_char_boundary(random.random_range(0..=text.len()));
    let end = text.floor_char_boundary(start + random.random_range(0..4));
    let replacement = if random.random() { pick(random, DAMAGE) } else { &random.random::<char>().to_string() };
    text.replace_range(start..end, replacement);
}

#[test]
fn any_text_has_exactly_one_truth_value_or_an_error_within_it() {
    let values = values();
    let (mut accepted, mut refused) = (0, 0);
    for seed in 0..5_000 {
        let random = &mut StdRng::seed_from_u64(seed);
        let mut text = expand(random, "C", 4);
        for _ in 0..random.random_range(0..3) {
            damage(random, &mut text);
        }
        match Filter::parse(&text, Limits::default()) {
            Ok(filter) => {
                let others = [format!("NOT ({text})"), format!("({text}) IS NULL")];
                let others = others.map(|other| Filter::parse(&other, LOOSEST).unwrap());
                let holding = others.iter().chain([&filter]).filter(|filter| holds(filter, &values));
                assert_eq!(holding.count(), 1, "seed {seed}: {text}");
                accepted += 1;
            }
            Err(error) => {
                assert!((1..=text.chars().count() + 1).contains(&error.position), "seed {seed}: {text}: {error}");
                refused += 1;
            }
        }
    }
    assert!(accepted > 1_000 && refused > 1_000, "{accepted} accepted, {refused} refused");
}

#[test]
fn a_filter_fails_exactly_when_it_does_not_hold_and_the_part_blamed_is_not_true() {
    let values = values();
    let (mut held, mut narrowed) = (0, 0);
    for seed in 0..3_000 {
        let random = &mut StdRng::seed_from_u64(seed);
        let form = pick(random, "C;C or C or C;(C or C) and (C or C);(C or C) and (C and not (C))");
        let text = expand(random, form, 3);
        let Ok(filter) = Filter::parse(&text, Limits::default()) else { continue };
        let found = failure(&filter, &values);
        assert_eq!(found.is_none(), holds(&filter, &values), "seed {seed}: {text}");
        let Some(found) = found else {
            held += 1;
            continue;
        };
        narrowed += usize::from(found.span.len() < text.len());
        let part = Filter::parse(&text[found.span], Limits::default()).unwrap();
        assert!(!holds(&part, &values), "seed {seed}: {text}");
        let names = found.names.iter().map(|index| &filter.names()[*index].name);
        assert!(names.eq(part.names().iter().map(|used| &used.name)), "seed {seed}: {text}");
    }
    assert!(held > 100 && narrowed > 1_000, "{held} held, {narrowed} narrowed");
}

/// For each length of the text's start, whether the pattern so far covers it.
fn plain_like(text: &[char], pattern: &[char]) -> bool {
    let mut covers: Vec<bool> = (0..=text.len()).map(|length| length == 0).collect();
    for wanted in pattern {
        covers = (0..=text.len())
            .map(|length| match wanted {
                '%' => covers[..=length].contains(&true),
                _ => length > 0 && covers[length - 1] && (*wanted == '_' || *wanted == text[length - 1]),
            })
            .collect();
    }
    covers[text.len()]
}

#[test]
fn like_agrees_with_a_plain_matcher() {
    let random = &mut StdRng::seed_from_u64(1);
    let mut draw = |alphabet: &[char]| -> Vec<char> {
        (0..random.random_range(0..9)).map(|_| *alphabet.choose(random).unwrap()).collect()
    };
    for _ in 0..5_000 {
        let (text, pattern) = (draw(&['a', 'é']), draw(&['a', 'é', '_', '%', '%']));
        let filter = format!("s LIKE '{}'", String::from_iter(&pattern));
        check(&json!({"s": String::from_iter(&text)}), &[(filter, plain_like(&text, &pattern).into())]);
    }
}

#[test]
fn like_agrees_with_a_plain_matcher_on_long_runs_that_nearly_match() {
    let (random, mut matched) = (&mut StdRng::seed_from_u64(2), 0);
    for _ in 0..300 {
        let alphabet = &['a', 'é', 'b', '😀', 'ü'][..random.random_range(2..=5)];
        let text: Vec<char> = (0..200).map(|_| *alphabet.choose(random).unwrap()).collect();
        let (start, gaps) = (random.random_range(0..60), random.random_range(0.0..1.0));
        let mut pattern = vec!['%'];
        for c in &text[start..start + random.random_range(1..=140)] {
            pattern.push(match random.random_range(0..100) {
                0 => '%',
                1 | 2 => *alphabet.choose(random).unwrap(),
                _ if random.random_bool(gaps) => '_',
                _ => *c,
            });
        }
        pattern.push('%');
        let (filter, expected) = (format!("s LIKE '{}'", String::from_iter(&pattern)), plain_like(&text, &pattern));
        check(&json!({"s": String::from_iter(&text)}), &[(filter, expected.into())]);
        matched += usize::from(expected);
    }
    assert!((50..250).contains(&matched), "{matched}");
}

/// Few words are searched for, many are looked up, and a text that comes again is remembered.
#[test]
fn has_words_agrees_with_a_plain_list_of_words() {
    let spellings = [["a", "Á"], ["ab", "AB"], ["b", "b\u{301}"], ["ss", "ß"], ["ж", "Ж"], ["жa", "Жà"], ["7", "7"]];
    let (random, mut held) = (&mut StdRng::seed_from_u64(3), 0);
    let mut write = |most: usize| {
        let (mut text, mut words) = (String::new(), Vec::new());
        for _ in 0..random.random_range(0..most) {
            let (word, ending) = (spellings.choose(random).unwrap(), *["", "x"].choose(random).unwrap());
            text.extend([word.choose(random).unwrap(), ending, pick(random, " ;, ;—;_")]);
            words.push((word[0], ending));
        }
        (text, words)
    };
    for _ in 0..500 {
        let ((text, has), (words, wanted)) = (write(80), write(25));
        let expected = wanted.iter().all(|word| has.contains(word));
        let filters = [format!("HAS_WORDS(s, '{words}')"), "HAS_WORDS(s, words)".to_owned()];
        check(&json!({"s": text, "words": words}), &filters.map(|filter| (filter, expected.into())));
        held += usize::from(expected);
    }
    assert!((100..400).contains(&held), "{held}");
}

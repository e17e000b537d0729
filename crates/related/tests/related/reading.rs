use rand::{RngExt, SeedableRng, rngs::StdRng};
use serde_json::json;
use waypost_model::{Id, PublicationRecord};

use crate::{keywords, record};

#[test]
fn forms_of_one_word_count_together_and_show_as_first_written() {
    for (text, expected) in [
        ("The jar is Glazed, and its glazes are glazing", "Glazed jar"),
        ("Man with hat", "Man hat"),
        ("Der Hund und die Häuser mit dem Haus", "Häuser Hund"),
        ("Le pont de l’église et les églises", "église pont"),
        ("El gato y las pinturas de la pintura", "pinturas gato"),
        ("Il cane e la ceramica delle ceramiche", "ceramica cane"),
        ("O gato e as pinturas de uma pintura", "pinturas gato"),
        ("De hond en het boek van de boeken", "boek hond"),
        ("Кот и картины на картине", "картины Кот"),
        ("ισαισα αντιθετε", "ισαισα αντιθετε"),
        ("Tea in a Café, CAFE or cafe\u{301}", "Café Tea"),
        ("青花瓷的花瓷", "花瓷 青花"),
        ("東京のタワー", "東京 タワー"),
        ("See https://example.org/kiln in 1890 or www.example.org", "See"),
        (" \u{0}— 😀 ", ""),
    ] {
        assert_eq!(keywords(&record(text)).join(" "), expected, "{text}");
    }
}

#[test]
fn the_title_weighs_most_and_clerical_attributes_not_at_all() {
    let attrs = json!({"artists": ["Ives"], "frame": {"wood": "oak"}, "year": 1890, "credit_line": "Gift", "language": "de-AT"});
    let work = PublicationRecord {
        title: Some("Die Vase".into()),
        topics: vec![Id::new("kunst/glas").unwrap()],
        attrs: attrs.as_object().unwrap().clone().into(),
        ..record("Blau")
    };
    assert_eq!(keywords(&work), ["Vase", "Blau", "Ives", "oak", "kunst", "glas"]);
}

#[test]
fn an_attribution_counts_only_where_no_artist_is_named() {
    for (attrs, expected) in [
        (json!({"artists": ["Ives"], "attribution": "Workshop of Ives"}), "Vase Ives"),
        (json!({"artists": [], "attribution": "Etruscan"}), "Vase Etruscan"),
    ] {
        let work = PublicationRecord { attrs: attrs.as_object().unwrap().clone().into(), ..record("Vase") };
        assert_eq!(keywords(&work).join(" "), expected);
    }
}

#[test]
fn any_text_in_any_language_gives_only_its_own_words() {
    let letters = Vec::from_iter("aeinsty'’ -.ßİıçãõöüőșțéійαςήώάالىةًกั้中のー한ﬁ½\u{301}\u{200d}😀1".chars());
    let mut dice = StdRng::seed_from_u64(1);
    for language in "en es fr de it pt nl sv da no fi ro hu tr ru el ar".split(' ') {
        for _ in 0..150 {
            let start = dice.random_range(0..letters.len() - 8);
            let some = if dice.random() { &letters[start..start + 8] } else { &letters[..] };
            let text = String::from_iter((0..dice.random_range(0..30)).map(|_| some[dice.random_range(0..some.len())]));
            let attrs = json!({"language": language}).as_object().unwrap().clone().into();
            assert!(keywords(&PublicationRecord { attrs, ..record(&text) }).iter().all(|word| text.contains(word)));
        }
    }
    assert_eq!(keywords(&record(&format!("{} late", "é".repeat(1 << 20)))), [""; 0]);
}

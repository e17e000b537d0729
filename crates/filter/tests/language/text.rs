//! CASEI, ACCENTI and HAS_WORDS.

use serde_json::json;

use crate::check::Outcome::*;
use crate::check::check;

#[test]
fn casei_folds_case_and_keeps_accents() {
    let cases = [
        ("CASEI(s) = CASEI('MONET')", True),
        ("CASEI(s) = 'monet'", True),
        ("CASEI(s) = 'MoNet'", False),
        ("CASEI(street) = CASEI('STRASSE')", True),
        ("CASEI(greek) = CASEI('οδος')", True),
        ("CASEI(s) IN (CASEI('Manet'), CASEI('Monet'))", True),
        ("CASEI('É') = CASEI('e')", False),
        ("CASEI(n) = 1", Null),
        ("CASEI(missing) IS NULL", True),
    ];
    check(&json!({"s": "MoNet", "street": "Straße", "greek": "ΟΔΟΣ", "n": 1}), &cases);
}

#[test]
fn accenti_drops_accents_and_keeps_case() {
    let cases = [
        ("ACCENTI(s) = 'Cezanne'", True),
        ("ACCENTI(s) = ACCENTI(decomposed)", True),
        ("ACCENTI(s) = 'cezanne'", False),
        ("ACCENTI(CASEI(s)) = 'cezanne' AND CASEI(ACCENTI(s)) = 'cezanne'", True),
        ("ACCENTI(s) LIKE ACCENTI('Cè%')", True),
        ("ACCENTI('Nguyễn') = 'Nguyen'", True),
        ("ACCENTI('Łø') = 'Łø'", True),
        ("ACCENTI('한글') = '한글'", True),
        ("ACCENTI('कि') = ACCENTI('क')", False),
        ("ACCENTI(n) = 1", Null),
    ];
    check(&json!({"s": "Cézanne", "decomposed": "Ce\u{301}zanne", "n": 1}), &cases);
}

#[test]
fn has_words_wants_every_word_whole() {
    let cases = [
        ("HAS_WORDS(s, 'loing EGLISE')", True),
        ("HAS_WORDS(s, 'môret, 1894!')", True),
        ("HAS_WORDS(s, 'at at')", True),
        ("HAS_WORDS('at at', 'at sur')", False),
        ("HAS_WORDS(s, 'more')", False),
        ("HAS_WORDS(s, 'moret paris')", False),
        ("HAS_WORDS(s, wanted)", True),
        ("HAS_WORDS('snake_case—dash', 'case dash')", True),
        ("HAS_WORDS('Große', 'GROSSE')", True),
        ("HAS_WORDS('東京都', '東京')", False),
        ("HAS_WORDS('किताब', 'क')", False),
        ("HAS_WORDS(s, '') AND HAS_WORDS('', '?')", True),
        ("HAS_WORDS(missing, '')", Null),
        ("HAS_WORDS(s, missing)", Null),
        ("HAS_WORDS(n, '1894')", Null),
        ("HAS_WORDS(s, n)", Null),
    ];
    check(&json!({"s": "L'Église at Moret-sur-Loing, 1894", "wanted": "moret", "n": 1894}), &cases);
}

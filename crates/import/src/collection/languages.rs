//! Languages as people write them in the names of columns, files and folders.

use std::{collections::HashMap, sync::LazyLock};

use crate::files::column_key;

/// Each language's tag, then its three-letter codes and its names.
const LANGUAGES: &str = "af afrikaans, am amharic, ar ara arabic العربية, bg bul bulgarian български, bn bengali, \
    bs bosnian, ca catalan català, cs ces cze czech čeština, cy cym welsh cymraeg, da dan danish dansk, \
    de deu ger german deutsch allemand, el ell gre greek ελληνικά, en eng english englisch anglais inglés inglese engels, \
    es spa esp spanish español espanol castellano espagnol spanisch, et estonian eesti, eu eus basque euskara, \
    fa fas persian farsi, fi finnish suomi, fil filipino, fr fra fre french français francais französisch francés frans, \
    fy frisian, ga gle irish gaeilge, gd gaelic, gl glg galician galego, gu gujarati, he heb hebrew עברית, hi hin hindi, \
    hr hrv croatian hrvatski, hu hun hungarian magyar, hy armenian, id indonesian, is isl icelandic íslenska, \
    it ita italian italiano italien italienisch, ja jpn jp japanese 日本語, ka georgian, kk kazakh, ko kor korean 한국어, \
    lb luxembourgish, lt lithuanian, lv latvian, mi maori māori, mk macedonian, ms malay, mt maltese, nb nob bokmål, \
    ne nepali, nl nld dut dutch nederlands néerlandais, nn nynorsk, no nor norwegian norsk, pa punjabi, \
    pl pol polish polski, pt por portuguese português portugues, pt-BR brazilian_portuguese portuguese_brazil, \
    ro ron romanian română, ru rus russian русский, sk slk slovak, sl slv slovenian slovene, so somali, sq albanian, \
    sr srp serbian, sv swe swedish svenska, sw swahili, ta tamil, te telugu, th thai, tl tagalog, tr tur turkish türkçe, \
    uk ukr ukrainian українська, ur urdu, vi vie vietnamese, yue cantonese, zh zho chi cn chinese mandarin 中文, \
    zh-Hans simplified_chinese chinese_simplified, zh-Hant traditional_chinese chinese_traditional, zu zulu";
const SCRIPTS: [&str; 5] = ["Arab", "Cyrl", "Hans", "Hant", "Latn"];

static TAGS: LazyLock<HashMap<String, &str>> = LazyLock::new(|| {
    let spellings = |language: &'static str| {
        let tag = language.split_whitespace().next().unwrap_or_default();
        language.split_whitespace().map(move |name| (column_key(name), tag))
    };
    LANGUAGES.split(',').flat_map(spellings).collect()
});

/// The runs of letters and digits in a name.
pub(crate) fn words(name: &str) -> Vec<&str> {
    name.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty()).collect()
}

/// The tag of the well-known language that these words name, as `["pt", "br"]` and `["French"]` do.
pub(crate) fn named_by(words: &[&str]) -> Option<String> {
    let known = |name: &str| TAGS.get(&column_key(name)).copied();
    let (first, rest) = words.split_first()?;
    let by_name = known(&words.concat()).filter(|_| rest.is_empty() || first.len() > 1);
    by_name.map(str::to_owned).or_else(|| with_subtags(known(first)?, rest))
}

/// Adds a script and a region, in the capitals that the server gives them.
fn with_subtags(language: &str, subtags: &[&str]) -> Option<String> {
    let script = subtags.first().and_then(|word| SCRIPTS.into_iter().find(|script| script.eq_ignore_ascii_case(word)));
    let region = match &subtags[usize::from(script.is_some())..] {
        [] => None,
        [region] if *region == "419" || is_code(region, 2) => Some(region.to_ascii_uppercase()),
        _ => return None,
    };
    Some(Vec::from_iter([Some(language), script, region.as_deref()].into_iter().flatten()).join("-"))
}

fn is_code(word: &str, letters: usize) -> bool {
    word.len() == letters && word.bytes().all(|byte| byte.is_ascii_alphabetic())
}

/// Reads a language that the user chose: any tag, or the name of a well-known language.
pub fn language_tag(text: &str) -> Result<String, &'static str> {
    let words = words(text);
    let rare = words.split_first().filter(|(first, _)| is_code(first, 2) || is_code(first, 3));
    (named_by(&words).or_else(|| rare.and_then(|(first, rest)| with_subtags(&first.to_ascii_lowercase(), rest))))
        .ok_or("not a language; try a tag such as en, fr or pt-BR")
}

/// Whether text that is marked `tag` is in the original's language, as `en` is for an original in `en-GB`.
pub(crate) fn is_original(tag: &str, original: Option<&str>) -> bool {
    original
        .and_then(|original| original.strip_prefix(tag))
        .is_some_and(|rest| rest.is_empty() || rest.starts_with('-'))
}
